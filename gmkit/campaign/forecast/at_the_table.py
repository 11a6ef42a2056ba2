"""The forecast's tactics in the tracker: one NPC's next action, or the rest of a fight among NPCs."""

from dataclasses import replace
from typing import NamedTuple

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import tracker
from gmkit.campaign.forecast import lineup
from gmkit.campaign.forecast.battle import Battle
from gmkit.campaign.forecast.choosing import RANGE, Chooser, Option
from gmkit.campaign.forecast.question import SIDES, Plan, Question, side_of
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import State
from gmkit.dice.sources import seeded
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Combatant
from gmkit.rules.tactics import Attack
from gmkit.text import counted


class Proposal(NamedTuple):
    """Either a quick action or an attack, for the GM to carry out or pass over."""

    text: str
    actor: str
    action: str = ""
    attack: Attack | None = None
    target: str = ""


def propose(question: Question) -> Proposal:
    """For the NPC whose turn it is. A player of whom too little is known is weighed as if they were that NPC's twin."""
    rules, real = question.state.ruleset(), question.state.game.fight
    acting = tracker.acting(real)
    if acting is None or acting.player:
        raise InputError("It is not an NPC's turn.")
    if not lineup.with_bodies(question.state, [acting]):
        raise InputError(f"{acting.name} is a program or a vehicle, and has no tactics for a gunfight.")
    if lineup.lacks_figures(rules, acting):
        raise InputError(f"{acting.name} has no stat block to choose an attack from.")
    if rules.tactics.is_down(acting) or rules.tactics.has_quit(acting):
        raise InputError(f"{acting.name} is out of the fight.")
    plan = _without_setting(question.plan)
    state = lineup.line_up(replace(_with_twins(question, acting), plan=plan))
    actor = tracker.combatant(state.game.fight, acting.id)
    chooser = Chooser(state, None)
    with seeded(tracker.turn_name(real)):  # asked twice in a turn, it names the same foe
        battle = Battle(Change("", state), plan, chooser)
        chosen = battle.choice(actor)
    if chosen is None:
        raise InputError(f"{actor.name} has no plain attack that can hurt anyone from here.")
    target, ranked = chosen
    has_acted = bool(actor.spent.get("actions"))
    for option in ranked[:1] if has_acted else ranked:
        chore = "" if has_acted else battle.chore(actor, option)
        for action in rules.referee.actions(state.game.fight, actor):
            if action.name == chore:
                return Proposal(f"{actor.name}: {action.label}.", actor.id, action=chore)
        if attack := _next_attack(chooser, option, actor, target):
            how = ", ".join(filter(None, (option.routine.weapon, attack.label)))
            attack = attack._replace(inputs={**attack.inputs, RANGE: chooser.metres(state.game.fight, actor, target)})
            return Proposal(f"{actor.name} attacks {target.name}: {how}.", actor.id, attack=attack, target=target.id)
    raise InputError(f"{actor.name} has no attack left this turn.")


def can_finish(state: State) -> bool:
    """Whether NPCs are up on both sides."""
    tactics = state.ruleset().tactics
    npcs = [each for each in lineup.with_bodies(state, state.game.fight.combatants) if not each.player]
    return len({side_of(each) for each in npcs if not (tactics.is_down(each) or tactics.has_quit(each))}) == len(SIDES)


def finish(change: Change, plan: Plan) -> str:
    """Play the allies against the foes, with the players standing aside. Returns how it ended."""
    rules = change.rules
    if not can_finish(change.state):
        raise InputError("That needs NPCs on both sides. Add those of the party's side as 'ally ganger'.")
    npcs = [each for each in lineup.with_bodies(change.state, change.game.fight.combatants) if not each.player]
    if blank := [each.name for each in npcs if lineup.lacks_figures(rules, each)]:
        raise InputError(f"{', '.join(blank)} cannot fight without a stat block.")
    splits = [(each, rules.tactics.standing_split(each)) for each in npcs]
    for each, split in splits:
        each.stats.update(split)
    battle = Battle(change, _without_setting(plan), Chooser(records.copy_of(change.state), None))
    result = battle.play()
    for each, split in splits:
        each.stats = {name: value for name, value in each.stats.items() if name not in split}
    ending = {"win": "The allies win", "loss": "The foes win", "undecided": "The fight is undecided"}[result]
    told = f"{ending} after {counted(battle.rounds, rules.referee.round_name.lower())}."
    if fled := [each.name for each in npcs if each.id in battle.fled]:
        told += f" {', '.join(fled)} gave up."
    change.log(told)
    return told


def _without_setting(plan: Plan) -> Plan:
    """In the tracker, range, cover and surprise are as the GM has them there."""
    return Plan(party=replace(plan.party, cover=""), opposition=replace(plan.opposition, cover=""))


def _with_twins(question: Question, twin: Combatant) -> Question:
    state, rules = records.copy_of(question.state), question.state.ruleset()
    name = "twin of the attacker"
    state.game.npcs[name] = replace(twin, name=name, spent={})
    unknown = {each.name: name for each in state.game.fight.combatants if lineup.lacks_figures(rules, each)}
    return replace(question, state=state, stand_ins=unknown | question.stand_ins)


def _next_attack(chooser: Chooser, option: Option, actor: Combatant, target: Combatant) -> Attack | None:
    """The first of the routine's attacks that its calculator allows now."""
    for attack in option.routine.attacks:
        try:
            Calculation(chooser.state, chooser.draft(chooser.state, attack, actor, target)).run()
        except GmkitError:
            continue
        return attack
    return None
