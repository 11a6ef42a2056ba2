"""Called shots."""

from typing import NamedTuple

from gmkit.rules import Play, Tally, hook
from gmkit.systems.sr2.ranged.inputs import CALLS, Firing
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
    """Add its cost to the target number. None if no shot is called."""
    for modifier in inputs.modifiers:
        if modifier.row.name in CALLS:
            tn.add_row(modifier.row)
            return Call(levels=inputs.times("Called shot"))
    return None


@hook
def call_discount(play: Play, inputs: Firing, tn: Tally) -> None:
    """Take off what the shooter's gear saves on a called shot. The book has no such gear."""


@hook
def call_meets_cover(play: Play, tn: Tally, call: int, cover: int) -> int:
    """Settle a called shot at a target in cover, both already added. Gives what the cover still adds."""
    return cover


def smartlink_discount(play: Play, inputs: Firing, tn: Tally) -> None:
    """A `call_discount` for the rules that know Smartlink II, which saves its own bonus a second time."""
    if inputs.times("Smartlink II"):
        tn.add_row(play.table("ranged-modifiers").row("Smartlink II"), label="Smartlink II on a called shot", play=play)
