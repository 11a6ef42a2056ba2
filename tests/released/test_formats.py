"""Files saved by each released format still open whole. Add a folder for a new format; never change an old one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gmkit import systems
from gmkit.books import shelf
from gmkit.campaign.fight import tracker
from gmkit.campaign.storage import exchange, format_1
from gmkit.campaign.storage.backups import Reason
from gmkit.campaign.storage.store import Campaign
from tests.acting import do, turn_of, who

FORMAT_1 = Path(__file__).with_name("format-1")


def from_file(folder):
    return Campaign.open(Path(shutil.copy(FORMAT_1 / "campaign.gmkit", folder)))


def from_json(folder):
    export = exchange.read_export((FORMAT_1 / "campaign.json").read_bytes(), "campaign.json")
    return exchange.create_from(export, folder / "imported.gmkit")


@pytest.mark.parametrize("opened", [from_file, from_json])
def test_a_format_1_campaign_opens_in_mid_fight_and_plays_on(opened, tmp_path):
    with opened(tmp_path) as campaign:
        game, games = campaign.state.game, campaign.state.games
        assert campaign.notices == []
        assert (turn_of(campaign), who(campaign, "Kestrel").damage["stun"]) == ("Ganger 1", 4)
        assert who(campaign, "Ganger 1").weapons[0].fired == 1
        assert (list(game.npcs), len(game.encounters), game.legwork[0].hits) == (["Hex"], 2, 3)
        assert campaign.rules.table("ranged-modifiers").row("Drunk").number() == -3
        assert campaign.setting("pins.sr4") and "Kestrel" in campaign.log(1)[0].text
        assert [len(systems.ruleset(system, games[system].rules).on) for system in ("sr2", "cpr")] == [25, 16]
        assert (games["cpr"].day, len(games["cpr"].due), games["sr2"].fight.current.score) == (31, 2, 12)
        do(campaign, tracker.advance)
        assert turn_of(campaign) == "Kestrel"


def test_its_undo_history_still_works(tmp_path):
    with from_file(tmp_path) as campaign:
        campaign.undo()
        assert not any(who(campaign, "Kestrel").damage.values())
        assert len(list(iter(campaign.undo, ""))) > 10


def test_a_format_1_pack_and_layout_still_print(command, tmp_path):
    words = ["--pack", FORMAT_1 / "pack.toml", "--rules", "mine.drunk"]
    assert command.json("lookup", "difficulty", "--system", "sr4", *words)[0]["rows"][-1] == ["Extreme", "5"]
    pages = command.json("screen", FORMAT_1 / "layout.toml", "-o", tmp_path / "screen.pdf", *words)["pages"]
    assert "weapon-ranges" in pages[1]["entries"]


def test_a_format_1_shelf_keeps_its_books_and_their_settings():
    shelf.folder().mkdir(parents=True)
    shutil.copy(FORMAT_1 / "shelf.json", shelf.folder())
    core, notes = shelf.books()
    assert (core.title, core.system, core.cited_as, core.unread) == ("Core Rules", "sr4", "SR4", 2)
    assert (core.printed_number(12), notes.first_page) == (10, None)
    assert shelf.books("cpr") == [notes]
    assert "Add the book again" in core.problem()


def test_the_upgrade_keeps_the_old_file_and_carries_every_action_log_line_and_setting(tmp_path):
    old = FORMAT_1 / "campaign.gmkit"
    with closing(sqlite3.connect(f"{old.as_uri()}?immutable=1", uri=True)) as db:
        actions = db.execute("SELECT id, at, label FROM actions").fetchall()
        log = [tuple(json.loads(line)) for (line,) in db.execute("SELECT line FROM log")]
        settings = {key: json.loads(value) for key, value in db.execute("SELECT * FROM settings")}
    from_file(tmp_path).close()
    with Campaign.open(tmp_path / "campaign.gmkit") as campaign:
        assert [(action.id, action.at, action.label) for action in campaign.history.actions] == actions
        assert [line for action in campaign.history.actions for line in action.lines()] == log
        assert campaign.settings() == format_1.upgrade_settings(settings)
        (kept,) = campaign.backups.listed(Reason.UPGRADE)
        assert (kept.path.read_bytes(), campaign.backups.news()) == (old.read_bytes(), [])


def test_a_format_1_file_that_is_only_read_stays_as_it_is(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "campaign.gmkit", tmp_path))
    with Campaign.open(path, read_only=True) as campaign:
        assert turn_of(campaign) == "Ganger 1"
    assert path.read_bytes() == (FORMAT_1 / "campaign.gmkit").read_bytes()


def test_a_format_1_file_with_a_damaged_state_opens_at_the_one_before(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "campaign.gmkit", tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE actions SET state = substr(state, 2) WHERE id IN (SELECT action FROM head)")
    with Campaign.open(path) as campaign:
        assert not any(who(campaign, "Kestrel").damage.values())
        assert "newest good state" in campaign.backups.news()[0]
