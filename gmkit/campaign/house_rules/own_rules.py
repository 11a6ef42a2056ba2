"""A GM's own house rules: edits to tables, kept under a named switch in one of the campaign's packs."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gmkit.campaign.change import Change
from gmkit.campaign.house_rules.switches import settle
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.reference import Entry, Override, Pack, PackRule, pack_text, parse_pack
from gmkit.reference.entry import as_written
from gmkit.rules.edit_check import check_edit
from gmkit.text import slug

OWN_PACK = "My rules"
_ID_BYTES = 3
"""Of chance in a new rule's id, so that no other GM's rule has it."""


def own_rules(state: State) -> list[PackRule]:
    """Every rule that a pack of the campaign names for this game."""
    return [rule for pack in state.read_packs() for rule in pack.rules if rule.system in ("", state.system)]


def written_here(state: State) -> list[PackRule]:
    """Those of them that this GM made, and did not receive."""
    packs = dict(zip(state.packs, state.read_packs(), strict=True))
    return [rule for rule in own_rules(state) if OWN_PACK in packs and rule in packs[OWN_PACK].rules]


def new_rule(change: Change, title: str, summary: str = "", author: str = "") -> str:
    """A new switch, switched on. With only a summary it is a text rule. Returns its id."""
    title = " ".join(title.split())
    if not slug(title):
        raise InputError("A house rule needs a name.")
    rule_id = f"mine.{slug(title)}-{secrets.token_hex(_ID_BYTES)}"
    rule = PackRule(rule_id, title, summary.strip(), author.strip(), change.state.system)
    _rewrite(change, OWN_PACK, lambda pack: pack._replace(rules=(*pack.rules, rule)))
    change.game.rules.append(rule_id)
    change.log(f"New house rule: {title}.")
    return rule_id


def describe_rule(change: Change, rule_id: str, title: str, summary: str, author: str) -> None:
    if not title.strip():
        raise InputError("A house rule needs a name.")
    _edit_rule(
        change, rule_id, lambda rule: rule._replace(title=title.strip(), summary=summary.strip(), author=author.strip())
    )


def delete_rule(change: Change, rule_id: str) -> None:
    name, rule = _find(change.state, rule_id)
    _rewrite(change, name, lambda pack: pack._replace(rules=tuple(each for each in pack.rules if each.id != rule_id)))
    settle(change)
    change.log(f"House rule deleted: {rule.title}.")


@contextmanager
def _checked(change: Change, row_label: str = "") -> Iterator[None]:
    before, game = change.rules, change.game
    yield
    people = [
        *game.npcs.values(),
        *(who for fight in (game.fight, *game.encounters.values()) for who in fight.combatants),
    ]
    check_edit(before, change.rules, row_label, people)


def set_cell(change: Change, rule_id: str, table_id: str, place: int, column: int, text: str) -> None:
    entry = change.rules.entry(table_id)
    if not (0 <= place < len(entry.rows) and 0 <= column < len(entry.columns)):
        raise InputError(f"The table '{entry.title}' no longer has that cell.")
    cells = (*entry.rows[place][:column], text.strip(), *entry.rows[place][column + 1 :])
    with _checked(change, cells[0]):
        if not _edit_own_table(
            change, entry, entry._replace(rows=(*entry.rows[:place], cells, *entry.rows[place + 1 :]))
        ):
            row, heading = _row_name(entry, place), entry.columns[column]
            new = Override(table_id, change.state.system, row, ((heading, text.strip()),))
            _override(
                change,
                rule_id,
                new,
                lambda old: (old.table, old.row, [c for c, _ in old.cells]) == (table_id, row, [heading]),
            )


def add_row(change: Change, rule_id: str, table_id: str, cells: Sequence[str], after: int | None = None) -> None:
    """A modifier, weapon, technique or style is a row of its table. It goes last, or `after` the row at that place."""
    entry, row = change.rules.entry(table_id), tuple(cell.strip() for cell in cells)
    if len(row) != len(entry.columns) or not row[0]:
        raise InputError(f"A row of '{entry.title}' needs a name in its first cell.")
    place = len(entry.rows) if after is None else after + 1
    with _checked(change, row[0]):
        if not _edit_own_table(change, entry, entry._replace(rows=(*entry.rows[:place], row, *entry.rows[place:]))):
            if len(row) > 1 and not any(row[1:]):
                raise InputError(f"Fill in the other cells of '{row[0]}' too.")
            neighbour = "" if after is None or place >= len(entry.rows) else _row_name(entry, after)
            _override(change, rule_id, Override(table_id, change.state.system, neighbour, add=row))


def remove_row(change: Change, rule_id: str, table_id: str, place: int) -> None:
    entry = change.rules.entry(table_id)
    with _checked(change):
        if not _edit_own_table(change, entry, entry._replace(rows=entry.rows[:place] + entry.rows[place + 1 :])):
            _override(change, rule_id, Override(table_id, change.state.system, _row_name(entry, place), remove=True))


def add_note(change: Change, rule_id: str, table_id: str, note: str) -> None:
    entry = change.rules.entry(table_id)
    if note.strip() and not _edit_own_table(change, entry, entry._replace(notes=(*entry.notes, note.strip()))):
        _override(change, rule_id, Override(table_id, change.state.system, note=note.strip()))


def set_step(change: Change, rule_id: str, table_id: str, place: int, text: str) -> None:
    """Reword a procedure's step. A blank drops it, and the place after the last adds one."""
    entry = change.rules.entry(table_id)
    steps = _with_text(entry.steps, place, text)
    if not _edit_own_table(change, entry, entry._replace(steps=steps)):
        new = Override(table_id, change.state.system, steps=steps)
        _override(change, rule_id, new, lambda old: old == new._replace(steps=old.steps))


def set_note(change: Change, rule_id: str, table_id: str, place: int, text: str) -> None:
    """Likewise a note."""
    entry = change.rules.entry(table_id)
    notes = _with_text(entry.notes, place, text)
    if not _edit_own_table(change, entry, entry._replace(notes=notes)):
        new = Override(table_id, change.state.system, notes=notes)
        _override(change, rule_id, new, lambda old: old == new._replace(notes=old.notes, note=old.note))


def _with_text(texts: tuple[str, ...], place: int, text: str) -> tuple[str, ...]:
    written = tuple(map(as_written, texts))
    return tuple(filter(None, (*written[:place], " ".join(text.split()), *written[place + 1 :])))


def add_table(change: Change, rule_id: str, title: str, columns: Sequence[str]) -> str:
    """An empty table of the GM's own. Returns its id."""
    headings = tuple(heading.strip() for heading in columns if heading.strip())
    if not slug(title) or not headings:
        raise InputError("A table needs a title, and its column headings with commas between them.")
    before = set(change.rules.entries)
    entry = Entry(slug(title), title.strip(), change.state.system, columns=headings)
    _edit_rule(change, rule_id, lambda rule: rule._replace(entries=(*rule.entries, entry)))
    return next(key for key, each in change.rules.entries.items() if key not in before and each.title == entry.title)


def take_back(change: Change, rule_id: str, place: int) -> None:
    """Drop one of a rule's changes: its tables come first, then its overrides."""

    def without(rule: PackRule) -> PackRule:
        gone = [*rule.entries, *rule.overrides][place : place + 1]
        added = [(each.table, each.add[0]) for each in gone if isinstance(each, Override) and each.add]
        overrides = tuple(each for each in rule.overrides if each not in gone and (each.table, each.row) not in added)
        return rule._replace(entries=tuple(each for each in rule.entries if each not in gone), overrides=overrides)

    with _checked(change):
        _edit_rule(change, rule_id, without)


def confirm(change: Change, table_id: str) -> None:
    """The GM has checked an entry against the book. That is no house rule, so it has no switch."""
    confirmed = Override(change.rules.entry(table_id).id, change.state.system, confirm=True)
    _rewrite(change, OWN_PACK, lambda pack: pack._replace(overrides=(*pack.overrides, confirmed)))


def keep_entry(change: Change, entry: Entry) -> None:
    """Add a table to the reference, in place of an earlier one with its id."""
    _rewrite(
        change, OWN_PACK, lambda pack: pack._replace(entries=(*(e for e in pack.entries if e.id != entry.id), entry))
    )


def shared_text(state: State, rule_id: str) -> str:
    """One rule as a pack file for another GM."""
    _, rule = _find(state, rule_id)
    return pack_text(Pack(rule.title, rule.system, rules=(rule,)))


def _row_name(entry: Entry, place: int) -> str:
    row = next((row for row in entry.named_rows() if row.place == place), None)
    if row is None or entry.row(row.name).place != place:
        raise InputError(f"That row of '{entry.title}' has no name of its own, so it cannot be changed here.")
    return row.name


def _find(state: State, rule_id: str) -> tuple[str, PackRule]:
    for name, pack in zip(state.packs, state.read_packs(), strict=True):
        for rule in pack.rules:
            if rule.id == rule_id:
                return name, rule
    raise InputError("Name a house rule of your own first: changes are kept under it.")


def _override(change: Change, rule_id: str, new: Override, outdates: Callable[[Override], bool] | None = None) -> None:
    def added(rule: PackRule) -> PackRule:
        return rule._replace(overrides=(*(old for old in rule.overrides if not (outdates and outdates(old))), new))

    _edit_rule(change, rule_id, added)


def _edit_rule(change: Change, rule_id: str, edit: Callable[[PackRule], PackRule]) -> None:
    """Editing a rule switches it on, so that the GM sees what they typed."""
    name, _ = _find(change.state, rule_id)
    _rewrite(
        change, name, lambda pack: pack._replace(rules=tuple(edit(r) if r.id == rule_id else r for r in pack.rules))
    )
    if rule_id not in change.game.rules:
        change.game.rules.append(rule_id)


def _edit_own_table(change: Change, entry: Entry, edited: Entry) -> bool:
    """A table that the GM wrote or imported is changed where it stands. False if this is not one."""

    def swapped(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        def content(each: Entry) -> object:
            return each.title, each.columns, each.rows, each.steps, each.notes

        changes: dict[str, Any] = {"rows": edited.rows, "steps": edited.steps, "notes": edited.notes}
        return tuple(each._replace(**changes) if content(each) == content(entry) else each for each in entries)

    def in_pack(pack: Pack) -> Pack:
        rules = tuple(rule._replace(entries=swapped(rule.entries)) for rule in pack.rules)
        return pack._replace(entries=swapped(pack.entries), rules=rules)

    if entry.id in {each.id for each in change.rules.game.entries}:
        return False
    for name, pack in zip(change.state.packs, change.state.read_packs(), strict=True):
        if in_pack(pack) != pack:
            _rewrite(change, name, in_pack)
            return True
    return edited == entry


def _rewrite(change: Change, name: str, edit: Callable[[Pack], Pack]) -> None:
    packs = change.state.packs
    packs[name] = pack_text(edit(parse_pack(packs[name], name) if name in packs else Pack(name)))
