"""Where a table's columns part, and which column each phrase stands in."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gmkit.extract.page.model import Drawing, Line, Phrase, Word, around

_SEAM = 0.4
_FLUSH = 0.2
"""In points."""
_OFF_CENTRE = 2
"""In ems."""


class Gap(NamedTuple):
    x0: float
    x1: float
    weight: float = 1


class _Stops(NamedTuple):
    """Where a column's cells usually start, centre and end."""

    x0: float
    x: float
    x1: float


@dataclass(slots=True, eq=False)
class Placed:
    """A line of a table, with its phrases by the column that each starts in."""

    line: Line
    cells: dict[int, Phrase]
    last: dict[int, int]
    """The column in which each of them ends."""

    @property
    def spans(self) -> bool:
        return any(first != last for first, last in self.last.items())


def is_aligned(a: Phrase, b: Phrase, ems: float = 0.3) -> bool:
    return min(abs(a.x0 - b.x0), abs(a.x - b.x), abs(a.x1 - b.x1)) < ems * a.size


def gaps_of(lines: list[Line]) -> list[Gap]:
    """From each phrase to the next on its right, which may stand half a line higher or lower."""
    gaps = []
    for place, line in enumerate(lines):
        beside = [p for n in lines[max(0, place - 1) : place + 2] if n.shared_height(line) > 0 for p in n.phrases]
        for phrase in line.phrases:
            starts = [
                p.x0 for p in beside if p.x0 > phrase.x1 - 1.5 and p.x0 > phrase.x and p.shared_height(phrase) > 0
            ]
            if starts:
                gaps.append(_gap(phrase.x1, min(starts), 1))
    return gaps


def _gap(x0: float, x1: float, weight: float) -> Gap:
    middle = (x0 + x1) / 2
    return Gap(min(x0, middle - 0.4), max(x1, middle + 0.4), weight)


def dividers_of(lines: list[Line], drawing: Drawing) -> list[float]:
    """Each place where more lines have a gap than run across."""
    gaps, ink = gaps_of(lines), []
    seen = set()
    labels = {line.phrases[0] for line in lines[1:] if len(line.phrases) == 1 and line.bold}
    for phrase in (phrase for line in lines for phrase in line.phrases):
        if phrase in labels and lines[0].bold:
            continue  # the label of a section may run across any column
        start = phrase.x0
        for before, left, right in phrase.seams():
            # Seams after the same words line up of themselves.
            gaps.append(_gap(left.x1, right.x0, 0 if (before, round(right.x0)) in seen else _SEAM))
            seen.add((before, round(right.x0)))
            ink.append(Gap(start + 0.4, left.x1 - 0.4))
            start = right.x0
        ink.append(Gap(start + 0.4, phrase.x1 - 0.4))
    found: dict[float, float] = {}
    while best := _clearest(gaps, ink):
        x, support = best
        found[x] = support
        gaps = [gap for gap in gaps if not gap.x0 <= x <= gap.x1]
    return _without_strays(_with_ruling(found, lines, drawing), lines)


def _clearest(gaps: list[Gap], ink: list[Gap]) -> tuple[float, float] | None:
    steps: dict[float, list[float]] = defaultdict(lambda: [0, 0])
    for kind, spans in enumerate((gaps, ink)):
        for x0, x1, weight in spans:
            steps[x0][kind] += weight
            steps[x1][kind] -= weight
    best, most = None, 0.01
    support = crossed = 0.0
    for x0, x1 in pairwise(sorted(steps)):
        support, crossed = support + steps[x0][0], crossed + steps[x0][1]
        if support > 0.99 and (score := support - 1.01 * crossed) > most + 1e-6:
            best, most = ((x0 + x1) / 2, support), score
    return best


def _with_ruling(found: dict[float, float], lines: list[Line], drawing: Drawing) -> list[float]:
    """Where upright rules part the columns, a weak gap inside a cell is no divider."""
    box = around(lines)
    heights: dict[int, float] = defaultdict(float)
    for upright in drawing.uprights:
        if box.x0 + 1 < upright.x < box.x1 - 1:
            heights[round(upright.x)] += max(0, upright.shared_height(box))
    ruled = [x for x, height in heights.items() if height > 0.5 * box.height]
    phrases = [phrase for line in lines for phrase in line.phrases]

    def is_ruled(x: float) -> bool:
        return any(sum(min(x, at) < p.x < max(x, at) for p in phrases) == 0 for at in ruled)

    drawn = [x for x in found if is_ruled(x)]
    if len(drawn) < 0.5 * len(found):
        return sorted(found)
    return sorted(x for x, support in found.items() if x in drawn or support > 0.7 * max(found.values()))


def _without_strays(dividers: list[float], lines: list[Line]) -> list[float]:
    """A head that is not set above its figures is still in their column."""
    while True:
        columns: list[list[Phrase]] = [[] for _ in range(len(dividers) + 1)]
        for placed in place(lines, dividers):
            for column, phrase in placed.cells.items():
                if placed.last[column] == column:
                    columns[column].append(phrase)
        strays = [
            (abs(around(left).x - around(right).x) if left and right else 0, at)
            for at, (left, right) in enumerate(pairwise(columns))
            if not left or not right or (_is_head_only(left, right, lines) or _is_head_only(right, left, lines))
        ]
        if not strays:
            return dividers
        dividers = [x for at, x in enumerate(dividers) if at != min(strays)[1]]


def _is_head_only(column: list[Phrase], other: list[Phrase], lines: list[Line]) -> bool:
    return max(p.bottom for p in column) < min(p.y for p in other) and (
        len(column) <= 2 and len(other) >= 2 and column[0].y < lines[min(2, len(lines) - 1)].top
    )


def place(lines: list[Line], dividers: list[float]) -> list[Placed]:
    stops = _stops(lines, dividers)
    placed = []
    for line in lines:
        cells: dict[int, Phrase] = {}
        last: dict[int, int] = {}
        for phrase in line.phrases:
            for part in _split(phrase, dividers, stops if len(line.phrases) > 1 else {}):
                slack = min(0.5 * part.size, part.width / 2)
                first, end = bisect_left(dividers, part.x0 + slack), bisect_left(dividers, part.x1 - slack)
                if first in cells and end > first:
                    first += 1
                cells[first] = Phrase.of(cells[first].words + part.words, part.ground) if first in cells else part
                last[first] = end
        placed.append(Placed(line, cells, last))
    return placed


def _stops(lines: list[Line], dividers: list[float]) -> dict[int, _Stops]:
    sides = defaultdict(list)
    for phrase in (phrase for line in lines for phrase in line.phrases):
        if (column := bisect_left(dividers, phrase.x0)) == bisect_left(dividers, phrase.x1):
            sides[column].append((phrase.x0, phrase.x, phrase.x1))
    return {column: _Stops(*map(median, zip(*own, strict=True))) for column, own in sides.items()}


def _split(phrase: Phrase, dividers: list[float], stops: dict[int, _Stops]) -> list[Phrase]:
    """Cells so tight that only a space seems to part them. Without `stops`, only a seam will do."""
    if bisect_left(dividers, phrase.x0) == bisect_left(dividers, phrase.x1):
        return [phrase]
    parts: list[list[Word]] = [[phrase.words[0]]]
    sure = True
    for left, right in pairwise(phrase.words):
        column = bisect_left(dividers, right.x)
        if bisect_left(dividers, left.x) < column:
            sure = sure and (right.seam or (bool(stops) and phrase.restarts(left, right)))
            parts.append([])
        parts[-1].append(right)
    split = [Phrase.of(words, phrase.ground) for words in parts]
    if any(bisect_left(dividers, p.x0 + p.size) < bisect_left(dividers, p.x1 - p.size) for p in split):
        return [phrase]

    def is_in_place(part: Phrase) -> bool:
        own = stops.get(bisect_left(dividers, part.x), ())
        return any(abs(a - b) < 0.12 * part.size for a, b in zip((part.x0, part.x, part.x1), own, strict=False))

    in_place = [is_in_place(part) for part in split]
    return split if all(in_place) or (sure and (any(in_place) or not stops)) else [phrase]


def into_merged_cells(placed: list[Placed], spans: list[tuple[float, float]], drawing: Drawing) -> None:
    """Text in a ruled cell that spans columns stands in the first of them, wherever it is set."""
    middles = [(x0 + x1) / 2 for x0, x1 in spans]
    ruled = {bisect_left(middles, upright.x) for upright in drawing.uprights if upright.height > placed[0].line.size}
    for line in placed:
        sides = {bisect_left(middles, u.x) for u in drawing.uprights if u.top < line.line.y < u.bottom}
        for column in sorted(line.cells) if sides else ():
            first = column
            if _is_flush_with_column(line.cells[column], column, placed):
                continue
            while (
                first > 0
                and first in ruled - sides
                and not any(c < column and e >= first - 1 for c, e in line.last.items())
            ):
                first -= 1
            if first < column:
                line.cells[first], line.last[first] = line.cells.pop(column), line.last.pop(column)


def _is_flush_with_column(phrase: Phrase, column: int, placed: list[Placed]) -> bool:
    others = [line.cells[column] for line in placed if column in line.cells]
    return any(abs(other.x0 - phrase.x0) < _FLUSH and abs(other.x1 - phrase.x1) > phrase.size for other in others)


def into_spanned_cells(placed: list[Placed], spans: list[tuple[float, float]]) -> None:
    """Text that is out of line with its column, and centred on the empty ones around it, spans them."""
    for line in placed[1:]:
        for column, phrase in sorted(line.cells.items()):
            first = max((line.last[c] + 1 for c in line.cells if c < column), default=column)
            last = min((c for c in line.cells if c > column), default=len(spans)) - 1
            if first >= column or abs((spans[first][0] + spans[last][1]) / 2 - phrase.x) > _OFF_CENTRE * phrase.size:
                continue
            others = [other.cells[column] for other in placed if other is not line and column in other.cells]
            if len(others) > 2 and not any(is_aligned(phrase, other) for other in others):
                line.cells[first], line.last[first] = line.cells.pop(column), line.last.pop(column)


def extents(placed: list[Placed], count: int) -> list[tuple[float, float]]:
    """The left and right of the text in each column."""
    found = []
    for column in range(count):
        own = [p.cells[column] for p in placed if column in p.cells and p.last[column] == column]
        box = around(own or [p.line for p in placed])
        found.append((box.x0, box.x1))
    return found
