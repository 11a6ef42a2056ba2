"""Wrong figures that a fight once gave, each with its right one."""

import pytest

from gmkit.campaign.fight import tracker
from gmkit.campaign.fight.board import board
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.storage.format_1_inputs import retype
from gmkit.campaign.time import downtime, legwork
from gmkit.dice import Typed
from gmkit.errors import InputError, MissingError, RuleError
from gmkit.rules import Mark, Weapon
from gmkit.rules.play import Adjustment
from tests.systems.sr4.table import GUARD, MAGE, MISS, Table
from tests.twins import run

SKIP = Typed(skip=True)
SIX_P = {"attack": 1, "defense": 0}
"""With a damage code of 5P."""


def values(table, *words, **typed):
    return Calculation(table.change.state, table.form(*words, **typed)).values


def some(found, *names):
    return tuple(found.get(name) for name in names)


def lines_of(table, *words, **typed):
    draft = table.form(*words, **typed)
    first = len(table.change.lines)
    table.settle(draft)
    return table.change.lines[first:]


def test_what_is_typed_for_a_player_is_theirs_alone_and_known_everywhere():
    table = Table("guard, ganger, Kestrel, Brick")
    table.apply("ranged", GUARD, ["Kestrel"], MISS, defense=9, armor=14, body=8)
    figures = ("defense", "armor", "body")
    assert some(values(table, "ranged", GUARD, ["Ganger"]), *figures) == (3, 2, 5)
    assert some(values(table, "ranged", GUARD, ["Brick"]), *figures) == (None, None, None)
    assert some(values(table, "ranged", "Ganger", ["Kestrel"]), *figures) == (9, 14, 8)
    assert some(values(table, "melee", GUARD, ["Kestrel"]), *figures) == (None, None, 8)
    assert some(values(table, "grenade", GUARD, ["Kestrel"])["targets"][0], *figures) == (9, None, 8)


def test_what_is_typed_in_a_targets_row_is_known_from_then_on():
    table = Table("mage, Kestrel")
    table.form("spell", MAGE, ["Kestrel"], targets=[{"name": "Kestrel", "willpower": 5, "armor": 6}])
    assert table["Kestrel"].stats == {"willpower": 5, "impact": 6}


def test_one_mages_spell_does_not_reach_anothers():
    table = Table("mage x2, ganger")
    dice = {"cast": 3, "resist": 1, "drain": 9}
    table.apply("spell", f"{MAGE} 1", ["Ganger"], dice, track="physical", force=6, area=True)
    found = values(table, "spell", f"{MAGE} 2", ["Ganger"], spell="Stunbolt")
    assert some(found, "track", "area", "force") == (None, None, table[f"{MAGE} 2"].stats["magic"])


def test_a_threshold_dies_with_its_roll():
    table = Table("ganger x2")
    table.apply("test", "Ganger 1", pool=4, threshold=6)
    assert table.run("test", "Ganger 2", [], {"test": 1}, pool=4, difficulty="Easy").result["success"]


def test_a_players_figures_stay_with_the_weapon():
    table = Table("ganger, Kestrel")
    shot, predator = ("ranged", "Kestrel", ["Ganger"]), "Ares Predator IV"
    table.apply(*shot, MISS, weapon=predator, pool=12, damage="7P", modifiers={"Smartlink": 1}, loaded=15)
    figures = ("pool", "damage", "modifiers", "loaded")
    assert some(values(table, *shot), *figures) == (12, "7P", {"Smartlink": 1}, 14)
    assert some(values(table, *shot, weapon="Ares Alpha"), *figures) == (None, None, None, None)
    assert some(values(table, *shot, weapon=predator), *figures) == (12, "7P", {"Smartlink": 1}, 14)


def test_a_weapon_that_no_table_has_can_be_taken_up_and_put_down():
    table = Table("ganger, guard")
    table["Ganger"].weapons.append(Weapon("Zip gun", 4, figures={"damage": "3P", "range_class": "Hold-out pistol"}))
    shot = ("ranged", "Ganger", [GUARD], {"attack": 1, "defense": 0})
    assert table.run(*shot, carried="zip gun", range=3).result["resist"] == "4S"
    table.apply(*shot)
    assert table["Ganger"].weapons[-1].fired == 1
    assert table.run(*shot, weapon="Ares Predator IV").result["resist"] == "6S"


def test_the_weapon_that_a_format_1_campaign_had_in_hand_is_still_in_hand():
    table = Table("ganger, guard")
    table["Ganger"].marks["in-hand:ranged"] = Mark('{"weapon": "Ares Alpha", "ammo": "APDS"}', until="night")
    table["Ganger"].marks["in-hand:melee"] = Mark('{"carried": "Pipe", "damage": "4S", "ap": ""}', until="night")
    retype(table.change.rules, table["Ganger"], {})
    assert some(values(table, "melee", "Ganger", [GUARD]), "carried", "damage") == ("Pipe", "4S")
    assert some(values(table, "ranged", "Ganger", [GUARD]), "weapon", "ammo") == ("Ares Alpha", "APDS")


def test_no_example_assists_or_defends():
    table = Table("ganger")
    with pytest.raises(MissingError, match="Assistants"):
        table.run("teamwork", "Ganger")
    with pytest.raises(MissingError, match="Defense"):
        table.run("melee", "Ganger")


@pytest.mark.parametrize("soak", [[5, 6, 1, 2], 2])
def test_a_players_armor_is_asked_for_before_physical_is_marked(soak):
    table = Table("ganger, Kestrel")
    shot = ("ranged", "Ganger", ["Kestrel"], SIX_P | {"soak": soak})
    with pytest.raises(MissingError, match="Armor"):
        table.apply(*shot, damage="5P", ap="0")
    table.apply(*shot, damage="5P", ap="0", armor=8)
    assert table["Kestrel"].damage == {"stun": 4}


def test_a_players_magic_is_asked_for_before_drain_is_marked():
    table = Table("Nine")
    cast = ("spell", "Nine", [], {"cast": 3, "drain": [5, 1, 2]})
    with pytest.raises(MissingError, match="Magic"):
        table.apply(*cast, spell="Stunbolt", force=8)
    table.apply(*cast, force=8, magic=5)
    assert table["Nine"].damage == {"physical": 2}


def test_a_monitor_is_open_until_body_is_known():
    table = Table("ganger, Kestrel").start(Ganger=10, Kestrel=5)
    table.harm("Kestrel", "11P")
    assert (table.referee.tracks(table["Kestrel"])[0].known, table.referee.status(table["Kestrel"]).state) == (
        False,
        "hurt",
    )
    assert "defense" in [step.name for step in table.run("ranged", "Ganger", ["Kestrel"], body=9).steps]
    track = table.referee.tracks(table["Kestrel"])[0]
    assert (track.known, track.filled, track.size) == (True, 11, 13)
    assert table.rest_of_turn() == ["Ganger", "Kestrel"]


def test_stun_does_not_spill_from_a_track_of_unknown_size():
    table = Table("Kestrel")
    table.harm("Kestrel", "11S")
    assert table["Kestrel"].damage == {"stun": 11}


def test_a_skipped_soak_is_left_to_the_player():
    table = Table("ganger, Kestrel")
    lines = lines_of(table, "ranged", "Ganger", ["Kestrel"], SIX_P | {"soak": SKIP}, damage="5P", ap="-1")
    assert lines[1] == "Kestrel: resists 6P and marks their own damage; Stun if their Ballistic armor is 7 or more."
    assert not table["Kestrel"].damage


def test_a_skipped_drain_is_left_to_the_player():
    table = Table("Nine")
    lines = lines_of(table, "spell", "Nine", [], {"cast": 3, "drain": SKIP}, spell="Stunbolt", force=8)
    assert lines[1].startswith("Nine: resists Drain 3S and marks their own damage; Physical if their Magic is under 8")


def test_one_skill_typed_does_not_make_a_player_untrained_in_the_rest():
    table = Table("ganger, Kestrel")
    table.form("perception", "Kestrel", attribute=4, rating=3)
    assert values(table, "perception", "Kestrel")["pool"] == 7
    assert table.run("test", "Kestrel", skill="Shadowing").steps[0].call == "own dice"


def test_a_player_is_asked_for_passes_once_and_does_not_lose_every_tie():
    table = Table("ganger, Kestrel")
    assert table.referee.initiative_questions(table["Kestrel"]) == {"passes": "Passes"}
    table["Kestrel"].stats["passes"] = 2
    assert not table.referee.initiative_questions(table["Kestrel"])
    assert table.start(Ganger=9, Kestrel=9).rest_of_turn() == ["Kestrel", "Ganger", "Kestrel"]


def test_no_damage_is_no_knockdown():
    table = Table("guard, ganger")
    draft = table.form("ranged", GUARD, ["Ganger"], {"attack": 3, "defense": 0, "soak": 0}, damage="5P")
    harm = next(each for each in Calculation(table.change.state, draft).run().proposals if each.proposed == 8)
    draft.adjustments[harm.key] = Adjustment(8, 0)
    table.settle(draft)
    assert (table["Ganger"].damage, "prone" in table["Ganger"].marks) == ({}, False)


def test_an_area_attack_tells_of_each_target():
    table = Table("ganger x3")
    names = ["Ganger 1", "Ganger 2", "Ganger 3"]
    rows = [{"name": name, "metres": metres} for name, metres in zip(names, (3, 4, 9), strict=True)]
    lines = lines_of(table, "blast", "", names, {"soak": 1, "soak.2": 2}, targets=rows)
    assert lines[1:] == ["Ganger 1: 3 Physical.", "Ganger 2: hit, no damage.", "Ganger 3: not hit."]
    typed = [row | {"body": 5, "armor": 2} for row in rows]
    headline = run("sr4.blast", dice={"soak": 1, "soak.2": 2}, grenade="High explosive", targets=typed).headline
    assert headline == "Ganger 1: 3 boxes, Physical; Ganger 2: Hit, no damage; Ganger 3: Miss"


def test_soaks_stay_with_their_owners_when_a_target_is_taken_out():
    table = Table("ganger x3")
    draft = table.form("blast", "", ["Ganger 1", "Ganger 2", "Ganger 3"], {"soak": 2, "soak.2": 1, "soak.3": 3})
    del draft.targets[0]
    table.settle(draft)
    assert [table[f"Ganger {number}"].damage.get("physical") for number in (1, 2, 3)] == [None, 5, 3]


def test_a_timed_grenade_finds_a_renamed_target_and_is_not_passed_over():
    table = Table("ganger, mage").start(Ganger=10)
    table.apply("grenade", "Ganger", [MAGE], {"attack": 0, "scatter": 1, "direction": 1}, spot=True, range=5)
    table[MAGE].name = "Wizard"
    for _ in range(3):
        table.next()
    table.settle(table.due({"soak": 0}))
    assert table["Wizard"].damage == {"physical": 8}


def test_only_the_one_aimed_at_defends_against_a_grenade():
    table = Table("heavy, ganger, guard")
    throw = ("grenade", "Heavy", ["Ganger", GUARD])
    assert not [step for step in table.run(*throw).steps if step.name.startswith("defense")]
    steps = table.run(*throw, targets=[{"name": GUARD, "aimed_at": True}]).steps
    assert [step.name for step in steps if step.name.startswith("defense")] == ["defense.2"]
    with pytest.raises(InputError, match="one of them"):
        table.run(*throw, targets=[{"name": name, "aimed_at": True} for name in ("Ganger", GUARD)])


def test_one_roll_against_several_counts_the_least_cover():
    table = Table("mage, ganger x2")
    table.form("ranged", MAGE, ["Ganger 1"], modifiers={"Good cover": 1})
    both = ("cast", "spell", MAGE, ["Ganger 1", "Ganger 2"])
    clear = table.dice(*both, spell="Stunball")
    assert table.dice("cast", "spell", MAGE, ["Ganger 1"]) == clear - 4
    table.form("ranged", MAGE, ["Ganger 2"], modifiers={"Partial cover": 1})
    assert table.dice(*both) == clear - 2


def test_a_typed_score_shows_as_typed_for_the_wounded():
    table = Table("heavy, ganger").start(Heavy=5, Ganger=20)
    table.harm("Heavy", "6P")
    tracker.set_initiative(table.change, {table["Heavy"].id: 10})
    assert [place.score for place in board(table.change.state).places][:2] == [20, 10]


@pytest.mark.parametrize(("used", "stays"), [(3, True), (4, False)])
def test_a_players_spirit_stays_while_it_owes_services(used, stays):
    table = Table("Nine, ganger")
    table.apply("summon", "Nine", [], {"summon": 5, "spirit": 1, "drain": 2}, spirit="Fire", force=5)
    for _ in range(used):
        table.act("Fire spirit F5", "service")
    downtime.end_fight(table.change)
    assert [each.name for each in table.change.game.fight.combatants] == ["Nine", "Fire spirit F5"][: 1 + stays]


def test_a_summoning_that_drains_still_tells_its_services():
    table = Table("mage")
    lines = lines_of(table, "summon", MAGE, [], {"summon": 4, "spirit": 2, "drain": 1}, spirit="Fire", force=4)
    assert lines[1] == "Street mage: 3 Stun; wins 2 services."


def test_legwork_goes_on_as_its_owner_heals():
    table = Table("Nine")
    table["Nine"].stats |= {"body": 3, "charisma": 2}
    table["Nine"].skills["Negotiation"] = 1
    table.harm("Nine", "9P")
    legwork.start(table.change, "Focus", table.form("availability", "Nine", availability="2", cost=50))
    work = table.change.game.legwork[0]
    legwork.pass_time(table.change, 24 * 60)
    assert (work.state, work.hits) == ("working", 0)
    downtime.pass_days(table.change, 31)
    table.settle(table.due({"test": 9}))
    work.seed = 1
    legwork.catch_up(table.change)
    assert work.state == "done"


def test_healing_that_is_due_lapses_once_they_are_healed():
    table = Table("Kestrel")
    table.harm("Kestrel", "3P")
    downtime.pass_days(table.change, 2)
    table.harm("Kestrel", "-3P")
    table.change.finish()
    assert not table.change.game.due


def test_nobody_is_surprised_by_their_own_side():
    table = Table("ganger x2, Kestrel")
    hits = {"surprise": 4, "surprise.2": 2, "surprise.3": 1}
    done = table.run("surprise", "", ["Ganger 1", "Ganger 2", "Kestrel"], hits)
    assert [each["surprised_by"] for each in done.result["targets"]] == [[], [], ["Ganger 1", "Ganger 2"]]


def test_what_makes_no_sense_is_refused():
    table = Table("guard, mage").start(Security_guard=10)
    for _ in range(2):
        table.apply("ranged", GUARD, [MAGE], MISS)
    with pytest.raises(RuleError, match="Actions"):
        table.run("ranged", GUARD, [MAGE])
    with pytest.raises(RuleError, match="not dying"):
        table.run("stabilize", MAGE, [GUARD])
    with pytest.raises(RuleError, match="no wounds"):
        table.run("first-aid", MAGE, [GUARD])


def test_going_astral_changes_what_the_turn_opens_on():
    table = Table("mage, ganger")
    table.apply("melee", MAGE, ["Ganger"], MISS)
    table.act(MAGE, "astral")
    assert rolls.opening_calculator(table.change.rules, table[MAGE]) == "sr4.astral"


def test_a_stat_blocks_specialization_and_own_spell_are_used():
    table = Table("mage, ganger")
    plain = table.dice("attack", "melee", "Ganger", [MAGE])
    table["Ganger"].bonus_dice = dict.fromkeys(table["Ganger"].skills, 1)
    assert table.dice("attack", "melee", "Ganger", [MAGE]) == plain + 1
    table[MAGE].spell_figures["Frost"] = {"drain": "F/2+3", "kind": "indirect", "type": "physical"}
    done = table.run("spell", MAGE, ["Ganger"], {"cast": 2, "defense": 0, "soak": 0}, own_spell="Frost", force=4)
    assert (done.result["boxes"], done.result["drain_value"]) == (6, 5)
