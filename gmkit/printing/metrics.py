"""How wide text is and where it wraps, from the font's own figures. Widths are in ems.

The style sheet turns kerning and ligatures off, so a line is exactly the sum of its glyphs.
"""

import re
import unicodedata
from functools import cache, lru_cache
from math import ceil
from pathlib import Path

from gmkit import templates

TEMPLATES = Path(templates.__file__).parent
FONTS = {400: "IBMPlexSansCondensed-Regular.ttf", 600: "IBMPlexSansCondensed-SemiBold.ttf"}

# The common cases of Unicode's line-breaking rules (UAX 14).
_BREAK = re.compile(
    r"(?<= )(?<![(\[] )(?![ /)\]!?:;,.])"
    r"|(?<=[^ (][-/])(?=[^\W\d]|\()"
    r"|(?<=[^ (][–—])(?=\w)"
    r"|(?<=[\u3040-\u9fff\uac00-\ud7a3])(?=[\u3040-\u9fff\uac00-\ud7a3])"
)


@cache
def _advances(bold: bool) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(TEMPLATES / "fonts" / FONTS[600 if bold else 400], lazy=True) as font:
        em, glyphs = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): glyphs[name][0] / em for code, name in font.getBestCmap().items()}


def _fallback(character: str, bold: bool) -> float:
    """A generous guess at a glyph that a system font will supply."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So":
        return 1.1
    return (0.85 if character.isupper() else 0.7) * (1.12 if bold else 1)


@lru_cache(maxsize=1 << 16)
def width(text: str, bold: bool = False) -> float:
    """Of the longest line, unwrapped."""
    if "\n" in text:
        return max(width(line, bold) for line in text.split("\n"))
    known = _advances(bold)
    return sum(known[c] if c in known else _fallback(c, bold) for c in text)


@lru_cache(maxsize=1 << 16)
def _words(text: str, bold: bool) -> tuple[tuple[float, float], ...]:
    """Each unbreakable run: its width, and its width with the space after it."""
    return tuple((width(word.rstrip(" "), bold), width(word, bold)) for word in _BREAK.split(text))


def longest_word(text: str, bold: bool = False) -> float:
    return max(bare for line in text.split("\n") for bare, _ in _words(line, bold))


def line_count(text: str, room: float, bold: bool = False) -> int:
    if "\n" in text:
        return sum(line_count(line, room, bold) for line in text.split("\n"))
    if width(text, bold) <= room:
        return 1
    lines, used = 1, 0.0
    for bare, spaced in _words(text, bold):
        if used and used + bare > room:
            lines, used = lines + 1, 0.0
        if bare > room:  # broken anywhere, which wastes up to a glyph on each line
            lines, used = lines + ceil(bare / max(room - 0.7, 0.3)) - 1, room
        else:
            used += spaced
    return lines


def shortened(text: str, room: float, bold: bool = False) -> str:
    """For a running head, which repeats what stands whole elsewhere."""
    text = " ".join(text.split())
    if width(text, bold) <= room:
        return text
    text = text[: ceil(room * 5)]
    while text and width(text + "…", bold) > room:
        text = text[:-1]
    return text.rstrip() + "…" if text else ""


def forget_text() -> None:
    """Empty the caches, as they are in a new process."""
    for cached in (_advances, width, _words):
        cached.cache_clear()
