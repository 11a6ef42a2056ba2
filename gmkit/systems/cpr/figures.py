"""Reading the game's table cells."""

import re

from gmkit.errors import InputError, TableError
from gmkit.reference import Entry, Row
from gmkit.rules import Ruleset
from gmkit.text import plain

_SPAN = re.compile(r"([0-9]{1,6})(?: ?- ?([0-9]{1,6})|(\+))?(?: ?m)?")


def figure(rules: Ruleset, name: str) -> Row:
    return rules.table("combat-figures").row(name)


def is_dash(cell: str) -> bool:
    return plain(cell) in ("", "-")


def parts(cell: str) -> list[str]:
    """The items of a list in a cell or an input."""
    return [part.strip() for part in re.split("[;,]", plain(cell)) if part.strip()]


def has(row: Row, column: str, word: str) -> bool:
    return word in plain(row.text(column)).lower()


def times(cell: str) -> int:
    """The multiplier of "x2" or "autofire x4"."""
    found = re.search(r"(?<![a-z])[x×] ?([0-9]{1,2})\b", cell.lower())
    if not found:
        raise InputError(f"'{cell}' has no multiplier such as x2.")
    return int(found[1])


def span(text: str) -> tuple[float, float] | None:
    """The ends of "5-6", "10" or "11+"."""
    found = _SPAN.fullmatch(plain(text))
    if not found:
        return None
    return int(found[1]), float("inf") if found[3] else int(found[2] or found[1])


def row_spanning(table: Entry, value: int) -> Row:
    """The first row whose label reaches up to `value`, or else the last one that is a span."""
    spans = [(row, ends[1]) for row in table.named_rows() if (ends := span(row.label))]
    if not spans:
        raise TableError(f"The table '{table.title}' needs rows that are named like 1-4.")
    return next((row for row, top in spans if value <= top), spans[-1][0])
