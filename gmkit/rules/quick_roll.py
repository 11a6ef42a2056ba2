"""Dice typed in a hurry, such as "12d6", "8 dice tn 4" or "roll d10+14", read the way that the game reads them.

A game's `QUICK_ROLLS` are functions from `TypedDice` to a `QuickRoll`, or to None for dice that are simply added up.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmkit.text import plain

_ASKING = re.compile(r"^(?:/?roll|/r) ?")
_TYPED = re.compile(
    r"(?P<number>[0-9]{0,3}) ?(?:[dw] ?(?P<sides>[0-9]{1,3})|dice|die|d)(?P<explodes> ?!)?"
    r"(?: ?(?P<sign>[-+]) ?(?P<plus>[0-9]{1,3}))?"
    r",? ?(?:(?:v|vs\.?|against|at|@) ?)?(?:(?:tn|dv|threshold) ?)?(?P<against>(?<![0-9])[0-9]{1,2})?"
)


class TypedDice(NamedTuple):
    number: int
    sides: int | None
    """None for "8 dice", which are the game's usual ones."""
    explodes: bool = False
    plus: int | None = None
    against: int | None = None
    """The target number, threshold or difficulty."""


class QuickRoll(NamedTuple):
    """A run of a calculator that has one step."""

    title: str
    calculator: str
    inputs: Mapping[str, object]
    asks: str = ""
    """The name of a number that must be typed after the dice before they can be rolled."""


def without_roll_word(text: str) -> str:
    return _ASKING.sub("", plain(text).lower())


def typed_dice(text: str) -> TypedDice | None:
    found = _TYPED.fullmatch(without_roll_word(text))
    if not found or not (found["number"] or found["sides"]):
        return None
    return TypedDice(
        number=int(found["number"] or 1),
        sides=int(found["sides"]) if found["sides"] else None,
        explodes=bool(found["explodes"]),
        plus=int(found["sign"] + found["plus"]) if found["plus"] else None,
        against=int(found["against"]) if found["against"] else None,
    )
