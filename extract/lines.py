"""The lines of a PDF in the order of reading, with their look, for the reader of stat blocks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from gmkit.errors import FileError
from gmkit.extract.document import Document
from gmkit.extract.page.model import Area, Word, around, main_style
from gmkit.extract.pages import page_numbers, page_ranges
from gmkit.extract.pdf import _load
from gmkit.stat_blocks.lines import Line

_SAME_BASELINE = 0.45
_TOUCHING = 0.1
_PARAGRAPH_GAP = 1.3
"""Times the page's usual distance between lines."""
_INDENT = 0.7
_MARGIN = 0.1
"""The share of a page's height, at its top and foot, where running heads stand."""
_NEARBY_LINES = 12


@dataclass(eq=False)
class _Row:
    words: list[Word]
    area: Area
    size: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def read_lines(
    path: Path, pages: str | None = None, *, password: str = "", progress: Callable[[int, int], None] | None = None
) -> tuple[list[Line], list[str]]:
    """The lines, and a warning for what could not be read."""
    by_page: list[list[tuple[Line, bool]]] = []
    scans, warnings = [], []
    with Document(path, password) as document:
        numbers = page_numbers(pages, document.count, path.name)
        for done, number in enumerate(numbers):
            if progress:
                progress(done, len(numbers))
            try:
                page = _load(document, number)
            except FileError as error:
                warnings.append(str(error))
                continue
            if page.is_scan:
                scans.append(number)
            elif page.layers:
                layer = page.layers[0]
                if layer.recognised:
                    warnings.append(f"Page {number} was read from a scan by OCR: check every figure.")
                rows = _in_reading_order(_rows(layer.words))
                boxes = [page.sheet.box(*layer.turn.box(r.area.x0, r.area.top, r.area.x1, r.area.bottom)) for r in rows]
                height = page.sheet.size[1]
                at_edge = [box.bottom < _MARGIN * height or box.top > (1 - _MARGIN) * height for box in boxes]
                by_page.append(list(zip(_lines(rows, number, boxes), at_edge, strict=True)))
    if scans:
        warnings.append(_about_scans(scans, len(numbers)))
    return _without_running_heads(by_page), warnings


def _about_scans(scans: list[int], pages: int) -> str:
    """A few such pages are a cover and maps."""
    if len(scans) > pages / 2:
        return "It is a scan, with no text to read. OCRmyPDF can add that: ocrmypdf --deskew scan.pdf out.pdf"
    which = f"Pages {page_ranges(scans)} are pictures" if scans[1:] else f"Page {scans[0]} is a picture"
    return f"{which}, with no text to read."


def _rows(words: Iterable[Word]) -> list[_Row]:
    """Words that are drawn one after the other along a baseline. So two columns' lines stay apart."""
    runs: list[list[Word]] = []
    for word in words:
        last = runs[-1][-1] if runs else None
        size = word.style.size
        if last and abs(word.baseline - last.baseline) < _SAME_BASELINE * size and word.x0 > last.x0 - size:
            runs[-1].append(word)
        else:
            runs.append([word])
    return [_Row(run, around(run), main_style(run).size) for run in runs]


def _in_reading_order(rows: list[_Row]) -> list[_Row]:
    """As drawn, but that a heading or table which is drawn late goes above the line that it stands over."""
    ordered: list[_Row] = []
    place = 0
    for previous, row in zip([None, *rows], rows, strict=False):
        if previous is None or not _is_over(previous, row, 3):
            below = [at for at, other in enumerate(ordered) if _is_over(row, other, 8)]
            place = min(below, key=lambda at: ordered[at].area.top, default=len(ordered))
        ordered.insert(place, row)
        place += 1
    return ordered


def _is_over(upper: _Row, lower: _Row, most_lines: int) -> bool:
    drop = lower.area.y - upper.area.y
    return upper.area.shared_width(lower.area) > 0 and _SAME_BASELINE * upper.size < drop < most_lines * upper.size


def _lines(rows: list[_Row], page: int, boxes: Iterable[tuple[float, float, float, float]]) -> list[Line]:
    drops = [(low.area.y - up.area.y) / low.size for up, low in pairwise(rows) if _is_over(up, low, 3)]
    usual_drop = median(drops) if drops else 1.2
    lines = []
    for at, (row, box) in enumerate(zip(rows, boxes, strict=True)):
        above, below = rows[at - 1] if at else None, rows[at + 1] if at + 1 < len(rows) else None
        apart = above is not None and row.area.y - above.area.y > _PARAGRAPH_GAP * usual_drop * row.size
        wraps = _is_full(rows, at)
        if wraps and below and _is_over(row, below, 3) and row.area.x0 - below.area.x0 > _INDENT * row.size:
            apart = apart or row.words[0].text[0].isupper()
        text, places, bold = _spelled(row.words)
        if text:
            lines.append(Line(text, page, tuple(box), places, bold, row.size, apart, wraps))  # type: ignore[arg-type]
        else:
            lines.append(Line("", page))
    return lines


def _is_full(rows: list[_Row], at: int) -> bool:
    row = rows[at]
    near = rows[max(0, at - _NEARBY_LINES) : at + _NEARBY_LINES]
    edges = sorted(other.area.x1 for other in near if abs(other.area.x0 - row.area.x0) < 4 * row.size)
    edge = edges[-2] if len(edges) > 4 else edges[-1]
    following = rows[at + 1].words[0].width if at + 1 < len(rows) else 3 * row.size
    return row.area.width > 9 * row.size and row.area.x1 + 0.6 * row.size + following > edge


def _spelled(words: list[Word]) -> tuple[str, tuple[float, ...], int]:
    """The text, the place of each character, and how many characters at the start are bold."""
    text, bold = "", 0
    places: list[float] = []
    if words[0].text in "•▶►▪·":
        words = words[1:]
    for left, word in zip([None, *words], words, strict=False):
        leads = bold == len(text)
        if left and (left.spaces or word.x0 - left.x1 > _TOUCHING * word.style.size) and not _is_split(left, word):
            text += " "
            places.append(left.x1)
        text += word.text
        places += [word.x0 + word.width * (at + 0.5) / len(word.text) for at in range(len(word.text))]
        if leads and (word.style.bold or (bold and not re.search(r"\w", word.text))):
            bold = len(text)
    return re.sub("[−‑‐]", "-", re.sub("[▶►]", " ", text)), tuple(places), bold


def _is_split(left: Word, right: Word) -> bool:
    """Some fonts leave a gap after an apostrophe, within a word."""
    return left.text.endswith("’") and not left.spaces and right.text in ("s", "t", "ll", "re", "ve", "d")


def _without_running_heads(by_page: list[list[tuple[Line, bool]]]) -> list[Line]:
    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "#", line.text)

    repeats = Counter(text for page in by_page for text in {pattern(line) for line, at_edge in page if at_edge})

    def is_running(line: Line) -> bool:
        folio = re.search(r"(?i)(?:^|page |\s)(\d{1,3})$|^(\d{1,3})(?: [A-Z]|$)", line.text)
        if folio and abs(int(folio[1] or folio[2]) - line.page) <= 2 and len(re.findall(r"\d+", line.text)) < 4:
            return ":" not in line.text and "," not in line.text
        return repeats[pattern(line)] > max(2, len(by_page) // 3)

    return [line for page in by_page for line, at_edge in page if line.text and not (at_edge and is_running(line))]
