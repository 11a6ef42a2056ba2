import pytest

from gmkit import systems
from tests.twins import run


def result(name, dice=None, **inputs):
    return run(f"sr4.{name}", dice=dice, **inputs).result


def dice_of(name, step, dice=None, **inputs):
    """How many dice a step throws."""
    steps = {each.name: each for each in run(f"sr4.{name}", dice=dice, **inputs).steps}
    return int(steps[step].call.split()[0])


def odds(name, rules=(), **inputs):
    ruleset = systems.ruleset("sr4", rules)
    return ruleset.calculator(f"sr4.{name}").odds(ruleset, inputs)


def share(found, wanted):
    return sum(p for outcome, p in found.outcomes if wanted(outcome))


def close(value):
    return pytest.approx(value, abs=1e-10)
