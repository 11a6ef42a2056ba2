"""Reach helps only its owner. The change is all in the table."""

from gmkit.rules import Example, HouseRule

RULE = HouseRule(
    "renouf.reach",
    "One-sided reach",
    summary="Longer reach lowers its owner's TN, and no longer raises the other's: a sword against fists is TN 3 "
    "against TN 4.",
    author="Marc Renouf",
    subject="Melee",
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 5, "strength": 5, "target_strength": 4, "body": 4, "attacker_body": 4}
        | {"target_weapon": "Sword"},
        "dice",
    ),
)
