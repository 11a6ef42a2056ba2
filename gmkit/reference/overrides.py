"""Changes to a table, by a house rule or by the GM."""

from typing import NamedTuple

from gmkit.errors import TableError
from gmkit.reference.entry import Entry, changed_by, is_unconfirmed, leading_number, marked


class Override(NamedTuple):
    table: str
    system: str = ""
    row: str = ""
    cells: tuple[tuple[str, str], ...] = ()
    """Column and new text, for `row`. Setting a cell to what it holds confirms it."""
    remove: bool = False
    add: tuple[str, ...] = ()
    """A new row: after `row` if that is given, else last."""
    steps: tuple[str, ...] | None = None
    notes: tuple[str, ...] | None = None
    """In place of the entry's notes."""
    note: str = ""
    """After the entry's notes."""
    confirm: bool = False
    """The GM has checked the entry against the book, so nothing in it is unconfirmed."""

    def apply(self, entry: Entry, rule: str) -> Entry:
        """The entry with this change, whose new text is marked as coming from `rule`."""
        rows = list(entry.rows)
        names = list(entry.names or (cells[0] for cells in rows))
        place = entry.row(self.row).place if self.row else len(rows) - 1
        if self.cells:
            cells = list(rows[place])
            for column, text in self.cells:
                at = entry.column(column)
                cells[at] = _mark(text, (cells[at],), rule)
            rows[place] = tuple(cells)
        if self.add:
            if len(self.add) != len(entry.columns):
                raise TableError(
                    f"The row '{self.add[0]}' has {len(self.add)} cells, but the table '{entry.title}' has "
                    f"{len(entry.columns)} columns: {', '.join(entry.columns)}."
                )
            if entry.find(self.add[0]):
                raise TableError(f"The table '{entry.title}' already has a row '{self.add[0]}'.")
            rows.insert(place + 1, tuple(_mark(text, (), rule) for text in self.add))
            names.insert(place + 1, self.add[0])
        if self.remove:
            del rows[place], names[place]
        steps = entry.steps if self.steps is None else tuple(_mark(text, entry.steps, rule) for text in self.steps)
        notes = entry.notes if self.notes is None else tuple(_mark(text, entry.notes, rule) for text in self.notes)
        if self.note:
            notes += (_mark(self.note, (), rule),)
        if self.confirm:
            rows, steps, notes = list(map(_confirmed, rows)), _confirmed(steps), _confirmed(notes)
        return entry._replace(rows=tuple(rows), names=tuple(names), steps=steps, notes=notes)

    def check_figures(self, entry: Entry) -> None:
        """Refuse words where a rule reads a figure. A dash or a blank is left for the rule to judge."""
        row = entry.row(self.row) if self.cells else None
        cells = [(entry.column(column), text) for column, text in self.cells] + list(enumerate(self.add))
        for column, text in cells:
            if not 0 < column < len(entry.columns) or _is_gap(text) or leading_number(text) is not None:
                continue
            old = row.cells[column] if row else ""
            others = [each.cells[column] for each in entry.named_rows() if not _is_gap(each.cells[column])]
            all_figures = bool(others) and all(leading_number(cell) is not None for cell in others)
            if all_figures or (leading_number(old) is not None and not any(map(str.isdigit, text))):
                place = f"'{entry.title}', row '{row.label if row else self.add[0]}', column '{entry.columns[column]}'"
                raise TableError(f"In the table {place}: '{text}' is not a whole number.")


def _is_gap(cell: str) -> bool:
    return not cell.strip("-–— ")


def _confirmed(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(marked(text, rule=changed_by(text)) for text in texts)


def _mark(text: str, before: tuple[str, ...], rule: str) -> str:
    same = next((old for old in before if old.replace("−", "-") == text.replace("−", "-")), None)
    if same is None:
        return marked(text, unconfirmed=is_unconfirmed(text), rule=rule)
    return marked(same, unconfirmed=is_unconfirmed(text)) if is_unconfirmed(same) else same
