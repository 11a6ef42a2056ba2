"""The commands of every panel that shows entries: pin, roll, show to the players, and open the page that one cites."""

from typing import TypedDict

from gmkit.books import shelf
from gmkit.books.citations import citations
from gmkit.campaign.rolling import showing
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.kit.entries import EntryData, entry_data
from gmkit.dashboards.reference.book_pages import CitedPage, cited_pages, show_page
from gmkit.dashboards.session import Session
from gmkit.errors import FileError, InputError
from gmkit.reference import Entry
from gmkit.reference.rollable import require_rollable, roll_problem, rollable


class EntryTools(TypedDict):
    dice: str
    noRoll: str
    """Why a table that is meant to be rolled on cannot be."""
    private: bool
    """An NPC or a note, which the players cannot be shown."""
    cites: list[CitedPage]
    rolled: list[int] | None


class ShownEntry(EntryData, EntryTools):
    """An entry, and what can be done with it."""


class EntryPanel(Panel[Session]):
    def __init__(self, session: Session, classes: str = "") -> None:
        self._entries: dict[str, tuple[Entry, ShownEntry]] = {}
        self._rolled: dict[str, int] = {}
        super().__init__(session, classes)

    def entry(self, entry: Entry, books: list[shelf.Book] | None = None) -> ShownEntry:
        """Pass `books` to read the shelf once for many entries."""
        if entry.id not in self._entries or self._entries[entry.id][0] is not entry:
            table, rules = rollable(entry), self.session.rules
            made: ShownEntry = {
                **entry_data(entry, rules),
                "dice": table.dice if table else "",
                "noRoll": "" if table else roll_problem(entry),
                "private": entry.id not in rules.entries,
                "cites": [],
                "rolled": None,
            }
            self._entries[entry.id] = (entry, made)
        shown = self._entries[entry.id][1].copy()
        shown["cites"] = cited_pages(entry.source, self.books() if books is None else books)
        if entry.id in self._rolled:
            shown["rolled"] = [self._rolled[entry.id]]
        return shown

    def books(self) -> list[shelf.Book]:
        try:
            return shelf.books(self.session.campaign.state.system)
        except FileError:
            return []  # the Reference view says what is wrong with the shelf

    def pins(self) -> list[str]:
        return list(self.session.setting(self._pins_key(), []))

    @command
    def pin(self, entry: str, on: bool) -> None:
        others = [pin for pin in self.pins() if pin != entry]
        self.session.save(self._pins_key(), [*others, entry] if on else others)
        if self.session.looked_up and self.session.looked_up[0] == entry:
            self.session.looked_up = None

    @command
    def roll_table(self, entry: str) -> None:
        table = require_rollable(self.session.entry(entry))
        roll, row, text = table.roll()
        line = f"{table.entry.title}, {table.dice} = {roll.total}: {text}"
        self.session.campaign.note(line)
        self._rolled = {entry: row}
        self.session.toast(line)

    @command
    def show_players(self, entry: str) -> None:
        title = self.session.rules.table(entry).title
        with self.session.action(f"Show {title}") as change:
            showing.show_entry(change, entry)
        self.session.toast(f"The players' view shows {title}.", undo=True)

    @command
    def open_cited(self, label: str) -> None:
        for citation in citations(label):
            book = citation.find(self.books())
            if book is None:
                raise InputError(f"None of your books is set as {citation.book}. See Reference, Your books.")
            show_page(self.session, book, citation.page_in(book), frozenset())

    @command
    def turn_page(self, book: str, page: int, words: list[str]) -> None:
        show_page(self.session, shelf.find(book), page, frozenset(words))

    @command
    def take_tables(self, book: str, page: int) -> None:
        self.session.import_page(shelf.find(book).file(), page)

    def _pins_key(self) -> str:
        return f"pins.{self.session.campaign.state.system}"
