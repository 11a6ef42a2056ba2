"""Quick-reference sheets: every entry, subject by subject, behind a table of contents."""

from dataclasses import replace
from itertools import groupby

from gmkit.errors import InputError
from gmkit.printing.block import Block, Row, Text
from gmkit.printing.board import column_count
from gmkit.printing.flow import flow
from gmkit.printing.measure import USUAL, Measure
from gmkit.printing.paper import MM, Size, page_frame, read_size
from gmkit.printing.plan import Page, Plan, furniture
from gmkit.printing.selection import by_subject, choose, make_block
from gmkit.printing.source import Source

CONTENTS = "Contents"
_LEAST_FOR_CONTENTS = 3
"""Pages."""


def plan_sheet(source: Source, measure: Measure) -> Plan:
    notes: list[str] = []
    blocks = [make_block(source, c.entry, notes) for c in by_subject(source, choose(source, lambda _: True, notes))]
    if not blocks:
        raise InputError("There is nothing to print: no entry is chosen.")
    title = source.layout.title or f"{source.title} quick reference"
    pages = flowing_pages(source, measure, title, blocks)
    if len(pages) >= _LEAST_FOR_CONTENTS:
        # A page number's width does not change the contents' shape, so a draft tells how many pages they take.
        count = len(flowing_pages(source, measure, title, [_contents(pages, 0)]))
        while len(front := flowing_pages(source, measure, title, [_contents(pages, count)])) > count:
            count = len(front)
        pages = [*front, *[replace(front[0], placed=[], bands=[])] * (count - len(front)), *pages]
    return Plan(title, numbered(pages), notes, source.layout.booklet)


def flowing_pages(
    source: Source, measure: Measure, title: str, blocks: list[Block], size: float = USUAL, fewer_columns: int = 0
) -> list[Page]:
    layout = source.layout
    paper = read_size(layout.paper, "paper").turned(layout.landscape or layout.booklet)
    frame = page_frame(Size(paper.width / 2, paper.height) if layout.booklet else paper, layout.margin * MM)
    room = furniture(frame.inner, source.notice, measure.wider)
    columns = min(layout.columns or max(1, column_count(room.body.width) - fewer_columns), int(room.body.width / 90))
    return flow(blocks, measure, lambda: Page(frame, room, "", heads=[title], columns=columns), columns, size)


def numbered(pages: list[Page]) -> list[Page]:
    return [replace(page, name=f"Page {number}") for number, page in enumerate(pages, 1)]


def _contents(pages: list[Page], before: int) -> Block:
    starts = [
        (placed.shape.block, number)
        for number, page in enumerate(pages, before + 1)
        for placed in page.placed
        if not placed.shape.block.continued
    ]
    rows = []
    for subject, group in groupby(starts, lambda start: start[0].subject):
        rows.append(Row((Text.of(subject), Text("")), heads_section=True))
        for block, number in sorted(group, key=lambda start: start[0].title.casefold()):
            rows.append(Row((Text(block.heading), Text(str(number)))))
    return Block(CONTENTS, "Entries by subject", CONTENTS, header=("Entry", "Page"), rows=tuple(rows))
