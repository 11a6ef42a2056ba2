"""Outcomes with their probabilities."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, ItemsView, Mapping
from operator import sub
from typing import Generic, TypeVar

from gmkit.dice.pools import add_up
from gmkit.dice.stopping import check_stop

T_co = TypeVar("T_co", covariant=True)
K = TypeVar("K")
U = TypeVar("U")
V = TypeVar("V")

LOOP_LEFT_OVER = 1e-12


class Chance(Generic[T_co]):
    """Hashable outcomes and their probabilities. Equal outcomes merge after every step.

    Dice thrown at the table give one sure outcome, or none while the step still waits for its dice;
    whatever follows from a waiting step is never called. Use each Chance once: twice is two throws.
    """

    __slots__ = ("_odds",)

    def __init__(self, odds: Mapping[T_co, float]) -> None:
        self._odds = odds

    @staticmethod
    def sure(outcome: U) -> Chance[U]:
        return Chance({outcome: 1.0})

    def items(self) -> ItemsView[T_co, float]:
        return self._odds.items()

    def only(self) -> T_co | None:
        """The outcome of dice thrown at the table, or None while a step waits."""
        return next(iter(self._odds), None)

    def mean(self, value: Callable[[T_co], float]) -> float:
        return sum(value(outcome) * p for outcome, p in self._odds.items())

    def map(self, change: Callable[[T_co], U]) -> Chance[U]:
        odds: dict[U, float] = {}
        for outcome, p in self._odds.items():
            changed = change(outcome)
            odds[changed] = odds.get(changed, 0.0) + p
        return Chance(odds)

    def then(self, follow: Callable[[T_co], Chance[U]]) -> Chance[U]:
        odds: dict[U, float] = {}
        for outcome, p in self._odds.items():
            check_stop()
            for later, q in follow(outcome)._odds.items():
                odds[later] = odds.get(later, 0.0) + p * q
        return Chance(odds)

    def both(self, other: Chance[U], combine: Callable[[T_co, U], V]) -> Chance[V]:
        """Combine with an independent chance."""
        odds: dict[V, float] = {}
        others = other._odds.items()
        for mine, p in self._odds.items():
            check_stop()
            for theirs, q in others:
                combined = combine(mine, theirs)
                odds[combined] = odds.get(combined, 0.0) + p * q
        return Chance(odds)

    @staticmethod
    def until(start: U, step: Callable[[U, int], Chance[U]], done: Callable[[U], bool]) -> Chance[U]:
        """Repeat `step(state, round)` from round 1 until `done`. The loop must end with probability 1."""
        finished: dict[U, float] = {}
        running = Chance.sure(start)
        number = 0

        def advance(state: U) -> Chance[U]:
            return step(state, number)

        while True:
            left: dict[U, float] = {}
            for state, p in running.items():
                if done(state):
                    finished[state] = finished.get(state, 0.0) + p
                else:
                    left[state] = p
            if sum(left.values()) < LOOP_LEFT_OVER:
                return Chance(finished)
            number += 1
            running = Chance(left).then(advance)

    def __repr__(self) -> str:
        return f"Chance({dict(self._odds)!r})"


def by_case(chance: Chance[tuple[K, V]], follow: Callable[[K, Chance[V]], Chance[U]]) -> Chance[U]:
    """As `then`, but once for each first half of the outcomes, with the chance of the second half in that case."""
    cases: defaultdict[K, dict[V, float]] = defaultdict(dict)
    for (case, rest), p in chance.items():
        if p:
            cases[case][rest] = p
    odds: dict[U, float] = {}
    for case, rests in cases.items():
        check_stop()
        total = sum(rests.values())
        for later, q in follow(case, Chance({rest: p / total for rest, p in rests.items()})).items():
            odds[later] = odds.get(later, 0.0) + total * q
    return Chance(odds)


def difference(first: Chance[int], second: Chance[int]) -> Chance[int]:
    """One count less another that is independent of it. For many outcomes this is far quicker than `both`."""
    if len(first.items()) <= 1 or len(second.items()) <= 1:
        return first.both(second, sub)
    return Chance(add_up(first._odds, {-count: p for count, p in second.items()}))
