"""The calculation that a house rule opens on, to show what it does to the odds."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gmkit.reference import Override
from gmkit.rules.calculator import Calculator
from gmkit.rules.compare import compare
from gmkit.rules.house import Example, HouseRule
from gmkit.rules.probe import trials
from gmkit.rules.ruleset import Ruleset, clash


@lru_cache(maxsize=2)
def telling_example(rules: Ruleset, rule: HouseRule) -> Example | None:
    """A built-in rule names its own, or brings a calculator. A GM's: the first trial of a row whose odds differ."""
    if rule.example:
        return rule.example
    if rule in rules.game.house_rules:
        own = next((calculator for calculator in rule.calculators if calculator.summary), None)
        return Example(own.name, own.example(Ruleset(rules.game, rule.id))) if own else None
    needed = rules.needs(rule)
    others = [other for other in rules.on if other is not rule and not any(clash(other, each) for each in needed)]
    beside = tuple(other.id for other in dict.fromkeys([*others, *needed]))
    sides = [Ruleset(rules.game, switches, rules.packs) for switches in (beside, (*beside, rule.id))]
    alike = None
    for calculator, attempts in _attempts(sides[1], rule):
        only_with = None
        for inputs in attempts:
            example = Example(calculator.name, inputs, beside=beside)
            without, with_it = compare(calculator.name, sides, inputs).sides
            if with_it.odds and without.odds and with_it.odds.possible != without.odds.possible:
                return example
            if with_it.odds and not without.odds:
                only_with = only_with or example
            elif with_it.odds and without.unused:
                alike = alike or example
        if only_with:
            return only_with
    return alike


def _attempts(rules: Ruleset, rule: HouseRule) -> Iterator[tuple[Calculator[Any, Any], list[dict[str, object]]]]:
    """Each changed row where it can be picked, its usual calculator first; then the plain examples."""
    calculators = [calculator for calculator in rules.calculators.values() if calculator.summary]
    changes = [each for each in rule.pack.overrides if (each.add or each.row) and each.table in rules.entries]
    for change in changes:
        label = change.add[0] if change.add else change.row
        for calculator in sorted(calculators, key=lambda each: not _opens_on(rules, each, change)):
            yield calculator, list(trials(rules, calculator, label))
    for calculator in calculators if changes else ():
        yield calculator, [calculator.example(rules)]


def _opens_on(rules: Ruleset, calculator: Calculator[Any, Any], change: Override) -> bool:
    table = rules.table(change.table)
    return any(isinstance(value, str) and table.find(value) for value in calculator.example(rules).values())
