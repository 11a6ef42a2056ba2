"""What must hold for every calculator and house rule, whichever game it is in."""

import json
from collections import Counter
from random import Random

import pytest

from gmkit import systems
from gmkit.dice import TableDice
from gmkit.errors import InputError, RuleError
from gmkit.reference.search import Index
from gmkit.rules.compare import can_vary, compare, shared_fields
from gmkit.rules.odds_entry import odds_entry
from gmkit.rules.probe import probe
from gmkit.rules.ruleset import Ruleset, clash
from tests.fuzz import every_rule, random_inputs, random_rules, tried_calculators
from tests.twins import assert_rolls_agree_with_odds

GAMES = systems.game_ids()
CALCULATORS = [name for system in GAMES for name in tried_calculators(every_rule(system))]
RULES = {rule.id: (system, rule) for system in GAMES for rule in systems.game(system).house_rules}
OWN_OPTIONS = {"rules", "pack", "packs", "campaign", "rolled", "hits", "total", "tick", "seed", "json", "against"}
OWN_OPTIONS |= {"overrule", "name", "help", "vary", "csv", "save_pack"}


def rulesets_with(name):
    system = name.partition(".")[0]
    return [rules for rules in (systems.ruleset(system), every_rule(system)) if name in rules.calculators]


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_new_form_runs_and_its_rolls_agree_with_its_odds(name):
    for rules in rulesets_with(name):
        assert_rolls_agree_with_odds(rules, name, rules.calculator(name).example(rules), rolls=60)


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_calculator_explains_itself_on_the_command_line(command, name):
    rules = rulesets_with(name)[-1]
    fields = rules.calculator(name).fields(rules)
    text = command.text("calc", name, "--rules", ",".join(rule.id for rule in rules.on), "--help")
    assert not OWN_OPTIONS & set(fields)
    assert all(field.option in text for field in fields.values())


@pytest.mark.parametrize("name", CALCULATORS)
def test_random_inputs_under_random_rules_run_or_are_refused(name):
    random, ran = Random(name), 0
    for _ in range(8):
        rules = random_rules(name.partition(".")[0], random)
        rules = rules if name in rules.calculators else rulesets_with(name)[0]
        for _ in range(6):
            ran += check_one(rules, rules.calculator(name), random)
    assert ran >= 8


def check_one(rules, calculator, random):
    inputs, overrule = random_inputs(rules, calculator, random), random.random() < 0.4
    case = (calculator.name, ",".join(rule.id for rule in rules.on), inputs, overrule)
    print(case)  # shown if it fails
    try:
        outcomes = calculator.odds(rules, inputs, overrule=overrule).outcomes
        runs = [calculator.run_whole(rules, inputs, TableDice(seed), overrule=overrule) for seed in range(3)]
    except (InputError, RuleError):
        return False
    assert sum(p for _, p in outcomes) == pytest.approx(1, abs=1e-9), case
    for run in runs:
        assert {key: run.result[key] for key in outcomes[0][0]} in [result for result, _ in outcomes], case
        assert run.headline and json.dumps(run.document(), allow_nan=False), case
        calculator.check_steps(rules, [step.name for step in run.steps])
        assert {line.rule for line in run.working} <= {None, *(rule.id for rule in rules.on)}, case
    return True


@pytest.mark.parametrize("rule_id", RULES)
def test_a_rule_is_found_by_lookup_once_it_is_on(rule_id):
    system, rule = RULES[rule_id]
    found = Index(systems.entries(system, rule_id)).search(rule.title)
    assert rule_id in [match.entry.rule for match in found[:3]]
    assert rule.summary and rule.author
    assert rule_id not in systems.ruleset(system).entries
    assert {*rule.excludes, *rule.meets} <= set(RULES)


@pytest.mark.parametrize("rule_id", [rule_id for rule_id, (_, rule) in RULES.items() if rule.example])
def test_a_rules_example_shows_a_difference(rule_id):
    system, rule = RULES[rule_id]
    name, inputs, vary, beside = rule.example
    sides = [systems.ruleset(system, beside), systems.ruleset(system, [*beside, rule_id])]
    assert set(inputs) <= set(shared_fields(name, sides))
    assert not vary or can_vary(shared_fields(name, sides)[vary])
    found = compare(name, sides, inputs, vary=vary)
    without, with_it = found.sides
    assert with_it.odds, with_it.problem
    if name in sides[0].calculators:
        assert without.odds, without.problem
        only_with_it = any(pair[1].odds and not pair[0].odds for _, pair in found.points)
        assert only_with_it or (without.odds.summary, without.odds.chart) != (with_it.odds.summary, with_it.odds.chart)


@pytest.mark.parametrize("system", GAMES)
def test_no_two_rules_replace_one_hook_without_an_order(system):
    rules = systems.game(system).house_rules
    claims = [(rule, claim) for rule in rules for claim in rule.claims if not claim.wraps]
    rivals = [
        (first.id, second.id, one.hook.name)
        for first, one in claims
        for second, other in claims
        if first.id < second.id and (one.hook, one.rank) == (other.hook, other.rank) and not clash(first, second)
        if one.function is not other.function
    ]
    assert not rivals


@pytest.mark.parametrize("system", GAMES)
def test_every_hook_states_its_contract_and_is_listed(system):
    game = systems.game(system)
    assert [hook.name for hook in game.hooks if not hook.contract] == []
    assert {claim.hook for rule in game.house_rules for claim in rule.claims} <= set(game.hooks)


@pytest.mark.parametrize("system", GAMES)
def test_the_tables_are_sound(system):
    game = systems.game(system)
    ids = Counter(entry.id for entry in (*game.entries, *(e for rule in game.house_rules for e in rule.pack.entries)))
    assert [name for name, count in ids.items() if count > 1] == []
    assert set(game.tabs) <= set(every_rule(system).calculators)
    for rules in (Ruleset(game), every_rule(system)):
        probe(rules)
        for entry in rules.entries.values():
            assert entry.subject in (*game.subjects, "House rules"), entry.id
            assert entry.rows or entry.steps or entry.notes, entry.id


@pytest.mark.parametrize("system", GAMES)
def test_each_game_has_odds_tables_for_print(system):
    rules = systems.ruleset(system)
    entries = [odds_entry(rules, table) for table in rules.game.odds_tables]
    assert entries
    assert all(len({cell for row in entry.rows for cell in row[1:]}) > 10 for entry in entries)
