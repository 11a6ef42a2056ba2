"""The games. Each is a folder here with a `GAME`; nothing outside this package knows one by name."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from gmkit.errors import InputError
from gmkit.reference import Entry, Pack
from gmkit.reference.quoting import with_quotes_filled
from gmkit.rules import Game, Ruleset
from gmkit.rules.ruleset import add_entry, split_switches


@cache
def game_ids() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in Path(__file__).parent.glob("*/__init__.py")))


def game(system: str) -> Game:
    name = system.strip().lower()
    if name not in game_ids():
        raise InputError(f"There is no game '{system}'. Choose {', '.join(game_ids())}.")
    found: Game = import_module(f"{__name__}.{name}").GAME
    return found


def ruleset(system: str, switches: str | Iterable[str] = (), packs: Sequence[Pack] = ()) -> Ruleset:
    return Ruleset(game(system), switches, packs)


def ruleset_for(calculator: str, switches: str | Iterable[str] = (), packs: Sequence[Pack] = ()) -> Ruleset:
    """The rules of the game that a calculator's name starts with."""
    system = calculator.partition(".")[0]
    if system not in game_ids():
        raise InputError(f"There is no calculator '{calculator}'. `gmkit calc` lists them.")
    return ruleset(system, switches, packs)


def rulesets(system: str | None, switches: str | Iterable[str] = (), packs: Sequence[Pack] = ()) -> list[Ruleset]:
    """The rules of one game, or of every game, each with those of the switches that are its own."""
    if system:
        return [ruleset(system, switches, packs)]
    names = [name for name in split_switches(switches) if name != "none"]
    books = [ruleset(each, (), packs) for each in game_ids()]
    if not names:
        return books
    own = [{name for rule in book.offered for name in (rule.id, rule.set_name)} for book in books]
    for name in names:
        if not any(name in known for known in own):
            raise InputError(f"There is no house rule '{name}'. `gmkit rules` lists them.")
    return [Ruleset(book.game, [n for n in names if n in known], packs) for book, known in zip(books, own, strict=True)]


def entries(system: str | None, switches: str | Iterable[str] = (), packs: Sequence[Pack] = ()) -> list[Entry]:
    """The reference of one game or of all, which may be a game that only a pack knows."""
    wanted = (system or "").strip().lower()
    foreign = {entry.system for pack in packs for entry in pack.entries} - {"", *game_ids()}
    found: dict[tuple[str, ...], Entry] = {}
    for rules in [] if wanted in foreign else rulesets(system, switches, packs):
        for entry in rules.entries.values():
            # A table for any game stands once, though its id may differ from game to game.
            key = (entry.system, entry.id) if entry.system else (entry.title, repr(entry._replace(id="")))
            found.setdefault(key, entry)
    others: dict[str, Entry] = {}
    for entry in (entry for pack in packs for entry in pack.entries):
        if entry.system in ("", wanted) if wanted in foreign else not wanted and entry.system in foreign:
            add_entry(others, entry)
    return [*found.values(), *with_quotes_filled(others, ()).values()]
