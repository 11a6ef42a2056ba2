"""Two d10, keeping one."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import Example, Flag, Inputs, Play
from gmkit.systems.cpr import checks
from gmkit.systems.cpr.checks import Check, Option
from gmkit.systems.cpr.dice import D10, LowD10, Roll
from gmkit.systems.cpr.house import _shared
from gmkit.systems.cpr.house._shared import SECTION, house_rule


class Edge(Inputs):
    advantage = Flag("Advantage", keep="once", section=SECTION)
    disadvantage = Flag("Disadvantage", keep="once", section=SECTION)


class BothEdges(Edge):
    target_advantage = Flag("Target has advantage", keep="once", rare=True, section=SECTION)
    target_disadvantage = Flag("Target has disadvantage", keep="once", rare=True, section=SECTION)


RULE = house_rule(
    "advantage",
    "Advantage and disadvantage",
    "When the GM gives a roll advantage, roll two d10 and use the better; with disadvantage, the worse.",
    subject="Checks",
    details=["Type both dice, and then the extra die if the kept one is a 1 or a 10."],
    rulings=[
        "The choice is between the two first dice; the kept die then explodes or fumbles. The two cancel.",
        "Where low is good, as in a death save, the better die is the lower.",
    ],
    inputs=dict.fromkeys((*_shared.LONE_CHECKS, *_shared.LOW_ROLLS), Edge)
    | dict.fromkeys((*_shared.OPPOSED_CHECKS, *_shared.OPPOSED_ATTACKS, *_shared.AREA_ATTACKS), BothEdges),
    example=Example("cpr.check", {"base": 10, "dv": 15, "advantage": True}, "dv"),
)


def _lean(play: Play, edge: Edge) -> int:
    """1 for advantage, -1 for disadvantage."""
    lean = edge.advantage - edge.disadvantage
    if lean:
        play.note("Advantage" if lean > 0 else "Disadvantage", f"the {'better' if lean > 0 else 'worse'} of two d10")
    elif edge.advantage:
        play.note("Advantage and disadvantage", "cancel")
    return lean


def _said(say: str, lean: int) -> str:
    return say + ("", ", with advantage", ", with disadvantage")[lean]


@RULE.wraps(checks.throw_check, rank=1)
def two_dice(inner: Callable[..., Chance[Roll]], play: Play, check: Check, die: D10, say: str) -> Chance[Roll]:
    lean = _lean(play, check.own(Edge))
    return inner(play, check, die.but(keep=lean), _said(say, lean))


@RULE.wraps(checks.throw_low, rank=1)
def two_low_dice(
    inner: Callable[..., Chance[int]], play: Play, inputs: Inputs, step: str, die: LowD10, say: str
) -> Chance[int]:
    lean = _lean(play, inputs.as_(Edge))
    return inner(play, inputs, step, LowD10(-lean), _said(say, lean))


@RULE.wraps(checks.options)
def compare(inner: Callable[..., list[Option]], play: Play, inputs: Inputs, low: bool) -> list[Option]:
    edge = inputs.as_(Edge)
    others = [
        Option(label, {"advantage": lean > 0, "disadvantage": lean < 0})
        for lean, label in ((1, "Advantage"), (0, "One die"), (-1, "Disadvantage"))
        if lean != edge.advantage - edge.disadvantage
    ]
    return inner(play, inputs, low) + others
