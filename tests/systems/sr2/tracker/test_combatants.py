import pytest

from gmkit.campaign.storage.format_1_inputs import retype
from gmkit.campaign.time import downtime, legwork
from gmkit.errors import InputError
from gmkit.rules import Harm, Mark
from gmkit.systems.sr2.character import pool_size, rating
from tests.systems.sr2.gm import GM


@pytest.mark.parametrize(
    ("typed", "damage", "state", "modifier"),
    [
        (["6P"], {"physical": 6}, "badly hurt", "+3"),
        (["S stun", "m"], {"stun": 6, "physical": 3}, "badly hurt", "+5"),
        (["8 stun", "5 Stun"], {"stun": 10, "physical": 3}, "out", ""),
        (["D", "4"], {"physical": 14}, "out", ""),
        (["D", "5 boxes"], {"physical": 15}, "dead", ""),
        (["S/D/D stun"], {"stun": 10, "physical": 16}, "dead", ""),
        (["7", "-12"], {}, "unhurt", ""),
        (["3 stun", "−2 stun"], {"stun": 1}, "hurt", "+1"),
    ],
)
def test_typed_damage(typed, damage, state, modifier):
    gm = GM("site guard")
    for text in typed:
        gm.harm("Site guard", text)
    assert (gm["Site guard"].damage, gm.referee.status(gm["Site guard"])) == (damage, (state, modifier))


@pytest.mark.parametrize("typed", ["", "lots", "3 mental", "--2", "3 subduing"])
def test_what_is_not_damage_is_refused(typed):
    with pytest.raises(InputError, match="Type boxes"):
        GM("ganger").harm("Ganger", typed)


def test_a_damage_code_is_refused_with_what_to_type():
    with pytest.raises(InputError, match="type S for the wound, or 6P or 6 stun for the boxes"):
        GM("ganger").harm("Ganger", "6S")


def test_subduing_spills_into_stun_and_adds_its_own_modifier():
    gm = GM("ganger", ["renouf.grappling"])
    gm.referee.hurt(gm["Ganger"], Harm("target", 9, "subduing"))
    gm.harm("Ganger", "M subduing")
    assert (gm["Ganger"].damage, gm.referee.status(gm["Ganger"])) == ({"subduing": 10, "stun": 2}, ("hurt", "+4"))


def test_some_stun_never_spills():
    gm = GM("ganger")
    gm.harm("Ganger", "8 stun")
    gm.referee.hurt(gm["Ganger"], Harm("target", 6, "stun only"))
    assert gm["Ganger"].damage == {"stun": 10}


def test_the_sheets_npcs_have_its_pools():
    gm = GM("street thug, site guard, response trooper, contract mage")
    assert [pool_size(each) for each in gm.fight.combatants] == [4, 5, 7, 7]
    assert pool_size(gm["Contract mage"], "magic pool") == 5


def test_every_ready_made_weapon_is_in_a_table():
    referee = GM("Ann").referee
    assert {weapon.name for npc in referee.npcs() for weapon in npc.weapons} <= set(referee.sheet().weapons)


def test_the_narrowest_skill_that_fits():
    who = GM("Ann")["Ann"]
    who.skills = {"Firearms": 3, "firearms (Pistols)": 5, "Firearms: Pistols: Ares Predator": 7}
    fits = [(), ("Pistols",), ("Pistols", "Ares Predator"), ("Rifles",)]
    assert [rating(who, "Firearms", *narrower) for narrower in fits] == [3, 5, 7, 3]


def test_a_drone_has_one_track_and_a_threat_rating():
    gm = GM("gun drone")
    gm.harm("Gun drone", "S stun")
    assert ([track.filled for track in gm.referee.tracks(gm["Gun drone"])], gm["Gun drone"].damage) == ([0], {})
    assert gm.form("sr2.test", "Gun drone", using="Firearms").run().steps[0].call == "6 dice, TN 4"


def test_a_conjured_spirit_joins_with_its_services():
    gm = GM("contract mage, Ann")
    gm.apply("sr2.conjure", "Contract mage", [], {"conjure": 2, "drain": 2}, spirit="Earth elemental", force=4)
    name = "Earth elemental F4"
    assert (gm["Contract mage"].damage, gm[name].stats["body"], gm[name].stats["hardened"]) == ({"stun": 1}, 8, 8)
    gm.act(name, "service")
    assert gm.left(name, "services") == 1
    assert gm.form("sr2.melee", name, ["Ann"], {"attack": 1, "defense": 0}).run().steps[-1].say.startswith("resist 4S")


def test_a_spirit_needs_a_force():
    with pytest.raises(InputError, match="Force"):
        GM("city spirit")
    assert GM("force 3 fire spirit x2").fight.combatants[1].name == "Fire elemental F3 2"


def test_spell_defence_is_shared_and_comes_back_at_the_magicians_action():
    gm = GM("contract mage x2, ganger x2")
    gm.start({"Contract mage 1": 18, "Contract mage 2": 9, "Ganger 1": 2, "Ganger 2": 1})
    gm.apply("sr2.spell-defense", "Contract mage 1", ["Ganger 1", "Ganger 2"], dice=3)

    def shield(name):
        return gm.form("sr2.spell", "Contract mage 2", [name]).values["targets"][0].get("defense")

    assert (gm.left("Contract mage 1", "magic pool"), shield("Ganger 1")) == (2, 3)
    gm.next()
    gm.apply("sr2.spell", "Contract mage 2", ["Ganger 1"], {"cast": 1, "resist": 5, "drain": 5})
    assert shield("Ganger 2") is shield("Contract mage 1") is None
    gm.next()
    assert (gm.left("Contract mage 1", "magic pool"), shield("Ganger 2")) == (2, 3)


def test_a_sustained_spell_enters_later_tests_until_dropped():
    gm = GM("contract mage")
    own = {"sustain": "Invisibility", "drain": "+1 M", "force": 3, "tn": 4}
    gm.apply("sr2.spell", "Contract mage", [], {"cast": 2, "drain": 4}, **own)
    assert gm.form("sr2.perception", "Contract mage").run().result["tn"] == 6
    gm.act("Contract mage", "drop Invisibility")
    assert gm.form("sr2.perception", "Contract mage").run().result["tn"] == 4


def test_karma_comes_back_after_the_fight_unless_it_bought_a_success():
    gm = GM("Ann")
    gm["Ann"].stats["karma"] = 5
    gm.apply("sr2.test", "Ann", [], {"test": 1, "test-reroll": 1}, reroll=1, buy=1)
    assert gm.left("Ann", "karma") == 3
    downtime.end_fight(gm.change)
    assert gm.left("Ann", "karma") == 4


def test_stealth_is_remembered_through_to_the_ambush():
    gm = GM("sniper, Ann", ["renouf"])
    gm.apply("sr2.stealth", "Sniper", ["Ann"], {"stealth": 3, "perception": 1}, concealment=4)
    gm.act("Sniper", "delay")
    assert [step.say[-4:] for step in gm.form("sr2.surprise", "", ["Sniper", "Ann"]).run().steps] == ["TN 2", "TN 6"]
    gm.start({"Sniper": 9, "Ann": 8})
    gm.apply("sr2.ranged", "Sniper", ["Ann"], {"attack": 0})
    gm.next()
    seen = gm.apply("sr2.perception", "Ann", ["Sniper"], {"test": 6}).result
    assert (seen["tn"], seen["successes"]) == (4 + 4 - 4, 4)
    assert gm.form("sr2.ranged", "Sniper", ["Ann"]).values["sees_attacker"]
    gm.act("Sniper", "unhide")
    assert not [key for key in gm["Ann"].marks if "stealth" in key]


def test_an_npc_without_stealth_defaults_to_quickness():
    assert GM("ganger", ["renouf"]).form("sr2.stealth", "Ganger", terrain=0).run().steps[0].call == "4 dice, TN 8"


def resting(boxes, lifestyle):
    gm = GM("Ann")
    gm["Ann"].stats["body"], gm["Ann"].traits["lifestyle"] = 5, lifestyle
    gm.harm("Ann", str(boxes))
    return gm


def test_wounds_heal_level_by_level_as_days_pass():
    gm = resting(7, "High")
    gm.harm("Ann", "4 stun")
    downtime.pass_days(gm.change, 12)
    gm.apply("sr2.healing", "Ann", [], {"unaided": 1, "heal": 2, "heal.2": 2})
    assert (gm["Ann"].damage, gm.state.game.due) == ({"physical": 3}, [])
    downtime.pass_days(gm.change, 2)
    assert gm["Ann"].damage == {"physical": 3}
    downtime.pass_days(gm.change, 2)
    assert gm["Ann"].damage == {"physical": 1}
    gm.apply("sr2.healing", "Ann", [], {"unaided": 1, "heal": 1})
    assert (gm["Ann"].damage, gm["Ann"].marks) == ({}, {})


def test_a_poor_lifestyle_stops_healing_and_still_costs_rent():
    gm = resting(7, "Low")
    downtime.pass_days(gm.change, 29)
    assert (gm["Ann"].damage, gm.state.game.due) == ({"physical": 7}, [])
    downtime.pass_days(gm.change, 31)
    assert [due.text for due in gm.state.game.due] == ["Ann owes 2,000¥ for 2 months of Low lifestyle."]


def test_first_aid_helps_once_for_a_set_of_wounds():
    gm = resting(7, "Low")
    gm.apply("sr2.first-aid", "Ann", ["Ann"], {"test": 1})
    assert gm["Ann"].damage == {"physical": 3} and gm.form("sr2.first-aid", "Ann", ["Ann"]).values["treated"]
    gm.harm("Ann", "L")
    assert "treated" not in gm.form("sr2.first-aid", "Ann", ["Ann"]).values


def test_a_timed_task_runs_as_legwork():
    gm = GM("Ann")
    legwork.start(gm.change, "Repair", gm.form("sr2.task", "Ann", dice=40, tn=2, base_time="10 days").draft)
    downtime.pass_days(gm.change, 10)
    assert gm.state.game.legwork[0].state == "done"


def test_a_new_stealth_test_voids_every_tally_and_takes_no_example_terrain():
    gm = GM("sniper, ganger x2", ["renouf.stealth"])
    gm.apply("sr2.stealth", "Sniper", ["Ganger 1", "Ganger 2"], {"stealth": 3, "perception": 1, "perception.2": 2})
    assert gm.form("sr2.perception", "Ganger 2", ["Sniper"]).values["tally"] == 2
    run = gm.apply("sr2.stealth", "Sniper", ["Ganger 1"], {"stealth": 1, "perception": 1}, anew=True)
    tallies = [gm.form("sr2.perception", f"Ganger {n}", ["Sniper"]).values.get("tally") for n in (1, 2)]
    assert (run.steps[0].call, tallies) == ("5 dice, TN 4", [1, None])


def test_a_players_willpower_is_asked_for_once():
    gm = GM("contract mage, Pat")
    thrown = {"cast": 1, "resist": 2}
    gm.apply("sr2.spell", "Contract mage", ["Pat"], thrown, targets=[{"name": "Pat", "willpower": 6}])
    gm["Contract mage"].damage.clear()
    assert gm.form("sr2.spell", "Contract mage", ["Pat"], thrown).run().result["tn"] == 6


def test_a_spells_target_spends_karma():
    gm = GM("contract mage, ganger")
    gm["Ganger"].stats["karma"] = 3
    row = {"name": "Ganger", "karma_dice": 1, "reroll": 1}
    run = gm.apply(
        "sr2.spell", "Contract mage", ["Ganger"], {"cast": 2, "resist": 1, "resist-reroll": 2}, targets=[row]
    )
    assert ([step.call for step in run.steps[1:3]], run.result["works"]) == (["3 dice, TN 4", "2 dice, TN 4"], False)
    assert gm.left("Ganger", "karma") == 1


@pytest.mark.parametrize(
    ("time", "boxes", "headline"),
    [
        (None, 11, "Dies in 40 minutes unless stabilised"),
        ("25 minutes", 13, "2 boxes more; dies in 15 minutes unless stabilised"),
        ("1 day", 15, "Dead"),
    ],
)
def test_untended_overflow_grows(time, boxes, headline):
    gm = GM("Pat")
    gm["Pat"].stats["body"] = 4
    gm.harm("Pat", "11")
    due = gm.referee.pass_days(gm["Pat"], 1, 1)[1][0]
    assert (gm.apply(due.calculator, "Pat", time=time).headline, gm["Pat"].damage) == (headline, {"physical": boxes})


def test_what_format_1_kept_in_marks_is_still_known():
    gm = GM("Pat, ganger")
    kept = {"in hand": "Uzi III", "mode:uzi-iii": "bf", "ammo:uzi-iii": "Gel", "damage:heavy-pistol": "10M"}
    gm["Pat"].marks = {key: Mark(value) for key, value in (kept | {"told:willpower": 6}).items()}
    retype(gm.change.rules, gm["Pat"], {})
    uzi, pistol = (gm.form("sr2.ranged", "Pat", ["Ganger"], **pick).values for pick in ({}, {"weapon": "Heavy pistol"}))
    assert (uzi["mode"], uzi["ammo"], uzi.get("damage"), pistol["damage"]) == ("bf", "Gel", None, "10M")
    assert (gm["Pat"].stats, list(gm["Pat"].marks)) == ({"willpower": 6}, ["in hand"])
