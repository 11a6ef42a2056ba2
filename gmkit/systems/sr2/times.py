"""Lengths of time, kept in minutes."""

import re

from gmkit.errors import InputError
from gmkit.text import counted

HOUR, DAY = 60, 24 * 60
_UNITS = {"minute": 1, "hour": HOUR, "day": DAY, "week": 7 * DAY, "month": 30 * DAY}
_SHORT = {"": "minute", "m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}


class Span(int):
    """Minutes, and the unit that they were given in."""

    unit = 1

    def shared(self, successes: int) -> int:
        """Divided by the successes, to the nearest whole unit. Less than one unit is kept to the minute."""
        units = self / self.unit / successes
        return int(units + 0.5) * self.unit if units >= 1 else max(1, int(self / successes + 0.5))


def read_span(text: str) -> Span:
    """ "20 minutes", "2h", "10 days"; a bare number is minutes."""
    found = re.fullmatch(r"([0-9]{1,5}(?:[.,][0-9]{1,3})?)\s*([a-z]*?)(?:(?<=[a-z]{2})s)?\.?", text.strip().lower())
    unit = _UNITS.get(_SHORT.get(found[2], found[2])) if found else None
    if not found or unit is None:
        raise InputError(f"'{text}' is not a time such as 20 minutes, 2 hours or 10 days.")
    span = Span(round(float(found[1].replace(",", ".")) * unit))
    span.unit = unit if span % unit == 0 else 1
    return span


def span_text(minutes: int) -> str:
    """ "2 days 12 hours"."""
    days, rest = divmod(minutes, DAY)
    parts = zip((days, *divmod(rest, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(number, unit) for number, unit in parts if number) or "no time"
