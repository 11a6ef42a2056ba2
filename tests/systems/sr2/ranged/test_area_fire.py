import pytest

from gmkit.errors import RuleError
from tests.systems.sr2.ranged.cases import call, run

BOY, FRIEND = "name=Boy,body=4,willpower=3", "name=L.B.,friend=yes,pool=5,body=6"
KUMAGAI = {"damage": "8M", "dice": 4, "width": 2, "phases": 2, "compensation": 2, "loaded": 40, "targets": [BOY]}


def hose(rolled=None, rules="lemos", **inputs):
    return run("sr2.area-fire", rules, rolled, **KUMAGAI | inputs)


def test_kumagai_covers_the_door():
    first = hose(extra=8, targets=[BOY, FRIEND])
    wanted = {"tn": 7, "needed": 5, "rounds": 13, "dice": 8, "dice_2": 3, "willpower_tn": 9}
    assert first.result | wanted == first.result
    second = hose(extra=12, **first.carry).result
    assert second | {"dice": 10, "willpower_tn": 11, "fired": 30, "left": 10} == second


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"width": 4}, 5),
        ({"width": 3}, 7),
        ({"width": 9}, 5),
        ({"compensation": 9}, 4),
        ({"band": "long", "wounds": 1}, 6 + 3 + 6 - 2 + 1),
        ({"targets": [f"{BOY},showing=head"]}, 11),
    ],
)
def test_target_number(inputs, wanted):
    assert hose(**inputs).result["tn"] == wanted


def test_running_dry_and_timed_bursts():
    assert hose(loaded=4).result["dice"] == 2
    assert not hose(loaded=1).result["hit"]
    assert hose(seconds=1, rate=60).result["rounds"] == 40


@pytest.mark.parametrize("person", ["showing=nothing", "friend=yes,pool=4"])
def test_no_test_without_dice_or_anything_to_hit(person):
    assert hose(targets=[f"{BOY},{person}"]).steps == []


def test_breaking_cover_between_phases():
    pinned = hose({"willpower": 0}, between=True, extra=8)
    assert (call(pinned, "willpower"), pinned.result["hit"]) == ("3 dice, TN 9", False)
    assert [note.text for note in pinned.effects] == ["stays pinned down", "not hit"]
    assert call(hose({"willpower": 1}, between=True, extra=8), "attack") == "8 dice, TN 7"
    waived = hose(between=True, extra=8, intensity_only=True, targets=[f"{BOY},fearless=yes"])
    assert (waived.steps[0].name, waived.steps[0].call) == ("attack", "4 dice, TN 7")
    with pytest.raises(RuleError, match="no pool dice"):
        hose({"willpower": 1}, between=True, targets=[f"{BOY},pool=1"])


def test_it_is_staged_by_successes_and_never_dodged():
    rolled, person = {"attack": 1, "dodge": 2, "resist": 0}, [f"{BOY},dodge=3"]
    assert not hose(rolled, targets=person).result["hit"]
    made = hose(rolled, "lemos,renouf", targets=person)
    assert (made.result["boxes"], call(made, "resist")) == (3, "7 dice, TN 8")
    assert hose({"attack": 2, "resist": 0}).result["boxes"] == 6


@pytest.mark.parametrize(("attack", "rounds", "code"), [(1, 0, None), (3, 1, "8M"), (4, 2, "10M")])
def test_fields_of_fire_suppression(attack, rounds, code):
    inputs = {"weapon": "ak-97", "areas": 2, "wounds": 1, "targets": ["body=4,cover=2"]}
    made = run("sr2.suppression", "fof.suppression", {"attack": attack}, **inputs)
    assert (call(made, "attack"), made.result["rounds_hit"], made.result.get("resist")) == (
        "5 dice, TN 7",
        rounds,
        code,
    )
