"""Where a rule's dice come from: the table (rolled or typed), or every outcome at once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from gmkit.dice.chance import Chance
from gmkit.dice.throws import Faces, Throw
from gmkit.errors import InputError
from gmkit.text import pick, plain

T = TypeVar("T")


class Typed(NamedTuple):
    """What came from the table for one step: its faces, or the hits or total called out, or a skip."""

    faces: Faces | None = None
    called: int | None = None
    ticks: tuple[str, ...] = ()
    skip: bool = False

    def reading(self, throw: Throw[T]) -> T:
        if self.faces is not None:
            return throw.read(self.faces)
        if self.called is not None:
            return throw.from_count(self.called, frozenset(pick(tick, throw.ticks, "tick") for tick in self.ticks))
        return throw.skipped()


class Step(NamedTuple):
    """One throw of a run, as the page shows it."""

    name: str
    by: str
    """The role that throws these dice."""
    call: str
    """The dice and their target: "7 dice"."""
    say: str
    """What to tell a player who keeps their own sheet: "resist 9S, less armour"."""
    count_name: str
    ticks: tuple[str, ...]
    source: str = "waiting"
    """"waiting", "rolled", "typed" or "skipped"."""
    faces: Faces = ()
    marks: tuple[str, ...] = ()
    reading: str = ""
    problem: str = ""
    """Why what was typed does not fit: "needs 2 more"."""


def read_faces(text: str) -> Faces:
    """Faces as people list them: "6,5,3" or "6 5 3"."""
    parts = [part for part in re.split(r"[\s,;]+", plain(text)) if part]
    for part in parts:
        if not re.fullmatch(r"[0-9]{1,4}", part):
            raise InputError(f"'{part}' is not the face of a die")
    return tuple(map(int, parts))


def new_seed() -> int:
    return SystemRandom().randrange(1 << 31)


class Dice(ABC):
    never: Collection[str]
    """The roles of the players, who keep their own sheets and dice."""

    @abstractmethod
    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "") -> Chance[T]: ...


class TableDice(Dice):
    """Typed steps as typed, and the others rolled, each from a stream of its own.

    `only` limits rolling to the named steps, and `never` names roles whose dice are not ours to roll; such
    steps wait. `rerolls` counts how often a step has been rolled again. A player's own sheet may differ from
    ours, so what the roles in `never` call out is not held to our number of dice.
    """

    def __init__(
        self,
        seed: int | None = None,
        typed: Mapping[str, Typed] | None = None,
        *,
        only: Collection[str] | None = None,
        never: Collection[str] = (),
        rerolls: Mapping[str, int] | None = None,
    ) -> None:
        self.seed = new_seed() if seed is None else seed
        self.typed = typed or {}
        self.only = only
        self.never = never
        self.rerolls = rerolls or {}
        self.steps: dict[str, Step] = {}

    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "") -> Chance[T]:
        step = Step(name, by, throw.call(), say, throw.count_name, throw.ticks)
        typed = self.typed.get(name)
        source = "skipped" if typed and typed.skip else "typed"
        if typed is None:
            allowed = self.only is None or name in self.only or throw.count == 0
            if by in self.never or not allowed:
                return self._wait(step)
            typed, source = Typed(throw.roll(Random(f"{self.seed}/{name}/{self.rerolls.get(name, 0)}"))), "rolled"
        faces = typed.faces or ()
        step = step._replace(faces=faces, marks=throw.marks(faces))
        try:
            reading = typed.reading(throw.as_called(typed.faces, typed.called) if by in self.never else throw)
        except InputError as error:
            return self._wait(step._replace(problem=str(error)))
        self.steps.setdefault(name, step._replace(source=source, reading=throw.tell(reading)))
        return Chance.sure(reading)

    def _wait(self, step: Step) -> Chance[T]:
        if step.problem or step.name not in self.steps:
            self.steps[step.name] = step
        return Chance({})


class ExactDice(Dice):
    """Every outcome. Typed steps are taken as given, up to the first step that is not typed."""

    def __init__(self, typed: Mapping[str, Typed] | None = None, *, never: Collection[str] = ()) -> None:
        self._typed = typed or {}
        self.never = never
        self._given: set[str] = set()
        self._open = False
        self.unthrown: dict[str, int] = {}
        """For each player with a step that is not typed, the most dice that we take one to have."""

    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "") -> Chance[T]:
        typed = self._typed.get(name)
        if typed is None or (self._open and name not in self._given):
            if by in self.never:
                self.unthrown[by] = max(self.unthrown.get(by, 0), throw.count)
            self._open = self._open or throw.count > 0
            return throw.odds()
        self._given.add(name)
        try:
            return Chance.sure(typed.reading(throw.as_called(typed.faces, typed.called) if by in self.never else throw))
        except InputError as error:
            raise InputError(f"Step {name}: {error}.", name) from error
