"""What may be wrong with a finished table. Each check is the trace that one kind of mistake leaves."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from gmkit.extract.found import Doubt
from gmkit.extract.page.columns import is_aligned
from gmkit.extract.page.flow import LARGER
from gmkit.extract.page.folds import one_part
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import Line, Phrase, around
from gmkit.extract.page.rows import Row, are_stacked_figures, cells_of
from gmkit.extract.page.wording import is_figure, is_footnote, is_sentence, starts_low

_MOST = 0.75
_FEW = 0.25
# In words.
_LONGEST_HEAD = 7
_SHORT = 3
# In ems.
_WIDE_GAP = 1.5
_NARROW_GAP = 0.45
_SAME_SPACING = 0.35
_LEVEL = 0.15
_NEIGHBOUR = 6
_NEXT_LINE = 2


def doubts_of(grid: Grid, loose: list[Line]) -> list[Doubt]:
    """Of a table, or one part of a folded one. `loose` are the page's lines that are in no table."""
    found = [
        *_about_header(grid),
        *_about_columns(grid),
        *_about_rows(grid),
        *_about_edges(grid, [line for line in loose if line.shared_width(grid.box) > 0]),
    ]
    return list(dict.fromkeys([*grid.doubts, *found]))


def _about_header(grid: Grid) -> Iterator[Doubt]:
    heads = grid.columns
    if not heads:
        return
    if not all(heads[1:]) and not _spans_are_plain(grid):
        yield Doubt("A column has no head of its own. Check that each head stands over the right columns.")
    if any(len(head.split()) > _LONGEST_HEAD for head in heads):
        yield Doubt("The heads may be a first row, or hold a title.")


def _spans_are_plain(grid: Grid) -> bool:
    """Whether each head that spans columns is centred on them, and each of them has a head beneath it."""
    if len(grid.rows) == len(grid.row_lines):
        return False
    starts = [at for at, head in enumerate(grid.columns) if head]
    phrases = [phrase for placed in grid.lines for phrase in placed.line.phrases]
    body = cells_of(placed for row in grid.row_lines for placed in row if not placed.spans)
    for start, end in pairwise([*starts, len(grid.columns)]):
        if end - start > 1:
            head = next((phrase for phrase in phrases if grid.columns[start].endswith(phrase.text)), None)
            cells = [phrase for column in range(start, end) for phrase in body.get(column, ())]
            if not (head and cells and all(grid.rows[0][start:end])):
                return False
            if abs(head.x - around(cells).x) > around(cells).width / (end - start) / 2:
                return False
    return not any(grid.rows[0][: starts[0]][1:])


def _about_columns(grid: Grid) -> Iterator[Doubt]:
    rows = [row for row in grid.rows if sum(map(bool, row)) > 1]
    columns = list(zip(*rows, strict=True))
    folded = len(one_part(grid.columns)) < len(grid.columns)
    for number, cells in enumerate(columns, 1):
        headed = bool(grid.columns and grid.columns[number - 1])
        if sum(map(bool, cells)) <= (0 if headed else _FEW * len(cells)):
            yield Doubt(f"Column {number} is nearly empty: it may be part of the next, or text beside the table.")
    if len(columns) > 2 and rows and not folded and _ends_unevenly(grid.rows):
        yield Doubt("Some columns end before the others: these may be two tables side by side.")
    gaps = [b.x0 - a.x1 for placed in grid.lines for a, b in pairwise(p for _, p in sorted(placed.cells.items()))]
    if gaps and median(gaps) < _NARROW_GAP * grid.lines[-1].line.size and not grid.columns:
        yield Doubt("Little more than a space parts these columns.")


def _ends_unevenly(rows: list[list[str]]) -> bool:
    """Whether the last row is empty at one end, in columns that the other rows fill."""
    full = [sum(map(bool, cells)) > 0.5 * len(rows) for cells in zip(*rows, strict=True)]
    last = rows[-1]
    return (full[0] and not last[0]) or (len(last) > 3 and all(full[-2:]) and not any(last[-2:]))


def _about_rows(grid: Grid) -> Iterator[Doubt]:
    first = len(grid.rows) - len(grid.row_lines)
    size = median(placed.line.size for placed in grid.lines)
    counted = [_is_mostly_figures(cells) for cells in zip(*grid.rows, strict=True)]
    capitals = [sum(map(starts_low, cells)) < _FEW * len(cells) for cells in zip(*grid.rows, strict=True)]
    grouped = sum(not row[0] for row in grid.rows) > len(grid.rows) / 2
    for at, (texts, lines) in enumerate(zip(grid.rows[first:], grid.row_lines, strict=True), first):
        cells = cells_of(lines)
        filled = [column for column, text in enumerate(texts) if text]
        if _holds_rows(cells):
            yield Doubt("This row may be several.", at)
        elif any(_has_wide_gap(phrase) for cell in cells.values() for phrase in cell):
            yield Doubt("A cell of this row has a wide gap in it, and may be two.", at)
        elif len(filled) < len(texts) and all(starts_low(texts[c]) and capitals[c] for c in filled):
            yield Doubt("This row may be the end of the one above.", at)
        elif len(filled) == 1 and not grouped and (at == len(grid.rows) - 1 or is_sentence(texts[filled[0]])):
            yield Doubt("This row may be a note or a title.", at)
        elif len(filled) == 1 and _is_title_like(lines, size, grid):
            yield Doubt("This row may be the title of another table.", at)
        elif at and len(filled) > 1 and _is_header_like(texts, lines, counted, grid):
            yield Doubt("This row may be the header of another table.", at)


def _is_mostly_figures(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 2 and sum(map(is_figure, filled)) >= _MOST * len(filled)


def _holds_rows(cells: dict[int, list[Phrase]]) -> bool:
    """Figures one under another in a cell, or lines that each start anew in every cell of several."""
    if any(are_stacked_figures(a, b) and len(a.words) < _SHORT for cell in cells.values() for a, b in pairwise(cell)):
        return True
    depths = [len(cell) for cell in cells.values() if len(cell) > 1 and all(map(_is_whole_entry, cell))]
    alike = len(depths) > len(set(depths)) and (len(depths) == len(cells) or max(depths) > 2)
    return alike or max(depths, default=0) > _SHORT


def _is_whole_entry(phrase: Phrase) -> bool:
    return len(phrase.words) <= _SHORT and not (starts_low(phrase.text) or phrase.text[0] == "(")


def _has_wide_gap(phrase: Phrase) -> bool:
    """Justified lines have wide gaps too, but all alike."""
    gaps = sorted(right.x0 - left.x1 for left, right in pairwise(phrase.words))
    return bool(gaps) and gaps[-1] > _WIDE_GAP * phrase.size and (len(gaps) == 1 or gaps[-1] > 2 * gaps[0])


def _is_title_like(lines: Row, size: float, grid: Grid) -> bool:
    """Larger than the rows, or the only label of its kind and set off by a band of its own."""
    line = lines[0].line
    if line.size > LARGER * size:
        return True
    alone = sum(sum(map(bool, row)) == 1 for row in grid.rows) == 1
    return alone and sum(placed.line.paper == line.paper for placed in grid.lines[1:]) == len(lines)


def _is_header_like(texts: list[str], lines: Row, counted: list[bool], grid: Grid) -> bool:
    if texts == grid.columns:
        return True
    if lines[0].line.bold and sum(placed.line.bold for placed in grid.lines[1:]) <= 2:
        return True
    under_figures = [text for text, figures in zip(texts, counted, strict=True) if figures and text]
    return len(under_figures) > 1 and all(text[0].isupper() and not is_figure(text) for text in under_figures)


def _about_edges(grid: Grid, loose: list[Line]) -> Iterator[Doubt]:
    """A line just outside the table that is set like its cells, and stands in line with them."""
    lines = [placed.line for placed in grid.lines]
    cells = [phrase for placed in grid.lines for column, phrase in placed.cells.items() if column]
    spacing = max(lower.top - upper.bottom for upper, lower in pairwise([lines[0], *lines]))
    box = around(lines)
    for line in loose:
        white = max(line.top - box.bottom, box.top - line.bottom)
        if not 0 <= white < spacing + _SAME_SPACING * line.size or is_footnote(line.text):
            continue
        if grid.title_box and grid.title_box.holds(line.x, line.y):
            continue
        if any(_is_like_cell(phrase, cell) for phrase in line.phrases for cell in cells):
            side = "above" if line.y < box.top else "beneath"
            yield Doubt(f"The line {side} it may be a part of it: {line.text[:60]}")
        elif line.y < box.top and not grid.columns and _starts_like_rows(line, grid):
            yield Doubt(f"The line above it may be a part of it: {line.text[:60]}")
        elif line.y > box.top and _is_short_row(line, grid):
            yield Doubt(f"The line beneath it may be a part of it: {line.text[:60]}")


def _is_like_cell(phrase: Phrase, cell: Phrase) -> bool:
    """A long line may end or centre on a column by chance."""
    flush = abs(phrase.x0 - cell.x0) < _LEVEL * cell.size
    return phrase.size == cell.size and (flush or (len(phrase.words) <= _SHORT and is_aligned(phrase, cell, _LEVEL)))


def _starts_like_rows(line: Line, grid: Grid) -> bool:
    """With a bold word where each row has one."""
    word = line.phrases[0].words[0]
    firsts = [cell.words[0] for cell in cells_of(grid.lines).get(0, [])[:2]]
    alike = all(word.style == first.style and abs(word.x0 - first.x0) < _LEVEL * line.size for first in firsts)
    return word.style.bold and alike and not line.bold


def _is_short_row(line: Line, grid: Grid) -> bool:
    firsts = cells_of(grid.lines).get(0, [])
    like = any(line.style == cell.style and is_aligned(line.phrases[0], cell, _LEVEL) for cell in firsts[1:])
    in_first_column = line.x1 < min(grid.dividers, default=0)
    return like and (len(line.phrases) > 1 or in_first_column or not is_sentence(line.text))


def doubts_about_neighbours(grid: Grid, grids: list[Grid]) -> Iterator[Doubt]:
    pairs = [pair for other in grids if other is not grid for pair in ((grid, other), (other, grid))]
    if any(_continues_beside(left, right) for left, right in pairs):
        yield Doubt("This and the table beside it may be one.")
    if any(_continues_below(upper, lower) for upper, lower in pairs):
        yield Doubt("This and the table above or beneath it may be one.")


def _continues_beside(left: Grid, right: Grid) -> bool:
    """The same rows, at the same heights, with no title of its own."""
    size = right.lines[0].line.size
    apart = around(p.line for p in right.lines).x0 - around(p.line for p in left.lines).x1
    if (right.title and left.title) or not 0 < apart < _NEIGHBOUR * size or not right.row_tops:
        return False
    level = sum(any(abs(a - b) < _LEVEL * size for a in left.row_tops) for b in right.row_tops)
    return level >= _MOST * max(len(left.row_tops), len(right.row_tops))


def _continues_below(upper: Grid, lower: Grid) -> bool:
    """The same columns, a line or two beneath, with no header and no title that stands out."""
    size = lower.lines[0].line.size
    top = lower.title_box or lower.box
    quiet = isinstance(top, Line) and not top.bold and top.size <= size and top.paper == lower.lines[0].line.paper
    if (lower.title and not quiet) or not 0 < top.top - upper.box.bottom < _NEXT_LINE * size:
        return False
    headed = lower.columns and not any(any(map(str.isdigit, head)) and ":" in head for head in lower.columns)
    above, below = (cells_of(grid.lines).get(1, []) for grid in (upper, lower))
    return not headed and any(is_aligned(a, b) for a in above[-2:] for b in below[:2])
