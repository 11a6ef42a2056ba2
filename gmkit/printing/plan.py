"""A plan: every page, with each block in its place. It is all that the template needs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gmkit.printing import metrics
from gmkit.printing.block import CHANGED, UNCONFIRMED
from gmkit.printing.measure import CREDIT_SIZE, EMS, FLOOR
from gmkit.printing.packing import Placed
from gmkit.printing.paper import MM, Box, Frame

HEAD_HEIGHT, HEAD_SIZE = 22.0, 13.0
SUBJECT_HEIGHT = 21.0
LEGEND = {CHANGED: "house rule, or changed by one", UNCONFIRMED: "not confirmed against the book"}

_RULER, _RULER_LABEL = 50 * MM, 30.0


class SubjectHeading(NamedTuple):
    """A subject's heading across a sheet."""

    subject: str
    y: float
    continued: bool


class PageAreas(NamedTuple):
    """How a page's room is shared between its head, its blocks and its foot."""

    body: Box
    foot: Box
    ruler: Box | None = None


@dataclass
class Page:
    frame: Frame
    areas: PageAreas
    name: str
    """"Panel 2", "Page 3"."""
    placed: list[Placed] = field(default_factory=list)
    """From the top left of the body."""
    heads: list[str] = field(default_factory=list)
    """The subjects, or the title, that head the page."""
    headings: list[SubjectHeading] = field(default_factory=list)
    cards: list[tuple[Box, str]] = field(default_factory=list)
    """The edges of each placed block's card, and the line at its foot."""
    marks: list[Box] = field(default_factory=list)
    fill: float = 0.0
    panel: int = 0
    """Which of the screen's panels it is, counting each piece of one; 0 if none."""
    side: str = "gm"
    columns: int = 0

    def document(self) -> dict[str, object]:
        """Its part of the commands' JSON."""
        return {
            "name": self.name,
            "fill": round(self.fill, 3),
            "size": min((placed.shape.size for placed in self.placed), default=None),
            "entries": list(dict.fromkeys(placed.shape.block.key for placed in self.placed)),
        }


@dataclass
class Plan:
    title: str
    pages: list[Page]
    notes: list[str]
    """For the GM: what went on further pages, and what was left off."""
    entries: list[str] = field(default_factory=list)
    """The ids of those that it prints; on a screen, on the GM's side."""
    fold: bool = False
    """Whether to impose the pages as a booklet."""
    left_off: list[str] = field(default_factory=list)
    """The ids of a default screen's extras that found no room."""
    cut: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each table that a default screen cuts to its common rows, the names of the others."""


def page_areas(inner: Box, notice: str, wider: float, *, head: bool = True, ruler: bool = False) -> PageAreas:
    beside = ruler and inner.width > 420
    room = inner.width - (_RULER + _RULER_LABEL + 8) * beside
    legend = " \xa0 ".join(f"{mark}\xa0{words}" for mark, words in LEGEND.items())
    text = metrics.line_count(legend, room / FLOOR / wider - 1) * FLOOR * EMS.line
    text += metrics.line_count(notice, room / CREDIT_SIZE / wider - 1) * CREDIT_SIZE * EMS.line
    tall = text + 12 * (ruler and not beside) + 1
    bottom = inner.y + inner.height
    top = inner.y + HEAD_HEIGHT * head
    length = _RULER if inner.width > _RULER + _RULER_LABEL else _RULER / 5 * 3
    scale = Box(inner.x + inner.width - length - 0.5, bottom - 11, length, 10) if ruler else None
    return PageAreas(
        Box(inner.x, top, inner.width, bottom - tall - 3 - top), Box(inner.x, bottom - tall, room, text), scale
    )
