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


@pytest.mark.parametrize("text", ["1d6 1d20", "", "7", "0d6", "d0", "3d", "2d6+", "2d6x2", "1001d6", "1d6 2", "1d6d8"])
def test_anything_else_is_an_error_and_not_a_guess(text):
    with pytest.raises(InputError):
        parse(text)


@given(st.text("0123456789dD+- %x−", max_size=14) | st.text(max_size=8))
def test_any_text_rolls_within_its_bounds_or_is_refused(text):
    with suppress(InputError):
        notation = parse(text)
        reach = sum(count * sides for _, count, sides in notation.terms)
        assert abs(notation.roll(1).total - notation.plus) <= reach
