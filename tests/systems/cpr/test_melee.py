import pytest

from gmkit.errors import InputError, RuleError
from tests.systems.cpr.cases import picked, result

HIT = {"attack": [9], "defense": [2]}


@pytest.mark.parametrize(
    ("inputs", "dice", "lost"),
    [
        ({"weapon": "heavy melee"}, 3, 15 - 4),
        ({"weapon": "brawling", "body": 4}, 1, 0),
        ({"weapon": "brawling", "body": 4, "cyberarm": True}, 2, 10 - 7),
        ({"weapon": "martial arts", "body": 4, "cyberarm": True}, 1, 5 - 4),
        ({"weapon": "brawling", "body": 5}, 2, 10 - 7),
        ({"weapon": "martial arts", "body": 10}, 3, 15 - 4),
        ({"weapon": "brawling", "body": 11}, 4, 20 - 7),
    ],
)
def test_damage_and_the_armour_that_counts_follow_the_weapon(inputs, dice, lost):
    found = result("melee", HIT | {"damage": [5] * dice}, base=10, defense=10, sp=7, **inputs)
    assert picked(found, "hp_lost", "sp_after") == (lost, 6 if lost else 7)


def test_a_thrown_weapon_meets_all_the_armour():
    found = result("ranged", {"attack": [9], "damage": [5] * 3}, base=10, weapon="heavy melee", range=5, sp=7)
    assert found["hp_lost"] == 8


def test_the_evader_takes_a_tie_and_a_torn_muscle_counts():
    inputs = {"base": 10, "defense": 10, "weapon": "light melee"}
    assert not result("melee", {"attack": [5], "defense": [5]}, **inputs)["hit"]
    assert not result("melee", {"attack": [7], "defense": [5]}, conditions="torn muscle, lost eye", **inputs)["hit"]
    assert result("melee", {"attack": [8], "defense": [5]}, conditions="torn muscle, lost eye", **inputs)["hit"]


def test_unarmed_attacks_name_what_they_lack():
    with pytest.raises(InputError, match="BODY: a value is needed"):
        result("melee", base=10, defense=10, weapon="brawling")
    with pytest.raises(RuleError, match="skill of 1"):
        result("melee", base=10, defense=10, weapon="martial arts", body=5, form_level=0)


@pytest.mark.parametrize(
    ("inputs", "hold"),
    [
        ({"hp_left": 20}, (7, False)),
        ({"hp_left": 20, "chokes": 2}, (7, True)),
        ({"hp_left": 7}, (6, True)),
        ({"hp_left": 1}, (7, False)),
        ({"hp_left": 5, "move": "throw"}, (7, False)),
    ],
)
def test_a_choke_or_throw_takes_body_straight_off_hp(inputs, hold):
    assert picked(result("grapple", **{"move": "choke", "body": 7} | inputs), "hp_lost", "unconscious") == hold
