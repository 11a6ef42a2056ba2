"""What the search box finds: dice to roll, entries, calculators, NPCs and notes, then passages of the GM's books."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypedDict

from gmkit.books import search as book_search
from gmkit.books import shelf
from gmkit.books.search import Hit
from gmkit.dashboards.session import Session
from gmkit.dashboards.shell.rolling import WayToRoll, ways_to_roll
from gmkit.errors import FileError
from gmkit.reference import Entry
from gmkit.reference.question import SMALL_TALK
from gmkit.reference.search import Index, Match
from gmkit.reference.wording import words
from gmkit.rules import Ruleset

MOST_FOUND = 8
_CALCULATOR = "calculator"


class Listed(TypedDict):
    """One line of what was found."""

    kind: Literal["dice", "calculator", "entry", "book"]
    title: str
    about: str
    answer: str


class Found(NamedTuple):
    listed: Listed
    what: WayToRoll | Match | Hit | str
    """A string is a calculator's name."""


def find(session: Session, text: str) -> list[Found]:
    if ways := ways_to_roll(session.rules, text):
        return [Found(Listed(kind="dice", title=f"Roll {way.title}", about="dice", answer=""), way) for way in ways]
    found = [_of_match(match) for match in index(session).search(text, typing=True)[:MOST_FOUND]]
    if not SMALL_TALK.isdisjoint(words(text)[:1]):
        found.sort(key=lambda each: each.listed["kind"] == _CALCULATOR)  # a question wants an answer, not a form
    return found + _in_books(session, text)


def index(session: Session) -> Index:
    return _index(session.rules, tuple(session.findable().values()))


@lru_cache(maxsize=1)
def _index(rules: Ruleset, others: tuple[Entry, ...]) -> Index:
    """Calculators stand in it as entries, so that one ranking covers all."""
    calculators = [
        Entry(
            f"{_CALCULATOR}:{name.partition('.')[2]}",
            each.title,
            notes=(each.about,),
            aliases=(*each.aliases, rules.game.tabs.get(name, each.title)),
            source=name,
            cards=_CALCULATOR,
        )
        for name, each in rules.calculators.items()
    ]
    return Index([*rules.entries.values(), *others, *calculators]).ready()


def _of_match(match: Match) -> Found:
    entry = match.entry
    if entry.cards == _CALCULATOR:
        return Found(
            Listed(kind="calculator", title=entry.title, about=_CALCULATOR, answer=entry.notes[0]), entry.source
        )
    return Found(Listed(kind="entry", title=entry.title, about=entry.subject, answer=match.answer), match)


def _in_books(session: Session, text: str) -> list[Found]:
    try:
        books = shelf.books(session.rules.game.id)
    except FileError:
        return []  # the Reference view says what is wrong with the shelf
    if not books:
        return []
    return [
        Found(Listed(kind="book", title=hit.heading or hit.book.title, about=hit.place, answer=hit.answer), hit)
        for hit in book_search.search(books, text, typing=True)
    ]
