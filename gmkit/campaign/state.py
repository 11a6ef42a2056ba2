"""All that an action can change, and undo restore."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gmkit import systems
from gmkit.reference import Pack, parse_pack
from gmkit.rules import Combatant, Due, Fight, Ruleset


@dataclass
class Legwork:
    """A named extended test that runs on beside the others."""

    name: str
    calculator: str
    inputs: dict[str, Any] = field(default_factory=dict)
    owner: str = ""
    """A combatant's id."""
    state: str = "working"
    hits: int = 0
    threshold: int = 0
    rolls: int = 0
    minutes: float = 0
    """The time that its rolls have taken."""
    waiting: float = 0
    """Minutes that have passed and are not yet rolled for."""
    seed: int = 0
    """Fixes the dice that passing time rolls, so that a slow result is waited out and not thrown again each day."""


@dataclass
class Shown:
    """What the GM has put before the players: an entry of the reference, or a roll."""

    entry: str = ""
    title: str = ""
    lines: list[str] = field(default_factory=list)
    about: list[str] = field(default_factory=list)
    """The ids of the combatants whom it names."""


@dataclass
class Scene:
    """The GM's notes for one part of a run."""

    title: str
    text: str = ""
    """Markdown."""
    results: dict[str, int] = field(default_factory=dict)
    """The legwork result that each table of clues was given, by the table's key."""


@dataclass
class Contact:
    name: str
    role: str = ""
    known_to: str = ""
    """The runners who have this contact, as typed."""
    ratings: dict[str, int] = field(default_factory=dict)
    notes: str = ""


@dataclass
class GameState:
    """A campaign keeps one of these for each game that it has been switched to."""

    rules: list[str] = field(default_factory=list)
    """The ids of the house rules that are on."""
    fight: Fight = field(default_factory=Fight)
    """Holds the party between fights too."""
    due: list[Due] = field(default_factory=list)
    npcs: dict[str, Combatant] = field(default_factory=dict)
    """The GM's own stat blocks, by name."""
    encounters: dict[str, Fight] = field(default_factory=dict)
    """Prepared fights, by name: their NPCs and scene."""
    scenes: list[Scene] = field(default_factory=list)
    contacts: list[Contact] = field(default_factory=list)
    legwork: list[Legwork] = field(default_factory=list)
    day: int = 1
    night: int = 1
    shown: Shown | None = None
    applied: dict[str, int] = field(default_factory=dict)
    """For each calculator, the id of the last roll that was applied from the page."""
    layouts: dict[str, str] = field(default_factory=dict)
    """The TOML of the layout that the Print view has for each product."""


@dataclass
class State:
    name: str
    system: str
    games: dict[str, GameState] = field(default_factory=dict)
    packs: dict[str, str] = field(default_factory=dict)
    """The TOML of each pack, by its name."""
    set_aside: dict[str, str] = field(default_factory=dict)
    """Likewise the packs that no longer load."""
    imports: list[str] = field(default_factory=list)
    """The digests of imports, which are kept outside the campaign: the open one or "", then the earlier ones."""

    @property
    def game(self) -> GameState:
        if self.system not in self.games:
            self.games[self.system] = GameState()
        return self.games[self.system]

    def read_packs(self) -> list[Pack]:
        return [_pack(text, name) for name, text in self.packs.items()]

    def ruleset(self) -> Ruleset:
        """The same object for as long as the game, its switches and the packs stay the same."""
        return _ruleset(self.system, tuple(self.game.rules), tuple(self.packs.items()))


@lru_cache(maxsize=64)
def _pack(text: str, name: str) -> Pack:
    """The GM put it into this campaign, so its tables for a game that gmkit does not know go with any game."""
    pack = parse_pack(text, name)
    known = ("", *systems.game_ids())
    return pack._replace(entries=tuple(e if e.system in known else e._replace(system="") for e in pack.entries))


@lru_cache(maxsize=4)
def _ruleset(system: str, switches: tuple[str, ...], packs: tuple[tuple[str, str], ...]) -> Ruleset:
    return systems.ruleset(system, switches, [_pack(text, name) for name, text in packs])
