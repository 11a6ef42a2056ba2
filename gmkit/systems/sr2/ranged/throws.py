"""Throws for the rules that look at an attack's dice a second time."""

from random import Random

from gmkit.dice import Chance, Faces
from gmkit.errors import InputError
from gmkit.systems.sr2.throws import OpenDice, Risked, reaches, successes_text


class Shown(OpenDice[Faces | None]):
    """The faces as they lie on the table. None where there are none to see: for odds, or after a called count."""

    ticks = Risked.ticks

    def __init__(self, count: int, tn: int, needed: bool = False) -> None:
        super().__init__(count, tn)
        self.needed = needed
        if needed:
            self.count_name = ""

    def read(self, faces: Faces) -> Faces:
        self.check_faces(faces)
        return faces

    def from_count(self, count: int, ticks: frozenset[str]) -> Faces | None:
        if self.needed and count:
            raise InputError("needs the faces, not a count")
        return None

    def odds(self) -> Chance[Faces | None]:
        return Chance.sure(None)

    def tell(self, reading: Faces | None) -> str:
        good = [face for face in reading or () if face >= self.tn]
        return successes_text(len(good)) + (f", best {max(good)}" if good else "")


def roll_under(throw: OpenDice[int], stream: Random, ceiling: int) -> Faces:
    """Roll dice that are all known to have missed `ceiling`."""
    one = Shown(1, ceiling)
    faces: list[int] = []
    while len(faces) < throw.count:
        faces += [face for face in one.roll(stream) if face < ceiling]
    return tuple(faces)


class BestFailed(OpenDice[int]):
    """The best of some dice that all missed their target number."""

    count_name = "best die"

    def roll(self, stream: Random) -> Faces:
        return roll_under(self, stream, self.tn)

    def read(self, faces: Faces) -> int:
        self.check_faces(faces)
        return self.from_count(max(faces, default=1), frozenset())

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not 0 <= count < self.tn:
            raise InputError(f"a throw that missed TN {self.tn} has no die of {count}")
        return max(1, count)

    def odds(self) -> Chance[int]:
        below = [0.0, *(((1 - reaches(face)) / (1 - reaches(self.tn))) ** self.count for face in range(2, self.tn + 1))]
        return Chance({face: p for face in range(1, self.tn) if (p := below[face] - below[face - 1]) > 0})

    def tell(self, reading: int) -> str:
        return f"best {reading}"
