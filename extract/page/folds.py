"""A long table folded into parts that stand side by side is one wide table, as printed."""

from gmkit.extract.found import Doubt
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import around
from gmkit.extract.page.rows import cells_of
from gmkit.extract.page.wording import is_figure

# In ems.
_OFF_LEVEL = 0.4
_FARTHEST = 12


def unfolded(grids: list[Grid]) -> list[Grid]:
    """Parts under one title, with the same header or none, are joined."""
    whole = list(grids)
    for right in sorted(grids, key=lambda grid: grid.box.x0):
        size = right.lines[0].line.size
        beside = [g for g in whole if g.box.x1 < right.box.x0 + size and g.box.x0 < right.box.x0]
        level = [g for g in beside if abs(g.box.top - right.box.top) < _OFF_LEVEL * size]
        left = max(level, key=lambda grid: grid.box.x1, default=None)
        if left and not right.title and right.box.x0 - left.box.x1 < _FARTHEST * size and _continues(left, right):
            _join(left, right)
            whole.remove(right)
    return whole


def _continues(left: Grid, right: Grid) -> bool:
    if left.columns or right.columns:
        return one_part(left.columns) == one_part(right.columns)
    width, more = len(left.rows[0]), len(right.rows[0])
    if width % more or not -1 <= len(left.rows) - len(right.rows) <= 1 + len(left.rows) // 4:
        return False
    return _looks(left)[:more] == _looks(right)


def one_part(heads: list[str]) -> list[str]:
    """The heads that repeat, since either side may hold several parts already."""
    for count in range(2, len(heads)):
        if heads == heads[:count] * (len(heads) // count):
            return heads[:count]
    return heads


def _looks(grid: Grid) -> list[tuple[object, ...]]:
    """How each column is set, and whether it starts with a figure."""
    columns = sorted(cells_of(grid.lines).items())
    return [(cell[0].style.bold, cell[0].size, is_figure(cell[0].text)) for _, cell in columns]


def _level_first_rows(left: Grid, right: Grid) -> None:
    """A part may start with an empty row."""
    slack = _OFF_LEVEL * right.lines[0].line.size
    for lower, other in ((left, right), (right, left)):
        skipped = [top for top in other.row_tops if lower.row_tops and top < lower.row_tops[0] - slack]
        if skipped and any(abs(top - lower.row_tops[0]) < slack for top in other.row_tops):
            lower.rows[:0] = [[""] * len(lower.rows[0]) for _ in skipped]
            lower.row_tops[:0] = skipped


def _join(left: Grid, right: Grid) -> None:
    width, more = len(left.rows[0]), len(right.rows[0])
    _level_first_rows(left, right)
    count = max(len(left.rows), len(right.rows))
    left.rows += [[""] * width for _ in range(count - len(left.rows))]
    for at, row in enumerate(left.rows):
        row += right.rows[at] if at < len(right.rows) else [""] * more
    left.columns = left.columns + right.columns
    left.dividers += [(left.box.x1 + right.box.x0) / 2, *right.dividers]
    left.box = around((left.box, right.box))
    left.notes += right.notes
    left.doubts += [doubt for doubt in right.doubts if doubt not in left.doubts]
    if not right.columns:
        left.doubts.append(Doubt("These may be two tables side by side."))
