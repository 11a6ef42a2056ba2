"""Sizes of paper, panels and cards, and where a panel lies on its sheet. All in points."""

import re
from math import ceil
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.text import plain

INCH = 72.0
MM = INCH / 25.4

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "inch": INCH, "inches": INCH, "pt": 1.0}
_LENGTH = r'(\d{1,4}(?:[.,]\d+)?) ?(mm|cm|inches|inch|in|pt|")?'
_TRIM_INSET = _MARK = 5 * MM
_HAIR = 0.4
"""So that no glyph's overhang reaches into the margin."""
_OVERHANG = 20 * MM
"""A panel that is at most this much larger than the paper takes one sheet, as Letter does on A4."""


class Size(NamedTuple):
    width: float
    height: float

    def turned(self, landscape: bool) -> "Size":
        return Size(*sorted(self, reverse=landscape))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


NAMED = {
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a4": Size(210 * MM, 297 * MM),
    "legal": Size(8.5 * INCH, 14 * INCH),
    "tabloid": Size(11 * INCH, 17 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "3x5": Size(5 * INCH, 3 * INCH),
}


def read_size(text: str, what: str) -> Size:
    """ "a4", "8x10.5in" or "200 × 270 mm"."""
    typed = plain(text).lower().replace("×", "x").removeprefix("us").strip(" -")
    if (name := typed.replace(" ", "").removesuffix("in")) in NAMED:
        return NAMED[name]
    found = re.fullmatch(f"{_LENGTH} ?x ?{_LENGTH}", typed)
    if not found or not found[4]:
        names = ", ".join(NAMED)
        raise InputError(f"{what}: '{text}' is no size. Choose {names}, or give one like 8x10.5in or 200x270mm.", what)
    size = Size(_length(found[1], found[2] or found[4]), _length(found[3], found[4]))
    if min(size) < 50 * MM or max(size) > 1200 * MM:
        raise InputError(f"{what}: each side of '{text}' must be from 50 to 1200 mm.", what)
    return size


def read_length(text: str, what: str) -> float:
    """In millimetres, which a bare number is taken to be."""
    found = re.fullmatch(_LENGTH, plain(text).lower())
    if not found:
        raise InputError(f"{what}: '{text}' is no length. Give one like 12, 12mm or 0.5in.", what)
    return round(_length(found[1], found[2] or "mm") / MM, 2)


def _length(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]


class Frame(NamedTuple):
    paper: Size
    inner: Box
    """All that is printed, but for the cut marks, lies in here."""
    trim: Box
    across: int = 1
    down: int = 1
    """How many sheets make one panel."""


def page_frame(paper: Size, margin: float) -> Frame:
    return panel_frame(paper, paper, margin)


def panel_frame(paper: Size, panel: Size, margin: float) -> Frame:
    """A panel larger than the paper is made of equal pieces, each packed alone, so that no table crosses a join."""

    def pieces(sheet: Size) -> tuple[int, int]:
        return ceil((panel.width - _OVERHANG) / sheet.width), ceil((panel.height - _OVERHANG) / sheet.height)

    upright = paper.turned(panel.width > panel.height)
    paper = min(upright, Size(upright.height, upright.width), key=lambda sheet: pieces(sheet)[0] * pieces(sheet)[1])
    across, down = pieces(paper)
    x, width, left, right = _along(panel.width / across, paper.width, margin)
    y, height, top, bottom = _along(panel.height / down, paper.height, margin)
    if min(right - left, bottom - top) < 45 * MM:
        raise InputError("That size and margin leave less than 45 mm to print on.", "margin")
    return Frame(paper, Box(left, top, right - left, bottom - top), Box(x, y, width, height), across, down)


def _along(piece: float, sheet: float, margin: float) -> tuple[float, float, float, float]:
    """One way across the sheet: where the piece starts, its length, and where print starts and ends.

    A piece that nearly fills the sheet lies against its edge, which saves a cut and brings the other out of the margin.
    """
    piece = sheet if piece > sheet - MM else piece
    start = (sheet - piece) / 2 if sheet - piece > 2 * margin + 1 else 0.0
    inset = min(margin, _TRIM_INSET)
    return start, piece, max(margin, start + inset) + _HAIR, min(sheet - margin, start + piece - inset) - _HAIR


def cut_marks(trim: Box, within: Box, across: int = 1, down: int = 1) -> list[Box]:
    """Hairlines just outside `trim`, in line with each cut of a grid, wherever `within` has room for them."""

    def ends(start: float, length: float, limit: float) -> list[tuple[float, float]]:
        reach = min(_MARK, start - limit - 1.5)
        return [(start - 1 - reach, reach), (start + length + 1, reach)] if reach >= MM / 2 else []

    xs = [trim.x + trim.width * step / across for step in range(across + 1)]
    ys = [trim.y + trim.height * step / down for step in range(down + 1)]
    upright = [Box(x - 0.2, y, 0.4, long) for x in xs for y, long in ends(trim.y, trim.height, within.y)]
    return upright + [Box(x, y - 0.2, long, 0.4) for y in ys for x, long in ends(trim.x, trim.width, within.x)]


def trim_marks(frame: Frame, margin: float) -> list[Box]:
    """A hairline at each end of each cut: outside the panel where the margin leaves room, else on the cut itself.

    A cut that lies in the margin gets none, since a printer may not reach there: see `trim_notes`.
    """

    def cuts(start: float, length: float, sheet: float) -> list[float]:
        return [
            at - 0.2 for at in (start, start + length) if max(1, margin + _HAIR) < at < sheet - max(1, margin + _HAIR)
        ]

    def ends(start: float, length: float, sheet: float) -> list[float]:
        return [max(margin + _HAIR, start - _MARK - 1), min(sheet - margin - _HAIR - _MARK, start + length + 1)]

    across = (frame.trim.x, frame.trim.width, frame.paper.width)
    down = (frame.trim.y, frame.trim.height, frame.paper.height)
    upright = [Box(x, y, 0.4, _MARK) for x in cuts(*across) for y in ends(*down)]
    return upright + [Box(x, y, _MARK, 0.4) for y in cuts(*down) for x in ends(*across)]


def trim_notes(frame: Frame, margin: float) -> list[str]:
    """Where to cut, for each cut that lies in the margin."""
    spare = {
        "right": frame.paper.width - frame.trim.x - frame.trim.width,
        "bottom": frame.paper.height - frame.trim.y - frame.trim.height,
    }
    return [
        f"Cut {width / MM:.1f} mm off the {edge} edge. That cut lies in the margin, so it has no marks."
        for edge, width in spare.items()
        if 1 < width <= max(1, margin + _HAIR)
    ]
