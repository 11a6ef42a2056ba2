import itertools
import operator
from collections import Counter

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit.dice import Chance, Hits, Sum, binomial, difference
from gmkit.dice.pools import thinned
from gmkit.errors import InputError
from tests.twins import assert_same_odds, brute_force


def probabilities(die):
    return {outcome: quantity / die.denominator() for outcome, quantity in die.items()}


@pytest.mark.parametrize("throw", [Hits(0, 5), Hits(1, 5), Hits(5, 5), Hits(4, 2), Sum(4), Sum(2, 10, plus=-3), Sum(0)])
def test_odds_equal_brute_force(throw):
    assert_same_odds(throw.odds(), brute_force(throw))


@pytest.mark.parametrize("dice", [1, 3, 20])
def test_exploding_hits_equal_icepool(dice):
    die = icepool.Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=18)
    assert_same_odds(Hits(dice, 5, explode=True).odds(), probabilities(dice @ die))


def test_exploding_hits_equal_reading_every_sequence_of_faces():
    throw, odds, growing = Hits(2, 5, explode=True), {}, {(): 1.0}
    while sum(growing.values()) > 1e-7:
        longer = {
            (*faces, face): p * q for faces, p in growing.items() for face, q in ((1, 4 / 6), (5, 1 / 6), (6, 1 / 6))
        }
        growing = {}
        for faces, p in longer.items():
            try:
                hits = throw.read(faces)
                odds[hits] = odds.get(hits, 0) + p
            except InputError:
                growing[faces] = p
    assert_same_odds(throw.odds(), odds, within=1e-7)


def test_the_largest_exploding_pool_loses_under_1e_12():
    assert sum(p for _, p in Hits(200, 5, explode=True).odds().items()) == pytest.approx(1, abs=1e-12)


@given(st.integers(0, 12), st.integers(0, 12), st.integers(0, 8))
def test_a_chain_of_steps_equals_icepool(attack, defense, soak):
    net = Hits(attack, 5).odds().both(Hits(defense, 5).odds(), lambda a, d: a - d)
    ours = net.then(lambda n: Hits(soak, 5).odds().map(lambda s: max(0, 4 + n - s)) if n > 0 else Chance.sure(0))
    hit = icepool.Die([0, 0, 0, 0, 1, 1])
    theirs = icepool.map(lambda n, s: max(0, 4 + n - s) if n > 0 else 0, attack @ hit - defense @ hit, soak @ hit)
    assert_same_odds(ours, probabilities(theirs))


def test_a_loop_merges_each_round_and_ends():
    def step(state, number):
        return Hits(1, 5).odds().map(lambda hits: (hits, number))

    rounds = Chance.until((0, 0), step, lambda state: state[0] == 1)
    assert rounds.mean(lambda state: state[1]) == pytest.approx(3)


def test_too_many_dice_are_refused():
    with pytest.raises(InputError, match="limit of 200"):
        Hits(201, 5)


@pytest.mark.parametrize("target", range(1, 7))
def test_exploding_hits_equal_adding_the_dice_one_by_one(target):
    one = Counter()
    for sixes, face in itertools.product(range(25), range(1, 6)):
        one[sixes + (face >= target)] += 6.0 ** -(sixes + 1)
    total = Chance.sure(0)
    for _ in range(12):
        total = total.both(Chance(one), operator.add)
    assert_same_odds(Hits(12, target, explode=True).odds(), total)


@pytest.mark.parametrize("second", [{}, {2: 1.0}, {-1: 0.25, 3: 0.75}, binomial(9, 0.3)])
def test_a_difference_equals_taking_every_pair(second):
    first = Chance({0: 0.5, 1: 0.125, 4: 0.375})
    assert_same_odds(difference(first, Chance(second)), first.both(Chance(second), operator.sub))


@pytest.mark.parametrize("p", [0, 0.3, 1])
def test_thinning_equals_throwing_each_count_again(p):
    counts = {0: 0.25, 2: 0.25, 7: 0.5}
    assert_same_odds(dict(enumerate(thinned(counts, p))), Chance(counts).then(lambda dice: Chance(binomial(dice, p))))
