"""The lines of a region, with the gaps in each, and the measures of a table that is growing among them."""

from statistics import median

from gmkit.extract.page.columns import Gap, gaps_of, is_aligned
from gmkit.extract.page.model import WHITE, Area, Drawing, Line, Phrase, brightness
from gmkit.extract.page.wording import is_page_reference

LARGER = 1.12
"""Type this much larger than its neighbour is of another rank."""
_TOWERING = 1.3
_LONGEST_TAG = 12
_TAG_GAP = 1.5
"""In ems."""


def is_strong(line: Line) -> bool:
    return line.bold or brightness(line.paper) < 0.5


def look(phrase: Phrase) -> tuple[object, ...]:
    return phrase.style.font, phrase.style.bold, phrase.size, phrase.style.color


def is_boxed(phrase: Phrase, cell: Phrase) -> bool:
    """Whether two lines share the fill of one cell."""
    ground = phrase.ground
    return ground is not None and ground is cell.ground and ground.height < 8 * cell.size and phrase.style == cell.style


def starts_with_tag(line: Line, below: Line | None) -> bool:
    """A title after a word or two in smaller type, such as the short name of a chapter."""
    if len(line.phrases) != 2 or below is None:
        return False
    tag, title = line.phrases
    close = title.x0 - tag.x1 < _TAG_GAP * title.size
    return close and len(tag.text) <= _LONGEST_TAG and title.size > LARGER * max(p.size for p in (tag, *below.phrases))


def is_heading_with_aside(line: Line, below: Line | None) -> bool:
    """A title with something set apart from it, such as a page number at its right."""
    if starts_with_tag(line, below):
        return True
    first, *rest = line.phrases
    if not rest or below is None or sum(map(str.isalpha, first.text)) < 3:
        return False
    larger = first.size > LARGER * max(phrase.size for phrase in below.phrases)
    if len(rest) <= 2 and is_page_reference(rest[-1].text) and not is_page_reference(below.phrases[-1].text):
        unlike = first.style != rest[-1].style and (first.bold or first.size > rest[-1].size)
        return larger or unlike or brightness(first.paper) < 0.5
    if len(rest) == 1 and first.size > _TOWERING * below.size and len(below.phrases) == 1 and below.x0 < first.x1:
        return True
    barred = first.paper == rest[0].paper and brightness(first.paper) < 0.5 < brightness(below.phrases[0].paper)
    if len(rest) == 1 and rest[0].text.isdigit() and len(rest[0].text) > 1 and first.bold and (larger or barred):
        return True
    if first.bold and len(rest) == 1 and not rest[0].style.bold and below.bold and len(below.phrases) > 1:
        return True
    towers = first.size > _TOWERING * max(phrase.size for phrase in rest) and len(rest) == 1 and len(below.phrases) == 1
    in_bar = first.paper == rest[0].paper not in (WHITE, below.paper)
    if in_bar and len(rest) == 1 and first.size > _TOWERING * rest[0].size and first.style != below.phrases[0].style:
        return True
    if towers and first.bold and below.bold and below.style != first.style and below.x0 < first.x1:
        return True
    if below.x0 > first.x1 or not (first.bold or first.size > 1.25 * below.size):
        return False
    larger = larger and first.size > LARGER * max(phrase.size for phrase in rest)
    return larger and (len(below.phrases) != len(line.phrases) or is_strong(below))


class Flow:
    """`rows`, wherever it is asked for, holds the places of a table's lines that have gaps."""

    def __init__(self, lines: list[Line], drawing: Drawing) -> None:
        self.lines, self.drawing = lines, drawing
        self._partitions = [upright for upright in drawing.uprights if self._parts_text(upright)]
        self.gaps = [self._gaps(at) for at in range(len(lines))]

    def _parts_text(self, upright: Area) -> bool:
        """As against the side of a frame."""
        beside = [line for line in self.lines if upright.top < line.y < upright.bottom]
        return len({phrase.x < upright.x for line in beside for phrase in line.phrases}) == 2

    def partitions_at(self, line: Line) -> set[Area]:
        return {
            upright
            for upright in self._partitions
            if upright.top < line.y < upright.bottom and not any(p.x0 + 2 < upright.x < p.x1 - 2 for p in line.phrases)
        }

    def _gaps(self, at: int) -> list[Gap]:
        """Those of the line, with the lines that stand half a line from it. None, for a heading."""
        line = self.lines[at]
        if is_heading_with_aside(line, next(iter(self.lines[at + 1 : at + 2]), None)) and not self._is_like_above(at):
            return []
        near = [
            other
            for other in self.lines[max(0, at - 1) : at + 2]
            if other.shared_height(line) > 0.08 * line.size and abs(other.size - line.size) < 0.3 * line.size
        ]
        gaps = gaps_of(near)
        if gaps or (is_strong(line) and (at == 0 or self.skips_row(at))):
            return gaps
        return [Gap(upright.x - 1, upright.x + 1) for upright in self.partitions_at(line)]

    def skips_row(self, at: int) -> bool:
        """Whether an empty ruled row stands above this line."""
        above, line = self.lines[at - 1], self.lines[at]
        ys = [rule.y for rule in self.drawing.rules if above.y < rule.y < line.y and rule.x0 < line.x < rule.x1]
        return bool(ys) and max(ys) - min(ys) > 0.8 * line.size

    def _is_like_above(self, at: int) -> bool:
        """Whether it is set like the last line with gaps, and that is a row."""
        place = next((p for p in reversed(range(max(0, at - 4), at)) if self.lines[p].phrases[1:]), None)
        if place is None or is_heading_with_aside(self.lines[place], self.lines[place + 1]):
            return False
        own, above = self.lines[at].phrases, self.lines[place].phrases
        return above[0].style == own[0].style and is_aligned(above[-1], own[-1])

    def white_above(self, at: int) -> float:
        return self.lines[at].top - self.lines[at - 1].bottom

    def spacing(self, rows: list[int]) -> float:
        """The usual white above a row."""
        whites = sorted(self.white_above(at) for at in rows[1:][-40:] if not self._is_half_line(at))
        return max(median(whites), whites[len(whites) * 3 // 4]) if whites else self.lines[rows[0]].size

    def _is_half_line(self, at: int) -> bool:
        """Beside the line before it, as a cell that is centred on a taller one."""
        return self.white_above(at) < -0.08 * self.lines[at].size

    def crosses(self, phrase: Phrase, rows: list[int]) -> bool:
        """Whether it runs across a gap in most of these rows."""
        crossed = sum(any(phrase.x0 < gap.x0 and gap.x1 < phrase.x1 for gap in self.gaps[at]) for at in rows)
        return crossed > 0.5 * len(rows)

    def is_walled(self, upper: Phrase, lower: Phrase) -> bool:
        return upper.paper != lower.paper or any(
            upper.y < rule.y < lower.y and rule.x0 < lower.x < rule.x1 and rule.width > upper.width + 3
            for rule in self.drawing.rules
        )
