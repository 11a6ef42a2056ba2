"""LUCK against a critical failure."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import Example, Flag, Inputs, Play
from gmkit.systems.cpr import checks
from gmkit.systems.cpr.checks import Check, Option, Roller
from gmkit.systems.cpr.dice import D10, Roll
from gmkit.systems.cpr.house import _shared
from gmkit.systems.cpr.house._shared import SECTION, house_rule


class Insured(Inputs):
    insurance = Flag("Fumble Insurance", rare=True, keep="once", section=SECTION, also=("fumble-insurance",))


class BothInsured(Insured):
    target_insurance = Flag("Target's Fumble Insurance", keep="once", rare=True, section=SECTION)


RULE = house_rule(
    "fumble-insurance",
    "Fumble Insurance",
    "Spend 2 LUCK before a check, and a natural 1 is just a 1: no die is taken off.",
    subject="Checks",
    aliases=["luck"],
    rulings=[
        "The 2 LUCK add nothing to the total. That 1 is no critical failure: it earns no Karma, and jams nothing."
    ],
    inputs=dict.fromkeys((*_shared.LONE_CHECKS, *_shared.AREA_ATTACKS), Insured)
    | dict.fromkeys((*_shared.OPPOSED_CHECKS, *_shared.OPPOSED_ATTACKS), BothInsured),
    meets={"cpr-house.karma": "An insured 1 earns no Karma."},
    example=Example("cpr.check", {"base": 14, "dv": 13, "insurance": True}, "dv"),
)


@RULE.wraps(checks.throw_check, rank=1)
def insure(inner: Callable[..., Chance[Roll]], play: Play, check: Check, die: D10, say: str) -> Chance[Roll]:
    if not check.own(Insured).insurance or check.step.startswith(_shared.SIDE_STEPS):
        return inner(play, check, die, say)
    cost = play.table("fumble-insurance").row("Fumble Insurance")
    play.note("Fumble Insurance, LUCK spent", cost.number(), row=cost)
    checks.spend_luck(play, check, cost.number(), already=check.own(Roller).luck)
    return inner(play, check, die.but(fumbles=False), f"{say}; a 1 is just a 1")


@RULE.wraps(checks.options)
def compare(inner: Callable[..., list[Option]], play: Play, inputs: Inputs, low: bool) -> list[Option]:
    options = inner(play, inputs, low)
    roller, insured = inputs.as_(Roller), inputs.as_(Insured).insurance
    cost = play.table("fumble-insurance").row("Fumble Insurance").number()
    if low or (not insured and roller.luck_left is not None and roller.luck_left < roller.luck + cost):
        return options
    toggled = Option(
        "No Fumble Insurance" if insured else f"Fumble Insurance ({cost} LUCK)", {"insurance": not insured}
    )
    instead = Option(
        f"{cost} LUCK on the roll" + " instead" * insured, {"insurance": False, "luck": roller.luck + cost}
    )
    return [*options, toggled, instead]
