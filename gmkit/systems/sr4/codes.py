"""The game's notations, as table cells and people write them: damage codes, AP, spans and intervals."""

import re
from typing import Literal, NamedTuple

from gmkit.errors import InputError
from gmkit.reference import Entry, Row
from gmkit.text import counted, plain, whole_number

PHYSICAL, STUN, MATRIX = "physical", "stun", "matrix"
MOST_DV = 200

_DAMAGE = re.compile(
    r"(?:(?P<value>[0-9]{1,3})|\(?(?P<stat>str|body?)(?:/(?P<part>[1-9]))?(?P<plus>[+-][0-9]{1,2})?\)?)"
    r"(?P<track>p|s|physical|stun)(?:\(?(?P<tag>[ef])\)?)?"
)
_FIGURE = re.compile(r"-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9]{1,9}")
_SPAN = re.compile(r"(?:up to )?([0-9,]+)(?: ?- ?([0-9,]+)|(\+))?")
_SECONDS = {
    "initiative pass": 1,
    "combat turn": 3,
    "turn": 3,
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "week": 7 * 86_400,
    "month": 30 * 86_400,
}

Ap = int | Literal["half"]


def half(number: int, parts: int = 2) -> int:
    """Halves round up."""
    return -(-number // parts)


class Damage(NamedTuple):
    value: int
    track: str
    tag: str = ""
    """ "e" for electricity, "f" for flechette."""
    stat: str = ""
    """ "strength" or "body", which adds its `part`-th to the value."""
    part: int = 1

    def __str__(self) -> str:
        value = str(self.value)
        if self.stat:
            share = self.stat[:3].title() + (f"/{self.part}" if self.part > 1 else "")
            value = f"({share}{self.value:+d})" if self.value else f"({share})"
        return value + self.track[0].upper() + (f"({self.tag})" if self.tag else "")

    def plus(self, more: int) -> "Damage":
        return Damage(max(0, self.value + more), self.track, self.tag)


def read_damage(text: str) -> Damage:
    found = _DAMAGE.fullmatch(plain(text).lower().replace(" ", ""))
    if not found or int(found["value"] or 0) > MOST_DV:
        raise InputError(f"'{text}' is not a damage code such as 6P, 8S(e) or (Str/2+1)P, with a DV up to {MOST_DV}.")
    stat = {"s": "strength", "b": "body", "": ""}[(found["stat"] or "")[:1]]
    track = PHYSICAL if found["track"][0] == "p" else STUN
    return Damage(int(found["value"] or found["plus"] or 0), track, found["tag"] or "", stat, int(found["part"] or 1))


def read_ap(text: str) -> Ap:
    word = plain(text).lower().replace(" ", "")
    if word in ("-half", "half"):
        return "half"
    number = 0 if word == "-" else whole_number(word)
    if number is None or abs(number) > 100:
        raise InputError(f"'{text}' is not an AP such as -1, +5 or -half, within the limits of -100 to 100.")
    return number


def figures(text: str) -> list[int]:
    """Every whole number in a cell, of which there must be one: "0 (1)", "-2 / -3", "×2"."""
    found = [int(number.replace(",", "")) for number in _FIGURE.findall(plain(text))]
    if not found:
        raise InputError(f"'{text}' holds no number.")
    return found


def divisor(text: str) -> int:
    """The second number of "8 + Body/2" or "-1 per 3"."""
    numbers = figures(text)
    if len(numbers) < 2 or numbers[1] < 1:
        raise InputError(f"'{text}' needs a second number, of 1 or more, to divide by.")
    return numbers[1]


def capped(row: Row, times: int) -> int:
    """How often a modifier counts, where its cell ends in "at most 4"."""
    most = re.search(r"at most \+?([0-9]{1,4})", row.text())
    return min(times, int(most[1])) if most else times


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def short_name(row: Row) -> str:
    """A row's name without what it has in brackets."""
    return row.name.partition(" (")[0]


def read_span(text: str) -> tuple[float, float]:
    """The bounds of "4-7", "Up to 100", "10,001+" or "3"."""
    words = plain(text).lower()
    found = _SPAN.fullmatch(words)
    low, high = (whole_number(found[1]), whole_number(found[2] or found[1])) if found else (None, None)
    if not found or low is None or high is None:
        raise InputError(f"'{text}' is not a span such as 4-7.")
    return 0 if words.startswith("up to") else low, float("inf") if found[3] else high


def row_holding(table: Entry, number: float) -> Row | None:
    """The row whose first cell spans the number."""
    for row in table.named_rows():
        low, high = row.read(table.columns[0], read_span)
        if low <= number <= high:
            return row
    return None


class Interval(NamedTuple):
    length: int
    unit: str

    def minutes(self, times: float) -> float:
        return self.length * times * _SECONDS[self.unit] / 60

    def told(self, times: float) -> str:
        count = self.length * times
        if self.unit in ("initiative pass", "combat turn"):
            name = self.unit.title()
            return f"{count:g} {name}" + ("" if count == 1 else "es" if name.endswith("s") else "s")
        return duration(self.minutes(times))


def read_interval(text: str) -> Interval:
    found = re.fullmatch(rf"([1-9][0-9]{{0,3}}) ?({'|'.join(_SECONDS)})(?:e?s)?", plain(text).lower())
    if not found:
        raise InputError(f"'{text}' is not an interval such as 1 Combat Turn, 30 minutes or 2 days.")
    return Interval(int(found[1]), found[2])


def duration(minutes: float) -> str:
    """ "1 day 12 hours"."""
    seconds, parts = round(minutes * 60), []
    for unit in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _SECONDS[unit])
        parts += [counted(count, unit)] if count else []
    return " ".join(parts) or "no time"
