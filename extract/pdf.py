"""Reads the pages of a PDF, one at a time."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from gmkit.errors import FileError, InputError
from gmkit.extract.document import Document, Sheet, sheet_of
from gmkit.extract.found import Box, Doubt, Extraction, Found, LeftOut
from gmkit.extract.page.glyphs import Layer, read_layers
from gmkit.extract.page.layout import Layout, layout_of, one_table
from gmkit.extract.page.model import Drawing
from gmkit.extract.page.paths import Shape, drawing_of, read_painted
from gmkit.extract.pages import page_ranges

_MARGIN = 3
_MOST_WORDS = 40_000
_OCR = "Add one with OCRmyPDF (ocrmypdf --deskew scan.pdf out.pdf), and read that."


class _Page(NamedTuple):
    sheet: Sheet
    layers: list[Layer]
    shapes: list[Shape]
    has_images: bool

    def drawing(self, layer: Layer) -> Drawing:
        width, height = self.sheet.size
        return drawing_of(self.shapes, layer.turn, width * height)

    @property
    def is_scan(self) -> bool:
        """A picture or outlines, with no text but perhaps a stamp."""
        words = sum(len(layer.words) for layer in self.layers)
        width, height = self.sheet.size
        covered = any((s.box[2] - s.box[0]) * (s.box[3] - s.box[1]) > 0.5 * width * height for s in self.shapes)
        return (self.has_images and (not words or (covered and words < 12))) or (not words and len(self.shapes) > 50)


def _load(document: Document, number: int) -> _Page:
    with document.page(number) as page:
        painted = read_painted(page)
        layers = read_layers(page, painted.places)
        if sum(len(layer.words) for layer in layers) > _MOST_WORDS:
            raise FileError(f"Page {number} has more than the limit of {_MOST_WORDS:,} words.")
        return _Page(sheet_of(page), layers, painted.shapes, painted.has_images)


def read_pdf(
    document: Document, numbers: list[int], progress: Callable[[int, int], None] | None, debug: Path | None
) -> Extraction:
    found: list[Found] = []
    left_out: list[LeftOut] = []
    failures, scans, blanks = [], [], []
    for done, number in enumerate(numbers):
        if progress:
            progress(done, len(numbers))
        try:
            page = _load(document, number)
            layouts = _layouts(page, number)
        except FileError as error:
            failures.append(str(error))
            continue
        own = list(_placed(page, layouts, document, number))
        found += own
        scraps = [*(text for layout in layouts for text in layout.left_out), *(layer.slanted for layer in page.layers)]
        left_out += [LeftOut(text, number) for text in scraps if any(map(str.isalnum, text))]
        if page.is_scan and not own:
            scans.append(number)
        elif not page.layers:
            blanks.append(number)
        if debug:
            from gmkit.extract.debug import draw_stages

            draw_stages(document, number, page.sheet, [layer.turn for layer in page.layers], layouts, debug)
    if progress:
        progress(len(numbers), len(numbers))
    name = document.path.name
    warnings = [*document.warnings, *failures]
    if layered := sorted(document.pages_with_hidden_layers):
        warnings.append(f"{_pages_are(layered)} partly on layers that are switched off. Those layers were left out.")
    if blanks:
        warnings.append(f"{_pages_are(blanks)} blank or damaged: no text could be read there.")
    if scans:
        warnings.append(f"{_pages_are(scans)} scanned, with no text layer. {_OCR}")
    if (scans or failures) and len(failures) + len(scans) + len(blanks) == len(numbers):
        raise FileError(f"Nothing in {name} can be read. {' '.join(warnings[-3:])}")
    return Extraction(name, tuple(found), tuple(warnings), document.title, tuple(left_out))


def _pages_are(numbers: list[int]) -> str:
    return f"Pages {page_ranges(numbers)} are" if numbers[1:] else f"Page {numbers[0]} is"


def _layouts(page: _Page, number: int) -> list[Layout]:
    try:
        return [layout_of(layer.words, page.drawing(layer)) for layer in page.layers]
    except (ArithmeticError, LookupError, ValueError) as error:
        raise FileError(f"Page {number} has a layout that gmkit cannot follow ({error!r}).") from error


def _placed(page: _Page, layouts: list[Layout], document: Document, number: int) -> Iterable[Found]:
    bookmarks = document.bookmarks.get(number, [])
    alone = sum(len(layout.found) for layout in layouts) == 1 == len(bookmarks)
    for layer, layout in zip(page.layers, layouts, strict=True):
        for item, area in layout.found:
            own = layer.turn.box(area.x0 - _MARGIN, area.top - _MARGIN, area.x1 + _MARGIN, area.bottom + _MARGIN)
            if alone and not item.title:
                item = item._replace(
                    title=bookmarks[0], doubts=(*item.doubts, Doubt("The title is the page's bookmark."))
                )
            if layer.recognised:
                item = item._replace(
                    doubts=(*item.doubts, Doubt("This was read from a scan by OCR: check every figure."))
                )
            yield item._replace(file=document.path.name, page=number, box=page.sheet.box(*own))


def read_box(document: Document, number: int, box: Box) -> Found:
    page = _load(document, number)

    def inside(layer: Layer) -> Layer:
        shown = ((word, *page.sheet.shown(*layer.turn.point(word.x, word.y))) for word in layer.words)
        return layer._replace(
            words=[w for w, x, y in shown if box.left <= x <= box.right and box.top <= y <= box.bottom]
        )

    layer = max(map(inside, page.layers), key=lambda layer: len(layer.words), default=None)
    table = one_table(layer.words, page.drawing(layer)) if layer else None
    if table is None:
        raise InputError("There is no text in that region. It can still be kept as a picture.", "box")
    return table._replace(file=document.path.name, page=number, box=box)
