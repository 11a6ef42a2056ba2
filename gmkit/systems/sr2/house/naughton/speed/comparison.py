"""The speed of a move, which both speed rules compare."""

from gmkit.rules import ACTOR, Number
from gmkit.systems.sr2.melee.moves import Move
from gmkit.systems.sr2.melee.sides import Own, both_sides
from gmkit.text import signed


class Speed(Own):
    speed = Number("Speed", of=ACTOR, low=-10, high=10, rare=True, help="In place of the technique's").optional()


Speeds = both_sides(Speed)
WITHOUT_TECHNIQUES = "Speed comes from the technique and style. A plain attack has 0."


def speed_lead(move: Move, other: Move) -> tuple[int, str]:
    """How much faster this move is, and the two speeds in words."""
    mine, theirs = (each.speed if (typed := each.side.read(Speed).speed) is None else typed for each in (move, other))
    return mine - theirs, f"speed {signed(mine)} v {signed(theirs)}"
