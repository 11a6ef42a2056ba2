"""A parry with any amount of pool."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import Example, HouseRule, Inputs, Play
from gmkit.systems.sr2.melee.exchange import tie
from gmkit.systems.sr2.melee.hits import Hit, Landed, land
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, in_melee, response_field
from gmkit.systems.sr2.melee.moves import Move, declare
from gmkit.systems.sr2.melee.sides import Side


class Parrying(Inputs):
    response = response_field("Full parry")


RULE = HouseRule(
    "renouf.full-parry",
    "Full parry",
    summary="In place of a counterattack you may parry with your skill and as much Combat Pool as you like.",
    author="Marc Renouf",
    subject="Melee",
    rulings=("It replaces the book's full defense. A won parry does no damage, and a tie is a hit.",),
    aliases=("block", "full defense"),
    inputs=in_melee(Parrying),
    example=Example("sr2.melee", FISTFIGHT | {"response": "full", "target_pool": 7}, "target_pool"),
)


@RULE.wraps(declare, "weapon")
def parrying(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move = inner(play, side)
    if move.use != "full":
        return move
    play.note("Full parry", "skill and any amount of pool")
    return move._replace(use="parry")


@RULE.wraps(tie, "late")
def tie_hits(inner: Callable[..., str], play: Play, attack: Move, defense: Move) -> str:
    return "attacker" if defense.use == "parry" else inner(play, attack, defense)


@RULE.wraps(land, "parry")
def harmless(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    return Chance.sure(Landed(effect="parried")) if hit.move.use == "parry" else inner(play, hit)
