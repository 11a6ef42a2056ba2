"""Turning a Stun blow Physical, which more than one optional rule offers."""

from gmkit.rules import Play
from gmkit.systems.sr2.melee.moves import Move


def made_physical(play: Play, move: Move, label: str) -> Move:
    if move.damage and move.damage.stun:
        return move.doing(play, label, move.damage._replace(stun=False))
    play.refuse(f"{label}: the {move.side.title.lower()}'s {move.name} does no Stun to turn Physical.")
    return move
