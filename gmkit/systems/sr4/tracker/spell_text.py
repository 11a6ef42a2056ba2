"""The figures of a spell that no table has, in brackets after its name: [F/2+3, indirect, physical, area]."""

from collections.abc import Mapping
from contextlib import suppress

from gmkit.errors import InputError
from gmkit.systems.sr4.spells import read_drain

_WORDS = {
    "direct": ("kind", "direct"),
    "indirect": ("kind", "indirect"),
    "heal": ("kind", "heal"),
    "mana": ("type", "mana"),
    "physical": ("type", "physical"),
    "stun": ("track", "stun"),
    "area": ("area", "yes"),
    "sustained": ("sustained", "yes"),
}


def read_figures(text: str) -> dict[str, str]:
    """By the name of the calculator's input. Empty unless a Drain code is among them."""
    figures: dict[str, str] = {}
    for part in (each.strip() for each in text.split(",")):
        if part.lower() in _WORDS:
            figures.update([_WORDS[part.lower()]])
        elif not part.isdigit():
            with suppress(InputError):
                read_drain(part.removeprefix("Drain"))
                figures["drain"] = part.removeprefix("Drain").strip()
    return figures if "drain" in figures else {}


def write_figures(figures: Mapping[str, str]) -> str:
    words = [word for word, (name, value) in _WORDS.items() if figures.get(name) == value]
    return ", ".join([figures.get("drain", ""), *words])
