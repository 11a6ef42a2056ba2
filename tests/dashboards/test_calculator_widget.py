import pytest

import gmkit
from gmkit import systems
from tests.fuzz import tried_calculators

HARDER = '[[override]]\ntable = "difficulty"\nrow = "Easy"\nset = { Threshold = "4" }\n'


def drawn(*names, **inputs):
    return gmkit.widget(*names, **inputs).children[-1].data


def test_it_takes_only_the_inputs_given():
    data = drawn("sr4.ranged", pool=9, defense=3, damage="6P", armor=4, body=3)
    assert [step["call"] for step in data["steps"]] == ["9 dice", "3 dice"]


def test_it_follows_a_pack(tmp_path):
    (tmp_path / "mine.toml").write_text(HARDER)
    data = drawn("sr4.test", packs=[tmp_path / "mine.toml"], pool=4, difficulty="easy")
    assert data["odds"]["summary"][0][0] == f"{(1 / 3) ** 4:.0%}"


def test_an_unknown_input_is_an_error():
    with pytest.raises(gmkit.GmkitError, match="no input 'dize'"):
        gmkit.widget("sr4.test", dize=4)


@pytest.mark.parametrize("system", systems.game_ids())
def test_every_calculator_draws_its_example_and_its_bars_hold_all_the_odds(system):
    sets = list(systems.game(system).sets)
    for name in tried_calculators(systems.ruleset(system, sets)):
        data = drawn(name, rules=sets)
        assert "problem" not in data, name
        bars = (data["odds"] or {}).get("bars")
        if bars:
            assert sum(bar["p"] for bar in bars) == pytest.approx(1), name
            assert len({bar["label"] for bar in bars}) == len(bars) <= 20, name
