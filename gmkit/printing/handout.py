"""The players' handout: each house rule in force, in a line or two, with its credit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gmkit.printing.block import Block, Row, Text
from gmkit.printing.flow import flow
from gmkit.printing.measure import Measure
from gmkit.printing.plan import Plan
from gmkit.printing.selection import wanted_subjects
from gmkit.printing.sheet import blank_page, numbered
from gmkit.printing.source import Source
from gmkit.reference import Entry, changed_by

_SIZES = (12.0, 11.0, 10.0, 9.5, 9.0)
_GM = "Your GM"


class _Change(NamedTuple):
    subject: str
    title: str
    summary: str
    author: str


def plan_handout(source: Source, measure: Measure) -> Plan:
    subjects, notes = wanted_subjects(source), []
    hidden = {item.id for item in source.layout.entries if item.hide}
    entries = [e for e in source.entries.values() if e.id not in hidden and (not subjects or e.subject in subjects)]
    changes = [change for entry in entries for change in _changes(source, entry)]
    rows = []
    for subject, group in groupby(sorted(changes, key=lambda c: source.subjects.index(c.subject)), lambda c: c.subject):
        rows.append(Row((Text.of(subject), Text(""), Text("")), heads_section=True))
        rows += [Row(tuple(map(Text.of, change[1:]))) for change in group]
    credits = dict.fromkeys(rule.credit for key, rule in source.house.items() if rule.link and key not in hidden)
    block = Block(
        "house-rules",
        "What changes from the book",
        header=("House rule", "At this table", "By"),
        rows=tuple(rows),
        notes=() if rows else (Text("Nothing: no house rules are in force."),),
        credit=Text.of("; ".join(credits)).words,
    )
    if not rows:
        notes.append("No house rule is on. Name some with --rules; `gmkit rules` lists them.")
    title = source.layout.title or f"{source.title} house rules"
    blank = replace(blank_page(source, measure, title), columns=1)
    # The largest type that takes no more pages than the smallest.
    pages = min((flow([block], measure, blank, size, airy=True) for size in _SIZES), key=len)
    return Plan(title, numbered(pages), notes, [entry.id for entry in entries], source.layout.booklet)


def _changes(source: Source, entry: Entry) -> Iterator[_Change]:
    """The rule that this entry stands for, and what the GM's packs override in it outside any named rule."""

    def is_own(text: str) -> bool:
        return changed_by(text) not in (None, *source.house)

    if rule := source.house.get(entry.id):
        yield _Change(entry.subject, rule.title, rule.summary, rule.author or _GM)
    lines = []
    for cells in (cells for cells in entry.rows if any(map(is_own, cells))):
        pairs = zip(entry.columns[1:], cells[1:], strict=True)
        figures = ", ".join(f"{name} {cell}".strip() for name, cell in pairs if cell and is_own(cell))
        lines.append(f"{cells[0]}: {figures}" if figures else str(cells[0]))
    lines += filter(is_own, (*entry.steps, *entry.notes))
    if lines:
        yield _Change(entry.subject, entry.title, "\n".join(lines), _GM)
