"""gmkit lookup"""

from argparse import ArgumentParser, Namespace

from gmkit import systems
from gmkit.cli.options import add_json, add_rules, chosen_rules, print_columns, print_json
from gmkit.reference import changed_by, is_unconfirmed
from gmkit.reference.reading import for_readers, shown_rows
from gmkit.reference.search import Index, Match

_SHOWN_WHOLE = 3


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("words", nargs="*", metavar="WORDS", help="with none, every entry")
    parser.add_argument("--system", metavar="S", help="only this game's")
    add_rules(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    entries = systems.entries(arguments.system, *chosen_rules(arguments, arguments.system))
    words = " ".join(arguments.words).strip()
    matches = Index(entries).search(words) if words else [Match(entry) for entry in entries]
    if arguments.json:
        print_json([match.document() for match in matches])
        return
    if not matches:
        print(f"Nothing matches '{words}'.")
    whole = _SHOWN_WHOLE if words else 0
    for match in matches[:whole]:
        _show(match)
    print_columns([(match.entry.system, match.entry.id, match.entry.title) for match in matches[whole:]])


def _show(match: Match) -> None:
    entry, places = for_readers(match.entry), shown_rows(match.entry)
    print(f"{entry.title}  ({', '.join(filter(None, (entry.system, entry.id, entry.credit)))})")
    if entry.rows:
        rows = [
            (">" if place in match.rows else "", *map(_marked, row))
            for place, row in zip(places, entry.rows, strict=True)
        ]
        print_columns([("", *entry.columns), *rows])
    for number, step in enumerate(entry.steps, 1):
        print(f"   {number}. {_marked(step)}")
    for note in entry.notes:
        print(f"   {_marked(note)}")
    if any(map(is_unconfirmed, entry.texts())):
        print("   (?) not confirmed against the book")
    print()


def _marked(text: str) -> str:
    return text + (" (?)" if is_unconfirmed(text) else "") + (f" [{changed_by(text)}]" if changed_by(text) else "")
