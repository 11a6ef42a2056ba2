"""Lengths of time, as people type them and as gmkit shows them. They are counted in minutes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.text import counted, plain

HOUR = 60
DAY = 24 * HOUR
DAYS_A_MONTH = 30

_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": HOUR * 60,
    "day": DAY * 60,
    "week": 7 * DAY * 60,
    "month": DAYS_A_MONTH * DAY * 60,
}
_SHORT = {"sec": "second", "m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_DURATION = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,3})?) ?([a-z ]*)\.?")


class Duration(NamedTuple):
    """So many of a unit, as it was written."""

    length: float
    unit: str
    unit_seconds: int

    @property
    def minutes(self) -> float:
        return self.length * self.unit_seconds / 60

    def times(self, factor: float) -> "Duration":
        return self._replace(length=self.length * factor)


def read_duration(text: str, *, bare_unit: str = "", game_units: Mapping[str, int] | None = None) -> Duration:
    """Reads "20 minutes", "2h" or "1,5 days".

    A lone number is refused unless `bare_unit` says what it counts. `game_units` gives the seconds of a game's
    own units, such as its turn.
    """
    units = {**_SECONDS, **(game_units or {})}
    found = _DURATION.fullmatch(plain(text).lower())
    if found:
        for singular in _singulars(found[2] or bare_unit):
            unit = _SHORT.get(singular, singular)
            if unit in units:
                return Duration(float(found[1].replace(",", ".")), unit, units[unit])
    raise InputError(f"'{text}' is not a time such as 20 minutes, 2 hours or 10 days.")


def _singulars(word: str) -> list[str]:
    """What the word may be the plural of. A single letter has no plural: "ms" is not minutes."""
    stems = (word.removesuffix("s"), word.removesuffix("es"))
    return [word, *(stem for stem in stems if len(stem) > 1)]


def duration_text(minutes: float) -> str:
    """Such as "1 day 12 hours", to the second."""
    seconds, parts = round(minutes * 60), []
    for unit in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _SECONDS[unit])
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"
