"""Options and output that several commands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gmkit.reference import Pack, read_pack


class Chosen(NamedTuple):
    switches: list[str]
    packs: list[Pack]


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", action="append", metavar="IDS", help="house rules and sets: renouf,lemos.area-fire")
    parser.add_argument("--pack", action="append", default=[], type=Path, metavar="FILE", help="your own tables")
    parser.add_argument("--campaign", type=Path, metavar="FILE", help="take house rules and packs from a campaign")


def chosen_rules(arguments: Namespace, system: str | None) -> Chosen:
    """What `add_rules` asked for. `--rules` takes the place of a campaign's switches; `--pack` adds to its packs."""
    switches: list[str] = []
    packs: list[Pack] = []
    if arguments.campaign:
        from gmkit.campaign.storage.store import Campaign

        with Campaign.open(arguments.campaign, read_only=True) as campaign:
            state = campaign.state
        switches = [name for key, game in state.games.items() if key == (system or key).lower() for name in game.rules]
        packs = state.read_packs()
    packs += map(read_pack, dict.fromkeys(arguments.pack))
    if arguments.rules:
        from gmkit import systems

        if system is None or system.lower() in systems.game_ids():
            for rules in systems.rulesets(system, arguments.rules, packs):
                print(*(f"gmkit: {sentence}\n" for sentence in rules.displaced), sep="", end="", file=sys.stderr)
    return Chosen(arguments.rules or switches, packs)


def print_json(document: object) -> None:
    print(json.dumps(document))


def print_columns(rows: Sequence[Sequence[object]], indent: str = "") -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
