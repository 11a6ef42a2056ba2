"""Figures that are on a player's own sheet, and that the GM has not typed.

Such a figure is never taken for 0. Dice or a target number that rest on one can be called out by the player, but are
neither rolled nor given odds, and the working leaves them out.
"""

from gmkit.errors import MissingError
from gmkit.rules import ACTOR, Inputs, Play, Tally


class Unknown(int):
    """The known part of a sum that also has a part which we lack. Adding to it leaves it unknown."""

    lacks: MissingError

    def __new__(cls, value: int, lacks: MissingError) -> "Unknown":
        unknown = super().__new__(cls, value)
        unknown.lacks = lacks
        return unknown

    def __add__(self, other: int) -> "Unknown":
        return Unknown(int(self) + int(other), self.lacks)

    def __radd__(self, other: int) -> "Unknown":
        return self + other

    def __sub__(self, other: int) -> "Unknown":
        return self + -other

    def __neg__(self) -> "Unknown":
        return Unknown(-int(self), self.lacks)


def lacks(*figures: int | None) -> MissingError | None:
    for figure in figures:
        if isinstance(figure, Unknown):
            return figure.lacks
    return None


def known(figure: int) -> int:
    """For a result that cannot be told without the figure: it becomes a question."""
    if isinstance(figure, Unknown):
        raise figure.lacks
    return figure


def resting_on(value: int, *figures: int) -> int:
    """`value` was worked out from these figures, so it is unknown if any of them is."""
    missing = lacks(*figures)
    return Unknown(value, missing) if missing else value


def from_sheet(play: Play, by: str, value: int | None, missing: MissingError) -> int:
    """A figure that only a player may leave out."""
    if value is not None:
        return value
    if play.is_player(by):
        return Unknown(0, missing)
    raise missing


def needed(play: Play, inputs: Inputs, name: str, by: str = ACTOR, *, in_row: bool = False) -> int:
    """The same for an input, which with `in_row` is in the row of the target `by`."""
    if inputs.given(name) and (value := inputs.values[name]) is not None:
        return int(value)
    return from_sheet(play, by, None, inputs.fields()[name].missing(by if in_row else ""))


def armor_of(play: Play, inputs: Inputs, name: str, by: str, *, in_row: bool = False) -> int:
    """Left out, an NPC wears none, and a player's is unknown."""
    if play.is_player(by):
        return needed(play, inputs, name, by, in_row=in_row)
    return int(inputs.values.get(name, 0))


def begin(tally: Tally, label: str, value: int) -> None:
    """Start a sum with a figure that may be unknown."""
    if isinstance(value, Unknown):
        tally.value += value
    else:
        tally.start(label, value)
