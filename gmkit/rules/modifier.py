"""One row of a table of modifiers, as chosen for a roll."""

from typing import NamedTuple

from gmkit.reference import Row


class Modifier(NamedTuple):
    row: Row
    column: str
    times: int = 1

    @property
    def value(self) -> int:
        return self.row.number(self.column) * self.times

    @property
    def repeats(self) -> bool:
        """Whether the cell reads "+1 each" or "+1 per…"."""
        return bool({"each", "per"} & set(self.row.text(self.column).replace(",", " ").split()))
