"""Spans of whole numbers as tables write them: "4-7", "4 to 7", "up to 100", "11+", "3 or less", "5-50 m".

A lone number is that number exactly: the span "10" holds 10 and nothing else. A column of limits, such as a
weapon's ranges, asks another question, the most and the least that are allowed: see `read_limits`.
"""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gmkit.errors import InputError, TableError
from gmkit.reference.entry import Entry, Row
from gmkit.text import plain, whole_number

_NUMBER = r"\+?[0-9][0-9,]*(?:\.0+)?"
_SPAN = re.compile(
    rf"(?P<up_to>up to )?(?P<first>{_NUMBER})"
    rf"(?: ?(?:-|to) ?(?P<last>{_NUMBER})|(?P<or_more>\+| or more| or higher)|(?P<or_less> or less| or lower))?"
    r"(?: ?m)?"
)


class Span(NamedTuple):
    """Both ends count. An open end is infinite."""

    low: float
    high: float
    both_written: bool = False
    """It was written with two numbers, as "4-7" is."""

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high


@lru_cache(maxsize=1024)
def span_of(text: str) -> Span | None:
    """None where the text is not a span."""
    found = _SPAN.fullmatch(plain(text).lower())
    if not found:
        return None
    first, last = whole_number(found["first"]), whole_number(found["last"] or found["first"])
    if first is None or last is None:
        return None
    if found["up_to"] or found["or_less"]:
        return Span(-inf, last)
    if found["or_more"]:
        return Span(first, inf)
    return Span(first, last, both_written=bool(found["last"]))


def read_span(text: str) -> Span:
    span = span_of(text)
    if span is None:
        raise InputError(f"'{text}' is not a span such as 4-7.")
    return span


def read_limits(text: str) -> tuple[int, int]:
    """The least and the most that a cell allows. Only a cell with both ends, such as "5-50", sets a least."""
    span = span_of(text)
    if span is None or span.high == inf or span.low > span.high:
        raise InputError(f"'{text}' is neither a number nor a span such as 3-10.")
    least = int(span.low) if span.both_written else 0
    return least, int(span.high)


def row_holding(table: Entry, number: float) -> Row | None:
    """The row whose first cell holds the number, in a table where every first cell must be a span."""
    for row in table.named_rows():
        if row.read(table.columns[0], read_span).holds(number):
            return row
    return None


def row_reaching(table: Entry, number: float) -> Row:
    """The first row whose span reaches up to the number, or else the last. Rows that are not spans are passed over."""
    spans = [(row, span) for row in table.named_rows() if (span := span_of(row.label))]
    if not spans:
        raise TableError(f"The table '{table.title}' needs rows that are named like 1-4.")
    return next((row for row, span in spans if number <= span.high), spans[-1][0])
