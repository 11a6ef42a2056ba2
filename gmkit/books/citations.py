"""The pages that entries cite, as in "SR2 p. 87-95; Fields of Fire p. 79", and the GM's books that have them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmkit.books.shelf import Book
from gmkit.reference import Entry
from gmkit.text import slug

_CITATION = re.compile(r"(?P<book>.+?),? (?:pp?\. ?|pages? )(?P<page>[0-9]{1,4})|(?P<short>\S+) (?P<bare>[0-9]{1,4})\b")


class Citation(NamedTuple):
    book: str
    page: int
    """The first, where it names several."""
    text: str

    def find(self, books: Sequence[Book]) -> Book | None:
        return next((book for book in books if self.book in (book.cited_as, book.name)), None)

    def page_in(self, book: Book) -> int:
        """A table that was imported from the file cites the file's own page, and not the printed one."""
        return self.page if self.book == book.name else book.page_printed(self.page)


def citations(source: str) -> list[Citation]:
    found = (_CITATION.match(part.strip()) for part in source.split(";"))
    return [
        Citation(each["book"] or each["short"], int(each["page"] or each["bare"]), each.string)
        for each in found
        if each
    ]


def cited_names(entries: Iterable[Entry]) -> list[str]:
    """The books that these entries cite, the most cited first."""
    counts = Counter(citation.book for entry in entries for citation in citations(entry.source))
    return [name for name, _ in counts.most_common() if not name.lower().endswith(".pdf")]


def likely_name(book: Book, names: Sequence[str], game_title: str) -> str:
    """The name that the file's name holds. A file named after the game, or "core", is the most cited book."""
    title = slug(book.title)
    for name in sorted(names, key=len, reverse=True):
        if slug(name).replace("-", "") in title.replace("-", ""):
            return name
    is_core = "core" in title.split("-") or title.startswith(slug(game_title))
    return names[0] if names and is_core else ""
