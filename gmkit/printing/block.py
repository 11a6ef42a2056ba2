"""A block: an entry, or a part of one, as it stands on paper."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gmkit.printing.picture import Picture
from gmkit.reference import changed_by, is_unconfirmed

CHANGED, UNCONFIRMED = "†", "?"

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2028\u2029\ud800-\udfff]")
_FIGURE = re.compile(r"[-+−–±×x(<>≤≥~¥€$]{0,2} ?\.?\d|[dD]\d|[-–—]$")
_FORMULA = re.compile(r"\S*\d\S*")


class Text(NamedTuple):
    words: str
    marks: str = ""
    lead: str = ""
    """A label on a line of its own, above a note."""

    @classmethod
    def of(cls, text: str) -> "Text":
        lines = (re.sub(r"[ \t]+", " ", line).strip() for line in _CONTROLS.sub("", text).split("\n"))
        marks = CHANGED * bool(changed_by(text)) + UNCONFIRMED * is_unconfirmed(text)
        return cls(unicodedata.normalize("NFC", "\n".join(filter(None, lines))), marks)

    @property
    def whole(self) -> str:
        return self.words + self.marks


class Row(NamedTuple):
    cells: tuple[Text, ...]
    heads_section: bool = False
    refers_to: str = ""
    """In a table of contents, the key of the block whose page it gives."""


class Step(NamedTuple):
    number: str
    """Empty where a step runs on from the part before."""
    text: Text


class Tile(NamedTuple):
    """A short figure on a card, large under its label."""

    label: str
    value: Text
    width: float
    """In ems; that of the widest in its column, so that all the cards of a table look alike."""


class Boxes(NamedTuple):
    """A line of empty boxes to tick off."""

    label: str
    size: int
    gaps: tuple[int, ...] = ()
    """The boxes after which a gap is left."""


class Column(NamedTuple):
    figures: bool
    bold: bool
    after_figure: bool = False
    """Words that follow a column of figures keep their distance from it."""


@dataclass(frozen=True, eq=False)
class Block:
    key: str
    """The entry's id, which its parts share."""
    title: str
    subject: str = ""
    picture: Picture | None = None
    headline: Text | None = None
    """In large type under the title."""
    intro: Text | None = None
    """A paragraph ahead of the steps and the table."""
    tiles: tuple[Tile, ...] = ()
    boxes: tuple[Boxes, ...] = ()
    steps: tuple[Step, ...] = ()
    header: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    notes: tuple[Text, ...] = ()
    credit: str = ""
    house: bool = False
    continued: bool = False
    pairs: bool = False
    """Its rows are labels and their values, as on a card."""

    @property
    def heading(self) -> str:
        return self.title + " (continued)" * self.continued + f"\xa0{CHANGED}" * self.house

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """Figures stand right. What the eye hunts for is bold: a lone column of figures, or else the rows' names."""
        if self.pairs:
            return Column(False, True), Column(False, False)
        cells = list(zip(*(row.cells for row in self.rows if not row.heads_section), strict=True))
        if not cells:
            return (Column(False, False),) * (len(self.rows[0].cells) if self.rows else 0)
        figures = [_holds_figures([cell.words for cell in column if cell.words]) for column in cells]
        short_names = sum(len(cell.words) for cell in cells[0]) <= 26 * len(cells[0])
        has_prose = any(sum(len(cell.words) for cell in column) > 14 * len(column) for column in cells[1:])
        lone = sum(figures[1:]) == 1 and len(cells) == 2
        first = Column(False, short_names and has_prose)
        pairs = zip([False, *figures[1:]], figures[1:], strict=False)
        return (first, *(Column(now, now and lone, before and not now) for before, now in pairs))

    @property
    def listed(self) -> bool:
        """Whether its notes take bullets."""
        return len(self.notes) > 1 and not any(note.lead for note in self.notes)

    def texts(self) -> Iterator[Text]:
        yield from filter(None, (self.headline, self.intro))
        yield from (tile.value for tile in self.tiles)
        yield from (step.text for step in self.steps)
        yield from (cell for row in self.rows for cell in row.cells)
        yield from self.notes

    def marks(self) -> set[str]:
        return {mark for text in self.texts() for mark in text.marks} | ({CHANGED} if self.house else set())


def is_figure(text: str) -> bool:
    return len(text) <= 12 and bool(_FIGURE.match(text))


def _holds_figures(cells: list[str]) -> bool:
    """A dash stands for nothing among words as among figures, so it decides only where there is no other cell."""
    cells = [cell for cell in cells if cell.strip("-–—")] or cells
    mostly = sum(bool(_FIGURE.match(cell) or _FORMULA.fullmatch(cell)) for cell in cells) >= 0.5 * len(cells)
    return bool(cells) and mostly and sum(map(len, cells)) <= 13 * len(cells)
