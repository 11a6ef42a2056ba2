"""Finds each table's title among the lines above it."""

from gmkit.extract.page.flow import LARGER, is_heading_with_aside
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.headings import asides, is_heading, title_text, title_words, untagged
from gmkit.extract.page.model import WHITE, Area, Line, Phrase, Style, Word, around
from gmkit.extract.page.paragraphs import paragraphs_of
from gmkit.extract.page.wording import ends_open, is_footnote, is_sentence, joined, starts_item

_MOST_LINES_UNDER_TITLE = 9
_SMALLER = 0.95
# In ems.
_OUTDENT = 2
_OFF_LEVEL = 0.4
_WRAPPED = 1.55
_WIDEST_SPACE = 1.6


class Titles:
    def __init__(self, regions: list[list[Grid | Line]], body: Style) -> None:
        self.body = body
        self.loose = [block for region in regions for block in region if isinstance(block, Line)]
        self.grids = [block for region in regions for block in region if isinstance(block, Grid)]
        self.following = {
            block: after.lines[0].line if isinstance(after, Grid) else after
            for region in regions
            for block, after in zip(region, [*region[1:], None], strict=True)
        }
        self.used: set[Line] = set()
        """The lines that have gone into a table's title or notes."""
        self.remnants: list[Line] = []
        """What shared a line with a title but stood over no part of its table. It may be the next table's."""

    def give(self) -> None:
        for grid in sorted(self.grids, key=lambda grid: (round(grid.box.top / 4), grid.box.x0)):
            if not grid.title:
                self._entitle(grid)

    def _lines_above(self, grid: Grid, reach: Area) -> list[Line]:
        """The nearest first, as far as the next table."""
        box, first = grid.box, grid.lines[0].line
        floors = [g.box.bottom for g in self.grids if g.box.y < box.top and g.box.shared_width(box) > 0]
        ceiling = max(floors, default=float("-inf"))
        free = [line for line in self.loose if line not in self.used or not self._has_remnant(line)]
        above = [line for line in (*free, *self.remnants) if ceiling < line.y < box.top and _over(line, box, reach)]
        # A table of centred cells may start well to the right of its title.
        above += [line for line in free if self.following[line] is first and line not in above]
        return sorted(above, key=lambda line: (-line.baseline, self.following[line] is not first))

    def _has_remnant(self, line: Line) -> bool:
        return any(remnant.phrases[0] in line.phrases for remnant in self.remnants)

    def _entitle(self, grid: Grid) -> None:
        box, size = grid.box, grid.lines[-1].line.size
        reach = Area(box.x0 - _OUTDENT * size, box.top, box.x1, box.bottom)
        above = self._lines_above(grid, reach)
        level = [g.title_box for g in self.grids if g.title_box and abs(g.box.top - box.top) < _OFF_LEVEL * size]
        if above and any(above[0].bottom < title.top for title in level):
            return  # a heading above the title of the table alongside is over both
        edge = box.top
        for at, line in enumerate(above[: _MOST_LINES_UNDER_TITLE + 1]):
            if line in self.used or edge - line.bottom > 2 * size + 1.5 * line.size:
                return
            is_title = is_heading(line, self.following[line], self.body)
            is_title = is_title or (at == 0 and _is_caption(line, above[1:], grid, self.body))
            if is_title and not self._is_legend(line, above[at + 1 : at + 2], size):
                grid.notes += paragraphs_of(above[:at][::-1])
                self.used.update(above[:at])
                self._take(grid, self._with_wrapped(line, above[at + 1 : at + 3]), reach)
                return
            edge = line.top

    def _is_legend(self, line: Line, earlier: list[Line], size: float) -> bool:
        """Small print, or a list of words, between a table and its larger title."""
        under_title = any(
            other.size > LARGER * max(size, line.size) and line.top - other.bottom < 1.5 * size for other in earlier
        )
        return under_title and (line.size < _SMALLER * size or line.text.count(",") > 1)

    def _with_wrapped(self, last: Line, earlier: list[Line]) -> list[Line]:
        lines = [last]
        for line in earlier:
            close = 0 < lines[0].baseline - line.baseline < _WRAPPED * last.size and line.paper == last.paper
            if line.style != last.style or not close or len(line.phrases) > 1 or line in self.used:
                break
            lines.insert(0, line)
        return lines

    def _take(self, grid: Grid, lines: list[Line], reach: Area) -> None:
        below, texts = self.following[lines[-1]], []
        for line in lines:
            own = line.phrases
            if is_heading_with_aside(line, below):
                words = title_words(line, below)
            else:
                own = [phrase for phrase in line.phrases if phrase.shared_width(reach) > 0] or line.phrases[:1]
                words = _leading_words(own)
            texts.append(title_text(words))
            grid.notes += asides(own, words)
            if others := [phrase for phrase in line.phrases if phrase not in own]:
                self.remnants.append(Line.of(others))
                self.following[self.remnants[-1]] = below
        grid.title, grid.title_box = joined(texts), lines[0] if len(lines) == 1 else around(lines)
        self.used.update(lines)


def _leading_words(phrases: list[Phrase]) -> list[Word]:
    """Those before the first wide gap. A number may stand well before its title."""
    kept = phrases[:1]
    for phrase in phrases[1:]:
        if phrase.x0 - kept[-1].x1 < _WIDEST_SPACE * phrase.size or _is_wordless(kept[-1].text):
            kept.append(phrase)
    return untagged([word for phrase in kept for word in phrase.words])


def _over(line: Line, box: Area, reach: Area) -> bool:
    """A title may start a little to the left of its table, but what ends there belongs to the next column."""
    first, *rest = line.phrases
    near = first.shared_width(reach) > 0.3 * min(first.width, box.width)
    return near or any(phrase.shared_width(box) > 0.3 * min(phrase.width, box.width) for phrase in rest)


def _is_caption(line: Line, earlier: list[Line], grid: Grid, body: Style) -> bool:
    """A short line in plain type, on its own just above the table."""
    if len(line.phrases) > 1 or is_sentence(line.text) or starts_item(line.text) or is_footnote(line.text):
        return False
    if (
        line.text[0].islower()
        or ". " in line.text
        or ends_open(line.text)
        or line.text.endswith(".")
        or _is_wordless(line.text)
    ):
        return False
    if not earlier or line.top - earlier[0].bottom > 0.9 * line.size or (line.paper not in (WHITE, earlier[0].paper)):
        return True
    centred = abs(line.x - grid.box.x) < line.size and line.width < 0.7 * grid.box.width
    return earlier[0].style != line.style and (
        not is_heading(earlier[0], line, body) or (centred and earlier[0].width > grid.box.width * 1.3)
    )


def _is_wordless(text: str) -> bool:
    return not any(map(str.isalpha, text))
