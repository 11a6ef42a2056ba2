"""Parts the lines of a region into tables and the text between them."""

from gmkit.extract.page.asides import without_aside
from gmkit.extract.page.false_tables import as_prose
from gmkit.extract.page.flow import Flow
from gmkit.extract.page.gaps import regapped
from gmkit.extract.page.grid import Grid, grid_of, is_table
from gmkit.extract.page.model import Area, Drawing, Line, around
from gmkit.extract.page.stat_lines import stat_table
from gmkit.extract.page.table_end import grown
from gmkit.extract.page.table_start import start_of
from gmkit.extract.page.wording import is_marker

_WORTH_ANOTHER_TRY = 12
"""A run of fewer lines that is no table is tried again from its second line."""
_WORDS_ACROSS = 4


def blocks_of(lines: list[Line], drawing: Drawing) -> list[Grid | Line]:
    """From the top down: each table, and each line that is in none."""
    lines = regapped(lines)
    box, size = around(lines), lines[0].size
    near = drawing.near(box, 2 * size)
    # A table's side may stand well off its text, and is all that ends it where rules run on into a neighbour.
    near.uprights = drawing.near(Area(box.x0 - 12 * size, box.top, box.x1 + 12 * size, box.bottom), 2 * size).uprights
    flow = Flow(lines, near)
    blocks: list[Grid | Line] = []
    at = free = 0
    while at < len(lines):
        if stats := stat_table(lines, at):
            blocks += [*lines[free:at], stats]
            at = free = at + len(stats.lines)
            continue
        if not flow.gaps[at] or _is_list_item(lines[at]):
            at += 1
            continue
        rows, end = grown(flow, at, free)
        if _stands_above(flow, rows):
            at += 1
            continue
        start = start_of(flow, rows, free)
        grid = grid_of(lines[start:end], flow.drawing) if end - start > 1 else None
        if grid and is_table(grid):
            blocks += lines[free:start]
            blocks += as_prose(grid) or [without_aside(grid, flow.drawing)]
            at = free = end
        else:
            at = at + 1 if end - at < _WORTH_ANOTHER_TRY else end
    return [*blocks, *lines[free:]]


def _stands_above(flow: Flow, rows: list[int]) -> bool:
    """Whether the first line is a title or a sentence that happens to have a gap, and runs across the columns."""
    first = flow.lines[rows[0]].phrases[0]
    return len(rows) > 2 and len(first.words) >= _WORDS_ACROSS and flow.crosses(first, rows[1:5])


def _is_list_item(line: Line) -> bool:
    marker, *rest = line.phrases
    return bool(rest) and is_marker(marker.text) and (len(rest) == 1 or len(rest[0].words) > 3)
