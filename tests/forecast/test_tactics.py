"""What the plain tactics do, read from sample fights."""

import itertools
import re
from dataclasses import replace

import pytest

from gmkit import systems
from gmkit.campaign import records
from gmkit.campaign.fight import npcs, tracker
from gmkit.campaign.forecast import findings, gaps
from gmkit.campaign.forecast.question import MOST_ROUNDS, Orders
from gmkit.campaign.forecast.simulation import Simulation
from gmkit.campaign.forecast.tally import Tally
from gmkit.campaign.forecast.turns import TurnOrder
from gmkit.errors import InputError
from gmkit.rules import Combatant, Weapon
from tests.forecasting import log, question, tally

SQUADS = {
    "sr2": ("hired blade, contract mage, sniper", "response trooper, ganger x2, troll bouncer"),
    "sr4": ("street mage, heavy", "security guard x2, ganger, rotor drone"),
    "cpr": ("veteran gun, plated enforcer", "contract guard x2, ganger"),
}
every_game = pytest.mark.parametrize("system", SQUADS)


def briefing(*arguments, **options):
    return gaps.briefing(Simulation(question(*arguments, **options)).chooser)


def targets_of(lines, attacker):
    return [found[1] for line in lines if (found := re.match(rf"{attacker}[ 0-9]* → ([^,]+),", line))]


@every_game
def test_a_fight_depends_only_on_its_seed_and_number(system):
    asked = question(system, *SQUADS[system], ambush="party")
    before = records.dump(asked)
    warm = Simulation(asked)
    others = [warm.log(number) for number in range(2)]
    assert warm.log(2) == Simulation(asked).log(2)
    assert others[0] != others[1]
    assert others[0] != Simulation(replace(asked, seed=2)).log(0)
    assert records.dump(asked) == before


@every_game
@pytest.mark.parametrize("metres", [1, 10])
def test_the_remembered_order_is_the_trackers(system, metres, monkeypatch):
    simulation = Simulation(question(system, *SQUADS[system], ambush="opposition", metres=metres))
    quick = [simulation.log(number) for number in range(2)]
    monkeypatch.setattr(TurnOrder, "next_slot", lambda _, fight, referee: tracker.next_slot(fight, referee))
    assert [simulation.log(number) for number in range(2)] == quick


@every_game
def test_every_house_rule_at_once_still_ends_a_fight(system):
    sets = {rule.set_name for rule in systems.ruleset(system).offered}
    for metres in (1, 10):
        assert tally(1, system, *SQUADS[system], rules=sets, metres=metres).results["undecided"] == 0


@every_game
def test_every_ready_made_weapon_is_taken_by_its_calculator(system):
    asked = question(system, "ganger", "ganger")
    armed = [npc for npc in npcs.templates(asked.state).values() if npc.weapons]
    for npc in armed:
        chooser = Simulation(question(system, npc, "ganger", metres=2)).chooser
        fight = chooser.state.game.fight
        options = chooser.options(fight, *fight.combatants)
        assert options.ranked, npc.name
        assert not options.refused, npc.name


def test_the_attack_follows_the_range():
    def attack(metres):
        return briefing("sr4", "ganger", "street mage", metres=metres).members[0].attack

    assert attack(10) == "Colt America L36, semi-auto twice"
    assert briefing("sr2", "troll bouncer", "ganger", metres=20).members[0].attack.startswith("Defiance T-250")
    assert briefing("cpr", "plated enforcer", "ganger", metres=2).members[0].attack
    assert attack(500) == ""


def test_the_better_weapon_is_chosen_wherever_it_is_listed():
    stats = {"reflexes": 6, "dexterity": 6, "body": 6, "willpower": 6}
    for guns in (["Medium pistol", "Heavy pistol"], ["Heavy pistol", "Medium pistol"]):
        who = Combatant("Rex", stats=stats, skills={"Handgun": 6}, weapons=list(map(Weapon, guns)))
        assert briefing("cpr", who, "ganger").members[0].attack == "Heavy pistol, twice"


def test_an_empty_gun_is_reloaded_before_it_fires():
    asked = question("cpr", "ganger", "ganger")
    for each in asked.state.game.fight.combatants:
        each.weapons[0].fired = each.weapons[0].capacity
    lines = Simulation(asked).log(0)
    first_shot = next(place for place, line in enumerate(lines) if "→" in line)
    assert sum("loads 8 rounds" in line for line in lines[:first_shot]) == 2
    assert "Round 2 begins." in lines[:first_shot]


@every_game
def test_a_fight_that_nobody_can_win_is_undecided_at_once(system):
    found = tally(3, system, "ganger", "ganger", metres=5000)
    assert found.rounds == {(1, "undecided"): 3}
    assert findings.verdict(found) == "Undecided"


def test_a_fight_that_goes_nowhere_is_cut_off():
    who = Combatant("Tank", stats={"reflexes": 1, "body": 9, "willpower": 9, "hp": 200, "body_sp": 30, "dexterity": 1})
    who.weapons = [Weapon("Very heavy pistol")]
    assert tally(1, "cpr", who, who).rounds == {(MOST_ROUNDS, "undecided"): 1}


def test_focused_fire_stays_on_one_foe_until_they_fall():
    def changes(fire):
        targets = targets_of(log("cpr", "contract guard x3", "ganger x3", party=Orders(fire=fire)), "Contract guard")
        return sum(one != next_one for one, next_one in itertools.pairwise(targets))

    assert changes("focused") <= 2 < changes("spread")


@pytest.mark.parametrize(("breaks", "down"), [("first", 1), ("half", 2), ("never", 4)])
def test_a_side_breaks_when_it_is_told_to(breaks, down):
    found = tally(3, "sr4", "heavy x2", "ganger x4", opposition=Orders(breaks=breaks))
    foes = [f"c{number}" for number in range(3, 7)]
    assert found.results["win"] == 3
    assert sum(found.fates[foe, "down"] for foe in foes) == 3 * down
    assert sum(found.fates[foe, "fled"] for foe in foes) == 3 * (4 - down)


def test_sr2_morale_is_rolled_only_on_request():
    def quitting(breaks):
        return tally(12, "sr2", "site guard x2", "ganger x2", opposition=Orders(breaks=breaks)).any_of

    assert quitting("morale")["opposition", "fled"] > 0 == quitting("never")["opposition", "fled"]


@pytest.mark.parametrize(
    ("system", "npc", "cover"), [("sr2", "site guard", "partial"), ("sr4", "security guard", "good")]
)
def test_cover_wins_a_duel_of_equals(system, npc, cover):
    assert tally(25, system, npc, npc, party=Orders(cover=cover)).results["win"] >= 19


def test_cpr_cover_is_shot_through_first():
    lines = log("cpr", "veteran gun", "ganger", opposition=Orders(cover="Thin wood"))
    assert any("Thin wood" in line and line.startswith("Ganger:") for line in lines)
    assert lines[-1] == "The party wins."


def test_an_ambush_is_the_games_surprise_test_or_else_a_free_round():
    for system in ("sr2", "sr4"):
        assert "Surprise" in log(system, "ganger", "ganger", ambush="party")[0]
    lines = log("cpr", "ganger x2", "contract guard x2", ambush="party")
    first_round = lines[: lines.index("Round 2 begins.")]
    assert targets_of(first_round, "Ganger")
    assert not targets_of(first_round, "Contract guard")


def test_a_name_only_player_needs_a_stand_in():
    asked = question("sr4", "Kestrel", "ganger")
    with pytest.raises(InputError, match=r"Kestrel cannot be forecast.*stand-in"):
        Simulation(asked)
    kestrel = gaps.briefing(Simulation(replace(asked, stand_ins={"Kestrel": "Heavy"})).chooser).members[0]
    assert (kestrel.name, kestrel.side) == ("Kestrel", "party")
    assert kestrel.attack.startswith("Ingram White Knight")


def test_one_more_and_one_fewer():
    asked = question("sr4", "heavy", "ganger x2, street mage")
    assert findings.variations(asked) == [("Ganger", -1), ("Ganger", 1), ("Street mage", -1), ("Street mage", 1)]
    for more, gangers in ((-1, ["Ganger 1"]), (1, ["Ganger 1", "Ganger 2", "Ganger 3"])):
        everyone = Simulation(replace(asked, varied="Ganger", more=more)).state.game.fight.combatants
        assert [each.name for each in everyone if each.template == "Ganger"] == gangers
    assert findings.variations(question("sr4", "heavy", "ganger")) == [("Ganger", 1)]


def test_what_is_not_modelled_follows_from_the_cast():
    told = briefing("sr4", "street mage", "heavy").not_modelled
    assert "Street mage: no use of Heal." in told
    assert "Street mage, Heavy: no Edge is spent." in told
    assert not any("Heal" in line for line in briefing("sr4", "ganger", "heavy").not_modelled)
    assert (
        "Response trooper: no use of Concussion grenade." in briefing("sr2", "response trooper", "ganger").not_modelled
    )
    assert any(line.endswith(": no netrunning.") for line in briefing("cpr", "netrunner", "ganger").not_modelled)
    assert any("Out of range" in line for line in briefing("cpr", "ganger", "ganger", metres=500).not_modelled)


def test_the_margin_is_wilsons():
    found = Tally()
    found.results["win"] = 400
    assert found.margin(200) == pytest.approx(0.0488, abs=0.0001)
    assert found.margin(400) == pytest.approx(1 - 0.9905, abs=0.0001)


def test_a_fight_that_was_cut_off_does_not_lengthen_the_mean():
    found = Tally()
    found.rounds.update({(2, "win"): 3, (6, "loss"): 1, (MOST_ROUNDS, "undecided"): 1})
    assert found.mean_rounds == 3
