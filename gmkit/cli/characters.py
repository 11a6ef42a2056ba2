"""gmkit import"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from gmkit import systems
from gmkit.campaign.party.cast import keep_library
from gmkit.campaign.party.characters import Reading, bring_in
from gmkit.campaign.party.party_sheet import party_csv
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from gmkit.cli.options import add_json, print_json
from gmkit.errors import InputError
from gmkit.files import readable, write_whole
from gmkit.importing import read_file, read_folder
from gmkit.reference.packs import pack_text

_FILE = "an adventure or stat blocks (PDF, text, Markdown), a party (CSV, .xlsx, .ods), or Chummer's save or data"


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_FILE)
    parser.add_argument("--into", type=Path, metavar="CAMPAIGN", help="keep them in it; a missing one is created")
    parser.add_argument("--system", metavar="S", help="the file's game, where it does not tell")
    parser.add_argument("--pages", metavar="1,3-4", help="read only these pages of a PDF")
    parser.add_argument("--password", default="", help="of a locked PDF")
    parser.add_argument("-o", "--output", type=Path, metavar="PACK.toml", help="for a folder: the pack to write")
    parser.add_argument("--books", metavar="SR4,AR", help="for a folder: keep only what these books have")
    parser.add_argument("--template", action="store_true", help="write FILE as an empty party sheet for --system")
    add_json(parser)


def run(arguments: Namespace) -> None:
    if arguments.template:
        _write_template(arguments.file, arguments.system)
        return
    if arguments.file.is_dir():
        _import_library(arguments)
        return
    if arguments.output or arguments.books:
        raise InputError(f"-o and --books go with a data folder, and {arguments.file} is none.")
    into = arguments.into
    read = partial(read_file, arguments.file, arguments.system, pages=arguments.pages, password=arguments.password)
    if into and into.exists():
        with Campaign.open(into) as campaign:
            reading = read(usual=campaign.state.system, rules=campaign.rules)
            _add(campaign, reading, arguments.file)
    else:
        reading = read()
        if into:
            with Campaign.create(into, State(readable(into.stem), reading.system)) as campaign:
                _add(campaign, reading, arguments.file)
    if arguments.json:
        print_json(reading.document())
    else:
        for each in reading.document():
            attributes = ", ".join(f"{name} {value}" for name, value in each["attributes"].items())
            print(f"{each['name']} ({each['system']}){': ' if attributes else ''}{attributes}")
    for line in reading.left_out():
        print(f"{'Check' if reading.printed else 'Not read'}. {line}", file=sys.stderr)


def _import_library(arguments: Namespace) -> None:
    """With nowhere to put it, this only lists the books."""
    books = [book.strip() for book in arguments.books.split(",") if book.strip()] if arguments.books else None
    library = read_folder(arguments.file, books)
    pack = library.pack
    if into := arguments.into:
        with (
            Campaign.open(into)
            if into.exists()
            else Campaign.create(into, State(readable(into.stem), pack.system)) as campaign,
            campaign.action("Import a library") as change,
        ):
            keep_library(change, pack)
    if arguments.output:
        write_whole(arguments.output, pack_text(pack).encode())
    counts = {entry.title: sum(1 for _ in entry.named_rows()) for entry in pack.entries}
    if arguments.json:
        print_json({"tables": counts, "books": [book._asdict() for book in library.books], "unread": library.unread})
    elif arguments.output or into:
        print("\n".join(f"{title}: {count}" for title, count in counts.items()))
    else:
        print("\n".join(f"{book.code:8}{book.items:5}  {book.title}" for book in library.books))
        print("Nothing is written yet. Add -o PACK.toml, and --books with some of these codes to keep only those.")
    for line in library.unread:
        print(f"Not read. {line}", file=sys.stderr)


def _add(campaign: Campaign, reading: Reading, file: Path) -> None:
    with campaign.action(f"Import {readable(file.name)}") as change:
        bring_in(change, reading)


def _write_template(file: Path, system: str | None) -> None:
    if not system:
        raise InputError("Name the template's game with --system.")
    if file.exists():
        raise InputError(f"{file} exists already. Name a new file for the template.")
    write_whole(file, party_csv([], systems.ruleset(system)))
