"""Plain dice notation: `3d6+2`, `3W6`, `d66`, `2D6 x 1,000`, `(1d6+1)/2`, `4d6kh3`, `12d6!`, `8d6>=5`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.text import plain

MOST_ROLLED = 1000
MOST_SIDES = 1000
_LONGEST_TEXT = 500
_MOST_BRACKETS = 20
_MOST_TOTALS = 1000
"""No random table has more rows than this."""
_TENS_AND_UNITS = 66

_DICE = re.compile(
    r"(?P<count>[0-9]{0,9}) ?[dw] ?(?P<sides>[0-9]{1,9}|%)(?P<explodes> ?!)?"
    r"(?: ?(?P<choice>kh|kl|dh|dl|k) ?(?P<chosen>[0-9]{0,4}))?"
    r"(?: ?(?P<comparison>>=|<=|>|<|=) ?(?P<target>[0-9]{1,4}))?"
)
_NUMBER = re.compile(r"[0-9]{1,3}(?:[,.][0-9]{3}){1,2}(?![0-9])|[0-9]{1,9}")
_SIGNS = str.maketrans({"×": "x", "*": "x", "·": "x", "÷": "/", "⁄": "/", "≥": ">=", "≤": "<="})
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}


def _divide(number: int, divisor: int) -> int:
    """Rounded up, so that 1d6/2 gives 1, 2 or 3."""
    return -(-number // divisor)


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": _divide,
}


class Roll(NamedTuple):
    total: int
    dice: tuple[int, ...]


class Handful(NamedTuple):
    """Dice of one kind, and how they are read."""

    number: int
    sides: int
    explodes: bool = False
    """Each highest face adds a die."""
    keep: int | None = None
    """How many of the highest dice count; if negative, of the lowest."""
    comparison: str = ""
    """With one, the result is the number of dice that stand so to `target`."""
    target: int = 0

    def value(self, stream: Random, thrown: list[int]) -> int:
        faces = [self._face(stream, thrown) for _ in range(self.number)]
        waiting = faces.count(self.sides) if self.explodes else 0
        while waiting:
            faces.append(self._face(stream, thrown))
            if faces[-1] != self.sides:
                waiting -= 1
        if self.keep is not None:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        if self.comparison:
            return sum(_COMPARISONS[self.comparison](face, self.target) for face in faces)
        return sum(faces)

    def totals(self) -> set[int] | None:
        counted = abs(self.keep or self.number)
        if self.explodes or counted * self.sides > _MOST_TOTALS:
            return None
        if self.comparison:
            return set(range(counted + 1))
        if self.sides != _TENS_AND_UNITS:
            return set(range(counted, counted * self.sides + 1))
        return {10 * tens + units for tens in range(1, 7) for units in range(1, 7)} if counted == 1 else None

    def _face(self, stream: Random, thrown: list[int]) -> int:
        if self.sides == _TENS_AND_UNITS:
            thrown += [stream.randint(1, 6), stream.randint(1, 6)]
            return 10 * thrown[-2] + thrown[-1]
        thrown.append(stream.randint(1, self.sides))
        return thrown[-1]


class Operation(NamedTuple):
    sign: str
    left: Term
    right: Term


Term = int | Handful | Operation


class Notation(NamedTuple):
    term: Term

    def roll(self, seed: int | None = None) -> Roll:
        return self.roll_from(Random(seed))

    def roll_from(self, stream: Random) -> Roll:
        thrown: list[int] = []
        return Roll(_value(self.term, stream, thrown), tuple(thrown))

    def totals(self) -> set[int] | None:
        """Every total that can come up; None where there are too many to list."""
        return _totals(self.term)


def parse(text: str) -> Notation:
    typed = plain(text)
    if len(typed) > _LONGEST_TEXT:
        raise InputError(f"Dice are written in at most {_LONGEST_TEXT} characters.")
    if typed.count("(") > _MOST_BRACKETS:
        raise InputError(f"Dice are written with at most {_MOST_BRACKETS} brackets.")
    term = _Reader(typed).whole() if typed else 0
    handfuls = list(_handfuls(term))
    if not handfuls:
        raise InputError(f"'{typed}' names no dice. Write dice like 3d6+2.")
    if sum(handful.number for handful in handfuls) > MOST_ROLLED:
        raise InputError(f"'{typed}' is past the limit of {MOST_ROLLED} dice.")
    return Notation(term)


def _value(term: Term, stream: Random, thrown: list[int]) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Handful):
        return term.value(stream, thrown)
    return _OPERATIONS[term.sign](_value(term.left, stream, thrown), _value(term.right, stream, thrown))


def _totals(term: Term) -> set[int] | None:
    if isinstance(term, int):
        return {term}
    if isinstance(term, Handful):
        return term.totals()
    left, right = _totals(term.left), _totals(term.right)
    if left is None or right is None:
        return None
    totals = {_OPERATIONS[term.sign](one, other) for one in left for other in right}
    return totals if len(totals) <= _MOST_TOTALS else None


def _handfuls(term: Term) -> Iterator[Handful]:
    if isinstance(term, Handful):
        yield term
    elif isinstance(term, Operation):
        yield from _handfuls(term.left)
        yield from _handfuls(term.right)


class _Reader:
    """Reads sums of products, with brackets, from left to right."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.rest = typed.lower().translate(_SIGNS)

    def whole(self) -> Term:
        term = self._sum()
        if _DICE.match(self.rest) or _NUMBER.match(self.rest):
            raise InputError(f"'{self.typed}' needs a + or - before '{self.rest}'.")
        if self.rest:
            raise self._unreadable()
        return term

    def _sum(self) -> Term:
        first_sign = self._take("+-")
        term = self._product()
        if first_sign == "-":
            term = Operation("-", 0, term)
        while sign := self._take("+-"):
            term = Operation(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._single()
        while sign := self._take("x/"):
            right = self._single()
            if sign == "/" and not (isinstance(right, int) and right):
                raise InputError(f"'{self.typed}' can be divided only by a number above 0.")
            term = Operation(sign, term, right)
        return term

    def _single(self) -> Term:
        if self._take("("):
            term = self._sum()
            if not self._take(")"):
                raise InputError(f"'{self.typed}' lacks a closing bracket.")
            return term
        if found := self._match(_DICE):
            return self._handful(found)
        if found := self._match(_NUMBER):
            return int(re.sub("[,.]", "", found[0]))
        raise self._unreadable()

    def _handful(self, found: re.Match[str]) -> Handful:
        number = int(found["count"] or 1)
        sides = 100 if found["sides"] == "%" else int(found["sides"])
        if not (number and 1 <= sides <= MOST_SIDES):
            raise InputError(f"'{self.typed}' needs at least one die of 1 to {MOST_SIDES} sides in each term.")
        if found["explodes"] and sides == 1:
            raise InputError(f"'{self.typed}' would never end: a die of one side always explodes.")
        keep = None
        if found["choice"]:
            chosen = int(found["chosen"] or 1)
            kept = number - chosen if found["choice"].startswith("d") else chosen
            if not 1 <= kept <= number:
                raise InputError(f"'{self.typed}' must keep from 1 to {number} of its dice.")
            keep = -kept if found["choice"] in ("kl", "dh") else kept
        comparison, target = found["comparison"] or "", int(found["target"] or 0)
        return Handful(number, sides, bool(found["explodes"]), keep, comparison, target)

    def _take(self, signs: str) -> str:
        """The next character, if it is one of these."""
        found = self._match(re.compile(f"[{re.escape(signs)}]"))
        return found[0] if found else ""

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.rest)
        if found:
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def _unreadable(self) -> InputError:
        if not self.rest:
            return InputError(f"'{self.typed}' stops too soon. Write dice like 3d6+2.")
        return InputError(f"Cannot read '{self.rest}' in '{self.typed}'. Write dice like 3d6+2.")
