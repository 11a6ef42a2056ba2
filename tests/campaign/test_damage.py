"""Damaged and swapped files, backups, and the size of a file with a large pack."""

import random
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from gmkit.campaign.state import State
from gmkit.campaign.storage import database, exchange
from gmkit.campaign.storage.backups import MOST_ACTIONS_BETWEEN, Backups, Reason
from gmkit.campaign.storage.store import Campaign, StaleError
from gmkit.errors import FileError

BARS = "[[table]]\ntitle = 'Bars'\nrows = [['Dante', 'posh']]"


@pytest.fixture
def campaign(tmp_path):
    return Campaign.create(tmp_path / "night.gmkit", State("Night", "sr4", packs={"bars": BARS}))


def play(campaign, days, word="Day"):
    """With the dated backups that the dashboard's server makes, but not its mirror, which would hide their gaps."""
    for _ in range(days):
        with campaign.action(f"{word} {campaign.state.game.day + 1}") as change:
            change.game.day += 1
            change.log(change.label)
        campaign.back_up_if_due()


def lines(campaign):
    return [line.text for line in campaign.log()]


def flip(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def test_a_flipped_bit_in_the_newest_of_62_states_leaves_the_61_others(campaign):
    play(campaign, 61)
    data = campaign.path.read_bytes()
    damaged = flip(data, 8 * (data.index(campaign.history.actions[-1].state) + 40))
    elsewhere = campaign.path.with_name("no backups.gmkit")
    elsewhere.write_bytes(damaged)
    with Campaign.open(elsewhere) as opened:
        assert opened.state.game.day == 61
        assert "newest good state, after 'Day 61'" in opened.backups.news()[0]
        assert opened.backups.listed(Reason.DAMAGED)[0].path.read_bytes() == damaged
        assert len(list(iter(opened.undo, ""))) == 60
    assert Campaign.open(elsewhere).file_notices == []


def test_300_flips_and_cuts_lose_no_more_than_the_time_between_backups(campaign, tmp_path):
    play(campaign, 25)
    campaign.save_settings({"theme": "light"})
    play(campaign, 27)
    data, whole_log = campaign.path.read_bytes(), lines(campaign)
    folder = campaign.backups.listed()[0].path.parent
    dice = random.Random(14)
    damages = [flip(data, dice.randrange(8 * len(data))) for _ in range(200)]
    damages += [flip(data, dice.randrange(8 * 100)) for _ in range(25)]
    damages += [data[: dice.randrange(len(data))] for _ in range(72)] + [b"", data[:50], bytes(len(data))]
    shutil.copytree(folder, tmp_path / "backups")
    for damaged in damages:
        campaign.path.write_bytes(damaged)
        opened = Campaign.open(campaign.path)
        day = opened.state.game.day
        assert 53 - MOST_ACTIONS_BETWEEN < day <= 53
        assert day == 53 or "was damaged" in opened.file_notices[0]
        assert (opened.state.packs, opened.settings()) == ({"bars": BARS}, {"theme": "light"})
        assert lines(opened) == whole_log[: day - 1] or opened.file_notices
        assert set(lines(opened)) <= set(whole_log)
        play(opened, 1)
        assert Campaign.open(campaign.path, read_only=True).state.game.day == day + 1
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "backups", folder)


def test_a_file_beyond_repair_and_without_backups_is_left_as_it_is(campaign):
    elsewhere = campaign.path.with_name("cut.gmkit")
    elsewhere.write_bytes(campaign.path.read_bytes()[:5000])
    with pytest.raises(FileError, match="damaged, and gmkit has no backup"):
        Campaign.open(elsewhere)
    assert len(elsewhere.read_bytes()) == 5000


def test_a_file_that_is_cut_while_open_can_be_saved_elsewhere_and_reopens_whole(campaign, tmp_path):
    play(campaign, 30)
    data = campaign.path.read_bytes()
    campaign.path.write_bytes(data[: len(data) * 95 // 100])
    with pytest.raises(FileError, match="damaged"):
        play(campaign, 1)
    assert '"day": 31' in exchange.export_json(campaign)
    copy = exchange.copy_campaign(campaign, tmp_path / "copy.gmkit", "Copy")
    assert (copy.state.game.day, lines(copy)) == (31, lines(campaign))
    assert Campaign.open(campaign.path).state.game.day == 31
    campaign.refresh()
    play(campaign, 1)
    assert campaign.file_notices == []


def in_place(copy, path):
    path.write_bytes(copy.read_bytes())


@pytest.mark.parametrize("swap", [in_place, shutil.move])
@pytest.mark.parametrize("while_open", [True, False])
def test_a_swap_by_a_sync_client_loses_neither_side(campaign, tmp_path, swap, while_open):
    theirs = Campaign.open(tmp_path / shutil.copy(campaign.path, tmp_path / "theirs.gmkit"))
    play(theirs, 1, "Theirs")
    play(campaign, 1, "Ours")
    other_tab, players = Campaign.open(campaign.path), Campaign.open(campaign.path, read_only=True)
    shown = players.version
    swap(theirs.path, campaign.path)
    if while_open:
        with pytest.raises(StaleError):
            play(campaign, 1)
    else:
        campaign = Campaign.open(campaign.path)
    play(campaign, 1)
    assert other_tab.refresh() and players.refresh() and players.version > shown
    assert lines(campaign) == lines(other_tab) == lines(players) == ["Theirs 2", "Day 3"]
    (ours,) = campaign.backups.listed(Reason.REPLACED)
    assert lines(Campaign.open(ours.path, read_only=True)) == ["Ours 2"]
    (news,) = campaign.backups.news()
    assert "up to 'Ours 2'" in news


@pytest.mark.parametrize("swapped", [True, False])
def test_the_mirror_has_the_last_actions_though_gmkit_was_killed_before_a_backup(campaign, swapped):
    older = campaign.path.read_bytes()
    for _ in range(3):
        play(campaign, 1)
        campaign.mirror()
    campaign.path.write_bytes(older if swapped else older[:200])
    opened = Campaign.open(campaign.path)
    if swapped:
        opened = Campaign.open(opened.backups.listed(Reason.REPLACED)[0].path, read_only=True)
    assert lines(opened) == ["Day 2", "Day 3", "Day 4"]


def test_a_synced_copy_that_only_adds_actions_is_followed_without_a_word(campaign, tmp_path):
    theirs = Campaign.open(tmp_path / shutil.copy(campaign.path, tmp_path / "theirs.gmkit"))
    play(theirs, 3)
    theirs.path.replace(campaign.path)
    assert campaign.refresh()
    assert (campaign.state.game.day, campaign.backups.news()) == (4, [])


def test_a_new_campaign_at_an_old_path_keeps_the_old_one_among_its_backups(campaign):
    play(campaign, 2)
    campaign.close()
    campaign.path.unlink()
    new = Campaign.create(campaign.path, State("New", "cpr"))
    assert new.backups.news() == []
    assert Campaign.open(new.backups.listed(Reason.REPLACED)[0].path, read_only=True).state.game.day == 3


def test_a_few_recent_backups_stay_and_the_last_of_a_few_earlier_days(campaign):
    (first,) = campaign.backups.listed()
    for number in range(2, 22):
        at = datetime(2020, 1, 1) + timedelta(hours=12 * number)
        shutil.copy(first.path, first.path.with_name(f"{number:04}_{at:%Y-%m-%d_%H-%M-%S}_routine.gmkit"))
    play(campaign, 4 * MOST_ACTIONS_BETWEEN)
    assert [backup.number for backup in campaign.backups.listed()] == [25, 24, 23, 22, 21, 19, 17, 15]


def test_backups_go_beside_the_campaign_when_the_data_folder_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "a file"))
    Campaign.create(tmp_path / "night.gmkit", State("Night", "sr4"))
    assert Backups(tmp_path / "night.gmkit").listed()[0].path.is_relative_to(tmp_path / "gmkit-backups")


def test_a_large_pack_is_stored_once_however_often_it_is_edited_and_is_freed(campaign):
    dice = random.Random(1)
    # Comments, which are stored like any other line and take no time to load.
    rows = [f"# ['{dice.randbytes(24).hex()}', {number}]\n" for number in range(11_000)]
    empty, texts = campaign.path.stat().st_size, []
    for edit in range(21):
        rows[edit * 500] = "# edited\n"
        texts.append(BARS + "\n" + "".join(rows))
        with campaign.action("Edit a cell") as change:
            change.state.packs["bars"] = texts[-1]
    assert campaign.path.stat().st_size < 1.1 * len(texts[0])
    again = Campaign.open(campaign.path)
    for text in reversed(texts):
        assert again.state.packs["bars"] == text
        again.undo()
    play(again, 1)
    assert campaign.path.stat().st_size == empty
    assert campaign.refresh() and campaign.history == again.history


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\Grüppe 1.gmkit"), "file:////nas/games/Gr%C3%BCppe%201.gmkit"),
        (PureWindowsPath(r"C:\Users\gm\a#b.gmkit"), "file:///C:/Users/gm/a%23b.gmkit"),
        (PurePosixPath("/home/gm/night?.gmkit"), "file:///home/gm/night%3F.gmkit"),
    ],
)
def test_sqlite_is_given_no_host(path, address):
    assert database.address(path) == address


def test_sqlite_takes_the_address_of_a_share(campaign):
    with closing(sqlite3.connect(database.address(PurePosixPath(f"/{campaign.path}")), uri=True)) as db:
        assert database.pragma(db, "user_version") == database.FORMAT
