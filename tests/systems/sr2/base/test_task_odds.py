from collections import Counter

import pytest

import gmkit
from gmkit.dice import binomial
from tests.systems.sr2.gm import calc
from tests.twins import assert_same_odds

MINUTES = {0: 600, 1: 600, 2: 300, 3: 180}
"""10 hours, shared among so many successes, to the nearest hour."""


def every_way(hits, minutes, rolls, threshold):
    if not rolls:
        yield ("working", hits, minutes), 1.0
        return
    for count, p in binomial(3, 0.5).items():
        total, taken = hits + count, minutes + MINUTES[count]
        if total >= threshold or not count:
            yield ("done" if count else "failed", total, taken), p
        else:
            yield from ((ending, p * q) for ending, q in every_way(total, taken, rolls - 1, threshold))


@pytest.mark.parametrize(("so_far", "rolls", "threshold"), [(0, 30, 1), (0, 30, 7), (2, 2, 7)])
def test_the_odds_of_a_task_equal_following_every_sequence_of_rolls(so_far, rolls, threshold):
    expected = Counter()
    for ending, p in every_way(so_far, 0, rolls, threshold):
        expected[ending] += p
    odds = gmkit.odds(
        "sr2.task", dice=3, tn=4, base_time="10 hours", hits_so_far=so_far, rolls=rolls, threshold=threshold
    )
    found = {tuple(each["result"][key] for key in ("state", "hits", "minutes")): each["p"] for each in odds["outcomes"]}
    assert_same_odds(found, expected)


@pytest.mark.parametrize(("successes", "carried"), [(0, {}), (1, {"hits_so_far": 1, "rolls_so_far": 1}), (3, {})])
def test_only_an_unfinished_task_can_be_continued(successes, carried):
    run = calc("sr2.task", {"test": successes}, dice=5, tn=4, base_time="10 hours", threshold=3, rolls=1)
    assert run.carry == carried
