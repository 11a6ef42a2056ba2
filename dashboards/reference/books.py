"""The GM's own books: adding one by its path or by a drop, reading it in the background, and its settings."""

import asyncio
from collections import deque
from pathlib import Path
from typing import TypedDict

from gmkit import files
from gmkit.books import shelf
from gmkit.books.citations import cited_names, likely_name
from gmkit.dashboards.kit import Panel, Upload, command
from gmkit.dashboards.session import Session
from gmkit.errors import FileError, GmkitError, InputError
from gmkit.extract import MOST_PDF_MB
from gmkit.text import counted, whole_number

_PAGES_BETWEEN_REPORTS = 10


class ShelvedBook(TypedDict):
    id: str
    title: str
    path: str
    about: str
    problem: str
    everyGame: bool
    citedAs: str
    firstPage: int | None


class Reading(TypedDict):
    name: str
    done: int
    total: int


class BooksData(TypedDict):
    books: list[ShelvedBook]
    citedNames: list[str]
    reading: Reading | None
    problems: list[str]
    mostMegabytes: int


class Books(Panel[Session]):
    script = Path(__file__).with_name("books.js")

    def __init__(self, session: Session) -> None:
        self._reading: Reading | None = None
        self._waiting: deque[Path] = deque()
        self._upload: Path | None = None
        self._problems: list[str] = []
        super().__init__(session, "gm-books")

    def draw(self) -> BooksData:
        books, problems = [], list(self._problems)
        try:
            books = [_shelved(book) for book in shelf.books(self.session.campaign.state.system)]
        except FileError as error:
            problems.append(str(error))
        return {
            "books": books,
            "citedNames": self._cited_names(),
            "reading": self._reading.copy() if self._reading else None,
            "problems": problems,
            "mostMegabytes": MOST_PDF_MB,
        }

    @command
    def add_path(self, path: str) -> None:
        self._problems = []
        try:
            self._read(files.typed_file(path))
        except FileError as error:
            self._problems.append(str(error))

    @command
    def take_part(self, file: Upload, start: int, size: int) -> None:
        """A file comes in parts, since one message cannot hold a book."""
        try:
            if not start:
                self._upload = shelf.new_copy(file.name)
            if self._upload:
                with self._upload.open("ab") as copy:
                    copy.write(file.data)
        except (OSError, FileError) as error:
            if self._upload:
                shelf.discard_copy(self._upload)
            self._upload = None
            self._problems.append(f"Cannot keep a copy of {file.name}: {error}")
        end = start + len(file.data)
        self.tell("taken", end if self._upload and end < size else None)
        if self._upload and end >= size:
            whole, self._upload = self._upload, None
            self._read(whole)

    @command
    def stop_reading(self) -> None:
        self._reading = None
        while self._waiting:
            shelf.discard_copy(self._waiting.pop())

    @command
    def dismiss(self) -> None:
        self._problems = []

    @command
    def remove(self, book: str) -> None:
        found = shelf.find(book)
        shelf.remove(found)
        self.session.toast(f"{found.title} is no longer searched. Your own file is untouched.")

    @command
    def set_every_game(self, book: str, on: bool) -> None:
        shelf.save(shelf.find(book)._replace(system="" if on else self.session.campaign.state.system))

    @command
    def set_cited_as(self, book: str, name: str) -> None:
        for other in shelf.books():
            if name and other.cited_as == name:
                shelf.save(other._replace(cited_as=""))
        shelf.save(shelf.find(book)._replace(cited_as=name))

    @command
    def set_first_page(self, book: str, text: str) -> None:
        """With no text, gmkit's own reading of the page numbers holds again."""
        page = whole_number(text)
        if text.strip() and page is None:
            raise InputError(f"'{text}' is not a page of the file, such as 3.")
        shelf.save(shelf.find(book)._replace(first_page=page))

    def _cited_names(self) -> list[str]:
        game = self.session.rules.game
        return cited_names([*self.session.rules.entries.values(), *game.book_pages])

    def _read(self, path: Path) -> None:
        """One book at a time; others wait their turn."""
        if self._reading:
            self._waiting.append(path)
            return
        reading = self._reading = Reading(name=path.name, done=0, total=0)
        loop, game, names = asyncio.get_running_loop(), self.session.rules.game, self._cited_names()

        def progress(done: int, total: int) -> None:
            if self._reading is not reading:
                raise InputError("Stopped.")
            if done % _PAGES_BETWEEN_REPORTS == 0:
                reading["done"], reading["total"] = done, total
                loop.call_soon_threadsafe(self.redraw)

        def work() -> shelf.Book | GmkitError:
            try:
                return shelf.read(path, progress)
            except GmkitError as error:
                return error

        def done(result: shelf.Book | GmkitError) -> None:
            if self._reading is not reading:
                shelf.discard_copy(path)
                return
            self._reading = None
            if self._waiting:
                self._read(self._waiting.popleft())
            if isinstance(result, GmkitError):
                shelf.discard_copy(path)
                self._problems.append(str(result))
                return
            name = likely_name(result, names, game.title)
            taken = any(other.cited_as == name for other in shelf.books())
            book = shelf.add(result._replace(system=game.id, cited_as="" if taken else name))
            self.session.toast(f"Lookup now searches {book.title}.")

        self.session.background(work, done, self.stop_reading)


def _shelved(book: shelf.Book) -> ShelvedBook:
    about, first_page = "", book.first_page
    try:
        printed = book.open_index().printed
    except FileError:
        printed = {}
    if printed:
        about = counted(len(printed), "page") + (f", {book.unread} with no text" if book.unread else "")
    if first_page is None:
        first_page = next((page - number + 1 for page, number in printed.items() if number), None)
    return {
        "id": book.id,
        "title": book.title,
        "path": book.path,
        "about": about,
        "problem": book.problem(),
        "everyGame": not book.system,
        "citedAs": book.cited_as,
        "firstPage": first_page,
    }
