"""Two attackers on opposite sides."""

from gmkit.rules import PAIR, Example, Flag, Inputs, Play, Tally
from gmkit.systems.cpr import checks
from gmkit.systems.cpr.house._shared import SECTION, house_rule


class Flanking(Inputs):
    flanking = Flag(
        "Flanking", of=PAIR, lasts="roll", section=SECTION, help="An ally stands on the target's other side"
    )


RULE = house_rule(
    "flanking",
    "Melee flanking",
    "Two who stand on opposite sides of a target each get {flanking:Flanking} to melee attacks on it. Enemies can do "
    "the same.",
    subject="Melee",
    inputs={"cpr.melee": Flanking},
    example=Example(
        "cpr.melee", {"base": 12, "weapon": "Heavy melee", "defense": 12, "sp": 7, "flanking": True}, "base"
    ),
)


@RULE.adds_to(checks.check_modifiers)
def add_bonus(play: Play, check: checks.Check, tally: Tally) -> None:
    if "melee attacks" in check.tags and check.inputs.as_(Flanking).flanking:
        tally.add_row(play.table("flanking").row("Flanking"))
