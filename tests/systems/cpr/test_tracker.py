"""Scripted fights through the campaign engine."""

from dataclasses import replace

import pytest

from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.time import downtime
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError
from gmkit.systems.cpr import stats
from tests.systems.cpr.table import SOLO, Table


def test_npcs_have_the_bases_of_their_table():
    table = Table("enforcer, veteran")
    filled = Calculation(table.change.state, table.form("ranged", "Plated enforcer", "Veteran gun")).values
    wanted = {"weapon": "Shotgun", "base": 13, "loaded": 4, "sp": 11, "hp_left": 45, "defense": 13, "dodge": True}
    assert wanted.items() <= filled.items()
    assert not Calculation(table.change.state, table.form("ranged", "Veteran gun", "Plated enforcer")).values["dodge"]


def test_a_shot_marks_hp_armour_ammunition_and_an_injury_that_hinders_later_checks():
    table = Table("veteran, guard")
    table.start(15, 10)
    dice = {"attack": [9], "damage": [6, 6, 6, 2, 1], "injury": [2, 3]}
    table.apply("ranged", "Veteran gun", "Contract guard", range=30, aim="head", dice=dice)
    assert table.left("Contract guard").items() >= {"hp": 7, "head_sp": 6, "body_sp": 11}.items()
    assert (table["Veteran gun"].weapons[0].fired, table.left("Veteran gun")["actions"]) == (1, 0)
    assert table.referee.status(table["Contract guard"]) == ("badly hurt", "−2")
    back = table.run("ranged", "Contract guard", "Veteran gun", range=10, mode="autofire", dice={"attack": [5]})
    assert back.result["total"] == 9 + 5 - 2 - 2
    table.act("Veteran gun", "L")
    assert table["Veteran gun"].weapons[0].fired == 0


def test_rof_two_gives_two_attacks_for_one_action_and_a_jam_takes_another():
    table = Table("alley tough, guard")
    table.start(15, 10)
    table.apply("ranged", "Alley tough", "Contract guard", range=5, dice={"attack": [2]})
    table.apply("ranged", "Alley tough", "Contract guard", range=5, dice={"attack": [1, 5]})
    assert table["Alley tough"].spent["actions"] == 1
    with pytest.raises(RuleError, match="jammed"):
        table.run("ranged", "Alley tough", "Contract guard", range=5)
    table.next(), table.next()
    table.act("Alley tough", "clear-jam")
    table.next(), table.next()
    assert table.run("ranged", "Alley tough", "Contract guard", range=5).result


def test_a_player_with_only_a_name_calls_totals_and_gives_their_sp_once():
    table = Table("Rook, ganger")
    inputs = {"weapon": "heavy pistol", "range": 5, "aim": "leg"}
    (step,) = table.run("ranged", "Rook", "Ganger", **inputs).steps
    assert (step.source, step.say) == ("waiting", "roll Handgun at −8 (Aimed shot, leg −8), DV 13")
    table.apply("ranged", "Rook", "Ganger", dice={"attack": 14, "damage": 10}, **inputs)
    assert (table.left("Ganger")["hp"], table.labels("Ganger")) == (22, {"Broken Leg"})

    dice = {"attack": [9], "damage": [5, 5, 4]}
    assert "take 14, less your body SP" in table.run("ranged", "Ganger", "Rook", range=5, dice=dice).steps[-1].say
    table.apply("ranged", "Ganger", "Rook", range=5, dice=dice | {"armor": Typed(skip=True)})
    assert not table["Rook"].damage
    table.apply("ranged", "Ganger", "Rook", range=5, dice=dice | {"armor": 11})
    table.apply("ranged", "Ganger", "Rook", range=5, dice=dice)
    assert table["Rook"].damage == {"hp": 3 + 4, "body_sp": 2}
    punch = table.apply("melee", "Rook", "Ganger", dice={"body": 7, "attack": 30, "defense": [2], "damage": 9})
    assert punch["hp_lost"] == 3


def test_initiative_lasts_the_fight_and_a_held_action_interrupts():
    table = Table("Rook, ganger x2")
    assert table.start(12, 15, 9) == "Ganger 1"
    table.act("Ganger 1", "W")
    assert table.next() == "Rook"
    table.act("Ganger 1", "W")
    assert tracker.acting(table.fight).name == "Ganger 1"
    assert [table.next() for _ in range(3)] == ["Rook", "Ganger 2", "Ganger 1"]
    assert table.referee.heading(table.fight) == "Round 2"


def test_npcs_roll_off_a_tie_once_and_a_player_rolls_their_own():
    firsts = set()
    for _ in range(30):
        table = Table("ganger x2")
        order = [table.start(10, 10), *(table.next() for _ in range(3))]
        assert order[:2] == order[2:]
        firsts.add(order[0])
    assert firsts == {"Ganger 1", "Ganger 2"}
    table = Table("guard, ganger, Rook")
    table.start(20, 10, 10)
    assert any("Roll off" in line for line in table.change.lines)
    table.act("Rook", "win-tie")
    assert [table.next(), table.next()] == ["Rook", "Ganger"]


def test_death_saves_fall_due_and_grow_harder_until_stabilised():
    table = Table("guard, veteran")
    table.harm("Contract guard", "50")
    table.start(15, 10)
    assert [due.calculator for due in table.change.game.due] == ["cpr.death-save"]
    assert table.apply("death-save", "Contract guard", dice={"check": [5]})["survives"]
    assert not table.change.game.due
    assert not table.run("death-save", "Contract guard", dice={"check": [5]}).result["survives"]
    table.apply("stabilize", "Veteran gun", "Contract guard", dice={"check": [10, 5]})
    assert (table.left("Contract guard")["hp"], table.labels("Contract guard")) == (1, {"Unconscious", "Stabilised"})
    assert [table.next() for _ in range(20)] == ["Veteran gun"] * 20
    assert table.next() == "Contract guard"
    table.harm("Contract guard", "1")
    assert table.apply("death-save", "Contract guard", dice={"check": [5]})["survives"]
    table.apply("death-save", "Contract guard", dice={"check": [10]})
    assert table.referee.status(table["Contract guard"]).state == "dead"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("12", (23, 11, 7)),
        ("-3", (38, 11, 7)),
        ("12 body", (34, 10, 7)),
        ("12 Head", (25, 11, 6)),
        ("12 melee", (29, 10, 7)),
        ("2 sp", (35, 9, 7)),
    ],
)
def test_typed_damage(text, left):
    table = Table("guard")
    table.harm("Contract guard", "5")
    table.harm("Contract guard", text)
    assert tuple(table.left("Contract guard")[key] for key in ("hp", "body_sp", "head_sp")) == left
    with pytest.raises(InputError, match="Cannot read '6P'"):
        table.harm("Contract guard", "6P")


def test_injuries_and_fire_take_their_toll_each_turn():
    table = Table("guard")
    for condition in ("Broken Ribs", "Spinal Injury", "Lost Ear", "On fire"):
        table.afflict("Contract guard", condition)
    table.start(10)
    assert table.left("Contract guard").items() >= {"actions": 0, "move": 1}.items()
    table.act("Contract guard", "M")
    table.act("Contract guard", "run")
    table.next()
    assert table.left("Contract guard").items() >= {"hp": 33, "actions": 1, "move": 0}.items()
    table.act("Contract guard", "put-out")
    table.next()
    table.act("Contract guard", "step")
    assert table.left("Contract guard")["hp"] == 33


def test_a_grapple_hinders_both_and_three_chokes_knock_out():
    table = Table("guard, enforcer")
    table.start(15, 10)
    table.apply("grapple", "Contract guard", "Plated enforcer", dice={"check": [9], "defense": [2]})
    escape = table.apply("grapple", "Plated enforcer", "Contract guard", dice={"check": [2], "defense": [9]})
    assert (escape["total"], escape["dv"]) == (13, 16)
    out = []
    for _ in range(3):
        table.next(), table.next()
        out.append(table.apply("grapple", "Contract guard", "Plated enforcer")["unconscious"])
    assert (out, table.left("Plated enforcer")["hp"]) == ([False, False, True], 55 - 18)
    table.act("Contract guard", "release")
    assert table.labels("Contract guard") | table.labels("Plated enforcer") == {"Unconscious"}


def test_a_lost_facedown_counts_only_against_the_winner():
    table = Table("veteran, guard, ganger")
    table.apply("facedown", "Veteran gun", "Ganger", dice={"check": [9], "defense": [2]})
    runs = [
        table.run("ranged", "Ganger", foe, range=5, dice={"attack": [5]}) for foe in ("Veteran gun", "Contract guard")
    ]
    assert [each.result["total"] for each in runs] == [13, 15]


def test_a_blast_marks_every_target_and_cover_wears_down():
    table = Table("veteran, ganger x2")
    table.form("ranged", "Veteran gun", "Ganger 2", cover="Thick stone")
    inputs = {"weapon": "thrown grenade", "range": 10, "dice": {"attack": [9], "damage": [4] * 6}}
    for left in ([13, 30], [0, 13]):
        table.apply("explosive", "Veteran gun", "Ganger 1", "Ganger 2", **inputs)
        assert [table.left(name)["hp"] for name in ("Ganger 1", "Ganger 2")] == left


def test_a_quick_fix_lasts_the_day_and_treatment_cures():
    table = Table("Doc, Rook", Rook=SOLO)
    table.afflict("Rook", "Broken Leg")

    def move():
        return table.referee.actions(table.fight, table["Rook"])[0].label

    assert move() == "Move up to 6 m"
    table.apply("treat", "Doc", "Rook", dice={"check": 14})
    assert move() == "Move up to 14 m"
    downtime.pass_days(table.change, 1)
    assert move() == "Move up to 6 m"
    table.apply("treat", "Doc", "Rook", care="treatment", dice={"check": 16})
    assert not table.labels("Rook")


def test_days_heal_and_bring_rent_and_rough_nights():
    table = Table("Rook, Wren", ["vehicle-living"], Rook=SOLO)
    roster.edit(table.change, table["Rook"].id, {"traits": {"lifestyle": "kibble", "housing": "cube hotel"}})
    roster.edit(table.change, table["Wren"].id, {"traits": {"housing": "some amenities"}})
    table.harm("Rook", "30")
    downtime.pass_days(table.change, 3)
    assert table.left("Rook")["hp"] == 28
    assert [due.text for due in table.change.game.due] == ["Wren sleeps rough: Endurance against DV 13"]
    table.apply("sleep", "Wren", dice={"check": 13})
    assert table.labels("Wren") == {"Fatigued"}
    downtime.pass_days(table.change, 26)
    assert (table.left("Rook")["hp"], table.labels("Wren") | table.labels("Rook")) == (40, set())
    assert not any(due.calculator == "cpr.upkeep" for due in table.change.game.due)
    downtime.pass_days(table.change, 1)
    assert "Rook owes 600 eb: 1 month of Kibble and Cube hotel" in [due.text for due in table.change.game.due]


def test_evasions_count_until_a_move_and_aiming_does_not_reset_them():
    table = Table("ganger, veteran", ["evasion-fatigue", "aim-action", "movement-evasion"])
    table.start(15, 10)

    def dodge():
        dice = {"attack": [2], "defense": [5]}
        return table.apply("ranged", "Ganger", "Veteran gun", range=5, dice=dice, overrule=True)["dv"]

    assert [dodge(), dodge()] == [18, 17]
    table.next()
    table.act("Veteran gun", "I")
    assert table.run("ranged", "Veteran gun", "Ganger", range=5, dice={"attack": [5]}).result["total"] == 20
    assert dodge() == 16
    table.next(), table.next()
    table.act("Veteran gun", "M")
    assert dodge() == 19
    with pytest.raises(RuleError, match="Move Action"):
        table.act("Veteran gun", "I")
    table.next()
    assert dodge() == 17


def test_fast_draw_is_gone_in_round_two():
    table = Table("guard, ganger", ["fast-draw"])
    table.act("Ganger", "fast-draw")

    def total():
        return table.run("ranged", "Ganger", "Contract guard", range=5, dice={"attack": [5]}).result["total"]

    assert (table.start(12, 13), total()) == ("Ganger", 13)
    table.act("Ganger", "M")
    with pytest.raises(RuleError, match="Fast Draw"):
        total()
    assert ([table.next(), table.next()], total()) == (["Contract guard"] * 2, 15)


def test_partial_cover_stays_until_it_is_hit():
    table = Table("ganger, guard", ["partial-cover"])
    shots = [({"partial_cover": True}, 2), ({}, 9), ({}, 2)]
    dvs = [
        table.apply("ranged", "Ganger", "Contract guard", range=5, dice={"attack": [die], "damage": [1] * 3}, **more)[
            "dv"
        ]
        for more, die in shots
    ]
    assert dvs == [15, 15, 13]


def test_backup_takes_its_place_in_the_order():
    table = Table("Rook", ["better-backup"])
    table.start(10)
    table.apply("backup", "Rook", dice={"rank": 4, "check": 2, "arrival": 4})
    assert [table.next(), table.next()] == ["Rook", None]
    assert (table.fight.round, tracker.timer_now(table.fight).label) == (3, "Backup: Beat cops ×4")


def test_luck_karma_and_inspiration_last_the_game_night():
    rules = ["karma", "inspiration", "fumble-insurance", "luck-check"]
    table = Table("Rook, Wren, ganger", rules, Rook=SOLO, Wren=SOLO)
    fumble = {"check": Typed(called=8, ticks=("natural 1",))}
    table.apply("perception", "Ganger", dice={"check": [1, 5]})
    table.apply("check", "Wren", dv=15, insurance=True, luck=1, dice=fumble)
    table.apply("check", "Rook", dv=15, dice=fumble)
    table.apply("check", "Wren", dv=15, dice=fumble)
    assert [table.left(name)["luck"] for name in ("Rook", "Wren")] == [6, 2]
    assert table.apply("luck-check", "Rook", dice={"check": 5}) == {"success": True, "luck_left": 5}

    table.afflict("Rook", "Inspiration")
    inputs = {"range": 5, "inspiration": "worse", "dodge": False, "dice": {"attack": [9], "inspiration": [2]}}
    assert not table.apply("ranged", "Ganger", "Rook", **inputs)["hit"]
    with pytest.raises(RuleError, match="none is held"):
        table.run("ranged", "Ganger", "Rook", **inputs)

    downtime.end_fight(table.change)
    downtime.new_night(table.change)
    table.apply("check", "Wren", dv=15, dice=fumble)
    assert [table.left(name)["luck"] for name in ("Rook", "Wren")] == [5, 6]


def test_a_quick_fixed_injury_has_no_effect_but_is_not_rolled_again():
    table = Table("veteran, guard")
    table.afflict("Contract guard", "Torn Muscle")
    table.afflict("Contract guard", "Broken Leg")
    table.apply("treat", "Veteran gun", "Contract guard", base=10, dice={"check": [9]})
    filled = Calculation(table.change.state, table.form("treat", "Veteran gun", "Contract guard")).values
    assert filled["injury"] == "Torn Muscle"
    dice = {"attack": [9], "damage": [6, 6, 1, 1, 1], "injury": [4, 4], "injury.1.2": [3, 3]}
    assert table.apply("ranged", "Veteran gun", "Contract guard", range=30, dice=dice)["injuries"] == ["Broken Arm"]
    assert stats.move(table.change.rules, table["Contract guard"]) == 5
    table.afflict("Contract guard", "Broken Leg")
    assert stats.move(table.change.rules, table["Contract guard"]) == 1


def shielded(hostage):
    table = Table(f"veteran, enforcer, {hostage}")
    table.apply("grapple", "Plated enforcer", table.fight.combatants[2].name, dice={"check": 20, "defense": 12})
    table.act("Plated enforcer", "human-shield")
    return table


AT_THE_HOLDER = ("ranged", "Veteran gun", "Plated enforcer")
FIFTEEN = {"attack": [9], "damage": [3, 3, 3, 3, 3]}


def test_a_human_shield_takes_the_wound_but_no_head_shot():
    table = shielded("guard")
    table.apply(*AT_THE_HOLDER, range=30, dice=FIFTEEN)
    assert (table["Contract guard"].damage, table["Plated enforcer"].damage) == ({"hp": 4, "body_sp": 1}, {})
    table.apply(*AT_THE_HOLDER, range=30, aim="head", dice=FIFTEEN)
    assert (table["Contract guard"].damage["hp"], table["Plated enforcer"].damage["hp"]) == (4, 4)
    table.act("Plated enforcer", "release")
    assert table.apply(*AT_THE_HOLDER, range=30, dice=FIFTEEN)["hp_lost"] == 2


def test_a_player_held_as_a_shield_is_asked_for_their_armour():
    table = shielded("Kestrel")
    table.apply(*AT_THE_HOLDER, range=30, dice=FIFTEEN | {"armor.2": 7})
    assert table["Kestrel"].damage["hp"] == 8


def test_a_corpse_shields_until_its_body_is_used_up():
    table = shielded("guard")
    table.afflict("Contract guard", "Dead")
    assert [table.apply(*AT_THE_HOLDER, range=30, dice=FIFTEEN)["hp_lost"] for _ in range(2)] == [0, 2]


@pytest.mark.parametrize(
    ("condition", "cover"), [("Unconscious", None), ("Dismembered Leg", None), ("Prone", "Shield")]
)
def test_no_evasion_in_melee_for_one_who_cannot_dodge_or_who_blocks(condition, cover):
    table = Table("enforcer, guard")
    table.afflict("Contract guard", condition)
    done = table.run("melee", "Plated enforcer", "Contract guard", cover=cover, dice={"damage": [1, 2, 3, 4]})
    assert done.result["hit"]
    assert [step.name for step in done.steps] == ["damage"]


def test_a_guns_quality_is_no_help_to_a_punch():
    table = Table("veteran, guard")
    table.form("ranged", "Veteran gun", "Contract guard", gear={"Excellent quality": 1})
    assert "gear" in Calculation(table.change.state, table.form("ranged", "Veteran gun", "Contract guard")).values
    assert "gear" not in Calculation(table.change.state, table.form("melee", "Veteran gun", "Contract guard")).values


def test_a_group_rolls_any_skill_together_each_with_their_own_base():
    table = Table("veteran, guard")
    form = table.form("check", "Veteran gun", skill="Concentration", dv=15)
    runs = [Calculation(table.change.state, replace(form, actor=each.id)).run() for each in table.fight.combatants]
    assert [run.steps[0].call for run in runs] == ["1d10+11 v DV 15", "1d10+8 v DV 15"]
