"""The game's throws: the check's d10, the plain d10, damage dice, and a figure that a player states."""

import re
from copy import copy
from math import comb
from random import Random
from typing import NamedTuple, Self

from gmkit.dice import Chance, Faces, Sum, Throw
from gmkit.errors import InputError
from gmkit.text import signed

NATURAL_1 = "natural 1"
TWO_SIXES = "two 6s"
MOST_DAMAGE_DICE = 30
_MOST_CALLED = 500
_D10 = range(1, 11)

_SIX_SIDED = re.compile(r"([0-9]{0,4}) ?[dD] ?6?")


class Roll(NamedTuple):
    total: int
    fumble: bool = False


def _kept_odds(keep: int) -> dict[int, float]:
    """One d10, or the higher (`keep` 1) or lower (-1) of two."""
    return {face: (10 + keep * (2 * face - 11)) / 100 for face in _D10}


def _kept(faces: Faces, keep: int) -> int:
    return max(faces[:2]) if keep > 0 else min(faces[:2]) if keep < 0 else faces[0]


class D10(Throw[Roll]):
    """A check: `plus` and a d10 that explodes or fumbles once. The extra die follows the first dice.

    With `missing`, the name of an input that was left out, the base is unknown and only a called total will do.
    """

    count_name = "total"
    ticks = (NATURAL_1,)

    def __init__(
        self, plus: int, *, keep: int = 0, fumbles: bool = True, missing: str = "", dv: int | None = None
    ) -> None:
        super().__init__(2 if keep else 1, 10)
        self.plus, self.keep, self.fumbles, self.missing, self.dv = plus, keep, fumbles, missing, dv

    def but(self, *, keep: int | None = None, fumbles: bool | None = None) -> "D10":
        keep, fumbles = self.keep if keep is None else keep, self.fumbles if fumbles is None else fumbles
        return D10(self.plus, keep=keep, fumbles=fumbles, missing=self.missing, dv=self.dv)

    def _extra(self, face: int) -> int:
        """The sign of the extra die after this face; 0 for none."""
        return 1 if face == 10 else -1 if face == 1 and self.fumbles else 0

    def _need_base(self) -> None:
        if self.missing:
            option = self.missing.replace("_", "-")
            raise InputError(f"The base (--{option}) is needed, unless the total is called out.", self.missing)

    def roll(self, stream: Random) -> Faces:
        self._need_base()
        # The second die of two is drawn last, so that adding it keeps the first die and the extra one.
        first, extra, second = (stream.randint(1, 10) for _ in range(3))
        faces = (first, second) if self.keep else (first,)
        return (*faces, extra) if self._extra(_kept(faces, self.keep)) else faces

    def read(self, faces: Faces) -> Roll:
        if self.missing:
            raise InputError(f"needs the total, or else the base (--{self.missing.replace('_', '-')})")
        sign = self._extra(_kept(faces, self.keep)) if len(faces) >= self.count else 0
        self.check(faces, self.count + abs(sign))
        return Roll(self.plus + _kept(faces, self.keep) + sign * faces[-1], sign < 0)

    def from_count(self, count: int, ticks: frozenset[str]) -> Roll:
        die, one = count - self.plus, NATURAL_1 in ticks
        if self.missing:
            if abs(count) > _MOST_CALLED:
                raise InputError(f"a check cannot total {count}")
            return Roll(count, one and self.fumbles)
        if not (-9 if self.fumbles else 1) <= die <= (1 if one else 20):
            raise InputError(f"{self._sum()} cannot total {count}" + (" on a natural 1" if one else ""))
        return Roll(count, self.fumbles and (one or die < 1))

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = copy(self)
        if called is not None:
            theirs.missing = "base"
        return theirs

    def skipped(self) -> Roll:
        return Roll(0)

    def odds(self) -> Chance[Roll]:
        self._need_base()
        odds = {}
        for face, p in _kept_odds(self.keep).items():
            if sign := self._extra(face):
                for extra in _D10:
                    odds[Roll(self.plus + face + sign * extra, sign < 0)] = p / 10
            else:
                odds[Roll(self.plus + face)] = p
        return Chance(odds)

    def _sum(self) -> str:
        dice = {1: "higher of 2d10 ", -1: "lower of 2d10 ", 0: "1d10"}[self.keep]
        return (dice + "+base" * bool(self.missing) + (signed(self.plus) if self.plus else "")).strip()

    def call(self) -> str:
        return self._sum() + ("" if self.dv is None else f" v DV {self.dv}")

    def tell(self, reading: Roll) -> str:
        return f"{reading.total}, a critical failure" if reading.fumble else str(reading.total)

    def marks(self, faces: Faces) -> tuple[str, ...]:
        if len(faces) < self.count:
            return super().marks(faces)
        kept = _kept(faces, self.keep)
        tone = ("", "good", "bad")[self._extra(kept)]
        return tuple(tone if place in (faces.index(kept), self.count) else "" for place in range(len(faces)))


class LowD10(Throw[int]):
    """A d10 that neither explodes nor fumbles, for rolls where low is good. Skipped, it reads 0."""

    count_name = "die"

    def __init__(self, keep: int = 0) -> None:
        super().__init__(2 if keep else 1, 10)
        self.keep = keep

    def read(self, faces: Faces) -> int:
        self.check(faces, self.count)
        return _kept(faces, self.keep)

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        self.check((count,), 1)
        return count

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        return self

    def skipped(self) -> int:
        return 0

    def odds(self) -> Chance[int]:
        return Chance(_kept_odds(self.keep))

    def call(self) -> str:
        return {1: "higher of 2d10", -1: "lower of 2d10", 0: "1d10"}[self.keep]


class Plain(Sum):
    """Dice that are the same on every sheet, such as a roll on a table. Skipped, they read 0."""

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        return self

    def skipped(self) -> int:
        return 0


class Hurt(NamedTuple):
    total: int
    sixes: bool = False
    """Two or more."""


class Damage(Throw[Hurt]):
    count_name = "total"
    ticks = (TWO_SIXES,)
    _any_dice = False

    def read(self, faces: Faces) -> Hurt:
        self.check(faces, self.count)
        return Hurt(sum(faces), faces.count(6) >= 2)

    def from_count(self, count: int, ticks: frozenset[str]) -> Hurt:
        sixes = TWO_SIXES in ticks
        least, most = (2 if sixes else 1, _MOST_CALLED) if self._any_dice else (self.count, 6 * self.count)
        if not least + 10 * sixes <= count <= most:
            raise InputError(f"{self.call()} cannot total {count}" + (" with two 6s" if sixes else ""))
        # With at most one 6, the dice reach 5 each and 1 more.
        return Hurt(count, sixes or (not self._any_dice and count > 5 * self.count + 1))

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = copy(self)
        theirs._any_dice = True
        theirs.count = len(faces) if faces else self.count
        return theirs

    def skipped(self) -> Hurt:
        return Hurt(0)

    def odds(self) -> Chance[Hurt]:
        ways: dict[Hurt, int] = {}
        fives = [1]
        for others in range(self.count + 1):
            # `fives[n]` counts how the dice that are not 6s can total `others + n`.
            sixes = self.count - others
            places, least = comb(self.count, sixes), 6 * sixes + others
            for above, count in enumerate(fives):
                hurt = Hurt(least + above, sixes >= 2)
                ways[hurt] = ways.get(hurt, 0) + places * count
            fives = [sum(fives[max(0, n - 4) : n + 1]) for n in range(len(fives) + 4)]
        every = 6**self.count
        return Chance({hurt: count / every for hurt, count in ways.items()})

    def call(self) -> str:
        return f"{self.count}d6"

    def tell(self, reading: Hurt) -> str:
        return f"{reading.total}, with two 6s" if reading.sixes else str(reading.total)

    def marks(self, faces: Faces) -> tuple[str, ...]:
        return tuple("good" if face == 6 else "" for face in faces)


class Stated(Throw[int]):
    """No dice: a figure that a player reads off their own sheet. Unanswered, it reads -1."""

    def __init__(self, name: str) -> None:
        super().__init__(0)
        self.count_name = name

    def read(self, faces: Faces) -> int:
        if faces:
            raise InputError(f"needs the {self.count_name}, not dice")
        return -1

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not 0 <= count <= _MOST_CALLED:
            raise InputError(f"{self.count_name} cannot be {count}")
        return count

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        return self

    def skipped(self) -> int:
        return -1

    def odds(self) -> Chance[int]:
        return Chance.sure(-1)

    def call(self) -> str:
        return f"their {self.count_name}"

    def tell(self, reading: int) -> str:
        return "not known" if reading < 0 else str(reading)


def read_d6(text: str) -> int:
    """How many dice "3d6" is."""
    found = _SIX_SIDED.fullmatch(text.strip())
    if not found or not 1 <= int(found[1] or 1) <= MOST_DAMAGE_DICE:
        raise InputError(f"'{text}' is not damage dice. Write 1d6 to {MOST_DAMAGE_DICE}d6.")
    return int(found[1] or 1)
