"""Closed forms for the distributions of dice pools. The results are cached: never change one."""

from collections.abc import Mapping
from functools import lru_cache
from math import comb

NEGLIGIBLE = 1e-15
"""Where an endless explosion is cut: a term this unlikely leaves a tail well under 1e-12."""


@lru_cache(maxsize=2048)
def binomial(dice: int, p: float) -> Mapping[int, float]:
    """How many of `dice` succeed, each with probability `p`."""
    if p <= 0 or p >= 1:
        return {dice if p >= 1 else 0: 1.0}
    return {k: comb(dice, k) * p**k * (1 - p) ** (dice - k) for k in range(dice + 1)}


@lru_cache(maxsize=512)
def exploding_hits(dice: int, target: int, sides: int) -> Mapping[int, float]:
    """Hits when each top face is a hit and is rolled again.

    Every die is a run of top faces (negative binomial over the pool) that ends on one other face (binomial).
    """
    again = 1 / sides
    tops: dict[int, float] = {}
    p, count = (1 - again) ** dice, 0
    while p > NEGLIGIBLE or count <= dice * again:
        tops[count] = p
        count += 1
        p *= again * (dice + count - 1) / count
    total = add_up(tops, binomial(dice, (sides - target) / (sides - 1)))
    return {hits: q for hits, q in total.items() if q > NEGLIGIBLE}


@lru_cache(maxsize=512)
def summed(dice: int, sides: int) -> Mapping[int, float]:
    """The total of plain dice."""
    if dice <= 1:
        return dict.fromkeys(range(1, sides + 1), 1 / sides) if dice else {0: 1.0}
    return add_up(summed(dice // 2, sides), summed(dice - dice // 2, sides))


def add_up(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """The sum of two independent counts."""
    total: dict[int, float] = {}
    others = second.items()
    for a, p in first.items():
        for b, q in others:
            total[a + b] = total.get(a + b, 0.0) + p * q
    return total
