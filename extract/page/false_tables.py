"""Text that has gaps in line, and is still no table: justified prose, prose in columns, lists and diagrams."""

from itertools import pairwise

from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import WHITE, Line, Phrase
from gmkit.extract.page.rows import cells_of
from gmkit.extract.page.wording import BULLETS, is_figure, is_marker, is_sentence, starts_item, starts_low

_WORDS_IN_PROSE = 4
"""On a line, on average."""
_WORDS_IN_BOX = 14
_FULLEST_DIAGRAM = 0.7
_APART = 3
"""In points."""
# In ems.
_WIDEST_STRETCH = 2.5
_FLUSH = 0.15


def as_prose(grid: Grid) -> list[Line]:
    """Its lines in the order in which they are read, if it is surely no table."""
    lines = [placed.line for placed in grid.lines]
    if _is_bulleted(grid) or _is_diagram(grid):
        return lines
    columns = [phrases for _, phrases in sorted(cells_of(grid.lines).items())]
    down_each = [Line.of([phrase]) for phrases in columns for phrase in phrases]
    boxes = all(map(_is_list, columns)) or all(map(_is_headed_paragraph, columns))
    if boxes and len({line.paper for line in lines}) == 1:
        return down_each
    if _has_set_header(grid):
        return []
    if _is_justified(lines):
        return lines
    return down_each if all(map(_runs_on, columns)) and _starts_mid_sentence(grid) else []


def may_be_prose(grid: Grid) -> bool:
    """Whether it is as likely to be text, a list or the labels of a drawing."""
    rows = [grid.columns, *grid.rows] if grid.columns else grid.rows
    cells = [cell for row in grid.rows for cell in row if cell]
    if len(grid.rows) == 1 and all(len(cell.split()) >= _WORDS_IN_BOX for cell in cells):
        return True
    if len(rows) < 3 and not grid.title and not any(map(str.isalpha, "".join(rows[0]))):
        return True
    if _has_set_header(grid):
        return False
    if sum(starts_item(row[0]) for row in rows) >= len(rows) / 2:
        return True
    labelled = sum(bool(row[0]) and not starts_low(row[0]) for row in rows) > 0.75 * len(rows)
    if not labelled and _starts_mid_sentence(grid) and any(map(_runs_on, cells_of(grid.lines).values())):
        return True
    if grid.title:
        return False
    numbered = all(len(row) == 2 and row[0].isdigit() and is_sentence(row[1]) for row in rows)
    return numbered or len(rows) < 3


def _has_set_header(grid: Grid) -> bool:
    """One that its type or its band sets apart, and not only its words."""
    first, last = grid.lines[0].line, grid.lines[-1].line
    set_apart = first.bold or first.paper not in (WHITE, last.paper) or first.text.isupper()
    return bool(grid.columns) and all(grid.columns[1:]) and set_apart and not starts_item(first.text)


def _is_justified(lines: list[Line]) -> bool:
    """Lines of words that end level, with gaps that are only stretched spaces and do not line up."""
    size = lines[0].size
    gaps = [(left, right) for line in lines for left, right in pairwise(line.phrases)]
    if not gaps or any(right.x0 - left.x1 > _WIDEST_STRETCH * size for left, right in gaps):
        return False
    edge = max(line.x1 for line in lines)
    flush = all(edge - line.x1 < _FLUSH * size for line in lines if len(line.phrases) > 1)
    in_line = sum(abs(a.x0 - b.x0) < _FLUSH * size for (_, a), (_, b) in pairwise(gaps))
    wordy = sum(len(line.text.split()) for line in lines) >= _WORDS_IN_PROSE * len(lines)
    figures = sum(is_figure(line.phrases[-1].text) for line in lines)
    return flush and wordy and in_line < 0.5 * (len(gaps) - 1) and figures < 0.5 * len(lines)


def _is_bulleted(grid: Grid) -> bool:
    """Two columns, of which the first holds only one mark, again and again."""
    marks = {cell.text for cell in cells_of(grid.lines).get(0, ())}
    return len(grid.rows[0]) == 2 and len(marks) == 1 and len(mark := marks.pop()) == 1 and not mark.isalnum()


def _is_diagram(grid: Grid) -> bool:
    """Labels with many holes between them, mostly in boxes that touch no other."""
    cells = [cell for row in (grid.columns, *grid.rows) for cell in row]
    if sum(map(bool, cells)) > _FULLEST_DIAGRAM * len(cells):
        return False
    grounds = [phrase.ground for placed in grid.lines for phrase in placed.line.phrases]
    boxes = {ground for ground in grounds if ground and ground.width < grid.box.width / 2}
    apart = {a for a in boxes if all(a is b or min(a.shared_width(b), a.shared_height(b)) < -_APART for b in boxes)}
    return sum(ground in apart for ground in grounds) >= len(grounds) / 2


def _is_list(column: list[Phrase]) -> bool:
    bulleted = sum(phrase.text[0] in BULLETS and not is_marker(phrase.text) for phrase in column)
    return bulleted >= max(2, len(column) / 3)


def _is_headed_paragraph(column: list[Phrase]) -> bool:
    """A bold line, and then one sentence that runs down the whole column."""
    head, *body = column
    if not head.bold or len(body) < 2 or not all(starts_low(phrase.text) for phrase in body[1:]):
        return False
    return sum(len(phrase.words) for phrase in body) >= _WORDS_IN_PROSE * len(body)


def _runs_on(column: list[Phrase]) -> bool:
    wordy = sum(len(phrase.words) for phrase in column) >= _WORDS_IN_PROSE * len(column)
    return wordy and sum(starts_low(phrase.text) for phrase in column) >= len(column) / 3


def _starts_mid_sentence(grid: Grid) -> bool:
    """Whether several cells of several words start in lower case, though the table has capitals elsewhere."""
    cells = [cell for row in (grid.columns, *grid.rows) for cell in row if len(cell.split()) >= _WORDS_IN_PROSE]
    low = sum(map(starts_low, cells))
    return low >= max(2, len(cells) / 3) and any(cell.endswith((".", "-")) or ". " in cell for cell in cells)
