"""Reach helps only its owner. The change is all in the table."""

from gmkit.rules import Example, HouseRule
from gmkit.systems.sr2.melee.inputs import FISTFIGHT

RULE = HouseRule(
    "renouf.reach",
    "One-sided reach",
    summary="Longer reach lowers its owner's TN, and no longer raises the other's: a sword against fists is TN 3 "
    "against TN 4.",
    author="Marc Renouf",
    subject="Melee",
    example=Example("sr2.melee", FISTFIGHT | {"target_weapon": "Sword"}, "dice"),
)
