"""A page of a book as a picture, with the places of the words to mark."""

from io import BytesIO
from typing import NamedTuple

from gmkit.books.page_text import SOFT_HYPHEN, page_text
from gmkit.books.passages import open_book
from gmkit.books.search import marked_spans
from gmkit.books.shelf import Book

_WIDTH_IN_PIXELS = 1500


class PagePicture(NamedTuple):
    jpeg: bytes
    marks: list[tuple[float, float, float, float]]
    """The left, top, width and height of each, as shares of the page's."""


def page_picture(book: Book, page: int, marked: frozenset[str]) -> PagePicture:
    with open_book(book.file()) as document:
        with document.page(page) as loaded, page_text(loaded) as text:
            width, height = text.width, text.height
            # An apostrophe keeps a broken word whole for `marked_spans`, and every letter in its place.
            spans = marked_spans(text.text.replace(SOFT_HYPHEN, "'"), marked)
            boxes = [box for start, end in spans for box in text.boxes(start, end)]
        image = document.picture(page, None, _WIDTH_IN_PIXELS / width)
    data = BytesIO()
    image.save(data, "JPEG", quality=88)
    marks = [
        (left / width, top / height, (right - left) / width, (bottom - top) / height)
        for left, top, right, bottom in boxes
    ]
    return PagePicture(data.getvalue(), marks)
