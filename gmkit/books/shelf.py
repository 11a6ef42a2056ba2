"""The books that the GM has added. They belong to the machine, not to a campaign.

The folder `books` among gmkit's data holds `shelf.json`, an index for each book, and the copies of books that were
dropped on the page. A book that was added by its path stays where it is.
"""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gmkit import files
from gmkit.errors import FileError, InputError

if TYPE_CHECKING:
    from gmkit.books.index import BookIndex

_FORMAT = 1


class Book(NamedTuple):
    id: str
    """The file's fingerprint."""
    path: str
    system: str = ""
    """Empty where it goes with any game."""
    cited_as: str = ""
    """The name by which entries cite it, such as "SR4"."""
    first_page: int | None = None
    """The GM's word on which page of the file has the printed number 1."""
    unread: int = 0
    """How many pages have no text."""
    index_folder: str = ""
    """Empty for a book on the shelf."""

    @property
    def name(self) -> str:
        return Path(self.path).name

    @property
    def title(self) -> str:
        return " ".join(Path(self.path).stem.replace("_", " ").split())

    @property
    def index_file(self) -> Path:
        return Path(self.index_folder or folder(), f"{self.id}.index")

    def open_index(self) -> BookIndex:
        try:
            return _open_index(self.index_file, self.index_file.stat().st_mtime_ns)
        except OSError as error:
            raise FileError("Its index is missing or damaged.") from error

    def printed_number(self, page: int) -> int | None:
        if self.first_page is None:
            return self.open_index().printed.get(page)
        return page - self.first_page + 1 if page >= self.first_page else None

    def page_printed(self, number: int) -> int:
        """The page of the file that has this number printed on it."""
        for page in self.open_index().printed:
            if self.printed_number(page) == number:
                return page
        raise InputError(f"{self.title} has no page {number}. Check its page numbers under Reference, Your books.")

    def file(self) -> Path:
        """The PDF, if it is still the one that was read."""
        from gmkit.books.index import fingerprint

        path = Path(self.path)
        if not path.is_file():
            raise FileError(f"{self.name} is no longer in {path.parent}. Add it again from where it is now.")
        if fingerprint(path) != self.id:
            raise FileError(f"{self.name} has changed since it was read. Add it again.")
        return path

    def problem(self) -> str:
        """Why it cannot be searched or shown, or ""."""
        try:
            self.open_index()
        except FileError as error:
            return f"{error} Add the book again."
        if not Path(self.path).is_file():
            return f"It is no longer in {Path(self.path).parent}. Add it again from where it is now to see its pages."
        return ""


def folder() -> Path:
    return files.data_folder() / "books"


def books(system: str | None = None) -> list[Book]:
    """Those for one game, or all."""
    file = folder() / "shelf.json"
    if not file.exists():
        return []
    try:
        stored = json.loads(files.read_text(file))
        if stored["format"] > _FORMAT:
            raise FileError(f"{file} was written by a later version of gmkit.")
        listed = [Book(**fields) for fields in stored["books"]]
    except (ValueError, LookupError, TypeError) as error:
        raise FileError(f"The list of your books, {file}, is damaged. Delete it, and add them again.") from error
    return [book for book in listed if not system or book.system in ("", system)]


def find(book_id: str) -> Book:
    for book in books():
        if book.id == book_id:
            return book
    raise InputError("That book is no longer among yours.")


def read(path: Path, progress: Callable[[int, int], None] | None = None, index_folder: str = "") -> Book:
    """The book with its index, which is made unless it is there already. It is not yet on the shelf."""
    from gmkit.books.index import fingerprint, write_index

    book = Book(fingerprint(path), str(path.resolve()), index_folder=index_folder)
    with suppress(FileError):
        book.open_index()
        return book
    return book._replace(unread=write_index(path, book.index_file, progress))


def read_in_passing(path: Path) -> Book:
    """A book for one command. Its index is kept in the cache, and it does not join the shelf."""
    from platformdirs import user_cache_path

    return read(path, index_folder=str(user_cache_path("gmkit", appauthor=False) / "books"))


def add(book: Book) -> Book:
    """One that is there already keeps its settings: it has only moved, or been replaced by a newer printing."""
    for old in books():
        if old.id == book.id:
            book = old._replace(path=book.path)
        elif old.path == book.path:
            book = book._replace(system=old.system, cited_as=old.cited_as)
        else:
            continue
        _discard(old, but=book)
    save(book)
    return book


def save(book: Book) -> None:
    others = [other for other in books() if other.id != book.id and other.path != book.path]
    _store(sorted([*others, book], key=lambda each: each.title.casefold()))


def remove(book: Book) -> None:
    """The GM's own file is left alone."""
    _store([other for other in books() if other.id != book.id])
    _discard(book)


def new_copy(name: str) -> Path:
    """Where to keep a book that is dropped on the page."""
    from tempfile import mkdtemp

    try:
        (folder() / "copies").mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=folder() / "copies"), Path(name).name.strip(".") or "book.pdf")
    except OSError as error:
        raise FileError(f"Cannot keep a copy of {name} in {folder()}: {error.strerror}.") from error


def discard_copy(path: Path) -> None:
    """Deletes the file only if it is one of gmkit's own copies."""
    if path.resolve().parent.parent == (folder() / "copies").resolve():
        shutil.rmtree(path.parent, ignore_errors=True)


def _discard(old: Book, but: Book | None = None) -> None:
    if not but or but.id != old.id:
        with suppress(OSError):
            old.index_file.unlink()
    if not but or but.path != old.path:
        discard_copy(Path(old.path))


def _store(listed: list[Book]) -> None:
    document = {"format": _FORMAT, "books": [book._asdict() for book in listed]}
    files.write_whole(folder() / "shelf.json", json.dumps(document, indent=1).encode())


@lru_cache(maxsize=64)
def _open_index(file: Path, changed: int) -> BookIndex:
    from gmkit.books.index import BookIndex

    return BookIndex(file)
