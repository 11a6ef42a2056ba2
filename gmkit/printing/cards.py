"""Cards: one for each row of a deck's tables, or for a whole entry, edge to edge so that one cut serves two."""

from collections.abc import Iterator
from dataclasses import replace

from gmkit.errors import InputError
from gmkit.printing import metrics
from gmkit.printing.block import Block, Text, Tile
from gmkit.printing.board import Placed
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.paper import MM, Box, Size, cut_marks, page_frame, read_size
from gmkit.printing.plan import Page, Plan, furniture
from gmkit.printing.selection import choose, make_block
from gmkit.printing.source import Source
from gmkit.printing.split import split
from gmkit.reference import Entry
from gmkit.text import pick

INSET, KICKER_HEIGHT = 3.5 * MM, 11.0
_SIZES = (11.0, 10.5, 10.0, 9.5, USUAL, 8.5, FLOOR)
_TILE_EMS = 5.0
"""A value or label wider than this stands in a row of its own, not in a tile."""


def plan_cards(source: Source, measure: Measure) -> Plan:
    layout, notes = source.layout, list[str]()
    offered = [entry.cards for entry in source.entries.values() if entry.cards]
    decks = {pick(deck, offered, "decks") for deck in layout.decks}
    chosen = choose(source, lambda entry: bool(entry.cards) or (entry.id in source.from_packs and not decks), notes)
    entries = [each.entry for each in chosen if not decks or each.entry.cards in decks or not each.entry.cards]
    card = read_size(layout.card, "card")
    width, height = card.width - 2 * INSET, card.height - 2 * INSET - KICKER_HEIGHT
    faces = [
        (part, size, kicker)
        for entry in entries
        for block, kicker, extra in _cards(source, entry, notes)
        for part, size in _fitted(block, extra, measure, width, height)
    ]
    if not faces:
        raise InputError("There is nothing to print: no entry is chosen, and no table names a deck of cards.")
    blank, slots = _sheet(source, measure, card)
    pages = []
    for start in range(0, len(faces), len(slots)):
        page = replace(blank, name=f"Page {len(pages) + 1}", placed=[], cards=[], fill=0.0)
        for slot, (block, size, kicker) in zip(slots, faces[start : start + len(slots)], strict=False):
            shape, body = measure.shape(block, width, size), blank.furniture.body
            page.placed.append(Placed(shape, slot.x - body.x + INSET, slot.y - body.y + INSET, height))
            page.cards.append((slot, metrics.shortened(kicker, width / FLOOR / measure.wider)))
            page.fill += 1 / len(slots)
        pages.append(page)
    running_on = dict.fromkeys(block.title for block, _, _ in faces if block.continued)
    notes += [f"Continued on a further card: {'; '.join(running_on)}"] * bool(running_on)
    return Plan(layout.title or f"{source.title} cards", pages, notes)


def _sheet(source: Source, measure: Measure, card: Size) -> tuple[Page, list[Box]]:
    """The paper turned whichever way holds more cards inside its margin, and where each lies."""
    margin, ways = source.layout.margin * MM, []
    for landscape in (False, True):
        frame = page_frame(read_size(source.layout.paper, "paper").turned(landscape), margin)
        room = furniture(frame.inner, source.notice, measure.wider, head=False, ruler=True)
        ways.append((frame, room, int(room.body.width / card.width), int(room.body.height / card.height)))
    frame, room, across, down = max(ways, key=lambda way: way[2] * way[3])
    if not across * down:
        raise InputError(f"A {source.layout.card} card does not fit inside the margins of {source.layout.paper} paper.")
    wide, tall, body = across * card.width, down * card.height, room.body
    grid = Box(body.x + (body.width - wide) / 2, body.y + (body.height - tall) / 2, wide, tall)
    slots = [Box(grid.x + x * card.width, grid.y + y * card.height, *card) for y in range(down) for x in range(across)]
    return Page(frame, room, "", marks=cut_marks(grid, body, across, down)), slots


def _cards(source: Source, entry: Entry, notes: list[str]) -> Iterator[tuple[Block, str, tuple[Text, ...]]]:
    """Each card, the line at its foot, and the notes to add if it has room."""
    if not entry.cards or not entry.rows or len(entry.columns) < 2:
        yield make_block(source, entry, notes), entry.subject, ()
        return
    for number, row in enumerate(entry.named_rows()):
        card = make_block(source, entry._replace(rows=(row.cells,), steps=(), picture=""), notes)
        fields = list(zip(card.header, card.rows[0].cells, strict=True))
        # A table that is rolled on has the die's figure first, and the name beside it.
        named = 1 if not any(map(str.isalpha, row.label)) and any(map(str.isalpha, row.cells[1])) else 0
        name = fields.pop(named)[1]
        short = [Tile(label, value) for label, value in fields if value.words and _fits_a_tile(label, value)]
        long = [(label, value) for label, value in fields if value.words and not _fits_a_tile(label, value)]
        block = replace(
            card,
            key=f"{entry.id}/{number}",
            title=name.whole,
            tiles=tuple(short),
            header=(),
            rows=(),
            notes=tuple(value._replace(lead=label) for label, value in long),
        )
        yield block, " · ".join(filter(None, (card.title, Text.of(row.section).words))), card.notes


def _fits_a_tile(label: str, value: Text) -> bool:
    return (
        "\n" not in label + value.words and metrics.width(value.whole, True) <= _TILE_EMS >= metrics.width(label) / 1.4
    )


def _fitted(
    block: Block, extra: tuple[Text, ...], measure: Measure, width: float, height: float
) -> list[tuple[Block, float]]:
    """In the largest type that holds it; the table's notes come along only at the usual size or above."""
    with_notes = replace(block, notes=block.notes + extra)
    for version, size in [*((with_notes, s) for s in _SIZES if s >= USUAL), *((block, s) for s in _SIZES)]:
        shape = measure.shape(version, width, size)
        if shape.height <= height and shape.whole_words:
            return [(version, size)]
    return [(part, FLOOR) for part in split(with_notes, measure, width, height, FLOOR)]
