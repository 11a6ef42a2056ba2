"""The lines of one table, as its cells."""

from dataclasses import dataclass, field
from itertools import pairwise

from gmkit.extract.found import Doubt
from gmkit.extract.page.columns import (
    Placed,
    dividers_of,
    extents,
    into_merged_cells,
    into_spanned_cells,
    is_aligned,
    place,
)
from gmkit.extract.page.header import header_lines, header_rows, reads_as_header
from gmkit.extract.page.model import Area, Drawing, Line, around
from gmkit.extract.page.rows import Row, Walls, cells_of, lift_spanning, rows_of, texts_of
from gmkit.extract.page.wording import is_marker


@dataclass(slots=True, eq=False)
class Grid:
    box: Area
    lines: list[Placed]
    dividers: list[float]
    row_lines: list[Row]
    """The lines of each row, but for a second level of header."""
    row_tops: list[float]
    columns: list[str]
    rows: list[list[str]]
    doubts: list[Doubt]
    title: str = ""
    title_box: Area | None = None
    notes: list[str] = field(default_factory=list)


def grid_of(lines: list[Line], drawing: Drawing) -> Grid:
    box = around(lines)
    region, drawing = drawing, drawing.near(box, lines[0].size)
    dividers = dividers_of(lines, drawing)
    placed = place(lines, dividers)
    spans = extents(placed, len(dividers) + 1)
    into_merged_cells(placed, spans, drawing)
    walls = Walls(drawing)
    count = header_lines(placed, walls)
    into_spanned_cells(placed[max(0, count - 1) :], spans)
    heads = header_rows(placed[:count], spans, walls, drawing) if count else []
    rows, doubtful = rows_of(placed[:count], placed[count:], [x1 - x0 for x0, x1 in spans], walls)
    _widen(box, region)
    texts = [_row_texts(row, spans, box) for row in rows]
    lift_spanning(rows, texts, [(x0 + x1) / 2 for x0, x1 in spans], walls)
    if not heads and len(rows) > 1 and (reads_as_header(texts) or _is_ruled_off(rows, walls)):
        heads = [texts.pop(0)]
        rows, doubtful = rows[1:], {at - 1 for at in doubtful if at}
    above = len(heads[1:])
    doubts = [Doubt("This row may be two, or part of the one above.", at + above) for at in sorted(doubtful)]
    for at, row in enumerate(rows):
        if len(cells_of(row)) > 1 and any(_runs_into_next(line, spans) for line in row):
            doubts.append(Doubt("A cell of this row runs across columns.", at + above))
    body = heads[1:] + texts
    for at, cells in enumerate(body):
        if any("\ufffd" in cell for cell in cells):
            doubts.append(Doubt("The PDF does not say which letter some glyphs of this row are.", at))
    tops = [row[0].line.top for row in rows]
    return Grid(box, placed, dividers, rows, tops, heads[0] if heads else [], body, doubts)


def _runs_into_next(line: Placed, spans: list[tuple[float, float]]) -> bool:
    """Whether a cell reaches the text of a later column, and not only the white before it."""
    return any(line.last[column] > column and cell.x1 > spans[column + 1][0] for column, cell in line.cells.items())


def _widen(box: Area, drawing: Drawing) -> None:
    """To the ends of the table's own rules or bands."""
    edges = [e for e in (*drawing.rules, *drawing.bands) if box.top < e.y < box.bottom and e.height < 0.7 * box.height]
    own = [edge for edge in edges if edge.x0 < box.x0 + 1 and box.x1 - 1 < edge.x1]
    if own:
        narrowest = min(own, key=lambda edge: edge.width)
        sides = [upright.x for upright in drawing.uprights if upright.shared_height(box) > 0]
        box.x0 = max([narrowest.x0, *(x for x in sides if x < box.x0)])
        box.x1 = min([narrowest.x1, *(x for x in sides if x > box.x1)])


def _row_texts(row: Row, spans: list[tuple[float, float]], box: Area) -> list[str]:
    """A label centred across the table heads a section, and so stands in the first column."""
    texts = texts_of(row, len(spans))
    phrase = row[0].line.phrases[0]
    centred = min(abs(phrase.x - x) for x in (box.x, (spans[0][0] + spans[-1][1]) / 2)) < 1.5 * phrase.size
    if sum(map(bool, texts)) == 1 and centred and (row[0].spans or phrase.bold or phrase.style.italic):
        return sorted(texts, key=lambda text: not text)
    return texts


def _is_ruled_off(rows: list[Row], walls: Walls) -> bool:
    ruled = [walls.part(upper[-1], lower[0]) for upper, lower in pairwise(rows)]
    return len(ruled) > 2 and ruled[0] and not any(ruled[1:])


def is_table(grid: Grid) -> bool:
    """As against a list, justified prose, or labels that happen to stand side by side."""
    rows = [grid.columns, *grid.rows] if grid.columns else grid.rows
    filled = [row for row in rows if sum(map(bool, row)) > 1]
    if len(filled) < 2 or sum(line.spans for line in grid.lines) > 0.5 * len(grid.lines):
        return False
    if not grid.columns and sum(len(cell) for row in rows for cell in row) < 12:
        return False
    firsts = [row[0] for row in grid.rows if row[0]]
    listed = sum(map(is_marker, firsts)) > 0.6 * len(firsts) or (len(set(firsts)) == 1 and len(firsts[0]) == 1)
    if listed and not grid.columns and sum(sum(map(bool, row)) > 2 for row in rows) < 0.5 * len(rows):
        return False
    return _alignment(grid) >= (0.5 if grid.columns else 0.7)


def _alignment(grid: Grid) -> float:
    """The share of cells that line up with another of their column."""
    if grid.columns and len(grid.rows) == 1 and grid.lines[0].line.bold:
        return 1
    columns = cells_of(grid.lines)
    lined = [
        any(is_aligned(phrase, other) for other in phrases[:30] if other is not phrase)
        for column, phrases in columns.items()
        if column or len(columns) > 2
        for phrase in phrases[:30]
    ]
    return sum(lined) / (len(lined) or 1)
