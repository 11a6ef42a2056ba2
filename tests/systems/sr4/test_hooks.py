"""The general hooks reach every roll and attack that their contracts promise."""

import pytest

from gmkit import systems
from gmkit.dice import TableDice, Typed
from gmkit.rules import TARGET, Action, Combatant, Fight, HouseRule, Remember, Ruleset
from gmkit.systems.sr4.damage import adjust_damage
from gmkit.systems.sr4.rolling import adjust_pool, adjust_threshold
from gmkit.systems.sr4.shooting import Shooting
from gmkit.systems.sr4.tracker.actions import actions, conditions


def with_rule(hook, function):
    rule = HouseRule("mine.rule", "My rule", summary="A change.", author="Me")
    rule.wraps(hook)(function)
    rules = Ruleset(systems.game("sr4"), ())
    rules.claims = {hook: rule.claims}
    return rules


def example(rules, name, hits=None, **inputs):
    calculator = rules.calculator(f"sr4.{name}")
    dice = TableDice(1, {step: Typed(called=count) for step, count in (hits or {}).items()})
    return calculator.run_whole(rules, calculator.example(rules) | inputs, dice)


def dice_of(run):
    return {step.name: step.call for step in run.steps}


BOOK = systems.ruleset("sr4")


def test_a_die_more_for_a_close_shot_leaves_grenades_and_defenders_alone():
    def close(inner, play, pool):
        if pool.purpose == "attack" and isinstance(pool.inputs, Shooting) and pool.inputs.range <= 2:
            pool.add("Point-blank", 1, play=play)

    rules = with_rule(adjust_pool, close)
    shot = example(rules, "ranged", {"attack": 0}, range=2)
    assert dice_of(shot) == {"attack": "14 dice", "defense": "4 dice"}
    assert [line.label for line in shot.working if line.rule == "mine.rule"] == ["Point-blank"]
    assert dice_of(example(rules, "ranged", range=3))["attack"] == "13 dice"
    assert dice_of(example(rules, "grenade", range=2))["attack"] == "7 dice"


@pytest.mark.parametrize(
    ("name", "purposes"),
    [
        ("test", ["test"]),
        ("melee", ["attack", "defense", "resistance"]),
        ("spell", ["test", "resistance", "drain"]),
        ("cybercombat", ["attack", "defense", "resistance"]),
        ("initiative", ["initiative"]),
    ],
)
def test_each_pool_is_offered_once_with_its_purpose(name, purposes):
    seen = []
    rules = with_rule(adjust_pool, lambda inner, play, pool: seen.append(pool.purpose))
    hits = {"melee": {"attack": 7}, "cybercombat": {"attack": 7}, "spell": {"cast": 3}}.get(name)
    example(rules, name, hits)
    assert seen == purposes


@pytest.mark.parametrize(
    ("name", "key", "book", "harder"),
    [("test", "success", True, False), ("first-aid", "healed", 1, 0), ("matrix-search", "threshold", 4, 6)],
)
def test_a_threshold_two_higher(name, key, book, harder):
    rules = with_rule(adjust_threshold, lambda inner, play, pool, threshold: threshold + 2)
    assert [example(each, name, {"test": 3}).result[key] for each in (BOOK, rules)] == [book, harder]


@pytest.mark.parametrize("name", ["ranged", "melee", "spread", "suppress", "blast", "spell", "astral", "cybercombat"])
def test_a_point_more_damage_is_a_box_more(name):
    rules = with_rule(adjust_damage, lambda inner, play, attack, blow: blow._replace(damage=blow.damage.plus(1)))
    steps = BOOK.calculator(f"sr4.{name}").steps
    hits = {
        step: count
        for step, count in {"attack": 3, "cast": 3, "defense": 0, "soak": 0, "resist": 0}.items()
        if step in steps
    }
    assert example(rules, name, hits).result["boxes"] == example(BOOK, name, hits).result["boxes"] + 1


def test_a_rule_adds_an_action_and_a_condition():
    pray, blessed = Action("pray", "Pray", lambda fight, who: []), Remember(TARGET, "mine.rule", label="blessed")
    referee = with_rule(actions, lambda inner, play, fight, who: [*inner(play, fight, who), pray]).referee
    assert [action.name for action in referee.actions(Fight(), Combatant("Kestrel"))][-2:] == ["full-defense", "pray"]
    referee = with_rule(conditions, lambda inner, play: [*inner(play), blessed]).referee
    assert referee.conditions() == [*BOOK.referee.conditions(), blessed]
