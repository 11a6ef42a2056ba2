"""Named extended tests that run side by side."""

from typing import Any

from gmkit.campaign.answers import answered, call_of, lacking
from gmkit.campaign.applying import apply_effects
from gmkit.campaign.bout import Filled
from gmkit.campaign.form import Form
from gmkit.campaign.state import Legwork, State
from gmkit.campaign.store import Change
from gmkit.dice.sources import new_seed
from gmkit.durations import duration_text
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Field, Run

MOST_ROLLS = 500
PROGRESS = ("rolls", "hits_so_far", "rolls_so_far")
"""The inputs that legwork sets itself."""


def start(change: Change, name: str, form: Form) -> None:
    """Begin the test that a legwork calculator's form describes; its actor is the owner."""
    if form.calculator not in change.rules.referee.legwork:
        raise InputError(f"{form.calculator} is not a test that runs on over time.")
    filled = Filled(change.state, form)
    # What the tracker fills is left out, so that each roll has the owner's wounds of that day.
    inputs = {
        key: value
        for key, value in filled.values.items()
        if key in form.chosen or filled.from_tracker.get(key) != value
    }
    work = Legwork(" ".join(name.split()) or filled.calculator.title, form.calculator, inputs, form.actor)
    work.seed = new_seed()
    trial = "0" if filled.players else ""  # a player's dice need not be known: they can call their hits
    work.threshold = _figure(_next_run(change.state, work, trial)[1], "threshold", int)
    change.game.legwork.append(work)
    change.log(f"Legwork begins: {work.name}.")


def roll_next(change: Change, place: int, answer: str = "") -> None:
    """One more interval, rolled here or with the dice that its owner threw."""
    work = _find(change, place)
    if work.state != "working":
        raise InputError(f"{work.name} is {work.state}.")
    _take(change, work, *_next_run(change.state, work, answer))
    _report(change, work)


def next_call(state: State, work: Legwork) -> dict[str, str] | None:
    """What to ask its owner for."""
    return call_of(state, _next_form(state, work)) if work.state == "working" else None


def next_need(state: State, work: Legwork) -> Field[Any] | None:
    """The figure without which gmkit cannot roll it: its owner has only a name, or has left."""
    return lacking(state, _next_form(state, work)) if work.state == "working" else None


def supply(change: Change, place: int, typed: str) -> None:
    """Take that figure, and roll for the time that has been waiting for it."""
    work = _find(change, place)
    field = next_need(change.state, work)
    if field is None:
        raise InputError(f"{work.name} needs no further figure.")
    work.inputs[field.name] = field.parse(typed, change.rules)
    _catch_up(change, work)


def drop(change: Change, place: int) -> None:
    change.log(f"Legwork put away: {_find(change, place).name}.")
    del change.game.legwork[place]


def pass_time(change: Change, minutes: float) -> None:
    """Roll every interval that fits into the time passed; what is left over counts towards the next."""
    for work in change.game.legwork:
        if work.state == "working":
            work.waiting += minutes
            _catch_up(change, work)


def _catch_up(change: Change, work: Legwork) -> None:
    """One that cannot be rolled keeps its time, and holds up nothing else."""
    rolls = work.rolls
    try:
        while work.state == "working" and work.waiting and work.rolls < rolls + MOST_ROLLS:
            filled, run = _next_run(change.state, work, seed=work.seed + work.rolls)
            if _figure(run, "minutes", float) > work.waiting:
                break
            _take(change, work, filled, run)
    except GmkitError as error:
        reason = "Type its dice, or what its owner rolls." if next_need(change.state, work) else error
        change.log(f"{work.name} waits, with {duration_text(work.waiting)} to roll for. {reason}")
    if work.rolls > rolls:
        _report(change, work)


def _next_form(state: State, work: Legwork) -> Form:
    calculator = state.ruleset().calculators.get(work.calculator)
    fields = calculator.fields(state.ruleset()) if calculator else {}
    progress = {name: value for name, value in zip(PROGRESS, (1, work.hits, work.rolls), strict=True) if name in fields}
    return Form(work.calculator, dict.fromkeys(fields), work.owner, chosen=work.inputs | progress, rolled=None)


def _next_run(state: State, work: Legwork, answer: str = "", seed: int | None = None) -> tuple[Filled, Run]:
    form = _next_form(state, work)
    form.seed = form.seed if seed is None else seed
    filled = Filled(state, answered(state, form, answer))
    run = filled.run(secret=not answer.strip())
    for step in run.steps:
        if step.source == "waiting":
            raise InputError(f"{work.name}: {step.problem or 'further dice are needed; use Roll next'}.")
    return filled, run


def _take(change: Change, work: Legwork, filled: Filled, run: Run) -> None:
    minutes = _figure(run, "minutes", float)
    work.inputs |= run.carry
    work.state, work.hits, work.rolls = _figure(run, "state", str), _figure(run, "hits", int), work.rolls + 1
    work.minutes += minutes
    work.waiting = max(0, work.waiting - minutes) if work.state == "working" else 0
    apply_effects(change, run.effects, filled.cast)


def _figure(run: Run, key: str, kind: Any) -> Any:
    return kind((run.result or {})[key])


def _report(change: Change, work: Legwork) -> None:
    state = "" if work.state == "working" else f"{work.state}, "
    change.log(f"{work.name}: {state}{work.hits} of {work.threshold} after {duration_text(work.minutes)}.")


def _find(change: Change, place: int) -> Legwork:
    if not 0 <= place < len(change.game.legwork):
        raise InputError("That legwork is no longer listed.")
    return change.game.legwork[place]
