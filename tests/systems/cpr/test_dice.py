from collections import Counter
from itertools import product
from random import Random

import pytest

from gmkit.errors import InputError
from gmkit.systems.cpr.dice import D10, Damage, Hurt, LowD10, Roll, read_d6
from tests.twins import assert_same_odds, brute_force


@pytest.mark.parametrize("keep", [-1, 0, 1])
@pytest.mark.parametrize("fumbles", [True, False])
def test_the_check_die_matches_brute_force(keep, fumbles):
    die, odds = D10(14, keep=keep, fumbles=fumbles), Counter()
    for *first, extra in product(range(1, 11), repeat=die.count + 1):
        kept = sorted(first)[-1 if keep > 0 else 0]
        faces = (*first, extra) if kept == 10 or (kept == 1 and fumbles) else tuple(first)
        odds[die.read(faces)] += 0.1 ** (die.count + 1)
    assert_same_odds(die.odds(), odds)
    assert {die.read(die.roll(Random(seed))) for seed in range(300)} <= set(odds)


@pytest.mark.parametrize("throw", [*map(Damage, range(1, 6)), *map(LowD10, (-1, 0, 1))])
def test_plain_throws_match_brute_force(throw):
    assert_same_odds(throw.odds(), brute_force(throw))


@pytest.mark.parametrize(("faces", "total"), [((10, 10), 34), ((10, 1), 25), ((1, 10), 5), ((1, 1), 14), ((7,), 21)])
def test_the_extra_die_never_chains(faces, total):
    assert D10(14).read(faces).total == total


@pytest.mark.parametrize(
    ("faces", "why"), [((10,), "needs 1 more"), ((5, 5), "1 too many"), ((10, 10, 3), "1 too many"), ((11,), "show 11")]
)
def test_faces_that_a_check_cannot_give_are_refused(faces, why):
    with pytest.raises(InputError, match=why):
        D10(14).read(faces)


def test_a_called_total_is_a_fumble_by_its_tick_or_by_being_no_more_than_the_base():
    assert D10(14).from_count(12, frozenset()) == Roll(12, True)
    theirs = D10(14).as_called(None, 12)
    assert theirs.from_count(12, frozenset()) == Roll(12, False)
    assert theirs.from_count(12, frozenset(["natural 1"])) == Roll(12, True)
    with pytest.raises(InputError, match="cannot total 40"):
        D10(14).from_count(40, frozenset())


def test_a_called_damage_total_has_two_sixes_by_its_tick_or_by_necessity():
    assert Damage(3).from_count(16, frozenset()) == Hurt(16, False)
    assert Damage(3).from_count(17, frozenset()) == Hurt(17, True)
    assert Damage(3).from_count(13, frozenset(["two 6s"])) == Hurt(13, True)
    with pytest.raises(InputError, match="3d6 cannot total 25"):
        Damage(3).as_called(None, 25).from_count(25, frozenset())
    with pytest.raises(InputError, match="cannot total 12 with two 6s"):
        Damage(3).from_count(12, frozenset(["two 6s"]))


def test_damage_dice_are_read_as_people_type_them():
    assert [read_d6(text) for text in ("3d6", "3D6", "3 d6", "d6", "3d")] == [3, 3, 3, 1, 3]
    for text in ("3", "3d8", "0d6", "99d6", "3d6+1"):
        with pytest.raises(InputError):
            read_d6(text)
