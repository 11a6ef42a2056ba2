import pytest

from gmkit.errors import InputError, RuleError
from tests.systems.sr4.helpers import close, dice_of, odds, result, share
from tests.twins import run


@pytest.mark.parametrize(
    ("faces", "hits", "glitch"),
    [
        ([1, 1, 5, 3], 1, "glitch"),
        ([1, 1, 2, 3], 0, "critical"),
        ([1, 1, 1, 3, 5, 6], 2, "glitch"),
        ([1, 1, 1, 2, 3, 4, 4], 0, "none"),
    ],
)
def test_a_glitch_is_ones_on_half_the_dice(faces, hits, glitch):
    done = result("test", {"test": faces}, pool=len(faces))
    assert (done["hits"], done["glitch"]) == (hits, glitch)


def test_the_command_takes_the_bare_numbers(command):
    done = command.json("calc", "sr4.test", "--pool", 8, "--threshold", 2, "--hits", "test=6")["result"]
    assert done == {"hits": 6, "glitch": "none", "success": True, "net_hits": 4, "critical_success": True}
    assert "--pool" in command.error("calc", "sr4.test")


def test_edge_before_the_roll_explodes_and_rerolls_are_not_dice():
    done = result("test", {"test": [6, 6, 5, 3, 1, 1, 6, 2, 5]}, pool=4, edge=2)
    assert (done["hits"], done["glitch"]) == (5, "none")
    assert result("test", {"test": [6, 6, 3, 2, 1, 1]}, pool=3, edge=1)["glitch"] == "none"


def test_a_long_shot_is_edge_alone_and_does_not_explode():
    assert result("test", {"test": [6, 6, 2]}, pool=2, modifier=-4, edge=3)["hits"] == 2
    assert result("test", pool=2, modifier=-4) == {"hits": 0, "glitch": "none", "success": False}


def test_edge_after_the_roll():
    first = [5, 1, 1, 2]
    dice = result("test", {"test": first, "test-edge": [6, 2, 5]}, pool=4, edge_after="dice", edge_rating=2)
    again = result("test", {"test": first, "test-edge": [6, 5, 3]}, pool=4, edge_after="reroll")
    negated = result("test", {"test": [1, 1, 2, 3]}, pool=4, edge_after="negate")
    assert [(each["hits"], each["glitch"]) for each in (dice, again, negated)] == [
        (3, "glitch"),
        (3, "glitch"),
        (0, "none"),
    ]


def test_the_odds_of_a_reroll_spend_it_only_when_failing():
    found = odds("test", pool=2, edge_after="reroll")
    assert share(found, lambda outcome: outcome["success"]) == close(1 - (2 / 3) ** 4)
    assert share(found, lambda outcome: outcome["hits"] == 2) == close(1 / 9 + 4 / 9 / 9)


def test_only_one_point_of_edge_and_only_if_there_is_one():
    with pytest.raises(InputError, match="One point"):
        result("test", pool=4, edge=2, edge_after="reroll")
    with pytest.raises(RuleError, match="No Edge"):
        result("test", pool=4, edge=2, edge_left=0)


def test_defaulting_goes_by_the_skill():
    assert dice_of("test", "test", skill="pistols", attribute=4) == 3
    assert dice_of("test", "test", skill="pistols", attribute=4, rating=2, general="specialization") == 8
    with pytest.raises(RuleError, match="Hardware allows no defaulting"):
        result("test", skill="hardware", attribute=4)
    assert dice_of("test", "test", skill="hardware", attribute=4, overrule=True) == 3


@pytest.mark.parametrize("pool", [0, 3, 4, 11, 39, 40, 47, 100])
def test_four_dice_buy_a_hit(pool):
    assert result("buy-hits", pool=pool)["hits"] == pool // 4


def test_opposed_tests_and_groups():
    assert result("opposed", {"test": 2, "oppose": 4}, pool=6, opposing=6)["net_hits"] == -2
    assert result("opposed", {"test": 2, "oppose": 2}, pool=6, opposing=6)["winner"] == "tie"
    assert dice_of("opposed", "oppose", pool=6, opposing=6, target_group=8) == 11


def test_a_social_test_says_what_the_target_rolls():
    steps = run("sr4.social", skill="intimidation", pool=6, opposing=5).steps
    assert steps[1].say == "roll Intimidation + Willpower"


def test_assistants_add_dice_up_to_the_skill():
    team = {"attribute": 4, "rating": 3, "assistants": ["6", "6"]}
    assert dice_of("teamwork", "test", {"assist": 2, "assist.2": 3}, **team) == 10
    blunder = {"assist": [1, 1, 1, 2, 2, 2], "assist.2": 0, "test": 2}
    assert not result("teamwork", blunder, threshold=2, **team)["success"]


def hits(*counts):
    return {"test" if place == 1 else f"test.{place}": count for place, count in enumerate(counts, 1)}


def test_an_extended_test_adds_up_hits():
    done = result("extended", hits(3, 1, 2, 3), pool=8, difficulty="average", task="average")
    assert (done["state"], done["hits"], done["rolls"], done["time"]) == ("done", 9, 4, "2 hours")


def test_an_extended_test_carries_on_a_roll_at_a_time():
    first = run("sr4.extended", dice=hits(3), pool=8, threshold=8, interval="2 days", rolls=1, hits_so_far=2)
    assert (first.result["state"], first.result["minutes"]) == ("working", 2880)
    assert (first.carry["hits_so_far"], first.carry["rolls_so_far"]) == (5, 1)


def test_glitches_in_an_extended_test():
    task = {"pool": 4, "threshold": 8, "task": "long", "rolls": 1, "hits_so_far": 4}
    assert result("extended", {"test": [1, 1, 2, 3]}, **task)["state"] == "failed"
    assert result("extended", {"test": [1, 1, 5, 3], "setback": [2]}, setbacks=True, **task)["hits"] == 3
    assert result("extended", {"test": [1, 1, 5, 3], "setback": [5]}, setbacks=True, **task)["state"] == "failed"
    rushed = result("extended", {"test": [1, 2, 3, 3]}, rush=True, **task)
    assert (rushed["state"], rushed["minutes"]) == ("failed", 30)


def test_the_gm_may_limit_the_rolls_to_the_pool():
    done = result("extended", hits(1, 1), pool=2, threshold=8, task="long", limited=True)
    assert (done["state"], done["rolls"]) == ("failed", 2)


def test_the_odds_of_an_extended_test():
    assert share(odds("extended", pool=1, threshold=1, task="long"), lambda o: o["state"] == "done") == close(2 / 3)


def test_availability_gives_the_delivery_time_and_price():
    done = result("availability", hits(3, 4, 2, 3), pool=8, availability="12F", cost="1,700", extra_dice=2)
    assert (done["time"], done["price"], done["legality"]) == ("8 days", 2550, "forbidden")
    assert result("availability", hits(4), pool=8, item="streetline")["time"] == "12 hours"
    assert result("availability", pool=8, item="defiance")["time"] == "no time"


def test_a_matrix_search_goes_by_its_tables():
    done = result("matrix-search", hits(3, 1), pool=8, difficulty="average", scope="network")
    assert (done["state"], done["time"]) == ("done", "2 Combat Turns")


def test_repair_takes_conditions_and_memory():
    job = {"pool": 10, "job": "basic", "task": "long", "modifiers": "poor, plans at hand"}
    assert dice_of("repair", "test", from_memory=True, logic=3, **job) == 7


def test_perception_with_concealability_and_vision():
    look = {"pool": 8, "item": "katana", "modifiers": "distracted", "visibility": "partial light"}
    assert dice_of("perception", "test", **look) == 10
    assert dice_of("perception", "test", vision="low-light", **look) == 12
    assert not result("perception", {"hide": 3, "test": 3}, pool=8, hider=6)["success"]


def test_knowledge_says_how_much_is_known():
    assert result("knowledge", {"test": 3}, pool=6, seeks="obscure")["knows"] == "intricate"


def test_two_devices_talk_within_the_lower_range():
    assert result("signal", signal=5, other_signal=3, distance="1 km") == {
        "range": "400 m",
        "metres": 400,
        "in_range": False,
    }
    with pytest.raises(InputError, match="no row for 10"):
        result("signal", signal=10)


def test_a_random_alert():
    assert result("alert", {"alert": [4]})["response"] == "Security hacker called"


def test_movement_is_spread_over_the_passes():
    done = result("movement", {"test": 2}, metatype="dwarf", passes=2, sprint=True, pool=6)
    assert (done["walk"], done["run"], done["run_per_pass"]) == (8, 24, 12)


def test_initiative_and_surprise():
    assert result("initiative", {"initiative": 2}, initiative=9, wounds=-1)["score"] == 10
    everyone = ["Ambusher, 5, ambushing", "First, 7", "Second, 7"]
    done = result("surprise", {"surprise": 4, "surprise.2": 2, "surprise.3": 4}, targets=everyone)
    assert [each["surprised_by"] for each in done["targets"]] == [[], ["Ambusher", "Second"], []]
    assert dice_of("surprise", "surprise", targets=everyone) == 11


def test_edge_dice_typed_on_a_pool_of_0_explode_and_a_long_shot_does_not():
    assert result("test", {"test": [6, 2, 5]}, pool=0, edge=2)["hits"] == 2
    assert result("test", {"test": [6, 2]}, pool=2, modifier=-2, edge=2)["hits"] == 1
    assert result("test", {"test": [6, 2]}, pool=0, spend_edge=True, edge_rating=2)["hits"] == 1
