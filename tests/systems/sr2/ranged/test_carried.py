"""Weapons with figures of their own, and what a weapon keeps between shots."""

from gmkit.rules import Weapon
from tests.systems.sr2.ranged.test_fights import GRAZE, GUARD, THUG, TROOPER, fight

ALPHA = {"damage": "9M", "weapon": "assault rifle", "mode": "bf", "compensation": "2"}


def test_a_gun_that_is_in_no_table_fills_from_its_figures_and_counts_its_rounds():
    gm = fight()
    gm[GUARD].weapons.insert(0, Weapon("Ares Alpha", 42, figures=ALPHA))
    assert gm.referee.usual_calculator(gm[GUARD]) == "sr2.ranged"
    result = gm.apply("sr2.ranged", GUARD, [THUG], GRAZE, range=30).result
    assert (result["tn"], result["resist"]) == (5 + 3 - 2, "12S")
    assert [weapon.fired for weapon in gm[GUARD].weapons] == [3, 0, 0]
    values = gm.form("sr2.ranged", GUARD, [THUG], weapon="Ares Predator").values
    assert not {"damage", "mode", "compensation", "carried"} & values.keys()


def test_a_gun_with_only_a_damage_code_takes_the_class_that_the_gm_picks():
    gm = fight()
    gm[GUARD].weapons = [Weapon("Whip", figures={"damage": "(Str)M"}), Weapon("Zip gun", 2, figures={"damage": "5L"})]
    assert gm.referee.usual_calculator(gm[GUARD]) == "sr2.melee"
    result = gm.apply("sr2.ranged", GUARD, [THUG], GRAZE, weapon="Light pistol", range=16).result
    assert (result["tn"], result["resist"], gm[GUARD].weapons[1].fired) == (6, "5L", 1)


def test_the_gm_picks_between_two_such_guns_by_name():
    gm = fight()
    gm[GUARD].weapons = [Weapon("Ares Alpha", figures=ALPHA), Weapon("Zip gun", figures={"damage": "5L"})]
    assert gm.form("sr2.ranged", GUARD, [THUG], carried="zip gun").values["damage"] == "5L"


def test_area_fire_spends_such_a_guns_rounds():
    gm = fight(["lemos"])
    gm[GUARD].weapons.append(Weapon("Ares Alpha", 42, figures=ALPHA))
    gm[GUARD].weapons[0].name = "Ruger Super Warhawk"
    gm.apply("sr2.area-fire", GUARD, [THUG], {"attack": 0}, width=2, between=False)
    assert gm[GUARD].weapons[-1].fired == 10


def test_a_grenade_that_is_in_no_table_and_nothing_of_it_for_the_next_thrower():
    gm = fight()
    gm[GUARD].weapons.insert(0, Weapon("IPE", 3, figures={"grenade": "offensive", "damage": "15S"}))
    assert gm.referee.usual_calculator(gm[GUARD]) == "sr2.grenade"
    result = gm.apply("sr2.grenade", GUARD, [THUG], {"attack": 3, "resist": 0}, dice=4, delivery="aero", range=5).result
    assert (result["resist"], gm[GUARD].weapons[0].fired) == ("15S", 1)
    gm[THUG].damage.clear()
    gm.apply("sr2.grenade", THUG, [GUARD], {"attack": 3, "resist": 0}, dice=4, damage="20D")
    values = gm.form("sr2.grenade", TROOPER, [GUARD]).values
    assert (values["grenade"], values.get("damage"), values.get("delivery")) == ("Concussion grenade", None, None)


def test_a_players_damage_code_is_typed_once_and_an_npcs_override_is_not_kept():
    gm = fight()
    gm.apply("sr2.ranged", "Ann", [THUG], GRAZE, weapon="Heavy pistol", damage="10M")
    gm.apply("sr2.ranged", GUARD, [THUG], GRAZE, damage="12D")
    assert gm.form("sr2.ranged", "Ann", [GUARD]).values["damage"] == "10M"
    assert "damage" not in gm.form("sr2.ranged", "Ann", [GUARD], weapon="Uzi III").values
    assert "damage" not in gm.form("sr2.ranged", GUARD, [THUG]).values


def test_a_cleared_choke_stays_cleared():
    gm = fight()
    gm[GUARD].weapons = [Weapon("Defiance T-250", 5)]
    gm.apply("sr2.ranged", GUARD, [THUG], GRAZE, choke=3)
    assert gm.form("sr2.ranged", GUARD, [THUG]).values["choke"] == 3
    gm.apply("sr2.ranged", GUARD, [THUG], GRAZE, choke=None)
    assert "choke" not in gm.form("sr2.ranged", GUARD, [THUG]).values
