"""A Stun weapon that does Physical damage."""

from collections.abc import Callable

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.melee.inputs import FISTFIGHT
from gmkit.systems.sr2.melee.moves import Move, declare
from gmkit.systems.sr2.melee.sides import Side

MODIFIER = "Stun weapon does Physical"

RULE = HouseRule(
    "fof.stun-physical",
    "Physical damage with a Stun weapon",
    summary="In melee a fist, club or other Stun weapon may do Physical damage, at {melee-modifiers:Stun weapon does "
    "Physical} TN.",
    author="Fields of Fire",
    subject="Melee",
    aliases=("lethal", "killing blow"),
    meets={"renouf.called-shot-effects": "Renouf's called shot does the same at +2; take either, not both."},
    example=Example("sr2.melee", FISTFIGHT | {"modifiers": MODIFIER}, "dice"),
)


@RULE.wraps(declare, "damage")
def physical(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move = inner(play, side)
    return made_physical(play, move, MODIFIER) if move.chose(MODIFIER) else move


def made_physical(play: Play, move: Move, label: str) -> Move:
    if move.damage and move.damage.stun:
        return move.doing(play, label, move.damage._replace(stun=False))
    play.refuse(f"{label}: the {move.side.title.lower()}'s {move.name} does no Stun to turn Physical.")
    return move
