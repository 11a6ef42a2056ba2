"""A player's answer to a roll that has no form on show: what to ask, and taking what they say."""

from dataclasses import replace

from gmkit.campaign.bout import Filled
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.dice import Step, Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import GmkitError, InputError
from gmkit.text import whole_number


def call_of(state: State, form: Form) -> dict[str, str] | None:
    try:
        step = _first_step(state, form)
    except GmkitError:
        return None
    return {"say": step.say or step.call, "count_name": step.count_name or "dice"} if step else None


def answered(state: State, form: Form, answer: str) -> Form:
    """The form with its first step as the player called it: one number, or all the faces."""
    if not answer.strip():
        return form
    step = _first_step(state, form)
    if step is None:
        raise InputError("No dice are thrown for that.")
    count = whole_number(answer) if step.count_name else None
    return replace(form, typed={step.name: Typed(read_faces(answer)) if count is None else Typed(called=count)})


def _first_step(state: State, form: Form) -> Step | None:
    return next(iter(Filled(state, replace(form, typed={}, rolled=[])).run().steps), None)
