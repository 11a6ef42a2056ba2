import pytest

from gmkit.campaign.fight import applying, roster
from gmkit.campaign.fight.board import board
from gmkit.campaign.time import downtime, legwork
from gmkit.errors import InputError, RuleError
from tests.systems.sr4.table import GUARD, MAGE, MISS, Table


@pytest.mark.parametrize(
    ("name", "sizes", "calculator", "dice"),
    [
        ("Ganger", [11], "ranged", 5),
        (GUARD, [10], "ranged", 7),
        ("Heavy", [12, 10], "ranged", 8),
        ("Ganger", [11], "melee", 7),
        ("Heavy", [12, 10], "melee", 10),
    ],
)
def test_ready_made_npcs(name, sizes, calculator, dice):
    table = Table(f"{name}, {MAGE}")
    assert [track.size for track in table.referee.tracks(table[name])] == sizes
    near = {"range": 3} if calculator == "ranged" else {}
    assert table.dice("attack", calculator, name, [MAGE], **near) == dice


def test_passes_and_wounds_set_the_order():
    table = Table("heavy, ganger")
    table["Heavy"].stats["passes"] = 3
    table.harm("Heavy", "3P")
    assert table.start(Heavy=11, Ganger=11).rest_of_turn() == ["Ganger", "Heavy", "Heavy", "Heavy"]


def test_a_wound_changes_the_order_at_once_and_a_players_call_includes_old_ones():
    table = Table("heavy, ganger, Kestrel")
    table.harm("Kestrel", "3S")
    table.start(Heavy=12, Kestrel=9, Ganger=8)
    assert [place.score for place in board(table.change.state).places] == [12, 9, 8]
    table.harm("Kestrel", "6P")
    assert table.rest_of_turn() == ["Heavy", "Ganger", "Kestrel", "Heavy"]


def test_ties_go_by_edge_and_glitches_lose():
    table = Table("ganger, guard, mage, heavy").start(Heavy=20, Ganger=9, Security_guard=9, Street_mage=9)
    applying.set_condition(table.change, [table[MAGE].id], "initiative glitch")
    assert table.rest_of_turn() == ["Heavy", GUARD, "Ganger", MAGE, "Heavy"]


def test_a_critical_glitch_acts_last_and_loses_a_pass():
    table = Table("ganger, guard, heavy").start(Ganger=20, Heavy=15, Security_guard=3)
    applying.set_condition(table.change, [table["Heavy"].id], "critical initiative glitch")
    assert table.rest_of_turn() == ["Ganger", GUARD, "Heavy"]


def test_edge_buys_the_first_place_or_a_pass():
    table = Table("ganger, guard, mage").start(Ganger=20, Security_guard=10, Street_mage=5)
    table.act(MAGE, "go-first")
    table.act(MAGE, "extra-pass")
    assert table.rest_of_turn() == ["Ganger", MAGE, GUARD, MAGE]
    assert table.left(MAGE, "edge") == 1
    downtime.new_night(table.change)
    assert table.left(MAGE, "edge") == 3


def test_grunts_share_their_edge():
    table = Table("ganger x2, heavy").start(Heavy=20)
    table.apply("test", "Ganger 1", pool=4, spend_edge=True)
    with pytest.raises(RuleError, match="No Edge"):
        table.run("test", "Ganger 2", pool=4, spend_edge=True)
    table.next()
    assert table.left("Ganger 2", "edge") == 0


def test_stun_overflows_into_physical():
    table = Table("heavy")
    table.harm("Heavy", "8S")
    table.harm("Heavy", "5 stun")
    assert table["Heavy"].damage == {"stun": 10, "physical": 3}
    table.harm("Heavy", "-5")
    assert table["Heavy"].damage == {"stun": 8, "physical": 0}
    with pytest.raises(InputError, match="6P"):
        table.harm("Heavy", "lots")


def test_a_grunt_has_one_track():
    table = Table("ganger x2")
    for name, last, state in (("Ganger 1", "5P", "out"), ("Ganger 2", "6P", "dead")):
        table.harm(name, "4S")
        table.harm(name, "3P")
        assert [track.filled for track in table.referee.tracks(table[name])] == [7]
        assert table.referee.status(table[name]).modifier == "−2"
        table.harm(name, last)
        assert table.referee.status(table[name]).state == state


def test_overflow_bleeds_until_stabilized():
    table = Table("heavy, mage").start()
    table.harm(MAGE, "11P")
    for _ in range(3):
        table.rest_of_turn()
    assert table[MAGE].damage["physical"] == 12
    table.apply("stabilize", "Heavy", [MAGE], {"test": 2}, pool=8)
    for _ in range(4):
        table.rest_of_turn()
    assert table[MAGE].damage["physical"] == 12


def test_an_attack_spends_rounds_and_actions_and_marks_damage():
    table = Table("guard, mage").start(Security_guard=10)
    table.apply("ranged", GUARD, [MAGE], {"attack": 3, "defense": 1, "soak": 7}, mode="bf")
    assert table[MAGE].damage == {"physical": 2}
    assert (table[GUARD].weapons[0].fired, table.left(GUARD, "actions")) == (3, 1)
    table.act(GUARD, "L")
    assert table[GUARD].weapons[0].fired == 0


def test_recoil_defenses_and_targets_are_remembered_for_a_phase():
    table = Table("guard, mage, ganger").start(Security_guard=10)
    table.apply("ranged", GUARD, [MAGE], MISS, mode="bf", range=5)
    again = ("ranged", GUARD, [MAGE])
    assert (table.dice("attack", *again, mode="bf", range=5), table.dice("defense", *again)) == (4, 2)
    assert table.dice("attack", "ranged", GUARD, ["Ganger"], mode="bf", range=5) == 2
    table.rest_of_turn()
    assert (table.dice("attack", *again, mode="bf", range=5), table.dice("defense", *again)) == (7, 3)


def test_recoil_does_not_leak_into_suppression():
    table = Table("heavy, ganger").start(Heavy=10)
    for _ in range(2):
        table.apply("ranged", "Heavy", ["Ganger"], MISS, mode="bf")
    table.next()
    table.next()
    assert table.dice("attack", "suppress", "Heavy", ["Ganger"]) == 8
    table.apply("suppress", "Heavy", [], {"attack": 3})
    table.apply("suppress", "Heavy", ["Ganger"], {"defense": 1, "soak": 2})
    assert (table["Heavy"].weapons[0].fired, table["Ganger"].damage) == (26, {"physical": 4})


def test_aiming_running_and_full_defense():
    table = Table("guard, mage").start(Security_guard=10)
    table.act(GUARD, "I")
    table.act(MAGE, "M")
    table.act(MAGE, "F")
    shot = ("ranged", GUARD, [MAGE])
    assert (table.dice("attack", *shot, range=5), table.dice("defense", *shot)) == (8, 7)
    table.apply(*shot, MISS)
    table.next()
    assert table.left(MAGE, "actions") == 0
    assert "aim" not in table[GUARD].marks


def test_full_defense_in_ones_own_phase_is_paid_once():
    table = Table("heavy, ganger").start(Heavy=10)
    table.act("Heavy", "F")
    table.next()
    table.apply("ranged", "Ganger", ["Heavy"], MISS)
    table.next()
    assert table.left("Heavy", "actions") == 2


def test_a_player_with_only_a_name_is_told_what_to_roll():
    table = Table("guard, Kestrel").start(Security_guard=10)
    shot = ("ranged", GUARD, ["Kestrel"])
    steps = table.run(*shot, {"attack": 3, "defense": 1}, mode="bf", wide=True).steps
    assert [step.say for step in steps[1:]] == [
        "defend with Reaction −2",
        "resist 7P with Body + Ballistic; Stun if their Ballistic armor is 7 or more",
    ]
    table.apply(*shot, {"attack": 3, "defense": 1, "soak": 3}, mode="ss", armor=7)
    assert table["Kestrel"].damage == {"stun": 4}


def test_a_players_damage_code_is_typed_once():
    table = Table("ganger, Kestrel").start(Kestrel=10)
    shot = ("ranged", "Kestrel", ["Ganger"], {"attack": 2, "defense": 1, "soak": 4})
    table.apply(*shot, damage="5P", ap="-1")
    table.apply(*shot)
    assert table["Ganger"].damage == {"physical": 4}


def test_surprise_bars_acting_and_defending_in_the_first_pass():
    table = Table("heavy, ganger")
    table.apply("surprise", "", ["Heavy", "Ganger"], {"surprise": 4, "surprise.2": 2})
    table.start(Ganger=10)
    with pytest.raises(RuleError, match="Ganger is surprised by Heavy"):
        table.run("ranged", "Ganger", ["Heavy"])
    assert "defense" not in [step.name for step in table.run("ranged", "Heavy", ["Ganger"]).steps]
    table.next()
    table.next()
    assert table.dice("defense", "ranged", "Heavy", ["Ganger"]) == 3


def test_a_grenade_goes_off_in_the_next_pass_at_the_throwers_score():
    table = Table("ganger, heavy, mage").start(Ganger=10, Heavy=8)
    table.apply("grenade", "Ganger", [MAGE], {"attack": 1, "scatter": 5, "direction": 2}, spot=True, range=5)
    assert not table[MAGE].damage
    for _ in range(3):
        table.next()
    timer, phase = table.now()
    assert (timer.label, phase) == ("High explosive grenade", 2)
    table.settle(table.due({"soak": 1}))
    assert table[MAGE].damage == {"physical": 3}


def test_sustained_spells_and_counterspelling_enter_later_tests():
    table = Table("mage x2, ganger")
    first, second = f"{MAGE} 1", f"{MAGE} 2"
    table.apply("spell", first, [], {"cast": 2, "drain": 2}, spell="improved invisibility")
    assert table[first].damage == {"stun": 1}
    assert table.dice("cast", "spell", first, ["Ganger"]) == 6
    table.apply("counterspell", first, ["Ganger"])
    bolt = ("spell", second, ["Ganger"], {"cast": 2})
    assert table.dice("resist", *bolt) == 5
    table.harm(first, "10S")
    table.change.finish()
    assert table.dice("resist", *bolt) == 2
    assert not any(mark.label for mark in table[first].marks.values())


def test_a_summoned_spirit_joins_with_services_and_hardened_armor():
    table = Table("mage, ganger")
    table.apply("summon", MAGE, [], {"summon": 3, "spirit": 1, "drain": 2}, spirit="earth")
    spirit = "Earth spirit F4"
    table.act(spirit, "service")
    assert (table[spirit].stats["body"], table.left(spirit, "services")) == (8, 1)
    assert table.run("ranged", "Ganger", [spirit], {"attack": 4, "defense": 0}).result["boxes"] == 0
    assert table.dice("soak", "spell", MAGE, [spirit], {"cast": 3, "defense": 0}, spell="lightning") == 8


def test_spirits_are_added_by_name():
    table = Table("fire spirit 5 x2, Spirit of Air F3, Spirit")
    assert [each.name for each in table.change.game.fight.combatants if each.kind == "spirit"] == [
        "Fire spirit F5 1",
        "Fire spirit F5 2",
        "Air spirit F3",
    ]
    with pytest.raises(InputError, match="needs a Force"):
        Table("fire spirit")


def test_astral_and_matrix_initiative():
    table = Table("mage, guard").start(Street_mage=10)
    table.act(MAGE, "astral")
    table[GUARD].stats["response"], table[GUARD].traits["acting in"] = 4, "Cold sim"
    assert table.rest_of_turn() == [MAGE, GUARD, MAGE, GUARD, MAGE]
    assert [table.referee.usual_calculator(table[name]) for name in (MAGE, GUARD)] == ["sr4.astral", "sr4.cybercombat"]


def test_a_drone_shoots_with_its_pilot_and_takes_no_stun():
    table = Table("rotor drone, ganger").start(Rotor_drone=10)
    assert table.dice("attack", "ranged", "Rotor drone", ["Ganger"]) == 6
    table.harm("Rotor drone", "5S")
    assert not table["Rotor drone"].damage
    assert table.rest_of_turn().count("Rotor drone") == 3


def test_an_imported_weapon_brings_its_own_figures():
    table = Table("heavy, ganger")
    figures = {"damage": "6P", "ap": "-2", "modes": "FA", "range_class": "Medium/heavy machine gun"}
    roster.edit(table.change, table["Heavy"].id, {"weapons": [{"name": "M202", "capacity": 50, "figures": figures}]})
    assert table.dice("attack", "ranged", "Heavy", ["Ganger"], range=100) == 3
    table.apply("ranged", "Heavy", ["Ganger"], MISS)
    assert table["Heavy"].weapons[0].fired == 3


def test_first_aid_works_once_for_a_set_of_wounds():
    table = Table("mage, heavy")
    table.harm("Heavy", "5P")
    aid = ("first-aid", MAGE, ["Heavy"], {"test": 5})
    table.apply(*aid, rating=2)
    assert table["Heavy"].damage == {"physical": 3}
    with pytest.raises(RuleError, match="once"):
        table.run(*aid, rating=2)


def test_days_heal_and_move_legwork_on():
    table = Table("Kestrel")
    table["Kestrel"].stats |= {"body": 4, "charisma": 30}
    table["Kestrel"].skills["Negotiation"] = 30
    table.harm("Kestrel", "4S")
    table.harm("Kestrel", "5P")
    legwork.start(table.change, "Rifle", table.form("availability", "Kestrel", availability="2R", cost=1700))
    downtime.pass_days(table.change, 2)
    table.settle(table.due({"test": 1, "test.2": 2}))
    legwork.catch_up(table.change)
    work = table.change.game.legwork[0]
    assert (work.state, work.minutes) == ("done", 2880)
    assert table["Kestrel"].damage == {"physical": 2}
