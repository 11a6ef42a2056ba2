"""Rolls for the party outside a fight: what has fallen due, and Perception in secret."""

from typing import NamedTuple

from gmkit.campaign import bout
from gmkit.campaign.answers import answered, call_of, lacking
from gmkit.campaign.downtime import due_at
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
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
    form = _perception_form(state, who)
    try:
        run = bout.Filled(state, form).run(secret=True)
    except GmkitError as error:
        field = lacking(state, form)
        return Noticed(who.name, "not rolled", "" if field else str(error), who.id, field.label if field else "")
    return Noticed(who.name, run.headline, _in_a_line(run), who.id)


def learn_perception(change: Change, combatant_id: str, typed: str) -> None:
    """Take the figure that a player's stat block lacks, for this roll and every later one."""
    who = combatant(change.game.fight, combatant_id)
    form = _perception_form(change.state, who)
    field = lacking(change.state, form)
    if field is None:
        raise InputError(f"{who.name}'s Perception is known already.")
    bout.Filled(change.state, form).teach(field.name, typed)


def _perception_form(state: State, who: Combatant) -> Form:
    return _bare(state, bout.prepared(state.ruleset().referee.perception, who.id))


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
    return call_of(state, answered(state, _due_form(state, due), answer)) if due.calculator else None


def settle(change: Change, place: int, answer: str = "") -> None:
    """Apply something due, with the player's answers as far as they go, and then with our dice."""
    due = due_at(change.state, place)
    if not due.calculator:
        raise InputError("There is nothing to roll for that. Tick it off.")
    form = answered(change.state, _due_form(change.state, due), answer)
    ours = call_of(change.state, form) is not None
    if ours and (field := lacking(change.state, form)):
        raise InputError(f"Their {field.label} is not known, so type what the player says.")
    bout.apply(change, form, secret=ours)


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


def _due_form(state: State, due: Due) -> Form:
    form = bout.prepared(due.calculator, due.who, due.inputs)
    form.targets = list(due.targets)
    return _bare(state, form)


def _bare(state: State, form: Form) -> Form:
    """Nobody sees this form, so an example must never stand in for a figure that the stat block lacks."""
    calculator = state.ruleset().calculators.get(form.calculator)
    form.values = dict.fromkeys(calculator.example(state.ruleset()) if calculator else ())
    form.roll()
    return form
