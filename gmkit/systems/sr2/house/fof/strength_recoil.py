"""A strong shooter holds the gun down."""

from gmkit.rules import ACTOR, Example, HouseRule, Play, Tally
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.firing import own_compensation
from gmkit.systems.sr2.ranged.inputs import Firing

RULE = HouseRule(
    "fof.strength-recoil",
    "Strength and recoil",
    summary="Every {strength-recoil:Strength for each point} full points of Strength above {strength-recoil:Counts "
    "above Strength} give a point of recoil compensation.",
    author="Fields of Fire",
    subject="Ranged combat",
    example=Example(
        "sr2.ranged",
        {"dice": 6, "tn": 4, "damage": "8M", "mode": "bf", "strength": 7, "body": 4, "armor": 4},
        "strength",
    ),
)


@RULE.adds_to(own_compensation)
def by_strength(play: Play, inputs: Firing, points: Tally) -> None:
    if inputs.strength is None and play.is_player(ACTOR):
        raise Firing.strength.missing()
    table = play.table("strength-recoil")
    row = table.row("Strength for each point")
    above = (inputs.strength or 0) - table.row("Counts above Strength").number()
    if (given := above // row.read("", cells.positive)) > 0:
        points.add(f"Compensation from Strength {inputs.strength}", given, row)
