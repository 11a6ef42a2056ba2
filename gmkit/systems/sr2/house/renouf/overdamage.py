"""Staging that goes on past Deadly."""

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.damage import DEADLY, Damage, fatal_overflow, raise_level, stage_up

RULE = HouseRule(
    "renouf.overdamage",
    "Overdamage",
    summary="Staging past Deadly starts again at Light: Stun runs on into Physical, and Physical into overflow. "
    "M/D is Deadly plus a Moderate wound, 13 boxes.",
    author="Marc Renouf",
    subject="Damage",
    details=("It takes the place of the over-damage option in Fields of Fire.",),
    rulings=(
        "Levels from bursts and called shots go past Deadly too.",
        "Body stages back down the same ladder: 2 successes take M/D to L/D.",
        "Overflow equal to Body kills, as in the author's example: 6 boxes at Body 6.",
    ),
    aliases=("overflow", "wraparound", "over deadly"),
    excludes=("fof.overdamage",),
    meets={"naughton.techniques": "Stun from Disable or Total Disable never spills into Physical."},
    example=Example("sr2.ranged", {"dice": 12, "tn": 4, "damage": "14S", "body": 4, "armor": 5}, "dice"),
)


def _wrapped(play: Play, damage: Damage, levels: int) -> Damage:
    raised = damage.at_level(damage.level + levels)
    if play.live and levels and raised.level > DEADLY:
        play.note("Past Deadly, the levels start again", raised.code)
    return raised


RULE.replaces(raise_level)(_wrapped)


@RULE.replaces(stage_up)
def staged_on(play: Play, damage: Damage, levels: int, body: int) -> Damage:
    return _wrapped(play, damage, levels)


@RULE.replaces(fatal_overflow)
def as_many_as_body(play: Play, body: int) -> int:
    fatal = max(1, body)
    play.note("Overflow that kills", fatal)
    return fatal
