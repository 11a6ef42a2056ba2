"""A calculator's form in a fight: filled from who acts on whom, and applied to them.

An input's value is the last of these that has one: the example, the form's own value, what was typed for this
player before, what the tracker fills, what stays with the scene or a combatant, and what the GM has just set.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any

from gmkit.campaign import kept, learned
from gmkit.campaign.applying import Cast, apply_effects
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
from gmkit.dice import TableDice
from gmkit.errors import GmkitError, InputError, RuleError
from gmkit.rules import ACTOR, TARGET, Bout, Combatant, Field, Harm, Modifiers, Odds, Run, Spend
from gmkit.rules.inputs import is_blank
from gmkit.rules.play import step_title

BeginAction = Callable[[str], AbstractContextManager[Change]]
"""`campaign.action`, for the values that stay in the fight."""


class Filled:
    """A form read against one state of the campaign. Make a new one after every change to either."""

    def __init__(self, state: State, form: Form) -> None:
        self.state, self.form = state, form
        self.rules = state.ruleset()
        self.calculator = self.rules.calculator(form.calculator)
        self.fields = self.calculator.fields(self.rules)
        fight, roles = state.game.fight, self.calculator.roles
        targets = (
            tuple(filter(None, map(fight.find, form.targets))) if TARGET in roles or self.calculator.targets else ()
        )
        actor = fight.find(form.actor) if ACTOR in roles else None
        self.bout = Bout(self.rules, fight, actor, targets if self.calculator.targets else targets[:1], {})
        self.in_fight = bool(actor or targets)

    @cached_property
    def from_tracker(self) -> dict[str, Any]:
        """What the tracker fills, given what the GM has set."""
        if not self.in_fight:
            return {}
        try:
            filled = self.calculator.fill(self._chosen_bout)
        except GmkitError:  # what the GM typed is still shown, and the run names its fault
            filled = self.calculator.fill(self.bout)
        return {name: value for name, value in filled.items() if name in self.fields}

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every input that has a value, as the form shows it. Modifiers are {row name: times}."""
        own = {name: value for name, value in self._own.items() if name in self.fields and self._own_counts(name)}
        filled = self.from_tracker
        values = own | filled | self._learned | self._kept | self.form.chosen
        for name, field in self.fields.items():
            if isinstance(field, Modifiers):
                layers = (own.get(name), filled.get(name), kept.modifiers(field, self.bout), self.form.chosen.get(name))
                values[name] = self._merged(field, layers) or None
        if self.calculator.targets in filled:
            values[self.calculator.targets] = self._target_rows(filled[self.calculator.targets] or [])
        return {name: value for name, value in values.items() if name in self.fields and not is_blank(value)}

    @cached_property
    def cast(self) -> Cast:
        """The combatant in each role. Rows of a group are matched by name, as the GM may have added others."""
        targets: Sequence[Combatant | None] = self.bout.targets
        rows = self.values.get(self.calculator.targets)
        if isinstance(rows, list) and rows:
            by_name = {each.name: each for each in self.bout.targets}
            targets = [by_name.get(row.get("name", "")) if isinstance(row, dict) else None for row in rows]
        roles = {TARGET if place == 1 else f"{TARGET}.{place}": each for place, each in enumerate(targets, 1)}
        for record, _ in self.calculator.records(self.rules):
            roles |= record.bystanders(self.bout)
        return {role: each for role, each in ({ACTOR: self.bout.actor} | roles).items() if each}

    @property
    def players(self) -> list[str]:
        """The roles whose dice are never rolled for them."""
        return [role for role, each in self.cast.items() if each.player]

    def run(self, *, secret: bool = False) -> Run:
        """As far as the dice go. A secret run rolls the players' dice too."""
        form = self.form
        if self.bout.actor and not form.overrule:
            for target in self.bout.targets:
                if reason := self.rules.referee.bar(self.bout.fight, self.bout.actor, target):
                    raise RuleError(reason)
        never = () if secret else self.players
        dice = TableDice(form.seed, form.typed, only=form.rolled, never=never, rerolls=form.rerolls)
        return self.calculator.run(self.rules, self.values, dice, overrule=form.overrule)

    def odds(self, run: Run) -> Odds:
        """Given the steps of `run` that were typed and fit."""
        fitting = {step.name: self.form.typed[step.name] for step in run.steps if step.source in ("typed", "skipped")}
        return self.calculator.odds(self.rules, self.values, fitting, overrule=self.form.overrule, never=self.players)

    def unknown(self, odds: Odds) -> list[Combatant]:
        """The players whose dice these odds can only guess at, since nobody has given their figures."""
        given = {name for name, value in (self._learned | self.form.chosen).items() if not is_blank(value)}
        return [
            self.cast[role]
            for role, dice in odds.unthrown.items()
            if not self.cast[role].stats and (not dice or not given & {*self._side(role), self.calculator.targets})
        ]

    def pick(self, actor: str, targets: Sequence[str]) -> None:
        """Choose who acts on whom. What the GM set about a side that changes is dropped, and so are the dice."""
        form = self.form
        if actor != form.actor:
            form.chosen = {}
        elif list(targets) != form.targets:
            theirs = self._side(TARGET) - {self.calculator.targets}
            form.chosen = {name: value for name, value in form.chosen.items() if name not in theirs}
        if actor != form.actor or (list(targets) != form.targets and not self.calculator.targets):
            form.clear_dice()
        form.actor, form.targets = actor, list(targets)

    def set(self, name: str, typed: Any, begin: BeginAction) -> None:
        """Take what the GM typed or clicked, and put it where it stays. Modifiers come whole, as {row: times}."""
        field = self.fields.get(name)
        if field is None:
            raise InputError(f"{self.calculator.title} has no input '{name}'.", name)
        if isinstance(field, Modifiers):
            self._set_modifiers(field, typed or {}, begin)
        elif kept.holder(self.bout, field.keep) is not None and self._reads(field, typed):
            self._keep(field, typed, begin)
            self.form.chosen.pop(name, None)
            if is_blank(typed) and self.from_tracker.get(name) is not None:
                self.form.chosen[name] = None
            if field.keep == "pair":
                self.form.values[name] = typed
        elif self._belongs_to_bout(name):
            self.form.chosen[name] = typed
        else:
            self.form.chosen.pop(name, None)
            self.form.values[name] = typed

    def carry_on(self, run: Run) -> None:
        """Continue a sequence: the run's `carry` becomes the next one's inputs."""
        (self.form.chosen if self.in_fight else self.form.values).update(run.carry)
        self.form.clear_dice()

    def learn(self) -> None:
        """Keep what the GM typed about a player, so that it is not asked for twice."""
        for sheet in self._own_sheets:
            names = self._side(sheet.role) & set(self.form.chosen)
            unknown = [name for name in names if self._is_unknown(name) and self.fields[name].keep == "form"]
            sheet.learn({name: self.form.chosen[name] for name in unknown})

    def teach(self, name: str, typed: str) -> None:
        """Take one figure of the acting player's sheet."""
        self.fields[name].parse(typed, self.rules)
        for sheet in self._own_sheets:
            if sheet.role == ACTOR:
                sheet.learn({name: typed})

    @property
    def _own(self) -> dict[str, Any]:
        return self.calculator.example(self.rules) | self.form.values

    @cached_property
    def _chosen_bout(self) -> Bout:
        chosen = self._kept | self.form.chosen
        return self.bout._replace(chosen={name: value for name, value in chosen.items() if not is_blank(value)})

    @cached_property
    def _own_sheets(self) -> list[learned.OwnSheet]:
        sides = ((ACTOR, self.bout.actor), (TARGET, self.bout.target))
        bout = self._chosen_bout
        return [learned.OwnSheet(self.calculator, bout, role, who) for role, who in sides if who and who.player]

    @cached_property
    def _learned(self) -> dict[str, Any]:
        recalled = (item for sheet in self._own_sheets for item in sheet.recall().items())
        return {name: value for name, value in recalled if self._is_unknown(name)}

    def _is_unknown(self, name: str) -> bool:
        return self.from_tracker.get(name) is None

    def _belongs_to_bout(self, name: str) -> bool:
        if name in self.from_tracker or name in self._learned or name in self._kept or not self._own_counts(name):
            return True
        return any(name in self._side(role) for role in self.players)

    def _own_counts(self, name: str) -> bool:
        """Whether the form's own value holds: not where a value belongs to this bout, its scene or a combatant."""
        keep = self.fields[name].keep
        if keep == "once":
            return not self.in_fight or self.fields[name].required
        return keep == "pair" or kept.holder(self.bout, keep) is None or self.fields[name].required

    @cached_property
    def _kept(self) -> dict[str, Any]:
        found = {
            name: kept.value(field, kept.holder(self.bout, field.keep), kept.key(field), self.rules)
            for name, field in self.fields.items()
            if not isinstance(field, Modifiers)
        }
        return {name: value for name, value in found.items() if value is not None}

    def _side(self, role: str) -> frozenset[str]:
        return frozenset(learned.sheet_inputs(self.calculator, self.bout, role))

    def _target_rows(self, filled: list[dict[str, Any]]) -> list[Any]:
        """A row for each target, under what the GM has set in it, and then the rows that the GM added."""
        chosen = [row for row in self.form.chosen.get(self.calculator.targets) or [] if isinstance(row, dict)]
        by_name = {row.get("name"): row for row in chosen}
        known = {each.name for each in self.bout.fight.combatants} | {row.get("name") for row in filled}
        added = [row for row in chosen if row.get("name") not in known]
        return [row | by_name.get(row.get("name"), {}) for row in filled] + added

    def _merged(self, field: Modifiers, layers: Sequence[Any]) -> dict[str, int]:
        merged: dict[str, int] = {}
        offered = {modifier.row.name for modifier in field.offered(self.rules)}
        for layer in filter(None, layers):
            rows = field.times(layer, self.rules)
            for name, times in rows.items():
                rivals = field.rivals(name) if times else ()
                merged = {other: count for other, count in merged.items() if other not in rivals} | {name: times}
        return {name: times for name, times in merged.items() if times and name in offered}

    def _set_modifiers(self, field: Modifiers, typed: Any, begin: BeginAction) -> None:
        before = self.values.get(field.name, {})
        wanted = field.times(typed, self.rules)
        after = self._merged(field, (wanted, {name: times for name, times in wanted.items() if name not in before}))
        changed = {name: after.get(name, 0) for name in before | after if after.get(name) != before.get(name)}
        staying = [name for name in changed if kept.holder(self.bout, kept.modifier_keep(field, name)) is not None]
        passing = {name: times for name, times in changed.items() if name not in staying}
        if passing and self.in_fight:
            self.form.chosen[field.name] = (self.form.chosen.get(field.name) or {}) | passing
        elif passing:
            self.form.values[field.name] = self._merged(field, (self._own.get(field.name), passing))
        if staying:
            with begin(staying[-1]) as change:
                for name in staying:
                    (self.form.chosen.get(field.name) or {}).pop(name, None)
                    self._keep_row(change.state, field, name, changed[name])
            self.state = change.state

    def _keep_row(self, state: State, field: Modifiers, name: str, times: int) -> None:
        """A 0 stays only to switch off what would be on without it: else it would mask the tracker's later word."""
        holder = kept.holder(Filled(state, self.form).bout, kept.modifier_keep(field, name), make=True)
        assert holder is not None
        rows = holder[kept.key(field)] = kept.rows(field, holder)
        rows.pop(name, None)
        if times or name in Filled(state, self.form).values.get(field.name, {}):
            rows[name] = times

    def _reads(self, field: Field[Any], typed: Any) -> bool:
        return is_blank(typed) or kept.value(field, {"": typed}, "", self.rules) is not None

    def _keep(self, field: Field[Any], typed: Any, begin: BeginAction) -> None:
        with begin(field.label) as change:
            holder = kept.holder(Filled(change.state, self.form).bout, field.keep, make=True)
            assert holder is not None
            if is_blank(typed):
                holder.pop(kept.key(field), None)
            else:
                holder[kept.key(field)] = typed
        self.state = change.state


def apply(change: Change, form: Form, amounts: Mapping[int, int] | None = None, *, secret: bool = False) -> Form:
    """Apply the run that the form shows. Returns the form for the next one, to save once the action has ended.

    `amounts` overrules the amount of any Harm or Spend, by its place in `Run.effects`. `secret` is as for `run`.
    """
    filled = Filled(change.state, form)
    run = filled.run(secret=secret)
    for step in run.steps:
        if step.source == "waiting":
            raise InputError(
                f"{step_title(step.name)}: {step.problem or 'roll it, type it or skip it first'}.", step.name
            )
    actor, targets = filled.bout.actor, ", ".join(each.name for each in filled.bout.targets)
    who = " → ".join(filter(None, (actor.name if actor else "", targets)))
    change.log(f"{who + ', ' if who else ''}{filled.calculator.title}: {run.headline.rstrip('.')}.")
    filled.learn()
    for name, field in filled.fields.items():
        # A range carried over from another pair has now been used, so it is this pair's.
        if (
            field.keep == "pair"
            and name in filled.values
            and (pair := kept.holder(filled.bout, "pair", make=True)) is not None
        ):
            pair[kept.key(field)] = filled.values[name]
    effects = [
        effect._replace(amount=amounts[place])
        if amounts and place in amounts and isinstance(effect, Harm | Spend)
        else effect
        for place, effect in enumerate(run.effects)
    ]
    apply_effects(change, effects, filled.cast)
    fight = change.game.fight
    if actor and not (fight.current and fight.current.who == actor.id) and actor.id not in fight.out_of_turn:
        fight.out_of_turn.append(actor.id)
    _tick_off(change, filled)
    once = {name for name, field in filled.fields.items() if field.keep == "once"}
    values = {name: value for name, value in form.values.items() if name not in once}
    after = replace(form, values=values, chosen={}, last_chosen=form.chosen)
    after.clear_dice()
    return after


def _tick_off(change: Change, filled: Filled) -> None:
    """A roll that was due is settled: the one with these inputs, else the oldest."""
    form, rollers = filled.form, [filled.bout.actor] if filled.bout.actor else filled.bout.targets
    ids = {each.id for each in rollers}
    theirs = [due for due in change.game.due if due.who in ids and due.calculator == form.calculator]
    alike = [due for due in theirs if all(form.chosen.get(name) == value for name, value in due.inputs)]
    if theirs:
        change.game.due.remove((alike or theirs)[0])


def prepared(calculator: str, actor: str, inputs: Mapping[str, Any] | Sequence[tuple[str, Any]] = ()) -> Form:
    """A form for one combatant with some inputs set: what falls due, or a timer's."""
    return Form(calculator, actor=actor, chosen=dict(inputs))


def roll_together(state: State, form: Form, ids: Sequence[str], *, secret: bool = False) -> list[tuple[Form, Run]]:
    """The same test for each of several, with their own figures and dice. Each form can be applied."""
    rolled = []
    for combatant_id in ids:
        own = replace(form, actor=combatant_id)
        own.clear_dice()
        own.roll()
        rolled.append((own, Filled(state, own).run(secret=secret)))
    return rolled
