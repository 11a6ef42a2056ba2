"""WeasyPrint, loaded only when needed, and allowed to read nothing but our fonts and `data:` addresses."""

import contextlib
import io
import logging
import re
from collections.abc import Iterator
from typing import Any

from gmkit.errors import GmkitError
from gmkit.printing.markup import FONT_SCHEME
from gmkit.printing.metrics import FONTS, TEMPLATES

POINTS_PER_PIXEL = 0.75
_HOW_TO_INSTALL = """PDFs need the Pango library, which is not installed. To install it:
  Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS: brew install weasyprint (and if need be set DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib)
  Windows: in MSYS2, pacman -S mingw-w64-ucrt-x86_64-pango (and set WEASYPRINT_DLL_DIRECTORIES)"""


class NoPangoError(GmkitError):
    """WeasyPrint cannot load its system libraries."""

    how_to_install = _HOW_TO_INSTALL

    def __init__(self) -> None:
        super().__init__(f"{_HOW_TO_INSTALL}\nOr print the same pages from your browser: save them with -o NAME.html.")


class Engine:
    def __init__(self) -> None:
        try:
            # WeasyPrint prints a banner of its own when it fails.
            with contextlib.redirect_stdout(io.StringIO()):
                from weasyprint.text.fonts import FontConfiguration
        except OSError as error:
            raise NoPangoError() from error
        self._fonts = FontConfiguration()
        self._refused: list[str] = []
        self._messages: list[str] = []

    def lay_out(self, html: str) -> Any:
        """A WeasyPrint document."""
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
        """What went wrong, for the GM."""
        codes = [found[1] for text in self._messages if (found := re.search(r"\.notdef.*U\+([0-9A-F]+)", text))]
        glyphs = ", ".join(f"{chr(int(code, 16))} (U+{code})" for code in dict.fromkeys(codes))
        notes = [f"No installed font has these characters, which print as boxes: {glyphs}"] * bool(codes)
        notes += [
            f"Not fetched, since printing reads only its own and your files: {url[:200]}" for url in self._refused
        ]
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
