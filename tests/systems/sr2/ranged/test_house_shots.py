"""The house rules that change a shot at one target."""

import itertools
from collections import Counter

import pytest

from gmkit import systems
from gmkit.errors import InputError, RuleError
from gmkit.systems.sr2.house.renouf.grenade_blast import BestFailed
from gmkit.systems.sr2.house.renouf.through_cover import Recount
from gmkit.systems.sr2.throws import Risked
from tests.systems.sr2.ranged.cases import call, faced, fire, shoot, tn
from tests.twins import assert_same_odds, brute_force

HIT = {"attack": 1, "resist": 0}


@pytest.mark.parametrize(("moving", "book", "renouf"), [("stationary", 3, 4), ("walking", 4, 5), ("running", 6, 7)])
def test_target_movement(moving, book, renouf):
    assert [tn(rules, modifiers=f"target {moving}") for rules in ("", "renouf.target-movement")] == [book, renouf]


def test_renoufs_shotguns():
    assert fire("roomsweeper", "", HIT).result["resist"] == "9S"
    assert fire("roomsweeper", "renouf.shotguns", HIT).result["resist"] == "9M"
    assert fire("roomsweeper", "renouf.shotguns", HIT, ammo="scatter flechette").result["resist"] == "9S"
    made = fire("t-250", "renouf.shotguns", HIT, choke=3, range=13, armor=5, impact=2)
    assert (made.result["spreads"], made.result["width"], faced(made)) == (2, 3, ("8S", 4))
    slug = fire("t-250", "renouf.shotguns", HIT, armor=5, impact=2)
    assert (faced(slug), call(slug, "knockdown")) == (("10S", 5), "4 dice, TN 10")
    assert any(line.rule == "renouf.shotguns" for line in slug.working)


@pytest.mark.parametrize(
    ("inputs", "book", "renouf"),
    [
        ({"cover": 6, "modifiers": "called shot"}, 10, 6),
        ({"modifiers": "called shot"}, 4, 4),
        ({"modifiers": "called shot, partial cover, smartlink ii"}, 8 - 2, 2 - 2),
        ({"modifiers": "partial cover, smartlink ii"}, 4 - 2, 4 - 2),
        ({"modifiers": "called shot, blind fire"}, 12, 12),
    ],
)
def test_called_shot_or_cover(inputs, book, renouf):
    assert [tn(rules, **inputs) - 4 for rules in ("", "renouf.called-shot-cover")] == [book, renouf]


def test_called_effects_stack():
    made = shoot("renouf.called-shot-effects", HIT, call="avoid armour, raise the level", armor=6)
    assert (made.result["tn"], faced(made)) == (12, ("9S", 9))
    assert tn("renouf", call="avoid armour, raise the level", modifiers="called shot", cover=6) == 12
    assert shoot("renouf", HIT, damage="6M stun", call="stun to physical").result["track"] == "physical"


@pytest.mark.parametrize(("resist", "option", "works"), [(0, False, True), (4, False, False), (4, True, True)])
def test_a_special_effect(resist, option, works):
    made = shoot("renouf", {"attack": 1, "resist": resist}, special="blind", even_if_resisted=option)
    assert (made.result["tn"], made.result["special"]) == (8, works)
    assert any(getattr(effect, "label", "") == "Blinded" for effect in made.effects) == works


def test_through_cover():
    rolled, behind = {"attack": [2, 4, 5], "resist": 0}, {"dice": 3, "cover": 4, "armor": 1}
    made = shoot("renouf.through-cover", rolled, cover_barrier=4, **behind)
    assert (made.result["through_cover"], made.result["boxes"], faced(made)) == (2, 6, ("9M", 4))
    assert not shoot("", rolled, **behind).result["hit"]
    assert not shoot("renouf.through-cover", rolled, cover_barrier=10, **behind).result["hit"]
    assert not shoot("renouf.through-cover", rolled, cover_barrier=4, **behind | {"cover": 8}).result["hit"]
    assert "give its Barrier Rating" in shoot("renouf.through-cover", rolled, **behind).explanation[0]
    assert faced(shoot("renouf.through-cover", rolled | {"attack": [4, 8]}, cover_barrier=4, **behind)) == ("9M", 8)


def test_through_cover_after_a_count_and_on_full_auto():
    assert shoot("renouf", {"attack": 0, "through": 2}, cover=4, cover_barrier=2).result["resist"] == "9S"
    result = shoot("renouf", {"attack": [2, 4, 5]}, cover=4, cover_barrier=2, mode="fa").result
    assert (result["rounds_hit"], result["resist"]) == (2, "11M")


@pytest.mark.parametrize("ones", [None, 1, 2])
@pytest.mark.parametrize("rerolls", [0, 1])
def test_recount_against_brute_force(ones, rerolls):
    failed, wanted = Risked(2, 6, ones), Counter()
    for faces in itertools.product(range(1, 7), repeat=4):
        first, last = faces[:2], faces[2:] if rerolls else faces[:2]
        if failed.read(first).disaster:
            wanted[0] += 1
        elif 6 not in first + last:
            wanted[sum(face >= 4 for face in last)] += 1
    total = sum(wanted.values())
    assert_same_odds(Recount(failed, 4, rerolls).odds(), {count: ways / total for count, ways in wanted.items()})


def test_best_failed_against_brute_force():
    faces = dict.fromkeys(range(1, 6), 6 / 32) | dict.fromkeys((7, 8), 1 / 32)
    assert_same_odds(BestFailed(3, 9).odds(), brute_force(BestFailed(3, 9), faces))


@pytest.mark.parametrize("rules", ["renouf.concealment", "fof.cover", "renouf,fof.cover"])
def test_firing_from_cover_costs_half_once(rules):
    assert tn(rules, own_cover=2) == 5


def test_expanded_cover_and_a_prone_target():
    assert [tn("fof.cover", modifiers=f"{grade} cover") for grade in ("light", "partial", "heavy")] == [6, 8, 10]
    assert tn("renouf.stealth", tn=6, modifiers="blind fire, target prone") == 16


@pytest.mark.parametrize(
    ("location", "net", "inputs", "wanted", "boxes"),
    [
        ("head", 2, {}, 8, 10),
        ("arm", 5, {}, 8, 6),
        ("arm", 3, {"limb_staging": 4}, 8, 3),
        ("finger", 6, {}, 16, 3),
        ("held item", 6, {}, 12, 0),
        ("knee", 1, {"modifiers": "target running"}, 12, 3),
        ("foot", 1, {"modifiers": "target stationary", "aware": 2}, 13, 3),
    ],
)
def test_hit_locations(location, net, inputs, wanted, boxes):
    result = shoot("lemos", {"attack": net, "resist": 0}, location=location, **inputs).result
    assert (result["tn"], result["hit"], result["boxes"]) == (wanted, True, boxes)


def test_locations_meet_renoufs_called_shots():
    assert tn("renouf,lemos", location="hand", cover=6) == 12
    assert tn("renouf,lemos", location="head", call="special effect, avoid armour") == 12
    assert tn("renouf,lemos", location="knee", cover=6, modifiers="target running") == 4 + 6 + 6
    assert faced(shoot("lemos", HIT, location="head", unarmored=True, armor=5)) == ("9M", 9)
    with pytest.raises(InputError):
        shoot("lemos", modifiers="called shot")


def test_a_level_per_four():
    result = shoot("lemos.level-per-four", HIT, called_levels=2).result
    assert (result["tn"], result["resist"]) == (12, "9D")
    with pytest.raises(InputError, match="exclude"):
        systems.ruleset("sr2", "lemos.level-per-four,lemos.hit-locations")


@pytest.mark.parametrize(("strength", "wanted"), [(4, 7), (5, 6), (6, 6), (7, 5), (12, 4)])
def test_strength_and_recoil(strength, wanted):
    assert [tn(rules, mode="bf", strength=strength) for rules in ("", "fof.strength-recoil")] == [7, wanted]


def test_smartlink_2():
    far = {"weapon": "heavy pistol", "tn": None, "modifiers": "smartlink ii", "rangefinder": True}
    assert [tn("fof.smartlink-2", range=metres, **far) for metres in (20, 40, 60)] == [3, 3, 5]
    both = ("", "fof.smartlink-2", "fof.smartlink-2,renouf")
    assert [tn(rules, modifiers="smartlink ii, called shot") for rules in both] == [6, 4, 4]


def test_miniguns():
    assert shoot("fof.miniguns", HIT, mode="fa", minigun=True).result["rounds_hit"] == 15
    with pytest.raises(RuleError, match="at most 10"):
        shoot("fof.miniguns", mode="fa", rounds=15)
