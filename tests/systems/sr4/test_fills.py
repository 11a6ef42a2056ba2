"""What the tracker fills: each combatant's own figures, and nobody else's."""

from dataclasses import replace

import pytest

from gmkit.campaign.rolling.calculation import Calculation
from gmkit.rules import Weapon
from tests.systems.sr4.table import GUARD, MAGE, MISS, Table


def values(table, form):
    return Calculation(table.change.state, form).values


def test_a_skill_picked_in_the_form_gives_each_of_a_group_their_own_pool():
    table = Table("ganger, guard")
    form = table.picked(table.form("test", "Ganger"), skill="Perception")
    runs = [Calculation(table.change.state, replace(form, actor=table[name].id)).run() for name in ("Ganger", GUARD)]
    assert [run.steps[0].call for run in runs] == ["3 dice", "6 dice"]


def test_skills_picked_for_an_opposed_test_fill_both_pools():
    table = Table("ganger, guard")
    form = table.picked(table.form("opposed", "Ganger", [GUARD]), skill="Infiltration", target_skill="Perception")
    assert [step.call for step in Calculation(table.change.state, form).run().steps] == ["2 dice", "6 dice"]


@pytest.mark.parametrize("actor", ["Ganger", "Kestrel"])
@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("test", "pool"),
        ("opposed", "opposing"),
        ("counterspell", "rating"),
        ("teamwork", "rating"),
        ("cybercombat", "program_rating"),
    ],
)
def test_no_example_stands_in_for_a_figure_that_is_not_known(actor, name, figure):
    table = Table("ganger, guard, Kestrel")
    assert figure not in values(table, table.form(name, actor, [GUARD]))


def test_a_players_rounds_and_edge_left_are_not_taken_to_stay_the_same():
    table = Table("ganger, Kestrel")
    table.apply("ranged", "Kestrel", ["Ganger"], MISS, damage="5P", loaded=2, edge_left=1)
    assert not {"loaded", "edge_left"} & set(values(table, table.form("ranged", "Kestrel", ["Ganger"])))


def test_a_players_ballistic_armor_does_not_stand_in_for_impact():
    table = Table("ganger, Kestrel")
    table.apply("ranged", "Ganger", ["Kestrel"], MISS, armor=12, body=4)
    done = table.run("ranged", "Ganger", ["Kestrel"], {"attack": 3, "defense": 0}, ammo="flechette")
    assert done.steps[-1].say == "resist 9P(f) with Body + Impact +5; Stun if their Impact armor is 4 or more"


def test_ammunition_stays_in_the_gun():
    table = Table("ganger, guard")
    table.apply("ranged", "Ganger", [GUARD], MISS, ammo="APDS")
    assert table.dice("soak", "ranged", "Ganger", [GUARD], {"attack": 1, "defense": 0}) == 4 + 7 - 4
    assert "ammo" not in values(table, table.form("ranged", GUARD, ["Ganger"]))


def test_aiming_is_lost_to_a_spell():
    table = Table("mage, ganger")
    table.act(MAGE, "aim")
    table.apply("spell", MAGE, ["Ganger"], {"cast": 0, "drain": 3})
    assert "aim" not in table[MAGE].marks


def test_a_spread_wounds_each_target_and_fires_one_shell():
    table = Table("heavy, ganger, guard")
    table["Heavy"].weapons.append(Weapon("Remington 990", 8))
    dice = {"attack": 2, "defense": 0, "defense.2": 0, "soak": 1, "soak.2": 3}
    table.apply("spread", "Heavy", ["Ganger", GUARD], dice, range=8)
    assert (table["Ganger"].damage, table[GUARD].damage) == ({"physical": 8}, {"physical": 6})
    assert ([weapon.fired for weapon in table["Heavy"].weapons], table.left("Heavy", "actions")) == ([0, 0, 1], 1)


def test_cover_in_an_area_is_each_targets_own():
    table = Table("mage, ganger x2")
    table.change.game.rules = ["sr4a"]
    table.picked(table.form("ranged", MAGE, ["Ganger 1"]), modifiers={"Good cover": 1})
    for targets, dice in ((["Ganger 1", "Ganger 2"], [6, 2]), (["Ganger 2", "Ganger 1"], [2, 6])):
        steps = table.run("spell", MAGE, targets, {"cast": 2}, spell="Stunball").steps
        assert [int(step.call.split()[0]) for step in steps if step.name.startswith("resist")] == dice


def test_kept_cover_is_safe_from_suppression():
    table = Table("heavy, ganger x2")
    table.picked(table.form("ranged", "Heavy", ["Ganger 1"]), modifiers={"Good cover": 1})
    done = table.run("suppress", "Heavy", ["Ganger 1", "Ganger 2"], {"attack": 3, "defense.2": 0})
    assert [each["hit"] for each in done.result["targets"]] == [False, True]


def test_a_moving_vehicle_helps_against_a_grenade_too():
    table = Table("ganger, guard")
    table.picked(table.form("ranged", "Ganger", [GUARD]), defense_modifiers={"Inside a moving vehicle": 1})
    assert table.dice("defense", "grenade", "Ganger", [GUARD]) == 4 + 3 - 2


def test_two_grenades_in_the_air_keep_their_own_distances():
    table = Table("ganger, mage").start(Ganger=10)
    for scatter in (1, 4):
        table.apply("grenade", "Ganger", [MAGE], {"attack": 0, "scatter": scatter, "direction": 1}, spot=True, range=5)
    while not table.change.game.due:
        table.next()
    table.settle(table.due({"soak": 0}))
    assert table[MAGE].damage == {"physical": 8}
