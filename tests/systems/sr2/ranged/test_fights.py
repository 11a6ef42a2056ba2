"""Ranged attacks through the tracker."""

import pytest

from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.entering import prepared
from gmkit.dice import Typed
from gmkit.errors import RuleError
from tests.systems.sr2.gm import GM
from tests.systems.sr2.ranged.cases import call

TROOPER, GUARD, THUG = "Response trooper", "Site guard", "Street thug"
GRAZE = {"attack": 1, "dodge": 0, "resist": 4, "knockdown": 4}


def fight(rules=()):
    gm = GM("response trooper, site guard, street thug, Ann", rules)
    gm.start({TROOPER: 16, GUARD: 9, THUG: 5, "Ann": 3})
    return gm


def test_picking_two_npcs_fills_the_shot_and_apply_spends_it():
    gm = fight()
    values = gm.form("sr2.ranged", TROOPER, [GUARD]).values
    wanted = {"weapon": "FN HAR", "dice": 6, "loaded": 35, "body": 4, "armor": 4, "impact": 3}
    assert values | wanted | {"modifiers": {"Smartlink": 1}} == values
    pool = gm.left(TROOPER, "combat pool")
    gm.apply("sr2.ranged", TROOPER, [GUARD], GRAZE | {"resist": 0}, mode="bf", pool=2)
    assert (gm[GUARD].damage, gm[TROOPER].weapons[0].fired) == ({"physical": 6}, 3)
    assert (gm.left(TROOPER, "combat pool"), gm.left(TROOPER, "actions")) == (pool - 2, 1)


def test_recoil_and_earlier_targets_last_the_phase_and_the_mode_stays():
    gm = fight()
    assert gm.apply("sr2.ranged", TROOPER, [GUARD], GRAZE, mode="bf", range=10).result["tn"] == 4 - 2 + 1
    assert gm.apply("sr2.ranged", TROOPER, [THUG], GRAZE, range=10).result["tn"] == 4 - 2 + 4 + 2
    while gm.next() != (TROOPER, 6):
        pass
    values = gm.form("sr2.ranged", TROOPER, [GUARD]).values
    assert (values["mode"], values["loaded"], values.get("fired")) == ("bf", 29, None)
    assert "Earlier target this phase" not in values["modifiers"]


def test_aim_movement_and_cover_come_from_the_combatants():
    gm = fight(["renouf"])
    gm.form("sr2.ranged", GUARD, [TROOPER], modifiers={"Partial cover": 1})
    gm.act(TROOPER, "aim")
    gm.act(GUARD, "move")
    gm.act(GUARD, "prone")
    shot = gm.form("sr2.ranged", TROOPER, [GUARD], range=10)
    assert shot.run().result["tn"] == 4 - 2 - 1 + 1 + 2 + 2


def test_an_empty_gun_refuses_until_it_is_reloaded():
    gm = fight()
    gm[TROOPER].weapons[0].fired = 35
    with pytest.raises(RuleError, match="0 rounds left"):
        gm.form("sr2.ranged", TROOPER, [GUARD]).run()
    gm.act(TROOPER, "reload")
    assert gm.form("sr2.ranged", TROOPER, [GUARD]).run().result


def test_players_keep_their_own_dice():
    gm = fight(["renouf"])
    [*_, asked] = gm.form("sr2.ranged", GUARD, ["Ann"], {"attack": 2, "dodge": 0}).run().steps
    assert (asked.source, asked.say) == ("waiting", "resist 9S, less armour")
    gm.apply("sr2.ranged", GUARD, ["Ann"], {"attack": 2, "dodge": 0, "resist": Typed(skip=True)})
    assert not gm["Ann"].damage
    gm.apply("sr2.ranged", "Ann", [THUG], {"attack": 4, "dodge": 0, "resist": 0}, weapon="Ares Predator")
    assert gm[THUG].damage == {"physical": 10}


def test_a_players_cone_is_answered_with_counts():
    gm = fight()
    people = [{"name": GUARD, "range": 2, "dodge": 0}, {"name": THUG, "range": 5, "dodge": 0}]
    thrown = {"attack": 0, "attack.2": 1, "resist.2": 0}
    gm.apply("sr2.shotgun", "Ann", [GUARD, THUG], thrown, weapon="Defiance T-250", choke=2, targets=people)
    assert (gm[GUARD].damage, gm[THUG].damage) == ({}, {"physical": 6})


def test_autofire_hurts_each_target():
    gm = fight(["renouf"])
    thrown = {"attack": [9], "dodge": 0, "dodge.2": 0, "resist": 0, "resist.2": 0}
    made = gm.apply("sr2.autofire", TROOPER, [GUARD, THUG], thrown, range=10)
    assert (made.result["rounds_hit"], made.result["rounds_hit_2"], gm[TROOPER].weapons[0].fired) == (5, 3, 10)
    assert (gm[GUARD].damage, gm[THUG].damage) == ({"physical": 6}, {"physical": 6})


def test_each_target_of_autofire_keeps_its_own_cover_and_movement():
    gm = fight(["renouf"])
    gm.form("sr2.ranged", TROOPER, [GUARD], modifiers={"Partial cover": 1, "Target running": 1, "Smartlink": 1})
    result = gm.form("sr2.autofire", TROOPER, [GUARD, THUG], range=10).run().result
    assert (result["tn"], result["tn_2"]) == (4 - 2 + 4 + 3, 4 - 2 + 2 + 3)


def test_a_blinded_shooter():
    gm = fight(["renouf"])
    gm.apply("sr2.ranged", TROOPER, [GUARD], GRAZE, special="blind", even_if_resisted=True)
    assert gm.form("sr2.ranged", GUARD, [THUG], range=3).run().result["tn"] == 12
    assert gm.form("sr2.grenade", GUARD, [THUG], range=3, dice=3).run().result["tn"] == 12
    assert call(gm.form("sr2.ranged", THUG, [GUARD], {"attack": 1}).run(), "dodge").endswith("TN 12")
    assert gm.form("sr2.melee", GUARD, [THUG]).values["penalty"] == 8


@pytest.mark.parametrize("calculator", ["sr2.test", "sr2.morale", "sr2.perception"])
def test_blindness_hinders_only_combat_tests(calculator):
    gm = fight(["renouf"])
    gm.apply("sr2.ranged", TROOPER, [GUARD], GRAZE, special="blind", even_if_resisted=True)
    assert "penalty" not in gm.form(calculator, GUARD).values


def test_blind_fire_is_no_cover_that_stays_with_its_target():
    gm = fight(["renouf"])
    gm.form("sr2.ranged", THUG, [GUARD], modifiers={"Partial cover": 1})
    blind = gm.apply("sr2.ranged", THUG, [GUARD], GRAZE, range=3, modifiers={"Partial cover": 1, "Blind fire": 1})
    assert blind.result["tn"] == 4 + 8
    assert gm.form("sr2.ranged", TROOPER, [GUARD], range=3).run().result["tn"] == 4 - 2 + 4
    assert gm.form("sr2.ranged", GUARD, [THUG]).run().result["tn"] == 4 + 4 // 2


@pytest.mark.parametrize("ticked", [{"Target stationary": 1}, {}])
def test_a_new_move_outdates_the_movement_that_was_ticked(ticked):
    gm = fight()
    gm.act(GUARD, "move")
    gm.act(GUARD, "move")
    gm.form("sr2.ranged", THUG, [GUARD], modifiers=ticked)
    gm.start({TROOPER: 1, GUARD: 9, THUG: 5, "Ann": 3})
    gm[GUARD].marks.clear()
    gm.act(GUARD, "move")
    gm.act(GUARD, "move")
    assert gm.form("sr2.ranged", THUG, [GUARD], range=3).run().result["tn"] == 4 + 2


def test_a_stun_attack_drops_by_the_stun_track():
    gm = fight()
    gm.harm(GUARD, "6 stun")
    gm.harm(GUARD, "1P")
    for inputs, boxes in [({}, 9), ({"ammo": "Gel"}, 4), ({"weapon": "Defiance Super Shock"}, 4)]:
        assert gm.form("sr2.ranged", TROOPER, [GUARD], **inputs).values["boxes_left"] == boxes
    assert gm.form("sr2.grenade", TROOPER, [GUARD]).values["targets"][0]["boxes_left"] == 4


def test_a_grenade_counts_as_an_earlier_target():
    gm = fight()
    gm.apply("sr2.grenade", TROOPER, [GUARD], {"attack": 3}, range=10)
    assert gm.form("sr2.ranged", TROOPER, [THUG], range=10).run().result["tn"] == 4 - 2 + 2


def test_a_timed_grenade_takes_its_place_in_the_turn():
    gm = fight(["fof.timed-grenades"])
    people = [{"name": GUARD, "dodge": 0}, {"name": THUG, "metres": 4, "dodge": 0}]
    gm.apply("sr2.grenade", TROOPER, [GUARD, THUG], {"attack": 1, "scatter": [1]}, timed=True, targets=people)
    assert (gm[GUARD].damage, gm.next()) == ({}, ("Concussion grenade", 11))
    timer = tracker.timer_now(gm.fight)
    form = prepared(gm.state, timer.calculator, inputs=timer.inputs)
    form.targets, form.rolled = [gm[row["name"]].id for row in timer.inputs["targets"]], None
    form.typed = {step: Typed(called=0) for step in ("dodge", "dodge.2", "resist", "resist.2")}
    assert Calculation(gm.state, form).run().result["resist_2"] == "8M"
    rolls.apply(gm.change, form)
    assert gm[GUARD].damage == gm[THUG].damage == {"stun": 3}


def test_area_fire_is_remembered_between_phases():
    gm = fight(["lemos"])
    made = gm.apply("sr2.area-fire", TROOPER, [GUARD], {"attack": 0}, width=2, extra=8)
    assert (made.result["needed"], gm[TROOPER].weapons[0].fired) == (5, 13)
    gm.next()
    assert "Willpower against TN 9" in gm.state.game.due[-1].text
    made = gm.apply("sr2.area-fire", TROOPER, [GUARD], {"willpower": 1, "attack": 0})
    assert (made.result["dice"], gm[TROOPER].weapons[0].fired) == (10, 13)
    assert gm.next() == (TROOPER, 6)
    result = gm.apply("sr2.area-fire", TROOPER, [GUARD], {"attack": 0}, extra=12).result
    assert (result["fired"], result["left"]) == (30, 5)


def test_suppression_stays_for_whoever_steps_in():
    gm = fight(["fof.suppression"])
    gm.apply("sr2.suppression", TROOPER, [GUARD], {"attack": 0}, areas=2)
    gm.next()
    assert gm.apply("sr2.suppression", TROOPER, [THUG], {"attack": 0}).result["dice"] == 5
    assert gm[TROOPER].weapons[0].fired == 10
