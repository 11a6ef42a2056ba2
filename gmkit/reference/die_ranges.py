"""The totals that the first cell of a random table's row stands for: "3", "1-2", "8+", "-1", "1, 3", "96-00"."""

import re
from math import inf

from gmkit.reference.spans import Span, span_of
from gmkit.text import plain

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_GERMAN_MONTHS = {"mrz": "mar", "mär": "mar", "mai": "may", "okt": "oct", "dez": "dec"}
_MONTH = "|".join([*_MONTHS, *_GERMAN_MONTHS])
_NAMED_DATE = re.compile(rf"([0-9]{{1,2}})[-./ ]+({_MONTH})|({_MONTH})[-./ ]+([0-9]{{1,2}})")
_FULL_DATE = re.compile(r"20[0-9]{2}-([0-9]{2})-([0-9]{2})(?:[ t]00:00:00)?|([0-9]{1,2})[./]([0-9]{1,2})[./]20[0-9]{2}")
_SIGNED = re.compile(r"([-+]?[0-9]{1,3})(?: ?(?:-|to|\.\.\.?) ?([-+]?[0-9]{1,3}))?")
_COMPARED = re.compile(r"(<=|>=|<|>) ?([0-9]{1,3})")
_LIST_SEPARATOR = re.compile(r" ?[,/&] ?| or (?=[0-9])")


def die_range(cell: str) -> list[Span]:
    """Empty where the cell is no range. A die's "00" is 100 here, and a closing "0" as in "6-0" is 10."""
    text = plain(cell).lower().replace("≤", "<=").replace("≥", ">=").removeprefix("'").rstrip(".:)%")
    if date := _date(text):
        return [date]
    spans = [_span(part) for part in _LIST_SEPARATOR.split(text)]
    return [span for span in spans if span] if all(spans) else []


def _span(text: str) -> Span | None:
    if found := _COMPARED.fullmatch(text):
        number = int(found[2])
        ends = {"<": (-inf, number - 1), "<=": (-inf, number), ">": (number + 1, inf), ">=": (number, inf)}
        return Span(*ends[found[1]])
    if found := _SIGNED.fullmatch(text):
        first, last = found[1], found[2] or found[1]
        if last == "00":
            return Span(100 if first == "00" else int(first), 100)
        if last == "0" and int(first) > 0:
            return Span(int(first), 10)
        return Span(min(int(first), int(last)), max(int(first), int(last)))
    return None if text.endswith("m") else span_of(text)


def _date(text: str) -> Span | None:
    """A spreadsheet turns 1-2 into the 2nd of January or the 1st of February. Either way both numbers survive."""
    if found := _NAMED_DATE.fullmatch(text):
        month = found[2] or found[3]
        numbers = [int(found[1] or found[4]), _MONTHS.index(_GERMAN_MONTHS.get(month, month)) + 1]
    elif found := _FULL_DATE.fullmatch(text):
        numbers = [int(number) for number in found.groups() if number]
    else:
        return None
    return Span(min(numbers), max(numbers))
