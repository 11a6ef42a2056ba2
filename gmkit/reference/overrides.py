"""Changes to a table, by a house rule or by the GM."""

from typing import NamedTuple

from gmkit.errors import TableError
from gmkit.reference.entry import Entry, is_unconfirmed, marked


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
        return entry._replace(rows=tuple(rows), names=tuple(names), steps=steps, notes=notes)


def _mark(text: str, before: tuple[str, ...], rule: str) -> str:
    same = next((old for old in before if old.replace("−", "-") == text.replace("−", "-")), None)
    if same is None:
        return marked(text, unconfirmed=is_unconfirmed(text), rule=rule)
    return marked(same, unconfirmed=is_unconfirmed(text)) if is_unconfirmed(same) else same
