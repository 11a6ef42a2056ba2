"""The two sides of an exchange. Either may win, so a fighter's inputs are declared once and offered for both."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple, TypeVar

from gmkit.dice import ExactDice
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Combatant, Field, Flag, Inputs, Play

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

    def missing(self, own: str, why: str) -> InputError:
        name = self.name(own)
        return InputError(f"{self.title}'s {why} (--{name.replace('_', '-')}): a value is needed.", name)

    def carry(self, play: Play, **own: object) -> None:
        """Pass this fighter's state on to the next exchange."""
        play.carry(**{self.name(name): value for name, value in own.items()})


class Corner(NamedTuple):
    """What the tracker knows, from one fighter's side."""

    bout: Bout
    attacks: bool

    @property
    def me(self) -> Combatant | None:
        return self.bout.actor if self.attacks else self.bout.target

    @property
    def foe(self) -> Combatant | None:
        return self.bout.target if self.attacks else self.bout.actor

    @property
    def play(self) -> Play:
        return Play(self.bout.rules, ExactDice())

    def chosen(self, own: str) -> Any:
        return self.bout.chosen.get(input_name(own, self.attacks))


class Own(Inputs):
    """The inputs that each fighter has. `both_sides` makes a calculator's record of them."""

    @classmethod
    def known(cls, corner: Corner) -> dict[str, object]:
        """As `fill`, for one side."""
        return {}


def both_sides(own: type[Own], shared: type[Inputs] = Inputs) -> type[Inputs]:
    """A record with the attacker's and the target's copy of each field of `own`, and then those of `shared`."""

    def fill(_: type[Inputs], bout: Bout) -> dict[str, object]:
        known = shared.fill(bout)
        for attacks in (True, False):
            known |= {input_name(name, attacks): value for name, value in own.known(Corner(bout, attacks)).items()}
        return known

    fields = {
        input_name(name, attacks): _for_side(field, attacks)
        for attacks in (True, False)
        for name, field in own.fields().items()
    }
    return type(own.__name__, (shared,), {**fields, "fill": classmethod(fill)})


def _for_side(field: Field[Any], attacks: bool) -> Field[Any]:
    """A pair of examples is the attacker's and the target's."""
    twin = copy(field)
    twin.section = "Attacker" if attacks else "Target"
    twin.also = tuple(input_name(other, attacks) for other in field.also)
    if isinstance(field.example, tuple):
        twin.example = field.example[0 if attacks else 1]
    if not attacks:
        first, space, rest = field.label.partition(" ")
        label = field.label if first in _PROPER else first.lower() + space + rest
        twin.label = f"Target: {label}" if isinstance(field, Flag) else f"Target's {label}"
        twin.keep = "target" if field.keep == "actor" else field.keep
        twin.kept_as = field.name
        twin.after = "defense" if field.after == "attack" else field.after
    return twin


_PROPER = ("Ballistic", "Body", "Karma", "Killing", "Strength", "Threat", "Willpower")
