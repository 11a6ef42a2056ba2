"""A stat block as it is used at the table: every figure already summed. Cards and job sheets print it."""

from typing import Literal, NamedTuple


class Pool(NamedTuple):
    name: str
    size: int
    """Dice, or in a game with one die what is added to it."""


class Attack(NamedTuple):
    name: str
    use: Literal["ranged", "melee", "spell"]
    size: int | None
    """As a pool's; None where the stat block does not say."""
    damage: str
    """With Strength worked in; empty for a weapon that no table knows and that has no figures of its own."""
    details: str = ""


class StatCard(NamedTuple):
    figures: tuple[tuple[str, str], ...] = ()
    """The few figures that every fight asks for, with their labels: initiative, armour, defense."""
    attacks: tuple[Attack, ...] = ()
    skills: tuple[Pool, ...] = ()
    unit: str = "Dice"
    """What a pool's size counts."""
    also: tuple[str, ...] = ()
    """The sheet's further figures that the card names where the stat block has them."""


def known_figures(figures: dict[str, object]) -> tuple[tuple[str, str], ...]:
    return tuple((label, str(value)) for label, value in figures.items() if value is not None)


def details(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
