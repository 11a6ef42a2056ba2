"""The result card and the log say exactly what changed; names and places change nothing; the hidden stay hidden."""

import json
import re
from dataclasses import replace
from random import Random

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster
from gmkit.campaign.fight.audience import players_document
from gmkit.campaign.rolling import rolls, showing
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.time import downtime
from gmkit.errors import GmkitError
from gmkit.rules import Harm
from gmkit.rules.play import Adjustment
from tests.truth.playing import applied, can_apply, every_calculator, fate, new_fight, ready_roll

IN_ORDER = {"sr2.autofire": "The fire walks from one target to the next, and each later one has more recoil."}
"""Calculators in which the order of the targets is the GM's choice and part of the rule, each with the reason."""


def ready_rolls(name, count, players=0):
    for seed in range(count):
        random = Random(f"{name}{seed}")
        state = new_fight(name, random, npcs=4 - players, players=players)
        actor, *targets = random.sample(state.game.fight.combatants, 4)
        if draft := ready_roll(state, name, actor, targets, random):
            yield state, draft, random


def numbers(text):
    return {int(number) for number in re.findall(r"[0-9]+", text)}


def assert_told(before, after, line, rules):
    """`line` is all that was said of them."""
    changes = [abs(after.damage.get(key, 0) - before.damage.get(key, 0)) for key in before.damage | after.damage]
    if any(changes):
        left = {each.size - each.filled for each in rules.referee.tracks(after) if each.style == "points"}
        assert {*filter(None, changes), sum(changes), *left} & numbers(line), f"{changes} are not in '{line}'"
    for key, mark in after.marks.items():
        if mark.label and (key not in before.marks or before.marks[key].label != mark.label):
            assert mark.label in line
    for key, mark in before.marks.items():
        if mark.label and key not in after.marks:
            assert f"{mark.label} " in line
    fired = sum(each.fired for each in after.weapons) - sum(each.fired for each in before.weapons)
    assert not fired or abs(fired) in numbers(line)
    states = [rules.referee.status(each).state for each in (before, after)]
    for grave in ("out", "dead"):
        said = bool(re.search(rf"[:;] {grave}[;.]", line.lower()))
        assert said == (states[1] == grave and states[0] != grave), f"{states}: '{line}'"


@every_calculator()
def test_the_card_and_the_log_say_exactly_what_changed(name):
    for state, draft, random in ready_rolls(name, 4, players=1):
        run = Calculation(state, draft).run()
        harms = [each for each in run.proposals if isinstance(each.effect, Harm) and each.proposed > 0]
        adjusted = random.choice(harms) if harms and random.random() < 0.6 else None
        if adjusted:
            amount = random.choice([0, 1, 12])
            draft.adjustments[adjusted.key] = Adjustment(adjusted.proposed, amount)
        if not (change := can_apply(state, draft)):
            continue
        calculation = Calculation(state, draft)
        run = calculation.run()
        report = rolls.preview(calculation, run)
        assert report.lines == change.lines[: len(report.lines)]
        assert [each.line for each in report.accounts] == report.lines[1 : 1 + len(report.accounts)]
        if adjusted:
            assert next(each.amount for each in run.proposals if each.key == adjusted.key) == amount
        for before in state.game.fight.combatants:
            line = " ".join(each for each in change.lines[1:] if each.startswith(f"{before.name}:"))
            after = change.game.fight.find(before.id)
            assert_told(before, after, line, change.rules)
            hurt = [each for each in run.effects if isinstance(each, Harm) and calculation.cast.get(each.who) is before]
            assert hurt or fate(before)["damage"] == fate(after)["damage"]
            assert not (hurt and report.headline), "a headline may contradict what was marked"


def fates(change):
    return {each.id: fate(each) for each in change.game.fight.combatants}


@every_calculator()
def test_renaming_anyone_or_reordering_targets_changes_no_outcome(name):
    for state, draft, _ in ready_rolls(name, 3, players=1):
        outcome = fates(applied(state, draft))
        renamed = records.copy_of(state)
        people = renamed.game.fight.combatants
        for each, other in zip(people, ["Target 2", *(each.name for each in people)], strict=False):
            each.name = other
        assert fates(applied(renamed, draft)) == outcome
        if len(draft.targets) > 1 and name not in IN_ORDER:
            assert fates(applied(state, replace(draft, targets=draft.targets[::-1]))) == outcome


def seen_by_players(state, draft, secret):
    """What is sent as the roll is shown, once it is applied, and after the hidden one has left in either way."""
    change = Change("", records.copy_of(state))
    calculation = Calculation(change.state, draft)
    run = calculation.run()
    in_view = [step for step in run.steps if calculation.cast.get(step.by, secret).id != secret.id]
    showing.show_run(change, calculation, run)
    sent = [players_document(change.state)]
    rolls.apply(change, draft)
    sent.append(players_document(change.state))
    happened = [step[:2] + step[6:10] for step in in_view], {k: v for k, v in fates(change).items() if k != secret.id}
    for leave in (downtime.end_fight, lambda later: roster.remove(later, [secret.id])):
        later = Change("", records.copy_of(change.state))
        leave(later)
        sent.append(players_document(later.state))
    return happened, json.dumps(sent)


@every_calculator()
def test_nothing_of_a_hidden_combatant_reaches_the_players(name):
    for state, draft, random in ready_rolls(name, 3):
        draft.overrule = True
        secret = random.choice(list(Calculation(state, draft).cast.values()))
        secret.hidden, secret.name = True, "Lurker"
        happened, sent = seen_by_players(state, draft, secret)
        assert "Lurker" not in sent
        secret.name = "Sniper"
        assert seen_by_players(state, draft, secret)[1] == sent
        secret.stats = {key: value + 1 for key, value in secret.stats.items()}
        secret.skills = {key: value + 1 for key, value in secret.skills.items()}
        try:
            happened_now, sent_now = seen_by_players(state, draft, secret)
        except GmkitError:
            continue
        # Other figures may hurt someone in view more, which the players are meant to see.
        assert sent_now == sent or happened_now != happened
