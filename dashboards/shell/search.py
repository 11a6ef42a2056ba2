"""What the search box finds: dice to roll, calculators and entries."""

from functools import lru_cache
from typing import NamedTuple

from gmkit.dice.notation import parse
from gmkit.errors import InputError
from gmkit.reference import Entry
from gmkit.reference.search import Index
from gmkit.rules import Ruleset

MOST_FOUND = 12
_CALCULATOR = "calculator"


class Found(NamedTuple):
    kind: str
    """"dice", "calculator" or "entry"."""
    id: str
    title: str
    about: str = ""
    rows: tuple[int, ...] = ()


def find(rules: Ruleset, text: str) -> list[Found]:
    try:
        parse(text)
    except InputError:
        pass
    else:
        return [Found("dice", text, f"Roll {text.strip()}")]
    return [
        Found(_CALCULATOR, entry.source, entry.title, " ".join(entry.notes))
        if entry.cards == _CALCULATOR
        else Found("entry", entry.id, entry.title, entry.subject, rows)
        for entry, rows, _ in index(rules).search(text)[:MOST_FOUND]
    ]


@lru_cache(maxsize=1)
def index(rules: Ruleset) -> Index:
    """Calculators stand in it as entries, so that one ranking covers both."""
    calculators = [
        Entry(
            f"{_CALCULATOR} {name.partition('.')[2]}",
            each.title,
            notes=(each.about,),
            aliases=(*each.aliases, rules.game.tabs.get(name, each.title)),
            source=name,
            cards=_CALCULATOR,
        )
        for name, each in rules.calculators.items()
    ]
    return Index([*rules.entries.values(), *calculators])
