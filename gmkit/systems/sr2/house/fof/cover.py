"""Cover in four grades, which also hampers whoever is behind it."""

from gmkit.rules import Example, HouseRule
from gmkit.systems.sr2.ranged.cover import fire_from_cover

RULE = HouseRule(
    "fof.cover",
    "Expanded cover",
    summary="Cover is +2, +4, +6 or +8 by how much of the target shows. Firing from cover costs you half of your own.",
    author="Fields of Fire",
    subject="Ranged combat",
    aliases=("firing from cover",),
    meets={"renouf.concealment": "Firing from cover costs half of it once, not twice."},
    example=Example(
        "sr2.ranged", {"dice": 6, "tn": 4, "damage": "9M", "body": 4, "armor": 3, "own_cover": 4}, "own_cover"
    ),
)
fire_from_cover(RULE, rank=-1)
