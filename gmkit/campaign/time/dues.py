"""Rolls that have fallen due, settled with the players' answers or with our dice."""

from gmkit.campaign.change import Change
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.answers import answered, call_of, lacking, open_question
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.campaign.time import legwork
from gmkit.campaign.time.downtime import due_at
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Due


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
    if ours and (question := open_question(change.state, draft)):
        raise InputError(f"Only the player can answer this: {question}")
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
