"""Stealth against a tally of Perception successes."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    PAIR,
    TARGET,
    Action,
    Combatant,
    Due,
    Effect,
    Example,
    Fight,
    HouseRule,
    Inputs,
    Number,
    Play,
    Remember,
    Situation,
    Spend,
    Tally,
)
from gmkit.systems.sr2.character import ACTIONS, SIMPLE
from gmkit.systems.sr2.fight_hooks import action_begins, more_actions
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.renouf.stealth.calculator import (
    CALCULATOR,
    CLEAR,
    HIDDEN,
    OBVIOUS,
    TALLY,
    keep_tally,
    stealth_of,
    tally_of,
)
from gmkit.systems.sr2.perception import Looking, successes_that_count
from gmkit.systems.sr2.ranged.resolve import land
from gmkit.systems.sr2.ranged.shot import Shot
from gmkit.systems.sr2.resistance import Wound


def _gave_themselves_away(situation: Situation, who: Combatant) -> dict[str, int] | None:
    return {"Obvious action": 1} if situation.target and situation.target.mark(OBVIOUS) else None


class Searching(Inputs):
    stealth = Number(
        "Their Stealth successes",
        of=TARGET,
        source=lambda situation, who: stealth_of(who),
        section="Hidden",
        help="To be exceeded",
    ).optional()
    tally = Number(
        "Successes so far",
        of=PAIR,
        lasts="roll",
        source=lambda situation, who: tally_of(who, situation.target),
        high=1000,
        section="Hidden",
    )

    modifiers = Looking.modifiers.but(source=_gave_themselves_away)


RULE = HouseRule(
    HIDDEN,
    "Stealth",
    summary="Roll Stealth against TN {stealth:Stealth test}, plus terrain and half of visibility. Observers save "
    "their Perception successes from action to action, and spot you once they have more than you.",
    author="Marc Renouf",
    subject="Perception",
    details=[
        "Sneaking and hiding are separate tests, and may be specialisations.",
        "Observers get one free test against someone moving; others cost an action, with no penalty for a retry.",
        "Read the excess on the Perception table. At {stealth:Excess to dodge unhindered} they dodge you with no "
        "visibility modifier.",
        "An obvious action, such as firing, counts for the rest of the turn, and ends any distraction.",
    ],
    rulings=[
        "The +2 to shoot a prone target, in Renouf's example, is not in the book: it comes with this rule.",
    ],
    aliases=("sneaking", "hiding", "observation tally", "sniper"),
    inputs={"sr2.perception": Searching},
    example=Example("sr2.perception", {"intelligence": 5, "stealth": 3, "tally": 1}, "tally"),
)
RULE.calculators.append(CALCULATOR)


@RULE.replaces(successes_that_count)
def the_excess(play: Play, inputs: Inputs, rolled: int) -> int:
    given = inputs.as_(Searching)
    total = given.tally + rolled
    if given.stealth is None and not given.tally:
        return rolled
    excess = max(0, total - (given.stealth or 0))
    play.note(f"Excess: {given.tally} saved + {rolled} − Stealth {given.stealth or 0}", excess)
    play.detail(tally=total)
    play.carry(tally=total)
    play.effect(Spend(ACTOR, ACTIONS, SIMPLE))
    keep_tally(play, ACTOR, TARGET, total, excess)
    return excess


@RULE.adds_to(tn_modifiers)
def no_longer_distracted(play: Play, test: Test, tn: Tally) -> None:
    """The same as under Stealth, for one observer who looks for someone hidden."""
    if test.kind != "spotting" or test.inputs.as_(Searching).stealth is None:
        return
    chosen = {modifier.row.name: modifier for modifier in test.inputs.as_(Looking).modifiers}
    if "Distracted" in chosen and "Obvious action" in chosen:
        tn.add("The obvious action ends the distraction", -chosen["Distracted"].value)


@RULE.wraps(land, "late")
def firing_is_obvious(
    inner: Callable[..., Chance[Wound]], play: Play, shot: Shot, attack: Chance[int]
) -> Chance[Wound]:
    play.effect(Remember(ACTOR, OBVIOUS, until="round"))
    return inner(play, shot, attack)


def _drop_tallies(fight: Fight) -> None:
    """Those against someone who no longer hides."""
    stale = {f"{key}@{each.id}" for each in fight.combatants if not each.mark(HIDDEN) for key in (TALLY, CLEAR)}
    for each in fight.combatants:
        for key in stale & each.marks.keys():
            del each.marks[key]


def _come_out(fight: Fight, who: Combatant) -> list[Effect]:
    who.marks.pop(HIDDEN, None)
    _drop_tallies(fight)
    return []


@RULE.wraps(more_actions)
def leaving(inner: Callable[..., list[Action]], play: Play, fight: Fight, who: Combatant) -> list[Action]:
    own = [Action("unhide", "Stop hiding", _come_out)] if who.mark(HIDDEN) else []
    return inner(play, fight, who) + own


@RULE.wraps(action_begins)
def upkeep(inner: Callable[..., list[Due]], play: Play, fight: Fight, who: Combatant) -> list[Due]:
    _drop_tallies(fight)
    return inner(play, fight, who)
