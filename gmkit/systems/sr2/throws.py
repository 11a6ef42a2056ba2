"""Dice against a target number, with the Rule of Six. A face is a die's total: 6, 6, 3 is 15."""

from copy import copy
from random import Random
from typing import NamedTuple, Self, TypeVar

from gmkit.dice import MOST_DICE, Chance, Faces, Throw, binomial
from gmkit.errors import InputError
from gmkit.systems.sr2.unknown import lacks
from gmkit.text import counted

T = TypeVar("T")
LEAST_TN = 2
_HIGHEST_FACE = 200


def reaches(tn: int) -> float:
    """The chance that one die totals `tn` or more. A 1 always fails."""
    sixes, rest = divmod(max(tn, LEAST_TN) - 1, 6)
    return (6 - rest) / 6 * (1 / 6) ** sixes


def successes_text(count: int) -> str:
    return counted(count, "success", "successes")


class OpenDice(Throw[T]):
    """Dice whose sixes are rolled again and added. Those that fail against `tn` may be left out when typed."""

    count_name = "successes"

    def __init__(self, count: int, tn: int) -> None:
        super().__init__(count)
        self.tn = max(tn, LEAST_TN)
        self.lacks = lacks(count, tn)
        self._tn_lacks = lacks(tn)

    def roll(self, stream: Random) -> Faces:
        """Sixes go on even against a low target number, so that the same dice can be read against another."""
        faces = []
        for _ in range(self.count):
            total = stream.randint(1, 6)
            while total % 6 == 0:
                total += (more := stream.randint(1, 6))
                if more < 6:
                    break
            faces.append(total)
        return tuple(faces)

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = copy(self)
        theirs.count = max(self.count, min(len(faces) if faces is not None else called or 0, MOST_DICE))
        return theirs

    def check_faces(self, faces: Faces) -> None:
        for face in faces:
            if not 1 <= face <= _HIGHEST_FACE:
                raise InputError(f"a die cannot total {face}")
        if len(faces) > self.count:
            dice = counted(self.count, "die", "dice")
            raise InputError(f"{len(faces) - self.count} too many ({dice}, {len(faces)} typed)")

    def successes(self, faces: Faces) -> int:
        self.check_faces(faces)
        return sum(face >= self.tn for face in faces)

    def check_count(self, count: int) -> int:
        if not 0 <= count <= self.count:
            raise InputError(f"{counted(self.count, 'die', 'dice')} cannot score {successes_text(count)}")
        return count

    def call(self) -> str:
        return f"{super().call()}, TN {self.tn}" if self.count else f"TN {self.tn}"

    def marks(self, faces: Faces) -> tuple[str, ...]:
        def mark(face: int) -> str:
            if face == 1:
                return "bad"
            return "good" if face >= self.tn and not self._tn_lacks else ""

        return tuple(map(mark, faces))


class Successes(OpenDice[int]):
    """How many dice reach the target number."""

    def read(self, faces: Faces) -> int:
        return self.successes(faces)

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        return self.check_count(count)

    def odds(self) -> Chance[int]:
        return Chance(binomial(self.count, reaches(self.tn)))

    def tell(self, reading: int) -> str:
        return successes_text(reading)


class Roll(NamedTuple):
    successes: int
    disaster: bool = False


DISASTER = Roll(0, True)


class Risked(OpenDice[Roll]):
    """Successes, or a disaster when `ones` of the dice show 1: by the Rule of One, all of them."""

    ticks = ("all 1s",)

    def __init__(self, count: int, tn: int, ones: int | None = None) -> None:
        super().__init__(count, tn)
        self.ones = ones

    def _needed(self) -> int:
        return max(1, min(self.ones or self.count, self.count))

    def read(self, faces: Faces) -> Roll:
        successes = self.successes(faces)
        return DISASTER if faces.count(1) >= self._needed() else Roll(successes)

    def from_count(self, count: int, ticks: frozenset[str]) -> Roll:
        if ticks and count:
            raise InputError(f"all 1s cannot score {successes_text(count)}")
        return DISASTER if ticks else Roll(self.check_count(count))

    def odds(self) -> Chance[Roll]:
        p, needed = reaches(self.tn), self._needed()
        odds = {DISASTER: 0.0}
        for successes, chance in binomial(self.count, p).items():
            failed = self.count - successes
            risk = 0.0
            if failed >= needed:
                ones = binomial(failed, 1.0 if self.tn == LEAST_TN else 1 / 6 / (1 - p))
                risk = sum(q for count, q in ones.items() if count >= needed)
            odds[DISASTER] += chance * risk
            odds[Roll(successes)] = chance * (1 - risk)
        return Chance({roll: chance for roll, chance in odds.items() if chance > 0})

    def tell(self, reading: Roll) -> str:
        if reading.disaster:
            return "all 1s" if self._needed() == self.count else "a fumble"
        return successes_text(reading.successes)
