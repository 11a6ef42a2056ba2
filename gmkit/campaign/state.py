"""All that an action can change, and undo restore."""

from dataclasses import dataclass, field
from functools import lru_cache

from gmkit import systems
from gmkit.reference import Pack, parse_pack
from gmkit.rules import Due, Fight, Ruleset


@dataclass
class GameState:
    """A campaign keeps one of these for each game that it has been switched to."""

    rules: list[str] = field(default_factory=list)
    """The ids of the house rules that are on."""
    fight: Fight = field(default_factory=Fight)
    due: list[Due] = field(default_factory=list)


@dataclass
class State:
    name: str
    system: str
    games: dict[str, GameState] = field(default_factory=dict)
    packs: dict[str, str] = field(default_factory=dict)
    """The TOML of each pack, by its name."""

    @property
    def game(self) -> GameState:
        return self.games.setdefault(self.system, GameState())

    def read_packs(self) -> list[Pack]:
        return [_pack(text, name) for name, text in self.packs.items()]

    def ruleset(self) -> Ruleset:
        """The same object for as long as the game, its switches and the packs stay the same."""
        return _ruleset(self.system, tuple(self.game.rules), tuple(self.packs.items()))


_pack = lru_cache(maxsize=64)(parse_pack)


@lru_cache(maxsize=4)
def _ruleset(system: str, switches: tuple[str, ...], packs: tuple[tuple[str, str], ...]) -> Ruleset:
    return systems.ruleset(system, switches, [_pack(text, name) for name, text in packs])
