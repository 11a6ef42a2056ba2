"""One entry of the reference: a table, a procedure, a note or a picture."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from gmkit.errors import InputError, TableError
from gmkit.text import slug, whole_number

T = TypeVar("T")


class _Marked(str):
    """Text that carries its marks with it, so that they survive any choice of rows and columns."""

    unconfirmed = False
    rule: str | None = None
    written = ""
    points_to: tuple[str, ...] = ()


def marked(
    text: str, *, unconfirmed: bool = False, rule: str | None = None, written: str = "", points_to: tuple[str, ...] = ()
) -> str:
    """A cell, step or note that is not confirmed against the book, or that a house rule or pack changed."""
    cell = _Marked(text)
    cell.unconfirmed, cell.rule, cell.written, cell.points_to = unconfirmed, rule, written, points_to
    return cell


def is_unconfirmed(text: str) -> bool:
    return isinstance(text, _Marked) and text.unconfirmed


def changed_by(text: str) -> str | None:
    return text.rule if isinstance(text, _Marked) else None


def as_written(text: str) -> str:
    """With its quotes in braces, as they stand in its pack."""
    return (text.written or text) if isinstance(text, _Marked) else text


def points_to(text: str) -> tuple[str, ...]:
    """The ids of the entries that it sends the reader to."""
    return text.points_to if isinstance(text, _Marked) else ()


class _EntryFields(NamedTuple):
    id: str
    title: str
    system: str = ""
    """Empty where it goes with any game."""
    subject: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """The first cell names the row. In a wider table, a row with only that cell filled heads a section."""
    steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """Further words that lookup finds it by."""
    source: str = ""
    picture: str = ""
    """A `data:` address of a PNG or SVG image."""
    screen: int = 0
    """1 is always on the default screen; 2, 3... fill what room is left, in that order; 0 stays off."""
    cards: str = ""
    """The deck that prints a card for each row, such as "weapons"."""
    rule: str | None = None
    """The house rule that brings it."""
    credit: str = ""
    names: tuple[str, ...] = ()
    """What rule code calls each row, where an override has reworded a first cell."""
    parameters: tuple[str, ...] = ()
    """The names of the rows that only the calculators and the table editor see. Text quotes their figures."""
    parameter_columns: tuple[str, ...] = ()
    """Likewise columns."""
    words: tuple[tuple[str, str], ...] = ()
    """Shorthand that the calculators read in a heading or cell, and the words that readers get in its place."""
    extends: str = ""
    """The id of the table that it lends its rows to."""

    @property
    def is_library(self) -> bool:
        """It lends its rows and has no `screen` rank, so it is in no print that does not ask for it."""
        return bool(self.extends) and not self.screen


class Entry(_EntryFields):
    """It never changes, so each of its rows is looked for only once."""

    def __getstate__(self) -> None:
        """The index is not worth pickling or copying."""

    def texts(self) -> Iterator[str]:
        """Every cell, step and note: all that can carry a mark."""
        yield from (cell for cells in self.rows for cell in cells)
        yield from self.steps
        yield from self.notes

    def named_rows(self) -> Iterator[Row]:
        """Every row but the section headings."""
        return iter(self._named_rows)

    def find(self, name: str) -> Row | None:
        """The first row with exactly that name, or else the first whose name or label is spelled alike."""
        found = self._found
        if name not in found:
            found[name] = self._named_exactly(name) or self._by_slug.get(slug(name))
        return found[name]

    def _named_exactly(self, name: str) -> Row | None:
        """Rule code asks for a few rows of a table by their exact names, which is quicker than indexing them all."""
        names, section = self.names, ""
        for place, cells in enumerate(self.rows):
            if not cells[-1] and is_section(cells):
                section = cells[0]
            elif (names[place] if names else cells[0]) == name:
                return Row(self, place, section)
        return None

    @cached_property
    def _named_rows(self) -> tuple[Row, ...]:
        rows, section = [], ""
        for place, cells in enumerate(self.rows):
            if not cells[-1] and is_section(cells):
                section = cells[0]
            else:
                rows.append(Row(self, place, section))
        return tuple(rows)

    @cached_property
    def _found(self) -> dict[str, Row | None]:
        return {}

    @cached_property
    def _by_slug(self) -> dict[str, Row]:
        rows = reversed(self._named_rows)
        return {key: row for row in rows for key in (slug(row.name), slug(row.label)) if key}

    @cached_property
    def _column_places(self) -> dict[str, int]:
        return {name: self.columns.index(name) for name in self.columns}

    def row(self, name: str) -> Row:
        found = self.find(name)
        if found is None:
            raise TableError(f"The table '{self.title}' has no row '{name}'.")
        return found

    def column(self, name: str) -> int:
        if name in self._column_places:
            return self._column_places[name]
        for place, column in enumerate(self.columns):
            if slug(column) == slug(name):
                return place
        raise TableError(f"The table '{self.title}' has no column '{name}'. It has {', '.join(self.columns)}.")


def is_section(cells: tuple[str, ...]) -> bool:
    return len(cells) > 1 and bool(cells[0]) and not any(cells[1:])


class Row(NamedTuple):
    """A row as rule code reads it. A column left unnamed is the second."""

    table: Entry
    place: int
    section: str = ""

    @property
    def cells(self) -> tuple[str, ...]:
        return self.table.rows[self.place]

    @property
    def label(self) -> str:
        return self.table.rows[self.place][0]

    @property
    def name(self) -> str:
        """The label that the row was written with: compare with this, and show `label`."""
        return self.table.names[self.place] if self.table.names else self.cells[0]

    def text(self, column: str = "") -> str:
        table = self.table
        return table.rows[self.place][table.column(column) if column else 1]

    def number(self, column: str = "") -> int:
        """The whole number that the cell starts with: "+2", "16+", "−1 each", "40 m"."""
        number = leading_number(self.text(column))
        return self.read(column, _leading_number) if number is None else number

    def read(self, column: str, parse: Callable[[str], T]) -> T:
        """The cell through `parse`, whose InputError comes out naming the table, row and column."""
        try:
            return parse(self.text(column))
        except InputError as error:
            place = f"'{self.table.title}', row '{self.label}', column '{column or self.table.columns[1]}'"
            raise TableError(f"In the table {place}: {error}") from error


@lru_cache(maxsize=4096)
def leading_number(cell: str) -> int | None:
    first = cell.split(maxsplit=1)[0] if cell.strip() else ""
    return whole_number(first.rstrip("+,;"))


def _leading_number(cell: str) -> int:
    number = leading_number(cell)
    if number is None:
        raise InputError(f"'{cell}' is not a whole number.")
    return number
