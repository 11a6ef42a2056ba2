"""The expiry of marks."""

from gmkit.rules import Combatant, Until
from gmkit.rules.fight import Marked

_SPANS: tuple[Until, ...] = ("action", "action-end", "round", "fight", "night", "day", "never")


def come_to_pass(holder: Marked, event: Until, times: int = 1) -> list[str]:
    """Count an event against the marks that wait for it. Returns log lines for the conditions that end."""
    for mark in holder.marks.values():
        if mark.until == event:
            mark.times -= times
    return _drop(holder, [key for key, mark in holder.marks.items() if mark.times <= 0], event == "round")


def outlast(holder: Marked, span: Until) -> list[str]:
    """End every mark that lasts no longer than `span`, however many times it had left."""
    shorter = _SPANS[: _SPANS.index(span) + 1]
    return _drop(holder, [key for key, mark in holder.marks.items() if mark.until in shorter], False)


def _drop(holder: Marked, keys: list[str], tell_all: bool) -> list[str]:
    ended = [holder.marks.pop(key) for key in keys]
    name = holder.name if isinstance(holder, Combatant) else "The scene"
    return [f"{name}: {mark.label} ends." for mark in ended if mark.label and (tell_all or mark.until == "day")]
