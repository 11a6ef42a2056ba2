"""The item in hand, with its doubts, to be mended."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from gmkit.dashboards.imports import edits
from gmkit.dashboards.imports.draft import Item
from gmkit.dashboards.imports.work import Work, WorkPanel
from gmkit.dashboards.kit import command
from gmkit.errors import InputError
from gmkit.extract import Found
from gmkit.reference.rollable import dice_if_headed, roll_problem, rollable

_ROWS_AT_ONCE = 100
_NEIGHBOURS = 30
_ROW_EDITS: dict[str, tuple[str, Callable[[Found, int], Found]]] = {
    "add_row": ("Add a row", edits.add_row),
    "delete_row": ("Delete a row", edits.delete_row),
    "join_row": ("Join two rows", edits.join_row),
    "lower_headings": ("Make the headings a row", edits.lower_headings),
    "turn": ("Turn the table", edits.turn),
}
_COLUMN_EDITS: dict[str, tuple[str, Callable[[Found, int], Found]]] = {
    "add_column": ("Add a column", edits.add_column),
    "delete_column": ("Delete a column", edits.delete_column),
    "join_column": ("Join two columns", edits.join_column),
}


class Editor(WorkPanel):
    script = Path(__file__).with_name("editor.js")

    def __init__(self, work: Work) -> None:
        self._first_rows: dict[int, int] = {}
        self._rolled: tuple[Found, str, int] | None = None
        super().__init__(work, "imp-editor")

    def draw(self) -> dict[str, Any]:
        item, items = self.work.chosen, self.work.items
        if item is None:
            return {"nothing": self.work.draft is not None}
        found, place = item.found, items.index(item)
        first = self._first_rows.get(item.key, 0)
        first = first if first < len(found.rows) else 0
        near = (*items[place + 1 : place + _NEIGHBOURS], *reversed(items[max(0, place - _NEIGHBOURS) : place]))
        match, dice = self.work.match_of(item), rollable(item.entry)
        return {
            "key": item.key,
            "kind": item.kind,
            "title": found.title,
            "name": found.name,
            "columns": list(found.columns),
            "rows": [list(cells) for cells in found.rows[first : first + _ROWS_AT_ONCE]],
            "window": {"first": first, "size": _ROWS_AT_ONCE, "total": len(found.rows)},
            "steps": list(found.steps),
            "notes": "\n".join(found.notes),
            "picture": item.picture,
            "doubts": [doubt._asdict() for doubt in found.doubts],
            "dice": dice and dice.dice,
            "needs_dice": not dice and dice_if_headed(item.entry),
            "no_roll": roll_problem(item.entry),
            "rolled": list(self._rolled[1:]) if self._rolled and self._rolled[0] == found else None,
            "others": [[str(other.key), other.found.name] for other in near if not other.picture],
            "match": match and self.session.rules.table(match).title,
            "comparing": self.work.comparing and item.kind == "table",
        }

    @command
    def compare(self, on: bool) -> None:
        self.work.comparing = on

    @command
    def show_rows(self, key: int, first: int) -> None:
        self._first_rows = {key: max(0, first)}

    @command
    def set_title(self, key: int, text: str) -> None:
        self._edit("Change a title", key, lambda found: found._replace(title=" ".join(text.split())))

    @command
    def set_cell(self, key: int, row: int, column: int, text: str) -> None:
        self._edit("Change a cell", key, lambda found: edits.set_cell(found, row, column, text))

    @command
    def set_lines(self, key: int, part: Literal["steps", "notes"], text: str) -> None:
        lines = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
        self._edit(
            f"Change the {part}", key, lambda f: f._replace(steps=lines) if part == "steps" else f._replace(notes=lines)
        )

    @command
    def settle(self, key: int, doubt: int) -> None:
        self._edit("Settle a doubt", key, lambda f: f._replace(doubts=f.doubts[:doubt] + f.doubts[doubt + 1 :]))

    @command
    def reshape(self, key: int, how: str, row: int, column: int) -> None:
        edits.check_place(self.work.item(key).found, row, column)
        label, edit = (_ROW_EDITS | _COLUMN_EDITS)[how]
        self._edit(label, key, lambda found: edit(found, row if how in _ROW_EDITS else column))

    @command
    def split(self, key: int, how: Literal["rows", "columns"], row: int, column: int) -> None:
        item = self.work.item(key)
        edits.check_place(item.found, row, column)
        first, second = edits.split_rows(item.found, row) if how == "rows" else edits.split_columns(item.found, column)
        parts = (item._replace(found=first), *self.work.open_draft().new_items([second]))
        self.work.replace(f"Split {item.found.name}", {key: parts})

    @command
    def merge(self, key: int, other: int, beside: bool) -> None:
        """The one that stands first in the list goes first."""
        first, second = sorted((self.work.item(key), self.work.item(other)), key=self.work.items.index)
        found = (edits.merge_beside if beside else edits.merge_below)(first.found, second.found)
        self.work.replace(f"Merge {second.found.name}", {first.key: (Item(first.key, found),), second.key: ()})
        self.work.key = first.key

    @command
    def roll(self, key: int) -> None:
        item = self.work.item(key)
        dice = rollable(item.entry)
        if dice is None:
            raise InputError("This table's first column is no longer a die range.")
        roll, row, text = dice.roll()
        self._rolled = (item.found, f"{roll.total}: {text}", row)

    def _edit(self, label: str, key: int, edit: Callable[[Found], Found]) -> None:
        item = self.work.item(key)
        self.work.replace(label, {key: (item._replace(found=edit(item.found)),)})
