import sqlite3

import pytest

from gmkit.campaign import exchange
from gmkit.campaign.state import State
from gmkit.campaign.store import Campaign, StaleError
from gmkit.errors import FileError, GmkitError


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "night?.gmkit", State("First", "sr4")) as made:
        yield made


def rename(campaign, name, seen=None):
    with campaign.action("Rename", seen) as change:
        change.state.name = name
        change.log(f"Now {name}.")


def picture(campaign):
    return campaign.state.name, [line.text for line in campaign.log()]


def test_undo_and_redo_restore_state_and_log_across_restarts(campaign):
    rename(campaign, "Second")
    rename(campaign, "Third")
    assert campaign.undo() == "Rename"
    with Campaign.open(campaign.path) as again:
        assert picture(again) == ("Second", ["Now Second."])
        again.redo()
        assert picture(again) == ("Third", ["Now Second.", "Now Third."])
        assert [again.undo() for _ in range(3)] == ["Rename", "Rename", ""]
        rename(again, "Other")
        assert (again.redo(), picture(again)) == ("", ("Other", ["Now Other."]))


def test_an_action_that_fails_changes_nothing(campaign):
    with pytest.raises(GmkitError, match="no house rule 'nonsense'"), campaign.action("Bad") as change:
        change.state.name = "Lost"
        change.game.rules = ["nonsense"]
    assert (campaign.state.name, campaign.state.game.rules, campaign.undo()) == ("First", [], "")


def test_a_command_is_stale_only_after_another_tab_has_acted(campaign):
    seen = campaign.version
    rename(campaign, "Mine", seen)
    rename(campaign, "Mine again", seen)
    with Campaign.open(campaign.path) as other:
        other.save_settings({"pins": ["a"]})
        rename(campaign, "Still mine", campaign.version)
        other.refresh()
        rename(other, "Theirs")
    with pytest.raises(StaleError):
        rename(campaign, "Late", campaign.version)
    assert campaign.refresh()
    assert (campaign.state.name, campaign.setting("pins")) == ("Theirs", ["a"])


def test_a_full_disk_is_named_and_the_file_stays_whole(campaign):
    before = campaign.path.read_bytes()
    campaign._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(FileError, match="disk is full"):
        rename(campaign, "Long " * 20_000)
    assert (campaign.state.name, campaign.path.read_bytes()) == ("First", before)


def newer(path):
    with sqlite3.connect(path) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with sqlite3.connect(path) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer gmkit"),
        (foreign, "not a gmkit campaign"),
        (lambda path: path.write_text("shopping list"), "not a gmkit campaign"),
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(campaign, spoil, cause):
    spoil(campaign.path)
    before = campaign.path.read_bytes()
    with pytest.raises(FileError, match=cause):
        Campaign.open(campaign.path)
    assert campaign.path.read_bytes() == before
    assert list(campaign.path.parent.iterdir()) == [campaign.path]


def test_packs_are_part_of_undo(campaign):
    with campaign.action("Add a pack") as change:
        change.state.packs["mine"] = "[[table]]\ntitle = 'Bars'\nrows = [['Dante', 'posh']]"
    with Campaign.open(campaign.path) as again:
        assert again.rules.table("bars").rows == (("Dante", "posh"),)
        again.undo()
        assert "bars" not in again.rules.entries


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:50], "line"),
        (lambda text: "[]", "not an exported"),
        (lambda text: text.replace('"format": 1', '"format": 9'), "newer gmkit"),
        (lambda text: text.replace('"name": "First"', '"name": 3'), "'name' cannot hold 3"),
        (lambda text: text.replace('"system": "sr4"', '"system": "chess"'), "no game 'chess'"),
    ],
)
def test_a_faulty_export_names_its_fault(campaign, change, cause):
    with pytest.raises(FileError, match=cause):
        exchange.read_export(change(exchange.export_json(campaign)).encode(), "old.json")


def test_names_stay_text_in_the_markdown_log(campaign):
    rename(campaign, "<b>*$5*")
    assert r"Now \<b\>\*\$5\*." in exchange.log_markdown(campaign)
