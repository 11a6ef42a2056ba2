"""Plain dice notation: `3d6+2`, `d10`, `4D6 - 1`."""

import re
from random import Random
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.text import plain

MOST_ROLLED = 1000
MOST_SIDES = 1000
_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]{0,9}) ?[dD] ?([0-9]{1,9}|%)|([0-9]{1,9}))\s*")


class Roll(NamedTuple):
    total: int
    dice: tuple[int, ...]


class Notation(NamedTuple):
    terms: tuple[tuple[int, int, int], ...]
    """Sign, number of dice and sides."""
    plus: int

    def roll(self, seed: int | None = None) -> Roll:
        stream = Random(seed)
        dice = [(sign, stream.randint(1, sides)) for sign, count, sides in self.terms for _ in range(count)]
        return Roll(self.plus + sum(sign * face for sign, face in dice), tuple(face for _, face in dice))


def parse(text: str) -> Notation:
    typed = plain(text)
    terms: list[tuple[int, int, int]] = []
    plus = place = 0
    while place < len(typed):
        term = _TERM.match(typed, place)
        if not term:
            raise InputError(f"Cannot read '{typed[place:]}' in '{typed}'. Write dice like 3d6+2.")
        if place and not term[1]:
            raise InputError(f"'{typed}' needs a + or - before '{term[0].strip()}'.")
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            plus += sign * int(term[4])
        else:
            terms.append((sign, int(term[2] or 1), 100 if term[3] == "%" else int(term[3])))
        place = term.end()
    if not terms:
        raise InputError(f"'{typed}' names no dice. Write dice like 3d6+2.")
    if not all(count and 1 <= sides <= MOST_SIDES for _, count, sides in terms):
        raise InputError(f"'{typed}' needs at least one die of 1 to {MOST_SIDES} sides in each term.")
    if sum(count for _, count, _ in terms) > MOST_ROLLED:
        raise InputError(f"'{typed}' is past the limit of {MOST_ROLLED} dice.")
    return Notation(tuple(terms), plus)
