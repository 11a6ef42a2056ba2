"""A start with no campaign named always reaches the page, and says what became of the last one."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gmkit.campaign.state import State
from gmkit.campaign.storage.backups import Backups
from gmkit.campaign.storage.database import FORMAT
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.launcher.first_campaign import last_campaign
from gmkit.dashboards.launcher.places import ServerFolder, campaigns_folder
from gmkit.dashboards.session import Session


@pytest.fixture
def server_folder(tmp_path):
    return ServerFolder(tmp_path)


@pytest.fixture
def night(tmp_path, server_folder):
    with (
        Campaign.create(tmp_path / "night.gmkit", State("Night", "sr4")) as campaign,
        campaign.action("Rest") as change,
    ):
        change.game.day = 9
    server_folder.campaign = campaign.path
    return campaign.path


def started(server_folder):
    server_folder.campaign = last_campaign(None)
    return Session(server_folder)


def from_a_newer_gmkit(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")


def test_the_last_campaign_opens_without_a_word(night, server_folder):
    session = started(server_folder)
    assert (session.campaign.path, session.file_news) == (night, [])


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        (Path.unlink, "is no longer there"),
        (lambda path: path.chmod(0o444), "is read-only"),
        (lambda path: path.write_bytes(b"<html>Sign in to your drive</html>" * 9), "is not a gmkit campaign"),
        (from_a_newer_gmkit, "from a newer gmkit"),
    ],
)
def test_a_copy_of_the_backup_stands_in_for_a_last_campaign_that_will_not_open(night, server_folder, mishap, reason):
    mishap(night)
    left = night.exists() and night.read_bytes()
    session = started(server_folder)
    assert (session.campaign.state.name, session.campaign.state.game.day) == ("Night (from a backup)", 9)
    (news,) = session.file_news
    assert reason in news and "which ends with 'Rest'" in news
    assert (night.exists() and night.read_bytes()) == left
    assert last_campaign(None) == session.campaign.path


def test_without_a_backup_the_campaign_before_it_opens(night, server_folder, tmp_path):
    server_folder.campaign = tmp_path / "gone.gmkit"
    session = started(server_folder)
    assert session.campaign.path == night
    assert "gone.gmkit, is no longer there. Another campaign is open" in session.file_news[0]


def test_a_first_campaign_beyond_repair_is_left_and_a_new_one_made(server_folder):
    first = campaigns_folder() / "My campaign.gmkit"
    first.parent.mkdir(parents=True)
    first.write_text("Not a campaign")
    server_folder.campaign = first
    assert started(server_folder).campaign.state.name == "My campaign"
    assert (first.read_text(), Backups(first).listed()) == ("Not a campaign", [])


def test_a_folder_that_the_system_bars_is_told_in_words(command, tmp_path, monkeypatch):
    def barred(path):
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM), str(path))

    monkeypatch.setattr(Path, "is_file", barred)
    said = command.error("sheet", tmp_path / "layout", "-o", tmp_path / "out.html")
    assert said == f"gmkit: Cannot use {tmp_path / 'layout'}: Operation not permitted.\n"
