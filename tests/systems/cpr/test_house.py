import pytest

import gmkit
from gmkit import systems
from gmkit.errors import InputError, RuleError
from tests.systems.cpr.cases import RIFLE, chance, picked, result, shot
from tests.twins import assert_rolls_agree_with_odds, run

RULES = systems.game("cpr").house_rules
PISTOL = {"weapon": "heavy pistol", "range": 10}
FIVE = {"attack": [5]}


def test_the_set_has_sixteen_rules():
    assert len(systems.ruleset("cpr", "cpr-house").on) == 16


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_switch_changes_an_entry_of_the_book(rule):
    book, changed = systems.ruleset("cpr").entries, systems.ruleset("cpr", rule.id).entries
    assert any(changed[name] != entry for name, entry in book.items())


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.example], ids=lambda rule: rule.id)
def test_each_example_rolls_as_its_odds_say_with_the_whole_set_on(rule):
    assert_rolls_agree_with_odds(systems.ruleset("cpr", "cpr-house"), rule.example.calculator, rule.example.inputs, 120)


def test_an_aimed_shot_after_aiming_is_at_minus_seven():
    done = run("cpr.ranged", "cpr-house.aim-action", FIVE, **RIFLE, aim="head", aim_action=True)
    assert done.result["total"] == 14 + 5 - 7
    assert [line.value for line in done.working if line.rule == "cpr-house.aim-action"] == [1]
    with pytest.raises(InputError, match="no input 'aim_action'"):
        shot(FIVE, aim_action=True)


@pytest.mark.parametrize(
    ("moved", "dv"),
    [({"moved_meters": 7}, 16), ({"moved_meters": 6}, 15), ({"moved_squares": 3}, 16), ({"moved_squares": 2}, 15)],
)
def test_move_seven_evades_at_seven_metres_or_three_squares(moved, dv):
    assert shot(FIVE, "cpr-house.movement-evasion", **PISTOL, target_move=7, **moved)["dv"] == dv


@pytest.mark.parametrize(
    ("damage", "sp", "lost", "injuries"),
    [
        ([5, 4, 3, 2, 1], 11, 9, ["Foreign Object"]),
        ([6, 6, 1, 1, 1], 11, 14, ["Foreign Object", "Broken Leg"]),
        ([6, 6, 1, 1, 1], 18, 5, ["Broken Leg"]),
        ([5, 4, 3, 2, 1], 18, 0, None),
    ],
)
def test_a_groin_shot_lodges_and_two_sixes_add_their_own(damage, sp, lost, injuries):
    found = shot({"attack": [9], "damage": damage, "injury": [4, 4]}, "cpr-house.groin-shot", aim="groin", sp=sp)
    assert (found["total"], found["hp_lost"], found.get("injuries")) == (15, lost, injuries)
    with pytest.raises(InputError, match="no 'groin'"):
        shot({}, aim="groin")


def test_the_third_evasion_is_at_minus_two():
    dice, rule = FIVE | {"defense": [5]}, "cpr-house.evasion-fatigue"
    assert shot(dice, rule, dodge=True, defense=12, evasions=2)["dv"] == 15
    assert result("melee", dice, rule, base=10, weapon="light melee", defense=12, evasions=2)["dv"] == 15
    inputs = {"base": 11, "targets": ["A, 0, yes, 12", "B, 0, yes, 12"], "each_evasions": "0, 2"}
    found = result("shells", dice | {"defense.2": [5]}, rule, **inputs)
    assert [each["hit"] for each in found["targets"]] == [False, True]


def test_fast_draw_trades_two_to_hit_for_three_initiative():
    rule = "cpr-house.fast-draw"
    assert shot(FIVE, rule, fast_draw=True)["total"] == 17
    assert result("initiative", {"initiative": [5]}, rule, ref=7, fast_draw=True) == {"initiative": 15}
    with pytest.raises(RuleError, match="before the Move Action"):
        shot(FIVE, rule, fast_draw=True, moved_first=True)


def test_flanking_adds_one_to_the_attack_alone():
    inputs = {"base": 10, "defense": 10, "weapon": "light melee", "flanking": True}
    assert picked(result("melee", FIVE | {"defense": [5]}, "cpr-house.flanking", **inputs), "total", "dv") == (16, 15)


@pytest.mark.parametrize(
    ("inputs", "dv"),
    [
        ({}, 15),
        ({"partial_cover": True}, 17),
        ({"partial_cover": True, "prone": True}, 18),
        ({"partial_cover": True, "prone": True, "moved": True}, 19),
        ({"prone": True, "aim": "head"}, 17),
        ({"target_conditions": "prone"}, 17),
        ({"prone": True, "clear_sight": True}, 15),
        ({"partial_cover": True, "clear_sight": True}, 15),
        ({"partial_cover": True, "prone": True, "moved": True, "clear_sight": True}, 16),
    ],
)
def test_partial_cover_prone_and_moving_raise_the_dv_and_a_dodge(inputs, dv):
    assert shot(FIVE, "cpr-house", **PISTOL, **inputs)["dv"] == dv
    assert shot(FIVE | {"defense": [5]}, "cpr-house", **PISTOL, dodge=True, defense=10, **inputs)["dv"] == dv


def test_partial_cover_bars_aimed_shots_and_stops_no_damage():
    rule = "cpr-house.partial-cover"
    assert shot({"attack": [9], "damage": [3] * 5}, rule, partial_cover=True)["hp_lost"] == 4
    with pytest.raises(RuleError, match="Partial cover"):
        shot(FIVE, rule, partial_cover=True, aim="head")
    found = result("shells", FIVE, rule, base=10, targets=["A", "B"], each_partial_cover="yes, no")
    assert [each["hit"] for each in found["targets"]] == [False, True]


@pytest.mark.parametrize(
    ("weapon", "mode", "total"), [("heavy smg", "autofire", 20), ("heavy smg", "single", 19), ("smg", "autofire", 19)]
)
def test_two_hands_help_only_a_heavy_smg_on_autofire(weapon, mode, total):
    rule = "cpr-house.smg-two-hands"
    assert shot(FIVE, rule, weapon=weapon, mode=mode, two_hands=True)["total"] == total
    assert result("suppress", FIVE, rule, base=14, weapon="heavy smg", two_hands=True, targets=["A, 8"])["total"] == 20


@pytest.mark.parametrize(
    ("lean", "faces", "total"),
    [
        ({"advantage": True}, [1, 7], 17),
        ({"advantage": True}, [3, 10, 4], 24),
        ({"disadvantage": True}, [10, 7], 17),
        ({"disadvantage": True}, [10, 1, 4], 7),
        ({"advantage": True, "disadvantage": True}, [4], 14),
    ],
)
def test_advantage_picks_between_the_first_dice_and_the_kept_one_explodes(lean, faces, total):
    assert result("check", {"check": faces}, "cpr-house.advantage", base=10, dv=15, **lean)["total"] == total


def test_advantage_keeps_the_lower_die_where_low_is_good():
    assert chance("death-save", "survives", "cpr-house.advantage", body=6, advantage=True) == pytest.approx(0.75)
    assert chance("luck-check", "success", "cpr-house", luck=6, disadvantage=True) == pytest.approx(0.25)
    dice = {"check": [5], "defense": [2, 9]}
    assert result("opposed", dice, "cpr-house.advantage", base=10, defense=10, target_advantage=True)["dv"] == 19


def test_better_backup_halves_the_d6_and_a_six_still_brings_the_next_tier():
    found = [
        result("backup", {"check": [1], "arrival": [die]}, "cpr-house.better-backup", rank=1) for die in range(1, 7)
    ]
    assert [each["rounds"] for each in found] == [1, 1, 2, 2, 3, 3]
    assert [each["who"] for each in found[4:]] == ["Corporate guards ×4", "Beat cops ×4"]


def test_inspiration_rolls_either_sides_die_again():
    rule, inputs = "cpr-house.inspiration", {"base": 10, "dv": 15, "inspiration": "better"}
    assert result("check", {"check": [2], "inspiration": [10, 3]}, rule, **inputs)["total"] == 23
    assert result("check", {"check": [8], "inspiration": [2]}, rule, **inputs)["total"] == 18
    assert chance("check", "success", rule, **inputs) == pytest.approx(0.75)
    dice = {"check": [5], "defense": [9], "target-inspiration": [2]}
    assert result("opposed", dice, rule, base=10, defense=10, target_inspiration="worse")["success"]
    assert result("death-save", {"check": [10], "inspiration": [2]}, rule, body=6, inspiration="better")["survives"]
    with pytest.raises(RuleError, match="none is held"):
        result("check", {}, rule, inspiration_held=0, **inputs)


def test_the_healing_chart_is_blank_says_so_and_counts_once_filled_in(tmp_path):
    rule, inputs = "cpr-house.lifestyle-healing", {"body": 6, "days": 2, "lifestyle": "good prepak"}
    blank = run("cpr.healing", rule, **inputs)
    assert (blank.result["healed"], "blank" in blank.explanation[0]) == (12, True)
    assert not any(map(str.isdigit, "".join(systems.ruleset("cpr", rule).table("lifestyle-healing").texts())))
    pack = tmp_path / "mine.toml"
    pack.write_text('[[override]]\ntable = "lifestyle-healing"\nrow = "Good Prepak"\nset = {"Extra HP a day" = "+2"}')
    healed = [
        gmkit.calc("cpr.healing", rules=rule, packs=[pack], housing=home, **inputs)["result"]["healed"]
        for home in ("studio", "street", "vehicle", "vehicle with some amenities")
    ]
    assert healed == [16, 12, 12, 16]


def test_some_amenities_lower_the_dv_and_all_of_them_waive_it():
    rule = "cpr-house.vehicle-living"
    assert [result("sleep", {}, on, base=8, housing="some amenities")["dv"] for on in ((), rule)] == [15, 13]
    assert result("sleep", {}, rule, base=8, housing="vehicle")["dv"] == 15
    assert chance("sleep", "fatigued", rule, base=0, housing="all amenities") == 0


def test_an_insured_one_is_just_one_and_earns_no_karma():
    found = result("check", {"check": [1]}, "cpr-house", base=10, dv=10, insurance=True)
    assert found == {"success": True, "total": 11, "dv": 10}
    with pytest.raises(RuleError, match="spends 3 from a pool of 2"):
        result("check", {}, "cpr-house", base=10, dv=10, insurance=True, luck=1, luck_left=2)


@pytest.mark.parametrize(
    ("rules", "inputs", "gained"),
    [
        ("cpr-house.karma", {}, 1),
        ("cpr-house.karma", {"karma_taken": True}, None),
        ("cpr-house.karma", {"roller": "npc"}, None),
        ((), {}, None),
    ],
)
def test_karma_goes_to_the_first_player_who_fumbles(rules, inputs, gained):
    assert result("check", {"check": [1, 4]}, rules, base=10, dv=15, **inputs).get("luck_gained") == gained


def test_luck_six_is_an_even_chance_and_a_success_leaves_five():
    rule = "cpr-house.luck-check"
    assert chance("luck-check", "success", rule, luck=6) == pytest.approx(0.5)
    assert [result("luck-check", {"check": [die]}, rule, luck=6)["luck_left"] for die in (5, 6)] == [5, 6]
    with pytest.raises(InputError, match="comes with the house rule"):
        result("luck-check", luck=6)


def test_a_check_shows_what_each_choice_is_worth_and_a_click_gives_those_odds():
    inputs = {"base": 14, "dv": 14}
    (grid,) = run("cpr.check", "cpr-house", **inputs).figures
    assert {row[0]: row[1] for row in grid.rows} == {
        "As it stands": "90.0%",
        "Advantage": "99.0%",
        "Disadvantage": "81.0%",
        "Fumble Insurance (2 LUCK)": "100.0%",
        "2 LUCK on the roll": "92.0%",
        "Inspiration": "99.0%",
    }
    for row, pick in zip(grid.rows, grid.picks, strict=True):
        assert f"{chance('check', 'success', 'cpr-house', **inputs | pick):.1%}" == row[1]
    assert not run("cpr.check", **inputs).figures
