"""One calculator at work: its stored form, and the run and odds that follow from it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

from gmkit.campaign import records
from gmkit.campaign.bout import Filled
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
from gmkit.dashboards.kit import Host
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Grid, Odds, Run


class Reckoning:
    """What one form gives in one state of the campaign: a run, or the error that stops it."""

    def __init__(self, filled: Filled) -> None:
        self.filled = filled
        self.run: Run | None = None
        self.error: GmkitError | None = None
        self.values: Mapping[str, Any] = filled.form.values | filled.form.chosen
        self.from_tracker: Mapping[str, Any] = {}
        self.amounts: dict[int, int] = {}
        """What the GM has changed of the run's effects, by their place."""
        try:
            self.values, self.from_tracker = filled.values, filled.from_tracker
            self.run = filled.run()
        except GmkitError as error:
            self.error = error

    @cached_property
    def odds(self) -> Odds | GmkitError | None:
        try:
            odds = self.filled.odds(self.run) if self.run else None
            if odds and (unknown := self.filled.unknown(odds)):
                return InputError(f"Odds need {unknown[0].name}'s figures, or their dice.")
            return odds
        except GmkitError as error:
            return error

    def worded(self, error: GmkitError) -> str:
        """The message with the form's labels in place of command-line options."""
        labels = {field.option: field.label for field in self.filled.fields.values()}
        text = re.sub(r" \(--[\w-]+\)", "", str(error))
        return re.sub(r"--[a-z][\w-]*", lambda found: labels.get(found[0], found[0]), text)


class Bench:
    """By itself it has no campaign file, and nobody in the fight."""

    def __init__(self, host: Host, state: State, name: str) -> None:
        self.host, self._state, self._name = host, state, name
        self._reckoned: tuple[State, object, Reckoning] | None = None

    @property
    def state(self) -> State:
        return self._state

    @property
    def name(self) -> str:
        """The calculator that is open."""
        return self._name

    def begin(self, label: str) -> AbstractContextManager[Change]:
        self._state = records.copy_of(self._state)
        return nullcontext(Change(label, self._state))

    def form(self, name: str = "") -> Form:
        """A copy of what is stored."""
        name = name or self.name
        with suppress(ValueError):
            return records.load(Form, json.loads(json.dumps(self.host.setting(f"form.{name}"))))
        return Form(name)

    def keep(self, form: Form) -> None:
        self.host.save(f"form.{form.calculator}", json.loads(records.dump(form)))

    @contextmanager
    def editing(self) -> Iterator[Filled]:
        filled = Filled(self.state, self.form())
        yield filled
        self.keep(filled.form)

    def set(self, name: str, typed: Any) -> None:
        with self.editing() as filled:
            filled.set(name, typed, self.begin)

    def pick_row(self, figure: int, row: int) -> None:
        """Take the inputs that a row of one of the run's grids stands for."""
        run = self.reckoning().run
        grid = run.figures[figure] if run and figure < len(run.figures) else None
        if isinstance(grid, Grid) and row < len(grid.picks):
            for name, value in grid.picks[row].items():
                self.set(name, value)

    def start_from(self, inputs: Mapping[str, object]) -> None:
        """Take these inputs in place of the example's and the form's own."""
        with self.editing() as filled:
            filled.form.values, filled.form.chosen = dict.fromkeys(filled.calculator.example(filled.rules)), {}
            filled.form.clear_dice()
            names = {other.replace("-", "_"): name for name, each in filled.fields.items() for other in each.also}
        for name, typed in inputs.items():
            self.set(names.get(name, name), typed)

    def reckoning(self) -> Reckoning:
        stored = (self.name, self.host.setting(f"form.{self.name}"))
        if not self._reckoned or self._reckoned[0] is not self.state or self._reckoned[1] != stored:
            self._reckoned = (self.state, stored, Reckoning(Filled(self.state, self.form())))
        return self._reckoned[2]
