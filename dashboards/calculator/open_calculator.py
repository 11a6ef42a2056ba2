"""The calculator that is open: its stored roll, and the run, odds and result that follow from it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

from gmkit.campaign import records, usage
from gmkit.campaign.change import Change
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.open_roll import OpenRoll
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.campaign.time import legwork
from gmkit.dashboards.kit import Host
from gmkit.errors import GmkitError, InputError, MissingError
from gmkit.rules import Field, Grid, Run
from gmkit.rules.resolver import Resolved
from gmkit.rules.roles import WEAPON_OF
from gmkit.rules.sources import Skill

_PLURAL = re.compile(r"(\b[Dd]ice|[^su']s)$")
_POSSESSIVE = re.compile(r"^(Own|\w+'s) ")


class Evaluation:
    """What one draft gives in one state of the campaign: a run, or the error that stops it."""

    def __init__(self, calculation: Calculation) -> None:
        self.calculation = calculation
        self.run: Run | None = None
        self.error: GmkitError | None = None
        self.resolved: Mapping[str, Resolved] = {}
        self.values: Mapping[str, Any] = {}
        try:
            self.resolved, self.values = calculation.resolved, calculation.values
            self.run = calculation.run()
        except GmkitError as error:
            self.error = error

    @property
    def is_done(self) -> bool:
        run = self.run
        return bool(run and run.result is not None and all(step.source != "waiting" for step in run.steps))

    @cached_property
    def report(self) -> rolls.Report | GmkitError | None:
        """What Apply would do, as far as the dice go."""
        try:
            return rolls.preview(self.calculation, self.run) if self.run and self.run.result is not None else None
        except GmkitError as error:
            return error

    def field_at_fault(self, error: GmkitError | None) -> Field[Any] | None:
        if not isinstance(error, InputError):
            return None
        calculation = self.calculation
        if error.role and error.field in calculation.row_fields:
            return calculation.row_fields[error.field]
        return calculation.fields.get(error.field)

    def owner_at_fault(self, error: GmkitError) -> str:
        """The name of whoever owns the input at fault; empty if nobody does."""
        field = self.field_at_fault(error)
        if field is None or not isinstance(error, InputError):
            return ""
        in_row = field is self.calculation.row_fields.get(field.name) and error.role
        return self.calculation.names.get(error.role if in_row else field.of.removeprefix(WEAPON_OF), "")

    def missing_figure(self, error: GmkitError) -> str:
        """ "Kestrel's Body", where that is all that the error says; else empty."""
        field, owner = self.field_at_fault(error), self.owner_at_fault(error)
        if field is None or not isinstance(error, MissingError):
            return ""
        if not owner:
            return field.label
        if self.calculation.fields.get(field.name) is field:
            figure = self.calculation.resolver.answer(field).figure
            if isinstance(figure, Skill):
                return f"{owner}'s {figure.name} skill"
        return f"{owner}'s {_POSSESSIVE.sub('', field.label)}"

    def worded(self, error: GmkitError) -> str:
        """The message as the page says it, with the name of whoever it is about."""
        if figure := self.missing_figure(error):
            if self.field_at_fault(error) is self.calculation.group:
                return "A target is needed."
            return f"{figure} {'are' if _PLURAL.search(figure) else 'is'} needed."
        owner = self.owner_at_fault(error)
        return f"{owner}: {error}" if owner and owner not in str(error) else str(error)


class OpenCalculator:
    """By itself it has no campaign file, and nobody in the fight."""

    def __init__(self, host: Host, state: State, name: str) -> None:
        self.host, self._state, self._name = host, state, name
        self._evaluated: tuple[State, object, Evaluation] | None = None

    @property
    def state(self) -> State:
        return self._state

    @property
    def name(self) -> str:
        return self._name

    def begin(self, label: str, *, amends: str = "") -> AbstractContextManager[Change]:
        self._state = records.copy_of(self._state)
        return nullcontext(Change(label, self._state))

    def stored_roll(self, name: str) -> OpenRoll:
        with suppress(ValueError):
            return records.load(OpenRoll, json.loads(json.dumps(self.host.setting(f"roll.{name}"))))
        return OpenRoll(RollDraft(name))

    def roll(self) -> OpenRoll:
        """A copy of what is stored, as it holds now."""
        return self.stored_roll(self.name).as_of(self.state)

    def draft(self) -> RollDraft:
        """For reading."""
        return self.evaluation().calculation.draft

    def keep(self, roll: OpenRoll) -> None:
        self.host.save(f"roll.{roll.draft.calculator}", json.loads(records.dump(roll)))

    @contextmanager
    def editing(self) -> Iterator[RollDraft]:
        roll = self.roll()
        yield roll.draft
        self.keep(roll)

    def replace_draft(self, draft: RollDraft) -> None:
        roll = self.roll()
        draft.scratch = roll.draft.scratch
        roll.draft = draft
        self.keep(roll)

    def enter(self, name: str, typed: Any) -> None:
        with self.editing() as draft:
            entering.enter(Calculation(self.state, draft), name, typed, self.begin)

    def pick_row(self, figure: int, row: int) -> None:
        """Take the inputs that a row of one of the run's grids stands for."""
        run = self.evaluation().run
        grid = run.figures[figure] if run and figure < len(run.figures) else None
        if isinstance(grid, Grid) and row < len(grid.picks):
            for name, value in grid.picks[row].items():
                self.enter(name, value)

    def start_from(self, inputs: Mapping[str, object]) -> None:
        """A new roll among those picked, with these inputs and no examples."""
        rules, draft = self.state.ruleset(), self.draft()
        calculator = rules.calculator(self.name)
        fields = calculator.fields(rules)
        names = {other.replace("-", "_"): name for name, each in fields.items() for other in each.also}
        given = {names.get(name, name): typed for name, typed in inputs.items()}
        for name in given.keys() - fields.keys():
            raise InputError(f"{calculator.title} has no input '{name}'.", name)
        self.replace_draft(entering.prepared(self.state, self.name, draft.actor, draft.targets, given))

    def apply(self, *, carry_on: bool = False) -> None:
        evaluation, roll = self.evaluation(), self.roll()
        calculation, run = evaluation.calculation, evaluation.run
        if evaluation.error:
            raise InputError(evaluation.worded(evaluation.error))
        names = " → ".join(list(calculation.names.values())[:2])
        with self.begin(": ".join(filter(None, (calculation.calculator.title, names)))) as change:
            following = roll.apply(change, carry_on=carry_on)
            legwork.catch_up(change)  # it may have been waiting for this roll
        self.keep(following)
        if run:
            key = usage.table_uses_key(self.state.system)
            self.host.save(key, usage.with_tables_of(self.host.setting(key, {}), run))

    def evaluation(self) -> Evaluation:
        stored = (self.name, self.host.setting(f"roll.{self.name}"))
        if not self._evaluated or self._evaluated[0] is not self.state or self._evaluated[1] != stored:
            self._evaluated = (self.state, stored, Evaluation(Calculation(self.state, self.roll().draft)))
        return self._evaluated[2]
