"""Short ways to run the game's calculators."""

import gmkit
from tests.twins import run

RIFLE = {"base": 14, "weapon": "assault rifle", "range": 30, "sp": 11}
"""At DV 13."""


def result(name, dice=None, rules=(), **inputs):
    return run(f"cpr.{name}", rules, dice, **inputs).result


def shot(dice, rules=(), **inputs):
    return result("ranged", dice, rules, **RIFLE | inputs)


def chance(name, key, rules=(), **inputs):
    return sum(each["p"] * each["result"][key] for each in gmkit.odds(f"cpr.{name}", rules=rules, **inputs)["outcomes"])


def picked(found, *keys):
    return tuple(found[key] for key in keys)
