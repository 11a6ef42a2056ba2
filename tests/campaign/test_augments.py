"""Implants, drugs, gas and a Solo's points, as they change a fight."""

import pytest

from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import GameState, State
from gmkit.campaign.time import downtime
from gmkit.rules import Combatant, Weapon
from tests.acting import do, draft_in

SR4 = {"body": 4, "agility": 3, "reaction": 3, "strength": 3, "intuition": 3, "willpower": 3, "ballistic": 6}
SR2 = {"body": 4, "quickness": 4, "strength": 3, "intelligence": 3, "willpower": 3}
CPR = {"reflexes": 6, "dexterity": 6, "intelligence": 5, "body": 6, "willpower": 4, "body_sp": 11, "role_rank": 7}


def scene(system, stats, *conditions):
    """Ada, who has these conditions, and Bo."""
    change = Change("", State("Test", system, {system: GameState()}))
    for name in ("Ada", "Bo"):
        roster.join(
            change,
            Combatant(
                name, ally=name == "Ada", stats=dict(stats), weapons=[Weapon("Heavy pistol")] * (system == "cpr")
            ),
        )
    ada = change.game.fight.combatants[0]
    give(change, ada, *conditions)
    return change, ada


def give(change, who, *conditions):
    for name in conditions:
        applying.set_condition(change, [who.id], name)
    change.finish()


def end(change, who, key):
    applying.clear_mark(change, who.id, key)
    change.finish()


def start(change):
    tracker.set_initiative(change, {each.id: 10 - 2 * at for at, each in enumerate(change.game.fight.combatants)})
    tracker.advance(change)


def calls(change, calculator, actor, targets=(), dice=None, /, **inputs):
    draft = draft_in(change, calculator, actor, targets, dice, **inputs)
    return [step.call for step in Calculation(change.state, draft).run().steps]


def apply(change, calculator, actor, targets=(), dice=None, /, **inputs):
    rolls.apply(change, draft_in(change, calculator, actor, targets, dice, **inputs))
    change.finish()


def test_sr4_wired_reflexes_give_passes_and_a_new_level_replaces_the_old():
    change, ada = scene("sr4", SR4, "Wired reflexes 1", "Wired reflexes 2")
    start(change)
    assert (ada.stats["reaction"], len(change.rules.referee.slots(change.game.fight, ada))) == (5, 3)
    end(change, ada, "wired-reflexes")
    assert (ada.stats["reaction"], ada.stats["passes"]) == (3, 1)


def test_sr4_bone_lacing_adds_dice_and_armor():
    change, _ = scene("sr4", SR4, "Titanium bone lacing")
    shot = {"weapon": "Colt America L36", "pool": 9}
    assert calls(change, "sr4.ranged", "Bo", ["Ada"], {"attack": 3, "defense": 0}, **shot)[2] == "14 dice"


def test_sr4_kamikaze_ends_with_the_fight_in_a_crash():
    change, ada = scene("sr4", SR4, "Kamikaze")
    assert (ada.stats["body"], ada.stats["strength"]) == (5, 5)
    start(change)
    downtime.end_fight(change)
    change.finish()
    assert (ada.stats["body"], ada.stats["strength"], ada.damage) == (4, 3, {"stun": 6})


def test_sr4_jazz_leaves_them_disoriented():
    change, ada = scene("sr4", SR4, "Jazz")
    end(change, ada, "jazz")
    assert calls(change, "sr4.lifting", "Ada") == ["5 dice"]


def test_sr4_a_drug_that_lasts_hours_crashes_before_the_days_of_rest():
    change, _ = scene("sr4", SR4, "Cram")
    downtime.pass_days(change, 3)
    assert "Ada: Cram wears off, for 6 Stun." in change.lines


def test_a_players_unknown_stats_stay_unknown():
    change, _ = scene("sr4", SR4)
    roster.add(change, "Kestrel")
    kestrel = change.game.fight.combatants[-1]
    give(change, kestrel, "Kamikaze")
    assert kestrel.stats == {}
    kestrel.stats["body"] = 5  # as she gives it while dosed
    end(change, kestrel, "kamikaze")
    assert kestrel.stats == {"body": 4}


def test_sr4_a_gas_grenade_calls_for_a_roll_from_those_inside_and_nausea_doubles_wounds():
    change, ada = scene("sr4", SR4)
    near = [{"name": "Ada", "metres": 3}, {"name": "Bo", "metres": 12}]
    apply(change, "sr4.blast", "", ["Ada", "Bo"], grenade="Tear gas grenade", targets=near)
    assert [(due.who, due.calculator) for due in change.game.due] == [(ada.id, "sr4.resist-tear-gas")]
    apply(change, "sr4.resist-tear-gas", "Ada", (), {"test": 2})
    assert change.rules.referee.status(ada).modifier == "−2"


def test_sr2_wired_reflexes_raise_reaction_and_muscle_does_not():
    _, ada = scene("sr2", SR2, "Muscle replacement 2", "Wired reflexes 2", "Dermal plating 1")
    wanted = {"quickness": 6, "strength": 5, "reaction": 7, "initiative dice": 3, "dermal": 1}
    assert {name: ada.stats[name] for name in wanted} == wanted


def test_sr2_gas_hinders_later_tests():
    change, _ = scene("sr2", SR2, "Gassed")
    assert calls(change, "sr2.test", "Ada", using="Body", tn=4) == ["4 dice, TN 6"]


def test_cpr_laces_stack_to_10_and_hit_points_follow():
    change, ada = scene("cpr", CPR, "Muscle and bone lace 3", "Skin weave")
    assert (ada.stats["body"], ada.stats["body_sp"], ada.stats["head_sp"]) == (10, 11, 7)
    assert change.rules.referee.tracks(ada)[0].size == 45


def test_cpr_a_sandevistan_moves_them_up_the_order_at_once():
    change, _ = scene("cpr", CPR)
    start(change)
    bo = change.game.fight.combatants[1]
    give(change, bo, "Sandevistan")
    assert change.rules.referee.slots(change.game.fight, bo)[0].score == 11
    assert (bo.marks["sandevistan"].until, bo.marks["sandevistan"].times) == ("round", 20)


@pytest.mark.parametrize(
    ("has", "call"), [((), "1d10"), (("Pain editor",), "1d10+2"), (("Low light eyes", "Smash"), "1d10+6")]
)
def test_cpr_implants_and_drugs_change_a_check(has, call):
    change, ada = scene("cpr", CPR, *has)
    ada.damage["hp"] = 25
    found = calls(change, "cpr.check", "Ada", skill="Dance", modifiers="Smoke or darkness", dv=13)
    assert found == [f"{call} v DV 13"]


def test_cpr_a_dose_ends_in_a_check_and_the_addiction_bites_only_when_undosed():
    change, ada = scene("cpr", CPR, "Synthcoke")
    assert ada.stats["reflexes"] == 7
    end(change, ada, "synthcoke")
    assert [due.calculator for due in change.game.due] == ["cpr.shake-off-synthcoke"]
    apply(change, "cpr.shake-off-synthcoke", "Ada", (), {"check": 9})
    assert ada.stats["reflexes"] == 4
    give(change, ada, "Synthcoke")
    assert ada.stats["reflexes"] == 7


def test_cpr_a_solos_points_work_once_a_round():
    change, ada = scene("cpr", CPR)
    bo = change.game.fight.combatants[1]
    apply(change, "cpr.combat-awareness", "Ada", spot_weakness=2, damage_deflection=1, precision_attack=1)
    start(change)
    assert calls(change, "cpr.ranged", "Ada", ["Bo"], range=5)[0].startswith("1d10+7")
    apply(change, "cpr.ranged", "Ada", ["Bo"], {"attack": 20, "damage": 12}, range=5)
    assert bo.damage["hp"] == 3
    apply(change, "cpr.ranged", "Ada", ["Bo"], {"attack": 20, "damage": 12}, range=5, overrule=True)
    assert bo.damage["hp"] == 3 + 2  # against the ablated SP 10, with no bonus
    for lost in (3, 3 + 5):
        apply(change, "cpr.damage", "Bo", ["Ada"], {"damage": 15}, damage="3d6")
        assert ada.damage["hp"] == lost


def test_cpr_body_6_drowns_on_the_sixth_turn():
    change, ada = scene("cpr", CPR, "Drowning")
    states = []
    for _ in range(6):
        change.rules.referee.end_action(change.game.fight, ada)
        states.append(change.rules.referee.tracks(ada)[0].filled >= 35)
    assert states == [False] * 5 + [True]


def test_an_implant_is_stored_and_undone(new_campaign):
    campaign = new_campaign("sr4")
    do(campaign, roster.add, "ganger")
    ganger = campaign.state.game.fight.combatants[0]
    do(campaign, applying.set_condition, [ganger.id], "Muscle toner 2")
    do(campaign, applying.clear_mark, ganger.id, "muscle-toner")
    assert campaign.state.game.fight.combatants[0].stats == ganger.stats
    campaign.undo()
    assert campaign.state.game.fight.combatants[0].stats["agility"] == ganger.stats["agility"] + 2
