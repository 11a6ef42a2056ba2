"""The game's throws: the check's d10, the plain d10, damage dice, and a figure that a player states."""

import re
from copy import copy
from itertools import zip_longest
from random import Random
from typing import NamedTuple, Self

from gmkit.dice import Chance, Faces, Sum, Throw
from gmkit.dice.pools import ways_to_total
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
    if not keep:
        return faces[0]
    return max(faces[:2]) if keep > 0 else min(faces[:2])


class D10(Throw[Roll]):
    """A check: `plus` and a d10 that explodes or fumbles once. The extra die follows the first dice.

    Where it `lacks` the base, `plus` is only the modifiers, and only a called total will do.
    """

    count_name = "total"
    ticks = (NATURAL_1,)
    _any_base = False

    def __init__(self, plus: int, *, keep: int = 0, fumbles: bool = True, dv: int | None = None) -> None:
        super().__init__(2 if keep else 1, 10)
        self.plus, self.keep, self.fumbles, self.dv = plus, keep, fumbles, dv

    def but(self, *, keep: int | None = None, fumbles: bool | None = None) -> Self:
        changed = copy(self)
        if keep is not None:
            changed.keep, changed.count = keep, 2 if keep else 1
        if fumbles is not None:
            changed.fumbles = fumbles
        return changed

    def _extra(self, face: int) -> int:
        """The sign of the extra die after this face; 0 for none."""
        if face == 1 and self.fumbles:
            return -1
        return 1 if face == 10 else 0

    def roll(self, stream: Random) -> Faces:
        # The second die of two is drawn last, so that adding it keeps the first die and the extra one.
        first, extra, second = (stream.randint(1, 10) for _ in range(3))
        faces = (first, second) if self.keep else (first,)
        return (*faces, extra) if self._extra(_kept(faces, self.keep)) else faces

    def read(self, faces: Faces) -> Roll:
        if self.lacks:
            raise InputError("needs the total, or else the base")
        sign = self._extra(_kept(faces, self.keep)) if len(faces) >= self.count else 0
        self.check(faces, self.count + abs(sign))
        return Roll(self.plus + _kept(faces, self.keep) + sign * faces[-1], sign < 0)

    def from_count(self, count: int, ticks: frozenset[str]) -> Roll:
        die, one = count - self.plus, NATURAL_1 in ticks
        if self._any_base:
            if abs(count) > _MOST_CALLED:
                raise InputError(f"a check cannot total {count}")
            return Roll(count, one and self.fumbles)
        if not (-9 if self.fumbles else 1) <= die <= (1 if one else 20):
            raise InputError(f"{self._sum()} cannot total {count}" + (" on a natural 1" if one else ""))
        return Roll(count, self.fumbles and (one or die < 1))

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = copy(self)
        theirs._any_base = called is not None
        return theirs

    def skipped(self) -> Roll:
        return Roll(0)

    def odds(self) -> Chance[Roll]:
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
        return (dice + (signed(self.plus) if self.plus else "")).strip()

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

    def read(self, faces: Faces) -> Hurt:
        self.check(faces, self.count)
        return Hurt(sum(faces), faces.count(6) >= 2)

    def from_count(self, count: int, ticks: frozenset[str]) -> Hurt:
        sixes = TWO_SIXES in ticks
        if not self.count + 10 * sixes <= count <= 6 * self.count or (sixes and self.count < 2):
            raise InputError(f"{self.call()} cannot total {count}" + (" with two 6s" if sixes else ""))
        # With at most one 6, the dice reach 5 each and 1 more.
        return Hurt(count, sixes or count > 5 * self.count + 1)

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        """Faces show how many dice their weapon has. A total does not, so it is held to ours."""
        theirs = copy(self)
        theirs.count = len(faces) if faces else self.count
        return theirs

    def skipped(self) -> Hurt:
        return Hurt(0)

    def odds(self) -> Chance[Hurt]:
        dice, every = self.count, 6**self.count
        no_six, one_six = ways_to_total(dice, 5), [0] * 5 + ways_to_total(dice - 1, 5)
        odds = {}
        for total, (ways, none, one) in enumerate(
            zip_longest(ways_to_total(dice, 6), no_six, one_six, fillvalue=0), dice
        ):
            under_two = none + dice * one  # any of the dice may be the one 6
            if under_two:
                odds[Hurt(total)] = under_two / every
            if ways > under_two:
                odds[Hurt(total, True)] = (ways - under_two) / every
        return Chance(odds)

    def call(self) -> str:
        return f"{self.count}d6"

    def tell(self, reading: Hurt) -> str:
        return f"{reading.total}, with two 6s" if reading.sixes else str(reading.total)

    def marks(self, faces: Faces) -> tuple[str, ...]:
        return tuple("good" if face == 6 else "" for face in faces)


class Stated(Throw[int]):
    """No dice: a figure that a player reads off their own sheet. Unanswered, it reads -1."""

    def __init__(self, name: str, least: int = 0, most: int = 100) -> None:
        super().__init__(0)
        self.count_name, self.least, self.most = name, least, most

    def read(self, faces: Faces) -> int:
        if faces:
            raise InputError(f"needs the {self.count_name}, not dice")
        return -1

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not self.least <= count <= self.most:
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
