"""Mends what copying from a PDF does to English words, with a general word list."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import log

_WORD = re.compile(r"[A-Za-z]+")
_SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "per", "the", "to"})
_SHORT_WORDS = _SMALL_WORDS | {"no", "not"}
_PREFIXES = ("auto", "anti", "mono", "multi", "micro", "mini", "semi", "cyber", "counter", "over", "under")
_LONGEST = 24


@cache
def _counts() -> dict[str, int]:
    from spellchecker import SpellChecker

    return dict(SpellChecker().word_frequency.dictionary)


def _count(word: str) -> int:
    return _counts().get(word.lower(), 0)


def _with_ligature(word: str) -> Iterator[str]:
    """A ligature is one glyph, and a careless copy keeps only one of its letters."""
    if word[0] == "h":
        yield "T" + word
    for at, letter in enumerate(word):
        if letter in "ilft":
            yield f"{word[:at]}f{word[at:]}"
        if letter in "il" and at:
            yield f"{word[:at]}ff{word[at:]}"


@lru_cache(maxsize=20_000)
def _mended(word: str, boldly: bool) -> str:
    """`boldly` also takes a rare word for a common one that has lost a ligature: "ire" for "fire"."""
    own = _count(word)
    if not 3 <= len(word) <= _LONGEST or word.isupper() or (own and not boldly):
        return word
    best = max(_with_ligature(word), key=_count, default=word)
    if _count(best) > 6 * own and own < 5000:
        return best
    prefix = next((prefix for prefix in _PREFIXES if word.lower().startswith(prefix)), "")
    return word[: len(prefix)] + _mended(word[len(prefix) :], boldly) if prefix and not own else word


def lost_ligatures(text: str) -> bool:
    """Whether words lack their ligatures more often than they have them."""
    words = _WORD.findall(text[:200_000])
    lost = [word for word in words if len(word) > 4 and _mended(word, False) != word]
    kept = sum("fi" in word or "fl" in word for word in words)
    return len(lost) >= 2 and len(lost) > kept


def with_ligatures(text: str) -> str:
    return _WORD.sub(lambda word: _mended(word[0], True), text)


def is_scrambled(line: str) -> bool:
    """A heading set in small capitals comes out with capitals anywhere: "CoMbat tUrN"."""
    words = _WORD.findall(line)
    odd = [w for w in words if len(w) > 3 and not (w[1:].islower() or w.removesuffix("s").isupper())]
    return 0 < len(words) <= 8 and any(_count(word) or _count(_mended(word.lower(), False)) for word in odd)


def as_title(line: str) -> str:
    def cased(word: re.Match[str]) -> str:
        lower = word[0].lower()
        return lower if word.start() and lower in _SMALL_WORDS else lower.capitalize()

    return re.sub(r"[^\W\d_]+(?:['’]s\b)?", cased, line, flags=re.I)


def with_spaces(text: str) -> str:
    """Words that have run together: "CheapMaterial", "Nochange"."""
    if " " in text.strip():
        return text
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Z]{2})(?=[a-z]{2})|(?<=\d)(?=[a-z]{3})", " ", text)
    return _WORD.sub(lambda word: _parted(word[0]), text)


def _parted(word: str) -> str:
    if _count(word) or not 6 <= len(word) <= _LONGEST:
        return word
    if word.lower().startswith(_PREFIXES):
        return word
    best: list[tuple[float, list[str]] | None] = [(0, [])]
    for end in range(1, len(word) + 1):
        options = [
            (before[0] + 20 - log(_count(part)), [*before[1], part])
            for start, before in enumerate(best)
            if before and _count(part := word[start:end]) and (len(part) > 2 or part.lower() in _SHORT_WORDS - {"a"})
        ]
        best.append(min(options, default=None))
    # Two nouns that run together may well be one word of the game's own.
    parts = best[-1][1] if best[-1] else []
    return " ".join(parts) if any(part.lower() in _SHORT_WORDS for part in parts) else word
