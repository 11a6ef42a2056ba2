"""What each card says: a block for each row of a deck's table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmkit.printing import metrics
from gmkit.printing.block import Block, Boxes, Row, Text, Tile
from gmkit.printing.game_prints import Deck
from gmkit.printing.measure import tile_width
from gmkit.printing.npc_cards import npc_block
from gmkit.printing.selection import make_block
from gmkit.printing.source import Source
from gmkit.printing.split import unfolded
from gmkit.reference import Entry
from gmkit.reference import Row as TableRow
from gmkit.reference.entry import is_section, leading_number

_WIDEST_TILE, _WIDEST_PAIR = 8.6, 10.0
"""In ems. A wider value stands under its label."""
_EFFECT = "Effect"
_LONGEST_HEADLINE = 90
"""Characters. An effect up to this long is the largest text on its card."""
_MOST_ROUNDS, _ROUNDS_IN_A_GROUP = 50, 5


class Face(NamedTuple):
    block: Block
    foot: str
    aside: Block | None = None
    """Its table's steps and notes, which stand small at the foot where there is room."""


class _Field(NamedTuple):
    label: str
    cells: Sequence[Text]
    width: float
    """That of its tile; 0 for words."""


def faces(source: Source, entry: Entry, notes: list[str]) -> Iterator[Face]:
    deck = source.prints.decks.get(entry.id, Deck())
    if not entry.cards or not entry.rows or len(entry.columns) < 2:
        yield Face(make_block(source, entry, notes), entry.subject)
    elif deck.together:
        yield from _lists(source, entry, notes)
    else:
        columns, rows = unfolded(entry.columns, entry.rows)
        yield from _row_faces(source, entry._replace(columns=columns, rows=rows, picture=""), deck, notes)


def _lists(source: Source, entry: Entry, notes: list[str]) -> Iterator[Face]:
    """A card for each section."""
    sections: dict[str, list[tuple[str, ...]]] = {}
    for row in entry.named_rows():
        sections.setdefault(row.section, []).append(row.cells)
    for number, (section, rows) in enumerate(sections.items()):
        whole = make_block(source, entry._replace(rows=tuple(rows), title=section or entry.title, picture=""), notes)
        block = replace(whole, key=f"{entry.id}/{number}", steps=(), notes=())
        yield Face(block, entry.title, _aside(block, whole.notes, whole))


def _row_faces(source: Source, entry: Entry, deck: Deck, notes: list[str]) -> Iterator[Face]:
    rows = [row for row in entry.named_rows() if not is_section(row.cells)]
    blocks = [make_block(source, entry._replace(rows=(row.cells,)), notes) for row in rows]
    if not blocks:
        return
    columns = list(zip(*(block.rows[0].cells for block in blocks), strict=True))
    # A table that is rolled on has the die's figure first, and the name beside it.
    named = 0 if any(c.isalpha() for cell in columns[0] for c in cell.words) else 1
    labelled = [pair for at, pair in enumerate(zip(blocks[0].header, columns, strict=True)) if at != named]
    fields = [field for label, cells in labelled for field in _fields(label, cells)]
    for number, (row, whole) in enumerate(zip(rows, blocks, strict=True)):
        key, who = f"{entry.id}/{number}", source.person(row.label) if entry.cards == "npcs" else None
        if who and source.rules:
            yield Face(npc_block(source.rules, who, key, entry.subject), whole.title)
            continue
        titled = replace(whole, key=key, title=columns[named][number].whole or whole.title)
        block = _with_extras(source, _laid_out(titled, fields, number), row, deck)
        others = [other.label for other in rows if other is not row]
        own_notes = [note for note in whole.notes if _names(note, [row.label]) or not _names(note, others)]
        foot = " · ".join(filter(None, (whole.title, Text.of(row.section).words)))
        yield Face(block, foot, _aside(block, own_notes, whole))


def _names(note: Text, labels: Sequence[str]) -> bool:
    """A note that names rows belongs on their cards alone."""
    return any(re.search(rf"(?<!\w){re.escape(label)}(?!\w)", note.words) for label in labels if label in note.words)


def _aside(block: Block, notes: Sequence[Text], whole: Block) -> Block | None:
    if not notes and not whole.steps:
        return None
    return Block(f"{block.key}/notes", "", block.subject, steps=whole.steps, notes=tuple(notes))


def _laid_out(block: Block, fields: Sequence[_Field], number: int) -> Block:
    """Figures are tiles, short words stand beside their label and long ones under it, and the effect comes first."""
    headline, tiles, pairs, passages = None, [], [], []
    for label, cells, width in fields:
        value = cells[number]
        if label == _EFFECT and 0 < len(value.words) <= _LONGEST_HEADLINE:
            headline = value._replace(words=value.words[0].upper() + value.words[1:])
        elif value.whole in ("", "-"):
            continue
        elif width:
            tiles.append(Tile(label, value, width))
        elif all(metrics.width(cell.whole) <= _WIDEST_PAIR for cell in cells):
            pairs.append(Row((Text(label), value)))
        else:
            passages.append(value._replace(lead=label))
    return replace(
        block, headline=headline, tiles=tuple(tiles), steps=(), header=(), rows=tuple(pairs), pairs=True,
        notes=tuple(passages),
    )  # fmt: skip


def _with_extras(source: Source, block: Block, shown: TableRow, deck: Deck) -> Block:
    """With what the game's other tables say about the row: its ranges, its rounds, what it does."""
    row = source.rules.table(shown.table.id).find(shown.label) if source.rules and deck != Deck() else None
    if row is None:
        return block
    keys = [key for cell in row.cells for key in ([cell] if cell in deck.says else cell.split(", "))]
    said = [source.filled(row.table, deck.says[key]) for key in keys if key in deck.says]
    notes = (*block.notes, *map(Text.of, filter(None, said)))
    rounds = (leading_number(row.text(deck.rounds)) or 0) if deck.rounds else 0
    boxes = [Boxes("Rounds", rounds, tuple(range(0, rounds, _ROUNDS_IN_A_GROUP)))] if 1 < rounds <= _MOST_ROUNDS else []
    block = replace(block, notes=notes, boxes=tuple(boxes))
    ranges = source.entries[deck.ranges] if deck.ranges else None
    limits = ranges.find(row.text(deck.ranges_by) if deck.ranges_by else row.name) if ranges else None
    if ranges is None or limits is None:
        return block
    # The labelled words give their place to the ranges, and stand in one line under the title.
    words = " · ".join(f"{pair.cells[0].words}:\xa0{pair.cells[1].whole}" for pair in block.rows)
    bands = [(name, cell) for name, cell in zip(ranges.columns[1:], limits.cells[1:], strict=True) if cell != "-"]
    return replace(
        block,
        intro=Text(words) if words else None,
        header=deck.ranges_header,
        rows=tuple(Row((Text(" ".join(name.split())), Text.of(cell))) for name, cell in bands),
        pairs=False,
    )


def _fields(label: str, cells: Sequence[Text]) -> Iterator[_Field]:
    """ "B Q S" over "4 3 5" is three columns."""
    labels, parts = label.split(), [cell.words.split() for cell in cells]
    if len(labels) > 2 and all(len(words) == len(labels) and max(map(len, words)) < 4 for words in parts):
        for at, part in enumerate(labels):
            yield from _fields(part, [Text(words[at], cell.marks) for words, cell in zip(parts, cells, strict=True)])
        return
    width = tile_width(label, cells)
    has_figures = 3 * sum(any(map(str.isdigit, cell.words)) for cell in cells) >= sum(bool(c.words) for c in cells)
    one_line = not any("\n" in text for text in (label, *(cell.words for cell in cells)))
    widest = _WIDEST_TILE if has_figures else _WIDEST_TILE / 1.8
    yield _Field(label, cells, width if one_line and width <= widest else 0.0)
