"""Quick-reference sheets: every entry, subject by subject, behind a table of contents."""

from dataclasses import replace
from itertools import groupby

from gmkit.printing.block import Block, Row, Text
from gmkit.printing.flow import flow
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.packing import ColumnPacker, column_count
from gmkit.printing.paper import MM, Size, page_frame, read_size
from gmkit.printing.plan import Page, Plan, page_areas
from gmkit.printing.selection import NothingChosenError, by_subject, choose, make_block
from gmkit.printing.source import Source

CONTENTS = "Contents"
_LEAST_FOR_CONTENTS = 2
"""Pages."""
_STRAY = 0.4
"""A last page that is less full than this is worth slightly smaller type to be rid of."""
_MOST_TO_RESET = 40
"""Pages. A longer sheet is not flowed a second time."""
_SIZE_STEP = 0.25


def plan_sheet(source: Source, measure: Measure) -> Plan:
    notes: list[str] = []
    entries = [each.entry for each in by_subject(source, choose(source, lambda _: True, notes))]
    at_hand = {entry.id for entry in entries}
    blocks = [make_block(source, entry, notes, at_hand=at_hand) for entry in entries]
    if not blocks:
        raise NothingChosenError()
    title = source.layout.title or f"{source.title} quick reference"
    room = blank_page(source, measure, title)
    body = ColumnPacker(measure, room.areas.body.width, room.areas.body.height, room.columns, USUAL)
    if sum(min(body.share(block), 2.0) for block in blocks) > _LEAST_FOR_CONTENTS:
        blocks.insert(0, _contents(blocks))
    pages = numbered(_full_pages(blocks, measure, room))
    _fill_in_contents(pages, measure)
    return Plan(title, pages, notes, [block.key for block in blocks], source.layout.booklet)


def _full_pages(blocks: list[Block], measure: Measure, blank: Page) -> list[Page]:
    usual = pages = flow(blocks, measure, blank)
    size = USUAL
    while 1 < len(pages) <= _MOST_TO_RESET and pages[-1].fill < _STRAY and size > FLOOR:
        size -= _SIZE_STEP
        pages = flow(blocks, measure, blank, size)
    return usual if pages[-1].fill < _STRAY and len(pages) >= len(usual) else pages


def blank_page(source: Source, measure: Measure, title: str) -> Page:
    layout = source.layout
    paper = read_size(layout.paper, "paper").turned(layout.landscape or layout.booklet)
    frame = page_frame(Size(paper.width / 2, paper.height) if layout.booklet else paper, layout.margin * MM)
    room = page_areas(frame.inner, source.notice, measure.wider)
    return Page(frame, room, "", heads=[title], columns=column_count(room.body.width, layout.columns))


def numbered(pages: list[Page]) -> list[Page]:
    return [replace(page, name=f"Page {number}") for number, page in enumerate(pages, 1)]


def _contents(blocks: list[Block]) -> Block:
    """Its page numbers come later. They cannot change its shape, since their column's name is wider than they are."""
    rows = []
    for subject, group in groupby(blocks, lambda block: block.subject):
        rows.append(Row((Text.of(subject), Text("")), heads_section=True))
        in_order = sorted(group, key=lambda block: block.title.casefold())
        rows += [Row((Text(block.heading[:150]), Text("0")), refers_to=block.key) for block in in_order]
    return Block(CONTENTS, CONTENTS, header=("Entry", "Page"), rows=tuple(rows))


def _fill_in_contents(pages: list[Page], measure: Measure) -> None:
    starts = {p.shape.block.key: n for n, page in reversed(list(enumerate(pages, 1))) for p in page.placed}
    for page in pages:
        for at, placed in enumerate(page.placed):
            if any(row.refers_to for row in placed.shape.block.rows):
                rows = tuple(
                    row._replace(cells=(row.cells[0], Text(str(starts[row.refers_to])))) if row.refers_to else row
                    for row in placed.shape.block.rows
                )
                block = replace(placed.shape.block, rows=rows)
                page.placed[at] = placed._replace(shape=measure.shape(block, placed.shape.width, placed.shape.size))
