"""The commands of the search box, which the top bar takes."""

from typing import TypedDict

from gmkit.books.search import Hit
from gmkit.dashboards.kit import command, query
from gmkit.dashboards.reference.book_pages import CitedPage, cited_pages, show_page
from gmkit.dashboards.reference.tools import EntryPanel, ShownEntry
from gmkit.dashboards.shell import counting, search
from gmkit.dashboards.shell.rolling import WayToRoll
from gmkit.dashboards.shell.search import Found, Listed
from gmkit.reference.book_pages import page_of_topic
from gmkit.reference.search import Match


class NotCovered(TypedDict):
    topic: str
    """Empty unless gmkit knows where the book has it."""
    pages: list[CitedPage]


class Findings(TypedDict):
    """What a text finds, and the whole of the one at `place`."""

    text: str
    place: int
    found: list[Listed]
    notCovered: NotCovered | None
    entry: ShownEntry | None
    rows: list[int]
    passage: list[str]
    """Every second piece is a word to mark."""
    asks: str
    """What must still be typed before the dice can be rolled."""


class SearchPanel(EntryPanel):
    @query
    def look_up(self, text: str, place: int = 0) -> None:
        """An empty text only readies the indexes."""
        found = search.find(self.session, text)
        findings = Findings(
            text=text,
            place=place,
            found=[each.listed for each in found],
            notCovered=self._not_covered(text, found),
            entry=None,
            rows=[],
            passage=[],
            asks="",
        )
        match _at(found, place):
            case Match(entry, rows):
                findings["entry"], findings["rows"] = self.entry(entry), list(rows)
            case Hit() as hit:
                findings["passage"] = hit.pieces()
            case WayToRoll(quick=quick) if quick:
                findings["asks"] = quick.asks
        self.tell("found", findings)

    @command
    def choose(self, text: str, place: int = 0) -> None:
        session = self.session
        match _at(search.find(session, text), place):
            case WayToRoll() as way:
                rolled = way.roll(session.rules)
                session.campaign.note(way.log_line(rolled))
                self.tell("rolled", rolled)
                return
            case Match(entry, rows):
                session.show_entry(entry.id, rows)
                counting.count_lookup(session, entry.id)
            case Hit() as hit:
                show_page(session, hit.book, hit.page, hit.marked)
                return  # the other passages are still there when the page is closed
            case str(calculator):
                session.open_calculator(calculator)
            case None:
                return
        self.tell("chosen", text)

    @command
    def count_read(self, entry: str) -> None:
        """The GM read the answer under the box, and needed no more."""
        counting.count_lookup(self.session, entry)

    def _not_covered(self, text: str, found: list[Found]) -> NotCovered | None:
        if not text.strip() or any(each.listed["kind"] != "book" for each in found):
            return None
        topic = page_of_topic(self.session.rules.game.book_pages, text)
        if topic is None:
            return {"topic": "", "pages": []}
        return {"topic": topic.title, "pages": cited_pages(topic.source, self.books())}


def _at(found: list[Found], place: int) -> WayToRoll | Match | Hit | str | None:
    return found[place].what if 0 <= place < len(found) else None
