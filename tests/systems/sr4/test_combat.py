import pytest

from gmkit.errors import InputError, RuleError
from gmkit.rules import Plot
from tests.systems.sr4.helpers import dice_of, result
from tests.twins import run

MELEE = {"pool": 8, "defense": 6, "armor": 4, "body": 4}


def test_melee_damage_follows_strength():
    done = result("melee", {"attack": 3, "defense": 2, "soak": 2}, weapon="katana", strength=5, **MELEE)
    assert (done["resist"], done["boxes"]) == ("7P", 5)
    with pytest.raises(InputError, match="Strength"):
        result("melee", weapon="katana", **MELEE)


@pytest.mark.parametrize(
    ("target_reach", "hinders", "dice"), [(0, False, (10, 6)), (0, True, (8, 4)), (3, False, (8, 7)), (3, True, (7, 6))]
)
def test_net_reach_goes_to_one_side(target_reach, hinders, dice):
    inputs = MELEE | {"weapon": "staff", "strength": 4, "target_reach": target_reach, "reach_hinders": hinders}
    assert (dice_of("melee", "attack", **inputs), dice_of("melee", "defense", **inputs)) == dice


def test_melee_modifiers():
    inputs = MELEE | {"damage": "4P", "modifiers": "friends x6, charging, receiving a charge"}
    assert (dice_of("melee", "attack", **inputs), dice_of("melee", "defense", **inputs)) == (14, 7)
    assert dice_of("melee", "attack", split=2, **inputs) == 10


THROW = {"grenade": "high explosive", "pool": 7}


def test_a_grenade_scatters_and_its_blast_falls_off():
    dice = {"attack": 1, "scatter": [5], "direction": [1], "soak": 0}
    targets = ["name=Guard, body=4, armor=6", "name=Back, beyond=-2, body=4", "name=Far, beyond=3, body=4"]
    done = run("sr4.grenade", dice=dice | {"soak.3": 0}, targets=targets, **THROW)
    assert done.result["scatter"] == 3
    assert [(each["boxes"], each["track"]) for each in done.result["targets"]] == [
        (4, "stun"),
        (0, "physical"),
        (10, "physical"),
    ]
    blast = next(figure for figure in done.figures if isinstance(figure, Plot)).shapes[0]
    assert (round(blast.x), round(blast.y), blast.radius) == (0, 3, 5)


def test_a_grenade_aimed_at_a_person_is_opposed():
    target = ["name=Guard, body=4, defense=5"]
    assert dice_of("grenade", "defense", targets=target, **THROW) == 3
    assert "defense" not in [step.name for step in run("sr4.grenade", targets=target, spot=True, **THROW).steps]


def test_launchers_have_a_minimum_range_and_missiles_a_sensor():
    with pytest.raises(RuleError, match="minimum range of 5 m"):
        result("grenade", delivery="launcher", range=4, **THROW)
    assert result("grenade", {"attack": 2, "scatter": 9}, delivery="missile", sensor=3, **THROW)["scatter"] == 4


def test_a_radius_blast_is_even_and_smoke_is_harmless():
    targets = ["name=In, metres=10, body=3", "name=Out, metres=11, body=3"]
    flash = result("blast", {"soak": 0}, grenade="flash-bang", targets=targets)
    assert [each["boxes"] for each in flash["targets"]] == [6, 0]
    smoke = result("blast", grenade="smoke", targets=targets)
    assert [(each["hit"], each["boxes"]) for each in smoke["targets"]] == [(True, 0), (False, 0)]


def test_rebounds_add_their_dv():
    target = {"metres": 1, "bounces": "3 5", "body": 3}
    assert result("blast", {"soak": 0}, grenade="high explosive", targets=[target])["boxes"] == 12


def test_breaking_a_barrier():
    door = {"barrier": "security door", "attack": "explosive", "damage": "10P"}
    done = result("barrier", {"resist": 5}, **door)
    assert (done["boxes"], done["holes"], dice_of("barrier", "resist", **door)) == (15, 1, 16)
    assert dice_of("barrier", "resist", way="attached", **door) == 8
    assert result("barrier", {"resist": 1}, barrier="glass", attack="bullet", rounds=3)["holes"] == 5
    assert result("barrier", barrier="glass", attack="melee", damage="9S")["boxes"] == 0


def test_monitors_spill_and_overflow():
    person = {"body": 3, "willpower": 3}
    assert result("monitor", physical=5, stun=8, **person)["wounds"] == -3
    assert result("monitor", physical=5, stun=8, damage="4S", **person)["physical"] == 7
    assert [result("monitor", physical=boxes, **person)["state"] for boxes in (13, 14)] == ["out", "dead"]


def test_armor_and_encumbrance():
    assert result("armor", worn="armor jacket, helmet", body=3) == {"ballistic": 9, "impact": 8, "encumbrance": -2}
    worn = result("armor", worn="armor clothing, leather", body=8, metatype="troll")
    assert worn == {"ballistic": 5, "impact": 3, "encumbrance": 0}


def test_resisting_damage_and_the_last_action():
    assert result("resist", {"soak": 3}, damage="8P", armor=6, body=4)["boxes"] == 5
    assert [result("last-action", {"test": hits}, pool=7)["success"] for hits in (2, 3)] == [False, True]


def test_astral_and_matrix_combat():
    dice, duel = {"attack": 4, "defense": 2, "soak": 1}, {"pool": 8, "defense": 6, "resist": 4}
    astral = result("astral", dice, charisma=5, **duel)
    assert (astral["boxes"], astral["track"]) == (4, "physical")
    assert result("astral", dice, charisma=5, armor=5, **duel)["track"] == "stun"
    for program, track in (("attack", "matrix"), ("blackout", "stun"), ("black hammer", "physical")):
        done = result("cybercombat", dice, program=program, program_rating=5, armor=3, **duel)
        assert (done["boxes"], done["track"]) == (6, track)


def test_first_aid_is_capped_by_the_skill_and_limited_in_time():
    aid = {"pool": 8, "rating": 3, "physical": 6}
    assert result("first-aid", {"test": 6}, **aid)["healed"] == 3
    assert dice_of("first-aid", "test", medkit=4, modifiers="street", **aid) == 10
    for refused in ({"hours": 13}, {"treated": True}):
        with pytest.raises(RuleError):
            result("first-aid", **aid | refused)
    assert dice_of("stabilize", "test", pool=8, tries=2) == 4


def test_rest_heals_stun_first_and_glitches_cost_time():
    hurt = {"body": 2, "willpower": 3, "physical": 3}
    assert result("rest", {"test": 2}, stun=2, **hurt) == {"track": "stun", "left": 0, "intervals": 1, "time": "1 hour"}
    dice = {"test": [1, 1, 2, 3], "relapse": [2], "test.3": [1, 1, 5, 5], "test.5": 3}
    assert result("rest", dice, **hurt)["time"] == "5 days"
    assert dice_of("rest", "test", {"care": 2}, carer=6, **hurt) == 6
