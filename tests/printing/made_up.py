"""Seeded entries of many shapes, for the tests and the benchmark."""

from random import Random

from gmkit import systems
from gmkit.reference import Entry, marked
from gmkit.rules.ruleset import clash

_WORDS = (
    "attack cover defense armor burst Modifier Threshold smartlink range hit a of the per drain spirit "
    "barrier first-aid ballistic/impact (prone) Willpower glitch, metres. low-light 2D6 × half Café"
)


def words(random, least, most):
    return " ".join(random.choices(_WORDS.split(), k=random.randint(least, most)))


def made_up(count, seed=0, subjects=6):
    random = Random(seed)
    return [_entry(random, number, f"Subject {1 + number * subjects // count}") for number in range(count)]


def _entry(random, number, subject):
    kind = random.random()
    entry = Entry(f"t{number}", f"Table {number} {words(random, 1, 2)}", subject=subject, screen=1)
    entry = entry._replace(notes=tuple(words(random, 4, 20) for _ in range(random.choice((0, 0, 1, 2)))))
    if kind < 0.15:
        return entry._replace(steps=tuple(words(random, 3, 16) for _ in range(random.randint(3, 7))))
    figures, prose = random.choice((1, 1, 1, 2, 3, 6)), kind > 0.75
    rows = []
    for row in range(random.choice((3, 4, 6, 8, 12, 20))):
        cells = [marked(f"{random.randint(-9, 30):+}", unconfirmed=random.random() < 0.05) for _ in range(figures)]
        rows.append((f"{words(random, 1, 2)} {number}.{row}", *cells, *[words(random, 2, 9)] * prose))
    return entry._replace(
        columns=("Situation", *(f"Dice{n}" for n in range(figures)), *["Effect"] * prose), rows=tuple(rows)
    )


def long_table(rows, title="Loot", cells=("a thing found in the bag", "12")):
    body = tuple((f"Item {number}:", *cells) for number in range(rows))
    return Entry(title.lower(), title, columns=("Roll", "Found", "Worth")[: 1 + len(cells)], rows=body, screen=1)


def every_set(system):
    """All the house rules of a game that go together."""
    rules = []
    for rule in systems.game(system).house_rules:
        if rule.in_set and not any(clash(rule, other) for other in rules):
            rules.append(rule)
    return tuple(rule.id for rule in rules)
