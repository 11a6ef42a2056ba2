"""Turning a Stun blow Physical, which more than one optional rule offers."""

from collections.abc import Callable

from gmkit.rules import HouseRule, Play
from gmkit.systems.sr2.melee.moves import Move, declare
from gmkit.systems.sr2.melee.sides import Side


def turn_physical(rule: HouseRule, modifier: str) -> None:
    """Give that effect to a row that the rule adds to the melee modifiers."""

    @rule.wraps(declare, 45)
    def physical(inner: Callable[..., Move], play: Play, side: Side) -> Move:
        move = inner(play, side)
        if not move.chose(modifier):
            return move
        if not (move.damage and move.damage.stun):
            play.refuse(f"{modifier}: the {side.title.lower()}'s {move.name} does no Stun to turn Physical.")
            return move
        return move.doing(play, modifier, move.damage._replace(stun=False))
