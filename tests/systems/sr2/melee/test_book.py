from collections import Counter
from itertools import product
from math import comb

import pytest

import gmkit
from gmkit.errors import InputError, RuleError
from gmkit.rules import Harm, Remember, Spend
from tests.systems.sr2.melee.bouts import calls, fight, tns, told
from tests.twins import assert_same_odds

BARE = "--dice 6 --defense 4 --damage 9m --counter-damage 5L --body 4 --armor 3 --attacker-body 3 --attacker-armor 1"


@pytest.mark.parametrize(
    ("attack", "defense", "resist", "result"),
    [
        (4, 1, 0, ("attacker", 6, "9S")),
        (2, 2, 2, ("attacker", 1, "9M")),
        (0, 4, 2, ("defender", 3, "5S")),
        (0, 0, 0, ("none", 0, None)),
    ],
)
def test_bare_numbers(command, attack, defense, resist, result):
    hits = f"--hits attack={attack} --hits defense={defense} --hits resist={resist}"
    found = command.json("calc", "sr2.melee", *BARE.split(), *hits.split())["result"]
    assert (found["winner"], found["boxes"], found.get("resist")) == result


def test_odds_match_a_count_of_every_case(command):
    def binomial(dice, p):
        return [(k, comb(dice, k) * p**k * (1 - p) ** (dice - k)) for k in range(dice + 1)]

    expected, found = Counter(), Counter()
    for (a, p), (d, q) in product(binomial(6, 1 / 2), binomial(4, 1 / 2)):
        winner, level, body = ("attacker", 2, binomial(4, 1 / 6)) if a >= d else ("defender", 1, binomial(3, 1 / 2))
        for saved, r in body:
            boxes = (0, 1, 3, 6, 10)[max(0, min(4, level + abs(a - d) // 2) - saved // 2)]
            expected[(winner, boxes) if a or d else ("none", 0)] += p * q * r
    for outcome in command.json("odds", "sr2.melee", *BARE.split())["outcomes"]:
        found[outcome["result"]["winner"], outcome["result"]["boxes"]] += outcome["p"]
    assert_same_odds(found, expected)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"weapon": "sword"}, (3, 5)),
        ({"weapon": "sword", "reach": 0}, (4, 4)),
        ({"weapon": "club", "natural_reach": 1, "target_weapon": "staff"}, (4, 4)),
        ({"target_friends": 6, "friends": 1}, (8, 2)),
        ({"target_prone": True, "wounds": 3}, (5, 4)),
        ({"light": "minimal light", "target_vision": "natural low-light"}, (7, 5)),
        ({"light": "full darkness"}, (12, 12)),
        ({"modifiers": "further target x2, superior position", "target_defaulting": "body"}, (7, 10)),
    ],
)
def test_target_numbers(inputs, expected):
    assert tns(fight(**inputs)) == expected


def test_a_called_shot_raises_the_level_and_a_typed_code_overrules_the_weapon():
    run = fight(weapon="katana", modifiers="called shot")
    assert (tns(run)[0], run.result["resist"]) == (7, "8S")
    assert fight(weapon="katana", damage="12L").result["resist"] == "12L"


def test_full_defense_moves_the_pool_to_the_resistance():
    def defended(saved, resist=0):
        return fight("", 2, 1, resist, {"dodge": saved}, response="full", target_pool=9)

    assert (calls(defended(3))["defense"], calls(defended(3))["dodge"]) == ("8 dice, TN 4", "9 dice, TN 5")
    assert told(defended(3), "winner", "boxes") == ("none", 0)
    assert told(defended(1, resist=1), "winner", "boxes") == ("attacker", 1)
    assert Spend("target", "combat pool", 9) in defended(1).effects


def test_knockdown_is_against_the_winners_strength():
    run = fight("", 0, 1, 0, {"knockdown": 0}, target_strength=9)
    assert calls(run)["knockdown"] == "6 dice, TN 9"
    assert {Harm("actor", 3, "stun"), Remember("actor", "prone", label="Prone")} <= set(run.effects)


def test_a_stun_baton_halves_impact_and_shocks():
    run = fight(thrown={"shock": 1}, weapon="stun baton", armor=5)
    assert (calls(run)["resist"], run.result["shocked"]) == ("6 dice, TN 4", 3)


def test_what_the_rules_forbid_can_be_overruled():
    with pytest.raises(RuleError, match="at most 8 dice"):
        fight(pool=9)
    with pytest.raises(RuleError, match="Subduing"):
        fight(weapon="knife", modifiers="subduing")
    assert calls(fight(pool=9, overrule=True))["attack"] == "17 dice, TN 4"


@pytest.mark.parametrize(
    ("left_out", "named"), [("dice",) * 2, ("defense",) * 2, ("body",) * 2, ("strength", "damage")]
)
def test_a_missing_input_is_named(left_out, named):
    with pytest.raises(InputError, match="a value is needed") as error:
        fight(**{left_out: None})
    assert error.value.field == named


def test_a_gms_own_weapon(tmp_path):
    pack = tmp_path / "own.toml"
    pack.write_text('[[override]]\ntable = "melee-weapons"\nadd = ["Axe", "2", "(Str+1)S", "heavy"]\n')
    inputs = {"dice": 4, "response": "none", "strength": 6, "body": 3, "weapon": "axe"}
    assert gmkit.calc("sr2.melee", packs=[pack], hits={"attack": 1}, **inputs)["result"]["resist"] == "7S"


def test_a_stun_weapon_does_physical_only_with_the_option():
    run = fight("fof.stun-physical", weapon="sap", modifiers="does physical")
    assert (tns(run)[0], run.result["track"]) == (8, "physical")
    with pytest.raises(InputError):
        fight(weapon="sap", modifiers="does physical")
    with pytest.raises(RuleError, match="does no Stun"):
        fight("fof.stun-physical", weapon="knife", modifiers="does physical")
