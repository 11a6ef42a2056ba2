"""Mending a table that was read wrongly. Row -1 is its headings; doubts follow their rows."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from gmkit.errors import InputError
from gmkit.extract import Box, Found
from gmkit.reference.entry import is_section

Cells = tuple[str, ...]
HEADINGS = -1


def set_cell(table: Found, row: int, column: int, text: str) -> Found:
    check_place(table, row, column)
    lines = [list(cells) for cells in (table.columns, *table.rows)]
    lines[row + 1][column] = " ".join(text.split())
    return table._replace(columns=tuple(lines[0]), rows=tuple(map(tuple, lines[1:])))


def check_place(table: Found, row: int, column: int) -> None:
    if not (HEADINGS <= row < len(table.rows) and 0 <= column < len(table.columns)):
        raise InputError("The table no longer has that cell.")


def add_row(table: Found, row: int) -> Found:
    return _splice(table, row + 1, row + 1, [("",) * len(table.columns)])


def delete_row(table: Found, row: int) -> Found:
    if row == HEADINGS:
        return table._replace(columns=("",) * len(table.columns))
    return _splice(table, row, row + 1, [])


def join_row(table: Found, row: int) -> Found:
    """Into the row above, or into the headings."""
    if row == HEADINGS:
        raise InputError("There is no row above the headings.")
    above = table.rows[row - 1] if row else table.columns
    joined = tuple(map(_joined, above, table.rows[row]))
    return _splice(table, row - 1, row + 1, [joined]) if row else _splice(table, 0, 1, [])._replace(columns=joined)


def lower_headings(table: Found, row: int) -> Found:
    """What was taken for headings is the first row."""
    return _splice(table, 0, 0, [table.columns])._replace(columns=("",) * len(table.columns))


def add_column(table: Found, column: int) -> Found:
    return _across(table, lambda cells: (*cells[: column + 1], "", *cells[column + 1 :]))


def delete_column(table: Found, column: int) -> Found:
    if len(table.columns) == 1:
        raise InputError("That is the table's only column. Untick the table to leave it out.")
    return _across(table, lambda cells: cells[:column] + cells[column + 1 :])


def join_column(table: Found, column: int) -> Found:
    if not column:
        raise InputError("There is no column to the left of the first.")
    return _across(table, lambda c: (*c[: column - 1], _joined(c[column - 1], c[column]), *c[column + 1 :]))


def turn(table: Found, row: int) -> Found:
    if len(table.columns) == 1:
        raise InputError("A table of one column cannot be turned.")
    columns, *rows = zip(table.columns, *table.rows, strict=True)
    return table._replace(columns=columns, rows=tuple(rows), doubts=tuple(d._replace(row=None) for d in table.doubts))


def split_rows(table: Found, row: int) -> tuple[Found, Found]:
    """The second table starts at the row, and takes a section heading there for its title."""
    if row < 1:
        raise InputError("Pick the row that starts the second table: any but the first.")
    first, second = _splice(table, row, len(table.rows), []), _splice(table, 0, row, [])
    title = f"{table.name} (2)"
    if is_section(second.rows[0]) and second.rows[1:]:
        title, second = second.rows[0][0], _splice(second, 0, 1, [])
    return first._replace(notes=()), second._replace(title=title)


def split_columns(table: Found, column: int) -> tuple[Found, Found]:
    if not column:
        raise InputError("Pick the column that starts the second table: any but the first.")
    first, second = _across(table, lambda cells: cells[:column]), _across(table, lambda cells: cells[column:])
    return _trimmed(first), _trimmed(second)._replace(title=f"{table.name} (2)", notes=())


def merge_below(first: Found, second: Found) -> Found:
    """The second's headings, where they are its own, become a row. Procedures and notes run on."""
    width = max(len(first.columns), len(second.columns))
    first, second = (_across(table, lambda cells: cells + ("",) * (width - len(cells))) for table in (first, second))
    if not first.rows:
        first = first._replace(columns=second.columns)
    own = [second.columns] if any(second.columns) and second.columns != first.columns else []
    rows = (*first.rows, *own, *second.rows)
    return _merged(first, second, len(rows) - len(second.rows))._replace(rows=rows)


def merge_beside(first: Found, second: Found) -> Found:
    """Row by row. A first column that both share is kept once."""
    if not (first.rows and second.rows):
        raise InputError("Only two tables can stand side by side.")
    if [cells[0] for cells in first.rows] == [cells[0] for cells in second.rows]:
        second = _across(second, lambda cells: cells[1:])
    blanks = ("",) * len(first.columns), ("",) * len(second.columns)
    rows = tuple((left or blanks[0]) + (right or blanks[1]) for left, right in zip_longest(first.rows, second.rows))
    return _merged(first, second, 0)._replace(columns=first.columns + second.columns, rows=rows)


def _merged(first: Found, second: Found, shift: int) -> Found:
    box = first.box
    if box and second.box and first.page == second.page:
        box = Box(*map(min, box[:2], second.box[:2]), *map(max, box[2:], second.box[2:]))
    moved = (doubt if doubt.row is None else doubt._replace(row=doubt.row + shift) for doubt in second.doubts)
    return first._replace(
        title=first.title or second.title,
        steps=first.steps + second.steps,
        notes=tuple(dict.fromkeys(first.notes + second.notes)),
        doubts=tuple(dict.fromkeys((*first.doubts, *moved))),
        box=box,
    )


def _splice(table: Found, start: int, end: int, new: Sequence[Cells]) -> Found:
    rows = (*table.rows[:start], *new, *table.rows[end:])
    if not rows:
        raise InputError("That is the table's only row. Untick the table to leave it out.")
    doubts = []
    for doubt in table.doubts:
        if doubt.row is None or doubt.row < start:
            doubts.append(doubt)
        elif doubt.row >= end:
            doubts.append(doubt._replace(row=doubt.row + len(rows) - len(table.rows)))
        elif new:
            doubts.append(doubt._replace(row=start))
    return table._replace(rows=rows, doubts=tuple(doubts))


def _across(table: Found, edit: Callable[[Cells], Cells]) -> Found:
    return table._replace(columns=edit(table.columns), rows=tuple(map(edit, table.rows)))


def _trimmed(table: Found) -> Found:
    """Without the empty rows at its foot, which a longer neighbour left."""
    last = max((place for place, cells in enumerate(table.rows) if any(cells)), default=0)
    return _splice(table, last + 1, len(table.rows), [])


def _joined(first: str, second: str) -> str:
    return f"{first} {second}".strip()
