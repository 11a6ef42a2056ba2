import pytest

from gmkit.errors import RuleError
from tests.systems.sr2.gm import calc


def tn(rules=(), **inputs):
    return calc("sr2.perception", None, rules, intelligence=4, **inputs).result["tn"]


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"modifiers": "distracted, partly hidden", "wounds": 1}, 9),
        ({"light": "minimal"}, 10),
        ({"light": "minimal", "vision": "low-light"}, 8),
        ({"light": "minimal", "weather": "mist", "vision": "natural low-light"}, 6),
        ({"weather": "thick thermal", "vision": "thermographic"}, 10),
        ({"light": "full darkness", "modifiers": "shout, floors away"}, 8),
        ({"concealability": 7}, 7),
        ({"modifiers": "grenade"}, 2),
    ],
)
def test_target_numbers(inputs, wanted):
    assert tn(**inputs) == wanted


def test_a_group_rolls_a_die_for_each_member_and_learns_by_the_table():
    result = calc("sr2.perception", {"test": 7}, intelligence=4, members=3).result
    assert result["learns"].startswith("identifies")


def test_camouflage_counts_once():
    assert tn("fof.camouflage", camouflage="fitting") == tn("fof,renouf.concealment", camouflage="fitting") == 8
    assert tn("fof.camouflage", camouflage="wrong") == 2


def test_bart_behind_the_log():
    rule = "renouf.concealment"
    assert tn(rule, cover=2, concealment=4) == 4 + 4
    shot = {"dice": 4, "tn": 4, "damage": "9M", "body": 3, "armor": 0}
    assert calc("sr2.ranged", None, rule, own_cover=2, **shot).result["tn"] == 4 + 1
    assert calc("sr2.ranged", None, rule, cover=2, **shot).result["tn"] == 4 + 2


def test_transparent_cover_conceals_nothing():
    assert (tn("renouf.concealment", cover=6), tn("renouf.concealment", cover=6, transparent=True)) == (10, 4)
    with pytest.raises(RuleError, match="at most"):
        tn("renouf.concealment", concealment=9)


def bart(thrown, observer="Guard, 4", **more):
    inputs = {"dice": 5, "terrain": 1, "concealment": 4, "camouflage": "fitting", "observers": [observer]} | more
    return calc("sr2.stealth", {"stealth": 3} | thrown, "renouf", **inputs)


def test_bart_in_the_reeds():
    run = bart({})
    assert (run.steps[0].call, run.result["needed"]) == ("5 dice, TN 5", 4)
    runs = (run, bart({}, "Guard, 4, distracted=yes"), bart({}, obvious=True))
    assert [each.result["observers"][0]["tn"] for each in runs] == [12, 14, 8]


def test_successes_add_up_and_a_tie_stays_hidden():
    first = bart({"perception": 3})
    assert not first.result["spotted"]
    second = bart({"perception": 1}, **first.carry)
    assert (second.result["spotted"], second.result["excess"]) == (True, 1)
    assert [step.name for step in second.steps] == ["perception"]


def test_stealth_takes_melee_visibility():
    calls = [bart({}, light=light).steps[0].call for light in ("minimal", "full darkness")]
    assert calls == ["5 dice, TN 8", "5 dice, TN 13"]


def test_blind_fire_back_at_bart():
    inputs = {"dice": 4, "tn": 6, "damage": "9M", "body": 3, "armor": 0, "modifiers": "blind fire, target prone"}
    assert calc("sr2.ranged", None, "renouf.stealth", **inputs).result["tn"] == 16


def test_one_observer_on_their_own_action():
    result = calc("sr2.perception", {"test": 2}, "renouf.stealth", intelligence=4, stealth=3, tally=3).result
    assert (result["successes"], result["tally"]) == (2, 5)


@pytest.mark.parametrize(("observation", "dice"), [(7, 7), (3, 4)])
def test_observation_replaces_a_lower_intelligence(observation, dice):
    run = calc("sr2.perception", None, "renouf.observation-skill", intelligence=4, observation=observation)
    assert run.steps[0].call == f"{dice} dice, TN 4"


def test_observation_helps_against_stealth():
    assert bart({}, "Guard, 4, observation=6").steps[1].call == "6 dice, TN 12"


def test_dick_louie_and_bennet():
    people = ["Dick, 5, ambusher=yes", "Louie, 3, distracted=yes", "Bennet, 8"]
    run = calc("sr2.surprise", {"surprise": 4, "surprise.2": 0, "surprise.3": 4}, "renouf.ambush", people=people)
    assert [step.call for step in run.steps] == ["5 dice, TN 2", "3 dice, TN 6", "8 dice, TN 4"]
    found = [(each["acts_against"], each["surprised"]) for each in run.result["people"]]
    assert found == [(["Louie"], False), ([], True), ([], False)]


def test_unmatched_stealth_hinders_the_victim():
    people = ["Guard, 8, perception=1", "Bart, 4, ambusher=yes, stealth=4"]
    assert calc("sr2.surprise", None, "renouf.ambush", people=people).steps[0].call == "8 dice, TN 7"
    plain = ["Guard, 8", "Bart, 4, ambusher=yes"]
    assert calc("sr2.surprise", None, "renouf.ambush", people=plain, stealth=2).steps[0].call == "8 dice, TN 6"


@pytest.mark.parametrize(("metatype", "metres"), [("human", 18), ("troll", 12)])
def test_running(metatype, metres):
    assert calc("sr2.movement", {"test": 2}, quickness=4, metatype=metatype, running=3).result == {
        "walk": 4,
        "run": metres,
    }
