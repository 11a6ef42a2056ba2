"""What a game tells the forecast: the plain attacks that a combatant has, and when they are out of the fight.

Tactics only choose. What an attack does, and whether it is allowed, is for its calculator to say.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gmkit.rules.fight import Combatant
from gmkit.rules.referee import Referee


class Attack(NamedTuple):
    """One roll of a calculator, with the inputs that choose the weapon and how it is used."""

    calculator: str
    inputs: Mapping[str, object]
    label: str = ""
    """How the weapon is used, where there is a choice: "short burst"."""


class Routine(NamedTuple):
    """What someone does with one turn. Its attacks are made in order, until the calculator refuses one."""

    weapon: str
    """The weapon or spell, as their sheet names it."""
    attacks: tuple[Attack, ...]
    in_melee: bool = False
    is_area: bool = False
    """It could catch several, though these tactics aim it at one."""


class Tactics(ABC):
    """The `TACTICS` of the module `tactics` in a game's `tracker` package. It holds no state."""

    stated: Sequence[str] = ()
    """Whole sentences for the GM, on what is particular to this game's tactics."""
    needed_stats: Sequence[str] = ()
    """What a player's sheet must hold before gmkit can roll for them."""
    wound_tracks: Collection[str] = ()
    """The tracks whose harm counts as damage done."""
    pools: Collection[str] = ()
    """The resources that these tactics see to. Any other, such as Edge, is reported as unspent."""
    talents: Mapping[str, str] = {}
    """Stats and skills that could turn a fight and that these tactics never use, each with what it is for."""
    covered: str = ""
    """The calculator that takes `cover_inputs`."""
    without_cover: Mapping[str, object] = {}
    """Inputs under which attacks are compared, where cover would make them all look useless."""
    ambusher: Mapping[str, object] = {}
    """The row of someone who lies in wait, in the referee's surprise calculator."""
    morale: str = ""
    """The calculator of the roll that falls due when someone may quit."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.rules = referee, referee.rules

    @abstractmethod
    def routines(self, who: Combatant) -> list[Routine]:
        """Every plain way to attack that they may have, bare hands included. Of equals, the first is chosen."""

    @abstractmethod
    def covers(self) -> list[str]:
        """The kinds of cover that the GM can give a side."""

    @abstractmethod
    def cover_inputs(self, cover: str) -> Mapping[str, object]:
        """What the GM would type to leave a target behind that cover."""

    @abstractmethod
    def is_dying(self, who: Combatant) -> bool:
        """Whether they are down, and will die without help."""

    def is_down(self, who: Combatant) -> bool:
        return self.referee.status(who).state in ("out", "dead")

    def has_quit(self, who: Combatant) -> bool:
        return False

    def standing_split(self, who: Combatant) -> Mapping[str, int]:
        """The stats that say how they spend their pools, for someone whose sheet does not say."""
        return {}

    def chore(self, who: Combatant) -> str:
        """The name of a quick action that they must take before they attack again, such as clearing a jam."""
        return ""
