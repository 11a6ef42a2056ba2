"""Where a table ends: it takes line after line, until its columns break or a title or a new header comes."""

from gmkit.extract.page.columns import Gap, is_aligned
from gmkit.extract.page.flow import LARGER, Flow, is_boxed, is_strong, look
from gmkit.extract.page.model import WHITE, Line, brightness
from gmkit.extract.page.table_start import start_of
from gmkit.extract.page.wording import ends_open, is_figure, is_footnote, is_sentence, starts_item

_MOST_LONE_LINES = 12
_HEADING = 1.15
"""Bold type this much larger than the rows is a title, in a table with no header."""
_SNUG = 0.2
"""The most white above the label of a section, in ems, beyond that above a row."""
_HEADER_APART = 0.4
"""The white above a new header, in ems, beyond that above a row."""


def grown(flow: Flow, start: int, free: int) -> tuple[list[int], int]:
    """The places of the table's lines with gaps, from `start` on, and the place after its last line."""
    table, count = _Growing(flow, start, free), len(flow.lines)
    while True:
        tail = table.rows[-1] + 1
        following = next((at for at in range(tail, count) if flow.gaps[at]), None)
        while tail < (following or count) and table.goes_on(tail):
            tail += 1
        if following is None or not table.belongs(following, tail):
            while tail + 1 != following and tail < count and table.is_short_row(tail):
                tail += 1
            return table.rows, tail
        table.rows.append(following)


def _looks(line: Line) -> set[tuple[object, ...]]:
    """Without the first column, which is often bold in any row."""
    return set(map(look, line.phrases[1:] or line.phrases))


def _is_all_heads(line: Line) -> bool:
    return all(phrase.text[0].isupper() and not is_figure(phrase.text) for phrase in line.phrases[1:])


def _met(gaps: list[Gap], others: list[Gap]) -> int:
    return sum(any(a.x0 < b.x1 + 1 and b.x0 < a.x1 + 1 for b in others) for a in gaps)


class _Growing:
    def __init__(self, flow: Flow, start: int, free: int) -> None:
        self.flow, self.lines, self.free = flow, flow.lines, free
        self.rows, self.first = [start], flow.lines[start]

    @property
    def has_body(self) -> bool:
        lines = [self.lines[row] for row in self.rows[:5]]
        figured = sum(is_figure(line.phrases[-1].text) for line in lines[1:]) > 2
        return len(lines) > 1 and (figured or len(lines) > 4 or not all(map(is_strong, lines)))

    def _extra_white(self, at: int) -> float:
        """In ems, beyond what stands above the other rows."""
        return (self.flow.white_above(at) - self.flow.spacing(self.rows)) / self.lines[at].size

    def goes_on(self, at: int) -> bool:
        """Whether a lone phrase is the rest of a cell above it."""
        flow, rows, line = self.flow, self.rows, self.lines[at]
        phrase = line.phrases[0]
        cells = [p for before in self.lines[max(rows[0], rows[-1] - 3) : at] for p in before.phrases]
        cell = next((p for p in reversed(cells) if p.shared_width(phrase) > 0), None)
        if cell is None or len(line.phrases) > 1 or flow.crosses(phrase, rows[-4:]) or is_footnote(phrase.text):
            return False
        far = line.baseline - self.lines[at - 1].baseline > 1.7 * line.size
        if far or abs(phrase.size - cell.size) > 0.15 * cell.size or flow.is_walled(cell, phrase):
            return False
        if starts_item(phrase.text) and not any(starts_item(p.text) for p in cells):
            return False
        if is_boxed(phrase, cell):
            return True
        drawn_within = phrase.order < max(p.order for p in cells)
        if drawn_within or any(gap.x0 < phrase.x0 for gap in flow.gaps[rows[-1]]):
            return any(word.style[1:] == phrase.style[1:] for word in cell.words) or not phrase.bold
        runs_on = phrase.text[0].islower() or phrase.text[0] == "(" or ends_open(cell.text)
        return runs_on and phrase.style == cell.style

    def is_short_row(self, at: int) -> bool:
        """Whether a lone phrase after the last row with gaps is a row too: one column may be longer than the rest."""
        phrase = self.lines[at].phrases[0]
        if self.flow.gaps[at] or len(self.rows) < 3 or abs(self._extra_white(at)) > 0.08:
            return False
        is_note = len(phrase.words) > 4 or phrase.text[-1] in ".:" or is_footnote(phrase.text)
        if is_note or self.flow.crosses(phrase, self.rows[-4:]):
            return False
        return any(cell.style == phrase.style and is_aligned(cell, phrase, 0.05) for cell in self.lines[at - 1].phrases)

    def belongs(self, at: int, tail: int) -> bool:
        """Whether the table goes on to the line `at`, over the lone lines from `tail`."""
        flow, line, last = self.flow, self.lines[at], self.lines[self.rows[-1]]
        if tail == at and flow.white_above(at) < -0.08 * line.size:
            return True
        if is_footnote(line.text) and not is_footnote(last.text) and not self._is_marked_row(at):
            return False
        ruled = tail == at and flow.partitions_at(line) & flow.partitions_at(last) and not flow.skips_row(at)
        if ruled and line.size < LARGER * last.size:
            return not (is_strong(line) and len(line.phrases) > 1 and self._is_new_header(at, tail))
        if not (self._fits(at) or (tail == at and self._is_spanning_row(at))) or self._is_new_header(at, tail):
            return False
        if any(self._extra_white(place) > 1.5 for place in range(self.rows[-1] + 1, at + 1)):
            return False
        if self.has_body:
            across = any(flow.crosses(phrase, self.rows[-4:]) for phrase in line.phrases)
            smaller = line.size < 0.88 * last.size and (tail < at or across)
            apart = self._extra_white(tail) > 0.5 or any(map(is_strong, self.lines[tail:at]))
            if smaller or (apart and not self._lines_up(at, 0.5)):
                return False
        return not self._is_prose(tail, at) and not any(self._is_title(place, at) for place in range(tail, at))

    def _is_marked_row(self, at: int) -> bool:
        """A row whose first cell starts with a footnote's mark, as against footnotes side by side."""
        return self._lines_up(at, 1) and not all(is_footnote(phrase.text) for phrase in self.lines[at].phrases)

    def _is_prose(self, start: int, end: int) -> bool:
        """Whether these lone lines are text between two tables, rather than section labels or lines of cells."""
        across = [line for line in self.lines[start:end] if self.flow.crosses(line.phrases[0], [*self.rows[-3:], end])]
        if len(across) != 1 or end - start >= _MOST_LONE_LINES:
            return bool(across) or end - start >= _MOST_LONE_LINES
        (line,) = across
        framed = line.paper != WHITE or any(
            u.top < line.y < u.bottom and 0 < line.x0 - u.x < 2 * line.size for u in self.flow.drawing.uprights
        )
        return is_footnote(line.text) or starts_item(line.text) or (is_sentence(line.text) and not framed)

    def _fits(self, at: int) -> bool:
        own = self.flow.gaps[at]
        if len(self.rows) == 1:  # a header may have no head over the first column
            own = [gap for gap in own if gap.x0 > self.first.x0] or own
        for other in (self.flow.gaps[row] for row in (*self.rows[-5:], self.rows[0])):
            crossed = sum(any(p.x0 < gap.x0 and gap.x1 < p.x1 for p in self.lines[at].phrases) for gap in other)
            under_spanners = len(self.rows) < 3 and _met(other, own) == len(other)
            if (_met(own, other) >= 0.6 * len(own) or under_spanners) and crossed <= 0.5 * len(other):
                return True
        return False

    def _lines_up(self, at: int, share: float) -> bool:
        cells = self.lines[at].phrases[1:]
        above = [phrase for row in (self.rows[0], *self.rows[-8:]) for phrase in self.lines[row].phrases[1:]]
        return sum(any(is_aligned(cell, phrase) for phrase in above) for cell in cells) >= share * len(cells)

    def _is_spanning_row(self, at: int) -> bool:
        """A row that fits no other: the next does, or only a header stands above, with heads off their columns."""
        first, line = self.first, self.lines[at]
        if at + 1 < len(self.lines) and self.flow.gaps[at + 1] and self._fits(at + 1):
            return True
        if not self.has_body and line.bold and line.style == first.style:
            return line.baseline - self.lines[at - 1].baseline < 1.5 * line.size
        under_header = len(self.rows) == 1 and is_strong(first) and first.size < 1.3 * line.size
        return under_header and len(line.phrases) >= len(first.phrases)

    def _is_new_header(self, at: int, tail: int) -> bool:
        line, first = self.lines[at], self.first
        body = [self.lines[row] for row in self.rows[1:][-40:]]
        if at + 1 == len(self.lines) or (len(line.phrases) == 1 and is_figure(line.text)):
            return False
        if not body:
            if line.bold and len(line.phrases) > 1 and (at > tail or first.phrases[0].size > 1.25 * line.size):
                return True  # what stands above is a running head
            wider = len(line.phrases) > len(first.phrases) and line.shared_height(first) < 0
            return wider and is_strong(line) and not is_strong(first) and not is_strong(self.lines[at + 1])
        if len(line.phrases) > 1 and line.text == first.text and not is_figure(line.text):
            return is_strong(line) or len(body) > 1
        if brightness(line.paper) < min(0.5, *(brightness(row.paper) - 0.3 for row in body[-2:])):
            # A row may be dark for what it says, such as the worst result. It is then set like the other rows.
            return line.bold or not first.bold or line.paper == first.paper
        if self._is_plain_header(at, body):
            return True
        looks = _looks(line)
        if looks & _looks(body[-1]):
            return line.paper == first.paper != WHITE and len(body) > 3 and all(r.paper != line.paper for r in body)
        wordy = sum(is_figure(phrase.text) for phrase in line.phrases) < 0.5 * len(line.phrases)
        apart = at > tail or self._extra_white(at) > _HEADER_APART
        seen = [bool(looks & _looks(row)) for row in body]
        like_first = looks & _looks(first) and line.paper == first.paper and not any(seen[1:][-3:])
        if like_first and (is_strong(line) or (len(body) > 1 and not any(seen) and (apart or line.paper != WHITE))):
            return wordy or apart or line.paper != body[-1].paper
        return line.bold and not any(row.bold for row in body[-4:]) and (apart or (wordy and not first.bold))

    def _is_plain_header(self, at: int, body: list[Line]) -> bool:
        """Words between rows of figures, as the first line is, and set off by white or by the same rule beneath."""
        line, below = self.lines[at], self.lines[at + 1]
        if len(body) < 2 or len(line.phrases) < 2 or not all(map(_is_all_heads, (self.first, line))):
            return False
        if not all(is_figure(row.phrases[-1].text) for row in (*body[-2:], below)):
            return False
        first, last = self.rows[0], self.rows[-1]
        ruled_alike = self._is_ruled_beneath(first) and self._is_ruled_beneath(at)
        return self._extra_white(at) > _HEADER_APART or (ruled_alike and not self._is_ruled_beneath(last - 1))

    def _is_ruled_beneath(self, at: int) -> bool:
        line, below = self.lines[at], self.lines[at + 1]
        return any(line.y < rule.y < below.y and rule.x0 < line.x < rule.x1 for rule in self.flow.drawing.rules)

    def _is_title(self, place: int, at: int) -> bool:
        """Whether a lone line starts a new table, rather than a section of this one."""
        line, body, last = self.lines[place], self.lines[at], self.lines[self.rows[-1]]
        phrase = line.phrases[0]
        if len(line.phrases) > 1:
            return True
        if look(phrase) in map(look, body.phrases) and phrase.paper in (body.paper, last.paper):
            return self.flow.crosses(phrase, [at]) and self._extra_white(place) > 1
        if phrase.size > _HEADING * body.size and phrase.bold and not is_strong(self.first):
            return True
        quiet = not phrase.bold and phrase.size <= body.size and phrase.paper == body.paper
        if quiet and self._extra_white(place) < _SNUG and self._lines_up(at, 0.5):
            return False
        start = start_of(self.flow, [*self.rows[:30], at], self.free)
        before = [other.phrases[0] for other in self.lines[max(self.free, start - 5) : start]]
        if not any(look(phrase) == look(other) and phrase.paper == other.paper for other in before):
            return phrase.size > LARGER * body.size and not any(other.size > phrase.size for other in before)
        # It is set like this table's title. Among other sections, with the same columns after it, it is one of them.
        same = self._lines_up(at, 1) and len(body.phrases) in (len(self.lines[row].phrases) for row in self.rows)
        snug = self._extra_white(place) < _SNUG and line.size <= body.size
        only_heads = not self.has_body and len(self.rows) < 4
        sectioned = any(look(other.phrases[-1]) == look(phrase) for other in self.lines[self.rows[0] + 1 : place])
        return not (is_strong(self.first) and (only_heads or (snug and same and sectioned)))
