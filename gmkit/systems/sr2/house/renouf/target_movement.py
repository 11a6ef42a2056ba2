"""A still target is the baseline."""

from gmkit.rules import Example, HouseRule

RULE = HouseRule(
    "renouf.target-movement",
    "Target movement",
    summary="A still target is +0 to hit, a walking one +1 and a running one +3: each 1 harder than in the book.",
    author="Marc Renouf",
    subject="Ranged combat",
    aliases=("moving target",),
    example=Example(
        "sr2.ranged", {"dice": 6, "tn": 3, "damage": "9M", "body": 4, "armor": 3, "modifiers": "Target running"}, "dice"
    ),
)
