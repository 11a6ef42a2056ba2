"""A page's lines of text, and where they stand.

PDFium is asked for the place of a line's first and last letter alone: asking for every letter's would take ten times
as long as reading the page. Places are in points from the top left corner of the page as it is shown.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double, create_string_buffer
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from gmkit.extract import Box
from gmkit.extract.document import sheet_of

SOFT_HYPHEN = "\ufffe"
"""What PDFium puts for a hyphen that breaks a word, in place of the line's end."""
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?([\ufffe\x02])?")
_WORD = re.compile(r"\S+")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi", re.I)
_LONGEST_HEADING = 60
_SPANS_COLUMNS = 0.5
"""A line wider than this share of the page may be two columns' lines, drawn side by side."""
_LINES_SAMPLED = 5
"""Of a page's wide lines, to see whether it is worth looking for gaps in them all."""
_GUTTER_EMS = 0.7
_SHORTEST_PROSE = 22
"""Letters. With fewer on either side, a gap is one between the cells of a table."""
_FEWEST_LINES_AT_A_GUTTER = 3
_SAME_EDGE = 2.0


class Line(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool
    start: int
    """Its place in the page's text."""

    @property
    def size(self) -> float:
        return self.bottom - self.top


class PageText:
    def __init__(self, page: Any, text_page: Any) -> None:
        self._handle = text_page.raw
        self._sheet = sheet_of(page)
        self.width, self.height = self._sheet.size
        self.text: str = text_page.get_text_range()
        self._places_agree = len(self.text) == text_page.count_chars()
        self._rectangle = raw.FS_RECTF()
        self._font_name = create_string_buffer(100)

    def lines(self) -> list[Line]:
        """In the order in which they are drawn."""
        lines = [
            self._line(found.start(), found.end() - bool(found[1]), SOFT_HYPHEN if found[1] else "")
            for found in _LINE.finditer(self.text)
        ]
        return self._split_at_gutters(lines)

    def boxes(self, start: int, end: int) -> list[Box]:
        """What covers this stretch of the text."""
        return [self._sheet.box(*sides) for sides in self._runs(start, end)]

    def _line(self, start: int, end: int, ending: str = "") -> Line:
        left, top, _, bottom = self._letter(start)
        right = self._letter(end - 1)[2]
        bold = end - start <= _LONGEST_HEADING and self._is_bold(start) and self._is_bold(end - 1)
        return Line(self.text[start:end] + ending, min(left, right), top, max(left, right), bottom, bold, start)

    def _letter(self, place: int) -> tuple[float, float, float, float]:
        found, sheet = self._rectangle, self._sheet
        raw.FPDFText_GetLooseCharBox(self._handle, self._char_index(place), found)
        if sheet.rotation:
            return sheet.box(found.left, found.bottom, found.right, found.top)
        return found.left - sheet.left, sheet.high - found.top, found.right - sheet.left, sheet.high - found.bottom

    def _is_bold(self, place: int) -> bool:
        name = self._font_name
        length = raw.FPDFText_GetFontInfo(self._handle, self._char_index(place), name, len(name), None)
        return bool(0 < length <= len(name) and _BOLD_FONT.search(name.value))

    def _char_index(self, place: int) -> int:
        return place if self._places_agree else int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, place))

    def _runs(self, start: int, end: int) -> Iterator[tuple[float, float, float, float]]:
        """A rectangle for each stretch that was drawn at once, in the page's own space."""
        first = self._char_index(start)
        left, top, right, bottom = c_double(), c_double(), c_double(), c_double()
        for number in range(raw.FPDFText_CountRects(self._handle, first, self._char_index(end - 1) - first + 1)):
            raw.FPDFText_GetRect(self._handle, number, left, top, right, bottom)
            yield left.value, bottom.value, right.value, top.value

    def _split_at_gutters(self, lines: list[Line]) -> list[Line]:
        """Some programs draw a page row by row, and PDFium then joins the columns' lines. This parts them again."""
        wide = [line for line in lines if line.right - line.left > self.width * _SPANS_COLUMNS]
        sample = wide[:: len(wide) // _LINES_SAMPLED or 1]
        if not any(_prose_edges(self._pieces(line)) for line in sample):
            return lines
        pieces = {line.start: self._pieces(line) for line in wide}
        edges = [edge for parts in pieces.values() for edge in _prose_edges(parts)]
        gutters = {
            round(edge)
            for edge in edges
            if sum(abs(edge - other) <= _SAME_EDGE for other in edges) >= _FEWEST_LINES_AT_A_GUTTER
        }
        if not gutters:
            return lines
        return [part for line in lines for part in _parted(pieces.get(line.start) or self._pieces(line), gutters)]

    def _pieces(self, line: Line) -> list[Line]:
        """The line, cut at each wide gap."""
        text = line.text.removesuffix(SOFT_HYPHEN)
        start, end = line.start, line.start + len(text)
        runs = self.boxes(start, end) if self._sheet.rotation else list(self._runs(start, end))
        shift = 0 if self._sheet.rotation else self._sheet.left
        pieces = []
        for before, after in pairwise(runs):
            if after[0] - before[2] > _GUTTER_EMS * line.size:
                cut = self._first_right_of((before[2] + after[0]) / 2 - shift, start, end)
                if length := len(self.text[start:cut].rstrip()):
                    pieces.append(self._line(start, start + length))
                    start = cut
        if not pieces or start >= end:
            return pieces or [line]
        return [*pieces, self._line(start, end, line.text[len(text) :])]

    def _first_right_of(self, x: float, start: int, end: int) -> int:
        """The place of the first word that stands right of x."""
        words = [found.start() for found in _WORD.finditer(self.text, start, end)]
        place = bisect(words, x, key=lambda word: self._letter(word)[0])
        return words[place] if place < len(words) else end


def _prose_edges(pieces: list[Line]) -> list[float]:
    """Where prose begins, after a gap that has prose before it too."""
    pairs = pairwise(pieces)
    return [second.left for first, second in pairs if min(len(first.text), len(second.text)) >= _SHORTEST_PROSE]


def _parted(pieces: list[Line], gutters: set[int]) -> list[Line]:
    """The pieces joined again, but for those with a gutter between them. `gutters` are the columns' left edges."""
    parts = pieces[:1]
    for piece in pieces[1:]:
        last = parts[-1]
        if any(last.right < edge <= piece.left + _SAME_EDGE for edge in gutters):
            parts.append(piece)
        else:
            parts[-1] = last._replace(text=f"{last.text} {piece.text}", right=piece.right)
    return parts


@contextmanager
def page_text(page: Any) -> Iterator[PageText]:
    with closing(page.get_textpage()) as text_page:
        yield PageText(page, text_page)
