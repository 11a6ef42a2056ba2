"""The sections of a TOML file that a GM types, such as a pack or a layout.

These forgive what a strict check would not: a key in capitals, a number for text, one value for a list. Every
command reads packs, so they do without msgspec, whose import would add about 10 ms to each.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from gmkit.errors import InputError
from gmkit.text import whole_number


def _lowered(key: str) -> str:
    return key.strip().lower()


def read_section(
    typed: object, keys: Collection[str], what: str, spelling: Callable[[str], str] = _lowered
) -> dict[str, Any]:
    """The section under its keys' proper spelling. An unknown key is refused, since its value would be lost."""
    if not isinstance(typed, Mapping):
        raise InputError(f"{what} must hold keys and values.")
    for key in typed:
        if spelling(key) not in keys:
            raise InputError(f"{what} has the unknown key '{key}'. It takes {', '.join(keys)}.")
    return {spelling(key): value for key, value in typed.items()}


def listed(value: object) -> list[object]:
    """A lone value is a list of one."""
    return list(value) if isinstance(value, (list, tuple)) else [value]


def one_text(value: object, key: str) -> str:
    if isinstance(value, (list, dict)):
        raise InputError(f"'{key}' takes one value, not a list or a section.", key)
    return str(value).strip()


def check_format(typed: object, newest: int) -> None:
    version = whole_number(str(typed))
    if version is None or version < 1:
        raise InputError("'format' must be a whole number from 1.")
    if version > newest:
        raise InputError(f"it has format {version}, from a newer gmkit; this one reads up to {newest}.")
