"""An entry as it is searched: the words that a GM reads in it, counted, and gathered by row and sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gmkit.reference import question
from gmkit.reference.entry import Entry, is_section
from gmkit.reference.question import Phrase
from gmkit.reference.reading import shown_columns, shown_rows, worded_cells
from gmkit.reference.wording import stems

# How many mentions in the text a word is worth in these places. In a row's name or a heading it is worth two.
_TITLE, _ALIAS = 6, 4
_FULL_ROW = 4
"""A row of this many cells describes the thing that it names; a shorter one only mentions it."""
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)%][.!?]) (?=[A-Z])")
_SMALL_TALK = frozenset(stems(" ".join(question.SMALL_TALK)))


class Line(NamedTuple):
    """A row or a sentence."""

    text: str
    phrases: frozenset[Phrase]
    row: int | None = None
    name: frozenset[Phrase] = frozenset()
    """Those of a row's first cell."""


class Searchable(NamedTuple):
    """An entry's phrases are its words, and each two that stand side by side."""

    in_names: Counter[Phrase]
    in_text: Counter[Phrase]
    length: int
    names: list[Phrase]
    """The title, then the aliases."""
    row_names: list[tuple[Phrase, float]]
    """Each with how fully its row describes it."""
    title: frozenset[Phrase]
    headings: frozenset[Phrase]
    lines: list[Line]


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


@lru_cache(maxsize=4096)
def phrases_of(text: str) -> frozenset[Phrase]:
    """Each word, and each two that stand side by side, with or without small talk between them."""
    every = stems(text)
    meaningful = [word for word in every if word not in _SMALL_TALK]
    return frozenset([*zip(every), *pairwise(every), *pairwise(meaningful)])


@lru_cache(maxsize=4096)
def searchable(whole: Entry) -> Searchable:
    entry = worded_cells(whole)
    columns = shown_columns(whole) or [0]
    rows = {
        place: [entry.rows[place][at] for at in columns if at < len(entry.rows[place])] for place in shown_rows(whole)
    }
    headings = [_heading(entry.columns[at]) for at in columns] if entry.columns and rows else []
    sentences = [sentence for text in (*entry.steps, *entry.notes) for sentence in sentences_of(text)]
    lines = [
        Line(_row_text(headings, cells), phrases_of(" ".join(cells)), place, phrases_of(cells[0]))
        for place, cells in rows.items()
        if not is_section(entry.rows[place])
    ]
    lines += [Line(sentence, phrases_of(sentence)) for sentence in sentences]

    aliases = [*entry.aliases, entry.id.rpartition(":")[2]]
    in_names = Counter(dict.fromkeys(frozenset().union(*map(phrases_of, aliases)), _ALIAS))
    in_names |= Counter(dict.fromkeys(phrases_of(entry.title), _TITLE))
    in_text: Counter[Phrase] = Counter()
    for line in lines:
        in_text.update(line.phrases)
        in_text.update(line.name)
    sections = [cells[0] for place, cells in rows.items() if is_section(entry.rows[place])]
    for text in (*headings, *headings, *sections, entry.subject, entry.credit):
        in_text.update(phrases_of(text))
    length = sum(len(stems(line.text)) for line in lines)
    row_names = [(_name(cells[0]), min(1, (len(cells) - 1) / (_FULL_ROW - 1))) for cells in rows.values()]
    every_name = [_name(name) for name in (entry.title, *aliases)]
    title = phrases_of(entry.title) | phrases_of(aliases[-1])
    return Searchable(in_names, in_text, length, every_name, row_names, title, phrases_of(" ".join(headings)), lines)


def _heading(text: str) -> str:
    """On one line. What stands under a heading's first line explains it: "Long (-2 dice)"."""
    first, _, under = text.partition("\n")
    return f"{first} ({' '.join(under.split())})" if under else first


def _name(text: str) -> Phrase:
    return tuple(word for word in stems(text) if word not in _SMALL_TALK) or stems(text)


def _row_text(headings: Sequence[str], cells: Sequence[str]) -> str:
    """ "Heavy pistol: Short 5; Medium 20"."""
    if len(cells) <= 2 or len(headings) != len(cells):
        return ": ".join(filter(None, cells))
    rest = [
        f"{heading} {cell}".strip() for heading, cell in zip(headings[1:], cells[1:], strict=True) if cell.strip("-")
    ]
    return f"{cells[0]}: {'; '.join(rest)}"
