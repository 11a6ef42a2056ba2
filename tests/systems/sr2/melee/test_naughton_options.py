import pytest

from gmkit.errors import RuleError
from gmkit.rules import Spend
from tests.systems.sr2.melee.bouts import calls, fight, tns, told


def test_net_staging_keeps_sassers_sword_deadly():
    blow = {"dice": 12, "damage": "13M"}
    assert told(fight("naughton.net-staging", 10, 0, 4, **blow), "resist", "boxes") == ("13M", 10)
    assert told(fight("", 10, 0, 4, **blow), "resist", "boxes") == ("13D", 3)


def test_net_staging_beats_the_dodges_order():
    run = fight("naughton.net-staging,renouf.dodge", 8, 0, 2, {"dodge": 1}, damage="9M", dodge=3)
    assert told(run, "resist", "boxes") == ("9M", 10)


def test_style_default():
    run = fight("naughton,naughton.style-default", dice=3, ratings="karate 7", technique="lock", use_best_style=True)
    assert (calls(run)["attack"], run.result["resist"]) == ("7 dice, TN 8", "7L")
    assert calls(fight("naughton.style-default", dice=3, best_style=7, use_best_style=True))["attack"] == "7 dice, TN 6"
    with pytest.raises(RuleError, match="exclusive"):
        fight("naughton,naughton.style-default", ratings="karate 7", technique="distract", use_best_style=True)


def test_speed_alone_takes_typed_speeds():
    assert tns(fight("naughton.speed", speed=-1, target_speed=1)) == (4, 2)


@pytest.mark.parametrize(
    ("rules", "speed", "winner"),
    [("", 1, "defender"), ("", 0, "attacker"), ("renouf", -1, "attacker"), ("renouf", 0, "none")],
)
def test_speed_ties(rules, speed, winner):
    assert fight(f"naughton.speed-ties,{rules}", 2, 2, target_speed=speed).result["winner"] == winner


def test_killing_hands():
    assert told(fight("naughton.killing-hands", killing_hands="deadly"), "resist", "track") == ("5D", "physical")
    nerves = {"dice": 6, "style": "hapkido", "technique": "total disable", "killing_hands": "deadly"}
    assert told(fight("naughton", **nerves), "resist", "track", "dealt") == ("10D", "physical", 10)
    assert fight("naughton", technique="disable", killing_hands="moderate").result["dealt"] == 6
    run = fight("naughton", killing_hands="serious", stun_instead=True)
    assert (tns(run)[0], *told(run, "resist", "track")) == (8, "5S", "stun")
    assert fight("naughton", killing_hands="deadly", weapon="knife").result["resist"] == "5L"


@pytest.mark.parametrize("rules", ["naughton", "naughton.techniques,naughton.killing-hands"])
def test_light_killing_hands_buy_light_with_two_successes(rules):
    boxes = [fight(rules, net, technique="sweep", killing_hands="light").result["boxes"] for net in (1, 2, 4)]
    assert boxes == [0, 1, 3]


def test_armed_techniques():
    bout = {"weapon": "staff", "technique": "sweep"}
    armed, bare = fight("naughton", **bout), fight("naughton.techniques", **bout)
    assert (tns(armed), *told(armed, "resist", "effect")) == ((3, 6), "7M", "knocked down")
    assert (tns(bare), bare.result["resist"]) == ((4, 5), "5L")
    assert calls(fight("naughton", weapon="sword", technique="kick", unarmed_skill=3))["attack"] == "3 dice, TN 4"
    assert [tns(fight(rules, defaulting="skill"))[0] for rules in ("naughton.armed-techniques", "")] == [6, 8]


GUNS = "naughton.guns-in-melee"


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"gun": "Ares Predator"}, (4, 5)),
        ({"gun": "Ares Predator", "sight": "Smartlink"}, (2, 5)),
        ({"gun": "HK227"}, (4, 4)),
        ({"gun": "HK227", "mode": "bf"}, (5, 4)),
        ({"gun": "Defiance T-250"}, (6, 3)),
        ({"gun": "Ranger Arms SM-3"}, (7, 2)),
        ({"gun": "Assault cannon"}, (8, 2)),
    ],
)
def test_a_guns_target_number(inputs, expected):
    assert tns(fight(GUNS, **inputs)) == expected


def test_a_gun_counters_as_a_shot_against_ballistic():
    shot = {"target_gun": "Uzi III", "target_best_style": 9, "ballistic": 5, "attacker_armor": 1}
    run = fight(GUNS, 0, 6, 4, **shot)
    assert (calls(run)["defense"][0], calls(run)["resist"]) == ("9", "6 dice, TN 4")
    assert told(run, "resist", "taken") == ("9S", 10)
    assert Spend("target", "ammo", 3, "Uzi III") in run.effects
    assert told(fight(f"{GUNS},naughton.net-staging,renouf.dodge", 0, 6, 4, **shot), "resist", "taken") == ("9D", 3)
    assert tns(fight(f"{GUNS},naughton.speed", gun="HK227"))[0] == 2
