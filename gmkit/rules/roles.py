"""Who is meant: the roles that throw dice and take effects, and the other owners that an input can have."""

from typing import Final, Literal

ACTOR: Final = "actor"
TARGET: Final = "target"
"""With several targets the second is "target.2"."""
SCENE: Final = "scene"
EVERYONE: Final = "everyone"
"""Only for `Forget`."""

ROLL: Final = "roll"
"""Owns what is about nobody, such as a threshold."""
PAIR: Final = "pair"
"""The actor and the target together, whichever of them acts."""
PREFERENCE: Final = "preference"
"""Owns what the GM likes in every fight."""

WEAPON_OF: Final = "weapon of "
WEAPON: Final = WEAPON_OF + ACTOR
TARGET_WEAPON: Final = WEAPON_OF + TARGET
"""The weapon that this role has in hand, as told by the inputs that are declared with `names=`."""

Until = Literal["action", "action-end", "round", "fight", "night", "day", "never"]
"""The start or end of its owner's action, or the end of the round, the fight, the game night or a day."""
Lasts = Until | Literal["roll"]


def numbered(name: str, number: int) -> str:
    """The role or step of the target with that number, counted from 1: "target", "target.2", "soak.2"."""
    if number == 1:
        return name
    return f"{name}.{number}"


def number_of(role: str) -> int:
    """The number of a target's role: 1 for "target", 2 for "target.2"."""
    return int(role.partition(".")[2] or 1)


def step_of(step: str, role: str) -> str:
    """The name of a step when that role throws it: "soak.2" for "target.2"."""
    return numbered(step, number_of(role))
