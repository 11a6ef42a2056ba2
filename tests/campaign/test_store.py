import json
import sqlite3
import subprocess
import sys

import pytest

from gmkit.campaign.fight import roster
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage import exchange
from gmkit.campaign.storage.store import Campaign, StaleError
from gmkit.errors import FileError, GmkitError
from tests.acting import do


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


def test_an_amending_action_takes_the_place_of_the_one_just_before(campaign):
    def type_days(days, key="days"):
        with campaign.action("Pass days", amends=key) as change:
            change.game.day += days
            change.log(f"{days} days.")

    other = Campaign.open(campaign.path)
    for days in (1, 14):
        type_days(days)
        other.refresh()
    assert (other.state.game.day, picture(other)[1]) == (15, ["14 days."])
    type_days(2, "another box")
    other.refresh()
    rename(other, "Theirs")
    campaign.refresh()
    type_days(3, "another box")
    assert (campaign.state.game.day, len(list(iter(campaign.undo, "")))) == (20, 4)


def test_a_note_joins_the_log_and_leaves_undo_and_redo_alone(campaign):
    rename(campaign, "Second")
    rename(campaign, "Third")
    campaign.undo()
    other = Campaign.open(campaign.path)
    campaign.note("Rolled 7.")
    assert other.refresh() and other.history == campaign.history == Campaign.open(campaign.path).history
    other.redo()
    assert picture(other) == ("Third", ["Now Second.", "Rolled 7.", "Now Third."])
    assert len(list(iter(other.undo, ""))) == 2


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


def test_a_full_disk_is_named_and_the_file_stays_whole(campaign, monkeypatch):
    before, connect = campaign.path.read_bytes(), sqlite3.connect

    def on_a_full_disk(*words, **options):
        return connect(*words, **options).execute("PRAGMA max_page_count = 1").connection

    monkeypatch.setattr(sqlite3, "connect", on_a_full_disk)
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
        (lambda text: text.replace('"format": 2', '"format": 9'), "newer gmkit"),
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


def test_a_campaign_whose_rules_no_longer_load_opens_and_keeps_the_pack(tmp_path):
    packs = {
        "old": "[[override]]\ntable = 'difficulty'\nrow = 'Gone'\nremove = true",
        "good": "[[table]]\ntitle = 'Bars'\nrows = [['a', 'b']]",
    }
    state = State("First", "sr4", {"sr4": GameState(["withdrawn", "sr4a"])}, packs)
    with Campaign.create(tmp_path / "old.gmkit", state) as campaign:
        assert ([rule.id for rule in campaign.rules.on], "bars" in campaign.rules.entries) == (["sr4a"], True)
        assert campaign.state.set_aside == {"old": packs["old"]}
        assert [line.text for line in campaign.log()] == campaign.notices
        assert "no row 'Gone'" in campaign.notices[0] and "withdrawn is switched off" in campaign.notices[1]
        with pytest.raises(FileError, match="no house rule 'withdrawn'"):
            campaign.undo()


def test_settings_saved_elsewhere_are_still_news_after_an_action(campaign):
    with Campaign.open(campaign.path) as other:
        other.save_settings({"theme": "light"})
    rename(campaign, "Second")
    assert campaign.refresh()


COUNTING = """
import resource, sys
from pathlib import Path
from gmkit.campaign.storage.store import Campaign, StaleError
from gmkit.errors import FileError
path, times, room = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
campaign, done = Campaign.open(path), 0
resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + room,) * 2)
while done < times:
    try:
        with campaign.action("Count") as change:
            change.game.day += 1
        done += 1
    except StaleError:
        pass
    except FileError as error:
        print(error, file=sys.stderr)
        break
print(done)
"""


def counting(campaign, times, room=1 << 30):
    command = [sys.executable, "-c", COUNTING, campaign.path, str(times), str(room)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_two_processes_writing_at_once_lose_no_action(campaign):
    done = [int(each.communicate()[0]) for each in [counting(campaign, 60), counting(campaign, 60)]]
    campaign.refresh()
    assert (done, campaign.state.game.day) == ([60, 60], 121)


def test_a_file_that_may_not_grow_keeps_every_action_that_was_saved(campaign):
    done, told = counting(campaign, 500, room=6000).communicate()
    assert "disk is full" in told
    with Campaign.open(campaign.path) as again:
        assert again.state.game.day == 1 + int(done) > 1


def test_combatants_added_to_an_export_by_hand_get_ids_of_their_own(campaign, tmp_path):
    document = json.loads(exchange.export_json(campaign))
    combatants = document["state"]["games"]["sr4"]["fight"]["combatants"]
    combatants += [{"name": "Pat"}, {"name": "Kim", "id": "c1"}, {"name": "Lee", "id": "c3"}]
    with exchange.create_from(exchange.read_export(json.dumps(document).encode(), "a"), tmp_path / "a") as made:
        do(made, roster.add, "ganger")
        assert [each.id for each in made.state.game.fight.combatants] == ["c2", "c1", "c3", "c4"]
    combatants[0]["stats"] = {"body": 10**9}
    with pytest.raises(FileError, match="Pat's body"):
        exchange.read_export(json.dumps(document).encode(), "a")
