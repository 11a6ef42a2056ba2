"""A fight among players who have only a name never shows or stores a wrong figure."""

import pytest

from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.time import downtime
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError
from gmkit.rules import Mark
from gmkit.rules.play import Adjustment
from tests.acting import type_dice
from tests.systems.cpr.cases import result
from tests.systems.cpr.table import SOLO, Table

SKIP = Typed(skip=True)
TWO_SIXES = {"attack": [9], "damage": [6, 6, 3]}


def values(table, *words, **more):
    return Calculation(table.change.state, table.form(*words, **more)).values


def logged(table, *words, **more):
    before = len(table.change.lines)
    table.apply(*words, **more)
    return table.change.lines[before:]


def settle_due(table, dice):
    draft = entering.for_due(table.change.state, table.change.game.due[0])
    type_dice(table.change.state, draft, dice)
    rolls.apply(table.change, draft)
    table.change.finish()


def test_a_typed_dv_ends_with_its_roll():
    table = Table("ganger x2")
    table.apply("check", "Ganger 1", skill="Perception", dv=24)
    assert table.apply("check", "Ganger 2", skill="Perception", difficulty="Simple")["dv"] == 9


def test_a_players_figures_are_asked_once_whichever_calculator_needs_them():
    table = Table("Rook, Wren, ganger")
    table.apply("melee", "Rook", "Ganger", dice={"body": 7, "attack": 2, "defense": [9]})
    table.form("ranged", "Ganger", "Rook", defense=14, sp=11)
    assert values(table, "death-save", "Rook")["body"] == 7
    assert values(table, "melee", "Ganger", "Rook").items() >= {"defense": 14, "sp": 11}.items()
    assert values(table, "explosive", "Ganger", "Rook")["targets"][0].items() >= {"defense": 14, "sp": 11}.items()
    assert not {"defense", "sp"} & values(table, "melee", "Ganger", "Wren").keys()


def test_a_players_base_ammunition_and_bonuses_stay_with_the_weapon():
    table = Table("Rook, ganger")
    pistol = {"weapon": "Heavy pistol", "base": 14, "loaded": 8, "gear": {"Smartgun link": 1}}
    table.apply("ranged", "Rook", "Ganger", dice={"attack": [2], "damage": [1, 1, 1]}, **pistol)
    assert values(table, "ranged", "Rook", "Ganger").items() >= (pistol | {"loaded": 7}).items()
    assert not {"base", "loaded", "gear"} & values(table, "ranged", "Rook", "Ganger", weapon="Assault rifle").keys()


def test_a_skipped_armour_step_leaves_the_damage_open_but_keeps_the_injury():
    table = Table("Rook, ganger")
    lines = logged(table, "ranged", "Ganger", "Rook", range=5, dice=TWO_SIXES | {"armor": SKIP, "injury": [3, 4]})
    assert (table["Rook"].damage, table.labels("Rook")) == ({}, {"Foreign Object"})
    assert lines[1] == (
        "Rook: takes 15 less their body SP, plus 5 for the critical injury, and marks their own damage; Foreign Object."
    )
    assert "HP lost" not in " ".join(lines)


def test_a_skipped_dodge_marks_nothing():
    table = Table("Rook, ganger", Rook=SOLO)
    lines = logged(table, "ranged", "Ganger", "Rook", range=5, dice=TWO_SIXES | {"defense": SKIP})
    assert (table["Rook"].damage, table.labels("Rook")) == ({}, set())
    assert lines[1].startswith("Rook: unless they dodge, takes 15 less their body SP")


def test_a_skipped_roll_wins_no_grapple():
    table = Table("Rook, ganger")
    table.apply("grapple", "Ganger", "Rook", dice={"check": [9], "defense": SKIP})
    assert table.labels("Ganger") | table.labels("Rook") == set()


def test_a_dodging_player_is_told_what_they_need():
    table = Table("Rook, ganger")
    run = table.run("ranged", "Ganger", "Rook", dodge=True, dice={"attack": [7]})
    assert run.steps[-1].say == "roll Evasion, needing 17 or more"


def test_a_called_damage_total_is_held_to_its_dice():
    table = Table("Rook, guard")
    burst = {"weapon": "SMG", "mode": "autofire", "range": 10}
    run = table.run("ranged", "Rook", "Contract guard", dice={"attack": 19, "damage": 12, "injury": 7}, **burst)
    assert (run.result["critical"], run.result["hp_lost"]) == (True, 24 - 11 + 5)
    run = table.run("ranged", "Rook", "Contract guard", dice={"attack": 19, "damage": 24}, **burst)
    assert (run.result, run.steps[-1].problem) == (None, "2d6 cannot total 24")


def test_the_odds_of_damage_need_their_sp_and_those_of_dropping_them_their_hp():
    table = Table("Rook, ganger x2")

    def labels(target):
        calculation = Calculation(table.change.state, table.form("ranged", "Ganger 1", target))
        return [figure.label for figure, _ in calculation.odds(calculation.run()).summary]

    assert "drops the target" in labels("Ganger 2")
    with pytest.raises(InputError, match="SP: a value is needed"):
        labels("Rook")
    table.form("ranged", "Ganger 1", "Rook", sp=7)
    assert "drops the target" not in labels("Rook")


def test_damage_that_the_gm_strikes_out_takes_its_ablation_and_injury_with_it():
    table = Table("ganger, guard")
    draft = table.form("ranged", "Ganger", "Contract guard", range=5, dice=TWO_SIXES)
    proposal = next(each for each in Calculation(table.change.state, draft).run().proposals if "hp" in each.key)
    draft.adjustments[proposal.key] = Adjustment(proposal.proposed, 0)
    rolls.apply(table.change, draft)
    assert (table["Contract guard"].damage, table.labels("Contract guard")) == ({}, set())


def test_an_area_attack_tells_of_each_target():
    table = Table("veteran, ganger, guard, veteran")
    people = [each.name for each in table.fight.combatants]
    dice = {"attack": [5], "damage": [2, 2, 2, 1, 1, 1], "defense.3": [10, 9]}
    lines = logged(table, "explosive", *people, weapon="Thrown grenade", range=5, base=14, dice=dice)
    assert lines[1:] == [
        "Ganger: 2 HP lost, 28 left; body armour down to SP 5.",
        "Contract guard: hit, no HP lost.",
        f"{people[3]}: miss.",
    ]


def stabilised_player():
    table = Table("Rook, veteran")
    table.harm("Rook", "20")
    table.afflict("Rook", "Mortally wounded")
    table.start(15, 10)
    assert [due.calculator for due in table.change.game.due] == ["cpr.death-save"]
    table.next()
    table.apply("stabilize", "Veteran gun", "Rook", dice={"check": [10, 9]})
    return table


def test_a_death_save_that_was_passed_over_lapses_once_they_are_stabilised():
    table = stabilised_player()
    assert (table.change.game.due, table.labels("Rook")) == ([], {"Seriously wounded", "Stabilised", "Unconscious"})


def test_a_stabilised_player_is_asked_what_they_have_lost_and_then_heals():
    table = stabilised_player()
    downtime.pass_days(table.change, 31)
    assert [due.text for due in table.change.game.due] == ["Rook heals for 31 days: ask for their BODY and HP lost"]
    settle_due(table, {"body": 6, "hp-lost": 39})
    assert (table.labels("Rook"), table.referee.status(table["Rook"]).state) == (set(), "unhurt")
    assert not table.change.game.due


def test_too_little_rest_leaves_them_seriously_wounded_and_says_what_is_left():
    table = stabilised_player()
    downtime.pass_days(table.change, 1)
    settle_due(table, {"body": 6, "hp-lost": 39})
    assert "Seriously wounded" in table.labels("Rook")
    assert "6 HP healed; 33 HP still lost" in table.change.lines[-1]


def test_only_the_dying_open_on_a_death_save_or_may_roll_one():
    table = Table("guard, Rook")
    table.harm("Contract guard", "50")
    table.start(15, 10)

    def opens_on(name):
        return rolls.opening_calculator(table.change.rules, table[name])

    assert (opens_on("Contract guard"), opens_on("Rook")) == ("cpr.death-save", "cpr.ranged")
    table.apply("death-save", "Contract guard", dice={"check": [1]})
    assert opens_on("Contract guard") == "cpr.ranged"
    table.next(), table.next()
    assert opens_on("Contract guard") == "cpr.death-save"
    with pytest.raises(RuleError, match="Rook is not mortally wounded"):
        table.run("death-save", "Rook")


def test_fast_draw_is_offered_with_initiative_until_someone_acts():
    table = Table("guard, ganger, Rook", ["fast-draw"])

    def offered():
        return [each.name for each in table.referee.actions(table.fight, table["Rook"]) if each.with_initiative]

    assert offered() == ["fast-draw"]
    assert (table.start(12, 10, 5), offered()) == ("Contract guard", ["fast-draw"])
    table.act("Ganger", "fast-draw")
    assert tracker.acting(table.fight).name == "Ganger"
    table.apply("ranged", "Ganger", "Contract guard")
    assert offered() == []


def test_a_weapon_with_its_own_name_is_fired_as_its_row():
    table = Table("ganger, guard")
    gun = table["Ganger"].weapons[0]
    row, gun.name = gun.name, "Street special"
    gun.figures |= {"weapon": row, "damage": "5d6"}
    assert table.apply("ranged", "Ganger", "Contract guard", dice={"attack": [9], "damage": [3] * 5})["hp_lost"] == 4
    assert table["Ganger"].weapons[0].fired == 1


def test_the_sp_that_an_older_campaign_noted_for_a_player_still_counts():
    table = Table("Rook, ganger")
    table["Rook"].marks["stated-sp.body"] = Mark(9)
    assert table.apply("ranged", "Ganger", "Rook", dice={"attack": [9], "damage": [4, 4, 4]})["hp_lost"] == 3
    assert values(table, "ranged", "Ganger", "Rook")["sp"] == 8


def test_an_area_attacks_target_throws_their_own_dodge_again():
    targets = ["A, 0, yes, 10", "name=B, sp=0, dodge=yes, defense=10, target-inspiration=better"]
    dice = {"attack": [5], "damage": [1] * 6, "defense": [2], "defense.2": [2], "target-inspiration.2": [9]}
    found = result("explosive", dice, "cpr-house", base=12, weapon="Thrown grenade", dv=13, targets=targets)
    assert [each["hit"] for each in found["targets"]] == [True, False]


def test_the_one_in_a_blast_who_holds_inspiration_spends_it_on_the_damage():
    table = Table(
        "veteran, ganger, Rook, Wren", ["inspiration"], Rook=SOLO | {"reflexes": 5}, Wren=SOLO | {"reflexes": 5}
    )
    table.afflict("Wren", "Inspiration")
    table.afflict("Rook", "Inspiration")
    dice = {"attack": [9], "damage": [5] * 6, "damage-inspiration": [2] * 6}
    blast = {"weapon": "Thrown grenade", "base": 14, "range": 5, "damage_inspiration": "worse", "dice": dice}
    with pytest.raises(InputError, match="just one"):
        table.run("explosive", "Veteran gun", "Ganger", "Rook", "Wren", **blast)
    table.apply("explosive", "Veteran gun", "Ganger", "Wren", **blast)
    assert (table["Wren"].damage["hp"], table.labels("Wren"), table.labels("Rook")) == (1, set(), {"Inspiration"})


def test_the_options_with_a_value_for_each_target_still_work():
    inputs = {"base": 10, "weapon": "Shotgun", "targets": ["A, 0", "B, 0"], "each_partial_cover": "no, yes"}
    found = result("shells", {"attack": [4], "damage": [1, 1, 1]}, "cpr-house", **inputs)
    assert [each["hit"] for each in found["targets"]] == [True, False]
