import itertools
from collections import Counter

import pytest

from gmkit import systems
from gmkit.dice import Chance, Typed
from gmkit.errors import InputError, RuleError
from gmkit.systems.sr2.house.renouf.autofire.volley import best_left, tiers
from gmkit.systems.sr2.throws import reaches
from tests.systems.sr2.ranged.cases import BARE, run, shoot
from tests.twins import assert_same_odds

BURST = {"damage": "8M", "mode": "fa", "rounds": 10, "dodge": 5}
GOON = [1, 3, 4, 4, 5, 10]


@pytest.mark.parametrize(
    ("faces", "dodge", "rounds", "code"),
    [
        (GOON, 0, 7, "15D"),
        ([1, 3, 4, 4, 13, 15], 0, 10, "18M/D"),
        (GOON, 1, 2, "10M"),
        (GOON, 2, 1, "9S"),
        (GOON, 4, 1, "8M"),
        (GOON, 5, 0, None),
        ([4, 4, 5, 10], 0, 7, "15D"),
    ],
)
def test_renoufs_goon(faces, dodge, rounds, code):
    result = shoot("renouf", {"attack": faces, "dodge": dodge}, **BURST).result
    assert (result["tn"], result["rounds_hit"], result["strays"]) == (4, rounds, 10 - rounds)
    assert (result["hit"], result.get("resist")) == (rounds > 0, code)


def test_the_book_misses_with_the_same_dice_and_the_rule_alone_stops_at_deadly():
    assert not shoot("", {"attack": GOON}, **BURST).result["hit"]
    assert shoot("renouf.autofire", {"attack": [13, 15], "dodge": 0}, **BURST).result["resist"] == "18D"


def walk(first=0, second=0, rules="renouf", faces=(2, 3, 5, 5, 8, 13), **inputs):
    people = ["First, 4, 0, 4, 0, 5", "Second, 4, 2, 4, 0, 5"]
    rolled = {"attack": faces, "dodge": first, "dodge.2": second} | inputs.pop("rolled", {})
    return run("sr2.autofire", rules, rolled, **{"dice": 6, "tn": 4, "damage": "8M", "targets": people} | inputs)


@pytest.mark.parametrize(("dodge", "rounds", "code"), [(0, 4, "12D"), (4, 1, "8M"), (5, 0, None)])
def test_two_targets_the_first(dodge, rounds, code):
    result = walk(first=dodge).result
    assert (result["rounds_hit"], result.get("resist")) == (rounds, code)


@pytest.mark.parametrize(
    ("dodge", "compensation", "wanted"),
    [(0, 0, (12, 2, "10M")), (1, 0, (12, 1, "8M")), (2, 0, (12, 0, None)), (0, 1, (11, 3, "11S"))],
)
def test_two_targets_the_second(dodge, compensation, wanted):
    result = walk(second=dodge, compensation=compensation).result
    assert (result["tn_2"], result["rounds_hit_2"], result.get("resist_2")) == wanted


def test_the_view_shows_each_round_and_each_dodge():
    made = walk()
    grids = {grid.title: grid.rows for grid in made.figures}
    assert made.figures[0].rows == (
        ("First", "✓4", "✓5", "✓6", "✓7", "", "", "", "", "", ""),
        ("Second", "", "", "", "", "→", "→", "✓12", "✓13", "14", "15"),
    )
    assert grids["If Second dodges"] == (("0", "2", "10M"), ("1", "1", "8M"), ("2", "0", "miss"))
    assert made.result["all_strays"] == 4


def test_rounds_are_shared_out_and_held_to_the_limit():
    shared = walk(targets=["name=A,body=3", "name=B,body=3,walk=1"]).result
    assert (len(shared["round_tns"]), len(shared["round_tns_2"])) == (5, 4)
    with pytest.raises(RuleError, match="not 11"):
        walk(targets=["A, 5, 0, 3", "B, 4, 2, 3"])


def test_heavy_weapons_double_each_rounds_recoil():
    result = shoot("renouf", weapon="HMG", mode="fa", rounds=5, compensation=2).result
    assert result["round_tns"] == [4, 4, 4, 6, 8]


def test_a_count_will_not_do_but_a_burst_is_unchanged():
    with pytest.raises(InputError, match="needs the faces"):
        shoot("renouf", {"attack": 2}, **BURST)
    assert shoot("renouf", {"attack": 1}, mode="bf").result["tn"] == 7


def test_karma_rerolls_bring_faces_for_every_target():
    result = walk(faces=[5], reroll=1, rolled={"attack-reroll": [1, 13]}).result
    assert (result["rounds_hit"], result["rounds_hit_2"]) == (4, 2)


def test_odds_take_typed_faces_as_given():
    rules = systems.ruleset("sr2", "renouf")
    odds = rules.calculator("sr2.ranged").odds(rules, BARE | BURST, {"attack": Typed(tuple(GOON))})
    assert sum(p for result, p in odds.outcomes if not result["hit"]) == pytest.approx(1 / 32)


@pytest.mark.parametrize("ceiling", [None, 8])
@pytest.mark.parametrize("known", [(), (9,), (4, 5)])
@pytest.mark.parametrize("dodged", range(5))
def test_best_left_against_brute_force(ceiling, known, dodged):
    tns = [4, 4, 5, 6, 7, 8, 9]
    if ceiling and 9 in known:
        known = (7,)
    die = {face: reaches(face) - (reaches(face + 1) if face < 9 else 0) for face in range(4, ceiling or 10)}
    wanted = Counter()
    for faces in itertools.product(die, repeat=3):
        p = 1.0
        for face in faces:
            p *= die[face] / sum(die.values())
        left = [sum(face >= tn for tn in tns) for face in sorted(faces + known, reverse=True)][dodged:]
        wanted[(left[0], left.count(left[0])) if left else (int(dodged == 3 + len(known)), 0)] += p
    assert_same_odds(best_left(tiers(tns, ceiling), known, Chance.sure(3), Chance.sure(dodged)), wanted)


def test_the_working_names_each_target():
    totals = {line.label: line.value for line in walk().working if line.kind == "total"}
    assert [totals[f"Second: {what}"] for what in ("Target number", "Dodge TN", "Resistance TN")] == [12, 4, 10]


def test_the_shooter_is_asked_for_faces():
    assert shoot("renouf", **BURST).steps[0].say == "Firearms + Combat Pool, TN 4: call out each success's face"
