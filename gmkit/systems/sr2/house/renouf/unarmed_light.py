"""Fists do less. The change is all in the table."""

from gmkit.rules import Example, HouseRule

RULE = HouseRule(
    "renouf.unarmed-light",
    "Light unarmed damage",
    summary="An unarmed blow does (Str)L Stun in place of (Str)M Stun, so a club or sap is worth picking up.",
    author="Marc Renouf",
    subject="Melee",
    aliases=("fist", "punch"),
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 5, "strength": 5, "target_strength": 4, "body": 4, "attacker_body": 4},
        "dice",
    ),
)
