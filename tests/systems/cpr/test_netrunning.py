"""Programs, Black ICE and an architecture's map."""

import pytest

from gmkit import systems
from gmkit.campaign.fight import applying, network_actions, roster
from gmkit.errors import InputError, RuleError
from gmkit.systems.cpr.netrunning.architecture import roll_floors
from tests.systems.hacking import Hack, calc


def runner(lines, *programs, people="Byte, ganger"):
    hack = Hack("cpr", people, lines)
    hack["Byte"].stats["interface"] = 4
    for name in programs:
        network_actions.switch(hack.change, hack["Byte"].id, f"program.{name}")
    return hack


def test_five_standard_floors_with_a_repeat_rolled_again():
    totals = iter([2, 5, 10, 8, 8, 11])
    floors = roll_floors(systems.ruleset("cpr"), "Standard", 5, lambda dice: next(totals))
    assert floors == ["Password DV 6", "Wisp", "File DV 8", "Hellhound", "Control node DV 8"]


def test_meeting_a_hellhound_with_armor_running():
    hack = runner("Hellhound", "armor")
    hack.start(15, 9)
    hack.move("Byte", 1)
    assert hack["Hellhound"].initiative == 16
    hack.settle_due(attack=[7], defense=[5], damage=[4, 5])
    assert hack["Byte"].damage == {"hp": 5} and "On fire" in hack.labels("Byte")
    hack.apply("program", "Byte", "Hellhound", program="Sword", dice={"attack": [6], "defense": [4], "damage": 12})
    assert hack.left("Hellhound")["hp"] == 8
    assert (hack.left("Byte")["net actions"], hack.left("Byte")["actions"]) == (2, 0)
    assert [hack.next(), hack.next(), hack.next()] == ["Ganger", "Hellhound", "Byte"]


def test_a_tied_speed_contest_gives_no_free_hit():
    hack = runner("Hellhound", "speedy-gonzalvez")
    hack.move("Byte", 1)
    assert hack.settle_due(attack=[5], defense=[5])["hit"] is False


def test_an_unsafe_exit_from_a_hellhound_and_a_wisp_that_was_slid_from():
    hack = runner("Hellhound\nWisp")
    hack.move("Byte", 2)
    hack.apply("net", "Byte", "Wisp", ability="Slide", dice={"check": [8], "defense": [2]})
    hack.move("Byte", 1)
    assert (hack.place("Hellhound"), hack.place("Wisp")) == (1, 2)
    hack.apply("jack-out", "Byte", dice={"damage": 7, "damage.2": 3})
    assert hack["Byte"].damage == {"hp": 10} and hack.labels("Byte") == {"On fire"}
    assert hack.names == ["Byte", "Ganger"] and not hack.node(1).awake


def test_a_giant_that_forces_the_runner_out_does_not_strike_twice():
    hack = runner("Giant")
    hack.move("Byte", 1)
    hack.settle_due(attack=[9], defense=[2], damage=10)
    assert hack.settle_due() == {"damage": 0}
    assert hack["Byte"].damage == {"hp": 10} and hack.place("Byte") is None


def test_a_password_bars_the_way_until_backdoor_beats_its_dv():
    hack = runner("Password DV 10\nFile DV 6", "worm")
    hack.move("Byte", 2)
    assert hack.place("Byte") == 1
    with pytest.raises(InputError, match="Password bars the way"):
        hack.move("Byte", 2)
    assert not hack.apply("net", "Byte", dice={"check": [4]})["success"]
    assert hack.apply("net", "Byte", dice={"check": [5]})["success"]
    hack.move("Byte", 2)
    assert {key: hack.values("net", "Byte")[key] for key in ("ability", "dv")} == {"ability": "Eye-Dee", "dv": 6}


def test_a_held_node_has_its_holders_total_for_a_dv():
    hack = runner("Control node DV 8")
    hack.apply("net", "Byte", dice={"check": [9]})
    assert hack.values("net", "Ganger", ability="Control")["dv"] == 13


def test_pathfinder_stops_at_a_password_above_its_total():
    hack = runner("File DV 6\nPassword DV 6\nPassword DV 12\nWisp")
    hack.move("Byte", 1)
    hack.apply("net", "Byte", ability="Pathfinder", dice={"check": [4]})
    assert [node.revealed for node in hack.fight.network.nodes] == [True, True, True, False]


def test_a_fourth_net_action_is_refused_and_a_wisp_takes_one_away():
    hack = runner("Wisp")
    hack.start(15, 9)
    hack.move("Byte", 1)
    hack.settle_due(attack=[9], defense=[2], damage=1)
    for _ in range(2):
        hack.apply("net", "Byte", ability="Cloak", dice={"check": [4]})
    with pytest.raises(RuleError, match="NET Actions: Byte has 0 left"):
        hack.apply("net", "Byte", ability="Cloak", dice={"check": [4]})


def test_a_killer_wears_down_and_destroys_a_running_program():
    hack = runner("Killer", "worm")
    hack.move("Byte", 1)
    hack.apply("program", "Killer", "Byte", dice={"attack": [5], "defense": [5], "damage": 4})
    assert hack.labels("Byte") == {"Worm running, REZ 3"}
    hack.apply("program", "Killer", "Byte", dice={"attack": [5], "defense": [5], "damage": 4})
    assert (hack.labels("Byte"), hack["Byte"].damage) == (set(), {})


def test_a_skunk_hinders_slide_only_while_it_is_rezzed():
    hack = runner("Skunk")
    hack.move("Byte", 1)
    hack.settle_due(attack=[9], defense=[2])
    assert hack.values("net", "Byte", "Skunk", ability="Slide")["skunks"] == -2
    applying.harm(hack.change, [hack["Skunk"].id], "10")
    assert "skunks" not in hack.values("net", "Byte", "Skunk", ability="Slide")
    assert hack.change.rules.referee.status(hack["Skunk"]).state == "out"


def test_a_kraken_holds_the_runner():
    hack = runner("Kraken\nFile DV 8")
    hack.move("Byte", 1)
    hack.settle_due(attack=[9], defense=[2], damage=3)
    for number in (0, 2):
        with pytest.raises(InputError, match="Byte is held"):
            hack.move("Byte", number)


@pytest.mark.parametrize(
    ("running", "total", "damage"), [("", 11, 7), ("Flak", 9, 7), ("Shield", 11, 0), ("Armor", 11, 3)]
)
def test_defenders_against_a_hellbolt(running, total, damage):
    dice = {"attack": [5], "defense": [2], "damage": 7}
    result = calc("cpr.program", dice, program="Hellbolt", base=4, defense=4, target_programs=running).result
    assert (result["total"], result["damage"]) == (total, damage)


def test_demons_and_turrets_join_and_a_player_may_be_called_raven():
    hack = runner("File DV 6", people="Byte, efreet, turret, Raven, raven")
    assert [each.kind for each in hack.fight.combatants] == ["", "demon", "defence", "", "black ice"]
    assert (hack.left("Efreet")["hp"], hack.left("Efreet")["net actions"]) == (25, 3)
    assert hack.values("ranged", "Turret", "Byte")["base"] == 14
    roster.add(hack.change, "2 Asps")
    assert hack.names[-2:] == ["Asp 1", "Asp 2"]
