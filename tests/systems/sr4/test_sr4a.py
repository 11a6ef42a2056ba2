import pytest

from tests.systems.sr4.helpers import dice_of, result
from tests.twins import run

SHOT = {"weapon": "AK-97", "pool": 12, "defense": 4, "armor": 6, "body": 4}


def both(measure, *words, **inputs):
    return [measure(*words, rules=rules, **inputs) for rules in ("none", "sr4a")]


@pytest.mark.parametrize(
    ("inputs", "attack", "defense"),
    [
        ({"range": 200}, [10, 9], [4, 4]),
        ({"range": 500}, [9, 6], [4, 4]),
        ({"modifiers": "good cover"}, [8, 12], [4, 8]),
        ({"modifiers": "blind fire"}, [6, 6], [4, 4]),
        ({"modifiers": "firing from cover"}, [11, 10], [4, 4]),
        ({"range": 200, "magnified": True}, [12, 9], [4, 4]),
        ({"range": 200, "magnified": True, "modifiers": "aiming x2"}, [14, 13], [4, 4]),
    ],
)
def test_shooting(inputs, attack, defense):
    assert both(dice_of, "ranged", "attack", **SHOT | inputs) == attack
    assert both(dice_of, "ranged", "defense", **SHOT | inputs) == defense


def test_the_working_credits_the_edition():
    working = run("sr4.ranged", "sr4a", range=200, modifiers="point-blank, partial cover", **SHOT).working
    assert {line.label for line in working if line.rule == "sr4a"} == {
        "Long range",
        "Point-blank target",
        "Partial cover",
    }


def test_thresholds():
    assert [each["success"] for each in both(result, "test", {"test": 4}, pool=8, difficulty="extreme")] == [
        True,
        False,
    ]
    searches = both(result, "matrix-search", pool=8, difficulty="easy", scope="whole")
    assert [each["threshold"] for each in searches] == [2, 6]


def test_a_limited_extended_test_loses_a_die_each_roll():
    task = {"pool": 6, "threshold": 20, "task": "long", "limited": True, "rolls_so_far": 2}
    assert both(dice_of, "extended", "test", **task) == [6, 4]


def test_scatter():
    throws = both(result, "grenade", {"attack": 2, "scatter": 6}, grenade="smoke", pool=6)
    assert [each["scatter"] for each in throws] == [2, 4]


def test_spells():
    cast = {"spell": "stunbolt", "force": 4, "magic": 4, "pool": 8, "drain_pool": 8, "targets": ["Guard, 3"]}
    assert both(dice_of, "spell", "resist", {"cast": 3}, modifiers="partial cover", **cast) == [3, 5]
    dice = {"cast": 4, "resist": 1}
    assert [result("spell", dice, rules="sr4a", net_hit_drain=on, **cast)["drain_value"] for on in (False, True)] == [
        1,
        4,
    ]
