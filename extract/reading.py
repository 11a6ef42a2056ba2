"""The ways in: a file of any kind, pasted text, or one region of a page."""

import re
from collections.abc import Callable, Iterable
from io import BytesIO
from os import PathLike
from pathlib import Path

from gmkit import files, workbooks
from gmkit.errors import FileError, InputError
from gmkit.extract.document import Document, sheet_of
from gmkit.extract.found import Box, Extraction, Found, title_of_file
from gmkit.extract.pages import page_numbers

MOST_PDF_MB = 500
MOST_TEXT_MB = 10
_OTHER_KINDS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF"): (
        "a picture. Make it a PDF with a text layer first: OCRmyPDF does that"
    ),
    (b"PK\3\4",): "a ZIP archive, or a Word or OpenDocument text. Unpack it, or save it as PDF",
    (b"\xd0\xcf\x11\xe0",): "an old Word or Excel file. Save it as PDF or CSV",
    (b"<!doctype html", b"<html"): "a web page (HTML). Print it to PDF, or copy its table and paste that",
    (b"{\\rtf",): "rich text (RTF). Save it as PDF or plain text",
    (b"version https://git-lfs",): "only a Git LFS pointer to the real file. Download that",
}


def read_file(
    path: str | PathLike[str],
    pages: str | Iterable[int] | None = None,
    *,
    password: str = "",
    progress: Callable[[int, int], None] | None = None,
    debug: Path | None = None,
) -> Extraction:
    """Read a PDF, text, Markdown, CSV, TSV, .xlsx or .ods file, known by what it holds.

    `pages` is "1,3-4" or numbers from 1. `progress(done, total)` is called before each page and at the end; what it
    raises stops the reading. `debug` is a folder for pictures of each stage.
    """
    file = Path(path)
    if workbooks.is_workbook_file(file):
        page_numbers(pages, 1, file.name)
        return _read_workbook(file)
    if not is_pdf(file):
        page_numbers(pages, 1, file.name)
        return read_text(files.read_text(file, MOST_TEXT_MB), file.name)
    from gmkit.extract.pdf import read_pdf

    with Document(file, password) as document:
        return _said_plainly(read_pdf(document, page_numbers(pages, document.count, file.name), progress, debug))


def _read_workbook(file: Path) -> Extraction:
    """A sheet's one table without a title takes the sheet's name, or the file's if the sheet has none of its own."""
    from gmkit.extract.text.cells import tables_of

    try:
        sheets = workbooks.read_workbook(files.read_bytes(file, MOST_TEXT_MB))
    except FileError as error:
        raise FileError(f"Cannot read {file.name}: {error}.") from error
    found: list[Found] = []
    for name, rows in sheets.items():
        tables = tables_of(rows)
        if len(tables) == 1 and not tables[0].title:
            is_unnamed = re.fullmatch(r"(?i)(?:sheet|tabelle|feuille?|hoja) ?\d*", name) and len(sheets) == 1
            tables = [tables[0]._replace(title=title_of_file(file.name) if is_unnamed else name)]
        found += [table._replace(file=file.name) for table in tables]
    return _said_plainly(Extraction(file.name, tuple(found), ()))


def read_text(text: str, name: str = "") -> Extraction:
    """Read pasted text, or the text of the file `name`."""
    from gmkit.extract.text import parse

    label = name or "The text"
    if not text.replace("\ufeff", "").strip():
        raise FileError(f"{label} is empty.") if name else InputError("There is no text to read.", "text")
    if len(text) > MOST_TEXT_MB * files.MEGABYTE:
        raise InputError(f"{label} is larger than the limit of {MOST_TEXT_MB} MB.", "text")
    read = parse(text, Path(name).suffix.lower(), title_of_file(name))
    file = name or "pasted text"
    return _said_plainly(read._replace(file=file, found=tuple(item._replace(file=file) for item in read.found)))


def read_region(path: str | PathLike[str], page: int, box: Iterable[float], *, password: str = "") -> Found:
    """All that stands in a box of a page, as one table."""
    from gmkit.extract.pdf import read_box

    with _open(path, password) as document:
        return read_box(document, page, _box(box))


def render(
    path: str | PathLike[str], page: int, box: Iterable[float] | None = None, *, password: str = "", scale: float = 2
) -> bytes:
    """A page, or a box of it, as PNG, at `scale` pixels to a point."""
    data = BytesIO()
    with _open(path, password) as document:
        document.picture(page, None if box is None else _box(box), scale).save(data, "PNG")
    return data.getvalue()


def page_count(path: str | PathLike[str], *, password: str = "") -> int:
    with _open(path, password) as document:
        return document.count


def page_size(path: str | PathLike[str], page: int, *, password: str = "") -> tuple[float, float]:
    """The width and height in points, as the page is shown."""
    with _open(path, password) as document, document.page(page) as loaded:
        return sheet_of(loaded).size


def is_pdf(path: str | PathLike[str]) -> bool:
    """False for text or a workbook. A file that is neither, or is empty or too large, is refused with its cause."""
    file = Path(path)
    try:
        if file.exists() and not file.is_file() and not file.is_dir():
            return False  # a pipe can be read only once
        with file.open("rb") as opened:
            start, size = opened.read(1024), file.stat().st_size
    except OSError as error:
        raise FileError(f"Cannot read {file}: {error.strerror}.") from error
    if workbooks.is_workbook_file(file):
        return False
    named_pdf = file.suffix.lower() == ".pdf"
    if not size:
        raise FileError(f"{file.name} is empty.")
    if size > MOST_PDF_MB * files.MEGABYTE:
        raise FileError(f"{file.name} is larger than the limit of {MOST_PDF_MB} MB.")
    bare = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    for marks, kind in _OTHER_KINDS.items():
        if bare.startswith(marks) or bare.lower().startswith(marks):
            raise FileError(f"{file.name} is {'not a PDF, but ' if named_pdf else ''}{kind}.")
    if bare.startswith(b"%PDF-") or (named_pdf and b"%PDF-" in start):
        return True
    if named_pdf:
        raise FileError(f"{file.name} is not a PDF, though named as one. If it is text, rename it to end in .txt.")
    return False


def _open(path: str | PathLike[str], password: str) -> Document:
    if not is_pdf(path):
        raise FileError(f"{Path(path).name} is not a PDF, so it has no pages.")
    return Document(Path(path), password)


def _box(sides: Iterable[float]) -> Box:
    """Dragged from any corner."""
    x0, y0, x1, y1 = sides
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _said_plainly(extraction: Extraction) -> Extraction:
    if extraction.tables:
        return extraction
    what = "No tables" if extraction.found else "No tables, procedures or headed notes"
    return extraction._replace(warnings=(*extraction.warnings, f"{what} were found in {extraction.file}."))
