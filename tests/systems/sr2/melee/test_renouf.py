import pytest

from gmkit.errors import InputError, RuleError
from gmkit.rules import Harm, Spend
from tests.systems.sr2.gm import calc
from tests.systems.sr2.melee.bouts import calls, fight, tns, told


def test_unarmed_light_leaves_techniques_their_code():
    assert fight("renouf.unarmed-light").result["resist"] == "5L"
    assert fight("renouf,naughton", technique="strike").result["resist"] == "5M"


def test_reach_helps_only_its_owner():
    assert tns(fight("renouf.reach", weapon="sword")) == (3, 4)
    assert tns(fight("renouf,naughton", technique="jump kick")) == (5, 4)


@pytest.mark.parametrize(("dodged", "result"), [(1, ("attacker", "9S")), (3, ("attacker", "9M")), (4, ("none", None))])
def test_a_dodge_replaces_the_counterattack(dodged, result):
    run = fight("renouf", 3, thrown={"dodge": dodged}, damage="9M", dodge=7)
    assert (told(run, "winner", "resist"), "defense" in calls(run)) == (result, False)


def test_parry_counter_and_dodge_at_skill_4_and_pool_7():
    parry = {"defense": 4, "response": "parry", "target_pool": 7}
    assert calls(fight("renouf", **parry))["defense"] == "11 dice, TN 4"
    assert calls(fight("renouf", defense=4, target_pool=4))["defense"] == "8 dice, TN 4"
    assert calls(fight("renouf", defense=4, dodge=7))["dodge"] == "7 dice, TN 4"
    assert told(fight("renouf", 1, 6, **parry), "winner", "boxes") == ("defender", 0)
    assert fight("renouf", 2, 2, **parry).result["winner"] == "attacker"


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"dice": 4, "aim": 3, "wounds": 2}, (4, 4)),
        ({"aim": 1, "aim_for": "counter"}, (4, 4)),
        ({"aim": 1, "pool": 1}, (3, 4)),
        ({"target_aim": 1, "target_aim_for": "counter"}, (4, 3)),
        ({"target_aim": 1, "target_aim_for": "parry"}, (4, 4)),
    ],
)
def test_aim(inputs, expected):
    assert tns(fight("renouf.melee-aim", **inputs)) == expected


@pytest.mark.parametrize(("fit", "rating"), [("specialization", 8), ("concentration", 5), ("general", 3)])
def test_the_aikidoka(fit, rating):
    skills = {"dice": 3, "concentration": 5, "specialization": 8, "fit": fit}
    assert calls(fight("renouf.martial-tiers", pool=rating, **skills))["attack"] == f"{2 * rating} dice, TN 4"
    with pytest.raises(RuleError):
        fight("renouf.martial-tiers", pool=rating + 1, **skills)


def test_quick_draw():
    def drawn(count, **inputs):
        return fight("renouf.melee-quick-draw", thrown={"draw": count}, reaction=5, **{"weapon": "katana"} | inputs)

    assert (calls(drawn(1, draw="pocket"))["draw"], drawn(1, draw="pocket").result["winner"]) == (
        "5 dice, TN 6",
        "attacker",
    )
    assert calls(drawn(0, draw="easy reach")) == {"draw": "5 dice, TN 4"}
    assert "draw" not in calls(drawn(0, draw="easy reach", weapon="spur"))
    with pytest.raises(RuleError, match="buried"):
        drawn(1, draw="buried")


def test_ties():
    assert fight("renouf.melee-ties", 2, 2).result["winner"] == "none"
    assert fight("renouf.melee-ties", 0, 0, on_tie="both").result["winner"] == "none"
    run = fight("renouf.melee-ties", 2, 2, 0, {"resist.2": 2}, on_tie="both")
    assert told(run, "winner", "boxes", "taken", "resist", "resist_2") == ("both", 3, 1, "5M", "4M")


def test_improvised_weapons():
    on = "renouf.improvised-weapons"
    run = fight(on, improvised="crowbar", target_weapon="club")
    assert (tns(run), *told(run, "resist", "track")) == ((5, 4), "7M", "stun")
    run = fight(on, improvised="pool cue", improvised_tn=1)
    assert (tns(run), run.result["resist"]) == ((3, 6), "6M")
    with pytest.raises(InputError, match="improvised TN"):
        fight(on, improvised="pool cue")
    brick = {"dice": 4, "tn": 4, "damage": "5L", "body": 3, "modifiers": "improvised x2", "improvised_power": 1}
    assert told(calc("sr2.ranged", {"attack": 1}, on, **brick), "tn", "resist") == (6, "6L")


def test_weapon_breakage():
    blades = {"weapon": "sword", "focus": 2, "quality": True, "target_improvised": "chair"}
    run = fight("renouf", 2, 2, thrown={"break": 1, "break.2": 0}, **blades)
    assert (calls(run)["break"], calls(run)["break.2"]) == ("5 dice, TN 7", "4 dice, TN 15")
    assert run.result["effect"] == "the target's weapon breaks"
    assert "break" in calls(fight("renouf", 1, 2, response="parry", **blades))
    assert "break" not in calls(fight("renouf", 1, 2, **blades))


@pytest.mark.parametrize(("thing", "call"), [("crowbar", "5 dice, TN 11"), ("rifle butt", None)])
def test_an_improvised_club_is_not_made_of_wood(thing, call):
    assert calls(fight("renouf", 2, 2, weapon="sword", target_improvised=thing)).get("break") == call


def test_a_concentration_does_not_default():
    assert tns(fight("renouf.martial-tiers", defaulting="strength", fit="concentration", concentration=5)) == (4, 4)


def test_called_shots_stack_at_two_each():
    on = "renouf.called-shot-effects"
    run = fight(on, call="raise the level", special="prone")
    assert (tns(run)[0], *told(run, "resist", "special")) == (8, "5S", True)
    run = fight(on, call="avoid armour, stun to physical", armor=3)
    assert (calls(run)["resist"], run.result["track"]) == ("6 dice, TN 5", "physical")
    assert [fight(on, resist=4, special="disarm", even_if_resisted=kind).result["special"] for kind in (0, 1)] == [0, 1]
    assert tns(fight(on, modifiers="called shot", call="raise the level"))[0] == 6


MONGO = {"dice": 10, "strength": 6, "target_strength": 5}


def wrestle(thrown, resist=2, **inputs):
    return fight("renouf", 4, 0, resist, thrown, "sr2.grapple", **MONGO | inputs)


def test_mongo_puts_sleazy_in_a_headlock():
    grab = wrestle({"dodge": 2, "strength": 3, "struggle": 1}, pool=6, dodge=4)
    assert [calls(grab)[step] for step in ("attack", "strength", "struggle")] == [
        "16 dice, TN 6",
        "8 dice, TN 5",
        "5 dice, TN 8",
    ]
    assert told(grab, "hold", "resist", "boxes") == (2, "8M", 1)
    assert Harm("target", 1, "subduing") in grab.effects

    tighten = wrestle({"strength": 3, "struggle": 0}, **grab.carry | {"move": "tighten"})
    assert (calls(tighten)["strength"], calls(tighten)["struggle"]) == ("8 dice, TN 5", "5 dice, TN 9")
    assert told(tighten, "hold", "resist", "subdued") == (3, "8M", 2)

    assert tns(fight("renouf", hold=3, subdued=2))[0] == 8
    assert tns(fight("renouf", target_hold=3, target_subdued=2, weapon="knife")) == (6, 8)
    assert tns(fight("renouf", holds_another=True))[0] == 8


def test_the_moves_of_a_hold():
    held = {"grip": 8, "target_hold": 2}
    assert wrestle({"strength": 2, "struggle": 2}).result["hold"] == 0
    assert told(wrestle({"strength": 1, "struggle": 2}), "effect", "boxes") == ("no hold", 0)
    assert calls(wrestle({}, close=True))["attack"] == "10 dice, TN 4"
    assert calls(wrestle({}, move="hold", **held)) == {"resist": "6 dice, TN 8"}
    assert told(wrestle({"strength": 4, "struggle": 0}, move="break out", **held), "hold", "boxes") == (4, 0)
    assert told(wrestle({"strength": 0, "struggle": 1}, move="break out", **held), "winner", "hold") == (
        "defender",
        None,
    )
    assert wrestle({}, move="let go", **held).carry["target_hold"] is None
    over = wrestle({}, 0, move="hold", target_subdued=9, **held).carry
    assert (over["target_subdued"], over["target_stun_boxes"], over["target_wounds"]) == (10, 2, 1)
    with pytest.raises(InputError, match="Target's hold penalty"):
        wrestle({}, move="tighten")


def test_the_odds_of_the_other_moves_stay_out_of_the_working():
    run = wrestle({}, move="hold", grip=8, target_hold=2, target_subdued=3)
    assert run.figures[0].rows and not [line for line in run.working if "Strength TN" in line.section]


def test_a_holder_who_is_knocked_down_must_hang_on():
    def punched(strength):
        return fight("renouf", 3, thrown={"knockdown": 0, "strength": strength, "struggle": 1}, hold=1, target_grip=7)

    assert (calls(punched(2))["strength"], calls(punched(2))["struggle"]) == ("7 dice, TN 7", "5 dice, TN 7")
    assert (punched(2).result["hold"], punched(2).carry["prone"]) == (1, True)
    assert (punched(0).result["hold"], "prone" in punched(0).carry) == (None, False)


BENNET = {"skill": 5, "pool": 5, "dice": 6, "damage": "9M", "body": 2, "guard_body": 6}
BENNET |= {"attacker_surprise": 4, "guard_surprise": 4, "client_surprise": 0}


def guarded(dodge, **inputs):
    return calc("sr2.bodyguard", {"attack": 2, "dodge": dodge, "resist": 0}, "renouf.bodyguard", **BENNET | inputs)


def test_mr_bennet_saves_louie():
    run = guarded(3)
    assert (calls(run)["dodge"], run.result["struck"]) == ("5 dice, TN 4", "nobody")
    assert [each for each in run.effects if isinstance(each, Spend) and each.amount] == [
        Spend("actor", "combat pool", 5)
    ]
    for inputs, reason in (
        ({"pool": 6}, "at most 5"),
        ({"guard_surprise": 3}, "tie"),
        ({"client_surprise": 4}, "beat"),
    ):
        with pytest.raises(RuleError, match=reason):
            guarded(3, **inputs)


def test_taking_the_bullet():
    run = guarded(5, move="take-bullet", client_surprise=5)
    assert (*told(run, "struck", "resist"), calls(run)["knockdown"]) == ("guard", "9M", "6 dice, TN 4")
    assert told(guarded(2, move="take-bullet"), "struck", "resist") == ("client", "9S")
    assert Spend("actor", "actions", 1) not in run.effects
    assert Spend("actor", "actions", 1) in guarded(5, move="take-bullet", attacker_surprise=None).effects
