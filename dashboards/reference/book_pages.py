"""A page of one of the GM's books, shown over whichever view is open."""

from collections.abc import Sequence
from typing import TypedDict

from gmkit.books.citations import citations
from gmkit.books.shelf import Book
from gmkit.dashboards.session import Session


class CitedPage(TypedDict):
    label: str
    opens: bool
    """The GM has added that book."""


class BookPage(TypedDict):
    """The picture comes with it."""

    book: str
    title: str
    page: int
    pages: int
    printed: int | None
    words: list[str]
    marks: list[tuple[float, float, float, float]]


def cited_pages(source: str, books: Sequence[Book]) -> list[CitedPage]:
    return [{"label": each.text, "opens": each.find(books) is not None} for each in citations(source)]


def show_page(session: Session, book: Book, page: int, marked: frozenset[str]) -> None:
    from gmkit.books.picture import page_picture

    picture = page_picture(book, page, marked)
    shown = BookPage(
        book=book.id,
        title=book.title,
        page=page,
        pages=len(book.open_index().printed),
        printed=book.printed_number(page),
        words=sorted(marked),
        marks=picture.marks,
    )
    session.tell("book_page", shown, [picture.jpeg])
