"""Inspiration throws any roll again, and its odds spend it only on a roll that is going the wrong way."""

from itertools import product

import pytest

import gmkit
from gmkit.errors import RuleError
from tests.systems.cpr.cases import RIFLE, chance, picked, result, shot

RULE = "cpr-house.inspiration"
D10 = [(face, 0.1) for face in range(2, 10)] + [(n, 0.01) for extra in range(1, 11) for n in (10 + extra, 1 - extra)]


def test_a_damage_roll_is_thrown_again_whole():
    dice, inputs = {"damage": [1, 2, 3], "inspiration": [5, 5, 4]}, {"damage": "3d6", "sp": 4}
    assert result("damage", dice, RULE, inspiration="better", **inputs)["hp_lost"] == 10
    assert result("damage", dice, RULE, inspiration="worse", **inputs)["hp_lost"] == 2
    assert result("damage", dice, RULE, inspiration="better", keep_other_roll=True, **inputs)["hp_lost"] == 2


def test_the_better_damage_counts_the_bonus_for_two_sixes():
    dice = {"damage": [5, 5, 5], "inspiration": [6, 6, 1], "injury": [3, 4]}
    found = result("damage", dice, RULE, damage="3d6", sp=0, inspiration="better")
    assert picked(found, "hp_lost", "critical") == (18, True)


def test_initiative_is_thrown_again():
    found = result("initiative", {"initiative": [2], "inspiration": [7]}, RULE, ref=6, inspiration="better")
    assert found["initiative"] == 13
    assert chance("initiative", "initiative", RULE, ref=0, inspiration="better") > chance(
        "initiative", "initiative", ref=0
    )


@pytest.mark.parametrize(("keep", "injury"), [("better", "Dismembered Arm"), ("worse", "Foreign Object")])
def test_an_injury_is_thrown_again(keep, injury):
    assert result("injury", {"injury": [3, 4], "inspiration": [1, 1]}, RULE, inspiration=keep)["injury"] == injury


def test_an_injury_that_they_have_already_is_never_the_one_kept():
    dice = {"injury": [1, 1], "inspiration": [3, 4]}
    found = result("injury", dice, RULE, inspiration="worse", target_conditions="Foreign Object")
    assert found["injury"] == "Dismembered Arm"


def test_each_roll_of_an_attack_can_be_thrown_again():
    dice = {"attack": [5], "damage": [2] * 5, "damage-inspiration": [4] * 5}
    assert shot(dice, RULE, damage_inspiration="better")["hp_lost"] == 9
    dice = {"attack": [5], "damage": [6, 6, 2, 2, 2], "injury": [1, 1], "injury-inspiration": [3, 4]}
    assert shot(dice, RULE, injury_inspiration="worse")["injuries"] == ["Foreign Object"]
    dice = {"check": [1], "arrival": [5], "arrival-inspiration": [2]}
    assert result("backup", dice, RULE, rank=4, arrival_inspiration="better")["rounds"] == 2


def test_each_side_has_one_use():
    dice = {"attack": [2], "inspiration": [5], "damage": [4] * 5, "damage-inspiration": [3] * 5}
    assert shot(dice, RULE, inspiration="better", damage_inspiration="worse")["hp_lost"] == 4
    with pytest.raises(RuleError, match="not two"):
        shot(dice, RULE, inspiration="better", damage_inspiration="better")


def totals(name, **inputs):
    found = {}
    for each in gmkit.odds(name, rules=RULE, **inputs)["outcomes"]:
        found[each["result"]["total"]] = found.get(each["result"]["total"], 0) + each["p"]
    return found


@pytest.mark.parametrize("keep", ["better", "worse"])
def test_the_odds_keep_a_roll_that_already_suits_the_spender(keep):
    expected = {}
    for (first, p), (second, q) in product(D10, D10):
        suits = (10 + first > 15) == (keep == "better")
        total = 10 + (first if suits else (max if keep == "better" else min)(first, second))
        expected[total] = expected.get(total, 0) + p * q
    assert totals("cpr.perception", base=10, dv=15, inspiration=keep) == pytest.approx(expected)


def test_in_an_opposed_check_the_odds_spend_it_after_seeing_both_dice():
    expected = {}
    for (first, p), (second, q), (theirs, r) in product(D10, D10, D10):
        total = 4 + (first if 4 + first > 6 + theirs else max(first, second))
        expected[total] = expected.get(total, 0) + p * q * r
    assert totals("cpr.net", ability="Slide", base=4, defense=6, inspiration="better") == pytest.approx(expected)


def test_autofire_that_cannot_miss_gains_nothing_in_the_odds():
    burst = RIFLE | {"mode": "autofire", "base": 30, "dv": 20}
    plain = chance("ranged", "hp_lost", RULE, **burst)
    assert chance("ranged", "hp_lost", RULE, inspiration="better", **burst) == pytest.approx(plain)


def test_a_drawn_facedown_is_worth_throwing_again():
    throws = product(D10, D10, D10)
    expected = sum(p * q * r for (first, p), (second, q), (theirs, r) in throws if min(first, second) < theirs)
    outcomes = gmkit.odds("cpr.facedown", rules=RULE, base=5, defense=5, inspiration="worse")["outcomes"]
    assert sum(each["p"] for each in outcomes if each["result"]["winner"] == "target") == pytest.approx(expected)
