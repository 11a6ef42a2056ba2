from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit.dice.notation import parse
from gmkit.errors import InputError


@pytest.mark.parametrize(
    ("text", "dice", "plus"), [("3D6 + 2", 3, 2), ("d10", 1, 0), ("4D6 - 1", 4, -1), ("2d6−1", 2, -1), ("d%+d4", 2, 0)]
)
def test_dice_as_people_write_them(text, dice, plus):
    roll = parse(text).roll(5)
    assert (len(roll.dice), roll.total - sum(roll.dice)) == (dice, plus)
    assert roll == parse(text).roll(5)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("d66", lambda dice: 10 * dice[0] + dice[1]),
        ("1d6x10", lambda dice: 10 * dice[0]),
        ("2D6 x 1,000", lambda dice: 1000 * sum(dice)),
        ("2W6 × 1.000", lambda dice: 1000 * sum(dice)),
        ("1D6/2", lambda dice: (dice[0] + 1) // 2),
        ("1d6+2*10", lambda dice: dice[0] + 20),
        ("(1d6+2)*10", lambda dice: 10 * dice[0] + 20),
        ("-1d4 - 1d4", lambda dice: -sum(dice)),
        ("4d6kh3", lambda dice: sum(dice) - min(dice)),
        ("4d6dl1", lambda dice: sum(dice) - min(dice)),
        ("2d20kl", min),
        ("8d6>=5", lambda dice: dice.count(5) + dice.count(6)),
        ("8d6 ≥ 5 + 1", lambda dice: dice.count(5) + dice.count(6) + 1),
        ("12d6!>4", lambda dice: dice.count(5) + dice.count(6)),
    ],
)
def test_the_total_follows_from_the_faces(text, total):
    for seed in range(30):
        roll = parse(text).roll(seed)
        assert roll.total == total(roll.dice)


def test_each_six_of_exploding_dice_adds_one_die():
    rolls = [parse("12d6!").roll(seed) for seed in range(30)]
    assert all(len(roll.dice) == 12 + roll.dice.count(6) and roll.total == sum(roll.dice) for roll in rolls)
    assert max(len(roll.dice) for roll in rolls) > 14


def test_a_seed_gives_the_dice_that_it_gave_in_the_first_release():
    assert parse("3d6 - d10 + 2").roll(7) == (10, (3, 2, 4, 1))


@pytest.mark.parametrize(
    "text",
    [
        *("1d6 1d20", "", "7", "0d6", "d0", "3d", "2d6+", "2d6x", "1001d6", "1d6 2", "1d6d8"),
        *("1d6/0", "6/1d6", "1d1!", "2d6kh3", "2d6dl2", "(1d6", "1d6)", "(" * 400 + "d6"),
    ],
)
def test_anything_else_is_an_error_and_not_a_guess(text):
    with pytest.raises(InputError):
        parse(text)


@given(st.text("01236dD+- %x−/()!kh>=", max_size=14) | st.text(max_size=8))
def test_any_text_rolls_one_of_its_totals_or_is_refused(text):
    with suppress(InputError):
        notation = parse(text)
        total, totals = notation.roll(1).total, notation.totals()
        assert totals is None or total in totals
