"""A table whose first column is a die range can be rolled on."""

import re
from math import inf
from typing import NamedTuple

from gmkit.dice.notation import Roll, parse
from gmkit.errors import InputError
from gmkit.reference.entry import Entry
from gmkit.reference.spans import span_of
from gmkit.text import plain

_DICE = re.compile(r"(?<![a-z0-9])([0-9]{0,2})[dw](%|[0-9]{1,3}\b)")
_SIDES = (4, 6, 8, 10, 12, 20, 100)
_HIGHEST_TOTAL = 999
_ROLL_HEADINGS = ("", "roll", "die", "dice", "d", "#", "%")


class Rollable(NamedTuple):
    dice: str
    rows: dict[int, int]
    """The row for each total."""

    def roll(self, seed: int | None = None) -> tuple[Roll, int]:
        """The dice, and the place of the row that they give."""
        roll = parse(self.dice).roll(seed)
        return roll, self.rows[roll.total]


def rollable(entry: Entry) -> Rollable | None:
    """The table's dice, if its first column covers each of their totals once. A heading like "Rating" bars it."""
    spans = [(_totals(row.label), row.place) for row in entry.named_rows()]
    if len(spans) < 2 or len(entry.columns) < 2 or not all(span for span, _ in spans):
        return None
    rows = {total: place for span, place in spans for total in span}
    if len(rows) != sum(len(span) for span, _ in spans) or len(rows) != max(rows) - min(rows) + 1:
        return None
    heading = plain(entry.columns[0]).lower()
    named = _DICE.search(heading) or _DICE.search(entry.title.lower())
    if named:
        count, sides = int(named[1] or 1), 100 if named[2] == "%" else int(named[2])
    elif heading in _ROLL_HEADINGS or "roll" in heading.split():
        count, sides = min(rows), max(rows) // max(1, min(rows))
        if sides not in _SIDES or count * sides != max(rows):
            return None
    else:
        return None
    try:
        parse(dice := f"{count}d{sides}")
    except InputError:
        return None
    return Rollable(dice, rows) if min(rows) <= count and max(rows) >= count * sides else None


def _totals(cell: str) -> range:
    """Tables for dice also write a span as "1,2", "1/2" or "3.", and 100 as "00". An open end adds no total."""
    text = re.sub("[,/]", "-", plain(cell).removesuffix("."))
    span = span_of(re.sub(r"\b00\b", "100", text))
    if span is None or text.endswith("m"):
        return range(0)
    low = span.high if span.low == -inf else span.low
    high = span.low if span.high == inf else span.high
    return range(int(low), int(high) + 1) if high <= _HIGHEST_TOTAL else range(0)
