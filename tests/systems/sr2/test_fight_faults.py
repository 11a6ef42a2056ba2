"""A fight among NPCs and players who have only a name never shows or stores a wrong figure."""

import pytest

from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.open_roll import OpenRoll
from gmkit.campaign.time import downtime
from gmkit.dice import Typed
from gmkit.errors import MissingError, RuleError
from gmkit.rules import Harm, Mark, Weapon
from gmkit.rules.play import Adjustment
from tests.acting import fill_in
from tests.systems.sr2.gm import GM, calc
from tests.systems.sr2.melee.bouts import calls, fight
from tests.systems.sr2.melee.test_in_a_fight import WIN, melee, ring

TROOPER, GUARD, THUG = "Response trooper", "Site guard", "Street thug"
SKIP = Typed(skip=True)


def table(rules=()):
    gm = GM("response trooper, site guard, street thug, Kestrel, Wren", rules)
    gm.start({TROOPER: 16, GUARD: 9, THUG: 5, "Kestrel": 3, "Wren": 2})
    return gm


def told(gm, *args, **inputs):
    """The lines that the roll puts in the log."""
    calculation = gm.form(*args, **inputs)
    return rolls.preview(calculation, calculation.run()).lines


def waiting(run):
    return [(step.name, step.say) for step in run.steps if step.source == "waiting"]


def asked(gm, *args, **inputs):
    with pytest.raises(MissingError) as error:
        gm.form(*args, **inputs).run()
    return error.value.field, error.value.role


# A value never outlives its owner.


def test_a_typed_target_number_is_gone_with_its_roll():
    gm = table()
    gm.apply("sr2.test", GUARD, tn=11)
    assert gm.form("sr2.test", THUG, difficulty="Simple").run().result["tn"] == 2


def test_an_attackers_successes_do_not_stage_the_next_fights_damage():
    gm = table()
    gm.apply("sr2.resist", "", [GUARD], damage="9M", successes=6)
    downtime.end_fight(gm.change)
    roster.add(gm.change, "ganger")
    assert gm.apply("sr2.resist", "", ["Ganger"], {"resist": 0}, damage="9M").result["boxes"] == 3


def test_knockdown_on_the_unhurt_and_melee_with_no_target_ask():
    gm = table()
    assert asked(gm, "sr2.knockdown", "", [GUARD], tn=4) == ("boxes", "")
    assert asked(gm, "sr2.melee", GUARD) == ("defense", "")


def test_a_players_figure_is_typed_once_for_every_calculator():
    gm = table(["renouf"])
    gm.form("sr2.ranged", GUARD, ["Kestrel"], body=7)
    gm.form("sr2.grenade", GUARD, ["Kestrel"], targets=[{"name": "Kestrel", "armor": 3}])
    assert [gm.form("sr2.melee", THUG, ["Kestrel"]).values[name] for name in ("body", "armor")] == [7, 3]
    assert gm.form("sr2.autofire", TROOPER, ["Wren", "Kestrel"]).values["targets"][1]["body"] == 7
    assert "body" not in gm.form("sr2.ranged", GUARD, ["Wren"]).values


def test_a_players_smartlink_stays_theirs():
    gm = table()
    gm.apply("sr2.ranged", "Kestrel", [GUARD], {"attack": 0}, weapon="Ares Predator", modifiers={"Smartlink": 1})
    assert gm.form("sr2.ranged", "Kestrel", [THUG]).values["modifiers"]["Smartlink"] == 1
    assert "modifiers" not in gm.form("sr2.ranged", "Wren", [THUG]).values


def test_a_guns_settings_do_not_pass_to_another_gun():
    gm = table()
    gm.form("sr2.ranged", "Kestrel", [GUARD], weapon="Uzi III", ammo="Gel", compensation=3, damage="7M")
    values = gm.form("sr2.ranged", "Kestrel", [GUARD], weapon="Ares Predator").values
    assert not {"ammo", "compensation", "damage"} & values.keys()


@pytest.mark.parametrize("typed", [{}, {"loaded": 38}], ids=["taken to be full", "typed"])
def test_a_players_rounds_are_counted_from_one_phase_to_the_next(typed):
    gm = table(["lemos"])
    gm.apply("sr2.area-fire", "Kestrel", weapon="AK-97", width=2, rounds=15, **typed)
    gm.start({"Kestrel": 20})
    assert gm.apply("sr2.area-fire", "Kestrel", rounds=7).result["left"] == 16


def test_cover_typed_in_a_row_is_the_targets_in_every_calculator():
    gm = table(["renouf"])
    gm.form("sr2.autofire", TROOPER, [GUARD, THUG], targets=[{"name": THUG, "cover": 6}])
    assert gm.form("sr2.ranged", GUARD, [THUG]).values["cover"] == gm.form("sr2.ranged", THUG).values["own_cover"] == 6
    assert "cover" not in gm.form("sr2.ranged", THUG, [GUARD]).values


# What is unknown is not guessed.


def test_a_skipped_resistance_is_left_to_the_player_with_all_that_they_need():
    gm = table()
    thrown = {"attack": 3, "resist": SKIP}
    line = "Kestrel: is to resist 9M, less armour, against 3 successes, and marks their own damage."
    assert line in told(gm, "sr2.ranged", GUARD, ["Kestrel"], thrown)
    gm.apply("sr2.ranged", GUARD, ["Kestrel"], thrown)
    assert (gm["Kestrel"].damage, gm["Kestrel"].marks) == ({}, {})


def test_a_skipped_knockdown_floors_nobody():
    gm = table()
    lines = told(gm, "sr2.ranged", GUARD, ["Kestrel"], {"attack": 1, "resist": 1, "knockdown": SKIP})
    assert "Kestrel: 3 Physical; tests for knockdown on their own." in lines


def test_a_players_faces_are_not_read_against_an_armour_of_0():
    gm, thrown = table(), {"attack": 1, "resist": [3, 4, 5, 1], "knockdown": 4}
    assert asked(gm, "sr2.ranged", GUARD, ["Kestrel"], thrown) == ("armor", "")
    assert gm.form("sr2.ranged", GUARD, ["Kestrel"], thrown, armor=6).run().result["boxes"] == 1


def test_flechette_asks_whether_a_player_wears_armour():
    gm, thrown = table(), {"attack": 1, "resist": 1, "knockdown": 4}
    assert asked(gm, "sr2.ranged", GUARD, ["Kestrel"], thrown, ammo="Flechette") == ("armor", "")
    assert gm.form("sr2.ranged", GUARD, ["Kestrel"], thrown, armor=0, impact=0).run().result["boxes"] == 6


def test_a_players_eyes_are_asked_for_once_the_light_fails():
    gm, shot = table(), {"weapon": "Ares Predator", "range": 3}
    assert asked(gm, "sr2.ranged", "Kestrel", [GUARD], light="Minimal light", **shot) == ("vision", "")
    run = gm.form("sr2.ranged", "Kestrel", [GUARD], {"attack": 0}, vision="natural low-light", **shot).run()
    assert run.result["tn"] == 4 + 2


def test_overcast_drain_asks_for_a_players_magic():
    gm, drain = table(), {"force": 7, "drain": "S"}
    assert asked(gm, "sr2.drain", "Kestrel", [], {"drain": 0}, **drain) == ("magic", "")
    gm.apply("sr2.drain", "Kestrel", [], {"drain": 0}, magic=6, **drain)
    assert gm["Kestrel"].damage == {"physical": 6}


@pytest.mark.parametrize(
    ("calculator", "thrown"),
    [
        ("sr2.ranged", {"attack": 2}),
        ("sr2.autofire", {"attack": [9]}),
        ("sr2.grenade", {"attack": 6, "blast": 2}),
    ],
)
def test_under_renouf_a_player_is_asked_to_dodge(calculator, thrown):
    gm = table(["renouf"])
    assert waiting(gm.form(calculator, TROOPER, ["Kestrel"], thrown).run()) == [
        ("dodge", "dodge with any Combat Pool, TN 4")
    ]
    run = gm.form(calculator, TROOPER, ["Kestrel"], thrown | {"dodge": 0}).run()
    assert (calls(run)["resist"], [line for line in run.working if "Resistance" in line.section][1:]) == (
        "own dice",
        [],
    )


def test_a_surprised_player_is_not_asked_to_dodge():
    gm = table(["renouf"])
    gm["Kestrel"].marks["surprised"] = Mark()
    assert waiting(gm.form("sr2.ranged", GUARD, ["Kestrel"], {"attack": 1}).run())[0][0] == "resist"


def test_a_player_counts_an_area_spell_against_each_target_number():
    gm = table()
    gm[THUG].stats["willpower"], gm[GUARD].stats["willpower"] = 2, 5
    run = gm.form("sr2.spell", "Kestrel", [GUARD, THUG], {"cast": 1, "drain": 9}, spell="Manaball", force=4).run()
    assert waiting(run) == [("cast.2", "count the same dice against TN 2")]


# The page and the fight hold the same.


def test_no_damage_is_no_knockdown():
    gm = table()
    calculation = gm.form("sr2.ranged", TROOPER, [GUARD], {"attack": 3, "dodge": 0, "resist": 0, "knockdown": 0})
    harm = next(each for each in calculation.run().proposals if isinstance(each.effect, Harm))
    calculation.draft.adjustments[harm.key] = Adjustment(harm.proposed, 0)
    rolls.apply(gm.change, calculation.draft)
    assert (gm[GUARD].damage, gm[GUARD].mark("prone")) == ({}, None)


def carry_on(gm, draft, thrown, **inputs):
    """Press Continue, and type the next run's dice."""
    following = OpenRoll(draft, tracker.turn_name(gm.fight)).apply(gm.change, carry_on=True).draft
    following.rolled = None
    return fill_in(gm.change, entering.within(gm.change), following, thrown, overrule=True, **inputs)


def test_subduing_boxes_add_up_over_continue():
    gm = ring(["renouf"])
    grab = gm.form("sr2.grapple", "Ann", ["Bob"], WIN | {"strength": 4, "struggle": 0})
    run = rolls.apply(gm.change, carry_on(gm, grab.draft, {"resist": 2}))
    assert (gm["Bob"].damage, run.result["subdued"]) == ({"subduing": 9}, 9)


def test_a_throws_wound_stays_over_continue():
    gm = ring(["naughton"])
    throw = gm.form("sr2.melee", "Ann", ["Bob"], WIN, technique="Throw")
    rolls.apply(gm.change, carry_on(gm, throw.draft, WIN, technique="Strike"))
    assert gm["Bob"].damage == {"stun": 1 + 3}


def test_an_area_attack_tells_of_each_target():
    rows = [{"name": THUG, "metres": 4}, {"name": "Wren", "metres": 30}]
    thrown = {"attack": 6, "scatter": [1], "resist": 6, "resist.2": 4, "knockdown": 4, "knockdown.2": 1}
    lines = told(table(), "sr2.grenade", TROOPER, [GUARD, THUG, "Wren"], thrown, targets=rows, pool=3)
    assert [line.split(";")[0].rstrip(".") for line in lines[1:] if not line.startswith(TROOPER)] == [
        "Site guard: 3 Stun",
        "Street thug: 6 Stun",
        "Wren: not hit",
    ]


def test_the_log_has_who_was_hurt_and_pushed_back_and_where():
    assert "Ann: 3 Stun; pushed back." in told(
        ring(), "sr2.melee", "Ann", ["Bob"], WIN | {"defense": 2, "knockdown": 1}
    )
    thrown = {"attack": 1, "dodge": 0, "resist": 1, "knockdown": 4}
    assert "struck in the head" in told(table(["lemos"]), "sr2.ranged", TROOPER, [GUARD], thrown, location="Head")[1]


def test_stun_past_deadly_is_told_as_two_wounds():
    run = calc("sr2.resist", {"resist": 0}, "renouf", damage="9S Stun", successes=6, body=6, armor=0)
    assert (run.headline, run.result["boxes"]) == ("Deadly Stun and a Moderate Physical wound", 13)
    assert "10 boxes of Stun and 3 Physical" in [line.value for line in run.working]


def test_a_disarm_with_4_net_successes_takes_the_weapon():
    gm = ring(["naughton"])
    gm["Bob"].weapons = [Weapon("Katana")]
    melee(gm, "Ann", "Bob", WIN | {"attack": 4, "resist": 4}, technique="Disarm")
    values = gm.form("sr2.melee", "Ann", ["Bob"]).values
    assert (values["weapon"], values.get("target_weapon"), gm["Bob"].weapons) == ("Katana", None, [])


@pytest.mark.parametrize(("calculator", "weapon"), [("sr2.autofire", "AK-97"), ("sr2.shotgun", "Defiance T-250")])
def test_a_guard_takes_the_bullet_for_any_of_several_targets(calculator, weapon):
    gm = ring(["renouf"])
    gm.apply("sr2.bodyguard", "Ann", ["Bob"], move="interpose", pool=5)
    thrown = {"attack": [15], "dodge": 2, "dodge.0": 2, "resist.0": 0}
    gm.apply(calculator, "Cy", ["Pat", "Bob"], thrown, weapon=weapon, range=3)
    assert [each.name for each in gm.fight.combatants if each.damage] == ["Ann"]


def test_lent_dice_serve_a_client_who_is_not_the_first_target():
    gm = ring(["renouf"])
    gm.apply("sr2.bodyguard", "Ann", ["Bob"], skill=4, pool=4)
    run = gm.form("sr2.autofire", "Cy", ["Pat", "Bob"], {"attack": [15]}, weapon="AK-97").run()
    assert calls(run)["dodge.2"] == "4 dice, TN 4"


# People are known by id.


def test_a_players_count_stays_with_its_target_number_in_any_order():
    gm, rows = table(), [{"name": GUARD, "range": 2}, {"name": THUG, "range": 9}]
    cone = {"weapon": "Defiance T-250", "choke": 2, "targets": rows}
    draft = gm.form("sr2.shotgun", "Kestrel", [GUARD, THUG], {"attack": 0, "attack.2": 3}, **cone).draft
    draft.targets.reverse()
    assert Calculation(gm.state, draft).run().steps[0].reading == "3 successes"


def test_a_timed_grenade_hurts_someone_who_was_renamed():
    gm = table(["fof"])
    gm.apply("sr2.grenade", TROOPER, [GUARD], {"attack": 1, "scatter": [1]}, timed=True)
    gm[GUARD].name = "Sergeant"
    gm.next()
    draft = entering.for_due(gm.state, gm.state.game.due[0])
    draft.rolled = None
    rolls.apply(gm.change, fill_in(gm.change, entering.within(gm.change), draft, {"resist": 0}))
    assert gm["Sergeant"].damage == {"stun": 3}


@pytest.mark.parametrize("step", ["kippup", "kippup.2"])
def test_the_targets_kippup_takes_its_dice_under_either_name(step):
    run = fight("naughton", thrown={step: 3}, target_prone=True, target_kippup=True, target_style="Karate")
    assert (run.steps[0].source, run.steps[0].reading) == ("typed", "3 successes")


# What waits has a condition and an end.


def test_a_score_corrected_before_anyone_acts_has_all_its_phases():
    gm = GM("site guard, Kestrel")
    gm.start({GUARD: 9, "Kestrel": 2})
    tracker.set_initiative(gm.change, {gm["Kestrel"].id: 23})
    assert gm.rest_of_turn() == [("Kestrel", 23), ("Kestrel", 13), (GUARD, 9), ("Kestrel", 3)]


def test_leaving_cover_leads_to_the_shot_and_the_next_phase_knows_who_is_in_the_area():
    gm = table(["lemos"])
    gm.apply("sr2.area-fire", TROOPER, [GUARD, THUG], {"attack": 0, "attack.2": 0}, width=2, extra=8)
    gm.next()
    [due] = tracker.due_this_turn(gm.fight, gm.state.game.due)
    draft = entering.for_due(gm.state, due)
    draft.rolled = None
    fill_in(gm.change, entering.within(gm.change), draft, {"willpower": 1, "attack": 0})
    assert calls(Calculation(gm.state, draft).run()) == {"willpower": "3 dice, TN 9", "attack": "10 dice, TN 7"}
    rolls.apply(gm.change, draft)
    assert gm.next() == (TROOPER, 6)
    gm.change.finish()
    [due] = gm.state.game.due
    assert (due.who, due.targets) == (gm[TROOPER].id, (gm[GUARD].id, gm[THUG].id))


@pytest.mark.parametrize(("spirit", "bound"), [("City spirit", False), ("Fire elemental", True)])
def test_a_players_spirit_stays_while_it_owes_services(spirit, bound):
    gm = table()
    gm.apply("sr2.conjure", "Kestrel", [], {"conjure": 4, "drain": 9}, spirit=spirit, force=3, charisma=4)
    downtime.end_fight(gm.change)
    assert gm.left(f"{spirit} F3", "services") == 4
    downtime.pass_days(gm.change, 1)
    assert (f"{spirit} F3" in [each.name for each in gm.fight.combatants]) == bound


def test_the_healing_roll_lapses_for_someone_who_was_healed_meanwhile():
    gm = GM("Kestrel")
    gm.harm("Kestrel", "3P")
    downtime.pass_days(gm.change, 1)
    assert [due.calculator for due in gm.state.game.due] == ["sr2.healing"]
    gm.harm("Kestrel", "-3")
    gm.change.finish()
    assert not gm.state.game.due


# The page does not lead the GM wrong.


def test_a_third_shot_and_dice_beyond_the_pool_are_refused():
    gm = table()
    gm[TROOPER].spent["combat pool"] = gm.left(TROOPER, "combat pool") - 1
    with pytest.raises(RuleError, match="has 1 left, and this takes 6"):
        gm.form("sr2.ranged", TROOPER, [GUARD], pool=6).run()
    for _ in range(2):
        gm.apply("sr2.ranged", TROOPER, [GUARD], {"attack": 0})
    with pytest.raises(RuleError, match="Actions"):
        gm.form("sr2.ranged", TROOPER, [GUARD]).run()


def test_a_surprised_client_has_no_dice_of_their_own():
    gm = table(["renouf"])
    gm["Kestrel"].marks["surprised"] = Mark()
    shot = {"move": "shield", "skill": 4, "pool": 2, "dice": 4, "damage": "9M", "dodge": 3}
    with pytest.raises(RuleError, match="Kestrel has no Combat Pool"):
        gm.form("sr2.bodyguard", GUARD, ["Kestrel"], **shot).run()


def test_the_turn_of_someone_held_opens_on_breaking_out():
    gm = ring(["renouf"])
    melee(gm, "Ann", "Bob", WIN | {"strength": 2, "struggle": 0}, "sr2.grapple")
    assert rolls.opening_calculator(gm.change.rules, gm["Bob"]) == "sr2.grapple"


def test_a_throw_offers_its_further_metres_beside_the_result():
    run = fight("naughton", 4, technique="Throw", strength=8)
    assert [(grid.rows, grid.picks[-1]) for grid in run.figures] == [
        ((("2", "4"), ("3", "2"), ("4", "0")), {"further": 2})
    ]
