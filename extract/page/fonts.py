"""Whether a font is bold or italic, however little its PDF says about it."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_BOLD = re.compile(r"bold|black|heavy|demi|semib|extrab|ultra|^(cm|sf|ec)\w*b[xi]|[-,]bd|-(b|bi|medi)$|^Lin\w+B$", re.I)
_ITALIC = re.compile(r"ital|obli|^(cm|sf|ec)\w*(ti|sl)\d|-\w*it$", re.I)
_NUMBERED = re.compile(r"[A-Za-z]{0,2}[-_\d]*|(?:Anonymous|CIDFont|Font|Type3|TTE|MSTT)[-_\dA-Fa-ft]*")
_FORCE_BOLD, _ITALIC_FLAG = 1 << 18, 1 << 6


class Font(NamedTuple):
    name: str
    bold: bool | None
    """None where nothing tells."""
    italic: bool
    embedded: bool


def font_of(font: Any, number: int) -> Font:
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    flags = max(0, pdfium.FPDFFont_GetFlags(font))
    bold, italic = bool(_BOLD.search(name) or flags & _FORCE_BOLD), bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    embedded = pdfium.FPDFFont_GetIsEmbedded(font) == 1
    if bold or not _NUMBERED.fullmatch(name):
        return Font(name, bold, italic, embedded)
    # Printer drivers number their fonts, but the font's own `head` table still has its style.
    style = _head_style(font) if embedded else None
    if style is None:
        return Font(name or f"font {number}", None, italic, embedded)
    return Font(name or f"font {number}", bool(style & 1), italic or bool(style & 2), embedded)


def advance_of(font: Any, code: int) -> float:
    """How far the pen moves for a letter, in ems. 0 where the font does not say."""
    width = ctypes.c_float()
    return width.value if pdfium.FPDFFont_GetGlyphWidth(font, code, 1, width) else 0


def _head_style(font: Any) -> int | None:
    size = ctypes.c_size_t()
    if not pdfium.FPDFFont_GetFontData(font, None, 0, size):
        return None
    buffer = (ctypes.c_uint8 * size.value)()
    pdfium.FPDFFont_GetFontData(font, buffer, size.value, size)
    data = bytes(buffer)
    record = data.find(b"head", 12, 600)
    if record < 0 or data[:4] not in (b"\0\1\0\0", b"true", b"OTTO"):
        return None
    start = int.from_bytes(data[record + 8 : record + 12])
    return int.from_bytes(data[start + 44 : start + 46])
