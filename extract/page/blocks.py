"""Parts the lines of a region into tables and the text between them."""

from itertools import combinations, pairwise
from statistics import median

from gmkit.extract.page.columns import Gap, gaps_of, is_aligned
from gmkit.extract.page.gaps import regapped
from gmkit.extract.page.grid import Grid, grid_of, is_table
from gmkit.extract.page.model import WHITE, Area, Drawing, Line, Phrase, around, brightness
from gmkit.extract.page.wording import (
    ends_open,
    is_figure,
    is_footnote,
    is_marker,
    is_page_reference,
    is_sentence,
    starts_item,
)

LARGER = 1.12
"""Type this much larger than its neighbour is of another rank."""


def blocks_of(lines: list[Line], drawing: Drawing) -> list[Grid | Line]:
    """From the top down: each table, and each line that is in none."""
    return _Flow(regapped(lines), drawing.near(around(lines), 2 * lines[0].size)).blocks()


def is_heading_with_aside(line: Line, below: Line | None) -> bool:
    """A title with something set apart at its right, such as a page number."""
    if len(line.phrases) < 2 or below is None:
        return False
    first, *rest = line.phrases
    if sum(map(str.isalpha, first.text)) < 3:
        return False
    larger = first.size > LARGER * max(phrase.size for phrase in below.phrases)
    if len(rest) <= 2 and is_page_reference(rest[-1].text) and not is_page_reference(below.phrases[-1].text):
        unlike = first.style != rest[-1].style and (first.bold or first.size > rest[-1].size)
        return larger or unlike or brightness(first.paper) < 0.5
    larger = larger and first.size > LARGER * max(phrase.size for phrase in rest)
    if below.x0 > first.x1 or not (first.bold or first.size > 1.25 * below.size):
        return False
    return larger and (len(below.phrases) != len(line.phrases) or _is_strong(below))


def _is_strong(line: Line) -> bool:
    return line.bold or brightness(line.paper) < 0.5


def _look(phrase: Phrase) -> tuple[object, ...]:
    return phrase.style.font, phrase.style.bold, phrase.size, phrase.style.color


def _looks(line: Line) -> set[tuple[object, ...]]:
    """Without the first column, which is often bold in any row."""
    return {_look(phrase) for phrase in line.phrases[1:] or line.phrases}


class _Flow:
    def __init__(self, lines: list[Line], drawing: Drawing) -> None:
        self.lines, self.drawing = lines, drawing
        self.partitions = [upright for upright in drawing.uprights if self._parts_text(upright)]
        self.gaps = [self._gaps(at) for at in range(len(lines))]

    def _parts_text(self, upright: Area) -> bool:
        """As against the side of a frame."""
        beside = [line for line in self.lines if upright.top < line.y < upright.bottom]
        sides = {phrase.x < upright.x for line in beside for phrase in line.phrases}
        return len(sides) == 2

    def _partitions_at(self, line: Line) -> set[Area]:
        return {
            upright
            for upright in self.partitions
            if upright.top < line.y < upright.bottom and not any(p.x0 + 2 < upright.x < p.x1 - 2 for p in line.phrases)
        }

    def _gaps(self, at: int) -> list[Gap]:
        """Those of the line, with the lines that stand half a line from it. None, for a heading."""
        line, above = self.lines[at], self.lines[at - 1].phrases if at else []
        like_above = (
            len(above) > 1 and above[0].style == line.phrases[0].style and is_aligned(above[-1], line.phrases[-1])
        )
        if not like_above and is_heading_with_aside(line, self.lines[at + 1] if at + 1 < len(self.lines) else None):
            return []
        near = [
            other
            for other in self.lines[max(0, at - 1) : at + 2]
            if other.shared_height(line) > 0.08 * line.size and abs(other.size - line.size) < 0.3 * line.size
        ]
        return gaps_of(near) or [Gap(upright.x - 1, upright.x + 1) for upright in self._partitions_at(line)]

    def _is_item(self, at: int) -> bool:
        phrases = self.lines[at].phrases
        return len(phrases) > 1 and is_marker(phrases[0].text) and (len(phrases) == 2 or len(phrases[1].words) > 3)

    def blocks(self) -> list[Grid | Line]:
        blocks: list[Grid | Line] = []
        at = free = 0
        while at < len(self.lines):
            if not self.gaps[at] or self._is_item(at):
                at += 1
                continue
            end = self._end(at, free)
            start = self._start(at, end, free)
            grid = grid_of(self.lines[start:end], self.drawing) if end - start > 1 else None
            if grid and is_table(grid):
                blocks += [*self.lines[free:start], grid]
                at = free = end
            else:
                at = at + 1 if end - at < 12 else end
        return [*blocks, *self.lines[free:]]

    def _end(self, start: int, free: int) -> int:
        """The line after the table whose first row with gaps is at `start`."""
        rows = [start]
        while True:
            last = rows[-1]
            following = next((at for at in range(last + 1, len(self.lines)) if self.gaps[at]), None)
            tail = last + 1
            while tail < (following or len(self.lines)) and self._goes_on(tail, rows):
                tail += 1
            if following is None or not self._belongs(following, tail, rows, free):
                return tail
            rows.append(following)

    def _goes_on(self, at: int, rows: list[int]) -> bool:
        """Whether a lone phrase is the rest of a cell above it."""
        line, above = self.lines[at], self.lines[at - 1]
        phrase = line.phrases[0]
        cells = [p for before in self.lines[max(rows[0], rows[-1] - 3) : at] for p in before.phrases]
        cell = next((p for p in reversed(cells) if p.shared_width(phrase) > 0), None)
        if cell is None or len(line.phrases) > 1 or self._crosses(phrase, rows[-4:]) or is_footnote(phrase.text):
            return False
        if line.baseline - above.baseline > 1.7 * line.size or abs(phrase.size - cell.size) > 0.15 * cell.size:
            return False
        if self._is_walled(cell, phrase):
            return False
        if self._is_boxed(phrase, cell):
            return True
        drawn_within = phrase.order < max(p.order for p in cells)
        if drawn_within or any(gap.x0 < phrase.x0 for gap in self.gaps[rows[-1]]):
            return any(word.style[1:] == phrase.style[1:] for word in cell.words) or not phrase.bold
        return phrase.style == cell.style and (
            phrase.text[0].islower() or phrase.text[0] == "(" or ends_open(cell.text)
        )

    @staticmethod
    def _is_boxed(phrase: Phrase, cell: Phrase) -> bool:
        return (
            phrase.ground is not None
            and phrase.ground is cell.ground
            and phrase.ground.height < 8 * cell.size
            and phrase.style == cell.style
        )

    def _is_walled(self, upper: Phrase, lower: Phrase) -> bool:
        return upper.paper != lower.paper or any(
            upper.y < rule.y < lower.y and rule.x0 < lower.x < rule.x1 and rule.width > upper.width + 3
            for rule in self.drawing.rules
        )

    def _crosses(self, phrase: Phrase, rows: list[int]) -> bool:
        """Whether it runs across a gap in most of these rows."""
        crossed = sum(any(phrase.x0 < gap.x0 and gap.x1 < phrase.x1 for gap in self.gaps[at]) for at in rows)
        return crossed > 0.5 * len(rows)

    def _belongs(self, at: int, tail: int, rows: list[int], free: int) -> bool:
        """Whether the table goes on to the line `at`, over the lone lines from `tail`."""
        line, last = self.lines[at], self.lines[rows[-1]]
        if tail == at and line.shared_height(self.lines[at - 1]) > 0.08 * line.size:
            return True
        if tail == at and self._partitions_at(line) & self._partitions_at(last) and line.size < LARGER * last.size:
            return not (_is_strong(line) and len(line.phrases) > 1 and self._is_new_header(at, tail, rows))
        if not self._fits(at, rows) and not (tail == at and self._is_spanning_row(at, rows)):
            return False
        if self._is_new_header(at, tail, rows) or self._is_far(at, rows):
            return False
        between = self.lines[tail:at]
        if (
            (between or self._crosses(line.phrases[0], rows[-4:]))
            and line.size < 0.88 * last.size
            and self._has_body(rows)
        ):
            return False
        across = [line for line in between if self._crosses(line.phrases[0], [*rows[-3:], at])]
        if len(across) > 1 or any(is_footnote(line.text) or starts_item(line.text) for line in across):
            return False
        if across and is_sentence(across[0].text) and not self._is_framed(across[0]):
            return False
        apart = self.lines[tail].top - self.lines[tail - 1].bottom > self._spacing(rows) + 0.5 * self.lines[at].size
        if (apart or any(map(_is_strong, between))) and self._has_body(rows) and not self._lines_up(at, rows):
            return False
        return len(between) < 12 and not any(self._is_title(line, rows, at, free) for line in between)

    def _fits(self, at: int, rows: list[int]) -> bool:
        own = self.gaps[at]
        for other in (self.gaps[row] for row in (*rows[-5:], rows[0])):
            met = sum(any(a.x0 < b.x1 + 1 and b.x0 < a.x1 + 1 for b in other) for a in own)
            kept = sum(any(a.x0 < b.x1 + 1 and b.x0 < a.x1 + 1 for a in own) for b in other)
            crossed = sum(any(p.x0 < b.x0 and b.x1 < p.x1 for p in self.lines[at].phrases) for b in other)
            if (met >= 0.6 * len(own) or (kept == len(other) and len(rows) < 3)) and crossed <= 0.5 * len(other):
                return True
        return False

    def _has_body(self, rows: list[int]) -> bool:
        return len(rows) > 1 and not all(_is_strong(self.lines[row]) for row in rows)

    def _lines_up(self, at: int, rows: list[int], share: float = 0.5) -> bool:
        cells = self.lines[at].phrases[1:]
        above = [phrase for row in (rows[0], *rows[-8:]) for phrase in self.lines[row].phrases[1:]]
        return sum(any(is_aligned(cell, phrase) for phrase in above) for cell in cells) >= share * len(cells)

    def _is_spanning_row(self, at: int, rows: list[int]) -> bool:
        if at + 1 < len(self.lines) and self.gaps[at + 1] and self._fits(at + 1, rows):
            return True
        # Under a header whose heads span, or sit to one side of their columns.
        first, line = self.lines[rows[0]], self.lines[at]
        if not self._has_body(rows) and line.bold and line.style == first.style:
            return line.baseline - self.lines[at - 1].baseline < 1.5 * line.size
        return (
            len(rows) == 1
            and _is_strong(first)
            and len(line.phrases) >= len(first.phrases)
            and first.size < 1.3 * line.size
        )

    def _is_new_header(self, at: int, tail: int, rows: list[int]) -> bool:
        line, first = self.lines[at], self.lines[rows[0]]
        if at + 1 == len(self.lines):
            return False
        if len(rows) < 2:
            wider = len(line.phrases) > len(first.phrases) and line.shared_height(first) < 0
            return wider and _is_strong(line) and not _is_strong(first) and not _is_strong(self.lines[at + 1])
        if len(line.phrases) > 1 and line.text == first.text and not any(is_figure(p.text) for p in line.phrases[:1]):
            return _is_strong(line) or len(rows) > 2
        body = [self.lines[row] for row in rows[1:][-4:]]
        if brightness(line.paper) < 0.5 and all(
            brightness(row.paper) - brightness(line.paper) > 0.3 for row in body[-2:]
        ):
            return True
        looks = _looks(line)
        if looks & _looks(body[-1]):
            shaded = line.paper == first.paper != WHITE and all(self.lines[row].paper != line.paper for row in rows[1:])
            return shaded and len(rows) > 4
        like_first = (
            bool(looks & _looks(first))
            and line.paper == first.paper
            and not any(looks & _looks(row) for row in body[1:])
        )
        wordy = sum(is_figure(phrase.text) for phrase in line.phrases) < 0.5 * len(line.phrases)
        apart = at > tail or line.top - self.lines[at - 1].bottom > self._spacing(rows) + 0.4 * line.size
        unique = len(rows) > 2 and not any(looks & _looks(self.lines[row]) for row in rows[1:])
        if like_first and (_is_strong(line) or (unique and (apart or line.paper != WHITE))):
            return wordy or apart or line.paper != body[-1].paper
        if not line.bold or any(row.bold for row in body):
            return False
        return apart or (wordy and not first.bold)

    def _spacing(self, rows: list[int]) -> float:
        """The usual white above a row."""
        whites = [self.lines[at].top - self.lines[at - 1].bottom for at in rows[1:]]
        return max(median(whites), sorted(whites)[len(whites) * 3 // 4]) if whites else self.lines[rows[0]].size

    def _is_far(self, at: int, rows: list[int]) -> bool:
        lines = self.lines[rows[-1] : at + 1]
        most = self._spacing(rows) + 1.5 * self.lines[at].size
        return any(b.top - a.bottom > most for a, b in pairwise(lines))

    def _is_framed(self, line: Line) -> bool:
        return line.paper != WHITE or any(
            u.top < line.y < u.bottom and 0 < line.x0 - u.x < 2 * line.size for u in self.drawing.uprights
        )

    def _is_title(self, line: Line, rows: list[int], at: int, free: int) -> bool:
        """Whether a lone line starts a new table, rather than a section of this one."""
        phrase, body, above = line.phrases[0], self.lines[at], self.lines[self.lines.index(line, rows[-1]) - 1]
        if len(line.phrases) > 1:
            return True
        if any(_look(phrase) == _look(p) for p in body.phrases) and phrase.paper in (
            body.paper,
            self.lines[rows[-1]].paper,
        ):
            return self._crosses(phrase, [at]) and line.top - above.bottom > self._spacing(rows) + line.size
        start = self._start(rows[0], at + 1, free)
        before = [other.phrases[0] for other in self.lines[max(free, start - 5) : start]]
        if any(_look(phrase) == _look(other) and phrase.paper == other.paper for other in before):
            snug = line.top - above.bottom < self._spacing(rows) + 0.2 * line.size
            same = self._lines_up(at, rows, 1) and len(body.phrases) in (len(self.lines[row].phrases) for row in rows)
            under_header = _is_strong(self.lines[rows[0]]) and (
                not self._has_body(rows) or (snug and same and line.size <= body.size)
            )
            return not under_header
        return phrase.size > LARGER * body.size and not any(other.size > phrase.size for other in before)

    def _start(self, at: int, end: int, free: int) -> int:
        """Lone lines above the first row with gaps may be part of the header or of that row."""
        rows = [row for row in range(at, end) if self.gaps[row]]
        box = around(self.lines[at:end])
        while at > free and len(self.lines[at - 1].phrases) == 1:
            line, below = self.lines[at - 1], self.lines[at]
            if (
                below.top - line.bottom > max(1.3 * line.size, self._spacing(rows) + 0.5 * line.size)
                or line.paper != below.paper
            ):
                break
            if line.size > 1.05 * self.lines[rows[0]].size or line.x0 < box.x0 - line.size:
                break
            if line.x1 > box.x1 + line.size or is_page_reference(line.text):
                break
            leftmost = line.x0 < min(gap.x0 for row in rows for gap in self.gaps[row])
            if not (
                self._starts_first_cell(at - 1, rows, free) if leftmost else self._starts_later_cell(at - 1, rows, free)
            ):
                break
            at -= 1
        return at

    def _starts_first_cell(self, at: int, rows: list[int], free: int) -> bool:
        line, first = self.lines[at], self.lines[rows[0]]
        phrase, cell = line.phrases[0], first.phrases[0]
        if self._crosses(phrase, rows[:4]) or self._is_walled(phrase, cell):
            return False
        if not any(_look(phrase) == _look(p) for p in first.phrases):
            return False
        if cell.shared_width(phrase) <= 0:
            return (
                self._has_title(at, free)
                or (at > free and self.lines[at - 1].x0 > line.x1)
                or self._is_centred(at, rows[0])
            )
        runs_on = cell.text[0].islower() or ends_open(phrase.text) or self._is_boxed(phrase, cell)
        tight = _is_strong(first) and self.lines[at + 1].baseline - line.baseline < 1.4 * line.size
        room = min(gap.x1 for row in rows for gap in self.gaps[row]) - cell.x0
        cramped = (
            is_aligned(phrase, cell, 0.05)
            and len(phrase.words) < 3
            and phrase.width + cell.words[0].width > room - line.size
        )
        return runs_on or self._is_centred(at, rows[0]) or (tight and (cramped or self._has_title(at, free)))

    def _starts_later_cell(self, at: int, rows: list[int], free: int) -> bool:
        """As against a title that is centred over the table."""
        line, first = self.lines[at], self.lines[rows[0]]
        phrase, orders = line.phrases[0], [p.order for below in self.lines[at + 1 : rows[0] + 2] for p in below.phrases]
        if min(orders) < phrase.order < max(orders):
            return True
        if not any(_look(phrase) == _look(p) for p in first.phrases) and line.paper == WHITE:
            return False
        frames = [around(self.lines[at : rows[-1] + 1]), *self.drawing.rules, *self.drawing.bands]
        wide = [f for f in frames if f.x0 < self.lines[rows[-1]].x0 + 1 and f.x1 > first.x1 - 1]
        centred = any(abs(phrase.x - frame.x) < 0.6 * line.size for frame in wide)
        if centred and not self._has_title(at, free):
            return False
        heads = first.phrases[1:]
        over = any(abs(a.x0 + b.x1 - 2 * phrase.x) < 2 * line.size for a, b in combinations(heads, 2))
        wraps = any(is_aligned(phrase, head) for head in heads) and first.baseline - line.baseline < 1.5 * line.size * (
            rows[0] - at
        )
        return self._has_title(at, free) or line.paper != WHITE or over or wraps

    def _is_centred(self, top: int, row: int) -> bool:
        """Whether as many lone lines of the first cell follow the row's other cells as come before them."""
        after = self.lines[row + 1 : 2 * row - top + 1]
        last = max(phrase.order for phrase in self.lines[row].phrases)
        return len(after) == row - top and all(
            line.phrases[0].order < last and line.x0 < self.lines[row].phrases[0].x1 for line in after
        )

    def _has_title(self, at: int, free: int) -> bool:
        """Whether a larger line stands just above this one, and is not a banner wider than what is beneath it."""
        if at == free:
            return False
        above, line, box = self.lines[at - 1], self.lines[at], around(self.lines[at : at + 4])
        own = above.phrases[0].x1 < box.x1 + 3 * line.size and above.size < 1.9 * line.size
        return own and above.size > LARGER * line.size and line.top - above.bottom < 2 * line.size
