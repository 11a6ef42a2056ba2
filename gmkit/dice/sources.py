"""Where a rule's dice come from: the table (rolled or typed), or every outcome at once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random, SystemRandom
from typing import Any, NamedTuple, TypeVar

from gmkit.dice.chance import Chance
from gmkit.dice.stopping import check_stop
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
    key: str = ""
    """Its name with the id of the person in place of their number, so that typed dice stay theirs."""
    about: str = ""
    """The role of the target that the actor throws it against, where they throw once for each."""


def read_faces(text: str) -> Faces:
    """Faces as people list them: "6,5,3" or "6 5 3"."""
    parts = [part for part in re.split(r"[\s,;]+", plain(text)) if part]
    for part in parts:
        if not re.fullmatch(r"[0-9]{1,4}", part):
            raise InputError(f"'{part}' is not the face of a die")
    return tuple(map(int, parts))


_seeds: ContextVar[Random | None] = ContextVar("seeds", default=None)


def new_seed() -> int:
    return (_seeds.get() or SystemRandom()).getrandbits(31)


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Within it every new seed follows from this one, so that a whole fight can be repeated."""
    token = _seeds.set(Random(seed))
    try:
        yield
    finally:
        _seeds.reset(token)


class Dice(ABC):
    never: Collection[str]
    """The roles of the players, who keep their own sheets and dice."""
    ids: Mapping[str, str]
    """The id of the combatant in each role."""
    typed: Mapping[str, Typed]

    @abstractmethod
    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "", about: str = "") -> Chance[T]: ...

    def once(self, key: Hashable, throws: Callable[[], Chance[T]]) -> Chance[T]:
        """`throws()`, which exact dice work out only once for all the branches that ask with the same `key`."""
        return throws()

    def is_typed(self, name: str) -> bool:
        """Whether dice were given under this name, as on the command line."""
        return name in self.typed

    def _as_thrown(self, throw: Throw[T], typed: Typed, by: str) -> Throw[T]:
        if by in self.never or throw.lacks:
            return throw.as_called(typed.faces, typed.called)
        return throw


class TableDice(Dice):
    """Typed steps as typed, and the others rolled, each from a stream of its own.

    `only` limits rolling to the named steps, and `never` names roles whose dice are not ours to roll; such
    steps wait. `rerolls` counts how often a step has been rolled again. A player's own sheet may differ from
    ours, so what the roles in `never` call out is not held to our number of dice. `typed`, `only` and
    `rerolls` go by `Step.key`, which is the step's name where there are no `ids`.
    """

    def __init__(
        self,
        seed: int | None = None,
        typed: Mapping[str, Typed] | None = None,
        *,
        only: Collection[str] | None = None,
        never: Collection[str] = (),
        rerolls: Mapping[str, int] | None = None,
        ids: Mapping[str, str] | None = None,
    ) -> None:
        self._seed = seed
        self.typed = typed or {}
        self.only = only
        self.never = never
        self.rerolls = rerolls or {}
        self.ids = ids or {}
        self.steps: dict[str, Step] = {}

    @property
    def seed(self) -> int:
        """Drawn only when it is needed, since many plays roll nothing."""
        if self._seed is None:
            self._seed = new_seed()
        return self._seed

    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "", about: str = "") -> Chance[T]:
        key = self._key(name, about or by)
        call = "own dice" if throw.lacks else throw.call()
        step = Step(name, by, call, say, throw.count_name, throw.ticks, key=key, about=about)
        typed = self.typed.get(key)
        source = "skipped" if typed and typed.skip else "typed"
        if typed is None:
            allowed = self.only is None or key in self.only or (throw.count == 0 and not throw.lacks)
            if by in self.never or not allowed:
                return self._wait(step)
            if throw.lacks:
                raise throw.lacks
            typed, source = Typed(throw.roll(Random(f"{self.seed}/{key}/{self.rerolls.get(key, 0)}"))), "rolled"
        faces, thrown = typed.faces or (), self._as_thrown(throw, typed, by)
        step = step._replace(faces=faces, marks=thrown.marks(faces))
        try:
            reading = typed.reading(thrown)
        except InputError as error:
            return self._wait(step._replace(problem=str(error)))
        self.steps.setdefault(name, step._replace(source=source, reading=throw.tell(reading)))
        return Chance.sure(reading)

    def _key(self, name: str, role: str) -> str:
        if role not in self.ids:
            return name
        first, *numbers = name.split(".")
        # The first target's number is written only before a repeat's: "resist", "resist.1.2".
        if numbers[:1] == role.split(".")[1:] or ("." not in role and len(numbers) > 1 and numbers[0] == "1"):
            numbers = numbers[1:]
        return f"{'.'.join([first, *numbers])}@{self.ids[role]}"

    def _wait(self, step: Step) -> Chance[T]:
        if step.problem or step.name not in self.steps:
            self.steps[step.name] = step
        return Chance({})


class ExactDice(Dice):
    """Every outcome. Typed steps are taken as given, up to the first step that is not typed."""

    def __init__(self, typed: Mapping[str, Typed] | None = None, *, never: Collection[str] = ()) -> None:
        self.typed = typed or {}
        self.never = never
        self._given: set[str] = set()
        self._open = False
        self._worked_out: dict[Hashable, Chance[Any]] = {}
        self.ids = {}

    def once(self, key: Hashable, throws: Callable[[], Chance[T]]) -> Chance[T]:
        key = (key, self._open, len(self._given))  # these decide which typed steps are taken as given
        if key not in self._worked_out:
            self._worked_out[key] = throws()
        return self._worked_out[key]

    def throw(self, name: str, throw: Throw[T], by: str = "", say: str = "", about: str = "") -> Chance[T]:
        check_stop()
        typed = self.typed.get(name)
        if typed is None or (self._open and name not in self._given):
            if throw.lacks:
                raise throw.lacks
            self._open = self._open or throw.count > 0
            return throw.odds()
        self._given.add(name)
        try:
            return Chance.sure(typed.reading(self._as_thrown(throw, typed, by)))
        except InputError as error:
            raise InputError(f"Step {name}: {error}.") from error
