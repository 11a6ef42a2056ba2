"""Speed as a modifier."""

from collections.abc import Callable

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.speed.comparison import WITHOUT_TECHNIQUES, Speeds, speed_lead
from gmkit.systems.sr2.melee.contest import situation
from gmkit.systems.sr2.melee.moves import Move, Term

RULE = HouseRule(
    "naughton.speed",
    "Speed of techniques",
    summary="The faster technique lowers its own TN by the difference in speed. The slower one's TN is unchanged.",
    author=AUTHOR,
    subject=SUBJECT,
    details=(WITHOUT_TECHNIQUES,),
    inputs={"sr2.melee": Speeds},
    in_set=False,
    excludes=("naughton.speed-ties",),
    example=Example(
        "sr2.melee",
        {"dice": 5, "defense": 6, "damage": "5M Stun", "counter_damage": "6M Stun", "body": 4, "attacker_body": 4}
        | {"speed": 1},
        "defense",
    ),
)


@RULE.wraps(situation)
def with_speed(inner: Callable[..., list[Term]], play: Play, move: Move, other: Move) -> list[Term]:
    terms, (lead, speeds) = inner(play, move, other), speed_lead(move, other)
    return [*terms, Term(play, f"Faster: {speeds}", -lead)] if lead > 0 and other.rolls else terms
