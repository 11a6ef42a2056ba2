"""Readers for the cells of the ranged combat tables, for `Row.read`."""

import re
from functools import lru_cache

from gmkit.errors import InputError
from gmkit.reference.entry import leading_number
from gmkit.text import plain

_FACTOR = re.compile(r"([x×*/])\s*([1-9][0-9]{0,2})")
_PER = re.compile(r"([+-]?[0-9]{1,2})\s*per\s*([1-9][0-9]?)")
_DICE = re.compile(r"([1-9]?)\s*d6")


@lru_cache(maxsize=256)
def figure(cell: str) -> int:
    """A whole number, or 0 for a dash."""
    number = leading_number(cell)
    if number is None and plain(cell).lower() not in ("", "-", "none"):
        raise InputError(f"'{cell}' is neither a whole number nor a dash.")
    return number or 0


def factor(cell: str) -> float:
    """ "x2" or "/2"."""
    found = _FACTOR.fullmatch(cell.strip().lower())
    if not found:
        raise InputError(f"'{cell}' is not a factor such as x2 or /2.")
    return 1 / int(found[2]) if found[1] == "/" else int(found[2])


@lru_cache(maxsize=256)
def per(cell: str) -> tuple[int, int]:
    """ "+1 per 3" is (1, 3)."""
    found = _PER.match(plain(cell).lower())
    return (int(found[1]), int(found[2])) if found else (figure(cell), 1)


def positive(cell: str) -> int:
    number = figure(cell)
    if number < 1:
        raise InputError(f"'{cell}' must be 1 or more.")
    return number


def six_sided(cell: str) -> int:
    """The number of dice in "2D6"."""
    found = _DICE.fullmatch(cell.strip().lower())
    if not found:
        raise InputError(f"'{cell}' is not a roll such as 2D6.")
    return int(found[1] or 1)
