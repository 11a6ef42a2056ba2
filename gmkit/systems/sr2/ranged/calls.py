"""Called shots."""

from typing import NamedTuple

from gmkit.rules import Play, Tally, hook
from gmkit.systems.sr2.ranged.inputs import Firing
from gmkit.systems.sr2.ranged.modifiers import CALLS
from gmkit.systems.sr2.resistance import PER_LEVEL


class Call(NamedTuple):
    """What a called shot does."""

    levels: int = 0
    per_level: int = PER_LEVEL
    top: int | None = None
    """A damage level that it never passes; at 0 it harms nobody."""
    physical: bool = False
    avoids_armor: bool = False
    located: bool = False
    """Aimed at a part of the body, or at something held."""
    added: int = 0
    """The part of its cost that is for the situation, and so is never set against cover."""


NO_CALL = Call()


@hook
def called_shot(play: Play, inputs: Firing, tn: Tally) -> Call | None:
    """Add the cost of a called shot to `tn`, and return what the call does. Return None if no shot is called.

    The book's call raises the damage one level. The caller refuses a call on full auto.
    """
    for modifier in inputs.modifiers:
        if modifier.row.name in CALLS:
            tn.add_row(modifier.row)
            return Call(levels=inputs.times("Called shot"))
    return None


@hook
def call_meets_cover(play: Play, tn: Tally, call: int, cover: int) -> int:
    """Settle a called shot at a target in cover, and return what the cover still adds.

    The costs `call` and `cover` are both in `tn` already, and the book leaves them so. It is not asked in blind fire.
    """
    return cover
