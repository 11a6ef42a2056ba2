from collections import Counter

import pytest

from gmkit.systems.sr4.throws import CappedPool, Pool, Roll
from tests.twins import assert_same_odds, brute_force


def every_explosion(throw, depth):
    """The odds of an exploding throw, by reading each list of faces of up to `depth` more dice."""
    odds = Counter()

    def extend(faces, p):
        if len(faces) == throw.count + faces.count(6):
            odds[throw.read(faces)] += p
        elif throw.count + faces.count(6) <= throw.count + depth:
            for face, ways in ((1, 1), (3, 3), (5, 1), (6, 1)):
                extend((*faces, face), p * ways / 6)

    extend((), 1.0)
    return odds


@pytest.mark.parametrize("count", range(6))
@pytest.mark.parametrize("low", [1, 2])
def test_hits_and_glitches_match_brute_force(count, low):
    throw = Pool(count, glitches=True, low=low)
    assert_same_odds(throw.odds(), brute_force(throw))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_exploding_hits_and_glitches_match_brute_force(count):
    throw = Pool(count, explode=True, glitches=True)
    assert_same_odds(throw.odds(), every_explosion(throw, 14), within=1e-9)


def test_a_capped_pool_matches_brute_force():
    throw = CappedPool(3, cap=1, free=1)
    expected = Counter()
    for roll, p in every_explosion(throw, 14).items():
        expected[Roll(roll.hits)] += p
    assert_same_odds(throw.odds(), expected, within=1e-9)


@pytest.mark.parametrize("count", [40, 130])
def test_large_exploding_pools_lose_nothing(count):
    found = Pool(count, explode=True, glitches=True).odds()
    assert found.mean(lambda roll: 1) == pytest.approx(1, abs=1e-11)
    assert found.mean(lambda roll: roll.hits) == pytest.approx(count * 0.4)
