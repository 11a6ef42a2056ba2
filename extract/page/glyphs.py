"""The glyphs of a page, through PDFium, made into words."""

import ctypes
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from math import atan2, degrees, hypot
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from gmkit.extract.page.fonts import Font, advance_of, font_of
from gmkit.extract.page.model import Style, Turn, Word, set_word
from gmkit.extract.page.paths import at_height, by_height
from gmkit.extract.page.wording import RAISED_DIGITS

_UNSEEN = frozenset("\u200b\u200c\u200d\u2060\ufeff\0")
_HYPHENS = frozenset("\x02\xad\ufffe")
_ACCENTS = dict(
    zip("¨´`ˆ˜¸ˇ˘˙˚˝¯", "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u0306\u0307\u030a\u030b\u0304", strict=True)
)
_SYMBOL = {0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xB1: "±", 0xB8: "÷", 0xAE: "→", 0xAC: "←", 0xB0: "°", 0x44: "Δ"}
_LIGATURES = ("fi", "fl", "ff", "ft", "Th")
# In ems.
_WORD_GAP = 0.16
_WIDEST_TRACKING = 0.28
_TOUCHING = 0.03
_WIDEST_DROPPED_SPACE = 0.45
_SLANT = 0.2
_LEAST_SKEW = 0.1
_LEAST_RAISE = 0.15
_MARK_SIZE = 0.85
_WIDEST_OVERHANG = 0.35
_CELL_ENDS = "abcdefghijklmnopqrstuvwxyz."
"""Before a capital that is drawn anew, these may end a cell that touches the next."""


class _Run(NamedTuple):
    number: int
    style: Style
    angle: float
    hidden: bool
    font: Any
    em_width: float
    overhangs: bool
    """The boxes of its letters reach past where the pen stops: it is slanted, or its font is a stand-in."""


class Glyph(NamedTuple):
    text: str
    x: float
    y: float
    box: tuple[float, float, float, float]
    run: _Run


class Layer(NamedTuple):
    """The words that run one way on a page."""

    turn: Turn
    words: list[Word]
    recognised: bool
    """It is the hidden text that OCR lays over a scan."""
    slanted: str = ""
    """The page's text that runs neither across nor up it, and so is not read. Only the first layer has it."""


def read_layers(page: Any, places: dict[int, int]) -> list[Layer]:
    """A layer for each direction that much text runs in. `places` gives each text object's turn in the drawing."""
    ways: dict[int, list[Glyph]] = defaultdict(list)
    slanted: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in sorted(_glyphs(page, places), key=lambda glyph: glyph.run.number):
        quarter = round(glyph.run.angle / 90)
        if abs(glyph.run.angle - 90 * quarter) < 5:
            ways[quarter % 4].append(glyph)
        else:
            slanted[round(glyph.run.angle)].append(glyph)
    unread = " ".join(word.text for angle, glyphs in slanted.items() for word in _words(glyphs, Turn.by(angle)))
    layers: list[Layer] = []
    total = sum(map(len, ways.values()))
    for quarter, glyphs in sorted(ways.items(), key=lambda way: -len(way[1])):
        skew = median((glyph.run.angle + 45) % 90 - 45 for glyph in glyphs)
        turn = Turn.by(90 * quarter + skew)
        words = _words(glyphs, turn)
        if not layers or len(glyphs) > max(60, min(200, total / 4)):
            recognised = sum(glyph.run.hidden for glyph in glyphs) > 0.8 * len(glyphs)
            layers.append(Layer(turn, _evened(words) if recognised else words, recognised, "" if layers else unread))
        else:
            layers[0].words.extend(_stood_up(words, turn, layers[0].turn))
    return layers


def _glyphs(page: Any, places: dict[int, int]) -> list[Glyph]:
    text_page = page.get_textpage()
    handle = text_page.raw
    x, y, rect = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    left, low, right, high = page.get_bbox()
    runs: dict[int, _Run] = {}
    fonts: dict[int, Font] = {}
    glyphs: list[Glyph] = []
    half = 0
    try:
        for index in range(pdfium.FPDFText_CountChars(handle)):
            code = pdfium.FPDFText_GetUnicode(handle, index)
            if code in (10, 13, 32) and pdfium.FPDFText_IsGenerated(handle, index):
                continue
            if 0xD800 <= code < 0xDC00:
                half = code
                continue
            if 0xDC00 <= code < 0xE000:
                code, half = (0x10000 + (half - 0xD800 << 10) + code - 0xDC00 if half else 0xFFFD), 0
            source = pdfium.FPDFText_GetTextObject(handle, index)
            if not source:
                continue
            address = ctypes.addressof(source.contents)
            run = runs.get(address)
            if run is None:
                run = runs[address] = _run(handle, index, source, places.get(address, len(runs)), fonts)
            pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
            pdfium.FPDFText_GetLooseCharBox(handle, index, rect)
            text = chr(code) if 32 <= code < 127 else _letter(code, run.style.font)
            if text and left - 2 <= x.value <= right + 2 and low - 5 <= y.value <= high + 2:
                end = rect.right
                in_ligature = bool(glyphs) and glyphs[-1].x == x.value
                if (run.overhangs or text == "f") and not (run.angle or in_ligature):
                    end = _pen_end(x.value, end, advance_of(run.font, code) * run.em_width, run.em_width)
                glyphs.append(Glyph(text, x.value, y.value, (rect.left, rect.bottom, end, rect.top), run))
    finally:
        text_page.close()
    unknown = {font.name for font in fonts.values() if font.bold is None}
    return _restyled(glyphs, set() if any(font.bold for font in fonts.values()) else unknown)


def _pen_end(x: float, box_end: float, advance: float, em: float) -> float:
    """A letter that overhangs would hide the space after it: "ofinsects"."""
    return x + advance if advance and 0 < box_end - x - advance < _WIDEST_OVERHANG * em else box_end


def _restyled(glyphs: list[Glyph], unknown: set[str]) -> list[Glyph]:
    """Type 3 fonts have a scale of their own. Of fonts whose weight is unknown, those used little are emphasis."""
    widths: dict[Style, list[float]] = defaultdict(list)
    for glyph in glyphs:
        if glyph.text.isalnum():
            x0, y0, x1, y1 = glyph.box
            widths[glyph.run.style].append(x1 - x0 if abs(glyph.run.angle) % 180 < 45 else y1 - y0)
    uses: Counter[str] = Counter()
    for style, own in widths.items():
        uses[style.font] += len(own)
    mended = {}
    for style, own in widths.items():
        width = median(own)
        size = style.size if not width or 0.1 < width / (style.size or 1e-9) < 2.5 else round(2 * width, 1)
        bold = style.bold or (style.font in unknown and uses[style.font] < 0.25 * max(uses.values()))
        if (size, bold) != (style.size, style.bold):
            mended[style] = style._replace(size=size, bold=bold)
    if mended:
        glyphs = [g._replace(run=g.run._replace(style=mended.get(g.run.style, g.run.style))) for g in glyphs]
    return [glyph for glyph in glyphs if glyph.run.style.size >= 1]


def _letter(code: int, font: str) -> str:
    text = chr(code) if code <= 0x10FFFF else "\ufffd"
    if text in _UNSEEN:
        return ""
    if text in _HYPHENS:
        return "-"
    if text.isspace():
        return " "
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", text)
    if 0xF020 <= code <= 0xF0FF:  # a symbol font's own numbering
        low = code & 255
        if low == 32 or ("symbol" in font.lower() and low < 0x40):
            return chr(low)
        return _SYMBOL.get(low, "•") if "symbol" in font.lower() else "✓" if low == 0xFC else "•"
    return "\ufffd" if unicodedata.category(text) == "Cc" else text


def _run(handle: Any, index: int, source: Any, number: int, fonts: dict[int, Font]) -> _Run:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (hypot(matrix.a, matrix.b) or 1)
    size = pdfium.FPDFText_GetFontSize(handle, index)
    font = pdfium.FPDFTextObj_GetFont(source)
    key = ctypes.addressof(font.contents) if font else 0
    if key not in fonts:
        fonts[key] = font_of(font, len(fonts))
    name, bold, italic, embedded = fonts[key]
    italic = italic or abs(matrix.a * matrix.c + matrix.b * matrix.d) > _LEAST_SKEW * scale * hypot(matrix.a, matrix.b)
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFText_GetFillColor(handle, index, red, green, blue, alpha)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(source)
    bold = bool(bold) or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    style = Style(name, round(abs(size) * scale, 1), bold, italic, red.value << 16 | green.value << 8 | blue.value)
    angle = degrees(atan2(matrix.b, matrix.a)) + (180 if size < 0 else 0)
    hidden = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    return _Run(number, style, angle, hidden, font, abs(size) * hypot(matrix.a, matrix.b), italic or not embedded)


def _words(glyphs: list[Glyph], turn: Turn) -> list[Word]:
    words: list[Word] = []
    word: Word | None = None
    last_x, last_end, last_run = 0.0, 0.0, -1
    upright = turn == Turn.by(0)
    spaces_dropped = sum(b.run.number == a.run.number + 2 for a, b in pairwise(glyphs)) > len(glyphs) / 20
    for glyph in glyphs:
        text, style = glyph.text, glyph.run.style
        if upright:  # as nearly all text is, and this loop runs for every letter
            x, y, end = glyph.x, -glyph.y, max(glyph.x, glyph.box[2])
        else:
            x, y = turn.point(glyph.x, glyph.y)
            end = max(x, turn.box(*glyph.box)[2])
        if text == " ":
            if word and abs(y - word.baseline) < 0.6 * word.style.size and x > last_x:
                if not word.spaces:
                    word.x1 = min(word.x1, x)
                word.spaces, word.spaces_end = word.spaces + 1, end
            continue
        same_run = glyph.run.number == last_run
        if word and word.spaces and word.text.endswith(_LIGATURES) and abs(x - last_end) < _TOUCHING * style.size:
            word.spaces, word.x1 = 0, last_end  # the space only fills out a ligature: "fi rst"
        if word and not word.spaces and abs(y - word.baseline) < _TOUCHING * style.size:
            if glyph.run.number > last_run + 1:
                _restore_space(word, x, last_x, text)
            elif spaces_dropped and _is_tracked(word, x, text, style):
                word.x1 = x
        if word and _continues(word, x, y, last_x, style, text, same_run):
            _add(word, text, x, y, end, style)
        else:
            word = set_word(x, end, y, text, style, glyph.run.number * 10_000 + len(words) % 10_000, glyph.run.number)
            words.append(word)
        last_x, last_end, last_run = x, end, glyph.run.number
    for word in words:
        if not word.text.isascii():
            word.text = unicodedata.normalize("NFC", word.text)
    return _with_marks(_without_copies(words))


def _restore_space(word: Word, x: float, last_x: float, text: str) -> None:
    """PDFium drops a space that is drawn by itself, which leaves only a hole in the count of runs."""
    size = word.style.size
    if word.style.italic and _SLANT < (x - last_x) / size < 1.3 and (text.isalnum() or text == "("):
        word.x1 = min(word.x1, x - _SLANT * size)  # a slanted letter's box reaches over the space
    if _TOUCHING < (x - word.x1) / size < _WIDEST_DROPPED_SPACE:
        word.spaces, word.spaces_end = 1, x


def _is_tracked(word: Word, x: float, text: str, style: Style) -> bool:
    """Capitals set a little apart, with no space drawn between them."""
    capitals = text.isupper() and word.text[-1].isupper() and style == word.style
    return capitals and 0 < x - word.x1 < _WIDEST_TRACKING * style.size


def _continues(word: Word, x: float, y: float, last_x: float, style: Style, text: str, same_run: bool) -> bool:
    size = max(word.style.size, style.size)
    accent = text in _ACCENTS or word.text[-1] in _ACCENTS or unicodedata.combining(text[0])
    if word.spaces and (same_run or x - word.x1 > _TOUCHING * size):
        return False
    if x - word.x1 > _WORD_GAP * size or x < last_x - (0.8 if accent else 0.05) * size:
        return False
    swash = len(word.text) == 1 and word.text.isupper() and text.islower()  # a capital with a long tail
    overlaps = x < word.x1 - _WIDEST_OVERHANG * size and not swash
    if not (same_run or accent) and (word.spaces or overlaps) and x > last_x + 0.01:
        return False
    if not same_run and text.isupper() and word.text[-1] in _CELL_ENDS and len(word.text) > 2:
        return False
    raised = y < word.baseline and abs(x - word.x1) < 0.05 * size and not text.isalpha()
    shifted = accent or raised or min(word.style.size, style.size) < 0.9 * size
    return abs(y - word.baseline) < (0.6 if shifted else 0.25) * size


def _add(word: Word, text: str, x: float, y: float, end: float, style: Style) -> None:
    overlaps = x < word.x1 - 0.2 * style.size
    if overlaps and word.text[-1] in _ACCENTS and text.isalpha():
        word.text = word.text[:-1] + text.replace("ı", "i") + _ACCENTS[word.text[-1]]
        word.baseline = y
    elif overlaps and text in _ACCENTS and word.text[-1].isalpha():
        word.text += _ACCENTS[text]
    elif y < word.baseline - (0.15 if style.size < 0.9 * word.style.size else 0.3) * word.style.size:
        word.text += text.translate(RAISED_DIGITS)
    elif word.style.size < 0.9 * style.size:
        if word.baseline < y - 0.15 * style.size:
            word.text = word.text.translate(RAISED_DIGITS)
        word.text += text
        word.baseline, word.style = y, style
    else:
        word.text += text
    word.x1, word.spaces = max(word.x1, end), 0
    word.top, word.bottom = word.baseline - 0.72 * word.style.size, word.baseline + 0.16 * word.style.size


def _without_copies(words: list[Word]) -> list[Word]:
    """A shadow, an outline or a false bold draws a word twice, nearly in the same place. The upper one counts."""
    seen: dict[tuple[str, int], list[Word]] = defaultdict(list)
    kept = []
    for word in reversed(words):
        row, near = int(word.baseline // 8), min(0.2 * word.style.size, 0.5 * word.width)
        others = (other for step in (-1, 0, 1) for other in seen.get((word.text, row + step), ()))
        if not any(abs(other.x0 - word.x0) <= near and abs(other.baseline - word.baseline) <= near for other in others):
            seen[word.text, row].append(word)
            kept.append(word)
    return kept[::-1]


def _with_marks(words: list[Word]) -> list[Word]:
    """Some programs draw each size of type in a pass of its own, and so a footnote's mark long after its word."""
    usual = median(word.style.size for word in words) if words else 0
    marks = [word for word in words if word.style.size < _MARK_SIZE * usual and word.text.isdigit()]
    rows, joined = by_height(words if marks else []), set()
    for mark in marks:
        for word in at_height(rows, mark.y):
            size = word.style.size
            raised = _LEAST_RAISE * size < word.baseline - mark.baseline < 0.6 * size
            if raised and mark.style.size < _MARK_SIZE * size and abs(mark.x0 - word.x1) < _WORD_GAP * size:
                word.text, word.x1 = word.text + mark.text.translate(RAISED_DIGITS), mark.x1
                joined.add(mark)
                break
    return [word for word in words if word not in joined]


def _evened(words: list[Word]) -> list[Word]:
    """OCR only guesses at sizes, spaces and the order of reading, so small differences in them mean nothing."""
    usual = median(word.style.size for word in words)
    evened = []
    for word in words:
        size = usual if word.style.size < 1.45 * usual else word.style.size
        style = word.style._replace(size=size, bold=word.text.isupper() and word.text.isalpha() and len(word.text) > 3)
        evened.append(set_word(word.x0, word.x1, word.baseline, word.text, style, 0))
    for left, right in pairwise(evened):
        if 0 < right.x0 - left.x1 < 0.55 * left.style.size:
            left.spaces, left.spaces_end = 1, right.x0
    return [word for word in evened if word.text not in ("|", "_")]


def _stood_up(words: list[Word], own: Turn, main: Turn) -> list[Word]:
    """A little text set on its side, such as the heads of narrow columns, as words where its foot stands."""
    labels: list[Word] = []
    for word in words:
        last = labels[-1] if labels else None
        if last and abs(last.baseline - word.baseline) < 1 and 0 < word.x0 - last.x1 < 0.6 * word.style.size:
            last.text, last.x1 = f"{last.text} {word.text}", word.x1
        else:
            labels.append(word)
    boxes = (main.box(*own.box(label.x0, label.top, label.x1, label.bottom)) for label in labels)
    return [
        set_word(x0, x1, bottom - 0.16 * label.style.size, label.text, label.style, label.order, label.run)
        for label, (x0, _, x1, bottom) in zip(labels, boxes, strict=True)
    ]
