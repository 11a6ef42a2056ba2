"""House rules that pass from one GM to another, and edits that must not break the game."""

import pytest

import gmkit
from gmkit import systems
from gmkit.campaign.house_rules import own_rules, receiving, switches
from gmkit.campaign.usage import most_used
from gmkit.errors import InputError, TableError
from gmkit.reference import parse_pack
from gmkit.rules import Ruleset
from gmkit.rules.changes import table_changes
from gmkit.rules.compare import compare
from tests.acting import do

# As a release wrote it: every GM's first rule had this id, in a pack of this name.
THEIRS = """name = "My rules"
[[rule]]
id = "mine.my-changes"
title = "My changes"
[[rule.override]]
table = "difficulty"
row = "Hard"
set = {Threshold = "%s"}
"""


def set_cell(campaign, rule, table, row, column, text):
    entry = campaign.rules.table(table)
    do(campaign, own_rules.set_cell, rule, table, entry.row(row).place, entry.column(column), text)


def drop(campaign, rule, table, row):
    do(campaign, own_rules.remove_row, rule, table, campaign.rules.table(table).row(row).place)


def titles(campaign):
    return [rule.title for rule in own_rules.own_rules(campaign.state)]


def test_two_rules_of_one_name_have_different_ids(new_campaign):
    campaign = new_campaign()
    assert do(campaign, own_rules.new_rule, "My changes") != do(campaign, own_rules.new_rule, "My changes")


def test_another_gms_own_pack_joins_ours_and_takes_none_of_our_edits(new_campaign):
    campaign = new_campaign()
    do(campaign, switches.add_pack, THEIRS % 4, "ours.toml")
    received = do(campaign, receiving.receive, THEIRS % 5, "theirs.toml")
    assert received == ("My rules (2)", ["mine.my-changes-2"])
    assert titles(campaign) == ["My changes", "My changes (2)"]
    assert [rule.id for rule in own_rules.written_here(campaign.state)] == ["mine.my-changes"]


def test_a_newer_version_replaces_the_earlier_only_when_asked(new_campaign):
    campaign, theirs = new_campaign(), THEIRS.replace("My rules", "Anna")
    do(campaign, receiving.receive, theirs % 4, "anna.toml")
    do(campaign, switches.switch, "mine.my-changes", True)
    with pytest.raises(InputError, match="already has all of this"):
        do(campaign, receiving.receive, theirs % 4, "again.toml")
    assert receiving.earlier_version(campaign.state, parse_pack(theirs % 5, "anna.toml")) == "Anna"
    do(campaign, receiving.receive, theirs % 5, "anna.toml", "replace")
    assert (list(campaign.state.packs), campaign.rules.table("difficulty").row("Hard").text()) == (["Anna"], "5")
    do(campaign, receiving.receive, theirs % 6, "anna.toml")
    assert list(campaign.state.packs) == ["Anna", "Anna (2)"]


def test_two_files_with_one_rule_id_go_together_on_the_command_line(tmp_path):
    for figure in (4, 5):
        (tmp_path / f"{figure}.toml").write_text(THEIRS % figure)
    packs = [tmp_path / "4.toml", tmp_path / "5.toml"]
    found = gmkit.lookup("", system="sr4", rules="mine.my-changes-2", packs=packs)
    assert ["Hard", "5"] in next(entry for entry in found if entry["id"] == "difficulty")["rows"]


def test_a_rule_says_what_it_needs_and_what_it_changes(new_campaign):
    campaign = new_campaign("sr2")
    text = '[[rule]]\ntitle = "Kicks"\n[[rule.override]]\ntable = "techniques"\nrow = "Kick"\nset = {TN = "4"}'
    (rule_id,) = do(campaign, receiving.receive, text, "kicks.toml").rules
    rules = campaign.rules
    assert [rule.id for rule in rules.needs(rules.offered[-1])] == ["naughton.techniques"]
    changes = table_changes(Ruleset(rules.game, ["naughton.techniques", rule_id], rules.packs))
    assert [change[2:5] for change in changes if change.by == rule_id] == [("Kick: TN", "5", "4")]


def test_a_row_that_a_rule_reads_cannot_be_dropped_though_that_rule_is_off(new_campaign):
    campaign = new_campaign("sr2")
    rule = do(campaign, own_rules.new_rule, "Ours")
    with pytest.raises(TableError, match="Earlier target this phase"):
        drop(campaign, rule, "ranged-modifiers", "Earlier target this phase")
    drop(campaign, rule, "firearms", "Remington 950")
    assert campaign.rules.table("firearms").find("Remington 950") is None


def test_a_row_that_a_rule_would_add_again_is_refused(new_campaign):
    campaign = new_campaign("sr2")
    rule = do(campaign, own_rules.new_rule, "Ours")
    with pytest.raises(TableError, match=r"With other house rules on.*already has a row 'Heavy cover'"):
        do(campaign, own_rules.add_row, rule, "ranged-modifiers", ["Heavy cover", "+5"])


@pytest.mark.parametrize(("system", "gun"), [("sr2", "Colt America L36"), ("sr4", "Colt America L36")])
def test_an_npc_keeps_a_renamed_gun_and_cannot_lose_it(new_campaign, system, gun):
    campaign = new_campaign(system)
    rule = do(campaign, own_rules.new_rule, "Ours")

    def gangers_gun():
        referee = campaign.rules.referee
        return referee.card(next(npc for npc in referee.npcs() if npc.name == "Ganger")).attacks[0]

    before = gangers_gun()
    set_cell(campaign, rule, "firearms", gun, "Weapon", "Saturday special")
    assert gangers_gun() == before
    assert before.damage
    with pytest.raises(TableError):
        drop(campaign, rule, "firearms", "Saturday special")


def test_a_fault_that_was_there_already_does_not_stop_other_edits(new_campaign):
    campaign = new_campaign("sr2")
    broken = '[[override]]\ntable = "ranged-modifiers"\nrow = "Earlier target this phase"\nremove = true'
    do(campaign, switches.add_pack, broken, "old.toml")
    do(campaign, switches.switch, "renouf", True)
    set_cell(campaign, do(campaign, own_rules.new_rule, "Ours"), "difficulty", "Simple", "TN", "3")
    assert campaign.rules.table("difficulty").row("Simple").number() == 3


def test_a_comparison_names_its_sides_by_title():
    rules = systems.ruleset("sr2")
    found = compare("sr2.test", [rules, Ruleset(rules.game, "renouf")], {"dice": 4, "tn": 4})
    assert found.entry("sr2").columns == ("Figure", "Book", "Marc Renouf's house rules")


@pytest.mark.parametrize("values", ["1..999999999", "banana"])
def test_a_curve_with_no_points_is_an_error(command, values):
    assert "curve" in command.error("odds", "sr4.test", "--pool", "4", "--vary", f"pool={values}")


def test_lookups_count_for_more_than_the_tables_that_rolls_read():
    settings = {"lookups.sr4": {"edge": 2}, "table-uses.sr4": {"ranged-modifiers": 9, "scatter": 1, "edge": 1}}
    assert most_used(settings.get, "sr4") == ("ranged-modifiers", "edge", "scatter")
