"""What a run does to the fight, as data. The tracker applies it."""

from typing import Literal, NamedTuple

ACTOR = "actor"
TARGET = "target"
SCENE = "scene"
"""The roles that throw dice and take effects. With several targets the second is "target.2"."""
EVERYONE = "everyone"
"""Only for `Forget`."""

Until = Literal["action", "action-end", "round", "fight", "night", "day", "never"]
"""The start or end of its owner's action, or the end of the round, the fight, the game night or a day."""


class Harm(NamedTuple):
    """Damage to a track that the game's referee knows; a negative amount heals."""

    who: str
    amount: int
    track: str


class Spend(NamedTuple):
    """Use up one of the referee's resources, "ammo" of `weapon`, or "actions"; a negative amount gives back."""

    who: str
    resource: str
    amount: int = 1
    weapon: str = ""


class Remember(NamedTuple):
    """Keep a mark on a combatant or the scene. With a label it shows as a condition.

    A house rule's key starts with its id.
    """

    who: str
    key: str
    value: int | str = 1
    label: str = ""
    until: Until = "fight"
    times: int = 1
    """How often `until` must come to pass."""
    add: bool = False
    """Add to the number already kept."""
    about: str = ""
    """A role that the mark concerns, such as who holds whom: kept once for each such combatant."""


class Forget(NamedTuple):
    who: str
    key: str
    about: str = ""


class Timer(NamedTuple):
    """Something that takes a place of its own in the turn order, such as a grenade or backup."""

    label: str
    rounds: int = 0
    """How many rounds from now."""
    phase: int | None = None
    """Where in that round, in the game's own count; None is its start."""
    score: int | None = None
    """Its initiative within the phase; None is first."""
    calculator: str = ""
    inputs: tuple[tuple[str, object], ...] = ()
    """With `calculator`, the form to open when its time comes."""


class Join(NamedTuple):
    """Add a combatant, such as a summoned spirit, by what the GM would type in the add box."""

    name: str
    stats: tuple[tuple[str, int], ...] = ()


Effect = Harm | Spend | Remember | Forget | Timer | Join
