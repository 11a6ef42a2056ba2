"""Another program's data folder: a choice of its books, kept as the campaign's library."""

from pathlib import Path
from typing import TypedDict

from gmkit import importing, systems
from gmkit.campaign.party import cast
from gmkit.dashboards.imports.arriving import DataFiles
from gmkit.dashboards.imports.work import Work, WorkPanel
from gmkit.dashboards.kit import command
from gmkit.errors import InputError
from gmkit.reference import Pack
from gmkit.reference.packs import pack_text
from gmkit.rules.characters import Library


class BookRow(TypedDict):
    code: str
    title: str
    items: int


class LibraryData(TypedDict):
    source: str
    game: str
    books: list[BookRow]
    unread: list[str]


class LibraryChoice(WorkPanel):
    script = Path(__file__).with_name("library.js")

    def __init__(self, work: Work) -> None:
        self._open: tuple[DataFiles, Library] | None = None
        super().__init__(work, "imp-library")

    def show(self, found: DataFiles | None) -> None:
        self._open = found and (found, importing.read_library(found.files, found.name))

    def draw(self) -> LibraryData:
        if self._open is None:
            return {"source": "", "game": "", "books": [], "unread": []}
        found, library = self._open
        return {
            "source": found.name,
            "game": systems.game(library.pack.system).title,
            "books": [{"code": book.code, "title": book.title, "items": book.items} for book in library.books],
            "unread": library.unread,
        }

    def _pack(self, books: list[str]) -> Pack:
        if self._open is None or not books:
            raise InputError("No book is ticked.")
        return importing.read_library(self._open[0].files, self._open[0].name, books).pack

    @command
    def save_library(self, books: list[str]) -> None:
        pack = self._pack(books)
        with self.session.action("Import a library") as change:
            cast.keep_library(change, pack)
        self._open = None
        self.session.toast(change.lines[0], undo=True)

    @command
    def download_library(self, books: list[str]) -> None:
        self.session.download("library.toml", pack_text(self._pack(books)).encode(), "application/toml")

    @command
    def put_away(self) -> None:
        self._open = None
