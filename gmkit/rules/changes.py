"""What house rules and packs changed in the tables: each figure as it was, beside what it is now."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from gmkit.reference import Entry, Row, changed_by, marked
from gmkit.reference.entry import as_written
from gmkit.reference.quoting import with_quotes_filled
from gmkit.reference.reading import in_words, shown_columns
from gmkit.rules.ruleset import Ruleset
from gmkit.text import slug

NOTHING, DROPPED, RENAMED = "-", "dropped", "Name"
_ALIKE = 0.6
"""How much of two sentences must match for one to count as the other reworded."""
_LONG_LIST = 5
"""Of a cell that lists this many things, only those that come or go are told."""
_LONGEST_FIGURE = 45
"""Characters. A longer cell is prose."""
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


class TableChange(NamedTuple):
    by: str
    """A house rule's id, or the name of a pack."""
    table: str
    what: str
    old: str
    new: str
    is_prose: bool = False


def table_changes(rules: Ruleset) -> list[TableChange]:
    """In the order of the reference. A figure that several have changed is told once, under the last of them."""
    built_in = {rule.id for rule in rules.game.house_rules}
    unchanged = with_quotes_filled(rules.before_overrides, built_in | {entry.id for entry in rules.game.entries})
    found: list[TableChange] = []
    for key, entry in rules.entries.items():
        if rules.before_overrides[key] is not entry:
            rows = _row_changes(rules, unchanged[key], entry)
            found += (change for change in rows if change.by not in built_in or not _is_wording(change))
            found += _text_changes(unchanged[key], entry, built_in)
    return found


def _is_wording(change: TableChange) -> bool:
    """A built-in rule's summary tells such a change better."""
    return change.what == RENAMED or change.is_prose


def _row_changes(rules: Ruleset, before: Entry, entry: Entry) -> Iterator[TableChange]:
    old_rows = {row.name: row for row in before.named_rows()}
    for row in entry.named_rows():
        old = old_rows.pop(row.name, None)
        if old is None:
            is_prose = any(len(cell) > _LONGEST_FIGURE for cell in row.cells)
            yield TableChange(changed_by(row.label) or "", entry.id, _label(row), NOTHING, _figures(row), is_prose)
        else:
            yield from _cell_changes(old, row)
    for row in old_rows.values():
        yield TableChange(_dropped_by(rules, row), entry.id, _label(row), _figures(row), DROPPED)


def _cell_changes(old: Row, row: Row) -> Iterator[TableChange]:
    entry = row.table
    for at, (was, now) in enumerate(zip(old.cells, row.cells, strict=True)):
        by = changed_by(now)
        if not by or as_written(was) == as_written(now):
            continue
        what = _label(old)
        if at and len(entry.columns) > 2:
            what += f": {_heading(entry, at)}"
        was, now = in_words(entry, was), in_words(entry, now)
        if at == 0:
            yield TableChange(by, entry.id, RENAMED, was, now)
        elif was.count(", ") >= _LONG_LIST:
            before, after = was.split(", "), now.split(", ")
            gone, come = ", ".join(p for p in before if p not in after), ", ".join(p for p in after if p not in before)
            yield TableChange(by, entry.id, what, gone or NOTHING, f"also {come}" if come else DROPPED)
        else:
            yield TableChange(by, entry.id, what, was or NOTHING, now or NOTHING, len(now) > _LONGEST_FIGURE)


def _text_changes(before: Entry, entry: Entry, built_in: set[str]) -> Iterator[TableChange]:
    """A built-in rule's summary tells its new wording, so of that only a changed figure is told here."""
    old_texts, new_texts = (*before.steps, *before.notes), (*entry.steps, *entry.notes)
    kept = set(map(as_written, old_texts)) & set(map(as_written, new_texts))
    old, new = _sentences(old_texts, kept), _sentences(new_texts, kept)
    gone = [sentence for sentence in old if sentence not in new]
    for sentence in (each for each in new if each not in old):
        by = changed_by(sentence) or ""
        was = max(gone, key=lambda other: _likeness(other, sentence), default="")
        if _likeness(was, sentence) >= _ALIKE:
            gone.remove(was)
        else:
            was = ""
        if by not in built_in or (was and _numbers(was) and _numbers(was) != _numbers(sentence)):
            yield TableChange(by, entry.id, "", was or NOTHING, sentence)


def _sentences(texts: Sequence[str], kept: set[str]) -> list[str]:
    changed = [text for text in texts if as_written(text) not in kept]
    return [marked(part, rule=changed_by(text)) for text in changed for part in _SENTENCE_END.split(text)]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.split(), other.split()).ratio()


def _numbers(sentence: str) -> list[str]:
    return re.findall(r"\d+", sentence)


def _label(row: Row) -> str:
    return str(in_words(row.table, row.label))


def _heading(entry: Entry, column: int) -> str:
    return in_words(entry, entry.columns[column]).partition("\n")[0]


def _figures(row: Row) -> str:
    entry = row.table
    if len(entry.columns) == 2:
        return in_words(entry, row.text())
    cells = [(at, in_words(entry, row.cells[at])) for at in shown_columns(entry)[1:]]
    return "; ".join(f"{_heading(entry, at)} {cell}".strip() for at, cell in cells if cell not in ("", "-"))


def _dropped_by(rules: Ruleset, row: Row) -> str:
    for name, pack in [*((rule.id, rule.pack) for rule in rules.on), *((pack.name, pack) for pack in rules.packs)]:
        for override in pack.overrides:
            if override.remove and (override.table, slug(override.row)) == (row.table.id, slug(row.name)):
                return name
    return ""
