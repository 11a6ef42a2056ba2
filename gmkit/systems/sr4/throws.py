"""A handful of Shadowrun 4 dice: 5s and 6s are hits, and 1s on half of them are a glitch."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self

from gmkit.dice import NEGLIGIBLE, Chance, Faces, Hits, Throw, add_up, binomial
from gmkit.text import counted

HIT = 5


class Roll(NamedTuple):
    hits: int
    glitched: bool = False

    @property
    def critical(self) -> bool:
        return self.glitched and not self.hits

    @property
    def glitch(self) -> str:
        return "critical" if self.critical else "glitch" if self.glitched else "none"

    def __str__(self) -> str:
        return told(self.hits, self.glitch)


def told(hits: int, glitch: str) -> str:
    return counted(hits, "hit") + {"none": "", "glitch": ", glitch", "critical": ", critical glitch"}[glitch]


class Pool(Throw[Roll]):
    """Faces up to `low` count toward a glitch. The odds tell glitches apart only with `glitches`."""

    ticks: tuple[str, ...] = ("glitch",)

    def __init__(self, count: int, *, explode: bool = False, glitches: bool = False, low: int = 1) -> None:
        super().__init__(count)
        self.explode, self.glitches, self.low = explode, glitches, low

    @property
    def _hits(self) -> Hits:
        return Hits(self.count, HIT, explode=self.explode)

    def roll(self, stream: Random) -> Faces:
        return self._hits.roll(stream)

    def as_called(self, faces: Faces | None, called: int | None) -> Self:
        theirs = super().as_called(faces, called)
        theirs.count = self._hits.as_called(faces, called).count
        return theirs

    def read(self, faces: Faces) -> Roll:
        hits = self._hits.read(faces)
        lows = sum(face <= self.low for face in faces[: self.count])
        return Roll(hits, 0 < self.count <= 2 * lows)

    def from_count(self, count: int, ticks: frozenset[str]) -> Roll:
        return Roll(self._hits.from_count(count, ticks), "glitch" in ticks)

    def odds(self) -> Chance[Roll]:
        if not self.glitches or not self.count:
            return _plain_odds(self.count, self.explode)
        return _odds_with_glitches(self.count, self.explode, self.low)

    def call(self) -> str:
        return super().call() + (", 6s again" if self.explode else "")

    def marks(self, faces: Faces) -> tuple[str, ...]:
        return tuple(
            "good" if face >= HIT else "bad" if face <= self.low and place < self.count else ""
            for place, face in enumerate(faces)
        )


@lru_cache(maxsize=512)
def _plain_odds(dice: int, explode: bool) -> Chance[Roll]:
    return Chance({Roll(hits): p for hits, p in Hits(dice, HIT, explode=explode).odds().items()})


@lru_cache(maxsize=512)
def _odds_with_glitches(dice: int, explode: bool, low: int) -> Chance[Roll]:
    odds: dict[tuple[int, bool], float] = {}
    for first, p in binomial(dice, 1 / 3).items():
        glitch = sum(q for count, q in binomial(dice - first, low / 4).items() if 2 * count >= dice)
        for more, q in _chained(first) if explode else [(0, 1.0)]:
            for glitched, share in ((False, 1 - glitch), (True, glitch)):
                odds[first + more, glitched] = odds.get((first + more, glitched), 0.0) + p * q * share
    return Chance({Roll(*roll): p for roll, p in odds.items() if p > NEGLIGIBLE})


def _chained(hits: int) -> Iterator[tuple[int, float]]:
    """The further hits that the Rule of Six brings. Any hit is followed by another one time in six."""
    more, p = 0, (5 / 6) ** hits
    while p > NEGLIGIBLE or more < hits / 5:
        yield more, p
        more += 1
        p *= (hits + more - 1) / more / 6


class CappedPool(Pool):
    """A spell cast with Edge: the hits stop at `cap`, but for those of the last `free` dice."""

    def __init__(self, count: int, cap: int, free: int) -> None:
        super().__init__(count, explode=True)
        self.cap, self.free = cap, free

    def read(self, faces: Faces) -> Roll:
        roll = super().read(faces)
        is_free = [place >= self.count - self.free for place in range(self.count)]
        for place, face in enumerate(faces):
            if face == self.sides:
                is_free.append(is_free[place])
        free = sum(face >= HIT and escapes for face, escapes in zip(faces, is_free, strict=True))
        return roll._replace(hits=min(self.cap, roll.hits - free) + free)

    def odds(self) -> Chance[Roll]:
        capped = Hits(self.count - self.free, HIT, explode=True).odds().map(lambda hits: min(self.cap, hits))
        free = Hits(self.free, HIT, explode=True).odds()
        return Chance({Roll(hits): p for hits, p in add_up(dict(capped.items()), dict(free.items())).items()})
