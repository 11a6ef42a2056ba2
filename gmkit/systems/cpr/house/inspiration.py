"""A second roll, earned by a journal entry."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Bout, Choice, Example, Forget, Inputs, Number, Play, Remember
from gmkit.systems.cpr import checks, turn
from gmkit.systems.cpr.checks import Check, Option
from gmkit.systems.cpr.dice import D10, LowD10, Roll
from gmkit.systems.cpr.house import _shared
from gmkit.systems.cpr.house._shared import SECTION, house_rule

_KEEP = {"better": "Roll again, keep the better", "worse": "Opponent's: keep the worse"}
_HELP = "The roller spends their own to keep the better; an opponent spends theirs to keep the worse"


def _choice(label: str, after: str) -> Choice:
    return Choice(label, _KEEP, keep="once", after=after, section=SECTION, help=_HELP)


class Inspired(Inputs):
    inspiration = _choice("Inspiration", "check")
    inspiration_held = Number("Inspiration held", 1, high=1, rare=True, section=SECTION)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        sides = {"inspiration_held": bout.actor, "target_inspiration_held": bout.target}
        return checks.only(cls, {name: who.number(RULE.id) for name, who in sides.items() if who})


class BothInspired(Inspired):
    target_inspiration = _choice("Inspiration on the target's roll", "defense")
    target_inspiration_held = Number("Target's Inspiration held", 1, high=1, rare=True, section=SECTION)


class InspiredAttack(Inspired):
    inspiration = _choice("Inspiration", "attack")


class InspiredDuel(BothInspired):
    inspiration = InspiredAttack.inspiration


_LONE = (*_shared.LONE_CHECKS, *_shared.LOW_ROLLS)
_OPPOSED = (*_shared.OPPOSED_CHECKS, *_shared.OPPOSED_ATTACKS)

RULE = house_rule(
    "inspiration",
    "Journals and Inspiration",
    "Write a journal entry before the game to earn Inspiration. Spend it after seeing a die, yours or the GM's, but "
    "before the outcome is known: the die is rolled again, and you keep either.",
    subject="Checks",
    aliases=["reroll"],
    details=[
        "Its odds always take the second roll, which succeeds as often as spending it only on a failing one.",
        "In the tracker it is the condition Inspiration. To spend it on other dice than a d10, retype that die.",
    ],
    rulings=["One use a game night. The second roll is one d10, which explodes or fumbles as usual."],
    inputs=dict.fromkeys(_LONE, Inspired)
    | dict.fromkeys(_shared.OPPOSED_CHECKS, BothInspired)
    | dict.fromkeys(_shared.AREA_ATTACKS, InspiredAttack)
    | dict.fromkeys(_shared.OPPOSED_ATTACKS, InspiredDuel),
    steps=dict.fromkeys((*_LONE, *_shared.AREA_ATTACKS), ("inspiration",))
    | dict.fromkeys(_OPPOSED, ("inspiration", "target-inspiration")),
    example=Example("cpr.check", {"base": 10, "dv": 15, "inspiration": "better"}, "dv"),
)


def _spend(play: Play, inputs: Inputs, roller: str, keep: str) -> None:
    spender = ACTOR if (roller == ACTOR) == (keep == "better") else TARGET
    held = inputs.as_(BothInspired)
    if not (held.inspiration_held if spender == ACTOR else held.target_inspiration_held):
        play.refuse("Inspiration: none is held. It takes a journal entry, and is used once a game night.")
    if Forget(spender, RULE.id) in play.record.effects:
        play.refuse("Inspiration: one use rolls one die again, not two.")
    play.effect(Forget(spender, RULE.id))


@RULE.wraps(checks.throw_check)
def again(inner: Callable[..., Chance[Roll]], play: Play, check: Check, die: D10, say: str) -> Chance[Roll]:
    keep = check.own(Inspired).inspiration
    if not keep or check.step.startswith(_shared.SIDE_STEPS):
        return inner(play, check, die, say)
    _spend(play, check.inputs, check.by, keep)

    def kept(*rolls: Roll) -> Roll:
        roll = (max if keep == "better" else min)(rolls, key=lambda each: each.total)
        play.note(f"Inspiration keeps the {keep}", roll.total)
        return roll

    first = inner(play, check, die, say)
    step = "inspiration" if check.by == ACTOR else "target-inspiration"
    return first.both(inner(play, check._replace(step=step), die.but(keep=0), "Inspiration: roll it again"), kept)


@RULE.wraps(checks.throw_low)
def again_low(
    inner: Callable[..., Chance[int]], play: Play, inputs: Inputs, step: str, die: LowD10, say: str
) -> Chance[int]:
    keep = inputs.as_(Inspired).inspiration
    first = inner(play, inputs, step, die, say)
    if not keep:
        return first
    _spend(play, inputs, ACTOR, keep)

    def kept(*dice: int) -> int:
        face = (min if keep == "better" else max)(filter(None, dice), default=0)
        play.note(f"Inspiration keeps the {keep}", face)
        return face

    return first.both(inner(play, inputs, "inspiration", LowD10(), "Inspiration: roll it again"), kept)


@RULE.wraps(checks.options)
def compare(inner: Callable[..., list[Option]], play: Play, inputs: Inputs, low: bool) -> list[Option]:
    options, own = inner(play, inputs, low), inputs.as_(Inspired)
    if own.inspiration:
        return [*options, Option("Without Inspiration", {"inspiration": ""})]
    return options + [Option("Inspiration", {"inspiration": "better"})] * own.inspiration_held


@RULE.wraps(turn.further_conditions)
def offer(inner: Callable[..., list[Remember]], play: Play) -> list[Remember]:
    return [*inner(play), Remember(TARGET, RULE.id, label="Inspiration", until="night")]
