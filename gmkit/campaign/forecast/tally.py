"""What many fights came to. It holds only counts, so the order in which they are added makes no difference."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt

_Z_95 = 1.96


@dataclass
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    """By `Result`."""
    rounds: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By the fight's length and its result."""
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By a combatant's id and a fate: "down", "dying", "dead" or "fled". The dying and the dead are down too."""
    any_of: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By a side and a fate: the fights in which anyone of that side met it. "doomed" is dead or dying."""
    damage: Counter[str] = field(default_factory=Counter)
    """By the id of whoever did it."""
    attacks: Counter[str] = field(default_factory=Counter)
    """By the id of whoever made them."""

    @property
    def fights(self) -> int:
        return self.results.total()

    def add(self, more: Tally) -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(more, each.name))

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    @property
    def mean_rounds(self) -> float:
        """Of the fights that were decided, if any were: one that was cut off has no length of its own."""
        decided = {key: count for key, count in self.rounds.items() if key[1] != "undecided"} or self.rounds
        return sum(rounds * count for (rounds, _), count in decided.items()) / max(1, sum(decided.values()))

    def margin(self, count: int) -> float:
        """How far the true chance may lie from `share(count)`, 19 times in 20.

        It is the wider half of Wilson's interval, which does not shrink to nothing at 0% or 100%.
        """
        if not self.fights:
            return 1.0
        share, weight = self.share(count), _Z_95**2 / self.fights
        centre = (share + weight / 2) / (1 + weight)
        half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return abs(centre - share) + half
