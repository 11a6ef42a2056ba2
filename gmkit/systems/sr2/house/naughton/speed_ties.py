"""Speed as a tie-breaker."""

from collections.abc import Callable

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.speed.comparison import WITHOUT_TECHNIQUES, Speeds, speed_lead
from gmkit.systems.sr2.melee.exchange import tie
from gmkit.systems.sr2.melee.moves import Move

RULE = HouseRule(
    "naughton.speed-ties",
    "Speed breaks ties",
    summary="The faster technique wins a tie in melee. At equal speed it goes to the attacker, as usual.",
    author=AUTHOR,
    subject=SUBJECT,
    details=(WITHOUT_TECHNIQUES,),
    inputs={"sr2.melee": Speeds},
    in_set=False,
    excludes=("naughton.speed",),
    meets={"renouf.melee-ties": "Speed decides first; only at equal speed does the attacker pick both or neither."},
    example=Example(
        "sr2.melee",
        {"dice": 5, "defense": 5, "damage": "6M Stun", "counter_damage": "5M Stun", "body": 4, "attacker_body": 4}
        | {"target_speed": 1},
        "defense",
    ),
)


@RULE.wraps(tie)
def to_the_faster(inner: Callable[..., str], play: Play, attack: Move, defense: Move) -> str:
    lead, speeds = speed_lead(attack, defense)
    if not lead or not defense.rolls:
        return inner(play, attack, defense)
    play.note(f"The tie goes to the faster: {speeds}", "attacker" if lead > 0 else "target")
    return "attacker" if lead > 0 else "defender"
