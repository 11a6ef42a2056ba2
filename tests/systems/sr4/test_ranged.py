import icepool
import pytest

from gmkit.errors import InputError, RuleError
from tests.systems.sr4.helpers import close, dice_of, odds, result, share
from tests.twins import assert_same_odds, run

PLAIN = {"pool": 12, "defense": 4, "armor": 8, "body": 4}


def shot(net, soak=0, **inputs):
    return result("ranged", {"attack": net + 1, "defense": 1, "soak": soak}, **PLAIN | inputs)


def attack_dice(**inputs):
    return dice_of("ranged", "attack", **PLAIN | inputs)


def defense_dice(**inputs):
    return dice_of("ranged", "defense", **PLAIN | inputs)


@pytest.mark.parametrize(("ap", "track"), [(-1, "physical"), (0, "stun")])
def test_physical_or_stun_is_settled_before_the_soak(command, ap, track):
    words = f"--pool 9 --defense 3 --damage 6P --ap {ap} --armor 8 --body 4 --hits attack=3 --hits defense=1"
    done = command.json("calc", "sr4.ranged", *words.split(), "--hits", "soak=5")["result"]
    assert (done["hit"], done["boxes"], done["track"]) == (True, 3, track)


def test_a_dv_equal_to_the_armor_is_stun():
    assert [shot(net, 3, damage="5P", ap=-1)["resist"] for net in (2, 3)] == ["7S", "8P"]
    assert dice_of("ranged", "soak", {"attack": 3, "defense": 0}, damage="5P", ap=-1, **PLAIN) == 11


def test_a_tie_misses():
    done = shot(0, damage="6P")
    assert (done["hit"], done["boxes"]) == (False, 0)


def test_ap_neither_goes_below_nothing_nor_arms_the_unarmored():
    hit = {"attack": 3, "defense": 0}
    assert dice_of("ranged", "soak", hit, **PLAIN | {"damage": "6P", "ap": -5, "armor": 2}) == 4
    assert dice_of("ranged", "soak", hit, **PLAIN | {"damage": "6P", "ap": 5, "armor": 0}) == 4
    assert dice_of("ranged", "soak", hit, **PLAIN | {"weapon": "defiance", "impact": 5}) == 7


def test_the_odds_agree_with_icepool():
    hit = icepool.Die([0, 0, 0, 0, 1, 1])
    edged = icepool.Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=16)
    boxes = icepool.map(lambda net, soak: max(0, 8 + net - soak) if net > 0 else 0, 8 @ edged - 5 @ hit, 9 @ hit)
    found = odds("ranged", pool=6, edge=2, defense=5, damage="8P", ap=-1, armor=6, body=4)
    assert_same_odds(dict(found.chart), {each: float(boxes.probability(each)) for each in boxes})


def test_the_chance_to_drop_goes_by_the_boxes_left():
    found = odds("ranged", damage="12P", boxes_left=9, **PLAIN)
    assert found.summary[2][1] == close(share(found, lambda outcome: outcome["boxes"] >= 9))


@pytest.mark.parametrize(("metres", "dice"), [(5, 12), (5.5, 11), (20, 11), (40, 10), (60, 9)])
def test_range_goes_by_weapon_and_metres(metres, dice):
    assert attack_dice(weapon="predator", range=metres) == dice


def test_range_limits():
    with pytest.raises(RuleError, match="past the Extreme range of 60 m"):
        attack_dice(weapon="predator", range=61)
    assert attack_dice(weapon="predator", range=61, overrule=True) == 9
    assert attack_dice(weapon="Heavy Pistol", damage="5P", range=50, magnified=True) == 12
    assert attack_dice(weapon="shuriken", strength=4, range=20) == 10
    with pytest.raises(InputError, match="needs one, or a weapon"):
        attack_dice(damage="5P", range=10)


def test_modifiers_and_visibility_by_vision():
    scene = {"weapon": "predator", "modifiers": "smartlink, good cover", "visibility": "full darkness, glare"}
    assert [attack_dice(vision=vision, **scene) for vision in ("normal", "thermographic", "ultrasound")] == [3, 6, 7]


def test_aiming_counts_up_to_half_the_skill():
    assert attack_dice(damage="5P", modifiers="aiming x4", rating=5) == 14


def test_recoil_adds_up_over_the_phase():
    gun = {"damage": "6P", "compensation": 3}
    assert attack_dice(mode="short burst", **gun) == 12
    assert attack_dice(mode="long burst", fired=3, **gun) == 7
    assert attack_dice(mode="bf", fired=6, **gun) == 7
    assert attack_dice(damage="5P", mode="sa", fired=1) == 11


def test_heavy_weapons_and_shotguns_double_what_is_left():
    assert attack_dice(weapon="white knight", mode="full", stock=True) == 6
    assert attack_dice(weapon="white knight", mode="full", gyro=5, modifiers="running") == 11
    assert attack_dice(weapon="mossberg", mode="bf") == 8


def test_a_narrow_burst_stays_out_of_the_armor_comparison():
    assert shot(1, damage="6P", ap=-1, mode="long")["resist"] == "12S"


def test_missing_rounds_come_off_the_bonus_and_the_recoil():
    short = {"damage": "9P", "mode": "long", "loaded": 5}
    assert (shot(1, **short)["resist"], attack_dice(**short), defense_dice(wide=True, defense=8, **short)) == (
        "14P",
        8,
        4,
    )
    assert attack_dice(damage="9P", mode="long", loaded=3, ammo="tracer") == 11


def test_what_a_gun_cannot_do_is_refused():
    for inputs, reason in (
        ({"weapon": "predator", "mode": "bf"}, "no BF/FA mode"),
        ({"weapon": "warhawk", "fired": 1}, "only once"),
        ({"weapon": "predator", "loaded": 0}, "empty"),
        ({"weapon": "AK-97", "mode": "long", "called": "vital"}, "called shot"),
        ({"weapon": "AK-97", "choke": "wide"}, "Only a shotgun"),
    ):
        with pytest.raises(RuleError, match=reason):
            shot(1, **inputs)


def test_full_defense_against_a_wide_burst():
    target = {"full_defense": True, "dodge_skill": 3, "defense_modifiers": "defended"}
    assert defense_dice(damage="6P", mode="bf", wide=True, **target) == 4


def test_the_unaware_do_not_roll_and_prone_counts_only_nearby():
    assert "defense" not in [step.name for step in run("sr4.ranged", damage="6P", unaware=True, **PLAIN).steps]
    assert [defense_dice(weapon="predator", range=metres, defense_modifiers="prone") for metres in (5, 6)] == [2, 4]


@pytest.mark.parametrize(
    ("ammo", "resist", "soak"),
    [
        ("apds", "7P", 7),
        ("explosive", "8P", 11),
        ("ex-explosive", "8P", 10),
        ("flechette", "9S(f)", 14),
        ("gel", "6S", 11),
        ("stick-n-shock", "8S(e)", 7),
    ],
)
def test_ammunition(ammo, resist, soak):
    inputs = {"weapon": "predator", "ammo": ammo, "impact": 6}
    assert shot(2, **inputs)["resist"] == resist
    assert dice_of("ranged", "soak", {"attack": 3, "defense": 1}, **PLAIN | inputs) == soak


@pytest.mark.parametrize(
    ("choke", "code", "defense"),
    [("narrow", "9P(f), AP +4", 4), ("medium", "7P(f), AP +6", 2), ("wide", "5P(f), AP +8", 0)],
)
def test_choke(choke, code, defense):
    done = run("sr4.ranged", weapon="remington", choke=choke, **PLAIN)
    assert code in [line.value for line in done.working]
    assert defense_dice(weapon="remington", choke=choke) == defense


def test_a_flechette_code_is_not_changed_twice_and_shot_has_its_own_range():
    assert shot(1, weapon="mossberg", choke="narrow", armor=0)["resist"] == "10P(f)"
    assert shot(1, weapon="viper", ammo="flechette", armor=0)["resist"] == "9P(f)"
    assert attack_dice(weapon="remington", choke="narrow", range=30) == 10


SPREAD = {"weapon": "remington", "pool": 10, "targets": ["A, 4, 4, 0", "name=B, defense=5, body=3, armor=2, prone=yes"]}


def test_one_spread_meets_each_targets_own_defense_and_armor():
    done = run("sr4.spread", dice={"attack": 3, "defense": 1, "defense.2": 1, "soak": 2, "soak.2": 0}, **SPREAD)
    assert [(each["boxes"], each["track"]) for each in done.result["targets"]] == [(7, "physical"), (9, "physical")]
    calls = {step.name: int(step.call.split()[0]) for step in done.steps}
    assert calls == {"attack": 10, "defense": 2, "defense.2": 1, "soak": 4, "soak.2": 11}


def test_a_spread_has_the_odds_of_a_shot_at_its_first_target():
    alone = odds("ranged", weapon="remington", pool=10, choke="medium", defense=4, body=4, armor=0)
    assert dict(odds("spread", **SPREAD).chart) == close(dict(alone.chart))


def test_a_choke_limits_the_targets():
    with pytest.raises(RuleError, match="narrow spread takes in 1 target"):
        result("spread", choke="narrow", **SPREAD)


def test_a_split_pool_gains_no_dice():
    assert dice_of("ranged", "attack", **PLAIN | {"pool": 10, "split": 3, "damage": "5P"}) == 3


def test_called_shots():
    vital = {"pool": 11, "damage": "5P", "called": "vital", "called_dice": 3}
    assert (attack_dice(**vital), shot(1, **vital)["resist"]) == (8, "9P")
    past = {"damage": "5P", "called": "past"}
    assert (attack_dice(**past), shot(1, **past)["resist"]) == (4, "6P")
    away = shot(1, damage="5P", called="knock", target_strength=5)
    assert (away["knocked_away"], away["boxes"]) == (True, 0)


def test_knockdown():
    assert not shot(1, 2, damage="5S", body=5)["knocked_down"]
    assert shot(1, 2, damage="6P", ammo="gel", body=5)["knocked_down"]


def test_electricity_shocks_and_may_leave_one_helpless():
    dice = {"attack": 2, "defense": 0, "soak": 5}
    for hits, labels in ((2, {"shocked", "helpless"}), (3, {"shocked"})):
        done = run("sr4.ranged", dice=dice | {"shock": hits}, damage="6S(e)", ap="-half", willpower=3, **PLAIN)
        assert {effect.label: effect.times for effect in done.effects if getattr(effect, "label", "")} == dict.fromkeys(
            labels, 4
        )


def test_through_a_barrier():
    wall = {"damage": "6P", "ap": -1, "barrier": "security door", "armor": 2}
    assert [shot(net, **wall)["boxes"] for net in (1, 2)] == [0, 8]
    assert dice_of("ranged", "soak", {"attack": 3, "defense": 1}, **PLAIN | wall) == 13


def test_hardened_armor_and_machines():
    assert [shot(net, damage="6P", armor=0, hardened=8, mode="bf")["boxes"] for net in (2, 3)] == [0, 11]
    assert shot(5, damage="9S", machine=True)["boxes"] == 0


def test_suppression_does_the_base_dv_to_those_who_fall_short():
    exposed = ["Slow, 4, 4, 2", "Quick, 4, 4, 2", "name=Prone, safe=yes"]
    dice = {"attack": 3, "defense": 2, "soak": 0, "defense.2": 3}
    done = result("suppress", dice, weapon="AK-97", pool=9, targets=exposed)
    assert [each["boxes"] for each in done["targets"]] == [6, 0, 0]
    with pytest.raises(RuleError, match="FA mode"):
        result("suppress", weapon="predator", pool=9)
