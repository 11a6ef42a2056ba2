"""Where an input's value comes from in a fight.

A source is a `Figure` of its owner's sheet, or a function of the situation and the owner. The function returns a
value as a person would type it, or a `Figure`, or None for what is not known. It is never called without its owner.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from gmkit.rules.fight import Combatant, Fight, Kept, Weapon
from gmkit.rules.in_force import Rules
from gmkit.rules.referee import Referee
from gmkit.text import slug

T_co = TypeVar("T_co", covariant=True)


class Input(Protocol[T_co]):
    """A `Field`, as far as a source needs to know it."""

    name: str

    def parse(self, typed: object, rules: Rules) -> T_co: ...


class Situation(ABC):
    """Who acts on whom. In a target's row, `target` is that row's combatant; elsewhere it is the first target."""

    rules: Rules
    referee: Referee
    fight: Fight
    actor: Combatant | None
    target: Combatant | None
    targets: tuple[Combatant, ...]

    @abstractmethod
    def who(self, role: str) -> Combatant | None:
        """The combatant in any role, a bystander's included."""

    @abstractmethod
    def value(self, field: Input[T_co]) -> T_co:
        """What the calculator's input of that name holds, as the rule will read it; its default if it holds nothing."""

    @abstractmethod
    def borrowed(self, field: Input[T_co]) -> T_co:
        """The same for an input of another calculator, where this one has a different input of that name."""

    @abstractmethod
    def is_typed(self, field: Input[Any]) -> bool:
        """Whether the GM has set that input, for this roll or earlier."""

    @abstractmethod
    def typed_now(self, field: Input[T_co]) -> T_co | None:
        """What the GM has typed into that input for this roll; None if nothing.

        It does not ask the input's source, so two inputs that each follow the other can read each other with it.
        """


class Figure(ABC):
    """One figure of a combatant's sheet. What the GM types for it is written there, if the sheet takes it."""

    @abstractmethod
    def read(self, who: Combatant) -> object:
        """None if it is not known."""

    def takes(self, who: Combatant) -> bool:
        """A ready-made NPC's stat block stays as it is, and the typed value holds for one roll."""
        return who.player or not who.template

    @abstractmethod
    def write(self, who: Combatant, value: Any) -> None:
        """`value` is a number, a flag or text; None forgets the figure."""


@dataclass(frozen=True)
class Stat(Figure):
    name: str
    plus: int = 0
    """What the input holds on top of the stat, such as dermal armour on Body."""

    def read(self, who: Combatant) -> int | None:
        value = who.stats.get(self.name)
        if value is None or not self.plus:
            return value
        return max(0, value + self.plus)

    def write(self, who: Combatant, value: int | None) -> None:
        _put(who.stats, self.name, None if value is None else value - self.plus)


@dataclass(frozen=True)
class Skill(Figure):
    """A skill's rating. An NPC is untrained in one that is not listed; a player may just not have told us."""

    name: str

    def read(self, who: Combatant) -> int | None:
        return who.skills.get(self._spelling(who), None if who.player else 0)

    def write(self, who: Combatant, value: int | None) -> None:
        _put(who.skills, self._spelling(who), value)

    def _spelling(self, who: Combatant) -> str:
        return next((name for name in who.skills if name.lower() == self.name.lower()), self.name)


@dataclass(frozen=True)
class Trait(Figure):
    name: str

    def read(self, who: Combatant) -> str | None:
        return who.traits.get(self.name) or None

    def write(self, who: Combatant, value: object) -> None:
        if isinstance(value, bool):
            value = "yes" if value else "no"
        _put(who.traits, self.name, None if value is None else str(value))


@dataclass(frozen=True)
class Derived(Figure):
    """A figure that a full stat block works out, such as the pool with pistols.

    Where the sheet cannot give it, what the GM types is kept under `name`, for every calculator that asks for it.
    """

    name: str
    value: object = None

    @property
    def key(self) -> str:
        return f"figure:{slug(self.name)}"

    def read(self, who: Combatant) -> Any:
        told = who.inputs.get(self.key)
        if self.value is None and told:
            return told.value
        return self.value

    def takes(self, who: Combatant) -> bool:
        return self.value is None

    def write(self, who: Combatant, value: object) -> None:
        _put(who.inputs, self.key, None if value is None else Kept(value, "never"))


@dataclass(frozen=True)
class Rounds(Figure):
    """What is left in a weapon. Typing it puts the weapon on the sheet, so that later shots are counted off."""

    weapon: str
    capacity: int = 0
    """As the game's tables give it, for a weapon that is not on the sheet yet."""

    def read(self, who: Combatant) -> int | None:
        weapon = who.weapon(self.weapon)
        return weapon.capacity - weapon.fired if weapon and weapon.capacity else None

    def takes(self, who: Combatant) -> bool:
        return bool(self.weapon)

    def write(self, who: Combatant, value: int | None) -> None:
        weapon = who.weapon(self.weapon)
        if value is None:
            return
        if weapon is None:
            weapon = Weapon(self.weapon, self.capacity)
            who.weapons.append(weapon)
        weapon.capacity = max(weapon.capacity, value)
        weapon.fired = weapon.capacity - value


Source = Figure | Callable[[Situation, Combatant], object]


def _put(figures: dict[str, Any], name: str, value: object) -> None:
    if value is None:
        figures.pop(name, None)
    else:
        figures[name] = value
