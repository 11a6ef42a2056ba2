"""Seeded casts, and a GM who sees any roll through to its end."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gmkit import systems
from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import GameState, State
from gmkit.dice import Typed
from gmkit.errors import GmkitError, InputError, RuleError
from gmkit.rules import ACTOR, Combatant, number_of
from tests.fuzz import every_rule, random_rules, random_value, tried_calculators

MOST_TRIES = 40


@cache
def mixes(system):
    """The book, every switch, and two random mixes."""
    random = Random(system)
    return [systems.ruleset(system), every_rule(system), random_rules(system, random), random_rules(system, random)]


def every_calculator():
    """Each calculator that takes combatants, whichever house rule brings it."""
    found = {}
    for system in systems.game_ids():
        book = systems.ruleset(system)
        for calculator in (*tried_calculators(book).values(), *(c for rule in book.offered for c in rule.calculators)):
            if calculator.roles:
                found[calculator.name] = calculator
    return pytest.mark.parametrize("name", found)


def switches_for(name, random):
    """A mix of house rules under which the calculator exists."""
    system = name.partition(".")[0]
    having = [rules for rules in mixes(system) if name in rules.calculators]
    if having:
        return [rule.id for rule in random.choice(having).on]
    return [next(rule.id for rule in systems.ruleset(system).offered if name in [c.name for c in rule.calculators])]


def plain_npcs(rules):
    """Ready-made people, as a character's sheet has them: no grunt's single track, no Threat Rating."""
    people = [npc for npc in rules.referee.npcs() if npc.kind in ("", "grunt") and npc.weapons]
    extras = ("threat", "professional", "hardened", "dermal")
    return [replace(npc, kind="", stats={k: v for k, v in npc.stats.items() if k not in extras}) for npc in people]


def new_fight(name, random, npcs=5, players=0):
    """A fight under way among NPCs called A, B and so on, and players P1, P2 who have only a name."""
    system = name.partition(".")[0]
    change = Change("", State("Test", system, {system: GameState(switches_for(name, random))}))
    people = plain_npcs(change.rules)
    casters = [npc for npc in people if npc.spells] or people
    for place in range(npcs):
        model = random.choice(casters if place == 0 and random.random() < 0.4 else people)
        roster.join(change, replace(model, name=f"{'ABCDEFG'[place]}npc", template=model.name))
    for place in range(players):
        roster.join(change, Combatant(f"P{place + 1}", player=True))
    scores = {each.id: 25 - 2 * place for place, each in enumerate(change.game.fight.combatants)}
    tracker.set_initiative(change, scores)
    tracker.advance(change)
    return change.state


def new_draft(state, name, actor, targets, random):
    calculator = state.ruleset().calculator(name)
    picked = [each.id for each in targets] if calculator.targets else [targets[0].id]
    return RollDraft(name, actor.id if ACTOR in calculator.roles else "", picked, seed=random.randrange(10**6))


def plausible(rules, field, random):
    if field.example is not None and random.random() < 0.7:
        return field.example
    return random_value(rules, field, random)


def enter_at_fault(calculation, error, value_of, begin):
    """Type into the input that an error names. False if it names none."""
    if error.role and error.field in calculation.row_fields:
        rows = [dict(row) for row in calculation.values[calculation.group.name]]
        rows[number_of(error.role) - 1][error.field] = value_of(calculation.row_fields[error.field])
        entering.enter(calculation, calculation.group.name, rows, begin)
    elif error.field in calculation.fields and calculation.fields[error.field] is not calculation.group:
        entering.enter(calculation, error.field, value_of(calculation.fields[error.field]), begin)
    else:
        return False
    return True


def see_through(get_state, draft, begin, random):
    """Give what is asked for, overrule what is refused, roll, and call the players' dice. None if it cannot be done."""
    draft.rolled = None
    for _ in range(MOST_TRIES):
        calculation = Calculation(get_state(), draft)
        try:
            run = calculation.run()
        except RuleError:
            draft.overrule = True
            continue
        except InputError as error:
            rules = calculation.rules
            if not enter_at_fault(
                calculation, error, lambda field, rules=rules: plausible(rules, field, random), begin
            ):
                return None
            continue
        waiting = next((step for step in run.steps if step.source == "waiting"), None)
        if waiting is None:
            return run
        assert waiting.by in calculation.players, f"{waiting.name} waits, and is not a player's"
        called = random.randint(0, 4) if waiting.count_name != "total" else random.randint(5, 18)
        draft.typed[waiting.key] = Typed(skip=True) if waiting.problem else Typed(called=called)
    return None


def ready_roll(state, name, actor, targets, random):
    """A draft that can be applied to `state`, which takes whatever lasts of what was typed. None if there is none."""
    draft, change = new_draft(state, name, actor, targets, random), Change("", state)
    run = see_through(lambda: state, draft, entering.within(change), random)
    return run and draft


def applied(state, draft):
    """A change in which a copy of the draft has been applied to a copy of the state."""
    change = Change("", records.copy_of(state))
    rolls.apply(change, records.copy_of(draft))
    change.finish()
    return change


def can_apply(state, draft):
    try:
        return applied(state, draft)
    except GmkitError:
        return None


def fate(each):
    """What a roll can do to someone."""
    conditions = sorted(key for key, mark in each.marks.items() if mark.label)
    return {"damage": {track: amount for track, amount in each.damage.items() if amount}, "conditions": conditions}
