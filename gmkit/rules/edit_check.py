"""Refuses a change to the tables that would stop a calculator or disarm an NPC, under these switches or any others."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from gmkit.errors import TableError
from gmkit.reference import Row
from gmkit.rules.fight import Combatant
from gmkit.rules.probe import faults
from gmkit.rules.ruleset import Ruleset, clash


def check_edit(before: Ruleset, after: Ruleset, row_label: str = "", people: Sequence[Combatant] = ()) -> None:
    """Raises TableError for the first fault that `after` has and `before` had not. `people` are the campaign's own."""
    for row in _dropped_rows(before, after):
        if f'"{row.name}"' in _rule_code(after.game.folder):
            raise TableError(
                f"The rules read the row '{row.label}' of '{row.table.title}', so it cannot be dropped. "
                "Change its figures instead."
            )
    _check_weapons(before, after, people)
    _refuse_new(lambda: before, lambda: after, row_label, "", quick=False)
    for switches in _other_switches(after):
        when = "With other house rules on: " if switches else "With the built-in house rules off: "
        _refuse_new(_with(before, switches), _with(after, switches), row_label, when, quick=True)


def _with(rules: Ruleset, built_in: list[str]) -> Callable[[], Ruleset]:
    own = [rule.id for rule in rules.on if rule not in rules.game.house_rules]
    return lambda: Ruleset(rules.game, [*built_in, *own], rules.packs)


def _refuse_new(
    before: Callable[[], Ruleset], after: Callable[[], Ruleset], row_label: str, when: str, *, quick: bool
) -> None:
    """A fault that was there already is no reason to refuse another change."""

    def found(rules: Callable[[], Ruleset]) -> list[str]:
        try:
            return list(faults(rules(), row_label, quick=quick))
        except TableError as error:
            return [str(error)]

    now = found(after)
    known = found(before) if now else []
    for fault in now:
        if fault not in known:
            raise TableError(when + fault)


def _other_switches(rules: Ruleset) -> Iterator[list[str]]:
    """The book, and as few choices of built-in rules as have each of them on once."""
    built_in = rules.game.house_rules
    choices: list[list[str]] = [[]]
    waiting = list(built_in)
    while waiting:
        on = waiting[:1]
        for rule in (*waiting, *built_in):
            if rule not in on and not any(clash(rule, other) for other in on):
                on.append(rule)
        choices.append([rule.id for rule in on])
        waiting = [rule for rule in waiting if rule not in on]
    now = {rule.id for rule in rules.on if rule in built_in}
    return (choice for choice in choices if set(choice) != now)


def _dropped_rows(before: Ruleset, after: Ruleset) -> Iterator[Row]:
    """Of the built-in tables. A row that the GM added is theirs to drop."""
    own_tables = {entry.title for pack in after.packs for entry in pack.entries}
    own_tables |= {entry.title for pack in after.packs for rule in pack.rules for entry in rule.entries}
    for key, entry in after.entries.items():
        was = before.entries.get(key)
        if was and was.rows != entry.rows and entry.title not in own_tables:
            added = {each.add[0] for rule in before.on for each in rule.pack.overrides if each.add}
            added -= {each.add[0] for rule in before.game.house_rules for each in rule.pack.overrides if each.add}
            kept = {row.name for row in entry.named_rows()}
            yield from (row for row in was.named_rows() if row.name not in kept | added)


@cache
def _rule_code(folder: Path) -> str:
    """A rule may ask for a row only in a rare case, which no trial meets; but it has to spell the row's name."""
    return "\n".join(file.read_text("utf-8") for file in sorted(folder.rglob("*.py")))


def _check_weapons(before: Ruleset, after: Ruleset, people: Sequence[Combatant]) -> None:
    try:
        everyone = [*before.referee.npcs(), *people]
        armed = [before.referee.card(who).attacks for who in everyone]
    except TableError:
        return  # a fault that was there already
    for who, attacks in zip(everyone, armed, strict=True):
        for old, new in zip(attacks, after.referee.card(who).attacks, strict=True):
            if old.damage and not new.damage:
                raise TableError(f"{who.name} has {old.name}, which would be left with no figures. Change that first.")
