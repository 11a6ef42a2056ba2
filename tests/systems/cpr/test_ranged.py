from itertools import product

import pytest

import gmkit
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError, TableError
from gmkit.rules import Harm, Spend
from tests.systems.cpr.cases import RIFLE, chance, picked, result, shot
from tests.twins import run

WOUND = ("hp_lost", "critical", "sp_after")
PLAIN, SIXES = [5, 4, 3, 2, 1], [6, 6, 1, 1, 1]


def hit(damage, **inputs):
    return shot({"attack": [9], "damage": damage, "injury": [5, 4]}, **inputs)


@pytest.mark.parametrize(
    ("weapon", "metres", "dv"),
    [
        ("Heavy Pistol", 6, 13),
        ("heavy pistol", 6.5, 15),
        ("smg", 7, 13),
        ("heavy smg", "400m", 30),
        ("shotgun", 200, 35),
        ("sniper rifle", 0, 30),
        ("crossbow", 26, 17),
        ("light melee", 25, 15),
    ],
)
def test_the_dv_is_by_weapon_and_range(weapon, metres, dv):
    assert shot({}, weapon=weapon, range=metres)["dv"] == dv


def test_equalling_the_dv_misses():
    found = shot({"attack": [3]}, range=5)
    assert picked(found, "hit", "hp_lost", "total", "dv", "sp_after") == (False, 0, 17, 17, 11)


@pytest.mark.parametrize(
    ("damage", "inputs", "wound"),
    [
        (PLAIN, {}, (4, False, 10)),
        (PLAIN, {"sp": 15}, (0, False, 15)),
        (PLAIN, {"sp": 0}, (15, False, 0)),
        (SIXES, {"sp": 18}, (5, True, 18)),
        (SIXES, {}, (9, True, 10)),
        (PLAIN, {"sp": None, "armor": "kevlar"}, (8, False, 6)),
        (PLAIN, {"aim": "head"}, (8, False, 10)),
        (SIXES, {"aim": "head"}, (13, True, 10)),
        (PLAIN, {"aim": "head", "target_conditions": "cracked skull"}, (12, False, 10)),
        (PLAIN, {"aim": "item"}, (4, False, 10)),
        (PLAIN, {"aim": "leg"}, (9, True, 10)),
        (SIXES, {"aim": "leg"}, (9, True, 10)),
        (PLAIN, {"aim": "leg", "sp": 15}, (0, False, 15)),
        (PLAIN, {"aim": "leg", "target_conditions": "broken leg, broken leg"}, (4, False, 10)),
        (PLAIN, {"ammo": "armour-piercing"}, (4, False, 9)),
        (SIXES, {"ammo": "rubber"}, (4, False, 11)),
        (PLAIN, {"ammo": "rubber", "hp_left": 4}, (3, False, 11)),
        (PLAIN, {"hp_left": 0}, (4, True, 10)),
        (SIXES, {"cover": "thin wood"}, (0, False, 11)),
        (PLAIN, {"cover": "thin plaster"}, (4, False, 10)),
        (PLAIN, {"hostage_sp": 4}, (0, False, 11)),
        (PLAIN, {"hostage_sp": 4, "aim": "head"}, (8, False, 10)),
    ],
)
def test_damage_goes_through_cover_and_armour(damage, inputs, wound):
    assert picked(hit(damage, **inputs), *WOUND) == wound


def test_an_aimed_shot_is_at_minus_eight_and_rolls_on_its_own_table():
    found = hit(SIXES, aim="head")
    assert picked(found, "total", "injuries") == (15, ["Cracked Skull"])
    assert hit(SIXES, aim="leg")["injuries"] == ["Broken Leg", "Torn Muscle"]


def test_an_injury_that_the_target_has_is_rolled_again():
    dice = {"attack": [9], "damage": SIXES, "injury": [5, 4], "injury.1.2": [1, 1]}
    assert shot(dice, target_conditions="torn muscle")["injuries"] == ["Dismembered Arm"]
    odds = gmkit.odds("cpr.injury", target_conditions="foreign object")["outcomes"]
    assert {each["result"]["injury"]: each["p"] for each in odds}["Broken Leg"] == pytest.approx(5 / 30)


def test_expansive_rounds_add_an_injury_to_a_foreign_object():
    found = shot({"attack": [9], "damage": SIXES, "injury": [3, 4], "second-injury": [4, 4]}, ammo="expansive")
    assert picked(found, "hp_lost", "injuries") == (9, ["Foreign Object", "Broken Leg"])


def test_a_smart_round_retries_a_miss_by_four_or_less():
    dice = {"smart": [8], "damage": PLAIN}
    assert shot(dice | {"attack": [5]}, base=8, range=5, ammo="smart")["hit"]
    assert not shot(dice | {"attack": [4]}, base=8, range=5, ammo="smart")["hit"]
    assert chance("ranged", "hit", **RIFLE | {"base": 8, "range": 5, "ammo": "smart"}) == pytest.approx(0.1 + 0.5 * 0.3)


def test_a_smart_rocket_retries_too():
    inputs = {"base": 8, "weapon": "rocket launcher", "range": 5, "ammo": "smart"}
    assert chance("explosive", "hit", **inputs) == pytest.approx(0.1 + 0.5 * 0.3)


def test_a_flashbang_blinds_those_who_fail_for_a_minute_and_does_no_damage():
    inputs = {"base": 12, "weapon": "thrown grenade", "range": 10, "ammo": "flashbang"}
    dice = {"attack": [9], "resist": [5], "resist.2": [6]}
    done = run("cpr.explosive", (), dice, targets=["A, resist=10", "B, resist=10"], **inputs)
    marks = {(each.who, each.label, each.times) for each in done.effects if not isinstance(each, Spend)}
    assert marks == {("target", "Damaged Eye, for a minute", 20), ("target", "Damaged Ear, for a minute", 20)}


def test_poison_is_resisted_and_ignores_armour():
    inputs = {"weapon": "bow", "range": 10, "ammo": "poison", "resist": 8}
    assert picked(shot({"attack": [9], "resist": [5], "damage": [6, 6]}, **inputs), *WOUND) == (12, False, 11)
    assert shot({"attack": [9], "resist": [6]}, **inputs)["hp_lost"] == 0
    with pytest.raises(InputError, match="Resist Torture/Drugs base") as raised:
        shot({"attack": [9]}, **inputs | {"resist": None})
    assert raised.value.field == "resist"


@pytest.mark.parametrize(
    ("weapon", "metres", "die", "lost"),
    [("assault rifle", 20, 4, 0), ("assault rifle", 20, 6, 16), ("assault rifle", 20, 9, 25), ("smg", 10, 9, 16)],
)
def test_autofire_multiplies_two_dice_by_the_margin_up_to_the_cap(weapon, metres, die, lost):
    assert shot({"attack": [die], "damage": [5, 4]}, weapon=weapon, range=metres, mode="autofire")["hp_lost"] == lost


def test_autofire_spends_ten_rounds_and_does_not_multiply_the_critical_bonus():
    done = run("cpr.ranged", (), {"attack": [9], "damage": [6, 6]}, **RIFLE | {"range": 20, "mode": "autofire"})
    assert done.result["hp_lost"] == 48 - 11 + 5
    assert {Spend("actor", "ammo", 10, "Assault rifle"), Harm("target", 1, "body_sp")} <= set(done.effects)


def test_a_dodge_replaces_the_dv_even_when_it_is_worse():
    dice = {"attack": [2], "defense": [5], "damage": PLAIN}
    assert picked(shot(dice, range=5, dodge=True, defense=10), "hit", "dv") == (True, 15)
    assert not shot(dice, dodge=True, defense=11)["hit"]


def test_a_scope_helps_only_from_51_metres_and_a_poor_weapon_jams():
    assert [shot({"attack": [5]}, range=m, gear="scope, smartgun")["total"] for m in (50, 51)] == [20, 21]
    assert shot({"attack": [1, 3]}, poor=True)["jammed"]
    assert "jammed" not in shot({"attack": [1, 3]})


def test_called_totals_take_their_ticks():
    dice = {"attack": 21, "damage": Typed(called=15, ticks=("two 6s",))}
    assert picked(shot(dice, base=None), *WOUND) == (9, True, 10)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"weapon": "heavy pistol", "range": 201}, "Out of range"),
        ({"range": 900}, "Out of range"),
        ({"mode": "autofire", "range": 101}, "Out of range"),
        ({"mode": "autofire", "loaded": 9}, "Autofire takes 10 rounds"),
        ({"loaded": 0}, "Reloading"),
        ({"mode": "autofire", "aim": "head"}, "Autofire cannot be an aimed shot"),
        ({"mode": "autofire", "weapon": "heavy pistol"}, "no such mode"),
        ({"dodge": True, "defense": 12, "target_ref": 7}, "REF 8"),
        ({"dodge": True, "defense": 12, "target_conditions": "dismembered leg"}, "cannot dodge"),
        ({"dodge": True, "defense": 12, "cover": "shield"}, "replaces dodging"),
        ({"ammo": "flashbang", "resist": 5}, "comes as grenade"),
        ({"conditions": "grappled"}, "two-handed"),
        ({"second_attack": True}, "ROF 2"),
        ({"jammed": True}, "jammed"),
    ],
)
def test_what_the_rules_forbid_is_named_and_can_be_overruled(inputs, message):
    with pytest.raises(RuleError, match=message):
        shot({}, **inputs)
    assert "Overruled" in [line.label for line in run("cpr.ranged", overrule=True, **RIFLE | inputs).working]


def test_the_odds_of_a_shot_match_every_throw_of_its_dice():
    expected = {0: 0.3}
    for faces in product(range(1, 7), repeat=5):
        lost = max(0, sum(faces) - 11) + 5 * (faces.count(6) >= 2)
        expected[lost] = expected.get(lost, 0) + 0.7 / 6**5
    found = dict.fromkeys(expected, 0)
    for each in gmkit.odds("cpr.ranged", **RIFLE | {"range": 5})["outcomes"]:
        found[each["result"]["hp_lost"]] += each["p"]
    assert found == pytest.approx(expected)


def test_a_gms_own_weapon_works_and_a_bad_cell_names_its_place(tmp_path):
    pack = tmp_path / "mine.toml"
    row = '["Chatterbox", "Handgun", "{}", "1", "50", "1", "no", "1", "SMG", "bullet", "autofire x5"]'
    inputs = {"base": 20, "weapon": "chatterbox", "range": 10, "packs": [pack]}
    pack.write_text(f'[[override]]\ntable = "ranged-weapons"\nadd = {row.format("2d6")}')
    found = gmkit.calc("cpr.ranged", mode="autofire", rolled={"attack": [9], "damage": [1, 2]}, **inputs)
    assert found["result"]["hp_lost"] == 15
    pack.write_text(f'[[override]]\ntable = "ranged-weapons"\nadd = {row.format("lots")}')
    with pytest.raises(TableError, match="Chatterbox"):
        gmkit.calc("cpr.ranged", **inputs)


def lost(found):
    return [each["hp_lost"] for each in found["targets"]]


def test_shells_roll_once_for_everyone_and_each_may_dodge():
    targets = ["A, 4", "B, 11", "C, 0, yes, 12"]
    dice = {"attack": [5], "damage": [5, 4, 3]}
    assert lost(result("shells", dice | {"defense.3": [5]}, base=12, targets=targets)) == [8, 1, 0]
    assert lost(result("shells", dice | {"defense.3": [4]}, base=12, targets=targets)) == [8, 1, 12]
    assert lost(result("shells", dice, base=8, targets=targets)) == [0, 0, 0]


def test_a_blast_passes_destroyed_cover_whole_and_a_tied_dodge_does_not_escape():
    targets = ["A, 11", "B, 0, cover=thin stone", "C, 0, cover=thick concrete", "D, 0, yes, 12", "E, 0, yes, 13"]
    dice = {"attack": [5], "damage": [4] * 6, "defense.4": [5], "defense.5": [5]}
    inputs = {"weapon": "grenade launcher", "range": 20, "targets": targets}
    found = result("explosive", dice, base=12, **inputs)
    assert (lost(found), found["sp_after"]) == ([13, 24, 0, 24, 0], 9)
    assert lost(result("explosive", dice, base=10, **inputs))[0] == 0
    assert lost(result("explosive", dice, base=10, still_caught=True, **inputs))[0] == 13


def test_suppression_must_beat_concentration():
    found = result("suppress", {"attack": [5], "defense": [5], "defense.2": [5]}, base=10, targets=["A, 10", "B, 9"])
    assert [each["suppressed"] for each in found["targets"]] == [False, True]
    with pytest.raises(RuleError, match="takes 10 rounds"):
        result("suppress", base=10, targets=["A, 10"], loaded=9)


def test_a_shotgun_goes_by_its_name_in_the_range_table_too():
    assert shot({"attack": [2]}, weapon="Shotgun (slug)")["dv"] == 25
