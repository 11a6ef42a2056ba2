"""Reads a whole book into passages, each under its heading, and works out the page numbers that are printed in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from gmkit.books.page_text import SOFT_HYPHEN, page_text
from gmkit.books.reading_order import Block, blocks_of, in_reading_order
from gmkit.errors import FileError
from gmkit.extract import PasswordError, is_pdf
from gmkit.extract.document import Document

Progress = Callable[[int, int], None]

_MARGIN = 0.09
"""The share of a page's height, at its top and foot, in which running heads and page numbers stand."""
_FEWEST_REPEATS = 3
_NEIGHBOURS = 2
_HEADING_SIZE = 1.15
"""Times the size of the book's text."""
_LONGEST_HEADING = 80
_PASSAGE_LETTERS = 600
"""A passage ends with the first sentence that takes it past this, or failing a sentence's end, at twice this."""
_FEWEST_LETTERS_A_PAGE = 20
_LEAST_SHARE_WITH_TEXT = 0.1
_PAGE_NUMBER = re.compile(r"^\W*(?:page )?([0-9]{1,4})\b|\b([0-9]{1,4})\W*$", re.I)
_DIGITS = re.compile(r"[0-9\s]+")
_SENTENCE_END = re.compile(r"[.!?][\"”’)]? ")
_BROKEN_WORD = re.compile(rf"[{SOFT_HYPHEN}\xad]\n?|[-‐]\n(?<=[a-z][-‐]\n)(?=[a-z])")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNWANTED = re.compile(r"[ﬀ-ﬄ\x00-\x1f\ud800-\udfff]")


class Passage(NamedTuple):
    page: int
    """Counted in the file, from 1."""
    heading: str
    text: str


class BookText(NamedTuple):
    passages: list[Passage]
    printed: list[int | None]
    """The number printed on each page."""
    unread: int
    """How many pages have no text, or are damaged."""


class _Page(NamedTuple):
    body: list[Block]
    margins: list[Block]
    label: str = ""
    """The number that the file itself gives the page."""


def open_book(path: Path) -> Document:
    if not is_pdf(path):
        raise FileError(f"{path.name} is not a PDF.")
    try:
        return Document(path, text_only=True)
    except PasswordError as error:
        raise FileError(f"{path.name} is locked with a password. Save a copy without one, and add that.") from error


def read_book(path: Path, progress: Progress | None = None) -> BookText:
    """`progress(done, total)` is called before each page; what it raises stops the reading."""
    pages = []
    with open_book(path) as document:
        for number in range(1, document.count + 1):
            if progress:
                progress(number - 1, document.count)
            pages.append(_read_page(document, number))
    with_text = sum(_letters(page.body) >= _FEWEST_LETTERS_A_PAGE for page in pages)
    if with_text < _LEAST_SHARE_WITH_TEXT * len(pages):
        raise FileError(
            f"{path.name} is a scan: its pages are pictures, with no text to search. "
            "Give it a text layer first; the free program OCRmyPDF does that."
        )
    return BookText(list(_passages(pages)), _printed_numbers(pages), len(pages) - with_text)


def _read_page(document: Document, number: int) -> _Page:
    try:
        with document.page(number) as loaded, page_text(loaded) as text:
            page = _Page([], [], loaded.pdf.get_page_label(number - 1))
            top, foot = text.height * _MARGIN, text.height * (1 - _MARGIN)
            for block in blocks_of(text.lines()):
                in_margin = len(block.lines) <= 2 and (block.bottom < top or block.top > foot)
                (page.margins if in_margin else page.body).append(block)
            return page
    except FileError:
        return _Page([], [])


def _letters(blocks: list[Block]) -> int:
    return sum(sum(map(len, block.lines)) for block in blocks)


def _passages(pages: list[_Page]) -> Iterator[Passage]:
    sizes: Counter[float] = Counter()
    for block in (block for page in pages for block in page.body):
        sizes[round(block.size, 1)] += len(block.lines)
    text_size = sizes.most_common(1)[0][0]
    repeats = Counter(words for page in pages for words in {_without_digits(block) for block in page.margins})
    repeats[""] = _FEWEST_REPEATS  # a bare page number

    heading = ""
    for number, page in enumerate(pages, 1):
        own = [block for block in page.margins if repeats[_without_digits(block)] < _FEWEST_REPEATS]
        lines: list[str] = []
        under_heading = False
        for block in in_reading_order(page.body + own):
            if not _is_heading(block, text_size):
                lines += block.lines
                under_heading = False
                continue
            if under_heading:
                lines = [heading]  # a heading with nothing under it must still be found
            yield from (Passage(number, heading, text) for text in _cut(_joined(lines)))
            heading, lines, under_heading = _joined(block.lines), [], True
        yield from (Passage(number, heading, text) for text in _cut(_joined(lines)))


def _without_digits(block: Block) -> str:
    return _DIGITS.sub("", "".join(block.lines)).strip("-–—|•·")


def _is_heading(block: Block, text_size: float) -> bool:
    if len(block.lines) > 2 or not 2 < sum(map(len, block.lines)) <= _LONGEST_HEADING:
        return False
    text = " ".join(block.lines)
    if not any(map(str.isalpha, text)) or text.endswith((".", ",")):
        return False
    in_capitals = text.isupper() and not any(map(str.isdigit, text))
    return block.size >= text_size * _HEADING_SIZE or in_capitals or (block.bold and not text[0].islower())


def _joined(lines: list[str]) -> str:
    text = _BROKEN_WORD.sub("", "\n".join(lines)).replace("\n", " ").replace("\u200b", "")
    return _UNWANTED.sub(lambda found: _LIGATURES.get(found[0], " "), text)


def _cut(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > 1.5 * _PASSAGE_LETTERS:
        least, most = start + _PASSAGE_LETTERS, start + 2 * _PASSAGE_LETTERS
        found = _SENTENCE_END.search(text, least, most)
        end = found.end() if found else max(least, text.rfind(" ", least, most))
        yield text[start:end].strip()
        start = end
    if text[start:].strip():
        yield text[start:].strip()


def _printed_numbers(pages: list[_Page]) -> list[int | None]:
    """A number in a margin is the page's own if a page nearby counts on from it. Pages without one count on too."""
    offsets = [_offsets(number, page) for number, page in enumerate(pages, 1)]
    agreed: list[int | None] = []
    for place, own in enumerate(offsets):
        nearby = [*offsets[max(0, place - _NEIGHBOURS) : place], *offsets[place + 1 : place + 1 + _NEIGHBOURS]]
        agreed.append(next((offset for offset in own if any(offset in other for other in nearby)), None))
    offset = next((each for each in agreed if each is not None), None)
    if offset is None:
        labels = [int(page.label) if page.label.isdecimal() else None for page in pages]
        return labels if any(labels) else list(range(1, len(pages) + 1))
    printed: list[int | None] = []
    for number, own_offset in enumerate(agreed, 1):
        offset = offset if own_offset is None else own_offset
        printed.append(number - offset if number > offset else None)
    return printed


def _offsets(number: int, page: _Page) -> list[int]:
    """By how much the page's place in the file exceeds each number in its margins."""
    found = (each for block in page.margins for line in block.lines for each in _PAGE_NUMBER.finditer(line))
    return [number - int(each[1] or each[2]) for each in found]
