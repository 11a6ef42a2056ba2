import pytest

from gmkit.errors import RuleError
from gmkit.rules import Timer
from tests.systems.sr2.ranged.cases import call, faced, run

GOONS = ["Ugly, 0, 4, 0", "Pretty, 3, 4, 0"]


def throw(rules="", rolled=None, **inputs):
    return run("sr2.grenade", rules, rolled, **{"dice": 6, "tn": 4, "targets": GOONS} | inputs)


def lying(person, rules="", rolled=None, **inputs):
    return throw(rules, rolled, landed=0, targets=[f"body=4,{person}"], **inputs)


def test_the_throws_successes_cut_scatter_and_stage_the_damage():
    made = throw("", {"attack": 2, "scatter": [6], "direction": [4], "resist": 0, "resist.2": 4})
    wanted = {"scatter": 2, "power": 8, "boxes": 10, "metres_2": 5, "power_2": 5, "boxes_2": 3}
    assert made.result | wanted == made.result
    assert made.headline == "Ugly: 10 boxes; Pretty: 3 boxes"
    assert {shape.kind for shape in made.figures[-1].shapes} == {"circle", "arrow", "point"}


def test_a_throw_with_no_successes_still_explodes():
    assert throw("", {"attack": 0, "scatter": [1], "resist": 0}).result["boxes"] == 6


@pytest.mark.parametrize(
    ("kind", "metres", "wanted", "dice"),
    [("standard", 41, 9, "1d6"), ("aero", 41, 6, "2d6"), ("launcher", 41, 4, "3d6")],
)
def test_ranges_and_scatter_by_type(kind, metres, wanted, dice):
    made = throw(tn=None, delivery=kind, range=metres, strength=4)
    assert (made.result["tn"], call(made, "scatter")) == (wanted, dice)


def test_pool_dice_join_body_and_make_no_clean_miss_of_a_blast():
    made = throw("", {"attack": 1, "scatter": [1], "resist": 3}, targets=["Ugly, 0, 4, 0, 3"])
    assert (call(made, "resist"), made.result["boxes"]) == ("7 dice, TN 10", 3)


@pytest.mark.parametrize(("metres", "wanted"), [(50, 3), (51, 5)])
def test_a_launchers_laser_reaches_as_far_as_a_guns(metres, wanted):
    assert throw(tn=None, delivery="launcher", range=metres, modifiers="laser sight").result["tn"] == wanted


def test_a_launcher_has_a_least_range():
    with pytest.raises(RuleError, match="at least 5 m"):
        throw(tn=None, delivery="launcher", range=3)


@pytest.mark.parametrize(
    ("grenade", "person", "power"),
    [
        ("defensive", "metres=2.5", 5),
        ("concussion", "metres=2", 10),
        ("offensive", "metres=10", 0),
        ("offensive", "metres=2,wall_behind=1", 8 + 6),
        ("offensive", "metres=1,wall_behind=1,wall_opposite=2", 9 + 7 + 5 + 3 + 1),
        ("offensive", "metres=1,wall=4", 5),
        ("offensive", "metres=2,wall=4", 0),
    ],
)
def test_the_power_that_arrives(grenade, person, power):
    result = lying(person, grenade=grenade).result
    assert (result["power"], result["hit"]) == (power, power > 0)


def test_willie_pete():
    rolled = {"attack": [1, 1, 2, 5, 7, 9, 10, 14, 14, 16], "scatter": [2], "blast": 3, "blast.2": 2}
    inputs = {"tn": None, "band": "medium", "pool": 4, "cover": 4, "own_cover": 2 * 2, "modifier": 1}
    made = throw("renouf", rolled, **inputs)
    wanted = {"tn": 12, "successes": 3, "scatter": 0, "resist": "10D", "resist_2": "7D"}
    assert made.result | wanted == made.result
    assert [call(made, step) for step in ("blast", "blast.2")] == ["5 dice, TN 4", "4 dice, TN 4"]


@pytest.mark.parametrize(
    ("person", "dice", "code"),
    [
        ("cover=4,cover_barrier=8", 3, "6S"),
        ("cover=6,cover_barrier=4", 4, "7S"),
        ("brittle=glass", 7, "8S"),
        ("dive=4", 3, "6S"),
    ],
)
def test_cover_from_a_blast(person, dice, code):
    made = lying(person, "renouf.grenade-blast", {"blast": 0})
    assert (call(made, "blast"), made.result["resist"]) == (f"{dice} dice, TN 4", code)


@pytest.mark.parametrize(("dodge", "code"), [(1, "10D"), (3, "10S"), (4, None)])
def test_dodging_a_blast(dodge, code):
    assert lying("dodge=4", "renouf.grenade-blast", {"blast": 3, "dodge": dodge}).result.get("resist") == code


@pytest.mark.parametrize(("best", "bounce", "metres"), [(5, 1, 9), (7, 2, 5)])
def test_a_missed_bank_shot_scatters_from_the_bounce_that_failed(best, bounce, metres):
    rolled = {"attack": [2, best], "scatter": [1], "direction": [4]}
    result = throw("renouf.grenade-blast", rolled, bounces=2, range=12).result
    assert (result["tn"], result["failed_bounce"], result["metres"]) == (8, bounce, metres)


FUSE_RULES = ["fof.timed-grenades", "renouf.grenade-blast", "fof.timed-grenades,renouf"]


@pytest.mark.parametrize("rules", FUSE_RULES)
def test_a_timed_grenade_goes_off_later_where_it_landed(rules):
    made = throw(rules, {"attack": 1, "scatter": [5], "direction": [1]}, timed=True, phase=12)
    [timer] = [effect for effect in made.effects if isinstance(effect, Timer)]
    assert (made.result["hit"], timer.phase) == (False, 7)
    later = run("sr2.grenade", rules, {"resist": 0} | ({"blast": 0} if "renouf" in rules else {}), **dict(timer.inputs))
    assert faced(later) == ("7S", 7)


@pytest.mark.parametrize("rules", FUSE_RULES)
def test_throwing_one_back(rules):
    made = run("sr2.throwback", rules, {"test": [7, 8]}, dice=4, mini=True)
    assert (made.result["success"], call(made, "test")) == (True, "4 dice, TN 8")


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"power": 7}, (8, 0, False, False)),
        ({"power": 8}, (7, 0, False, True)),
        ({"power": 16}, (7, 0, False, True)),
        ({"power": 32}, (6, 1, False, True)),
        ({"power": 24, "attack": "placed explosive", "door": "ordinary"}, (4, 2, True, True)),
        ({"power": 24, "attack": "placed explosive", "door": "security"}, (7, 0.5, False, True)),
        ({"power": 3, "ammo": "explosive"}, (7, 0, False, False)),
        ({"power": 4, "lost": 4}, (3, 0, False, True)),
    ],
)
def test_breaking_a_barrier(inputs, wanted):
    assert tuple(run("sr2.barrier", material="reinforced", **inputs).result.values()) == wanted
