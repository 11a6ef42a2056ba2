"""Spells that last, astral space, banishing, and the powers of spirits and critters."""

import pytest

from gmkit import systems
from gmkit.campaign.fight import applying, roster
from gmkit.dice import Typed
from gmkit.errors import MissingError, RuleError
from gmkit.systems.sr2.magic.spell_inputs import SPELL_TABLES
from tests.systems.sr2.gm import GM, calc

MAGE, GUARD = "Contract mage", "Site guard"
RULES = systems.ruleset("sr2")


def cast(gm, spell, targets, dice, **inputs):
    gm[MAGE].spent.clear()
    return gm.apply("sr2.spell", MAGE, targets, {"drain": 4, **dice}, spell=spell, force=5, **inputs)


def first_call(gm, calculator, actor, targets=(), **inputs):
    return gm.peek(calculator, actor, targets, **inputs).steps[0].call


def test_force_5_invisibility_with_3_successes_is_tn_6_and_drain_2m_until_it_is_dropped():
    gm = GM("contract mage, site guard, sniper, Ann")
    assert cast(gm, "Invisibility", ["Ann"], {"cast": 3}).result["drain_code"] == "2M Stun"
    assert first_call(gm, "sr2.perception", GUARD, ["Ann"]) == "3 dice, TN 6"
    assert first_call(gm, "sr2.perception", "Sniper", ["Ann"]) == "5 dice, TN 4"
    assert first_call(gm, "sr2.perception", MAGE, [GUARD]) == "5 dice, TN 6"
    gm.act(MAGE, f"drop Invisibility@{gm['Ann'].id}")
    gm.change.finish()
    assert first_call(gm, "sr2.perception", GUARD, ["Ann"]) == "3 dice, TN 4"


@pytest.mark.parametrize("spell", [row.label for table in SPELL_TABLES[1:] for row in RULES.table(table).named_rows()])
def test_every_spell_can_be_cast_in_a_fight(spell):
    gm = GM("contract mage, site guard")
    given = {"tn": 4} if spell in ("Analyze Device", "Antidote", "Cure Disease", "Detox", "Shadow") else {}
    run = cast(gm, spell, [GUARD], {"cast": 5, "resist": 1}, level=2, attribute="body", **given)
    assert run.result["works"]
    assert "[" not in " ".join(gm.change.lines)


@pytest.mark.parametrize(
    ("spell", "inputs", "call", "stat", "raised", "plain"),
    [
        ("Armor", {}, "5 dice, TN 4", "dermal", 2, 0),
        ("Combat Sense", {}, "5 dice, TN 4", "combat pool", 7, 5),
        ("Increase Attribute", {"attribute": "strength", "level": 3}, "5 dice, TN 6", "strength", 6, 3),
        ("Decrease Attribute", {"attribute": "body", "level": 2}, "5 dice, TN 4", "body", 2, 4),
        ("Increase Reflexes", {"level": 2}, "5 dice, TN 6", "initiative dice", 3, 1),
    ],
)
def test_a_spell_changes_a_figure_until_its_caster_falls(spell, inputs, call, stat, raised, plain):
    gm = GM("contract mage, site guard")
    run = cast(gm, spell, [GUARD], {"cast": 4, "resist": 0}, **inputs)
    assert (run.steps[0].call, gm[GUARD].stats[stat]) == (call, raised)
    gm.harm(MAGE, "D stun")
    gm.change.finish()
    assert gm[GUARD].stats[stat] == plain


def test_each_subject_is_one_more_sustained_spell_and_a_lock_is_none():
    gm = GM("contract mage, site guard, Ann, Bo")
    cast(gm, "Armor", [GUARD], {"cast": 2})
    cast(gm, "Armor", ["Ann"], {"cast": 2})
    cast(gm, "Armor", ["Bo"], {"cast": 2}, locked=True)
    assert first_call(gm, "sr2.assense", MAGE) == "5 dice, TN 8"
    applying.set_condition(gm.change, [gm[MAGE].id], "Projecting")
    gm.change.finish()
    assert [gm[name].stats["dermal"] for name in (GUARD, "Ann", "Bo")] == [0, 0, 1]
    with pytest.raises(RuleError, match="projecting"):
        cast(gm, "Armor", [GUARD], {"cast": 2})


def test_an_area_illusion_hinders_each_by_their_own_net_successes():
    gm = GM("contract mage, site guard, bystander")
    cast(gm, "Stink", [GUARD, "Bystander"], {"cast": 3, "resist": 1, "resist.2": 2})
    assert [first_call(gm, "sr2.perception", name) for name in (GUARD, "Bystander")] == ["3 dice, TN 6", "3 dice, TN 5"]
    roster.remove(gm.change, [gm[MAGE].id])
    assert first_call(gm, "sr2.perception", GUARD) == "3 dice, TN 4"


def test_a_name_only_players_figure_is_asked_for_and_a_skipped_roll_marks_nothing():
    gm = GM("contract mage, Ann")
    with pytest.raises(MissingError, match="Intelligence of Ann"):
        cast(gm, "Chaos", ["Ann"], {"cast": 3})
    gm.apply("sr2.power", MAGE, ["Ann"], {"opposing": Typed(skip=True)}, power="Accident", essence=4)
    assert (gm["Ann"].stats, gm["Ann"].marks) == ({}, {})


def test_control_actions_needs_net_successes_up_to_willpower():
    inputs = {"spell": "Control Actions", "force": 6, "willpower": 5, "targets": [{"willpower": 3}]}
    works = [calc("sr2.spell", {"cast": hits, "resist": 1}, **inputs).result["works"] for hits in (3, 4)]
    assert works == [False, True]


def test_the_odds_of_an_unresisted_spell():
    odds = RULES.calculator("sr2.spell").odds(RULES, {"spell": "Invisibility", "force": 3, "willpower": 5})
    assert odds.summary[0][1] == pytest.approx(7 / 8)


def test_astral_perception_hinders_only_mundane_tasks():
    gm = GM("contract mage, site guard")
    applying.set_condition(gm.change, [gm[MAGE].id], "Astral perception")
    assert first_call(gm, "sr2.test", MAGE, using="Firearms") == "2 dice, TN 6"
    assert first_call(gm, "sr2.assense", MAGE) == "5 dice, TN 4"
    assert first_call(gm, "sr2.spell", MAGE, [GUARD]) == "4 dice, TN 3"


def test_astral_combat_with_a_focus_of_3_has_pool_7_and_does_5m_or_5s_at_2_net():
    gm = GM("contract mage, fire elemental 4")
    gm[MAGE].stats["willpower"] = 6
    applying.set_condition(gm.change, [gm[MAGE].id], "Projecting")
    assert gm.left(MAGE, "astral pool") == 7
    run = gm.apply(
        "sr2.astral-combat", MAGE, ["Fire elemental F4"], {"attack": 3, "defense": 1, "resist": 0}, focus=3, pool=2
    )
    assert [step.call for step in run.steps] == ["7 dice, TN 4", "4 dice, TN 4", "4 dice, TN 5"]
    assert (run.result["resist"], gm["Fire elemental F4"].damage, gm.left(MAGE, "astral pool")) == (
        "5S",
        {"physical": 6},
        5,
    )


def test_a_barrier_that_wins_by_2_does_its_rating_and_m():
    run = calc("sr2.astral-combat", {"attack": 1, "defense": 3, "resist": 0}, dice=5, willpower=5, barrier=6)
    assert (run.result["resist"], run.result["wins"], run.result["boxes"]) == ("6M", False, 3)


def test_a_wards_drain_is_force_times_successes():
    run = calc("sr2.raise-a-ward", {"test": 2, "drain": 0}, sorcery=5, ward_force=3, willpower=5)
    assert (run.result["drain_code"], "2 days" in run.headline) == ("6L Stun", True)


def test_banishing_force_4_with_5_successes_against_2_leaves_3_and_goes_on_to_its_end():
    gm, spirit = GM("contract mage, city spirit 4"), "City spirit F4"
    gm[MAGE].skills["Conjuring"] = 6
    for mine, theirs, force, magic in ((5, 2, 3, 6), (0, 2, 3, 5), (4, 0, 1, 5), (4, 0, 0, 5)):
        gm.apply("sr2.banish-a-spirit", MAGE, [spirit], {"test": mine, "opposing": theirs}, overrule=True)
        assert (gm[spirit].stats["force"], gm[MAGE].stats["magic"]) == (force, magic)
    assert gm.referee.status(gm[spirit]).state == "dead"


def test_a_force_4_earth_elemental_and_how_a_mundane_fights_it():
    gm, name = GM("earth elemental 4, site guard"), "Earth elemental F4"
    assert [gm[name].stats[each] for each in ("body", "quickness", "strength", "reaction", "reach")] == [8, 2, 8, 2, 1]
    run = gm.peek("sr2.melee", GUARD, [name], {"attack": 2, "defense": 1}, weapon="Club")
    assert run.steps[0].call.startswith("3 dice")
    assert next(step.call for step in run.steps if step.name == "resist") == "8 dice, TN 4"


def test_a_fire_elemental_opens_on_its_flame():
    gm = GM("fire elemental 4, site guard")
    run = gm.apply("sr2.power", "Fire elemental F4", [GUARD], {"test": 2, "resist": 0})
    assert ([step.call for step in run.steps], gm[GUARD].damage) == (["5 dice, TN 4", "4 dice, TN 2"], {"physical": 6})


@pytest.mark.parametrize("power", [row.label for row in RULES.table("powers").named_rows()])
def test_every_power_can_work(power):
    gm = GM("city spirit 4, site guard")
    assert gm.apply("sr2.power", "City spirit F4", [GUARD], {"test": 2, "opposing": 0}, power=power).result["works"]


def test_concealment_adds_to_perception_and_an_engulf_can_be_escaped():
    gm, spirit = GM("lake spirit 4, site guard, bystander"), "Lake spirit F4"
    gm.apply("sr2.power", spirit, ["Bystander"], power="Concealment")
    assert first_call(gm, "sr2.perception", GUARD, ["Bystander"]) == "3 dice, TN 8"
    gm.apply("sr2.power", spirit, [GUARD], {"resist": 4}, overrule=True)
    assert "power:engulfed:Engulf (water)" in gm[GUARD].marks
    gm.apply("sr2.escape-an-engulf", GUARD, [spirit], {"test": 2, "opposing": 1})
    assert "power:engulfed:Engulf (water)" not in gm[GUARD].marks


def test_a_barghest_bites_for_9s_with_its_reaction_and_frightens_with_its_essence():
    gm = GM("barghest, site guard")
    run = gm.peek("sr2.melee", "Barghest", [GUARD], {"attack": 1, "defense": 0})
    assert (run.steps[0].call.partition(",")[0], run.result["resist"]) == ("6 dice", "9S")
    assert first_call(gm, "sr2.power", "Barghest", [GUARD]) == "6 dice, TN 3"
    assert (gm["Barghest"].stats["run"], gm["Barghest"].stats["initiative dice"]) == (4, 2)


@pytest.mark.parametrize(("weapon", "stopped"), [("Medium crossbow", True), ("Throwing knife", False)])
def test_a_spirits_armour_stops_a_bolt_but_not_a_thrown_knife(weapon, stopped):
    gm = GM("city spirit 4, site guard")
    run = gm.peek("sr2.ranged", GUARD, ["City spirit F4"], {"attack": 2, "resist": 0}, weapon=weapon, dice=4, range=2)
    assert (run.result["boxes"] == 0) == stopped
