"""A player's answer to a roll that has no form on show: what to ask, and taking what they say."""

from dataclasses import replace
from typing import Any

from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.dice import Step, Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Field, Number
from gmkit.rules.play import step_title
from gmkit.text import whole_number

BETWEEN = ";"
"""Parts the answers to a run of several rolls, such as one for each day of rest."""


def call_of(state: State, draft: RollDraft) -> dict[str, str] | None:
    """What to ask for next; None if nothing is."""
    try:
        step = _waiting_step(state, draft)
    except GmkitError:
        return None
    return {"say": step.say or step.call, "count_name": step.count_name or "dice"} if step else None


def lacking(state: State, draft: RollDraft) -> Field[Any] | None:
    """The figure that must be typed before gmkit can roll this in the player's place."""
    if draft.calculator not in state.ruleset().calculators:
        return None
    calculation = Calculation(state, draft)
    try:
        calculation.run(secret=True)
    except GmkitError as error:
        field = calculation.fields.get(error.field) if isinstance(error, InputError) else None
        return field if isinstance(field, Number) else None
    return None


def open_question(state: State, draft: RollDraft) -> str:
    """What the player is being asked, where no dice of ours could answer in their place; else empty."""
    step = _waiting_step(state, draft)
    if step is None:
        return ""
    ours = Calculation(state, draft).run(secret=True).steps
    return "" if any(each.name == step.name for each in ours) else step.say


def answered(state: State, draft: RollDraft, answer: str) -> RollDraft:
    """The draft with its steps, in order, as the player called them: each one number, or all the faces."""
    for part in filter(str.strip, answer.split(BETWEEN)):
        step = _waiting_step(state, draft)
        if step is None:
            raise InputError("No further dice are thrown for that.")
        count = whole_number(part) if step.count_name else None
        typed = Typed(read_faces(part)) if count is None else Typed(called=count)
        draft = replace(draft, typed=draft.typed | {step.key: typed})
        _waiting_step(state, draft)
    return draft


def _waiting_step(state: State, draft: RollDraft) -> Step | None:
    """Raises InputError for typed dice that do not fit."""
    steps = Calculation(state, replace(draft, rolled=[])).run().steps
    step = next((step for step in steps if step.source == "waiting"), None)
    if step and step.problem:
        raise InputError(f"{step_title(step.name)}: {step.problem}.")
    return step
