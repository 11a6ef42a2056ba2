"""What lays the pages out: WeasyPrint, or without Pango an installed browser. Either is loaded only when needed,
and may read nothing but our fonts and `data:` addresses."""

import contextlib
import io
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from gmkit.errors import GmkitError
from gmkit.printing.markup import FONT_SCHEME
from gmkit.printing.metrics import FONTS, TEMPLATES

POINTS_PER_PIXEL = 0.75
_HOW_TO_INSTALL = """To make PDFs, install Chrome, Edge or Chromium, or else the Pango library:
  Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS: brew install pango (and if need be set DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib)"""


class NoEngineError(GmkitError):
    """Neither WeasyPrint nor a browser can make a PDF here."""

    def __init__(self, cause: str = "This machine has neither Pango nor a browser that gmkit can print with.") -> None:
        self.how_to_install = f"{cause} {_HOW_TO_INSTALL}"
        super().__init__(
            f"{self.how_to_install}\nOr print the same pages from your browser: save them with -o NAME.html."
        )


class Engine(Protocol):
    def lay_out(self, html: str) -> Any:
        """A document whose `pages` each have `anchors`: the box of every element with an id, in CSS pixels."""

    def pdf(self, document: Any) -> bytes: ...

    def notes(self) -> list[str]:
        """What went wrong, for the GM."""


def open_engine() -> Engine:
    with contextlib.suppress(OSError):  # how WeasyPrint says that it cannot load Pango
        return WeasyPrint()
    from gmkit.printing.browser.engine import BrowserEngine

    return BrowserEngine()


def notes_on(missing: Iterable[str], refused: Iterable[str]) -> list[str]:
    """For the characters that no font has, and the addresses that were not fetched."""
    notes = [f"Not fetched, since printing reads only its own and your files: {url[:200]}" for url in refused]
    if glyphs := ", ".join(f"{character} (U+{ord(character):04X})" for character in dict.fromkeys(missing)):
        notes.insert(0, f"No installed font has these characters, which print as boxes: {glyphs}")
    return list(dict.fromkeys(notes))


class WeasyPrint:
    def __init__(self) -> None:
        # WeasyPrint prints a banner of its own when it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            from weasyprint.text.fonts import FontConfiguration
        self._fonts = FontConfiguration()
        self._refused: list[str] = []
        self._messages: list[str] = []

    def lay_out(self, html: str) -> Any:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher, URLFetcherResponse

        refused = self._refused

        class Packaged(URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: object = None) -> Any:
                if (name := url.removeprefix(FONT_SCHEME)) in FONTS.values():
                    return URLFetcherResponse(url, (TEMPLATES / "fonts" / name).read_bytes())
                if url.startswith("data:"):
                    return super().fetch(url, headers)
                refused.append(url)
                raise PermissionError(url)

        with self._listening():
            return HTML(string=html, url_fetcher=Packaged()).render(font_config=self._fonts)

    def pdf(self, document: Any) -> bytes:
        with self._listening():
            data: bytes = document.write_pdf()
        return data

    def notes(self) -> list[str]:
        codes = [found[1] for text in self._messages if (found := re.search(r"\.notdef.*U\+([0-9A-F]+)", text))]
        notes = notes_on((chr(int(code, 16)) for code in codes), self._refused)
        others = (text for text in self._messages if ".notdef" not in text and "PermissionError" not in text)
        return list(dict.fromkeys([*notes, *(re.sub(r"data:\S{40,}", "data:…", text)[:300] for text in others)]))

    @contextlib.contextmanager
    def _listening(self) -> Iterator[None]:
        messages = self._messages

        class Listener(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                messages.append(record.getMessage())

        logger, listener = logging.getLogger("weasyprint"), Listener(logging.WARNING)
        logger.addHandler(listener)
        try:
            yield
        finally:
            logger.removeHandler(listener)
