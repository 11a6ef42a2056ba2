"""The calculation that a house rule opens on, to show what it does to the odds."""

from gmkit.rules.compare import compare
from gmkit.rules.house import Example, HouseRule
from gmkit.rules.probe import trials
from gmkit.rules.ruleset import Ruleset


def telling_example(rules: Ruleset, rule: HouseRule) -> Example | None:
    """A built-in rule names its own. For a GM's rule, the first trial of a changed row whose odds differ."""
    if rule.example or rule in rules.game.house_rules:
        return rule.example
    beside = tuple(other.id for other in rules.on if other.id != rule.id)
    sides = [Ruleset(rules.game, switches, rules.packs) for switches in (beside, (*beside, rule.id))]
    labels = dict.fromkeys(override.add[0] if override.add else override.row for override in rule.pack.overrides)
    new_row = None
    for label in labels:
        for calculator in sides[1].calculators.values():
            for inputs in trials(sides[1], calculator, label) if calculator.summary else ():
                without, with_it = (side.odds for side in compare(calculator.name, sides, inputs).sides)
                if with_it and without and with_it.outcomes != without.outcomes:
                    return Example(calculator.name, inputs, beside=beside)
                if with_it and not without:
                    new_row = new_row or Example(calculator.name, inputs, beside=beside)
    return new_row
