"""The end of what lasts for a time: marks, typed values and due rolls."""

from collections.abc import Collection
from typing import get_args

from gmkit.campaign.change import Change
from gmkit.rules import Combatant, Until
from gmkit.rules.fight import Marked

_SPANS: tuple[Until, ...] = get_args(Until)


def count_event(change: Change, holder: Marked, event: Until, times: int = 1) -> None:
    """Count an event against all that waits for it. The end of a condition that ran for rounds or days is logged."""
    for mark in holder.marks.values():
        if mark.until == event:
            mark.times -= times
    for key in [key for key, mark in holder.marks.items() if mark.times <= 0]:
        ended = holder.marks.pop(key)
        if ended.label and event in ("round", "day"):
            name = holder.name if isinstance(holder, Combatant) else "The scene"
            change.log(f"{name}: {ended.label} ends.")
        if ended.changes:
            change.settle_marks()
    _end_inputs_and_dues(change, holder, [event])


def outlast(change: Change, holder: Marked, span: Until) -> None:
    """End all that lasts no longer than `span`, however many times it had left."""
    shorter = _SPANS[: _SPANS.index(span) + 1]
    holder.marks = {key: mark for key, mark in holder.marks.items() if mark.until not in shorter}
    _end_inputs_and_dues(change, holder, shorter)


def _end_inputs_and_dues(change: Change, holder: Marked, spans: Collection[Until]) -> None:
    holder.inputs = {key: kept for key, kept in holder.inputs.items() if kept.until not in spans}
    owner = holder.id if isinstance(holder, Combatant) else ""
    change.lapse([due for due in change.game.due if due.who == owner and due.until in spans])
