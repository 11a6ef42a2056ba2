"""Which lines of a table make one row.

No one sign settles it, so each adds its weight: rules and the edges of bands, the order of drawing, the spacing,
cells centred on each other, and whether the words run on.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, compress, pairwise
from statistics import median
from typing import NamedTuple

from gmkit.extract.page.columns import Placed, is_aligned
from gmkit.extract.page.model import WHITE, Drawing, Phrase
from gmkit.extract.page.wording import BULLETS, ends_open, is_figure, joined, starts_low

Row = list[Placed]
_SURE = 20.0
_DOUBTFUL = 1.0


class Rows(NamedTuple):
    rows: list[Row]
    doubtful: set[int]


def cells_of(row: Iterable[Placed]) -> dict[int, list[Phrase]]:
    cells: dict[int, list[Phrase]] = {}
    for placed in row:
        for column, phrase in placed.cells.items():
            cells.setdefault(column, []).append(phrase)
    return cells


def texts_of(row: Iterable[Placed], count: int) -> list[str]:
    cells = cells_of(row)
    return [joined(phrase.text for phrase in cells.get(column, ())) for column in range(count)]


class Walls:
    """The rules and the edges of fills that may part two lines. Where fills of one colour meet is an unseen seam."""

    def __init__(self, drawing: Drawing) -> None:
        tops = {(round(f.top + step), round(f.x0), f.color) for f in drawing.fills for step in (-0.5, 0.5)}
        bottoms = {(round(f.bottom + step), round(f.x0), f.color) for f in drawing.fills for step in (-0.5, 0.5)}
        self.edges = [(rule.y, rule.x0, rule.x1, True) for rule in drawing.rules]
        for fill in drawing.fills:
            for y, others in ((fill.top, bottoms), (fill.bottom, tops)):
                seen = fill.color != WHITE and (round(y), round(fill.x0), fill.color) not in others
                self.edges.append((y, fill.x0, fill.x1, seen))
        self.edges.sort()
        self.rules = drawing.rules

    def rules_between(self, lines: list[Placed]) -> int:
        return sum(any(a.line.y < rule.y < b.line.y for rule in self.rules) for a, b in pairwise(lines))

    def between(self, upper: Placed, lower: Placed, seams: bool = True) -> list[tuple[float, float]]:
        start, end = (bisect_right(self.edges, (p.line.y + 0.2 * p.line.size,)) for p in (upper, lower))
        return [(x0, x1) for _, x0, x1, seen in self.edges[start:end] if seen or seams]

    def part(self, upper: Placed, lower: Placed, seams: bool = True) -> bool:
        """An underline or a highlight, which is no wider than its words, does not."""
        phrases = [*upper.cells.values(), *lower.cells.values()]
        edges = [
            (x0, x1)
            for x0, x1 in self.between(upper, lower, seams)
            if not any(x0 > p.x0 - 1 and x1 < p.x1 + 0.4 * p.size for p in phrases)
        ]
        return any(x0 < phrase.x < x1 for x0, x1 in edges for phrase in lower.cells.values())


def rows_of(head: list[Placed], lines: list[Placed], widths: list[float], walls: Walls) -> Rows:
    if not lines:
        return Rows([], set())
    walled = {lower for upper, lower in pairwise(lines) if walls.part(upper, lower)}
    shut = {lower for upper, lower in pairwise(lines) if lower in walled and walls.part(upper, lower, seams=False)}
    entwined = set() if _is_by_column(head, lines) else _entwined(lines, len(widths))
    pieces: list[Row] = [[lines[0]]]
    for upper, lower in pairwise(lines):
        if lower not in shut and (lower in entwined or _beside(upper, lower)):
            pieces[-1].append(lower)
        else:
            pieces.append([lower])
    judge = _Judge(pieces, widths, walled, bool(entwined), walls.rules_between(lines) >= max(2, 0.85 * len(shut)))
    rows, doubtful = [pieces[0]], set()
    for piece in pieces[1:]:
        score = -_SURE if piece[0] in shut else judge.joins(rows[-1], piece, piece[0] in walled)
        if score > 0:
            rows[-1] = rows[-1] + piece
        else:
            rows.append(piece)
        if abs(score) < _DOUBTFUL:
            doubtful.add(len(rows) - 1)
    return Rows(rows, doubtful)


def _is_by_column(head: list[Placed], lines: list[Placed]) -> bool:
    """Whether the first column was drawn to its end before the header's last cell, which makes the order no guide."""
    latest = max((phrase.order for line in head for phrase in line.cells.values()), default=-1)
    firsts = [line.cells[0].order for line in lines if 0 in line.cells]
    starts = [cell[0].order for column, cell in cells_of(head).items() if column == 0]
    return bool(firsts and starts) and starts[0] < max(firsts) < latest


def _beside(upper: Placed, lower: Placed) -> bool:
    """Half a line apart, as a cell that is centred on a taller one."""
    return lower.line.baseline - upper.line.baseline < 0.8 * min(upper.line.size, lower.line.size) and not (
        upper.cells.keys() & lower.cells.keys()
    )


def _entwined(lines: list[Placed], count: int) -> set[Placed]:
    """The lines that were drawn before the line above was finished, if the table was drawn cell by cell."""
    drawn = sorted((phrase.order, at, column) for at, p in enumerate(lines) for column, phrase in p.cells.items())
    odd = sum(
        not (c2 == c1 and 0 < l2 - l1 <= 2) and not (c2 > c1 and l2 <= l1 + 4) and not (c2 < c1 and l2 > l1)
        for (_, l1, c1), (_, l2, c2) in pairwise(drawn)
    )
    latest = accumulate((max(phrase.order for phrase in p.cells.values()) for p in lines), max)
    earliest = [*accumulate((min(phrase.order for phrase in p.cells.values()) for p in reversed(lines)), min)][::-1]
    entwined = {line for line, before, after in zip(lines[1:], latest, earliest[1:], strict=False) if after < before}
    full = [line for line in lines if line in entwined and len(line.cells) == count]
    listed = sum(any(map(_is_entry, line.cells.values())) for line in full)
    by_column = len(entwined) >= len(lines) - 2 and (len(full) > 3 or listed > 1 or (listed and len(lines) < 4))
    return set() if odd > 0.12 * len(drawn) or by_column else entwined


def _is_entry(phrase: Phrase) -> bool:
    """A figure, an item or something in brackets: a whole cell, and no line of a longer one."""
    bracketed = phrase.text[0] == "(" and phrase.text[-1] == ")" and phrase.text[1].isupper()
    return (is_figure(phrase.text) and len(phrase.words) < 3) or bracketed or phrase.text[0] in BULLETS


class _Judge:
    def __init__(self, pieces: list[Row], widths: list[float], walled: set[Placed], by_cell: bool, ruled: bool) -> None:
        self.widths, self.by_cell, self.ruled = widths, by_cell, ruled
        cells = [cells_of(piece) for piece in pieces]
        is_whole = [len(c) >= max(2, len(widths) - 1) and min(c) == 0 for c in cells]
        whole = list(compress(cells, is_whole)) or cells
        self.usual = {column for column in range(len(widths)) if sum(column in c for c in whole) > 0.8 * len(whole)}
        self.capitals = {
            column
            for column in range(len(widths))
            if sum(_starts_low(c[column][0]) for c in whole if column in c) < 0.35 * len(whole)
        }
        self.wordy = {column for c in cells for column, cell in c.items() if any(len(p.words) > 1 for p in cell)}
        steps = [_step(upper, lower) for upper, lower in pairwise(pieces)]
        inner = [b.baseline - a.baseline for c in cells for cell in c.values() for a, b in pairwise(cell)]
        self.leading = min([*steps, median(inner)] if inner else steps, default=0)
        starts = list(compress(zip(steps, pieces[1:], strict=True), is_whole[1:]))
        self.wraps = bool(inner) or any(
            not (w or self._is_wide(step)) for step, w in zip(steps, is_whole[1:], strict=True)
        )
        self.padded = sum(self._is_wide(step) for step, _ in starts) >= 0.6 * len(starts) > 0
        fenced = sum(piece[0] in walled for _, piece in starts)
        open_rows = sum(
            piece[0] not in walled and _repeats_figures(above, own)
            for above, own, piece in zip(cells, cells[1:], pieces[1:], strict=False)
        )
        enough = len(walled) >= max(1, min(2, len(starts)))
        self.fenced = enough and fenced >= 0.66 * len(starts) and open_rows <= 0.1 * len(starts)

    def _is_wide(self, step: float) -> bool:
        return step > 1.07 * self.leading + 0.3

    def joins(self, row: Row, piece: Row, seam: bool) -> float:
        """Above 0 where the piece goes on with the row."""
        upper, lower = cells_of(row), cells_of(piece)
        step, size = _step(row, piece), piece[0].line.size
        score = -5.0 if seam else 12.0 if self.fenced and self.ruled else 5.0 if self.fenced else 0.0
        if self._is_wide(step) or step > 1.75 * size:
            score -= 2 if self.fenced else 6
        elif self.padded:
            score += 5 if self.wraps else 2.5
        if _is_label(row, upper, lower) or _is_label(piece, lower, upper):
            score -= 6
        if min(lower) < max(upper):
            score -= 6 if self.by_cell else 1.5
        if 0 not in lower:
            score += 4 if len(lower) == 1 and lower.keys() <= upper.keys() & self.wordy else 2
        elif self.usual <= lower.keys() and self.usual <= upper.keys():
            score -= 3
        elif len(lower) > 1 and len(upper) > 1:
            score -= 1
        if len(self.usual - lower.keys()) > (0 not in lower):
            score += 0.5
        if _centred(row + piece) and not (_centred(row) and _centred(piece)):
            score += 4
        shared = [self._runs_on(upper[c][-1], lower[c][0], c) for c in upper.keys() & lower.keys()]
        if sum(are_stacked_figures(upper[c][-1], lower[c][0]) for c in upper.keys() & lower.keys()) > 1:
            score -= 4
        if list(upper) == [0] and 0 in lower and len(lower) > 1 and _is_indented_under(lower[0][0], upper[0][-1]):
            score -= 6
        return score + (max(-6, min(5, sum(shared))) if shared else -1)

    def _runs_on(self, upper: Phrase, lower: Phrase, column: int) -> float:
        score = 0.0
        if ends_open(upper.text):
            score += 3
        elif are_stacked_figures(upper, lower):
            score -= 3
        if _starts_low(lower) and column in self.capitals and len(lower.text) > 1:
            score += 3
        room = self.widths[column] - upper.width - lower.words[0].width - 0.3 * lower.size
        return score + (0.5 * (column in self.wordy) if room < 0 else -2.6)


def _starts_low(phrase: Phrase) -> bool:
    return phrase.text[0] == "(" or starts_low(phrase.text)


def are_stacked_figures(upper: Phrase, lower: Phrase) -> bool:
    return is_figure(upper.text) and is_figure(lower.text) and lower.text[0] != "(" and not ends_open(upper.text)


def _is_indented_under(cell: Phrase, label: Phrase) -> bool:
    """As a row is under the name of its section. Centred lines are not."""
    return cell.x0 - label.x0 > 0.5 * cell.size and not is_aligned(cell, label) and not _starts_low(cell)


def _repeats_figures(upper: dict[int, list[Phrase]], lower: dict[int, list[Phrase]]) -> bool:
    shared = upper.keys() & lower.keys()
    return 0 in shared and any(is_figure(upper[c][-1].text) and is_figure(lower[c][0].text) for c in shared - {0})


def _step(upper: Row, lower: Row) -> float:
    return lower[0].line.baseline - upper[-1].line.baseline


def _is_label(row: Row, own: dict[int, list[Phrase]], other: dict[int, list[Phrase]]) -> bool:
    """One cell, set otherwise than the row beside it, or running across columns."""
    if len(own) > 1:
        return False
    ((column, phrases),) = own.items()
    unlike = column == 0 and column in other and all(w.style != phrases[0].style for p in other[0] for w in p.words)
    return unlike or any(placed.spans for placed in row) or (column == 0 and phrases[-1].text.endswith(":"))


def _centred(row: Row) -> bool:
    middles = [(cell[0].baseline + cell[-1].baseline) / 2 for cell in cells_of(row).values()]
    return max(middles) - min(middles) < 0.2 * row[0].line.size


def lift_spanning(rows: list[Row], texts: list[list[str]], middles: list[float], walls: Walls) -> None:
    """A cell that the rules leave open across several rows belongs to the first of them."""
    edges = [walls.between(upper[-1], lower[0]) for upper, lower in pairwise(rows)]
    edges = [found if sum(any(a < x < b for a, b in found) for x in middles) else [] for found in edges]
    for column, x in enumerate(middles):
        closed = [any(x0 < x < x1 for x0, x1 in found) for found in edges]
        if not any(closed):
            continue
        start = 0
        for at in range(1, len(rows) + 1):
            if at == len(rows) or closed[at - 1] or not edges[at - 1]:
                filled = [row for row in texts[start:at] if row[column]]
                if len(filled) == 1 and (column == 0 or any(texts[start][1:])):
                    filled[0][column], texts[start][column] = "", filled[0][column]
                start = at
