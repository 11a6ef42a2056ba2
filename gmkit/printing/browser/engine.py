"""A browser in WeasyPrint's place."""

import io
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError

from gmkit.printing.browser.programs import BrowserError, find_browsers, print_to_pdf
from gmkit.printing.engine import NoEngineError, notes_on
from gmkit.printing.markup import FONT_SCHEME
from gmkit.printing.metrics import FONTS, TEMPLATES

_REPORT_SCHEME = "gmkit-report:"
_POLICY = "default-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:"
_STYLE = "html { print-color-adjust: exact; -webkit-print-color-adjust: exact; text-rendering: geometricPrecision }"


class Page(NamedTuple):
    anchors: dict[str, list[float]]
    """The left, top, right and bottom of each element that has an id, in CSS pixels."""
    bookmarks: list[dict[str, Any]]


class Document(NamedTuple):
    pages: list[Page]
    reader: PdfReader


class BrowserEngine:
    def __init__(self) -> None:
        self._browsers = find_browsers()
        self._notes: list[str] = []
        if not self._browsers:
            raise NoEngineError()

    def lay_out(self, html: str) -> Document:
        failures = []
        for browser in self._browsers:
            try:
                reader, report = _read(print_to_pdf(browser, _for_browser(html)), browser)
            except BrowserError as error:
                failures.append(str(error))
                continue
            self._browsers, self._notes = [browser], notes_on(report["missing"], report["refused"])
            measured = [Page(**page) for page in report["pages"]]
            # The PDF says how many pages there are, which the GM's CSS may have changed.
            pages = measured + [Page({}, [])] * len(reader.pages)
            return Document(pages[: len(reader.pages)], reader)
        raise NoEngineError(" ".join(failures))

    def pdf(self, document: Document) -> bytes:
        writer = PdfWriter()
        parents: dict[int, Any] = {}
        for number, (printed, page) in enumerate(zip(document.reader.pages, document.pages, strict=True)):
            writer.add_page(printed, excluded_keys=["/Annots"])
            for bookmark in page.bookmarks:
                level = bookmark["level"]
                parents[level] = writer.add_outline_item(
                    title=bookmark["label"], page_number=number, parent=parents.get(level - 1)
                )
        metadata = document.reader.metadata
        writer.add_metadata({"/Title": (metadata and metadata.title) or "", "/Creator": "gmkit"})
        out = io.BytesIO()
        writer.write(out)
        return out.getvalue()

    def notes(self) -> list[str]:
        return self._notes


def _for_browser(html: str) -> str:
    """Our script stands before the policy, which then lets no other run and nothing be fetched."""
    script = Path(__file__).with_name("report.js").read_text("utf-8")
    start = (
        f'<meta charset="utf-8"><script>{script}</script>'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><style>{_STYLE}</style>'
    )
    for name in FONTS.values():
        font = b64encode((TEMPLATES / "fonts" / name).read_bytes()).decode()
        html = html.replace(f'url("{FONT_SCHEME}{name}")', f'url("data:font/ttf;base64,{font}")')
    return re.sub(r"<html[^>]*>(\s*<head>)?", lambda opening: opening[0] + start, html, count=1)


def _read(pdf: bytes, browser: Path) -> tuple[PdfReader, dict[str, Any]]:
    try:
        reader = PdfReader(io.BytesIO(pdf))
        for annotation in reader.pages[0].get("/Annots", []):
            address = str(annotation.get_object().get("/A", {}).get("/URI", ""))
            if address.startswith(_REPORT_SCHEME):
                return reader, json.loads(unquote(address.removeprefix(_REPORT_SCHEME)))
    except (PyPdfError, ValueError, IndexError) as error:
        raise BrowserError(f"{browser} made a PDF that cannot be read.") from error
    raise BrowserError(f"{browser} did not report on the pages that it printed.")
