"""Any roll of the game, on its way to the dice: the hooks that change what is thrown, or throw it again."""

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from gmkit.dice import Chance, Throw
from gmkit.rules import ACTOR, Inputs, Play, hook

T = TypeVar("T")
R = TypeVar("R", bound=Inputs)
Kind = Literal["check", "ammunition", "low", "initiative", "damage", "injury", "arrival"]
"""An "ammunition" roll is a check that a smart or toxic round adds to an attack. A "low" roll is a plain d10 that must
stay under a figure, such as a death save."""


class DiceRoll(NamedTuple, Generic[T]):
    kind: Kind
    step: str
    dice: Throw[T]
    inputs: Inputs
    say: str
    worth: Callable[[T], float | None]
    """How good a reading is for the roller: more is better. None for one that does not count."""
    by: str = ACTOR
    about: str = ""
    """The target's role, where the actor throws it once for each target."""

    def own(self, record: type[R]) -> R:
        return inputs_of(self.by, self.inputs, record)


def inputs_of(role: str, inputs: Inputs, record: type[R]) -> R:
    """The inputs of whoever rolls. A target's start with "target_", and their base is `defense`."""
    if role == ACTOR:
        return inputs.as_(record)
    values = inputs.values
    theirs = {name.removeprefix("target_"): value for name, value in values.items() if name.startswith("target_")}
    return record({**theirs, "base": values.get("defense")})


@hook
def choose_dice(play: Play, roll: DiceRoll[Any]) -> DiceRoll[Any]:
    """Return the roll with the `dice` to throw and what to `say` for them. Every roll in a fight comes here first.

    Test `roll.kind`, and return other kinds unchanged. New dice must give the same type of reading as the old.
    """
    return roll


@hook
def second_throw(play: Play, roll: DiceRoll[Any]) -> Callable[[Any, bool | None], Chance[Any]] | None:
    """Return None, or a function that throws this roll again once its dice are seen.

    The function is given the first reading and whether that succeeds, which is None where nothing decides it yet. It
    returns the reading that stands, and throws its dice in a step of their own.
    """
    return None


def throw(play: Play, roll: DiceRoll[T], succeeds: Callable[[T], bool] | None = None) -> Chance[T]:
    """The reading that stands. `succeeds` judges one, where the roll has a mark to reach."""
    first, again = first_throw(play, roll)
    if again is None:
        return first
    return first.then(lambda reading: again(reading, succeeds(reading) if succeeds else None))


def first_throw(play: Play, roll: DiceRoll[T]) -> tuple[Chance[T], Callable[[T, bool | None], Chance[T]] | None]:
    roll = choose_dice(play, roll)
    return play.throw(roll.step, roll.dice, roll.by, roll.say, roll.about), second_throw(play, roll)


def more_is_better(total: int) -> int | None:
    """The worth of plain dice, which read 0 when they are skipped."""
    return total or None


def less_is_better(total: int) -> int | None:
    return -total or None
