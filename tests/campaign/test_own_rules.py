import pytest

import gmkit
from gmkit import systems
from gmkit.campaign.fight import applying, roster
from gmkit.campaign.house_rules import own_rules, switches
from gmkit.campaign.time import downtime
from gmkit.dice import TableDice
from gmkit.errors import TableError
from gmkit.reference import changed_by, is_unconfirmed
from gmkit.reference.rollable import rollable
from gmkit.rules import Ruleset
from gmkit.rules.compare import compare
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
    assert changed_by(campaign.rules.table("ranged-modifiers").row("Smartlink").text()) == rule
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


def test_steps_and_notes_can_be_reworded_added_and_dropped(new_campaign):
    campaign = new_campaign()
    rule = do(campaign, own_rules.new_rule, "Our way")
    book = next(entry for entry in campaign.rules.entries.values() if len(entry.steps) > 2 and entry.notes)
    for place, text in ((0, "Shout first."), (len(book.steps), "Then duck."), (1, "")):
        do(campaign, own_rules.set_step, rule, book.id, place, text)
    do(campaign, own_rules.add_note, rule, book.id, "Tpyo")
    do(campaign, own_rules.set_note, rule, book.id, len(book.notes), "Typo")
    ours = campaign.rules.table(book.id)
    assert (ours.steps, ours.notes) == (("Shout first.", *book.steps[2:], "Then duck."), (*book.notes, "Typo"))
    assert [changed_by(step) for step in ours.steps[:2]] == [rule, None]
    assert len(own_rules.own_rules(campaign.state)[0].overrides) == 2
    do(campaign, switches.switch, rule, False)
    assert campaign.rules.table(book.id) == book


def add_like(campaign, rule, table, model, **cells):
    row = campaign.rules.entry(table).row(model)
    new = [cells.get(column, cell) for column, cell in zip(row.table.columns, row.cells, strict=True)]
    do(campaign, own_rules.add_row, rule, table, ["Ours", *new[1:]], row.place)


def test_a_weapon_added_beside_another_is_used_with_the_same_skill(new_campaign):
    campaign = new_campaign()
    add_like(campaign, do(campaign, own_rules.new_rule, "Machete"), "melee-weapons", "Katana")
    assert campaign.rules.table("melee-weapons").row("Ours").section == "Blades"


@pytest.mark.parametrize(
    ("system", "table", "model", "cells", "calculator", "name"),
    [
        ("sr2", "techniques", "Kick", {"TN": "3"}, "sr2.melee", "technique"),
        ("sr2", "styles", "Aikido", {}, "sr2.melee", "style"),
        ("sr2", "firearms", "Streetline Special", {"Damage": "12S"}, "sr2.ranged", "weapon"),
        ("sr2", "ranged-modifiers", "Target running", {"TN": "+5"}, "sr2.ranged", "modifiers"),
        ("cpr", "ranged-weapons", "Medium pistol", {"Damage": "6d6"}, "cpr.ranged", "weapon"),
        ("cpr", "melee-weapons", "Light melee", {"Damage": "5d6"}, "cpr.melee", "weapon"),
    ],
)
def test_an_added_row_opens_on_its_own_calculator(new_campaign, system, table, model, cells, calculator, name):
    campaign = new_campaign(system)
    if system == "sr2":
        do(campaign, switches.switch, "naughton.techniques", True)
    add_like(campaign, do(campaign, own_rules.new_rule, "Extras"), table, model, **cells)
    example = telling_example(campaign.rules, campaign.rules.offered[-1])
    assert (example.calculator, "Ours" in example.inputs[name]) == (calculator, True)


def test_the_healing_chart_that_the_gm_fills_in_heals(new_campaign):
    campaign = new_campaign("cpr")
    do(campaign, switches.switch, "cpr-house.lifestyle-healing", True)
    rule = do(campaign, own_rules.new_rule, "Our chart")
    with pytest.raises(TableError, match=r"row 'Good Prepak'.*not a whole number"):
        set_cell(campaign, rule, "lifestyle-healing", "Good Prepak", "Extra HP a day", "lots")
    set_cell(campaign, rule, "lifestyle-healing", "Good Prepak", "Extra HP a day", "2")
    (pat,) = do(campaign, roster.add, "Pat")
    do(campaign, roster.edit, pat.id, {"stats": {"body": 5, "will": 5}, "traits": {"lifestyle": "Good Prepak"}})
    do(campaign, applying.harm, [pat.id], "20")
    do(campaign, downtime.pass_days, 2)
    assert any("14 HP healed" in line.text for line in campaign.log())


@pytest.mark.parametrize("system", systems.game_ids())
def test_every_example_shows_a_difference_in_the_figures_as_rounded(system):
    rules = systems.ruleset(system)
    for rule in rules.offered:
        example = telling_example(rules, rule)
        assert example or not any(calculator.summary for calculator in rule.calculators), rule.id
        if example:
            sides = [Ruleset(rules.game, on) for on in (example.beside, (*example.beside, rule.id))]
            found = compare(example.calculator, sides, example.inputs)
            assert found.sides[1].odds, rule.id
            curve = compare(example.calculator, sides, example.inputs, vary=example.vary)
            only_with_it = any(pair[1].odds and not pair[0].odds for _, pair in curve.points)
            assert only_with_it or any(row[1] != row[2] for row in found.entry(system).rows), rule.id
