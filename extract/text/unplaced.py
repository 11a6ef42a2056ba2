"""Finds the words of a text that are in nothing that was read from it, whichever reader read it."""

import html
import re
from collections import Counter

from gmkit.extract.found import Found

_WORD = re.compile(r"[^\W_]+")
_BROKEN = re.compile(r"(?<=[^\W\d_]{2})-\s*(?=[a-zäöüß])")
"""A hyphen that may have been taken out of a word that was broken at the end of a line."""
_BROKEN_AT_END = re.compile(r"(?<=[^\W\d_]{2})-[ \t]*\n\s*(?=[a-zäöüß])")
_SHORT_LINE = 8
"""In words."""
_MARKUP = re.compile(r"</?(?:br|b|i|u|em|strong|sup|sub|span|small|code) */?>|\Asep=.$", re.M)
_STEP = re.compile(r"^\s*step(?=\s*\d)", re.I | re.M)


def unplaced(text: str, found: list[Found]) -> list[str]:
    """Whole lines that are short or mostly missing, and otherwise the missing words."""
    text = html.unescape(_MARKUP.sub(" ", text))
    if any(item.steps for item in found):
        text = _STEP.sub("", text)
    parts = [part for item in found for part in _texts(item)]
    placed = Counter(_words("\0".join(parts)))
    if not Counter(_words(text)) - placed:
        return []
    lines = [" ".join(line.split()) for line in _BROKEN_AT_END.sub("", text).split("\n")]
    pieces = Counter(piece for part in parts for piece in part.split("; "))
    sure = set()
    for at, line in enumerate(lines):
        if pieces[line]:
            pieces[line] -= 1
            sure.add(at)
    missing: dict[int, str] = {}
    # A lost heading is not excused by the same words in a sentence: lines that are surely placed take theirs first.
    for at in sorted(range(len(lines)), key=lambda at: (at not in sure, -len(lines[at]))):
        words = Counter(_words(lines[at]))
        absent = Counter({word: count - placed[word] for word, count in words.items() if count > placed[word]})
        if absent and (absent.total() >= words.total() / 2 or words.total() <= _SHORT_LINE):
            missing[at] = lines[at]
            continue
        placed.subtract(words - absent)
        if absent:
            missing[at] = " ".join(absent.elements())
    return [missing[at] for at in sorted(missing)]


def _words(text: str) -> list[str]:
    return _WORD.findall(_BROKEN.sub("", text).casefold())


def _texts(item: Found) -> list[str]:
    steps = [f"{number} {step}" for number, step in enumerate(item.steps, 1)]
    return [item.title, *item.columns, *(cell for row in item.rows for cell in row), *steps, *item.notes]
