"""Brings the forms of a word together, so that "Armours" finds "armor" and "buy" finds "buying"."""

import re
from functools import lru_cache

from gmkit.text import plain, slug

FILLER = frozenset({"a", "an", "and", "at", "by", "do", "for", "how", "i", "in", "is", "of", "on", "or", "the", "to"})
FILLER |= {"what", "with", "chart", "tabl"}

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHE = re.compile(r"'s\b|(?<=[a-z])'(?=[a-z])")
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(?<=\w{3})our(?=$|s$|ed$|er|ing$|y$)", "or"),
        (r"(?<=\w{3})is(?=e$|es$|ed$|er|ing$|ation)", "iz"),
        (r"(?<=\w{2})([tb])re(?=s?$)", r"\1er"),
        (r"(?<=[de][ef][fe])nce", "nse"),
        (r"^aluminium", "aluminum"),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
    )
]
_ENDINGS = (("ies", "y"), ("ves", "f"), ("ing", ""), ("ed", ""), ("es", ""), ("s", ""), ("e", ""))


@lru_cache(maxsize=50_000)
def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words(text)))


def words(text: str) -> list[str]:
    """In lower case, without "'s". Another apostrophe splits no word, so that "don't" is "dont"."""
    text = (text if text.isascii() else plain(text).replace("’", "'")).lower()
    return _WORD.findall(_APOSTROPHE.sub("", text) if "'" in text else text)


def american(word: str) -> str:
    if "our" in word or "is" in word or "re" in word or "nce" in word or "ium" in word:
        for pattern, spelling in _SPELLINGS:
            word = pattern.sub(spelling, word)
    return word


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    word = word if word.isascii() else slug(word)
    if len(word) < 4:
        return word
    word = american(word)
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(ending) + replacement
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] in "dgmnpt" else word
