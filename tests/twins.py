"""Slow, plain twins of the exact dice, and helpers for tests of rules."""

import itertools
from collections import Counter

import pytest

from gmkit import systems
from gmkit.dice import TableDice, Typed


def brute_force(throw, faces=None):
    """The odds of a throw, by reading every combination of `faces` ({face: p}; by default a plain die's)."""
    faces = faces or dict.fromkeys(range(1, throw.sides + 1), 1 / throw.sides)
    odds = Counter()
    for thrown in itertools.product(faces, repeat=throw.count):
        p = 1.0
        for face in thrown:
            p *= faces[face]
        odds[throw.read(thrown)] += p
    return dict(odds)


def assert_same_odds(found, expected, within=1e-11):
    found, expected = dict(found.items()), dict(expected.items())
    for outcome in found | expected:
        assert found.get(outcome, 0) == pytest.approx(expected.get(outcome, 0), abs=within), outcome


def run(name, rules=(), dice=None, overrule=False, **inputs):
    """A whole Run. `dice` maps a step to its faces (a list), its count (a number) or a Typed."""
    ruleset = systems.ruleset_for(name, rules)
    typed = {
        step: given
        if isinstance(given, Typed)
        else Typed(called=given)
        if isinstance(given, int)
        else Typed(tuple(given))
        for step, given in (dice or {}).items()
    }
    return ruleset.calculator(name).run_whole(ruleset, inputs, TableDice(1, typed), overrule=overrule)


def assert_rolls_agree_with_odds(ruleset, name, inputs, rolls=300, decide=None):
    """Odds sum to 1, every rolled result is among them, and each comes up about as often as they say.

    `decide(run)` gives the inputs that someone would take back after seeing the dice of that run.
    """
    calculator = ruleset.calculator(name)

    def play(seed):
        run = calculator.run_whole(ruleset, inputs, TableDice(seed))
        if decide and (changed := decide(run)):
            return calculator.run_whole(ruleset, inputs | changed, TableDice(seed))
        return run

    outcomes = calculator.odds(ruleset, inputs).outcomes
    assert sum(p for _, p in outcomes) == pytest.approx(1, abs=1e-9)
    keys = list(outcomes[0][0])
    expected = {tuple(result.values()): p for result, p in outcomes}
    results = (play(seed).result for seed in range(rolls))
    seen = Counter(tuple(result[key] for key in keys) for result in results)
    assert set(seen) <= set(expected)
    for outcome, p in expected.items():
        assert abs(seen[outcome] - rolls * p) <= 5 * (rolls * p * max(0, 1 - p)) ** 0.5 + 3, outcome
