import pytest

from gmkit.errors import RuleError
from tests.systems.cpr.cases import chance, result


@pytest.mark.parametrize(
    ("left", "state"), [(45, "Unhurt"), (23, "Lightly wounded"), (22, "Seriously wounded"), (0, "Mortally wounded")]
)
def test_hit_points_round_up_and_serious_wounds_start_below_the_threshold(left, state):
    assert result("hit-points", body=7, will=6, hp_left=left) == {"hp": 45, "threshold": 23, "state": state}


@pytest.mark.parametrize(
    ("inputs", "survives"),
    [
        ({"body": 6}, 0.5),
        ({"body": 14}, 0.9),
        ({"body": 6, "penalty": 1, "conditions": "whiplash, broken leg"}, 0.3),
        ({"body": 2, "penalty": 4}, 0),
    ],
)
def test_a_death_save_must_be_under_body_and_a_ten_fails(inputs, survives):
    assert chance("death-save", "survives", **inputs) == pytest.approx(survives)


@pytest.mark.parametrize(("state", "dv"), [("lightly", 10), ("seriously", 13), ("mortally", 15)])
def test_stabilising_is_against_the_wound_state(state, dv):
    assert result("stabilize", base=10, target_wounds=state)["dv"] == dv


def test_mending_takes_the_skills_that_the_injury_allows():
    assert result("treat", base=10, injury="broken leg", care="treatment")["dv"] == 15
    assert result("treat", base=10, injury="broken leg", care="treatment", skill="surgery")["dv"] == 13
    for inputs, message in [
        ({"injury": "lost eye"}, "has no quick fix"),
        ({"injury": "broken leg", "skill": "first aid"}, "takes Paramedic"),
        ({"injury": "broken leg", "care": "treatment", "on_self": True}, "someone else"),
    ]:
        with pytest.raises(RuleError, match=message):
            result("treat", base=10, **inputs)


def test_rest_heals_body_a_day_once_stabilised():
    assert result("healing", body=6, days=3)["healed"] == 18
    assert result("healing", body=6, days=3, hp_lost=13) == {"healed": 13, "days_to_full": 3}
    with pytest.raises(RuleError, match="stabilised"):
        result("healing", body=6, stabilized=False)


def test_rent_and_sleeping_rough():
    assert result("upkeep", lifestyle="fresh food", housing="studio", months=2) == {"cost": 6000}
    assert chance("sleep", "fatigued", base=10, housing="street") == pytest.approx(0.5)
    assert chance("sleep", "fatigued", base=0, housing="vehicle with a bed") == 0
    assert chance("sleep", "fatigued", base=20, housing="studio", crowded=True) == 1
