import pytest

from gmkit.errors import InputError, RuleError
from gmkit.rules import Harm, Join
from tests.systems.sr4.helpers import dice_of, result
from tests.twins import run

MAGE = {"magic": 4, "pool": 8, "drain_pool": 10}
GUARD = ["name=Guard, willpower=3, body=4, defense=4, armor=6"]


@pytest.mark.parametrize(("force", "boxes", "drain"), [(7, 9, (2, 1, "physical")), (3, 4, (1, 0, "stun"))])
def test_a_stunbolt_with_its_cap_and_drain(force, boxes, drain):
    done = result("spell", {"cast": 4, "resist": 2, "drain": 1}, spell="stunbolt", force=force, targets=GUARD, **MAGE)
    assert (done["boxes"], done["track"]) == (boxes, "stun")
    assert (done["drain_value"], done["drain"], done["drain_track"]) == drain


def test_a_resisted_spell_still_drains():
    done = run("sr4.spell", dice={"cast": 2, "resist": 2, "drain": 0}, spell="manabolt", force=4, targets=GUARD, **MAGE)
    assert done.headline == "Resisted; Drain 2 Stun"
    assert [effect for effect in done.effects if isinstance(effect, Harm)] == [Harm("actor", 2, "stun")]


def test_force_is_at_most_twice_magic():
    with pytest.raises(RuleError, match="twice Magic"):
        result("spell", spell="manabolt", force=9, **MAGE)
    with pytest.raises(InputError, match="Magic"):
        result("spell", spell="manabolt", force=9, pool=8)


def test_hits_on_edge_dice_escape_the_cap():
    cast = {"spell": "invisibility", "force": 2, "magic": 4, "pool": 4, "drain_pool": 8}
    assert result("spell", {"cast": [5, 5, 5, 6, 6, 2, 5, 5]}, edge=2, **cast)["hits"] == 4
    assert result("spell", {"cast": 4, "cast-edge": 1}, edge_after="dice", edge_rating=2, **cast)["hits"] == 3
    assert result("spell", {"cast": 1, "cast-edge": 3}, edge_after="reroll", **cast)["hits"] == 2


def test_counterspelling_joins_the_resistance_or_the_soak():
    cast = {"force": 4, "targets": [GUARD[0] + ", counterspelling=3"]} | MAGE
    assert dice_of("spell", "resist", {"cast": 3}, spell="manabolt", **cast) == 6
    assert dice_of("spell", "resist", {"cast": 3}, spell="powerbolt", **cast) == 7
    dice = {"cast": 3, "defense": 1}
    assert [dice_of("spell", step, dice, spell="lightning", **cast) for step in ("defense", "soak")] == [4, 10]


def test_an_area_spell_takes_several_targets_and_a_bolt_one():
    cast = {"force": 4, "targets": [*GUARD, "name=Ganger, willpower=2"]} | MAGE
    done = result("spell", {"cast": 3, "resist": 3, "resist.2": 1}, spell="stunball", **cast)
    assert [each["boxes"] for each in done["targets"]] == [0, 6]
    with pytest.raises(RuleError, match="one target"):
        result("spell", spell="stunbolt", **cast)


def test_a_thing_has_a_threshold_and_feels_no_mana():
    cast = {"force": 5, "object": "high-tech"} | MAGE
    assert [result("spell", {"cast": hits}, spell="powerbolt", **cast)["boxes"] for hits in (2, 3, 4)] == [0, 5, 6]
    with pytest.raises(RuleError, match="mana spell"):
        result("spell", spell="manabolt", **cast)


def test_heal_drains_by_the_damage():
    done = result("spell", {"cast": 5}, spell="heal", force=4, targets=["name=Pat, wounded=7"], **MAGE)
    assert (done["boxes"], done["drain_value"]) == (4, 5)


def test_spells_at_once_and_a_spell_of_ones_own():
    cast = {"drain": "(F/2)+3", "force": 5, "split": 2} | MAGE
    assert (dice_of("spell", "cast", **cast), result("spell", **cast)["drain_value"]) == (4, 6)


def test_summoning():
    summons = {"spirit": "fire", "force": 4, "magic": 5, "pool": 8, "drain_pool": 8}
    done = run("sr4.summon", dice={"summon": 4, "spirit": 2, "drain": 0}, **summons)
    assert (done.result["services"], done.result["drain"], done.result["drain_track"]) == (2, 4, "stun")
    assert Join("Fire spirit F4", (("services", 2),), "actor") in done.effects
    assert result("summon", {"summon": 0, "spirit": 0}, **summons)["drain_value"] == 2


def test_several_magicians_counterspell_as_a_team():
    assert result("counterspell", {"assist": 4}, rating=3, assistants=["5"])["dice"] == 6
