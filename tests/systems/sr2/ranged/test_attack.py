import pytest

from gmkit import systems
from gmkit.errors import InputError, RuleError, TableError
from gmkit.reference.packs import parse_pack
from gmkit.rules import Spend
from tests.systems.sr2.ranged.cases import call, faced, fire, run, shoot, tn

HIT = {"attack": 1, "resist": 0}


@pytest.mark.parametrize(
    ("attack", "dodge", "resist", "hit", "boxes"),
    [
        (0, 0, 0, False, 0),
        (2, 3, 0, False, 0),
        (2, 2, 0, True, 3),
        (3, 0, 1, True, 6),
        (3, 1, 1, True, 3),
        (1, 1, 4, True, 0),
    ],
)
def test_the_book_nets_successes_before_staging(attack, dodge, resist, hit, boxes):
    result = shoot(rolled={"attack": attack, "dodge": dodge, "resist": resist}, dodge=3).result
    assert (result["hit"], result["boxes"]) == (hit, boxes)


def test_bare_numbers_on_the_command_line(command):
    words = "calc sr2.ranged --dice 6 --tn 4 --damage 8m --mode fa --rounds 6 --compensation 2 --body 4 --armor 4"
    result = command.json(*words.split(), "--rolled", "attack=8,9", "--hits", "resist=0")["result"]
    assert result | {"tn": 8, "rounds_hit": 6, "resist": "14D", "hit": True, "boxes": 10} == result


@pytest.mark.parametrize(
    ("inputs", "wanted", "code"),
    [
        ({}, 4, "9M"),
        ({"mode": "sa", "fired": 1}, 5, "9M"),
        ({"mode": "bf"}, 7, "12S"),
        ({"mode": "bf", "fired": 3, "compensation": 2}, 8, "12S"),
        ({"mode": "bf", "loaded": 2}, 6, "11M"),
        ({"mode": "bf", "loaded": 1}, 4, "9M"),
        ({"rounds": 5}, 9, "14S"),
        ({"mode": "fa"}, 14, "19D"),
        ({"mode": "fa", "rounds": 3, "fired": 3, "walk": 2}, 12, "12S"),
        ({"mode": "fa", "rounds": 3, "fired": 3, "walk": 2, "modifiers": "smartlink"}, 8, "12S"),
        ({"mode": "bf", "weapon": "shotgun", "compensation": 1}, 8, "12S"),
        ({"mode": "bf", "weapon": "LMG", "compensation": 1}, 6, "12S"),
        ({"mode": "fa", "rounds": 6, "gear": "gyro mount", "modifiers": "attacker running"}, 9, "15D"),
        ({"mode": "fa", "rounds": 6, "ammo": "tracer", "band": "medium"}, 8, "13D"),
        ({"modifiers": "called shot"}, 8, "9S"),
        ({"modifiers": "part of a vehicle"}, 8, "9M"),
        ({"modifiers": "aiming x3"}, 2, "9M"),
        ({"modifiers": "gun in each hand, smartlink"}, 6, "9M"),
        ({"modifiers": "target stationary, partial cover", "wounds": 2, "light": "partial"}, 11, "9M"),
    ],
)
def test_modes_recoil_and_modifiers(inputs, wanted, code):
    result = shoot(rolled=HIT, **inputs).result
    assert (result["tn"], result["resist"]) == (wanted, code)


@pytest.mark.parametrize(
    ("weapon", "inputs", "wanted"),
    [
        ("predator", {"range": 5}, 4),
        ("predator", {"range": 5.5}, 5),
        ("predator", {"range": 60}, 9),
        ("remington 750", {"range": 200}, 6),
        ("fn har", {"range": 50}, 5),
        ("fn har", {"range": 51}, 6),
        ("fn har", {"range": 10, "weather": "mist"}, 6),
        ("fn har", {"range": 10, "modifiers": "smartlink", "mode": "bf"}, 3),
        ("throwing knife", {"range": 9, "strength": 4}, 6),
        ("heavy crossbow", {"range": 25}, 4),
    ],
)
def test_a_listed_weapon_gives_ranges_and_gear(weapon, inputs, wanted):
    assert fire(weapon, **inputs).result["tn"] == wanted


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"ammo": "apds"}, ("9M", 7)),
        ({"ammo": "explosive"}, ("10M", 5)),
        ({"ammo": "gel"}, ("7M", 4)),
        ({"ammo": "flechette"}, ("9M", 3)),
        ({"ammo": "flechette", "armor": 0, "impact": 0}, ("9S", 9)),
        ({"ammo": "flechette", "armor": 0, "impact": 0, "dermal": True}, ("9M", 9)),
        ({"damage": "9S(f)", "armor": 0, "impact": 0}, ("9S", 9)),
        ({"barrier": "glass", "transparent": True}, ("9M", 2)),
    ],
)
def test_ammunition_meets_armour(inputs, wanted):
    assert faced(shoot(rolled=HIT, **{"armor": 5, "impact": 3} | inputs)) == wanted


def test_gel_stuns_and_knocks_down_with_its_full_power():
    made = shoot(rolled=HIT, ammo="gel")
    assert (made.result["track"], call(made, "knockdown")) == ("stun", "4 dice, TN 7")
    assert call(shoot(rolled=HIT), "knockdown") == "4 dice, TN 4"


def test_explosive_rounds_misfire_into_the_shooter():
    made = shoot(rolled={"attack": [1, 1], "resist.0": 0}, dice=2, ammo="explosive", own_body=3)
    assert not made.result["hit"]
    assert ("actor", 3, "physical") in made.effects


def test_a_taser_halves_impact_and_shocks():
    made = fire("super shock", rolled=HIT | {"shock": 2}, armor=5, impact=4)
    assert (faced(made), made.result["shocked"]) == (("10S", 8), 6)


def test_a_barrier_is_blind_fire_and_meets_one_rounds_power():
    assert tn(barrier=4) == 12
    assert shoot(rolled=HIT, barrier=9).result["hit"]
    assert not shoot(rolled=HIT, barrier=10, mode="bf").result["hit"]
    assert not fire("bow", rolled=HIT, strength=4, barrier=4).result["hit"]


def test_quick_draw():
    failed = fire("predator", rolled={"draw": 0}, quick_draw="loose", reaction=5)
    assert (failed.result["hit"], call(failed, "draw")) == (False, "5 dice, TN 6")
    assert failed.effects == [Spend("actor", "actions", 1)]
    assert fire("predator", rolled=HIT | {"draw": 1}, quick_draw="holster", reaction=5).result["hit"]


@pytest.mark.parametrize(("metres", "steps", "width"), [(3, 0, 1), (4, 1, 2), (9, 2, 4), (10, 3, 6)])
def test_shot_spreads(metres, steps, width):
    made = fire("t-250", rolled=HIT, choke=3, range=metres, modifiers="smartlink, partial cover")
    assert (made.result["width"], made.result["tn"], made.result["resist"]) == (width, 7 - steps, f"{10 - steps}D")


def test_shot_is_spent_at_power_0():
    assert not fire("t-250", rolled=HIT, choke=2, range=21).result["hit"]


def test_a_cone_reads_one_roll_for_each_target():
    people = ["Near, 3, 4, 1", "Far, 7, 4, 1"]
    dice = {"attack": [2, 2, 3, 4], "resist": 0, "resist.2": 0}
    made = run("sr2.shotgun", "", dice, weapon="t-250", dice=4, choke=3, targets=people)
    assert [made.result[key] for key in ("tn", "boxes", "tn_2", "resist_2", "boxes_2")] == [4, 6, 2, "8S", 10]
    assert call(made, "resist.2") == "5 dice, TN 7"


@pytest.mark.parametrize(
    ("inputs", "rule"),
    [
        ({"pool": 7}, "Combat Pool"),
        ({"mode": "fa", "rounds": 11}, "at most 10 rounds a phase"),
        ({"mode": "fa", "rounds": 6, "fired": 6}, "not 12"),
        ({"mode": "fa", "rounds": 2}, "at least 3"),
        ({"mode": "sa", "rounds": 2}, "SA fires at most 1 round"),
        ({"mode": "ss", "fired": 1}, "once a phase"),
        ({"weapon": "predator", "mode": "bf"}, "fires SA, not BF"),
        ({"loaded": 0}, "0 rounds left"),
        ({"mode": "fa", "modifiers": "called shot"}, "not on full auto"),
        ({"modifiers": "aiming x4"}, "half the skill"),
        ({"weapon": "predator", "range": 61}, "reaches 60 m"),
        ({"weapon": "missile launcher", "range": 10}, "at least 20 m"),
        ({"weapon": "ak-97", "modifiers": "gun in each hand"}, "only pistols"),
        ({"weapon": "ak-97", "quick_draw": "holster", "reaction": 4}, "Concealability"),
        ({"weapon": "ak-97", "ammo": "shot"}, "cannot fire"),
        ({"choke": 11}, "from 2 to 10"),
    ],
)
def test_what_the_rules_forbid_is_named_and_can_be_overruled(inputs, rule):
    with pytest.raises(RuleError, match=rule):
        shoot(**inputs)
    assert shoot(overrule=True, **inputs).result is not None


@pytest.mark.parametrize("missing", ["dice", "damage", "body"])
def test_a_missing_figure_is_named(missing):
    with pytest.raises(InputError) as error:
        shoot(**{missing: None})
    assert error.value.field == missing


def own_gun(damage):
    text = f"""system = "sr2"
[[override]]
table = "firearms"
add = ["Zip gun", "Light pistol", "{damage}", "SS", "1 b", "8", "0", ""]
[[override]]
table = "range-bands"
row = "Medium"
set = {{ TN = "6" }}
"""
    rules = systems.ruleset("sr2", packs=[parse_pack(text, "mine.toml")])
    odds = rules.calculator("sr2.ranged").odds(rules, {"weapon": "zip", "dice": 1, "range": 10, "body": 0})
    return {result["boxes"]: p for result, p in odds.outcomes}


def test_a_gms_own_gun_and_figures_are_followed():
    assert own_gun("5S") == pytest.approx({0: 5 / 6, 6: 1 / 6})
    with pytest.raises(TableError, match="'Firearms', row 'Zip gun', column 'Damage'"):
        own_gun("lots")


def test_blind_fire_counts_whatever_cover_is_given():
    assert tn(cover=2, modifiers="blind fire") == tn(modifiers="blind fire, partial cover") == 12


def test_a_sustained_spell_hinders_a_quick_draw():
    assert call(shoot(quick_draw="holster", reaction=5, sustained=1, modifier=3), "draw") == "5 dice, TN 6"


def test_a_cone_asks_for_the_dice_that_only_a_further_target_needs():
    people = ["Near, 2, 4, 0", "Far, 7, 4, 0"]
    made = run("sr2.shotgun", "", {"attack": [5]}, weapon="t-250", dice=4, choke=2, targets=people)
    assert any("type every one of 2 or more" in clause for clause in made.explanation)
