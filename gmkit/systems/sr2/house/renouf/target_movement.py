"""A still target is the baseline."""

from gmkit.rules import Example, HouseRule

RULE = HouseRule(
    "renouf.target-movement",
    "Target movement",
    summary="Targets are harder to hit. The modifier is {ranged-modifiers:Target stationary} for one that stands "
    "still, {ranged-modifiers:Target walking} for one that walks, and {ranged-modifiers:Target running} for "
    "one that runs.",
    author="Marc Renouf",
    subject="Ranged combat",
    aliases=("moving target",),
    example=Example(
        "sr2.ranged", {"dice": 6, "tn": 3, "damage": "9M", "body": 4, "armor": 3, "modifiers": "Target running"}, "dice"
    ),
)
