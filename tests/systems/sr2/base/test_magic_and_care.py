import pytest

from gmkit.errors import InputError, RuleError
from gmkit.rules import Harm
from tests.systems.sr2.gm import calc

DAY = 24 * 60


def cast(thrown, **more):
    inputs = {"spell": "Power Missile", "force": 5, "magic": 6, "willpower": 6, "targets": ["Guard, 3, 4"]} | more
    return calc("sr2.spell", {"drain": 0} | thrown, **inputs)


@pytest.mark.parametrize(
    ("hits", "saved", "works", "boxes"), [(2, 3, False, 0), (2, 2, True, 3), (4, 1, True, 6), (0, 0, False, 0)]
)
def test_a_spell_is_resisted(hits, saved, works, boxes):
    result = cast({"cast": hits, "resist": saved}).result
    assert (result["works"], result["boxes"], result["drain"]) == (works, boxes, 3)


def test_the_dice_of_a_spell():
    run = cast({"cast": 1}, pool=2, drain_pool=1, sustained=1, targets=["Guard, 3, 4, defense=2"])
    assert [step.call for step in run.steps] == ["7 dice, TN 6", "6 dice, TN 5", "7 dice, TN 3"]


def test_drain_is_harder_after_all_ones_and_physical_above_magic():
    assert cast({"cast": [1] * 5}).result["drain_code"] == "5M Stun"
    assert Harm("actor", 1, "physical") in cast({"cast": 0, "drain": 3}, magic=4).effects


def test_an_area_spell_reads_one_roll_against_each():
    area = {"spell": "Manaball", "targets": ["A, 3", "B, 5"]}
    run = cast({"cast": [3, 3, 4, 5], "resist": 0, "resist.2": 0}, **area)
    assert run.result["targets"] == [{"name": "A", "boxes": 10}, {"name": "B", "boxes": 3}]
    with pytest.raises(InputError, match="faces"):
        cast({"cast": 4}, **area)


def test_what_a_spell_may_not_do():
    with pytest.raises(RuleError, match="Magic rating"):
        cast({}, pool=7)
    with pytest.raises(RuleError, match="area"):
        cast({}, targets=["A, 3, 3", "B, 5, 5"])


def test_a_damaging_manipulation_meets_impact():
    own = {"spell": "", "kind": "manipulation", "damage": "M", "drain": "[(F/2)+1]S", "targets": ["A, 3, 4, armor=2"]}
    assert [step.call for step in cast({"cast": 2}, **own).steps][:2] == ["5 dice, TN 4", "4 dice, TN 3"]


@pytest.mark.parametrize(
    ("force", "code"), [(2, "2L Stun"), (3, "3M Stun"), (5, "5M Stun"), (6, "6S"), (10, "10S"), (11, "11D")]
)
def test_conjuring_drain_by_charisma(force, code):
    assert calc("sr2.conjure", force=force, conjuring=6, charisma=5).result["drain_code"] == code


def test_treat_mends_a_box_for_each_success():
    run = calc("sr2.healing-spell", {"cast": 4}, spell="treat", force=5, willpower=5, boxes=3, essence=2)
    assert (run.steps[0].call, run.result["healed"]) == ("5 dice, TN 6", 3)


def test_first_aid_takes_off_one_level():
    run = calc("sr2.first-aid", {"test": 4}, biotech=5, boxes=8, body=7, modifiers="no medkit")
    assert (run.steps[0].call, run.result) == ("5 dice, TN 10", {"healed": 5, "stable": True, "minutes": 8})


@pytest.mark.parametrize(("medic", "own", "stable"), [(1, 0, True), (0, 1, True), (0, 0, False)])
def test_a_deadly_wound_is_only_stabilised(medic, own, stable):
    result = calc("sr2.first-aid", {"test": medic, "stabilise": own}, biotech=5, boxes=11, body=3).result
    assert (result["healed"], result["stable"]) == (0, stable)


@pytest.mark.parametrize(
    ("boxes", "thrown", "state", "minutes"),
    [
        (4, {"unaided": 1, "heal": 2}, "heals", 5 * DAY),
        (1, {"unaided": 1, "heal": 14}, "heals", 120),
        (7, {"unaided": 0}, "needs a doctor", 0),
        (10, {}, "needs a doctor", 0),
        (4, {"unaided": 1, "heal": 0}, "no progress", 0),
    ],
)
def test_healing_times(boxes, thrown, state, minutes):
    result = calc("sr2.healing", thrown, boxes=boxes, body=14).result
    assert (result["state"], result["minutes"]) == (state, minutes)


def test_a_doctor_brings_modifiers():
    run = calc("sr2.healing", boxes=10, body=4, willpower=7, care="intensive", magician=True)
    assert run.steps[0].call == f"4 dice, TN {10 - 2 + 2 - 1 - 2}"


def test_stun_recovery():
    run = calc("sr2.stun-recovery", {"test": 3}, boxes=6, physical=1, dice=5)
    assert (run.steps[0].call, run.result) == ("5 dice, TN 6", {"healed": 1, "minutes": 20})


def test_lasting_harm():
    result = calc("sr2.lasting-harm", {"test": 1, "magic": [3, 3]}, body=4, magic=6).result
    assert result == {"loses": "a limb, eye or ear", "loses_magic": True}


@pytest.mark.parametrize(("rating", "boxes", "quits"), [(1, 1, True), (2, 2, False), (2, 3, True), (4, 9, False)])
def test_morale(rating, boxes, quits):
    assert calc("sr2.morale", {"test": 0}, professional=rating, willpower=3, boxes=boxes).result["quits"] == quits
