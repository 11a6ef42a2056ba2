"""Seeded random rules and inputs for any game, made from the declarations alone."""

import os
from zlib import crc32

from gmkit import systems
from gmkit.campaign.house_rules.switches import switched
from gmkit.rules import Code, Decimal, Flag, Group, Modifiers, Number, Text
from gmkit.rules.ruleset import Ruleset

LISTED_SAMPLE = int(os.environ.get("GMKIT_LISTED_SAMPLE", "4"))
"""How many of each game's listed tests the slower checks take. Set it to 999 to try a new row in all of them."""


def every_rule(system):
    """Every switch on, as far as they go together."""
    return random_rules(system, None)


def random_rules(system, random):
    book, on = systems.ruleset(system), []
    share = random.choice([0, 0.2, 0.5, 0.9]) if random else 1
    for rule in random.sample(book.offered, len(book.offered)) if random else book.offered:
        if not random or random.random() < share:
            on, _ = switched(book, on, rule.id, True)
    return Ruleset(book.game, on)


def tried_calculators(rules):
    """Every calculator with code of its own, and a seeded sample of the listed tests, which share one rule."""
    listed = [name for name, each in rules.calculators.items() if each.listed_in]
    sample = sorted(listed, key=lambda name: crc32(name.encode()))[:LISTED_SAMPLE]
    return {name: each for name, each in rules.calculators.items() if not each.listed_in or name in sample}


def random_inputs(rules, calculator, random):
    """The example, with a few inputs changed, added or left out."""
    inputs, fields = calculator.example(rules), calculator.fields(rules)
    for name in random.sample(list(fields), min(len(fields), random.choice([0, 1, 2, 3, 5, 8]))):
        inputs[name] = None if random.random() < 0.1 else random_value(rules, fields[name], random)
    return inputs


def random_value(rules, field, random):
    choices = field.choices(rules)
    if isinstance(field, Modifiers):
        return dict.fromkeys(random.sample(choices, min(len(choices), random.randint(0, 2))), 1)
    if choices:
        return random.choice(choices)
    if isinstance(field, Flag):
        return random.random() < 0.8
    if isinstance(field, Number):
        return random.randint(max(field.low, -4), max(field.low, min(field.high, random.choice([2, 6, 12]))))
    if isinstance(field, Decimal):
        return min(field.high, random.choice([0, 0.5, 1, 3, 12, 45, 200]))
    if isinstance(field, Group):
        parts = field.record.fields()
        return [
            {
                name: random_value(rules, part, random)
                for name, part in parts.items()
                if part.required or random.random() < 0.4
            }
            | {name: part.example for name, part in parts.items() if part.example is not None}
            for _ in range(random.randint(0, 3))
        ]
    if isinstance(field, Code):
        return random.choice([field.example, "6P", "9M", "12S", "3d6", "8M Stun", "-2", "2"])
    if not isinstance(field, Text):  # a list in a game's own words
        return field.example or ""
    return random.choice(["Ada", "<b>", field.example])
