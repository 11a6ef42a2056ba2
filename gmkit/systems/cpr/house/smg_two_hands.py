"""A steadier Heavy SMG."""

from gmkit.rules import WEAPON, Example, Flag, Inputs, Play, Tally
from gmkit.systems.cpr import checks
from gmkit.systems.cpr.house._shared import SECTION, house_rule
from gmkit.systems.cpr.weapons import Armed, weapon_figure


class Grip(Inputs):
    two_hands = Flag(
        "Heavy SMG in both hands",
        of=WEAPON,
        lasts="never",
        source=weapon_figure("two_hands"),
        rare=True,
        section=SECTION,
    )


RULE = house_rule(
    "smg-two-hands",
    "Heavy SMG in two hands",
    "Autofire or Suppressive Fire with a Heavy SMG held in both hands is at {smg-two-hands:Heavy SMG}.",
    subject="Ranged combat",
    inputs={"cpr.ranged": Grip, "cpr.suppress": Grip},
    example=Example(
        "cpr.ranged",
        {"base": 13, "weapon": "Heavy SMG", "mode": "autofire", "range": 10, "sp": 7, "two_hands": True},
        "base",
    ),
)


@RULE.adds_to(checks.check_modifiers)
def steady(play: Play, check: checks.Check, tally: Tally) -> None:
    if "attack" not in check.tags or not check.inputs.as_(Grip).two_hands:
        return
    weapon = check.inputs.as_(Armed).weapon
    row = play.table("smg-two-hands").find(weapon.name) if weapon and "autofire" in check.tags else None
    if row:
        tally.add_row(row, label=f"{row.label} in both hands")
    else:
        play.note("Both hands", "no bonus for this weapon and mode")
