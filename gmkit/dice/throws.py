"""A throw says which dice to roll and what to read from them, for rolled, typed and exact dice alike."""

from abc import ABC, abstractmethod
from copy import copy
from random import Random
from typing import Generic, Self, TypeVar

from gmkit.dice.chance import Chance
from gmkit.dice.pools import binomial, exploding_hits, summed
from gmkit.errors import InputError
from gmkit.text import counted

T = TypeVar("T")
Faces = tuple[int, ...]

MOST_DICE = 200
_MOST_HITS = 4 * MOST_DICE


class Throw(ABC, Generic[T]):
    """One handful of dice and its reading, a `T`. A game adds its own kinds by subclassing."""

    count_name = "hits"
    """What a player calls out in place of the faces; empty where only the faces will do."""
    ticks: tuple[str, ...] = ()
    """What a called-out count cannot tell, such as "natural 1"."""
    lacks: InputError | None = None
    """What is missing, where only the thrower's own sheet gives the number of dice."""

    def __init__(self, count: int, sides: int = 6) -> None:
        if count > MOST_DICE:
            raise InputError(f"{count} dice is past the limit of {MOST_DICE} in one throw.")
        self.count = max(0, count)
        self.sides = sides

    @abstractmethod
    def read(self, faces: Faces) -> T:
        """The reading of these faces. Raises InputError if the throw cannot give them."""

    @abstractmethod
    def odds(self) -> Chance[T]: ...

    def from_count(self, count: int, ticks: frozenset[str]) -> T:
        """The reading when a player calls out only their hits or total."""
        raise InputError("needs the faces, not a count")

    def lacking(self, missing: InputError) -> Self:
        """This throw, of dice that we do not know. It can be called out or skipped; a roll or odds raise `missing`."""
        unknown = copy(self)
        unknown.lacks = missing
        return unknown

    def skipped(self) -> T:
        """The reading when the GM passes over the step."""
        return self.from_count(0, frozenset())

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        """This throw as made by a player, whose own sheet may give them another number of dice than ours."""
        theirs = copy(self)
        theirs.count = len(faces) if faces is not None else max(self.count, min(called or 0, MOST_DICE))
        return theirs

    def roll(self, stream: Random) -> Faces:
        return tuple(stream.randint(1, self.sides) for _ in range(self.count))

    def call(self) -> str:
        """What the GM announces: "7 dice"."""
        return counted(self.count, "die", "dice")

    def tell(self, reading: T) -> str:
        """The reading in words: "3 hits"."""
        return str(reading)

    def marks(self, faces: Faces) -> tuple[str, ...]:
        """For each face: "good", "bad" or ""."""
        return ("",) * len(faces)

    def check(self, faces: Faces, wanted: int) -> None:
        """Refuse an impossible face, or another number of them than `wanted`."""
        for face in faces:
            if not 1 <= face <= self.sides:
                raise InputError(f"a d{self.sides} cannot show {face}")
        if len(faces) != wanted:
            gap = f"needs {wanted - len(faces)} more" if len(faces) < wanted else f"{len(faces) - wanted} too many"
            raise InputError(f"{gap} ({counted(wanted, 'die', 'dice')}, {len(faces)} typed)")


class Hits(Throw[int]):
    """How many dice reach `target`. Exploding top faces are followed by their extra dice, after the pool's."""

    def __init__(self, count: int, target: int, *, explode: bool = False, sides: int = 6) -> None:
        super().__init__(count, sides)
        self.target = target
        self.explode = explode

    def roll(self, stream: Random) -> Faces:
        faces = list(super().roll(stream))
        while len(faces) < self._wanted(tuple(faces)):
            faces.append(stream.randint(1, self.sides))
        return tuple(faces)

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = super().as_called(faces, called)
        if faces and self.explode:
            theirs.count -= faces.count(self.sides)
        return theirs

    def _wanted(self, faces: Faces) -> int:
        wanted = self.count
        for place, face in enumerate(faces):
            if self.explode and face == self.sides and place < wanted:
                wanted += 1
        return wanted

    def read(self, faces: Faces) -> int:
        self.check(faces, self._wanted(faces))
        return sum(face >= self.target for face in faces)

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not 0 <= count <= (_MOST_HITS if self.explode and self.count else self.count):
            raise InputError(f"{self.call()} cannot score {self.tell(count)}")
        return count

    def odds(self) -> Chance[int]:
        if self.explode:
            return Chance(exploding_hits(self.count, self.target, self.sides))
        return Chance(binomial(self.count, (self.sides - self.target + 1) / self.sides))

    def tell(self, reading: int) -> str:
        return counted(reading, "hit")

    def marks(self, faces: Faces) -> tuple[str, ...]:
        return tuple("good" if face >= self.target else "bad" if face == 1 else "" for face in faces)


class Sum(Throw[int]):
    """The total of plain dice, plus a fixed number."""

    count_name = "total"

    def __init__(self, count: int, sides: int = 6, plus: int = 0) -> None:
        super().__init__(count, sides)
        self.plus = plus

    def read(self, faces: Faces) -> int:
        self.check(faces, self.count)
        return sum(faces) + self.plus

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not self.count <= count - self.plus <= self.count * self.sides:
            raise InputError(f"{self.call()} cannot total {count}")
        return count

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = copy(self)
        if called is not None:
            theirs.plus = called - self.count
        return theirs

    def skipped(self) -> int:
        return self.count + self.plus

    def odds(self) -> Chance[int]:
        return Chance({total + self.plus: p for total, p in summed(self.count, self.sides).items()})

    def call(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+d}" if self.plus else "")
