"""A PDF file: opened and checked by pypdf, with its pages read and drawn by PDFium."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gmkit.errors import FileError, InputError
from gmkit.extract.found import Box
from gmkit.extract.hidden_layers import has_hidden_layers, page_as_shown
from gmkit.text import counted

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PAGES = 1000
_MOST_PIXELS = 30_000_000
_PAGES_BETWEEN_REOPENINGS = 10
"""PDFium keeps what it has parsed until the document closes."""
_PDFIUM = threading.RLock()
"""PDFium allows one caller at a time."""


class PasswordError(FileError):
    """The PDF needs a password, or the one given is wrong."""


class Sheet(NamedTuple):
    """A page's crop box in its own space, and the quarter turns with which it is shown."""

    left: float
    low: float
    right: float
    high: float
    rotation: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.high - self.low
        return (height, width) if self.rotation % 180 else (width, height)

    def shown(self, x: float, y: float) -> tuple[float, float]:
        left, low, right, high = x - self.left, y - self.low, self.right - x, self.high - y
        return {90: (low, left), 180: (right, low), 270: (high, right)}.get(self.rotation, (left, high))

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (ax, ay), (bx, by) = self.shown(x0, y0), self.shown(x1, y1)
        width, height = self.size
        sides = max(0, min(ax, bx)), max(0, min(ay, by)), min(width, max(ax, bx)), min(height, max(ay, by))
        return Box(*(round(side, 1) for side in sides))


class Document:
    def __init__(self, path: Path, password: str = "", *, text_only: bool = False) -> None:
        """`text_only` is for going through a whole book quickly: it leaves the title and the bookmarks unread."""
        self._reopen_every = _PAGES_BETWEEN_REOPENINGS * (5 if text_only else 1)
        self.path, self.password = path, password
        self.title = ""
        self.bookmarks: dict[int, list[str]] = {}
        """The outline's titles, by the page that they lead to."""
        self.warnings: list[str] = []
        self.pages_with_hidden_layers: set[int] = set()
        """Of those read so far."""
        self._has_hidden_layers = False
        self._pdfium: Any = None
        self.count = 0
        self._pages_read = 0
        whole = text_only or self._survey()
        with _PDFIUM:
            self._reopen(whole)
        if not 0 < self.count <= MOST_PAGES:
            self.close()
            raise self._wrong_count(self.count)

    def __enter__(self) -> "Document":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with _PDFIUM:
            if self._pdfium is not None:
                self._pdfium.close()
                self._pdfium = None

    def _wrong_count(self, count: int) -> FileError:
        if count:
            return FileError(f"{self.path.name} has {count:,} pages; the limit is {MOST_PAGES:,}. Split it first.")
        return FileError(f"{self.path.name} has no pages.")

    def _locked(self) -> PasswordError:
        if self.password:
            return PasswordError(f"The password does not open {self.path.name}.")
        return PasswordError(f"{self.path.name} is protected by a password. Give it with --password.")

    def _survey(self) -> bool:
        """Whether the file has its end. What pypdf cannot parse, PDFium may still mend."""
        from pypdf import PdfReader

        logging.getLogger("pypdf").setLevel(logging.CRITICAL)
        with self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, 2) - 4096))
            if b"%%EOF" not in file.read():
                return False
            try:
                reader = PdfReader(file)
                if reader.is_encrypted and not (reader.decrypt(self.password) or reader.decrypt("")):
                    raise self._locked()
                if reader.is_encrypted and reader.decrypt(""):
                    self.password = ""
                count = int(reader.root_object["/Pages"]["/Count"])  # type: ignore[index]
                if not 0 < count <= MOST_PAGES:
                    raise self._wrong_count(count)
                self.title = str((reader.metadata and reader.metadata.title) or "").strip()
                self._has_hidden_layers = has_hidden_layers(reader)
                self._read_outline(reader, reader.outline)
            except FileError:
                raise
            except Exception:  # a damaged file raises errors of every kind
                return True
        return True

    def _read_outline(self, reader: Any, items: list[Any]) -> None:
        for item in items:
            if isinstance(item, list):
                self._read_outline(reader, item)
            elif (index := reader.get_destination_page_number(item)) is not None and item.title:
                self.bookmarks.setdefault(index + 1, []).append(" ".join(item.title.split()))

    def _reopen(self, whole: bool = True) -> None:
        import pypdfium2

        self.close()
        try:
            self._pdfium = pypdfium2.PdfDocument(self.path, password=self.password or None)
        except pypdfium2.PdfiumError as error:
            code = getattr(error, "err_code", None)
            if code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise self._locked() from error
            if code == pypdfium2.raw.FPDF_ERR_SECURITY:
                raise FileError(f"{self.path.name} is locked in a way that gmkit cannot open, such as DRM.") from error
            cause = "damaged" if whole else "cut off: its end is missing"
            raise FileError(f"{self.path.name} is {cause}. Download or copy it again.") from error
        self.count = len(self._pdfium)
        if not whole:
            self.warnings.append(f"{self.path.name} is cut off: its end is missing, and so some pages may be.")

    @contextmanager
    def page(self, number: int) -> Iterator[Any]:
        import pypdfium2

        if not 1 <= number <= self.count:
            raise InputError(f"There is no page {number}: {self.path.name} has {counted(self.count, 'page')}.", "pages")
        with _PDFIUM:
            self._pages_read += 1
            if self._pages_read % self._reopen_every == 0:
                self._reopen()
            try:
                shown = self._without_hidden_layers(number)
                page = pypdfium2.PdfDocument(shown)[0] if shown else self._pdfium[number - 1]
                try:
                    yield page
                finally:
                    with suppress(pypdfium2.PdfiumError):
                        (page.pdf if shown else page).close()
            except pypdfium2.PdfiumError as error:
                raise FileError(f"Page {number} of {self.path.name} is damaged, and cannot be read.") from error

    def _without_hidden_layers(self, number: int) -> bytes | None:
        if not self._has_hidden_layers:
            return None
        from pypdf import PdfReader

        try:
            with self.path.open("rb") as file:
                reader = PdfReader(file)
                if reader.is_encrypted:
                    reader.decrypt(self.password)
                shown = page_as_shown(reader, number)
        except Exception:  # a damaged file raises errors of every kind
            self.warnings.append(f"Page {number} may have text on a layer that is switched off, and that was read too.")
            return None
        if shown:
            self.pages_with_hidden_layers.add(number)
        return shown

    def picture(self, number: int, box: Box | None, scale: float) -> "Image":
        """`scale` is pixels to a point. A huge page gets fewer."""
        with self.page(number) as page:
            width, height = page.get_size()
            left, top, right, bottom = box or (0, 0, width, height)
            left, top, right, bottom = max(0, left), max(0, top), min(width, right), min(height, bottom)
            if not (scale > 0 and (right - left) * scale >= 3 and (bottom - top) * scale >= 3):
                raise InputError("That region is empty, or off the page.", "box")
            scale = min(scale, sqrt(_MOST_PIXELS / ((right - left) * (bottom - top))))
            bitmap = page.render(scale=scale, crop=(left, height - bottom, width - right, top))
            image: Image = bitmap.to_pil().convert("RGB")
            bitmap.close()
            return image


def sheet_of(page: Any) -> Sheet:
    left, low, right, high = page.get_bbox()
    return Sheet(left, low, right, high, page.get_rotation())
