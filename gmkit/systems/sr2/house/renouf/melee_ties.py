"""A tie hits both or neither."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Choice, Example, HouseRule, Inputs, Play
from gmkit.systems.sr2.melee.exchange import tie
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, in_melee
from gmkit.systems.sr2.melee.moves import Move


class Ties(Inputs):
    on_tie = Choice(
        "On a tie", {"neither": "Neither hits", "both": "Both hit"}, "neither", of=ACTOR, after="defense", rare=True
    )


RULE = HouseRule(
    "renouf.melee-ties",
    "Ties in melee",
    summary="On a tie with a counterattack the attacker picks: both resist the other's base damage, or neither is hit.",
    author="Marc Renouf",
    subject="Melee",
    rulings=("Neither is hit unless the attacker says so, and always when neither has a success.",),
    inputs=in_melee(Ties),
    example=Example("sr2.melee", FISTFIGHT, "defense"),
)


@RULE.wraps(tie, "early")
def both_or_neither(inner: Callable[..., str], play: Play, attack: Move, defense: Move) -> str:
    if defense.use != "counter":
        return inner(play, attack, defense)
    both = attack.side.inputs.as_(Ties).on_tie == "both"
    play.note("A tie: the attacker picks", "both hit" if both else "neither hits")
    return "both" if both else "none"
