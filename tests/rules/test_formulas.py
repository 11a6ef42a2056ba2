import pytest

from gmkit.errors import InputError
from gmkit.rules.formulas import read_formula

FIGURES = {"Logic": 4, "Resist Torture/Drugs": 3, "Force": 5, "Wardrobe & Style": 2, "Target's Body": 7, "Metres": 12.5}


@pytest.mark.parametrize(
    ("text", "down", "up"),
    [
        ("Logic + Resist Torture/Drugs", 7, 7),
        ("Force/2 − 1", 1, 2),
        ("2 × Force + Wardrobe & Style", 12, 12),
        ("Force x2", 10, 10),
        ("max(Logic, Target's Body) - Force", 2, 2),
        ("1,000 x down(Metres / 10)", 1000, 1000),
        ("(Logic + Force) / 2", 4, 5),
        ("Logic + Luck", None, None),
    ],
)
def test_a_formula_is_worked_out(text, down, up):
    formula = read_formula(text)
    assert (formula.value(FIGURES), formula.value(FIGURES, round_up=True)) == (down, up)


def test_the_working_shows_each_known_figure():
    assert read_formula("Logic + Luck × 2").filled_in(FIGURES) == "Logic 4 + Luck × 2"


@pytest.mark.parametrize("text", ["", "Logic +", "2 ** 99", "Logic.real", "open(1)", "max(1)", "'3'", "_7", "(" * 300])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="is not a sum"):
        read_formula(text)
