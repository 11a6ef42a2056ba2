"""Rolls for the party outside a fight: what has fallen due, and Perception in secret."""

from typing import NamedTuple

from gmkit.campaign import entering, legwork, rolls
from gmkit.campaign.answers import answered, call_of, lacking
from gmkit.campaign.calculation import Calculation
from gmkit.campaign.change import Change
from gmkit.campaign.downtime import due_at
from gmkit.campaign.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.campaign.tracker import combatant
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Combatant, Due, Run
from gmkit.text import signed


class Noticed(NamedTuple):
    name: str
    headline: str
    working: str = ""
    who: str = ""
    needs: str = ""
    """The label of the figure that must be typed for them first."""


def members(state: State) -> list[Combatant]:
    return [each for each in state.game.fight.combatants if each.player]


def secret_perception(state: State) -> list[Noticed]:
    """Each with their own wounds and vision, in the scene's light. Nothing is logged or shown."""
    return [perceive(state, each) for each in members(state)]


def perceive(state: State, who: Combatant) -> Noticed:
    draft = _perception_draft(state, who)
    try:
        run = Calculation(state, draft).run(secret=True)
    except GmkitError as error:
        field = lacking(state, draft)
        return Noticed(who.name, "not rolled", "" if field else str(error), who.id, field.label if field else "")
    return Noticed(who.name, run.headline, _in_a_line(run), who.id)


def learn_perception(change: Change, combatant_id: str, typed: str) -> None:
    """Take the figure that a player's stat block lacks, for this roll and every later one."""
    who = combatant(change.game.fight, combatant_id)
    draft = _perception_draft(change.state, who)
    field = lacking(change.state, draft)
    if field is None:
        raise InputError(f"{who.name}'s Perception is known already.")
    field.parse(typed, change.rules)
    entering.enter(Calculation(change.state, draft), field.name, typed, entering.within(change))


def _perception_draft(state: State, who: Combatant) -> RollDraft:
    return RollDraft(state.ruleset().referee.perception, who.id, rolled=None)


def _in_a_line(run: Run) -> str:
    parts = []
    for line in run.working:
        if line.kind == "term":
            parts.append(f"{line.label} {signed(int(line.value))}")
        elif line.kind == "step":
            parts.append(f"{line.label} → {line.value}")
        elif line.kind != "total":
            parts.append(f"{line.label}: {line.value}".strip(" :"))
    return " · ".join(parts)


def due_call(state: State, due: Due, answer: str = "") -> dict[str, str] | None:
    """What to ask the player for, after their answers so far; None if nothing more is rolled."""
    if due.calculator not in state.ruleset().calculators:
        return None
    return call_of(state, answered(state, _due_draft(state, due), answer))


def settle(change: Change, place: int, answer: str = "") -> None:
    """Apply something due, with the player's answers as far as they go, and then with our dice."""
    due = due_at(change.state, place)
    if not due.calculator:
        raise InputError("There is nothing to roll for that. Tick it off.")
    draft = answered(change.state, _due_draft(change.state, due), answer)
    ours = call_of(change.state, draft) is not None
    if ours and (field := lacking(change.state, draft)):
        raise InputError(f"Their {field.label} is not known, so type what the player says.")
    rolls.apply(change, draft, secret=ours)
    change.finish()
    legwork.catch_up(change)


def settle_all(change: Change) -> list[str]:
    """Roll everything due that can be. Returns why each of the others could not."""
    reasons = []
    for due in [due for due in change.game.due if due.calculator]:
        try:
            if due in change.game.due:
                settle(change, change.game.due.index(due))
        except GmkitError as error:
            reasons.append(f"{due.text.rstrip('.')}: {error}")
    return reasons


def _due_draft(state: State, due: Due) -> RollDraft:
    draft = entering.for_due(state, due)
    draft.roll()
    return draft
