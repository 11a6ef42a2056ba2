"""The rules and fills of a page, through PDFium."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import pypdfium2.raw as pdfium

from gmkit.extract.page.model import PICTURE, WHITE, Area, Drawing, Fill, Turn

A = TypeVar("A", bound=Area)
_Box = tuple[float, float, float, float]
_Matrix = tuple[float, float, float, float, float, float]
_THICKEST_RULE = 3.2
_MOST_SEGMENTS = 4000
_DEEPEST_FORM = 12


class Shape(NamedTuple):
    """A painted box in the page's own space. A rule is a thin one."""

    box: _Box
    color: int


class Painted(NamedTuple):
    shapes: list[Shape]
    places: dict[int, int]
    """Each text object's turn in the order of drawing, by its address."""
    has_images: bool


def read_painted(page: Any) -> Painted:
    shapes: list[Shape] = []
    places: dict[int, int] = {}
    has_images = False
    top = (pdfium.FPDFPage_GetObject(page.raw, n) for n in range(pdfium.FPDFPage_CountObjects(page.raw)))
    for item, kind, matrix in _objects(top, (1, 0, 0, 1, 0, 0), 0):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            places[ctypes.addressof(item.contents)] = len(places)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            shapes.extend(_path_shapes(item, matrix))
        else:
            has_images = has_images or kind == pdfium.FPDF_PAGEOBJ_IMAGE
            left, low, right, high = (ctypes.c_float() for _ in range(4))
            if pdfium.FPDFPageObj_GetBounds(item, left, low, right, high):
                corners = [_apply(matrix, left.value, low.value), _apply(matrix, right.value, high.value)]
                shapes.append(Shape(_box(corners), PICTURE))
    return Painted(shapes, places, has_images)


def _objects(items: Iterator[Any], matrix: _Matrix, depth: int) -> Iterator[tuple[Any, int, _Matrix]]:
    for item in items:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield item, kind, matrix
        elif depth < _DEEPEST_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(item, n) for n in range(pdfium.FPDFFormObj_CountObjects(item))]
            yield from _objects(iter(inner), _within(item, matrix), depth + 1)


def _within(item: Any, outer: _Matrix) -> _Matrix:
    m = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, m)
    a, b, c, d = outer[:4]
    return m.a * a + m.b * c, m.a * b + m.b * d, m.c * a + m.d * c, m.c * b + m.d * d, *_apply(outer, m.e, m.f)


def _apply(m: _Matrix, x: float, y: float) -> tuple[float, float]:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]


def _box(points: list[tuple[float, float]]) -> _Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _color(getter: Any, item: Any) -> int | None:
    """As it looks on white paper; None where it is clear."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    if not getter(item, red, green, blue, alpha):
        return PICTURE
    r, g, b = (255 - (255 - part.value) * alpha.value // 255 for part in (red, green, blue))
    return r << 16 | g << 8 | b if alpha.value else None


def _path_shapes(item: Any, outer: _Matrix) -> Iterator[Shape]:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(item, filled, stroked)
    outlines = _outlines(item, _within(item, outer))
    if filled.value and (color := _color(pdfium.FPDFPageObj_GetFillColor, item)) is not None:
        boxes = [_box(points) for points in outlines if _is_boxy(points)]
        if len(boxes) == 2 and (sides := _ring(*sorted(boxes, key=lambda b: b[0] + b[1] - b[2] - b[3]))) is not None:
            boxes = sides
        yield from (Shape(box, color) for box in boxes)
    if stroked.value and (color := _color(pdfium.FPDFPageObj_GetStrokeColor, item)) is not None:
        for points in outlines:
            for (ax, ay), (bx, by) in pairwise(points):
                if min(abs(ax - bx), abs(ay - by)) < 0.3 and abs(ax - bx) + abs(ay - by) > 2:
                    yield Shape(_box([(ax, ay), (bx, by)]), color)


def _outlines(item: Any, matrix: _Matrix) -> list[list[tuple[float, float]]]:
    outlines: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    count = pdfium.FPDFPath_CountSegments(item)
    for place in range(count if count <= _MOST_SEGMENTS else 0):
        segment = pdfium.FPDFPath_GetPathSegment(item, place)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append(_apply(matrix, x.value, y.value))
    return [points for points in outlines if len(points) > 1]


def _is_boxy(points: list[tuple[float, float]]) -> bool:
    """A rectangle, perhaps with its corners rounded or cut."""
    x0, y0, x1, y1 = _box(points)
    area = abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise([*points, points[0]]))) / 2
    return area >= 0.8 * (x1 - x0) * (y1 - y0) > 0


def _ring(outer: _Box, inner: _Box) -> list[_Box] | None:
    """Browsers paint a border as a box with a hole in it. These are its sides."""
    (x0, y0, x1, y1), (a0, b0, a1, b1) = outer, inner
    if min(a0 - x0, b0 - y0, x1 - a1, y1 - b1) < -0.05:
        return None
    sides = [(x0, y0, x1, b0), (x0, b1, x1, y1), (x0, y0, a0, y1), (a1, y0, x1, y1)]
    return [side for side in sides if min(side[2] - side[0], side[3] - side[1]) > 0.05]


def drawing_of(shapes: list[Shape], turn: Turn, page_area: float) -> Drawing:
    rules, uprights, fills = [], [], []
    for shape in shapes:
        x0, top, x1, bottom = turn.box(*shape.box)
        width, height = x1 - x0, bottom - top
        if height <= _THICKEST_RULE and width > height:
            rules.append(Fill(x0, top, x1, bottom, shape.color))
        elif width <= _THICKEST_RULE:
            uprights.append(Fill(top, x0, bottom, x1, shape.color))
        elif width * height < 0.7 * page_area:
            fills.append(Fill(x0, top, x1, bottom, shape.color))
    fills = _visible(fills)
    inked = _Inked(fills)
    return Drawing(
        [rule for rule in _joined([r for r in rules if inked.shows(r, r.x, r.y)], 1.6) if rule.width > 6],
        [
            Area(line.top, line.x0, line.bottom, line.x1)
            for line in _joined([u for u in uprights if inked.shows(u, u.y, u.x)], 1.6)
            if line.width > 4
        ],
        fills,
        _joined([Fill(f.x0, f.top, f.x1, f.bottom, f.color) for f in fills], 2.6),
    )


class _Inked:
    """Tells a line from the slivers with which word processors pad a shaded cell."""

    def __init__(self, fills: list[Fill]) -> None:
        self.colors = {fill.color for fill in fills}
        self.rows = by_height(fills)

    def shows(self, line: Fill, x: float, y: float) -> bool:
        if line.color not in self.colors or line.color == 0:
            return line.color != WHITE or bool(self.rows.get(int(y // _ROW)))
        near = self.rows.get(int(y // _ROW), ())
        return not any(
            f.color == line.color and f.x0 - 2 <= x <= f.x1 + 2 and f.top - 2 <= y <= f.bottom + 2 for f in near
        )


_ROW = 12


def by_height(areas: list[A]) -> dict[int, list[A]]:
    """An index for `at_height`."""
    rows: dict[int, list[A]] = defaultdict(list)
    for area in areas:
        first = int((area.top - 2) // _ROW)
        for row in range(first, min(int((area.bottom + 2) // _ROW), first + 1500) + 1):
            rows[row].append(area)
    return rows


def at_height(index: dict[int, list[A]], y: float) -> list[A]:
    return index.get(int(y // _ROW), [])


def _visible(fills: list[Fill]) -> list[Fill]:
    """Without those that only repeat the colour beneath them."""
    rows: dict[int, list[Fill]] = defaultdict(list)
    kept = []
    for fill in fills:
        beneath = next((f for f in reversed(at_height(rows, fill.y)) if f.holds(fill.x, fill.y)), None)
        if beneath is None:
            hidden = fill.color == WHITE and fill.height > 60
        else:
            overhang = max(
                beneath.x0 - fill.x0, beneath.top - fill.top, fill.x1 - beneath.x1, fill.bottom - beneath.bottom
            )
            hidden = beneath.color == fill.color != PICTURE and overhang < 1
        if not hidden:
            kept.append(fill)
            for row in by_height([fill]):
                rows[row].append(fill)
    return kept


def _joined(pieces: list[A], gap: float) -> list[A]:
    """Pieces that continue each other to the right become one."""
    rows: list[list[A]] = []
    for piece in sorted(pieces, key=lambda piece: piece.top):
        row = next((r for r in rows[:-6:-1] if max(piece.top - r[0].top, abs(piece.bottom - r[0].bottom)) < 1.1), None)
        if row is None:
            rows.append([piece])
        else:
            row.append(piece)
    whole: list[A] = []
    for row in rows:
        start = len(whole)
        for piece in sorted(row, key=lambda piece: piece.x0):
            if len(whole) > start and piece.x0 - whole[-1].x1 <= gap:
                whole[-1].x1 = max(whole[-1].x1, piece.x1)
            else:
                whole.append(piece)
    return whole
