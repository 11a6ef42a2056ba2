"""Conditions that change a stat block while they last: implants, drugs and spells."""

import re
from collections.abc import Iterator, Mapping

from gmkit.reference import Row
from gmkit.rules.effects import Remember
from gmkit.rules.fight import Combatant, StatChange
from gmkit.rules.referee import Referee
from gmkit.rules.roles import TARGET, Until
from gmkit.text import plain, slug

_CLAUSE = re.compile(
    r"(?P<name>.+?) (?:(?P<by>[+-][0-9]{1,2})(?: to at most (?P<most>[0-9]{1,2}))?|becomes (?P<to>[0-9]{1,2}))"
)
_MOST_LEVELS = 12


def read_changes(cell: str, stats: Mapping[str, str], level: int = 1) -> tuple[StatChange, ...]:
    """The clauses "Reaction +1", "Body +2 to at most 10" and "Body becomes 12". `stats` has each stat by its slug.

    Other clauses are only for the reader, or for the game's own rules.
    """
    changes = []
    for clause in re.split("[;,]", plain(cell)):
        found = _CLAUSE.fullmatch(clause.strip())
        if not (found and (stat := stats.get(slug(found["name"])))):
            continue
        most = found["to"] or found["most"]
        changes.append(StatChange(stat, int(found["to"] or found["by"]) * level, int(most) if most else None))
    return tuple(changes)


def lasts(row: Row) -> Until:
    """The tracker counts turns and days. What lasts minutes ends with the fight, and what lasts hours with the day."""
    text = row.text("Lasts").lower() if "Lasts" in row.table.columns else ""
    if "minute" in text:
        return "fight"
    return "day" if "hour" in text or "day" in text else "never"


def conditions_of(row: Row, stats: Mapping[str, str]) -> Iterator[Remember]:
    """One for each of its Levels, if it has any. They share a key, so a new level replaces the old."""
    text = row.text("Levels") if "Levels" in row.table.columns else ""
    levels = min(_MOST_LEVELS, int(text)) if text.isdecimal() else 0
    for level in range(1, max(1, levels) + 1):
        label = f"{row.label} {level}" if levels else str(row.label)
        changes = read_changes(row.text("Effect"), stats, level)
        yield Remember(TARGET, slug(row.name), level, label, lasts(row), changes=changes)


def settle_stats(referee: Referee, who: Combatant) -> None:
    """Make the stats agree with the marks: take back what has ended, and apply what has begun."""
    wanted = {key: mark for key, mark in who.marks.items() if mark.changes and not referee.suspends(who, key)}
    for key in [key for key in who.changed if key not in wanted]:
        take_back(who, key)
    for key, mark in wanted.items():
        if key not in who.changed:
            who.changed[key] = _apply(referee, who, mark.changes)


def take_back(who: Combatant, key: str) -> None:
    for stat, amount in who.changed.pop(key, {}).items():
        if stat in who.stats:
            who.stats[stat] = max(0, who.stats[stat] - amount)


def _apply(referee: Referee, who: Combatant, changes: tuple[StatChange, ...]) -> dict[str, int]:
    """Returns what was added. A figure that a player gives later is taken to include a plain change."""
    before = {each.stat: who.stats.get(each.stat, referee.unlisted_stat(who, each.stat)) for each in changes}
    added = {}
    for stat, by, most in changes:
        value = before[stat]
        if value is None:
            added[stat] = by if most is None else 0
            continue
        raised = max(0, value + by)
        who.stats[stat] = raised if most is None else max(value, min(most, raised))
        added[stat] = who.stats[stat] - value
    return added
