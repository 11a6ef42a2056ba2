"""The pages as the view draws them, and moves across them. It follows a move at once, ahead of the next plan."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gmkit.errors import InputError
from gmkit.printing.packing import GAP, GUTTER
from gmkit.printing.plan import Page, Plan


@dataclass
class Slot:
    """An entry on a panel, or with panel 0 on a further page. `top` and `height` are in points."""

    key: str
    title: str
    side: str
    panel: int
    column: int
    span: int
    top: float
    height: float
    further: tuple[str, float, float] = ("", 0.0, 0.0)
    """On a further page: that page's name, and the entry's left edge and width there."""


class Place(NamedTuple):
    panel: int
    column: int
    top: float


class Sketch:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.slots = [
            Slot(
                block.key,
                block.title,
                page.side,
                page.panel,
                placed.column,
                placed.span,
                placed.y,
                placed.height,
                (page.name, placed.x, placed.shape.width),
            )
            for page in plan.pages
            for placed in page.placed
            if plan.pages[0].panel and not (block := placed.shape.block).continued
        ]

    def find(self, key: str, side: str) -> Slot | None:
        return next((slot for slot in self.slots if (slot.key, slot.side) == (key, side)), None)

    def page(self, panel: int, side: str) -> Page:
        for page in self.plan.pages:
            if panel and (page.panel, page.side) == (panel, side):
                return page
        raise InputError(f"There is no panel {panel}.")

    def move(self, slot: Slot, to: Place) -> None:
        """To the nearest place that is on the panel, and in line with the top or the foot of another entry."""
        page = self.page(to.panel, slot.side)
        slot.span = min(slot.span, page.columns)
        slot.panel, slot.column = to.panel, max(0, min(to.column, page.columns - slot.span))
        lowest = max(0.0, page.areas.body.height - slot.height)
        others = self._in_line(slot)
        edges = [0.0, lowest, *(o.top for o in others), *(o.top + o.height - slot.height for o in others)]
        edges += [other.top + other.height + GAP for other in others]
        slot.top = min((edge for edge in edges if 0 <= edge <= lowest), key=lambda edge: abs(edge - to.top))

    def nudged(self, slot: Slot, direction: str) -> Place:
        """Past its neighbour above or below, or into the next column, which may be on the next panel."""
        if not slot.panel:
            return Place(max(page.panel for page in self.plan.pages if page.side == slot.side), 0, 0.0)
        if direction in ("left", "right"):
            columns, step = self.page(slot.panel, slot.side).columns, 1 if direction == "right" else -1
            if 0 <= slot.column + step <= columns - slot.span:
                return Place(slot.panel, slot.column + step, slot.top)
            if any((page.panel, page.side) == (slot.panel + step, slot.side) for page in self.plan.pages if page.panel):
                return Place(slot.panel + step, 0 if step > 0 else columns, slot.top)
            return Place(slot.panel, slot.column, slot.top)
        others = self._in_line(slot)
        if direction == "up":
            top = max((other.top for other in others if other.top < slot.top - 1), default=0.0)
        else:
            foot = slot.top + slot.height
            feet = (other.top + other.height for other in others if other.top + other.height > foot + 1)
            top = min(feet, default=foot) - slot.height
        return Place(slot.panel, slot.column, top)

    def covered_by(self, slot: Slot) -> list[Slot]:
        foot = slot.top + slot.height
        return [
            other for other in self._in_line(slot) if other.top < foot - 1 and slot.top < other.top + other.height - 1
        ]

    def _in_line(self, slot: Slot) -> list[Slot]:
        return [
            other
            for other in self.slots
            if other is not slot and (other.panel, other.side) == (slot.panel, slot.side)
            if other.column < slot.column + slot.span and slot.column < other.column + other.span
        ]

    def page_data(self, page: Page, locked: set[tuple[str, str]]) -> dict[str, Any]:
        """Sizes are in points."""
        body = page.areas.body
        pitch = (body.width + GUTTER) / max(1, page.columns)

        def box(slot: Slot) -> list[float]:
            x, width = (slot.column * pitch, slot.span * pitch - GUTTER) if slot.panel else slot.further[1:]
            return [body.x + x, body.y + slot.top, width, slot.height]

        slots = [
            {"id": slot.key, "title": slot.title, "column": slot.column, "span": slot.span}
            | {"box": box(slot), "locked": (slot.key, slot.side) in locked}
            for slot in self.slots
            if (slot.panel, slot.side) == (page.panel, page.side) and (slot.panel or slot.further[0] == page.name)
        ]
        place = {"panel": page.panel, "side": page.side, "columns": page.columns, "pitch": pitch}
        return page.document() | place | {"paper": list(page.frame.paper), "body": list(body), "slots": slots}
