"""gmkit forecast"""

import pytest

from gmkit.campaign.fight import encounters, roster
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from tests.acting import do

DUEL = ["forecast", "sr4", "--party", "heavy", "--opposition", "security guard x3", "--fights", "12", "--seed", "5"]


def test_a_seed_repeats_it_on_any_number_of_cores(command):
    one = command.json(*DUEL, "--cores", "1")
    assert one == command.json(*DUEL, "--cores", "3")
    assert one["fights"] == 12
    assert one["win"] + one["loss"] + one["undecided"] == pytest.approx(1)
    assert sum(one["rounds"].values()) == pytest.approx(1)
    assert one["combatants"][0]["down"] == one["party"]["anyone_down"] == pytest.approx(one["loss"])


def test_the_text_has_every_part(command):
    words = ["forecast", "sr2", "--party", "hired blade", "--opposition", "response trooper", "--fights", "3"]
    told = command.text(*words, "--against", "renouf.dodge", "--vary", "--log", "--cores", "1")
    for part in ("The party wins", "renouf.dodge", "One more Response trooper", "Concussion grenade", "Turn 1 begins."):
        assert part in told


def test_a_side_may_be_a_file_or_come_from_a_campaign(command, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("Name,REF,DEX,BODY,WILL,Weapons,Handgun\nRex,8,6,7,6,Heavy pistol,6\n")
    with Campaign.create(tmp_path / "night.gmkit", State("Night", "cpr")) as campaign:
        do(campaign, roster.add, "ally veteran gun")
        do(campaign, encounters.prepare, "Dock ambush", "ganger x2")
    before = campaign.path.read_bytes()
    words = ["forecast", "cpr", "--party", str(sheet), "--party", "Veteran gun", "--opposition", "dock ambush"]
    found = command.json(*words, "--fights", "2", "--campaign", str(campaign.path), "--cores", "1")
    assert [each["name"] for each in found["combatants"]] == ["Rex", "Veteran gun", "Ganger 1", "Ganger 2"]
    assert found["combatants"][0]["attack"] == "Heavy pistol, twice"
    assert campaign.path.read_bytes() == before


def test_a_packs_overrides_reach_the_fights(command, tmp_path):
    pack = tmp_path / "blanks.toml"
    override = 'table = "ranged-weapons"\nrow = "Heavy pistol"\nset = { Damage = "30d6" }'
    pack.write_text(f'format = 1\nsystem = "cpr"\n[[override]]\n{override}\n')
    words = ["forecast", "cpr", "--party", "ganger", "--opposition", "ganger", "--fights", "2", "--cores", "1"]
    assert sum(each["damage"] for each in command.json(*words, "--pack", pack)["combatants"]) > 65


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--party", "Kestrel"], "Kestrel cannot be forecast without a stat block"),
        (["--party", "npc Boss"], "stand-in: ganger"),
        (["--party", "gnager"], "no NPC 'gnager'"),
        (["--party", ""], "Type a player's name"),
        (["--party", "gone.chum"], "gone.chum"),
        (["--fights", "0"], "--fights takes 1 to"),
        (["--range", "far"], "'far' is not a number"),
        (["--against", "nobody"], "no house rule 'nobody'"),
        (["--party-cover", "tree"], "Cover: there is no 'tree'"),
        (["--party-breaks", "morale"], "no morale roll"),
    ],
)
def test_bad_input_names_its_cause(command, words, cause):
    assert cause in command.error(*DUEL, "--cores", "1", *words)
