"""The two sides of an exchange. Either may win, so a fighter's inputs are declared once and offered for both."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from typing import Any, NamedTuple, TypeVar

from gmkit.dice import ExactDice
from gmkit.errors import MissingError
from gmkit.rules import ACTOR, TARGET, TARGET_WEAPON, WEAPON, Combatant, Field, Flag, Inputs, Play, Situation
from gmkit.rules.sources import Source
from gmkit.systems.sr2.unknown import from_sheet

T = TypeVar("T")
R = TypeVar("R", bound=Inputs)

_PREFIX = "target_"
_NAMES = {
    "dice": ("dice", "defense"),
    "damage": ("damage", "counter_damage"),
    "body": ("attacker_body", "body"),
    "armor": ("attacker_armor", "armor"),
    "armour": ("attacker_armour", "armour"),
}
"""What the attacker's and the target's inputs are called, where that is not "x" and "target_x"."""
_OWN_NAMES = {name: (own, place == 0) for own, names in _NAMES.items() for place, name in enumerate(names)}


def input_name(own: str, attacks: bool) -> str:
    return _NAMES.get(own, (own, _PREFIX + own))[0 if attacks else 1]


def _own_values(values: Mapping[str, Any], attacks: bool) -> dict[str, Any]:
    found = {}
    for name, value in values.items():
        own, attackers = _OWN_NAMES.get(name) or (name.removeprefix(_PREFIX), not name.startswith(_PREFIX))
        if attackers == attacks:
            found[own] = value
    return found


class Side:
    """One fighter's view of the inputs."""

    def __init__(self, inputs: Inputs, attacks: bool = True, foe: Side | None = None) -> None:
        self.inputs, self.attacks = inputs, attacks
        self.role = ACTOR if attacks else TARGET
        self.title = "Attacker" if attacks else "Target"
        self.step = "attack" if attacks else "defense"
        self.suffix = "" if attacks else ".2"
        """Numbers a step that both sides may throw."""
        self._own = _own_values(inputs.values, attacks)
        self.foe: Side = foe or Side(inputs, not attacks, self)

    def read(self, record: type[R]) -> R:
        return record(self._own)

    def name(self, own: str) -> str:
        return input_name(own, self.attacks)

    def but(self, **own: object) -> Side:
        return Side(self.inputs.but(**{self.name(name): value for name, value in own.items()}), self.attacks)

    def missing(self, own: str, why: str) -> MissingError:
        return MissingError(f"{self.title}'s {why}: a value is needed.", self.name(own))

    def figure(self, play: Play, own: str, why: str) -> int:
        """One of this fighter's figures that only a player may leave out."""
        return from_sheet(play, self.role, self._own.get(own), self.missing(own, why))

    def step_for(self, play: Play, step: str, both: bool) -> str:
        """The name of a step that either side may throw. The target's is numbered.

        Unless `both` throw it, dice that are typed under the plain name are theirs too.
        """
        numbered = step + self.suffix
        if not both and play.dice.is_typed(step) and not play.dice.is_typed(numbered):
            return step
        return numbered

    def carry(self, play: Play, **own: object) -> None:
        """Pass this fighter's state on to the next exchange."""
        play.carry(**{self.name(name): value for name, value in own.items()})


class Corner(NamedTuple):
    """What the tracker knows, from one fighter's side."""

    situation: Situation
    me: Combatant

    @property
    def attacks(self) -> bool:
        return self.me is self.situation.actor

    @property
    def foe(self) -> Combatant | None:
        return self.situation.target if self.attacks else self.situation.actor

    @property
    def play(self) -> Play:
        return Play(self.situation.rules, ExactDice())

    def value(self, own: Field[T]) -> T:
        """What this fighter's copy of an input holds."""
        theirs: Field[T] = _for_side(own, self.attacks)
        return self.situation.value(theirs)

    def is_typed(self, own: Field[Any]) -> bool:
        return self.situation.is_typed(_for_side(own, self.attacks))


def from_corner(source: Callable[[Corner], object]) -> Source:
    return lambda situation, who: source(Corner(situation, who))


class Own(Inputs):
    """A fighter's inputs, declared as the attacker's. `both_sides` makes a calculator's record of them."""


def both_sides(own: type[Own], shared: type[Inputs] = Inputs) -> type[Inputs]:
    """A record with the attacker's and the target's copy of each field of `own`, and then those of `shared`."""
    fields = {
        input_name(name, attacks): _for_side(field, attacks)
        for attacks in (True, False)
        for name, field in own.fields().items()
    }
    return type(own.__name__, (shared,), fields)


@cache
def _for_side(field: Field[T], attacks: bool) -> Field[T]:
    """A pair of examples is the attacker's and the target's."""
    twin = copy(field)
    twin.name, twin.kept_as = input_name(field.name, attacks), field.kept_as or field.name
    twin.section = "Attacker" if attacks else "Target"
    twin.also = tuple(input_name(other, attacks) for other in field.also)
    if isinstance(field.example, tuple):
        twin.example = field.example[0 if attacks else 1]
    if not attacks:
        first, space, rest = field.label.partition(" ")
        label = field.label if first in _PROPER else first.lower() + space + rest
        twin.label = f"Target: {label}" if isinstance(field, Flag) else f"Target's {label}"
        twin.of = _TARGETS[field.of]
        twin.names = field.names and TARGET_WEAPON
        twin.after = "defense" if field.after == "attack" else field.after
    return twin


_TARGETS = {ACTOR: TARGET, WEAPON: TARGET_WEAPON}
_PROPER = ("Ballistic", "Body", "Karma", "Killing", "Strength", "Threat", "Willpower")
