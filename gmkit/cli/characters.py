"""gmkit import"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from gmkit import systems
from gmkit.campaign.characters import Reading, bring_in
from gmkit.campaign.party_sheet import party_csv
from gmkit.campaign.state import State
from gmkit.campaign.store import Campaign
from gmkit.cli.options import add_json, print_json
from gmkit.errors import InputError
from gmkit.files import readable, write_whole
from gmkit.importing import read_file

_FILE = "an adventure or stat blocks (PDF, text, Markdown), a party (CSV, .xlsx, .ods), or a Chummer .chum file"


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_FILE)
    parser.add_argument("--into", type=Path, metavar="CAMPAIGN", help="keep them in it; a missing one is created")
    parser.add_argument("--system", metavar="S", help="the file's game, where it does not tell")
    parser.add_argument("--pages", metavar="1,3-4", help="read only these pages of a PDF")
    parser.add_argument("--password", default="", help="of a locked PDF")
    parser.add_argument("--template", action="store_true", help="write FILE as an empty party sheet for --system")
    add_json(parser)


def run(arguments: Namespace) -> None:
    if arguments.template:
        _write_template(arguments.file, arguments.system)
        return
    into = arguments.into
    read = partial(read_file, arguments.file, arguments.system, pages=arguments.pages, password=arguments.password)
    if into and into.exists():
        with Campaign.open(into) as campaign:
            reading = read(usual=campaign.state.system)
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


def _add(campaign: Campaign, reading: Reading, file: Path) -> None:
    with campaign.action(f"Import {readable(file.name)}") as change:
        bring_in(change, reading)


def _write_template(file: Path, system: str | None) -> None:
    if not system:
        raise InputError("Name the template's game with --system.")
    if file.exists():
        raise InputError(f"{file} exists already. Name a new file for the template.")
    write_whole(file, party_csv([], systems.ruleset(system)))
