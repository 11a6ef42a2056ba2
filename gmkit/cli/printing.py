"""What `gmkit screen`, `sheet`, `cards` and `handout` share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gmkit import systems
from gmkit.cli.options import add_json, add_rules, chosen_rules, print_json
from gmkit.errors import FileError, InputError
from gmkit.files import read_bytes, readable, write_whole
from gmkit.reference import Entry, read_pack
from gmkit.text import counted

if TYPE_CHECKING:
    from gmkit.printing.source import Source
    from gmkit.rules import Combatant

_SETTINGS = ("title", "paper", "landscape", "margin", "theme", "css", "subjects", "columns", "ready_odds")
_OWN_SETTINGS = ("panels", "panel_size", "players", "booklet", "card", "decks", "jobs", "character")


def add_printing(parser: ArgumentParser) -> None:
    parser.add_argument("what", metavar="S|LAYOUT.toml", help=f"a game ({', '.join(systems.game_ids())}) or a layout")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT.pdf", help="or OUT.html, for a browser"
    )
    parser.add_argument("--paper", metavar="SIZE", help="letter (the default), a4, or a size such as 9x12in")
    parser.add_argument("--margin", metavar="MM", help="10 unless given")
    parser.add_argument("--theme", metavar="NAME", help="colour (the default) or low-ink")
    parser.add_argument("--title", metavar="TEXT")
    parser.add_argument("--subjects", action="append", metavar="NAMES", help="only these: combat,magic")
    parser.add_argument("--css", metavar="FILE", help="your own style sheet")
    add_rules(parser)
    add_json(parser)


def add_columns(parser: ArgumentParser) -> None:
    parser.add_argument("--landscape", action=BooleanOptionalAction, help="wider than tall")
    parser.add_argument("--columns", metavar="N", help="to a page")


def add_odds(parser: ArgumentParser) -> None:
    parser.add_argument("--odds", dest="ready_odds", action=BooleanOptionalAction, help="add the tables of odds")


def add_booklet(parser: ArgumentParser) -> None:
    parser.add_argument("--booklet", action=BooleanOptionalAction, help="half-size pages, two to a side, to fold")


def run_printing(product: str, arguments: Namespace) -> None:
    from gmkit.printing.printer import Printer

    output: Path = arguments.output
    source = _source(arguments)
    named = (arguments.what, arguments.campaign, *arguments.pack, source.layout.css, *source.layout.packs)
    if any(Path(name).resolve() == output.resolve() for name in named if name and Path(name).exists()):
        raise FileError(f"{output} is one of the files to read. Choose another name for the output.")
    if product == "sheet" and (source.layout.jobs or source.layout.character):
        product = "jobs"
    printer = Printer(product, source)
    printed = printer.html() if output.suffix.lower() in (".html", ".htm") else printer.pdf()
    write_whole(output, printed.data)
    pages = printed.plan.pages
    if arguments.json:
        print_json({"pages": [page.document() for page in pages], "notes": printed.notes})
        return
    fills = ", ".join(f"{page.fill:.0%}" for page in pages if page.panel)
    report = sys.stdout if output.is_file() and output.parent != Path("/dev") else sys.stderr
    print(f"Wrote {output}: {counted(len(pages), 'page')}" + f"; panels {fills} full" * bool(fills) + ".", file=report)
    for note in printed.notes:
        print(note, file=report)


def _source(arguments: Namespace) -> "Source":
    """An option takes the place of the layout's setting; `--pack` adds to the layout's packs."""
    from gmkit.printing.layout import Item, Layout, read_layout
    from gmkit.printing.source import Source

    path = Path(arguments.what)
    is_file = arguments.what.strip().lower() not in systems.game_ids() and (path.suffix or path.is_file())
    layout = read_layout(path) if is_file else Layout().changed({"system": arguments.what})
    typed = {key: getattr(arguments, key, None) for key in (*_SETTINGS, *_OWN_SETTINGS)}
    layout = layout.changed({key: value for key, value in typed.items() if value is not None})

    campaign = arguments.campaign or (Path(layout.campaign) if layout.campaign else None)
    own_rules = None if arguments.campaign or layout.rules is None else [*layout.rules, "none"]
    paths = [*map(Path, layout.packs), *arguments.pack]
    switches, packs = chosen_rules(
        Namespace(rules=arguments.rules or own_rules, pack=paths, campaign=campaign), layout.system
    )
    layout = replace(layout, rules=tuple(switches))
    extra, people = _cast(campaign, layout.system) if campaign else ([], [])
    if getattr(arguments, "character", None) and Path(layout.character).is_file():
        people = _characters(Path(layout.character), layout.system)
        layout = replace(layout, character=people[0].name)
    if getattr(arguments, "from_use", False):
        layout = replace(layout, used=_most_used(campaign, layout.system), entries=(), start="")
    source = Source(layout, packs, extra, people)
    if layout.from_default or not arguments.pack:
        return source
    titles = {entry.title for path in arguments.pack for entry in read_pack(path).entries}
    added = [Item(key) for key, entry in source.entries.items() if key in source.from_packs and entry.title in titles]
    return Source(replace(layout, entries=(*layout.entries, *added)), packs, extra, people)


def _characters(path: Path, system: str) -> "list[Combatant]":
    from gmkit.campaign.party.characters import LARGEST_MB, read_characters

    reading = read_characters(read_bytes(path, LARGEST_MB), readable(path.name), system)
    if reading.system != system:
        theirs = systems.game(reading.system).title
        raise InputError(f"{path.name} is a character of {theirs}. Print it with: gmkit sheet {reading.system}")
    people = [each.combatant for each in reading.characters]
    if len(people) != 1:
        raise InputError(f"{path.name} holds {len(people)} characters. Import them into a campaign, and name one.")
    for line in reading.left_out():
        print(f"Not read. {line}", file=sys.stderr)
    return people


def _most_used(path: Path | None, system: str) -> tuple[str, ...]:
    from gmkit.campaign.storage.store import Campaign
    from gmkit.campaign.usage import most_used

    if path is None:
        raise InputError("--from-use needs the campaign that has counted what you use: add --campaign FILE.")
    with Campaign.open(path, read_only=True) as campaign:
        used = most_used(campaign.settings().get, system)
    if not used:
        raise InputError(f"{path.name} has counted no lookups and no rolls for this game yet.")
    return used


def _cast(path: Path, system: str) -> "tuple[list[Entry], list[Combatant]]":
    from gmkit.campaign.fight.npcs import npc_entries, printed_people
    from gmkit.campaign.storage.store import Campaign

    with Campaign.open(path, read_only=True) as campaign:
        state = replace(campaign.state, system=system)
        return (npc_entries(state), printed_people(state)) if system in state.games else ([], [])
