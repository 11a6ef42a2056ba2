"""Fumbles that pool dice cannot buy off."""

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.rolls import fumble_ones

RULE = HouseRule(
    "fof.fumbles",
    "Combat fumbles",
    summary="A combat test is fumbled when as many dice show 1 as the skill's rating, whatever pool was added.",
    author="Fields of Fire",
    subject="Combat",
    rulings=[
        "A fumble counts as all 1s: the test fails, whatever the other dice show.",
    ],
    aliases=("rule of one", "botch"),
    example=Example("sr2.ranged", {"dice": 2, "pool": 2, "tn": 4, "damage": "9M", "body": 4, "armor": 3}, "tn"),
    hints=[
        "When you type the faces, type the 1s too.",
    ],
)


@RULE.replaces(fumble_ones)
def as_many_as_the_skill(play: Play, skill: int) -> int | None:
    play.note("1s that make a fumble", skill)
    return skill
