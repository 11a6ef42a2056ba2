import csv
import shlex
import subprocess
import sys

import pytest

import gmkit
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign

SHOT = shlex.split("sr4.ranged --pool 8 --defense 4 --damage 6p --ap -1 --armor 8 --body 4")
BURST = shlex.split("sr2.ranged --dice 6 --tn 4 --damage 8m --mode fa --rounds 10 --body 4 --armor 4")
PACK = """[[table]]
title = "Bar fights"
columns = ["1d6", "Event"]
rows = [["1-5", "A bottle flies"], ["6", "Lone Star"]]
"""


def test_roll_repeats_with_a_seed(command):
    roll = command.json("roll", "4D6", "-", "1", "--seed", 3)
    assert roll == gmkit.roll("4d6-1", seed=3) == {"total": sum(roll["dice"]) - 1, "dice": roll["dice"]}


def test_calc_lists_every_game_or_one(command):
    listed = command.json("calc")
    assert {"name": "cpr.check", "system": "cpr", "title": "Skill check"} in listed
    assert command.json("calc", "--system", "sr4") == [each for each in listed if each["system"] == "sr4"]


def test_calc_takes_hits_and_faces_and_ignores_a_step_never_reached(command):
    hit = command.json("calc", *SHOT, "--hits", "attack=3", "--rolled", "defense=5,1,2,3", "--hits", "soak=5")
    assert (hit["result"]["boxes"], hit["result"]["track"]) == (3, "physical")
    assert all({"label", "value", "rule"} <= set(line) for line in hit["working"])
    miss = command.json("calc", *SHOT, "--hits", "attack=1", "--hits", "defense=1", "--rolled", "soak=1")
    assert (miss["result"]["hit"], miss["result"]["boxes"]) == (False, 0)


def test_the_api_gives_what_the_command_prints(command):
    inputs = {"pool": 8, "defense": 4, "damage": "6P", "ap": -1, "armor": 8, "body": 4}
    assert gmkit.calc("sr4.ranged", seed=4, **inputs) == command.json("calc", *SHOT, "--seed", 4)
    assert gmkit.odds("sr4.ranged", **inputs)["outcomes"] == command.json("odds", *SHOT)["outcomes"]
    assert gmkit.lookup("buy hits") == command.json("lookup", "buy", "hits")
    with pytest.raises(gmkit.GmkitError, match="no input 'poll'"):
        gmkit.calc("sr4.test", poll=3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roll 1d6 1d20", "needs a + or -"),
        ("calc sr5.test", "no calculator 'sr5.test'"),
        ("calc sr4.test --pool many", "--pool"),
        ("calc sr4.test --pool 100000", "limits"),
        ("calc sr4.test --pool 3 --colour red", "--colour"),
        ("calc sr4.test --pool 3 --rolled test=1,2", "needs 1 more"),
        ("calc sr4.test --pool 3 --rolled test=1,2,7", "cannot show 7"),
        ("calc sr4.test --pool 3 --rolled tset=1,2,3", "no step 'tset'"),
        ("calc sr4.test --pool 3 --rolled 1,2,3", "names no step"),
        ("calc sr4.test --pool 3 --hits test=1 --hits test=2", "twice"),
        ("odds sr4.test --pool 3 --hits test=4", "cannot score"),
        ("odds sr4.test --pool 3 --rules renouf", "no house rule 'renouf'"),
        ("odds sr4.test --pool 3 --vary colour", "not 'colour'"),
        ("odds", "Name a calculator"),
        ("rules --rules naughton.speed,naughton.speed-ties", "exclude each other"),
        ("lookup x --system dnd", "no game 'dnd'"),
        ("lookup x --pack missing.toml", "missing.toml"),
        ("lookup x --campaign missing.gmkit", "missing.gmkit"),
        ("juggle", "invalid choice"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(command, words, cause):
    assert cause in command.error(*words.split())


def test_a_rule_named_singly_displaces_its_rival_in_a_set_and_says_so(command):
    code, out, err = command.run("rules", "--system", "sr2", "--rules", "lemos,lemos.level-per-four")
    assert code == 0 and "lemos.hit-locations stays off" in err
    assert [line.split()[0] for line in out.splitlines() if line.endswith("  ON")] == [
        "lemos.area-fire",
        "lemos.level-per-four",
    ]


@pytest.mark.parametrize(
    ("words", "entry", "row"),
    [
        ("sniper range", "weapon-ranges", "Sniper rifle"),
        ("snipr ranges", "weapon-ranges", "Sniper rifle"),
        ("buy hits", "buying-hits", None),
        ("defence modifier", "defense-modifiers", None),
        ("thermal smoke visibility", "visibility-modifiers", "Thermal smoke"),
        ("katana dmg", "melee-weapons", "Katana"),
        ("armour", "armor", None),
    ],
)
def test_lookup_forgives_and_marks_the_row(command, words, entry, row):
    best = command.json("lookup", words, "--system", "sr4")[0]
    assert best["id"] == entry
    assert [best["rows"][place][0] for place in best["matched_rows"]] == ([row] if row else [])


def test_lookup_of_a_typo_and_of_nonsense(command):
    assert command.json("lookup", "percepton", "--system", "sr4")[0]["id"].startswith("perception")
    assert command.json("lookup", "xqzzy") == []


@pytest.mark.parametrize("system", ["", "brawlhammer"])
def test_a_pack_for_any_or_an_unknown_game_gets_lookup_and_dice(command, tmp_path, system):
    pack = tmp_path / "bars.toml"
    pack.write_text(f'system = "{system}"\n{PACK}')
    assert [found["title"] for found in command.json("lookup", "--pack", pack)].count("Bar fights") == 1
    assert command.json("lookup", "bar fight", "--pack", pack, "--system", system or "cpr")[0]["title"] == "Bar fights"
    roll = command.json("roll", "--table", "bar fights", "--pack", pack)
    assert roll["row"][1] == ("Lone Star" if roll["total"] == 6 else "A bottle flies")


def test_a_campaign_gives_its_rules_and_packs(command, tmp_path):
    path = tmp_path / "night.gmkit"
    Campaign.create(path, State("Night", "sr2", {"sr2": GameState(["renouf.autofire"])}, {"bars": PACK})).close()
    assert (
        command.json("odds", *BURST, "--campaign", path)["outcomes"]
        == command.json("odds", *BURST, "--rules", "renouf.autofire")["outcomes"]
    )
    assert command.json("lookup", "bar fights", "--campaign", path)[0]["title"] == "Bar fights"


def test_against_sets_two_choices_of_rules_side_by_side(command, tmp_path):
    sheet, pack = tmp_path / "odds.csv", tmp_path / "odds.toml"
    both = command.json(
        "odds", *BURST, "--against", "renouf", "--vary", "rounds=3..10", "--csv", sheet, "--save-pack", pack
    )
    assert both["outcomes"] == command.json("odds", *BURST)["outcomes"]
    assert both["against"]["outcomes"] == command.json("odds", *BURST, "--rules", "renouf")["outcomes"]
    assert both["summary"]["hits"] == pytest.approx(1 - (1 - 5 / 216) ** 6)
    assert both["against"]["summary"]["hits"] == pytest.approx(1 - 0.5**6)
    assert [point["value"] for point in both["curve"]] == list(range(3, 11))
    assert both["curve"][-1]["against"] == both["against"]["summary"]
    rows = list(csv.reader(sheet.read_text("utf-8-sig").splitlines()))
    assert (rows[0], float(rows[1][3])) == (["figure", "at", "Book", "renouf"], both["against"]["summary"]["hits"])
    assert len(command.json("lookup", "book v renouf", "--pack", pack)[0]["rows"]) == 8
    assert "Marc Renouf's house rules" in command.text("odds", *BURST, "--against", "renouf")


def test_the_quick_commands_import_nothing_heavy():
    program = "import sys; from gmkit.cli import main; main(['calc']); main(['lookup', 'cover']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1].split())
    assert "gmkit.systems.sr2" in loaded
    assert not loaded & {"voila", "weasyprint", "ipywidgets", "pypdf", "pypdfium2", "jinja2", "sqlite3"}
