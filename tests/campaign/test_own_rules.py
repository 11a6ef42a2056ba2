import pytest

import gmkit
from gmkit.campaign import own_rules, switches
from gmkit.dice import TableDice
from gmkit.errors import TableError
from gmkit.reference import changed_by, is_unconfirmed
from gmkit.reference.rollable import rollable
from gmkit.rules.examples import telling_example
from tests.acting import do


def set_cell(campaign, rule, table, row, column, text):
    entry = campaign.rules.table(table)
    do(campaign, own_rules.set_cell, rule, table, entry.row(row).place, entry.column(column), text)


def attack_pool(campaign, **inputs):
    rules = campaign.rules
    inputs = {"pool": 10, "damage": "5P", "defense": 3, "armor": 4, "body": 4} | inputs
    return rules.calculator("sr4.ranged").run(rules, inputs, TableDice(1)).steps[0].call


def test_an_edited_cell_is_a_switch_that_calculators_follow_and_that_can_be_shared(new_campaign, tmp_path):
    campaign = new_campaign()
    rule = do(campaign, own_rules.new_rule, "Better smartlinks")
    set_cell(campaign, rule, "ranged-modifiers", "Smartlink", "Dice", "+4")
    set_cell(campaign, rule, "ranged-modifiers", "Smartlink", "Dice", "+3")
    assert attack_pool(campaign, modifiers="smartlink") == "13 dice"
    assert changed_by(campaign.rules.table("ranged-modifiers").row("Smartlink").text()) == "mine.better-smartlinks"
    assert telling_example(campaign.rules, campaign.rules.offered[-1]).calculator.startswith("sr4.")
    (tmp_path / "shared.toml").write_text(own_rules.shared_text(campaign.state, rule))
    do(campaign, switches.switch, rule, False)
    assert attack_pool(campaign, modifiers="smartlink") == "12 dice"
    inputs = {"pool": 10, "damage": "5P", "defense": 3, "armor": 4, "body": 4, "modifiers": "smartlink"}
    working = gmkit.calc("sr4.ranged", rules=rule, packs=[tmp_path / "shared.toml"], **inputs)["working"]
    assert {"label": "Smartlink", "value": 3, "rule": rule}.items() <= next(w for w in working if w["rule"]).items()


def test_an_added_modifier_and_weapon_are_on_offer(new_campaign):
    campaign = new_campaign()
    rule = do(campaign, own_rules.new_rule, "Extras")
    do(campaign, own_rules.add_row, rule, "ranged-modifiers", ["Drunk", "-3"])
    gun = ["Zip gun", *campaign.rules.table("firearms").row("Ares Predator IV").cells[1:]]
    do(campaign, own_rules.add_row, rule, "firearms", gun)
    assert attack_pool(campaign, weapon="zip gun", range=15, modifiers="drunk") == "6 dice"


@pytest.mark.parametrize(
    ("table", "row", "column", "text", "reason"),
    [
        ("difficulty", "Hard", "Threshold", "tough", "not a whole number"),
        ("ranged-modifiers", "Smartlink", "Dice", "lots", "not a whole number"),
        ("firearms", "AK-97", "DV", "6 big ones", "not a damage code"),
        ("weapon-ranges", "Sniper rifle", "Extreme", "far", "not a"),
    ],
)
def test_a_value_that_calculators_cannot_use_is_refused(new_campaign, table, row, column, text, reason):
    campaign = new_campaign()
    rule = do(campaign, own_rules.new_rule, "Typo")
    before = campaign.rules.table(table)
    with pytest.raises(TableError, match=f"'{before.title}', row '{row}'.*{reason}"):
        set_cell(campaign, rule, table, row, column, text)
    assert campaign.rules.table(table) == before


def test_a_table_of_ones_own_can_be_filled_and_rolled_on(new_campaign):
    campaign = new_campaign("cpr")
    rule = do(campaign, own_rules.new_rule, "Street life", "Roll on entering a block.")
    table = do(campaign, own_rules.add_table, rule, "Who turns up", ["1d6", " Who"])
    for cells in (["1-4", "Nobody"], ["5-6", "Cops"]):
        do(campaign, own_rules.add_row, rule, table, cells)
    set_cell(campaign, rule, table, "5-6", "Who", "Boosters")
    assert campaign.rules.table(table).rows == (("1-4", "Nobody"), ("5-6", "Boosters"))
    assert rollable(campaign.rules.table(table)).dice == "1d6"
    do(campaign, own_rules.delete_rule, rule)
    assert table not in campaign.rules.entries and campaign.state.game.rules == []


def test_an_edit_to_a_house_rules_table_survives_switching_that_rule_off(new_campaign):
    campaign = new_campaign("sr2")
    do(campaign, switches.switch, "naughton", True)
    rule = do(campaign, own_rules.new_rule, "As in the chart")
    table = next(
        entry for entry in campaign.rules.entries.values() if "TN" in entry.columns and entry.find("Reverse Hold")
    )
    set_cell(campaign, rule, table.id, "Reverse Hold", "TN", "8")
    for wanted in (False, True):
        do(campaign, switches.switch, "naughton", wanted)
    assert campaign.rules.table(table.id).row("Reverse Hold").number("TN") == 8


def test_confirming_a_table_clears_its_marks(new_campaign):
    campaign = new_campaign()
    assert any(map(is_unconfirmed, campaign.rules.table("barrier-ratings").texts()))
    do(campaign, own_rules.confirm, "barrier-ratings")
    assert not any(is_unconfirmed(text) or changed_by(text) for text in campaign.rules.table("barrier-ratings").texts())


def test_switching_on_a_rule_tells_of_the_one_that_it_excludes(new_campaign):
    campaign = new_campaign("sr2")
    do(campaign, switches.switch, "naughton.speed", True)
    (told,) = do(campaign, switches.switch, "naughton.speed-ties", True)
    assert "exclude each other" in told
    assert campaign.state.game.rules == ["naughton.speed-ties"]
