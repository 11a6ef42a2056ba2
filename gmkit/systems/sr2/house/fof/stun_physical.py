"""A Stun weapon that does Physical damage."""

from gmkit.rules import Example, HouseRule
from gmkit.systems.sr2.melee.called_shots import turn_physical

RULE = HouseRule(
    "fof.stun-physical",
    "Physical damage with a Stun weapon",
    summary="In melee a fist, club or other Stun weapon may do Physical damage, at +4 TN.",
    author="Fields of Fire",
    subject="Melee",
    aliases=("lethal", "killing blow"),
    meets={"renouf.called-shot-effects": "Renouf's called shot does the same at +2; take either, not both."},
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 5, "strength": 5, "target_strength": 4, "body": 4, "attacker_body": 4}
        | {"modifiers": "Stun weapon does Physical"},
        "dice",
    ),
)

turn_physical(RULE, "Stun weapon does Physical")
