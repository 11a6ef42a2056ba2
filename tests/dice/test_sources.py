import pytest

from gmkit.dice import ExactDice, Hits, Sum, TableDice, Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import InputError


def faces(dice, step, count):
    dice.throw(step, Hits(count, 5))
    return dice.steps[step].faces


def test_a_larger_pool_keeps_its_first_dice_and_the_other_steps():
    small, large = TableDice(7), TableDice(7)
    assert faces(small, "attack", 6) == faces(large, "attack", 9)[:6]
    assert faces(small, "soak", 12) == faces(large, "soak", 12)


def test_rolling_one_step_again_keeps_the_others():
    first, second = TableDice(7), TableDice(7, rerolls={"attack": 1})
    assert faces(first, "attack", 12) != faces(second, "attack", 12)
    assert faces(first, "soak", 12) == faces(second, "soak", 12)


def test_a_step_waits_with_its_dice_shown_and_nothing_follows():
    dice = TableDice(1, only=[])
    assert dice.throw("attack", Hits(7, 5)).then(lambda _: dice.throw("soak", Hits(3, 5))).only() is None
    assert [(step.name, step.call, step.source) for step in dice.steps.values()] == [("attack", "7 dice", "waiting")]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (Typed((6, 5)), "needs 2 more"),
        (Typed((1, 2, 3, 4, 5)), "1 too many"),
        (Typed((1, 2, 3, 7)), "cannot show 7"),
        (Typed(called=5), "4 dice cannot score 5 hits"),
    ],
)
def test_typed_dice_that_do_not_fit_stay_and_say_why(typed, problem):
    dice = TableDice(1, {"test": typed})
    assert dice.throw("test", Hits(4, 5)).only() is None
    assert problem in dice.steps["test"].problem
    assert dice.steps["test"].faces == (typed.faces or ())


def test_a_players_dice_are_never_rolled_and_their_answer_is_believed():
    assert TableDice(1, never=["target"]).throw("soak", Hits(4, 5), "target").only() is None
    answered = TableDice(1, {"soak": Typed(called=6), "initiative": Typed(called=31)}, never=["target"])
    assert answered.throw("soak", Hits(0, 5), "target").only() == 6
    assert answered.throw("initiative", Sum(1, plus=4), "target").only() == 31


def test_odds_take_typed_steps_up_to_the_first_that_is_not():
    dice = ExactDice({"attack": Typed(called=2), "soak": Typed(called=1)})
    assert dict(dice.throw("attack", Hits(4, 5)).items()) == {2: 1}
    assert len(dice.throw("defense", Hits(2, 5)).items()) == 3
    assert len(dice.throw("soak", Hits(3, 5)).items()) == 4


def test_faces_read_as_people_list_them():
    assert read_faces(" 6, 5;3  10,") == (6, 5, 3, 10)
    with pytest.raises(InputError, match="'x'"):
        read_faces("6,x")
