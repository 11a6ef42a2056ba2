"""The passages of the GM's books that answer a question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from gmkit.books.index import BookIndex
from gmkit.books.shelf import Book
from gmkit.errors import FileError
from gmkit.reference import question
from gmkit.reference.question import Phrase, Term
from gmkit.reference.searchable import phrases_of, sentences_of
from gmkit.reference.wording import stems, words

MOST_HITS = 6
_MOST_CANDIDATES = 20
_MOST_MEANINGS = 10
_SHORTEST_WORD, _SHORTEST_COMPLETED = 2, 3
_LEAST_HELD = 0.6
"""The share of the question's weight that a passage must hold."""
_EVERYDAY_WEIGHT = 0.1
_SURE_MEANING = 0.7
_HEADING_BONUS = 0.5
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


class Hit(NamedTuple):
    book: Book
    page: int
    heading: str
    text: str
    answer: str
    """The sentence that holds the most of the question."""
    marked: frozenset[str]
    """The stems of the words to mark."""

    @property
    def place(self) -> str:
        """ "Core rules, p. 142", by the printed number."""
        printed = self.book.printed_number(self.page)
        return f"{self.book.title}, p. {printed}" if printed else f"{self.book.title}, page {self.page} of the file"

    def pieces(self) -> list[str]:
        """The text, cut so that every second piece is a word to mark."""
        cuts = [place for span in marked_spans(self.text, self.marked) for place in span]
        return [self.text[start:end] for start, end in zip([0, *cuts], [*cuts, len(self.text)], strict=True)]

    def document(self) -> dict[str, object]:
        """The JSON of `gmkit lookup`. It has the keys that every entry has."""
        return {
            "id": f"book:{self.book.id}:{self.page}",
            "system": self.book.system or None,
            "title": self.heading or self.book.title,
            "columns": [],
            "rows": [],
            "notes": [self.text],
            "subject": self.book.title,
            "rule": None,
            "credit": "",
            "source": self.place,
            "answer": self.answer,
            "matched_rows": [],
            "unconfirmed": [],
            "changed": [],
            "file": self.book.path,
            "page": self.page,
            "printed_page": self.book.printed_number(self.page),
        }


def search(books: Sequence[Book], text: str, *, typing: bool = False) -> list[Hit]:
    """Best first, and one for a page. A book whose index cannot be read is passed over; `Book.problem` says why."""
    indexes = {}
    for book in books:
        with suppress(FileError):
            indexes[book] = book.open_index()
    vocabulary = _vocabulary(tuple(indexes.values()))
    if all(word in question.SMALL_TALK or len(word) < _SHORTEST_WORD for word in words(text)):
        return []
    typing = typing and len(words(text)[-1]) >= _SHORTEST_COMPLETED
    terms = [_narrowed(term) for term in question.read(text, vocabulary, typing=typing) if not _only_frames(term)]
    ranked = []
    for score, book, page, heading, passage in _candidates(indexes, terms):
        held = _share_held(terms, phrases_of(passage) | phrases_of(heading))
        if held >= _LEAST_HELD:
            worth = held + _HEADING_BONUS * _share_held(terms, phrases_of(heading))
            ranked.append((round(worth, 2), score, (book, page, heading, passage)))
    marked = frozenset(word for term in terms for phrase in term.meanings for word in phrase) - question.SMALL_TALK
    hits: dict[tuple[str, int], Hit] = {}
    for _, _, (book, page, heading, passage) in sorted(ranked, key=lambda each: (-each[0], -each[1])):
        if len(hits) < MOST_HITS and (book.id, page) not in hits:
            answer = max(sentences_of(passage), key=lambda sentence: _share_held(terms, phrases_of(sentence)))
            hits[book.id, page] = Hit(book, page, heading, passage, answer, marked)
    return list(hits.values())


def marked_spans(text: str, marked: frozenset[str]) -> list[tuple[int, int]]:
    return [found.span() for found in _WORD.finditer(text) if not marked.isdisjoint(stems(found[0]))]


def _candidates(indexes: dict[Book, BookIndex], terms: list[Term]) -> list[tuple[float, Book, int, str, str]]:
    """The best passages with every term; where no book has one, the best with the rarest term and any others."""
    known = sorted((term for term in terms if term.meanings), key=lambda term: -term.rarity)
    groups = ["(" + " OR ".join(f'"{" ".join(phrase)}"' for phrase in term.meanings) + ")" for term in known]
    queries = [" AND ".join(groups)] if groups else []
    if len(groups) > 1:
        queries.append(f"{groups[0]} AND ({' OR '.join(groups)})")
    found: list[tuple[float, Book, int, str, str]] = []
    for query in queries:
        for book, index in indexes.items():
            with suppress(FileError):
                best = index.best(query, _MOST_CANDIDATES)
                found += [(score, book, page, heading, text) for score, page, heading, text in best]
        if found:
            break
    return sorted(found, key=lambda each: -each[0])[:_MOST_CANDIDATES]


def _only_frames(term: Term) -> bool:
    """ "How long" stands for words that are on every page."""
    return term.optional and not term.typed[0].isdigit()


def _narrowed(term: Term) -> Term:
    meaningful = [phrase for phrase in term.meanings if not question.SMALL_TALK.issuperset(phrase)]
    likeliest = sorted(meaningful, key=lambda phrase: (-term.meanings[phrase], len(phrase[0]), phrase))
    wanted = [phrase for phrase in likeliest[:_MOST_MEANINGS] if term.meanings[phrase] >= question.LEADS_TO]
    return term._replace(meanings={phrase: term.meanings[phrase] for phrase in wanted})


def _share_held(terms: Sequence[Term], phrases: frozenset[Phrase]) -> float:
    """A rare word is most of a question. The very word counts a little more than one that stands for it."""
    held = whole = 0.0
    for term in terms:
        weight = _EVERYDAY_WEIGHT + (0 if term.optional else term.rarity**2)
        likeness = term.held_by(phrases)
        held += weight * (max(likeness, _SURE_MEANING) if likeness else 0)
        whole += weight
    return held / whole


@lru_cache(maxsize=1)
def _vocabulary(indexes: tuple[BookIndex, ...]) -> frozenset[str]:
    known: set[str] = set()
    for index in indexes:
        with suppress(FileError):
            known |= index.vocabulary
    return frozenset(known)
