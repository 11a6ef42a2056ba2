"""Rolls for the party outside a fight: what has fallen due, and Perception in secret."""

from typing import NamedTuple

from gmkit.campaign import bout
from gmkit.campaign.answers import answered, call_of
from gmkit.campaign.downtime import due_at
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Combatant, Due
from gmkit.text import signed


class Noticed(NamedTuple):
    name: str
    headline: str
    working: str = ""


def members(state: State) -> list[Combatant]:
    return [each for each in state.game.fight.combatants if each.player]


def secret_perception(state: State) -> list[Noticed]:
    """Each with their own wounds and vision, in the scene's light. Nothing is logged or shown."""
    noticed = []
    for each in members(state):
        form = _bare(state, bout.prepared(state.ruleset().referee.perception, each.id))
        try:
            run = bout.Filled(state, form).run(secret=True)
        except GmkitError as error:
            noticed.append(Noticed(each.name, "not rolled", f"Fill in their stat block. {error}"))
            continue
        lines = [(line.label, signed(int(line.value)) if line.kind == "term" else line.value) for line in run.working]
        noticed.append(
            Noticed(each.name, run.headline, "; ".join(f"{label} = {value}".strip(" =") for label, value in lines))
        )
    return noticed


def due_call(state: State, due: Due) -> dict[str, str] | None:
    """What to ask the player for; None if nothing is rolled."""
    return call_of(state, _due_form(state, due)) if due.calculator else None


def settle(change: Change, place: int, answer: str = "") -> None:
    """Apply something due, with the player's answer or else with our dice."""
    due = due_at(change.state, place)
    if not due.calculator:
        raise InputError("There is nothing to roll for that. Tick it off.")
    bout.apply(change, answered(change.state, _due_form(change.state, due), answer), secret=not answer.strip())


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
    form.values = dict.fromkeys(state.ruleset().calculator(form.calculator).example(state.ruleset()))
    form.roll()
    return form
