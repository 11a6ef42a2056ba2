"""Reading the game's table cells."""

import re

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Rules
from gmkit.text import plain


def figure(rules: Rules, name: str) -> Row:
    return rules.table("combat-figures").row(name)


def is_dash(cell: str) -> bool:
    return plain(cell) in ("", "-")


def parts(cell: str) -> list[str]:
    """The items of a list in a cell or an input."""
    return [part.strip() for part in re.split("[;,]", plain(cell)) if part.strip()]


def has(row: Row, column: str, word: str) -> bool:
    return word in plain(row.text(column)).lower()


def times(cell: str) -> int:
    """The multiplier of "x2" or "autofire x4"."""
    found = re.search(r"(?<![a-z])[x×] ?([0-9]{1,2})\b", cell.lower())
    if not found:
        raise InputError(f"'{cell}' has no multiplier such as x2.")
    return int(found[1])
