import pytest

from gmkit.campaign import records
from gmkit.rules import Fight


def with_ganger(**figures):
    return {"combatants": [{"name": "Kestrel", "stats": {"body": 3}}, {"name": "Ganger", **figures}]}


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (with_ganger(stats={"agility": 3, "body": "tough", "logic": 2}), "'body' cannot hold \"tough\""),
        (with_ganger(marks={"aim": {}, "prone": {"until": "soon"}}), "'until' cannot hold \"soon\""),
        (with_ganger(weapons=[{"capacity": 3}]), "'weapons' lacks 'name'"),
        (with_ganger(weapons=[{"name": "Knife", "fierd": 3}]), "'weapons' has the unknown key 'fierd'"),
        ({"current": ["c1", "1", ["first"]]}, "'current' cannot hold \"first\""),
        ([], "'the fight' cannot hold []"),
    ],
)
def test_a_record_that_does_not_fit_names_the_place(data, fault):
    with pytest.raises(ValueError) as refused:
        records.load(Fight, data, "the fight")
    assert str(refused.value) == fault


def test_a_whole_number_may_be_saved_with_a_point():
    assert records.load(Fight, with_ganger(stats={"body": 4.0})).combatants[1].stats == {"body": 4}
