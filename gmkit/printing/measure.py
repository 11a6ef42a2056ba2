"""The shape that a block takes at a given width and type size. The style sheet takes its figures from `EMS`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, permutations, product
from math import ceil
from typing import NamedTuple

from gmkit.printing import metrics
from gmkit.printing.block import Block, Boxes, Row, Text, is_figure

FLOOR, USUAL = 8.0, 9.0
"""Type sizes, in points."""
CREDIT_SIZE = 6.5


class Ems(NamedTuple):
    line: float = 1.16
    pad: float = 0.09
    """Above and below a row, step or note."""
    side: float = 0.3
    title: float = 1.1
    title_pad: float = 0.16
    lead: float = 0.2
    """Above the steps, the notes and a picture."""
    indent: float = 1.35
    bullet: float = 0.7
    after_figure: float = 0.5
    fold_gap: float = 0.6
    tile: float = 1.45
    tile_pad: float = 0.3
    box_line: float = 1.35
    box_label: float = 4.1
    box_gap: float = 0.25
    """Between two groups of boxes."""


EMS = Ems()
_SLACK = 0.03
"""Taken off every line, so that rounding never wraps one that was measured as full."""
_LEAST_TO_FOLD, _LEAST_IN_FOLD = 8, 4
_MOST_TILES = 7
_WIDEST_BOX, _NARROWEST_BOX = 1.15, 0.7


class Table(NamedTuple):
    folds: tuple[tuple[Row, ...], ...] = ()
    """Side by side, each under the header."""
    widths: tuple[float, ...] = ()
    height: float = 0.0
    strain: float = 0.0
    """How many times taller wrapping makes it; infinite if words have to break."""


class Shape(NamedTuple):
    """Sizes in points; those of `table` in ems."""

    block: Block
    size: float
    width: float
    height: float
    table: Table
    picture_width: float
    tile_rows: tuple[tuple[float, ...], ...]
    """The width of each tile, row by row."""

    @property
    def whole_words(self) -> bool:
        return self.table.strain < float("inf")

    @property
    def padded_lines(self) -> int:
        """How many of its parts grow when rows are given more air. Folds that wrap unevenly may grow by less."""
        rows = max(map(len, self.table.folds), default=0) + any(self.block.header) * bool(self.block.rows)
        return rows + len(self.block.steps) + len(self.block.notes)


class _Cells(NamedTuple):
    """What a table's cells need at any width."""

    texts: list[list[tuple[str, bool, float]]]
    """By row: the text, whether it is bold, and its width on one line."""
    least: list[float]
    most: list[float]
    mean: list[float]
    gutters: list[float]
    """Room in each column, beyond the usual, that its text may not use."""


@dataclass
class Measure:
    """Predicts what WeasyPrint will do. `wider` and `taller` correct it for a GM's own CSS and for system fonts."""

    wider: float = 1.0
    taller: dict[str, float] = field(default_factory=dict)
    """By block key; "" stands for all the others."""
    _shapes: dict[tuple[Block, float, float], Shape] = field(default_factory=dict)
    _cells: dict[Block, _Cells] = field(default_factory=dict)

    def shape(self, block: Block, width: float, size: float) -> Shape:
        key = (block, width, size)
        if key not in self._shapes:
            self._shapes[key] = self._shape(block, width, size)
        return self._shapes[key]

    def cells(self, block: Block) -> _Cells:
        if block not in self._cells:
            self._cells[block] = _cells(block, self.wider)
        return self._cells[block]

    def _lines(self, text: str, room: float, bold: bool = False) -> int:
        return metrics.line_count(text, max(room - _SLACK, 1) / self.wider, bold)

    def _shape(self, block: Block, width: float, size: float) -> Shape:
        across = width / size
        room = across - 2 * EMS.side
        down = self._lines(block.heading, room / EMS.title, True) * EMS.line * EMS.title + 2 * EMS.title_pad
        down *= bool(block.heading)
        picture_width = 0.0
        if block.picture:
            _, wide, high = block.picture
            picture_width = min(wide * max(1, size / USUAL), width, 1.25 * width * wide / high)
            down += picture_width * high / wide / size + 2 * EMS.lead
        tile_rows = self._tile_rows(block, across)
        down += len(tile_rows) * (EMS.line * (1 + EMS.tile) + 2 * EMS.tile_pad)
        if block.headline:
            down += self._lines(block.headline.whole, room / EMS.tile, True) * EMS.line * EMS.tile + 2 * EMS.tile_pad
        if block.intro:
            down += self._lines(block.intro.whole, room) * EMS.line + 2 * EMS.lead
        down += sum(len(box_lines(boxes, across)) for boxes in block.boxes) * EMS.box_line
        steps = [step.text for step in block.steps]
        for texts, indent in ((steps, EMS.indent), (list(block.notes), EMS.bullet * block.listed)):
            lines = sum(self._lines(text.whole, room - indent) for text in texts)
            leads = [self._lines(text.lead, room, True) * EMS.line + EMS.lead for text in texts if text.lead]
            down += lines * EMS.line + sum(leads) + len(texts) * 2 * EMS.pad + EMS.lead * bool(texts)
        table = self._table(block, across) if block.rows else Table()
        height = (down + table.height) * size
        if block.credit:
            height += self._lines(block.credit, room * size / CREDIT_SIZE) * CREDIT_SIZE * EMS.line + 1
        height *= self.taller.get(block.key, self.taller.get("", 1.0))
        return Shape(block, size, width, height, table, picture_width, tile_rows)

    def _tile_rows(self, block: Block, across: float) -> tuple[tuple[float, ...], ...]:
        """As few rows as will hold the tiles, with the same number in each if that can be."""
        needs = [min(across, tile.width * self.wider + 2 * EMS.side + _SLACK) for tile in block.tiles]
        for count in range(ceil(len(needs) / _MOST_TILES), len(needs) + 1) if needs else ():
            each, more = divmod(len(needs), count)
            for longer in (range(more), range(count - more, count)):
                ends = accumulate((each + (row in longer) for row in range(count)), initial=0)
                rows = [needs[start:stop] for start, stop in pairwise(ends)]
                if all(sum(row) <= across for row in rows):
                    return tuple(tuple(_shared(row, [across] * len(row), [1.0] * len(row), across)) for row in rows)
        return ()

    def _table(self, block: Block, across: float) -> Table:
        best = self._folded(block, across, 1)
        if len(block.rows) >= _LEAST_TO_FOLD:
            for folds in range(2, min(6, len(block.rows) // _LEAST_IN_FOLD) + 1):
                room = (across - EMS.fold_gap * (folds - 1)) / folds
                if room < sum(self.cells(block).least):
                    break
                table = self._folded(block, room, folds)
                if table.strain < (1.35 if room > 17 else 1.08) and table.height < 0.8 * best.height:
                    best = table
        return best

    def _folded(self, block: Block, across: float, folds: int) -> Table:
        cells = self.cells(block)
        tried = [(self._row_heights(block, widths), widths) for widths in _column_widths(cells, across)]
        heights, widths = min(tried, key=lambda pair: sum(pair[0]))
        if folds == 1 or sum(heights) < 1.6 * len(heights) * EMS.line:
            heights, widths = self._traded(block, heights, widths)
        header, *rows = heights
        cuts = _cuts(rows, block.rows, folds)
        parts = list(zip([0, *cuts], [*cuts, len(rows)], strict=True))
        strain = sum(rows) / (len(rows) * (EMS.line + 2 * EMS.pad)) if sum(cells.least) <= across else float("inf")
        height = header + max(sum(rows[start:stop]) for start, stop in parts)
        return Table(tuple(block.rows[start:stop] for start, stop in parts), tuple(widths), height, strain)

    def _traded(self, block: Block, heights: list[float], widths: list[float]) -> tuple[list[float], list[float]]:
        """Move width from one column that wraps to another, for as long as that saves lines."""
        cells = self.cells(block)
        if not sum(cells.least) < sum(widths) < sum(cells.most) - 0.01:
            return heights, widths
        wrapping = sorted(range(len(widths)), key=lambda at: cells.least[at] - cells.most[at])[:3]
        for (gains, loses), step in product(permutations(wrapping, 2), (3.0, 1.2, 0.5)):
            by = min(step, cells.most[gains] - widths[gains], widths[loses] - cells.least[loses])
            if by > 0.1:
                traded = [wide + by * ((at == gains) - (at == loses)) for at, wide in enumerate(widths)]
                if sum(after := self._row_heights(block, traded)) < sum(heights) - 0.01:
                    heights, widths = after, traded
        return heights, widths

    def _row_heights(self, block: Block, widths: Sequence[float]) -> list[float]:
        """The header's, then each row's."""
        cells = self.cells(block)
        rooms = [wide - 2 * EMS.side - gutter for wide, gutter in zip(widths, cells.gutters, strict=True)]
        whole = [sum(widths) - 2 * EMS.side]
        heights = []
        for texts in cells.texts:
            lines = 1
            for (text, bold, wide), room in zip(texts, rooms if len(texts) > 1 else whole, strict=False):
                if wide > room - _SLACK or "\n" in text:
                    lines = max(lines, self._lines(text, room, bold))
            heights.append(lines * EMS.line + 2 * EMS.pad if texts else 0.0)
        return heights


def tile_width(label: str, values: Sequence[Text]) -> float:
    return max(metrics.width(label), *(metrics.width(value.whole, True) * EMS.tile for value in values))


def box_lines(boxes: Boxes, across: float) -> list[list[tuple[float, float]]]:
    """Line by line, where each box starts and how wide it is. Lines hold whole groups where they can."""
    room = across - EMS.box_label - 2 * EMS.side
    gaps = [after for after in boxes.gaps if 0 < after < boxes.size]
    pitch = min(_WIDEST_BOX, max(_NARROWEST_BOX, (room - len(gaps) * EMS.box_gap) / boxes.size))
    lines: list[list[tuple[float, float]]] = [[]]
    x = 0.0
    for start, stop in pairwise([0, *gaps, boxes.size]):
        for box in range(start, stop):
            needed = pitch * (stop - start if box == start else 1)
            if lines[-1] and x + needed > room + _SLACK:
                lines.append([])
                x = 0.0
            lines[-1].append((EMS.side + EMS.box_label + x, pitch))
            x += pitch
        x += EMS.box_gap
    return lines


def gutters(block: Block) -> list[float]:
    """For each column, the room at its right where the marks of figures hang, so that the digits still line up."""
    rows = [row.cells for row in block.rows if not row.heads_section]
    return [
        max((metrics.width(cells[at].marks) for cells in rows), default=0.0) if column.figures else 0.0
        for at, column in enumerate(block.columns)
    ]


def _cells(block: Block, wider: float) -> _Cells:
    def cell(text: str, bold: bool) -> tuple[str, bool, float]:
        return text, bold, metrics.width(text, bold) * wider

    body = [
        [cell(row.cells[0].whole, True)]
        if row.heads_section
        else [cell(c.words if k.figures else c.whole, k.bold) for c, k in zip(row.cells, block.columns, strict=True)]
        for row in block.rows
    ]
    header = [cell(name, True) for name in block.header] if any(block.header) else []
    full = [texts for texts in (header, *body) if len(texts) == len(block.columns)]
    hung = [room + EMS.after_figure * k.after_figure for room, k in zip(gutters(block), block.columns, strict=True)]
    least, most, mean = [], [], []
    for at, gutter in enumerate(hung):
        column = [texts[at] for texts in full] or [cell("", False)]
        edges = 2 * EMS.side + gutter + 2 * _SLACK
        words = (wide if is_figure(text) else metrics.longest_word(text, bold) * wider for text, bold, wide in column)
        least.append(min(max(words), 12) + edges)
        most.append(max(wide for _, _, wide in column) + edges)
        mean.append(sum(wide for _, _, wide in column) / len(column) + 0.1)
    return _Cells([header, *body], least, most, mean, hung)


def _column_widths(cells: _Cells, across: float) -> list[list[float]]:
    """A few ways to share the width, of which the caller keeps the first of the shortest."""
    least, most = cells.least, cells.most
    if sum(most) <= across:
        spare = (across - sum(most)) / len(most)
        return [[wide + spare for wide in most]]
    if sum(least) >= across:
        return [[wide * across / sum(least) for wide in least]]
    ways = [_shared(least, most, weights, across) for weights in (cells.mean, [m**0.5 for m in cells.mean])]
    for at in sorted(sorted(range(len(most)), key=lambda at: least[at] - most[at])[:3]):
        if most[at] > least[at] and sum(least) - least[at] + most[at] <= across:
            ways.insert(0, _shared([*least[:at], most[at], *least[at + 1 :]], most, cells.mean, across))
    return ways


def _shared(least: list[float], most: list[float], weights: list[float], across: float) -> list[float]:
    """Widths in proportion to the weights, each held between its least and its most."""
    low, high = 0.0, max(wide / weight for wide, weight in zip(most, weights, strict=True))
    bounds = list(zip(least, most, weights, strict=True))
    for _ in range(12):
        scale = (low + high) / 2
        if sum([a if w * scale < a else b if w * scale > b else w * scale for a, b, w in bounds]) > across:
            high = scale
        else:
            low = scale
    widths = [max(a, min(b, w * low)) for a, b, w in bounds]
    spare = (across - sum(widths)) / len(widths)
    return [wide + spare for wide in widths]


def _cuts(heights: list[float], rows: Sequence[Row], folds: int) -> list[int]:
    """Where each further fold starts: evenly, at a section's heading if one is near, and never just after one."""
    tops = list(accumulate(heights, initial=0.0))
    cuts: list[int] = []
    for fold in range(1, folds):
        even = tops[-1] * fold / folds + 0.01
        places = range(cuts[-1] + 1 if cuts else 1, len(rows) - (folds - fold) + 1)
        misses = [abs(tops[at] - even) - 2 * rows[at].heads_section + 50 * rows[at - 1].heads_section for at in places]
        cuts.append(places[misses.index(min(misses))])
    return cuts
