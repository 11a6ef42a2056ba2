"""A second roll, earned by a journal entry."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmkit.dice import Chance, Throw
from gmkit.rules import ACTOR, TARGET, Bout, Choice, Example, Flag, Forget, Inputs, Number, Play, Remember
from gmkit.systems.cpr import checks, damage, injuries, rolls, turn
from gmkit.systems.cpr.checks import Option
from gmkit.systems.cpr.dice import D10, LowD10
from gmkit.systems.cpr.house import _shared
from gmkit.systems.cpr.house._shared import SECTION, house_rule
from gmkit.systems.cpr.rolls import DiceRoll

_KEEP = {"better": "Roll again, keep the better", "worse": "Opponent's: keep the worse"}
_HELP = "The roller spends their own to keep the better; an opponent spends theirs to keep the worse"
_MAIN_STEPS = ("check", "attack", "initiative")
_MAIN_STEP_OF: dict[type[Inputs], str] = {damage.Damaging: "damage", injuries.Injuring: "injury"}


def _choice(label: str, after: str) -> Choice:
    return Choice(label, _KEEP, keep="once", after=after, section=SECTION, help=_HELP)


def _other_roll(after: str) -> Flag:
    return Flag("Keep the other roll", keep="once", after=after, section=SECTION, help="Of damage, injury or backup")


class Inspired(Inputs):
    inspiration = _choice("Inspiration", "check")
    inspiration_held = Number("Inspiration held", 1, high=1, rare=True, section=SECTION)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        sides = {"inspiration_held": bout.actor, "target_inspiration_held": bout.target}
        return checks.only(cls, {name: who.number(RULE.id) for name, who in sides.items() if who})


class InspiredInitiative(Inspired):
    inspiration = _choice("Inspiration", "initiative")


class InspiredCall(Inspired):
    arrival_inspiration = _choice("Inspiration on the arrival", "arrival")
    keep_other_roll = _other_roll("arrival-inspiration")


class Opposed(Inspired):
    target_inspiration_held = Number("Target's Inspiration held", 1, high=1, rare=True, section=SECTION)


class InspiredDamage(Opposed):
    inspiration = _choice("Inspiration", "damage")
    injury_inspiration = _choice("Inspiration on the injury", "injury")
    keep_other_roll = _other_roll("inspiration")


class InspiredInjury(Opposed):
    inspiration = _choice("Inspiration", "injury")
    keep_other_roll = _other_roll("inspiration")


class BothInspired(Opposed):
    target_inspiration = _choice("Inspiration on the target's roll", "defense")


class InspiredHack(BothInspired):
    damage_inspiration = _choice("Inspiration on the damage", "damage")


class InspiredDuel(BothInspired):
    inspiration = _choice("Inspiration", "attack")


class InspiredNetAttack(InspiredDuel, InspiredHack):
    pass


class InspiredBlow(InspiredNetAttack):
    injury_inspiration = InspiredDamage.injury_inspiration
    keep_other_roll = _other_roll("damage-inspiration")


class InspiredShot(InspiredBlow):
    smart_inspiration = _choice("Inspiration on the smart round", "smart")
    resist_inspiration = _choice("Inspiration on resisting", "resist")


_INPUTS: dict[str, type[Inputs]] = {
    **dict.fromkeys((*_shared.LONE_CHECKS, *_shared.LOW_ROLLS), Inspired),
    **dict.fromkeys(_shared.OPPOSED_CHECKS, BothInspired),
    **dict.fromkeys(("cpr.ranged", "cpr.shells", "cpr.explosive"), InspiredShot),
    "cpr.melee": InspiredBlow,
    "cpr.suppress": InspiredDuel,
    "cpr.net": InspiredHack,
    "cpr.net-attack": InspiredNetAttack,
    "cpr.initiative": InspiredInitiative,
    "cpr.backup": InspiredCall,
    "cpr.damage": InspiredDamage,
    "cpr.injury": InspiredInjury,
}


def _steps(record: type[Inputs]) -> list[str]:
    return [name.replace("_", "-") for name in record.fields() if name.endswith("inspiration")]


RULE = house_rule(
    "inspiration",
    "Journals and Inspiration",
    "Write a journal entry before the game to earn Inspiration. Spend it after seeing any roll, yours or the GM's, but "
    "before the outcome is known: the roll is thrown again, and you keep either.",
    subject="Checks",
    aliases=["reroll"],
    details=[
        "Its odds spend it only on a roll that is going against you. Damage, an injury and initiative cannot fail, "
        "so their odds always spend it.",
        "In the tracker it is the condition Inspiration.",
    ],
    rulings=[
        "One use a game night. A check's second roll is one d10, which explodes or fumbles as usual.",
        "Damage and injuries are thrown again whole. The better damage is the higher, counting the bonus for two 6s. "
        "The better injury, for the attacker, is one that hinders death saves, or else the rarer. You may keep the "
        "other roll instead.",
    ],
    inputs=_INPUTS,
    steps={name: _steps(record) for name, record in _INPUTS.items()},
    example=Example("cpr.check", {"base": 10, "dv": 15, "inspiration": "better"}, "dv"),
)


class Use(NamedTuple):
    """Inspiration that is spent on one roll."""

    step: str
    keep: str
    spender: str


def _use_on(roll: DiceRoll[Any]) -> Use | None:
    first, dot, number = roll.step.partition(".")
    if first in _MAIN_STEPS or first == _MAIN_STEP_OF.get(type(roll.inputs)):
        name = "inspiration"
    elif first == "defense":
        name = "target_inspiration"
    else:
        name = f"{first}_inspiration"
    keep = roll.inputs.values.get(name)
    if not keep or number:
        return None
    return Use(name.replace("_", "-") + dot + number, keep, _spender(name, keep))


def _spender(name: str, keep: str) -> str:
    """The roller spends their own to keep the better, and their opponent to keep the worse."""
    target_rolls = name in ("target_inspiration", "resist_inspiration")
    return TARGET if target_rolls == (keep == "better") else ACTOR


def _spend(play: Play, inputs: Inputs, spender: str) -> None:
    spent = Forget(spender, RULE.id)
    if spent in play.record.effects:  # One damage roll serves every target of an area attack.
        return
    held = inputs.as_(Opposed)
    if not (held.inspiration_held if spender == ACTOR else held.target_inspiration_held):
        play.refuse("Inspiration: none is held. It takes a journal entry, and is used once a game night.")
    uses = [_spender(name, keep) for name, keep in inputs.values.items() if name.endswith("inspiration") and keep]
    if uses.count(spender) > 1:
        play.refuse("Inspiration: one use throws one roll again, not two.")
    play.effect(spent)


def _fresh_dice(dice: Throw[Any]) -> Throw[Any]:
    """The same dice, but one d10 where the first roll had two to choose from."""
    if isinstance(dice, D10):
        return dice.but(keep=0)
    return LowD10() if isinstance(dice, LowD10) else dice


@RULE.wraps(rolls.second_throw)
def throw_again(
    inner: Callable[..., Any], play: Play, roll: DiceRoll[Any]
) -> Callable[[Any, bool | None], Chance[Any]] | None:
    use = _use_on(roll)
    if use is None:
        return inner(play, roll)  # type: ignore[no-any-return]
    _spend(play, roll.inputs, use.spender)
    wants_more = use.keep == "better"
    keeps_other = roll.inputs.values.get("keep_other_roll", False) and roll.kind in ("damage", "injury", "arrival")
    second = play.throw(use.step, _fresh_dice(roll.dice), roll.by, "Inspiration: roll it again")

    def keep_one(first: Any, again: Any) -> Any:
        first_worth, again_worth = roll.worth(first), roll.worth(again)
        if again_worth is None:
            return first
        if first_worth is None:
            return again
        suits = again_worth > first_worth if wants_more else again_worth < first_worth
        return again if suits != keeps_other else first

    def choose(first: Any, succeeds: bool | None) -> Chance[Any]:
        # At the table it is spent when the GM says so. The odds keep it while the roll is going the spender's way.
        if not play.live and succeeds is wants_more:
            return Chance.sure(first)
        kept = second.map(lambda again: keep_one(first, again))
        if play.live and (reading := kept.only()) is not None:
            play.note(f"Inspiration keeps the {'other' if keeps_other else use.keep}", roll.dice.tell(reading))
        return kept

    return choose


@RULE.wraps(checks.options)
def compare(inner: Callable[..., list[Option]], play: Play, inputs: Inputs, low: bool) -> list[Option]:
    options, own = inner(play, inputs, low), inputs.as_(Inspired)
    if own.inspiration:
        return [*options, Option("Without Inspiration", {"inspiration": ""})]
    if own.inspiration_held:
        return [*options, Option("Inspiration", {"inspiration": "better"})]
    return options


@RULE.wraps(turn.further_conditions)
def offer(inner: Callable[..., list[Remember]], play: Play) -> list[Remember]:
    return [*inner(play), Remember(TARGET, RULE.id, label="Inspiration", until="night")]
