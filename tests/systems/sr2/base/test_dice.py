from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import systems
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError
from gmkit.rules import Spend
from gmkit.systems.sr2.throws import Risked, Successes, reaches
from gmkit.systems.sr2.times import read_time
from tests.systems.sr2.gm import calc, keep_karma
from tests.twins import assert_rolls_agree_with_odds, assert_same_odds, brute_force

OPEN_DIE = {face: 6 ** -(face // 6 + 1) for face in range(1, 18) if face % 6} | {19: 6**-3}


@pytest.mark.parametrize("tn", [1, 2, 4, 6, 7, 8, 12, 13, 14])
def test_odds_equal_brute_force(tn):
    for throw in (Successes(3, tn), Risked(3, tn), Risked(3, tn, ones=2), Risked(3, tn, ones=1), Risked(0, tn)):
        assert_same_odds(throw.odds(), brute_force(throw, OPEN_DIE))


def test_six_and_seven_are_equally_hard():
    assert reaches(6) == reaches(7) == pytest.approx(1 / 6)


def test_sixes_keep_chaining():
    class Loaded(Random):
        faces = iter([6, 6, 3])

        def randint(self, low, high):
            return next(self.faces)

    throw = Successes(1, 14)
    faces = throw.roll(Loaded())
    assert (faces, throw.read(faces)) == ((15,), 1)


@pytest.mark.parametrize(
    ("tn", "faces", "count"), [(7, [6], 0), (6, [6], 1), (12, [12, 11], 1), (4, [], 0), (-3, [1, 2], 1)]
)
def test_typed_faces_stand_as_they_are(tn, faces, count):
    assert calc("sr2.test", {"test": faces}, dice=4, tn=tn).result["successes"] == count


@pytest.mark.parametrize(
    ("typed", "cause"), [([4, 4, 4], "1 too many"), ([0], "cannot total 0"), (3, "cannot score 3")]
)
def test_impossible_dice_are_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        calc("sr2.test", {"test": typed}, dice=2, tn=4)


def test_missing_inputs_are_named():
    with pytest.raises(InputError, match="Dice"):
        calc("sr2.test", tn=4)
    with pytest.raises(InputError, match="Target number"):
        calc("sr2.test", dice=4)


def test_all_ones_is_known_from_the_faces_or_a_tick():
    def disaster(typed):
        return calc("sr2.test", {"test": typed}, dice=3, tn=4).result["disaster"]

    assert disaster([1, 1, 1]) and disaster(Typed(called=0, ticks=("all 1s",)))
    assert not disaster([1, 1]) and not disaster([1, 1, 2]) and not disaster(0)


def karma_spent(run):
    return {
        e.resource: sum(f.amount for f in run.effects if f[:2] == e[:2]) for e in run.effects if isinstance(e, Spend)
    }


def test_karma_rerolls_cost_one_then_two_and_a_bought_success_is_lost():
    thrown = {"test": 1, "test-reroll": [4, 1, 1, 1, 1], "test-reroll.2": [5, 5, 1, 2]}
    run = calc("sr2.test", thrown, dice=4, tn=4, karma_dice=2, reroll=2, buy=1)
    assert run.result["successes"] == 5
    assert karma_spent(run) == {"karma": 2 + 1 + 2, "karma burned": 1}


def test_karma_only_averts_a_disaster():
    run = calc("sr2.test", {"test": [1, 1], "test-reroll": 2}, dice=2, tn=4, reroll=2, buy=1)
    assert (run.result["successes"], run.result["disaster"], karma_spent(run)) == (0, False, {"karma": 1})


def test_karma_limits():
    assert calc("sr2.test", {"test": 0}, dice=2, tn=4, buy=1).result["successes"] == 0
    with pytest.raises(RuleError, match="Karma Pool"):
        calc("sr2.test", dice=2, tn=4, karma_dice=3)


def test_odds_of_a_reroll():
    rules = systems.ruleset("sr2")
    odds = rules.calculator("sr2.test").odds(rules, {"dice": 1, "tn": 4, "reroll": 1})
    assert odds.summary[0][1] == pytest.approx(3 / 6 + 2 / 6 / 2)


def test_fumbles_need_only_as_many_ones_as_the_skill():
    def hit(rules):
        thrown = {"attack": [1, 1, 5, 5]}
        return calc("sr2.ranged", thrown, rules, dice=2, pool=2, tn=4, damage="9M", body=3, armor=0).result["hit"]

    assert hit("none") and not hit("fof.fumbles")


def test_defaulting_and_state_move_the_target_number():
    assert calc("sr2.test", dice=4, difficulty="challenging", default="quickness stealth", wounds=1).result["tn"] == 10
    assert calc("sr2.test", dice=4, tn=4, dots=3, sustained=1).result["tn"] == 12


@pytest.mark.parametrize(
    ("mine", "theirs", "resisted", "winner"),
    [
        (3, 1, False, "actor"),
        (2, 2, False, "none"),
        (2, 2, True, "actor"),
        (0, 0, True, "target"),
        (1, 2, True, "target"),
    ],
)
def test_opposed_and_resisted(mine, theirs, resisted, winner):
    run = calc("sr2.opposed", {"test": mine, "opposing": theirs}, dice=6, opposing=4, resisted=resisted)
    assert run.result == {"winner": winner, "net": mine - theirs}
    assert [step.call for step in run.steps] == ["6 dice, TN 4", "4 dice, TN 6"]


@pytest.mark.parametrize(("count", "state", "hours"), [(3, "done", 3), (4, "done", 3), (0, "failed", 10)])
def test_a_task_takes_its_base_time_over_the_successes(count, state, hours):
    result = calc("sr2.task", {"test": count}, dice=5, tn=4, base_time="10 hours").result
    assert (result["state"], result["minutes"]) == (state, hours * 60)


@pytest.mark.parametrize(
    ("text", "minutes"), [("20", 20), ("2h", 120), ("3 Days", 4320), ("1,5 hrs", 90), ("5 mins", 5)]
)
def test_times_as_typed(text, minutes):
    assert read_time(text) == minutes


@given(st.text("0123456789., hdmsinutewk", max_size=10))
def test_any_text_is_a_time_or_an_input_error(text):
    try:
        assert read_time(text) >= 0
    except InputError as error:
        assert "not a time" in str(error)


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("sr2.test", {"dice": 3, "tn": 9, "reroll": 1, "buy": 1}),
        ("sr2.opposed", {"dice": 5, "opposing": 4, "reroll": 1}),
        ("sr2.task", {"dice": 3, "tn": 4, "base_time": "2 days", "threshold": 3}),
        ("sr2.resist", {"damage": "9M", "successes": 3, "dodge": 5, "body": 4, "armor": 5, "resist_reroll": 1}),
        ("sr2.spell", {"spell": "Manaball", "force": 2, "willpower": 3, "targets": ["A, 3", "B, 5"], "reroll": 1}),
        ("sr2.surprise", {"people": ["A, 4, one", "B, 3, two", "C, 5, two"]}),
        ("sr2.conjure", {"force": 4, "conjuring": 4, "charisma": 4}),
        ("sr2.healing", {"boxes": 3, "body": 3, "rested": "9 days"}),
        ("sr2.first-aid", {"boxes": 11, "body": 5, "biotech": 4}),
    ],
)
def test_rolls_agree_with_odds(name, inputs):
    assert_rolls_agree_with_odds(systems.ruleset("sr2"), name, inputs, 200, decide=keep_karma)
