"""The players' handout: each house rule in force, with its credit and every figure that it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gmkit.printing.block import Block, Row, Text
from gmkit.printing.flow import flow
from gmkit.printing.measure import Measure
from gmkit.printing.plan import Plan
from gmkit.printing.selection import make_block, wanted_subjects, worded
from gmkit.printing.sheet import blank_page, numbered
from gmkit.printing.source import Source
from gmkit.reference import Entry, is_unconfirmed, marked
from gmkit.reference.reading import has_text
from gmkit.rules.changes import TableChange, table_changes

_SIZES = (12.0, 10.5, 9.5, 9.0)
_WIDEST_COLUMN = 330.0
"""Points. A longer line of prose is hard to follow."""
_GM = "Your GM"


def plan_handout(source: Source, measure: Measure) -> Plan:
    subjects, notes = wanted_subjects(source), list[str]()
    hidden = {item.id for item in source.layout.entries if item.hide}
    told = {
        key: blocks
        for key, blocks in handout_blocks(source, notes).items()
        if key not in hidden and (not subjects or source.entries[key].subject in subjects)
    }
    blocks = sorted((b for each in told.values() for b in each), key=lambda block: source.subjects.index(block.subject))
    if not blocks:
        nothing = Text("Nothing: no house rules are in force.")
        blocks = [Block("house-rules", "What changes from the book", notes=(nothing,))]
        notes.append("No house rule is on. Name some with --rules; `gmkit rules` lists them.")
    title = source.layout.title or f"{source.title} house rules"
    blank = blank_page(source, measure, title)
    blank = replace(blank, columns=1 + (blank.areas.body.width > _WIDEST_COLUMN and len(blocks) > 1))
    # The largest type that takes no more pages than the smallest.
    pages = min((flow(blocks, measure, blank, size) for size in _SIZES), key=len)
    return Plan(title, numbered(pages), notes, list(told), source.layout.booklet)


def handout_blocks(source: Source, notes: list[str]) -> dict[str, list[Block]]:
    """By the id that leaves them off: a house rule's, or that of a table which a pack changes outside any rule."""
    changes = table_changes(source.rules) if source.rules else []
    blocks: dict[str, list[Block]] = {}
    for key, entry in source.entries.items():
        if rule := source.house.get(key):
            own = [change for change in changes if change.by == key]
            summary = worded(source, entry.notes[0]) if rule.summary != rule.title else None
            block = _with_changes(source, Block(key, Text.of(rule.title).words, entry.subject, intro=summary), own)
            blocks[key] = [replace(block, credit=Text.of(rule.credit or _GM).words)]
            if key not in source.built_in_rules:
                blocks[key] += _own_tables(source, entry, notes)
        elif loose := [change for change in changes if change.table == key and change.by not in source.house]:
            block = Block(key, Text.of(entry.title).words, entry.subject, credit=_GM)
            blocks[key] = [_with_changes(source, block, loose)]
    return blocks


def _own_tables(source: Source, rule: Entry, notes: list[str]) -> Iterator[Block]:
    for entry in source.entries.values():
        if entry.rule == rule.id and entry is not rule and has_text(entry):
            yield replace(make_block(source, entry, notes), subject=rule.subject, house=False)


def _with_changes(source: Source, block: Block, changes: Sequence[TableChange]) -> Block:
    rows, reworded = [], []
    for table, group in groupby(changes, lambda change: change.table):
        title, own = source.entries[table].title, list(group)
        if table != block.key and any(change.what for change in own):
            rows.append(Row((Text.of(title), Text(""), Text("")), heads_section=True))
        for change in own:
            old, new = (_unmarked(source, text) for text in (change.old, change.new))
            if change.what:
                rows.append(Row((Text.of(change.what), old, new)))
            else:
                before = f" Before: {old.words}" if len(old.words) > 1 else ""
                reworded.append(new._replace(words=f"{title}: {new.words}{before}"))
    # A lone table's title stands in the header, where it saves a line.
    is_lone = bool(rows) and rows[0].heads_section and not any(row.heads_section for row in rows[1:])
    first = rows.pop(0).cells[0].words if is_lone else ""
    return replace(block, header=(first, "Before", "Now") if rows else (), rows=tuple(rows), notes=tuple(reworded))


def _unmarked(source: Source, text: str) -> Text:
    """Everything here is a change, so only the mark of an unconfirmed figure says anything."""
    return Text.of(marked(worded(source, text).words, unconfirmed=is_unconfirmed(text)))
