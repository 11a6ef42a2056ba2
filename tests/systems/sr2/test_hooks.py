"""What a newcomer's rule can do through the general hooks, and what it leaves alone."""

import re

import pytest

from gmkit import systems
from gmkit.dice import TableDice
from gmkit.rules import HouseRule, Ruleset
from gmkit.systems.sr2.hooks import attack_damage, dice_modifiers, tn_modifiers
from gmkit.systems.sr2.ranged.targeting import shot_modifiers
from tests.fuzz import tried_calculators

EVERY_SET = ["renouf", "naughton", "lemos", "fof"]
CALCULATORS = list(tried_calculators(systems.ruleset("sr2", EVERY_SET)))


@pytest.fixture
def mine(monkeypatch):
    rule = HouseRule("mine.rule", "Mine", summary="Mine.", author="Me")
    game = systems.game("sr2")
    monkeypatch.setitem(vars(game), "house_rules", (*game.house_rules, rule))
    return rule


def run_example(name, switches, **inputs):
    rules = Ruleset(systems.game("sr2"), switches)
    calculator = rules.calculator(name)
    return calculator.run_whole(rules, calculator.example(rules) | inputs, TableDice(2))


def test_point_blank_helps_a_shot_and_no_grenade(mine):
    @mine.adds_to(shot_modifiers)
    def point_blank(play, shot, tn):
        if shot.metres is not None and shot.metres <= 2:
            tn.add("Point blank", -1)

    close, far = (run_example("sr2.ranged", ["mine"], range=metres) for metres in (2, 3))
    assert (close.result["tn"], far.result["tn"]) == (3, 4)
    assert [(line.label, line.value) for line in close.working if line.rule] == [("Point blank", -1)]
    assert run_example("sr2.grenade", ["mine"], range=2).result["tn"] == 4


@pytest.mark.parametrize("name", CALCULATORS)
def test_the_dice_and_target_number_of_every_test_can_be_changed(mine, name):
    mine.adds_to(dice_modifiers)(lambda play, test, dice: dice.add("Many", 40))
    mine.adds_to(tn_modifiers)(lambda play, test, tn: tn.add("Hard", 40))
    for step in run_example(name, [*EVERY_SET, "mine"]).steps:
        if (found := re.fullmatch(r"(\d+) dice, TN (\d+)", step.call)) and not step.name.startswith("blast"):
            assert min(map(int, found.groups())) > 30, step


@pytest.mark.parametrize(
    ("name", "inputs", "kind"),
    [
        ("sr2.ranged", {}, "shot"),
        ("sr2.grenade", {"landed": 0}, "grenade"),
        ("sr2.melee", {"dice": 20, "defense": 1}, "melee"),
        ("sr2.area-fire", {"dice": 30}, "suppression"),
    ],
)
def test_the_damage_of_an_attack_can_be_changed(mine, name, inputs, kind):
    @mine.wraps(attack_damage)
    def stronger(inner, play, attack, damage):
        return damage._replace(power=damage.power + 3) if attack.kind == kind else damage

    book, changed = (run_example(name, ["lemos", *more], **inputs).result["resist"] for more in ([], ["mine"]))
    assert int(changed[:-1]) == int(book[:-1]) + 3
