"""The worked cases of pay, fencing, awards and their costs."""

import pytest

from gmkit import systems
from gmkit.dice import TableDice, Typed

SR2_FENCE = {"negotiation": 6, "willpower": 4, "target_negotiation": 6, "target_willpower": 4, "list_price": 20000}
SR4_FENCE = {"negotiation": 5, "charisma": 5, "availability_dice": 0, "list_price": 10000}
AGILITY = {"improvement": "Attribute", "old": 3, "new": 5}
MIND = {"humanity": 44, "maximum": 56}


def run(name, inputs, dice, house=()):
    rules = systems.ruleset(name.partition(".")[0], house)
    typed = {step: Typed(called=count) for step, count in dice.items()}
    return rules.calculator(name).run(rules, inputs, TableDice(typed=typed))


@pytest.mark.parametrize(
    ("name", "inputs", "dice", "said"),
    [
        ("sr2.improvement", {"improvement": "General skill", "old": 4}, {}, "10 Karma"),
        ("sr2.karma-award", {"deeds": "Surviving, Goals met x2"}, {}, "3 Karma"),
        ("sr2.arrears", {"missed": 2}, {"arrears": 2}, "drops a level"),
        ("sr2.arrears", {"missed": 2}, {"arrears": 3}, "holds"),
        ("sr2.fence-loot", SR2_FENCE, {"test": 3, "opposing": 1}, "8,000 nuyen"),
        ("sr2.fence-loot", SR2_FENCE, {"test": 6, "opposing": 0}, "10,000 nuyen"),
        ("sr2.fence-loot", SR2_FENCE, {"test": 0, "opposing": 6}, "2,000 nuyen"),
        ("sr2.find-a-fence", {"etiquette": 4}, {"test": 2}, "5 days"),
        ("sr4.improvement", AGILITY, {}, "27 Karma"),
        ("sr4.improvement", {"improvement": "Initiation", "old": 0}, {}, "13 Karma"),
        ("sr4.fence-loot", SR4_FENCE | {"percent_off": 0}, {"test": 10}, "3,000 nuyen"),
        ("sr4.fence-loot", SR4_FENCE | {"percent_off": 10}, {"test": 12}, "2,700 nuyen"),
        ("cpr.improvement", {"improvement": "Skill", "old": 4, "new": 6}, {}, "220 IP"),
        ("cpr.improvement", {"improvement": "Role rank", "old": 4}, {}, "300 IP"),
        ("cpr.ip-award", {"group": 30, "style": 40}, {}, "30 IP"),
        ("cpr.ip-award", {"group": 30, "style": 40, "ended": False}, {}, "40 IP"),
        ("cpr.ip-award", {"group": 30, "standout": 50}, {}, "50 IP"),
        ("cpr.hospital", {"dv": 15, "nights": 2}, {}, "700 eb"),
        ("cpr.reputation", {"level": 4}, {"check": 3}, "Has heard"),
        ("cpr.reputation", {"level": 4}, {"check": 4}, "Has not heard"),
        ("cpr.therapy", MIND | {"therapy": "Extreme"}, {"regained": 15}, "Humanity 56 of 56, EMP 5"),
        ("cpr.therapy", MIND | {"therapy": "Extreme", "failed": True}, {}, "Humanity 44 of 56, EMP 4"),
        ("cpr.humanity-loss", MIND | {"cause": "Borgware", "loss": "4d6", "at_creation": True}, {}, "30 of 52, EMP 3"),
    ],
)
def test_worked_case(name, inputs, dice, said):
    assert said in run(name, inputs, dice).headline


def test_an_attribute_costs_more_in_the_anniversary_edition():
    (edition,) = [rule.id for rule in systems.ruleset("sr4").game.house_rules if "sr4a" in rule.id]
    assert run("sr4.improvement", AGILITY, {}, [edition]).headline == "45 Karma"
