"""Applying a roll, and seeing beforehand what that would do."""

from dataclasses import replace
from typing import NamedTuple

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight.effects import Account, apply_effects
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Combatant, Effect, Harm, Mark, Note, Ruleset, Run, Spend
from gmkit.rules.fight import LAST_ACTION
from gmkit.rules.play import step_title


class Report(NamedTuple):
    """What a roll did. The result card, the Apply button and the log are all worded from it."""

    headline: str
    """The calculator's own words, where the accounts cannot contradict them."""
    accounts: list[Account]
    lines: list[str]
    """The log's lines."""


def apply(change: Change, draft: RollDraft, *, secret: bool = False) -> Run:
    """Apply the run that the draft gives. `secret` is as for `Calculation.run`."""
    return apply_calculation(change, Calculation(change.state, draft), secret=secret)


def apply_calculation(change: Change, calculation: Calculation, *, secret: bool = False) -> Run:
    """The same, for a calculation that reads the state of this change."""
    run = calculation.run(secret=secret)
    for step in run.steps:
        if step.source == "waiting":
            raise InputError(f"{step_title(step.name)}: {step.problem or 'roll it, type it or skip it first'}.")
    _carry_out(change, calculation, run)
    _tick_off(change, calculation)
    return run


def preview(calculation: Calculation, run: Run) -> Report:
    """What `apply` would report, found by applying the run to a copy of the fight."""
    state = calculation.state
    game = replace(state.game, fight=records.copy_of(state.game.fight), due=list(state.game.due))
    copy = replace(state, games={state.system: game})
    return _carry_out(Change("", copy), calculation, run)


def opening_calculator(rules: Ruleset, who: Combatant) -> str:
    """What a turn opens on: what they are forced to, or their own last action, or their best weapon."""
    last = who.mark(LAST_ACTION)
    referee = rules.referee
    wanted = (referee.pressing_calculator(who), last and last.value, referee.usual_calculator(who))
    return next(name for name in (*wanted, *rules.calculators) if isinstance(name, str) and name in rules.calculators)


def takes_an_action(run: Run) -> bool:
    return any(isinstance(each, Spend) and each[:2] == (ACTOR, "actions") and each.amount > 0 for each in run.effects)


def _carry_out(change: Change, calculation: Calculation, run: Run) -> Report:
    fight, first_line = change.game.fight, len(change.lines)
    by_id = {each.id: each for each in fight.combatants}
    cast = {role: by_id[each.id] for role, each in calculation.cast.items()}
    effects = [] if calculation.uses_examples else [*run.effects, *_unharmed(calculation, run)]
    headline = "" if _speaks_for_itself(calculation, run) else run.headline.rstrip(".")
    targets = ", ".join(each.name for each in calculation.targets)
    who = " → ".join(filter(None, (calculation.names.get(ACTOR), targets)))
    title = ", ".join(filter(None, (who, calculation.calculator.title)))
    change.log(f"{title}: {headline}." if headline else f"{title}.")
    accounts = apply_effects(change, effects, cast, calculation.names)
    if actor := cast.get(ACTOR):
        if takes_an_action(run) and not calculation.draft.due:
            actor.marks[LAST_ACTION] = Mark(calculation.calculator.name, until="never")
        if not (fight.current and fight.current.who == actor.id) and actor.id not in fight.out_of_turn:
            fight.out_of_turn.append(actor.id)
    return Report(headline, accounts, change.lines[first_line:])


def _hurt_roles(calculation: Calculation, run: Run) -> set[str]:
    """Those who take damage or healing, or were to until the GM changed it, or must work it out themselves."""
    roles = {proposal.effect.who for proposal in run.proposals if isinstance(proposal.effect, Harm)}
    roles |= {effect.who for effect in run.effects if isinstance(effect, Note) and effect.is_open}
    return roles & calculation.names.keys()


def _speaks_for_itself(calculation: Calculation, run: Run) -> bool:
    """A calculator's headline knows nothing of the GM's changes, of other targets, or of the sheets."""
    adjusted = any(proposal.amount != proposal.proposed for proposal in run.proposals)
    return adjusted or bool(_hurt_roles(calculation, run))


def _unharmed(calculation: Calculation, run: Run) -> list[Effect]:
    """Where some are hurt, the targets of whom nothing is said are told so."""
    hurt = _hurt_roles(calculation, run)
    if not hurt:
        return []
    rows = [role for role in calculation.names if calculation.group and role.partition(".")[0] == TARGET]
    told = {effect.who for effect in run.effects if isinstance(effect, Harm | Note)}
    text = "waits for the dice" if any(step.source == "waiting" for step in run.steps) else "no damage"
    return [Note(role, text, is_open=True) for role in dict.fromkeys([*rows, *sorted(hurt)]) if role not in told]


def _tick_off(change: Change, calculation: Calculation) -> None:
    """Settle what the roll was opened for, or else the roller's oldest due roll of this kind."""
    draft, dues = calculation.draft, change.game.due
    rollers = {each.id for each in ([calculation.actor] if calculation.actor else calculation.targets)}
    alike = [due for due in dues if due.who in rollers and due.calculator == draft.calculator]
    if draft.due:
        alike = [due for due in dues if due == draft.due]
    if alike:
        dues.remove(alike[0])
