"""Short ways to write a shot."""

from tests.systems.sr2.gm import calc

BARE = {"dice": 6, "tn": 4, "damage": "9M", "body": 4, "armor": 0}


def run(name, rules="", rolled=None, overrule=False, /, **inputs):
    return calc(name, rolled, rules, overrule=overrule, **inputs)


def shoot(rules="", rolled=None, overrule=False, **inputs):
    return run("sr2.ranged", rules, rolled, overrule, **BARE | inputs)


def fire(weapon, rules="", rolled=None, **inputs):
    """A listed weapon, with its own damage and ranges."""
    return shoot(rules, rolled, weapon=weapon, tn=None, damage=None, **inputs)


def tn(rules="", **inputs):
    return shoot(rules, **inputs).result["tn"]


def faced(made, suffix=""):
    """The code and the target number of the Body roll."""
    step = next(step for step in made.steps if step.name == "resist" + suffix)
    return made.result["resist" + suffix.replace(".", "_")], int(step.call.rpartition(" ")[2])


def call(made, name):
    return next(step.call for step in made.steps if step.name == name)
