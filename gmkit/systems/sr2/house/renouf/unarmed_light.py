"""Fists do less. The change is all in the table."""

from gmkit.rules import Example, HouseRule
from gmkit.systems.sr2.melee.inputs import FISTFIGHT

RULE = HouseRule(
    "renouf.unarmed-light",
    "Light unarmed damage",
    summary="An unarmed blow does only {melee-weapons:Unarmed|Damage}, so a club or sap is worth picking up.",
    author="Marc Renouf",
    subject="Melee",
    aliases=("fist", "punch"),
    example=Example("sr2.melee", FISTFIGHT, "dice"),
)
