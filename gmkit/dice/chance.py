"""Outcomes with their probabilities."""

from __future__ import annotations

from collections.abc import Callable, ItemsView, Mapping
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
V = TypeVar("V")

_LOOP_LEFT_OVER = 1e-12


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
            for later, q in follow(outcome)._odds.items():
                odds[later] = odds.get(later, 0.0) + p * q
        return Chance(odds)

    def both(self, other: Chance[U], combine: Callable[[T_co, U], V]) -> Chance[V]:
        """Combine with an independent chance."""
        odds: dict[V, float] = {}
        others = other._odds.items()
        for mine, p in self._odds.items():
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
            if sum(left.values()) < _LOOP_LEFT_OVER:
                return Chance(finished)
            number += 1
            running = Chance(left).then(advance)

    def __repr__(self) -> str:
        return f"Chance({dict(self._odds)!r})"
