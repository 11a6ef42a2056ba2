"""An attack's dice, for the rules that read their faces a second time."""

from random import Random
from typing import NamedTuple

from gmkit.dice import Chance, Faces
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Play, numbered
from gmkit.systems.sr2.rolls import NO_KARMA, Karma, fumble_ones, reroll_step
from gmkit.systems.sr2.throws import OpenDice, Risked, successes_text
from gmkit.systems.sr2.unknown import lacks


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


class Handful(NamedTuple):
    """The dice of one combat test, as they were thrown."""

    step: str
    dice: int
    tn: int
    say: str
    skill: int | None
    karma: Karma = NO_KARMA
    by: str = ACTOR
    about: str = ""

    def first_throw(self, play: Play) -> Risked:
        return Risked(self.dice, self.tn, fumble_ones(play, self.skill) if self.skill else None)

    def _is_disaster(self, play: Play, faces: Faces) -> bool:
        return bool(faces) and self.first_throw(play).as_called(faces, None).read(faces).disaster

    def standing_faces(self, play: Play, *, needed: bool = False) -> Chance[Faces | None]:
        """The faces after any Karma re-rolls, as far as they are on the table; None if none are.

        A disaster leaves none standing. If they are `needed`, a count of successes will not do.
        """
        say = self.say + (": call out each success's face" if needed else "")

        def read(kept: Faces, rerolls: int) -> Chance[Faces | None]:
            def after(faces: Faces | None) -> Chance[Faces | None]:
                if faces is None:
                    return Chance.sure(kept or None)
                if not rerolls and self._is_disaster(play, faces):
                    return Chance.sure(())
                good = kept + tuple(face for face in faces if face >= self.tn)
                if rerolls == self.karma.rerolls or (not lacks(self.dice) and 0 < self.dice <= len(good)):
                    return Chance.sure(kept + faces)
                return read(good, rerolls + 1)

            step = reroll_step(self.step, rerolls) if rerolls else self.step
            return play.throw(step, Shown(self.dice - len(kept), self.tn, needed), self.by, say, self.about).then(after)

        return read((), 0)


def counted_against(play: Play, tns: list[int]) -> list[str]:
    """For one roll at several targets: the role under which each one's count is kept, or "" where none is needed.

    A player calls out one count for each target number. It stays with one of the targets who have that number, the same
    one in whatever order they stand, so that it is never read against another number.
    """
    if not play.is_player(ACTOR) or len(set(tns)) == 1:
        return [""] * len(tns)
    roles = {numbered(TARGET, number): tn for number, tn in enumerate(tns, 1)}
    by_id = sorted(roles, key=lambda role: play.dice.ids.get(role, role))
    return [next(role for role in by_id if roles[role] == tn) for tn in tns]
