"""Cases from the authors' own texts, beyond their worked examples."""

import pytest

from gmkit import systems
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError
from tests.systems.sr2.gm import GM, calc
from tests.systems.sr2.melee.bouts import calls, fight
from tests.systems.sr2.ranged.cases import shoot
from tests.twins import assert_rolls_agree_with_odds

GUARD = [{"name": "Guard", "body": 4}]
AK_97 = {"gun": "AK-97", "mode": "fa", "rounds": 10, "dice": 6}


@pytest.mark.parametrize(
    ("barrier", "boxes", "resist"), [(12, 0, None), (4, 3, "4 dice, TN 2"), (None, 3, "4 dice, TN 6")]
)
def test_a_blind_hit_goes_through_the_cover(barrier, boxes, resist):
    thrown = {"attack": [1, 4, 5, 13], "resist": 0}
    run = shoot("renouf", thrown, dice=4, armor=3, modifiers="Blind fire", cover_barrier=barrier)
    assert (run.result["boxes"], calls(run).get("resist")) == (boxes, resist)


@pytest.mark.parametrize(
    ("countered", "rounds", "resist"),
    [(0, 6, "14D"), (1, 3, "11S"), (2, 2, "10M")],
)
def test_full_auto_in_melee_goes_round_by_round(countered, rounds, resist):
    run = fight("renouf,naughton", [1, 3, 4, 6, 7, 10], countered, **AK_97)
    assert (calls(run)["attack"], run.result["rounds_hit"], run.result["resist"]) == ("6 dice, TN 5", rounds, resist)


def test_a_counterattack_on_full_auto_goes_round_by_round_too():
    run = fight("renouf,naughton", 1, [5, 8, 9], target_gun="AK-97", target_mode="fa", target_rounds=10)
    assert (run.result["winner"], run.result["rounds_hit"], run.result["resist"]) == ("defender", 4, "12S")


def test_full_auto_in_melee_needs_the_faces_only_under_renouf():
    with pytest.raises(InputError, match="needs the faces"):
        fight("renouf,naughton", 3, **AK_97)
    run = fight("naughton", 1, **AK_97)
    assert (calls(run)["attack"], run.result["resist"]) == ("6 dice, TN 16", "18D")


def test_the_odds_of_full_auto_in_melee():
    inputs = AK_97 | {"defense": 3, "target_strength": 4, "body": 5, "attacker_body": 4, "armor": 6}
    assert_rolls_agree_with_odds(systems.ruleset("sr2", "renouf,naughton"), "sr2.melee", inputs, 400)


@pytest.mark.parametrize(("obvious", "tn"), [(False, 14), (True, 8)])
def test_the_snipers_shot_ends_the_distraction(obvious, tn):
    hidden = {"stealth": 3, "concealment": 4, "camouflage": "Fitting"}
    observer = "name=A,intelligence=4,distracted=yes"
    assert (
        calc("sr2.stealth", {}, "renouf", obvious=obvious, observer=observer, **hidden).result["observers"][0]["tn"]
        == tn
    )
    modifiers = ["Distracted", *(["Obvious action"] if obvious else [])]
    assert calc("sr2.perception", {}, "renouf", intelligence=4, modifiers=modifiers, **hidden).result["tn"] == tn


def test_a_bank_shot_needs_a_timed_fuse():
    throw = {"dice": 4, "tn": 4, "bounces": 2, "targets": GUARD}
    with pytest.raises(RuleError, match="Bank shots need a timed fuse"):
        calc("sr2.grenade", {}, "renouf", timed=False, **throw)
    assert calc("sr2.grenade", {}, "renouf", phase=12, **throw).result["goes_off"] == 7


@pytest.mark.parametrize(("rules", "boxes", "dead"), [("renouf", 15, False), ("renouf", 16, True), ("none", 16, False)])
def test_under_overdamage_overflow_equal_to_body_kills(rules, boxes, dead):
    assert calc("sr2.bleeding", {}, rules, boxes=boxes, body=6, time="0").result["dead"] is dead
    gm = GM("Ann", [rules])
    gm["Ann"].stats["body"] = 6
    gm.harm("Ann", f"{boxes}P")
    assert gm.referee.status(gm["Ann"]).state == ("dead" if dead else "out")


@pytest.mark.parametrize(("thing", "resist"), [("Bayonet", "8S"), ("Chain", "7M")])
def test_a_bayonet_and_a_chain_need_no_further_figure(thing, resist):
    run = fight("renouf", improvised=thing)
    assert (calls(run)["attack"], run.result["resist"]) == ("8 dice, TN 3", resist)
    assert any(line.unconfirmed for line in run.working)


@pytest.mark.parametrize(
    ("attack", "ratings", "call"),
    [
        ("fall", None, "4 dice, TN 8"),
        ("fall", "Judo 7", "4 dice, TN 5"),
        ("fall", "Tai Chi 5", "6 dice, TN 8"),
        ("impact", "Judo 7, Tai Chi 4", "5 dice, TN 6"),
        ("toxin", "Judo 7, Tai Chi 5", "6 dice, TN 9"),
        ("shot", "Judo 7, Tai Chi 5", "4 dice, TN 6"),
    ],
)
def test_judo_and_tai_chi_against_falls_and_toxins(attack, ratings, call):
    run = calc("sr2.resist", {}, "naughton", damage="9D", body=4, armor=3, attack=attack, ratings=ratings)
    assert calls(run)["resist"] == call


def test_a_holder_who_is_thrown_loses_the_lock():
    gm = GM("troll bouncer, ganger", ["naughton"])
    gm.start({"Troll bouncer": 9, "Ganger": 8})
    won = {"attack": 1, "defense": 0, "resist": 2}
    gm.apply("sr2.melee", "Troll bouncer", ["Ganger"], won, technique="Lock")
    assert gm["Ganger"].mark("naughton.techniques.held", gm["Troll bouncer"])
    gm.next()
    gm.apply("sr2.melee", "Ganger", ["Troll bouncer"], won, technique="Throw")
    assert not gm["Ganger"].mark("naughton.techniques.held", gm["Troll bouncer"])


def odds_of(name, key, thrown=None, **inputs):
    rules, found = systems.ruleset("sr2"), {}
    for result, p in rules.calculator(name).odds(rules, inputs, thrown).outcomes:
        found[result[key]] = found.get(result[key], 0) + p
    return found


def test_the_odds_spend_karma_only_on_a_test_that_fails():
    """Two dice fail a quarter of the time; one such throw in nine is all 1s, which Karma only averts."""
    again = 1 / 4 - 1 / 36
    wanted = {0: 1 / 36 + again / 4, 1: 1 / 2 + again / 2, 2: 1 / 4 + again / 4}
    assert odds_of("sr2.test", "successes", dice=2, tn=4, reroll=1) == pytest.approx(wanted)


def test_karma_that_is_spent_after_seeing_a_success_counts_in_the_odds():
    seen = {"test": Typed(called=1)}
    assert odds_of("sr2.test", "successes", seen, dice=2, tn=4, reroll=1) == pytest.approx({1: 1 / 2, 2: 1 / 2})


def test_whoever_answers_a_roll_spends_karma_until_they_beat_it():
    def both_succeed(to_beat):
        inputs = {"dice": 2, "tn": 4, "opposing": 2, "opposing_tn": 4, "opposing_reroll": 1}
        return odds_of("sr2.opposed", "net", {"test": Typed(called=to_beat)}, **inputs)[to_beat - 2]

    unaided_or_after_none = 1 / 4 + (1 / 4 - 1 / 36) / 4
    assert both_succeed(0) == pytest.approx(unaided_or_after_none)
    assert both_succeed(1) == pytest.approx(unaided_or_after_none + 1 / 2 / 2)
