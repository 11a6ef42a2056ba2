"""Closed forms for the distributions of dice pools. The results are cached: never change one."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, count, repeat
from math import comb
from operator import mul, sub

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

    The chance of k hits is the coefficient of x^k in ((misses + others * x) / (sides - x)) ^ dice, where `others` are
    the faces that hit and stop. Its derivative gives each from the two before it. Whole numbers keep that exact.
    """
    if target <= 1:  # every die ends on a hit
        return {dice + tops: p for tops, p in exploding_hits(dice, sides, sides).items()}
    misses = min(target, sides) - 1
    weight = (sides - 1 - misses) * sides
    odds: dict[int, float] = {}
    before, ways, every = 0, misses**dice, sides**dice
    for hits in count():
        p = ways / every
        if p > NEGLIGIBLE:
            odds[hits] = p
        elif odds:
            break
        following = (dice * (weight + misses) - (weight - misses) * hits) * ways + weight * (hits - 1) * before
        before, ways, every = ways, following // (misses * (hits + 1)), every * sides
    return odds


def ways_to_total(dice: int, sides: int) -> list[int]:
    """In how many ways plain dice give their least total, one more, and so on."""
    ways, blanks = [1], [0] * sides
    for _ in range(dice):
        up_to = list(accumulate(ways + blanks[1:]))
        ways = list(map(sub, up_to, blanks + up_to))
    return ways


@lru_cache(maxsize=512)
def summed(dice: int, sides: int) -> Mapping[int, float]:
    """The total of plain dice."""
    if dice <= 1:
        return dict.fromkeys(range(1, sides + 1), 1 / sides) if dice else {0: 1.0}
    return add_up(summed(dice // 2, sides), summed(dice - dice // 2, sides))


def add_up(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """The sum of two independent counts, each of which has few gaps."""
    if len(first) < len(second):
        first, second = second, first
    if not second:
        return {}
    # The shorter row slides along the longer one, back to front, so that the multiplying runs at the speed of C.
    sliding = _as_row(second)[::-1]
    width = len(sliding)
    fixed = [0.0] * (width - 1) + _as_row(first)
    least = min(first) + min(second)
    sums = [sum(map(mul, fixed[at : at + width], sliding)) for at in range(len(fixed))]
    return {total: p for total, p in enumerate(sums, least) if p}


def thinned(odds: Mapping[int, float], p: float) -> list[float]:
    """How many of a count of dice go on to succeed, each with probability `p`: the chances of 0, 1, 2 and so on."""
    miss = 1 - p
    row: list[float] = []
    for dice in range(max(odds, default=-1), -1, -1):  # Horner's rule: each pass gives the row one more die
        carried = odds.get(dice, 0.0)
        for at, chance in enumerate(row):
            row[at] = miss * chance + carried
            carried = p * chance
        row.append(carried)
    return row


def _as_row(odds: Mapping[int, float]) -> list[float]:
    return list(map(odds.get, range(min(odds), max(odds) + 1), repeat(0.0)))
