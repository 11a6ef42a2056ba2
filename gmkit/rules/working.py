"""What a run shows of itself, as data: lines of arithmetic, and small grids and drawings."""

from typing import Literal, NamedTuple


class Line(NamedTuple):
    label: str
    value: int | float | str = ""
    rule: str | None = None
    """The house rule behind it."""
    section: str = ""
    """The sum that it is part of: "Attack pool"."""
    kind: Literal["note", "term", "total", "step"] = "note"
    """A term shows its sign."""
    table: str = ""
    row: int = -1
    column: int = -1
    """With `table` and `row`, the cell that the figure came from."""
    unconfirmed: bool = False


class Grid(NamedTuple):
    """A small table that a run works out, such as each round's target number."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    highlight: tuple[int, ...] = ()
    picks: tuple[dict[str, object], ...] = ()
    """For each row, the inputs that a click on it sets."""


class Shape(NamedTuple):
    """Part of a drawing, in metres; y runs away from the viewer."""

    kind: Literal["point", "circle", "arrow", "line"]
    x: float
    y: float
    label: str = ""
    radius: float = 0
    to: tuple[float, float] = (0, 0)
    tone: Literal["plain", "accent", "harm"] = "plain"


class Plot(NamedTuple):
    title: str
    shapes: tuple[Shape, ...]
