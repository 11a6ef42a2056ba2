"""Telling lists from prose, and taking lists apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gmkit.stat_blocks.lines import Line
from gmkit.text import slug

_LINKING_TEXT = (
    "a an the is are was were be been has have had he she they it his her their its him them who that this these "
    "will would can could should not but if when as to from at by for you your in on "
)
_LINKING = frozenset(_LINKING_TEXT.split())
_BETWEEN_ITEMS = re.compile(r",(?!\d{3}\b)|[;\n•]| \| | -?(?:OR|or)-? |(?:(?<=[a-z]{4})|(?<=\0))\. (?=[A-Z])")
_LEAST_LIKENESS = 81
_SAME_WORDS = {"armour": "armor", "armored": "armor", "armoured": "armor", "knive": "knife", "aluminium": "aluminum"}


def outside_brackets(text: str, depth: int = 0) -> str:
    """The text with all that stands in brackets blanked, so that places in it stay the same."""
    kept = []
    for letter in text:
        depth += letter in "([{"
        kept.append("\0" if depth else letter)
        depth = max(0, depth - (letter in ")]}"))
    return "".join(kept)


def open_brackets(text: str, depth: int = 0) -> int:
    for letter in text:
        depth = max(0, depth + (letter in "([{") - (letter in ")]}"))
    return depth


def without_brackets(text: str) -> str:
    return " ".join(outside_brackets(text).replace("\0", " ").split())


def is_prose(text: str) -> bool:
    """A sentence has small linking words, and few capitals or figures."""
    if re.match(r"(?:He|She|They|It|These|This) [a-z]+ \S+ \S", text):
        return True
    words = re.findall(r"[^\s\0,;:.]+", outside_brackets(text))
    linking = sum(word.lower() in _LINKING for word in words)
    small = sum(word[0].islower() for word in words)
    return len(words) >= 5 and linking >= 2 and small >= 0.45 * len(words)


def split_list(text: str) -> list[str]:
    """The items between commas, semicolons, full stops and line ends, outside brackets."""
    bare = outside_brackets(text)
    if open_brackets(text):  # a bracket that is never closed must not swallow the lines after it
        bare = "\n".join(map(outside_brackets, text.split("\n")))
    cuts = [found.span() for found in _BETWEEN_ITEMS.finditer(bare)]
    cuts += [(found.end(), found.end()) for found in re.finditer(r"\](?= +[A-Z])", text) if bare[found.end()] == " "]
    edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(text)]
    items = (" ".join(text[start:end].split()) for start, end in zip(edges[::2], edges[1::2], strict=True))
    tidy = (re.sub(r"^(?:[:.\s]|-?or-? |and )+", "", item).rstrip(" .") for item in items)
    return [item for item in tidy if slug(item) not in ("", "or", "none", "n-a")]


def quoted(name: str) -> str:
    """In quotation marks, if a list would otherwise take it for two things."""
    return name if split_list(name) == [name] else f'"{name}"'


def joined(lines: Sequence[Line]) -> str:
    """The lines as one text, in which a line end stays only where it parts two things."""
    text = ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        text += line.text
        if following is None:
            break
        goes_on = following.text[:1].islower() or following.text[:1] in "(["
        if re.search(r"[A-Za-z]-$", line.text) and line.wraps:
            text = text[:-1] if following.text[:1].islower() else text
        elif not following.apart and (goes_on or line.wraps or open_brackets(text.rpartition("\n")[2])):
            text += " "
        else:
            text += "\n"
    return text


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """Its words, whatever their case, number or spelling: "Armoured Jackets" is ("armor", "jacket")."""
    words = (word.removesuffix("s") if len(word) > 3 else word for word in slug(name).split("-"))
    return tuple(_SAME_WORDS.get(word, word) for word in words if word)


def _key(name: str) -> str:
    return "".join(words_of(name))


class Names:
    """Names that a table has, found however a book spells them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {_key(name): str(name) for name in reversed(list(names))}

    @property
    def all(self) -> list[str]:
        return list(self._by_key.values())

    def same(self, text: str) -> str | None:
        return self._by_key.get(_key(text))

    def within(self, text: str) -> str | None:
        """The longest name that stands in the text: "AK-97" in "AK-97 assault rifle"."""
        found = [key for key in _runs(words_of(text)) if key in self._by_key]
        return self._by_key[max(found, key=len)] if found else None

    def begun(self, text: str) -> str | None:
        """The one name that starts with these words, as "Unarmed Combat" does with "Unarmed"."""
        words = words_of(text)
        found = [name for name in self._by_key.values() if words and words_of(name)[: len(words)] == words]
        return found[0] if len(found) == 1 else None

    def nearest(self, text: str) -> str | None:
        from rapidfuzz import fuzz, process

        found = process.extractOne(_key(text), list(self._by_key), scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        is_another = found is None or len(found[0]) < 5 or set(words_of(self._by_key[found[0]])) < set(words_of(text))
        return None if found is None or is_another else self._by_key[found[0]]

    def hint(self, text: str) -> str:
        """A sentence that offers the nearest name, where one is near."""
        nearest = self.nearest(text)
        return f" The nearest is {nearest}." if nearest else ""


def _runs(words: tuple[str, ...]) -> Iterator[str]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + 7) + 1):
            yield "".join(words[start:end])
