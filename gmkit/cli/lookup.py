"""gmkit lookup"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from gmkit import systems
from gmkit.books import shelf
from gmkit.cli.options import add_json, add_rules, chosen_rules, print_columns, print_json
from gmkit.errors import FileError
from gmkit.reference import Entry, changed_by, is_unconfirmed
from gmkit.reference.book_pages import page_of_topic
from gmkit.reference.reading import for_readers, has_text, shown_rows
from gmkit.reference.search import Index, Match

if TYPE_CHECKING:
    from gmkit.books.search import Hit

_SHOWN_WHOLE = 3
_LINE_WIDTH = 100


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("words", nargs="*", metavar="WORDS", help="with none, every entry")
    parser.add_argument("--system", metavar="S", help="only this game's")
    parser.add_argument("--book", action="append", default=[], type=Path, metavar="FILE", help="search this PDF too")
    add_rules(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    entries = systems.entries(arguments.system, *chosen_rules(arguments, arguments.system))
    words = " ".join(arguments.words).strip()
    books = _books(arguments)
    matches = [Match(entry) for entry in entries]
    hits: list[Hit] = []
    if words:
        matches = Index([*entries, *_of_campaign(arguments)]).search(words)
    if words and books:
        from gmkit.books.search import search

        hits = search(books, words)
    if arguments.json:
        print_json([match.document() for match in matches] + [hit.document() for hit in hits])
        return
    if not matches:
        print(_not_covered(words, arguments.system))
    whole = _SHOWN_WHOLE if words else 0
    for match in matches[:whole]:
        _show(match)
    listed = [match.entry for match in matches[whole:] if has_text(match.entry)]
    print_columns([(entry.system, entry.id, entry.title) for entry in listed])
    for hit in hits:
        print(f"\n{hit.heading or hit.book.title}  ({hit.place})")
        print(fill(hit.text, _LINE_WIDTH, initial_indent="   ", subsequent_indent="   "))


def _books(arguments: Namespace) -> list[shelf.Book]:
    """Those named, and those that the GM has added in the dashboard."""
    books = {book.id: book for book in map(shelf.read_in_passing, arguments.book)}
    try:
        shelved = shelf.books(arguments.system and arguments.system.strip().lower())
    except FileError as error:
        print(f"gmkit: {error}", file=sys.stderr)
        shelved = []
    for book in shelved:
        if book.id not in books and book.problem():
            print(f"gmkit: {book.title}: {book.problem()}", file=sys.stderr)
        books.setdefault(book.id, book)
    return list(books.values())


def _of_campaign(arguments: Namespace) -> list[Entry]:
    """Its NPCs and notes."""
    if not arguments.campaign:
        return []
    from gmkit.campaign import findable
    from gmkit.campaign.storage.store import Campaign

    with Campaign.open(arguments.campaign, read_only=True) as campaign:
        state = campaign.state
    if arguments.system and arguments.system.strip().lower() != state.system:
        return []
    return list(findable.entries(state).values())


def _not_covered(words: str, system: str | None) -> str:
    lines = [f"Not covered: gmkit has no entry on '{words}'."]
    for game in map(systems.game, systems.game_ids()):
        if (not system or system.strip().lower() == game.id) and (topic := page_of_topic(game.book_pages, words)):
            lines.append(f"{topic.title}: see {topic.source}.")
    return "\n".join(lines)


def _show(match: Match) -> None:
    entry, places = for_readers(match.entry), shown_rows(match.entry)
    print(f"{entry.title}  ({', '.join(filter(None, (entry.system, entry.id, entry.credit, entry.source)))})")
    if entry.rows:
        rows = [
            (">" if place in match.rows else "", *map(_marked, row))
            for place, row in zip(places, entry.rows, strict=True)
        ]
        print_columns([("", *(name.replace("\n", ", ") for name in entry.columns)), *rows])
    for number, step in enumerate(entry.steps, 1):
        print(f"{_pointer(step, match)}  {number}. {_marked(step)}")
    for note in entry.notes:
        print(f"{_pointer(note, match)}  {_marked(note)}")
    if any(map(is_unconfirmed, entry.texts())):
        print("   (?) not confirmed against the book")
    print()


def _pointer(text: str, match: Match) -> str:
    return ">" if match.answer and match.answer in text else " "


def _marked(text: str) -> str:
    return text + (" (?)" if is_unconfirmed(text) else "") + (f" [{changed_by(text)}]" if changed_by(text) else "")
