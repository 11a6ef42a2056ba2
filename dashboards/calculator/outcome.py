"""All of a calculator under its form: the working, the odds, the dice and the verdict."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmkit.dashboards.calculator import drawing
from gmkit.dashboards.calculator.bench import Bench
from gmkit.dashboards.calculator.form import Form, InputPanel
from gmkit.dashboards.kit import box, command
from gmkit.dice import Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import InputError, RuleError
from gmkit.reference.entry import leading_number
from gmkit.rules import Ruleset
from gmkit.rules.play import step_title


class Outcome(InputPanel):
    """It also keeps the open calculator's form, in `holder`."""

    script = Path(__file__).with_name("outcome.js")

    def __init__(self, bench: Bench, roles: Sequence[Any] = ()) -> None:
        self.bench, self._roles = bench, roles
        self.holder = box("gm-form-holder")
        self._forms: dict[str, Form] = {}
        self._rules: Ruleset | None = None
        super().__init__(bench.host, "gm-outcome")

    def draw(self) -> dict[str, Any]:
        self._show_form()
        reckoning, show_odds = self.bench.reckoning(), self.session.setting("odds", True)
        run, error, filled = reckoning.run, reckoning.error, reckoning.filled
        data: dict[str, Any] = {"name": filled.calculator.name, "show_odds": show_odds}
        if run is None:
            assert error
            field = filled.fields.get(getattr(error, "field", ""))
            folded = bool(field and self.form.hides(field.name))
            wanting = bool(field and field.name not in reckoning.values)
            problem = {"problem": reckoning.worded(error), "overrule": isinstance(error, RuleError)}
            return data | problem | {"folded": folded, "wanting": wanting}
        has_odds = bool(filled.calculator.summary or filled.calculator.chart)
        return data | {
            "working": drawing.working(run, filled.rules),
            "has_odds": has_odds,
            "odds": drawing.odds(reckoning) if show_odds and has_odds else None,
            "figures": [drawing.figure(figure) for figure in run.figures],
            "steps": drawing.steps(reckoning, run),
            "headline": run.headline,
            "explanation": "; ".join(run.explanation),
            "done": run.result is not None and all(step.source != "waiting" for step in run.steps),
            "carry": bool(run.carry),
            "effects": drawing.effects(reckoning, run),
        }

    def _show_form(self) -> None:
        """A form is built when its calculator is first opened, and kept until the rules change."""
        rules, name = self.bench.state.ruleset(), self.bench.name
        outdated = []
        if rules is not self._rules:
            outdated, self._forms, self._rules = list(self._forms.values()), {}, rules
        if name not in self._forms:
            fields = rules.calculator(name).fields(rules)
            self._forms[name] = Form(self.session, rules, fields, self.bench.set, self._roles)
        self.form = self._forms[name]
        reckoning = self.bench.reckoning()
        filled, values = reckoning.filled, reckoning.values
        known = [key for key, value in reckoning.from_tracker.items() if value is not None and values.get(key) == value]
        known = [key for key in known if key not in filled.form.chosen]
        self.form.show(values, invalid=getattr(reckoning.error, "field", ""), known=known)
        self.holder.children = [self.form.widget]
        for old in outdated:
            old.close()

    @command
    def roll(self) -> None:
        with self.bench.editing() as filled:
            filled.form.roll()

    @command
    def roll_step(self, step: str) -> None:
        with self.bench.editing() as filled:
            filled.form.roll_step(step)

    @command
    def type_faces(self, step: str, text: str) -> None:
        """A run of three or more digits is that many dice: "6531"."""
        try:
            faces = read_faces(re.sub(r"\b[1-9]{3,}\b", lambda run: " ".join(run[0]), text))
        except InputError as error:
            raise InputError(f"{step_title(step)}: {error}.") from error
        self._answer(step, Typed(faces) if faces else None)

    @command
    def type_count(self, step: str, text: str) -> None:
        count = leading_number(text)
        if text.strip() and (count is None or re.search(r"\s[0-9]", text.strip())):
            raise InputError(f"{step_title(step)}: '{text}' is not one whole number. Faces go in the box before it.")
        ticks = self.bench.form().typed.get(step, Typed()).ticks
        self._answer(step, None if count is None else Typed(called=count, ticks=ticks))

    @command
    def tick(self, step: str, tick: str, on: bool) -> None:
        typed = self.bench.form().typed.get(step, Typed())
        others = [other for other in typed.ticks if other != tick]
        if typed.called is not None:
            self._answer(step, typed._replace(ticks=(*others, tick) if on else tuple(others)))

    @command
    def skip(self, step: str = "") -> None:
        """With no step named, the first that waits."""
        run = self.bench.reckoning().run
        step = step or next((each.name for each in (run.steps if run else ()) if each.source == "waiting"), "")
        if step:
            self._answer(step, None if self.bench.form().typed.get(step, Typed()).skip else Typed(skip=True))

    def _answer(self, step: str, typed: Typed | None) -> None:
        with self.bench.editing() as filled:
            filled.form.typed.pop(step, None)
            if typed:
                filled.form.typed[step] = typed

    @command
    def clear_dice(self) -> None:
        with self.bench.editing() as filled:
            filled.form.clear_dice()

    @command
    def overrule(self) -> None:
        with self.bench.editing() as filled:
            filled.form.overrule = True

    @command
    def carry_on(self) -> None:
        run = self.bench.reckoning().run
        if run and run.carry and run.result is not None:
            with self.bench.editing() as filled:
                filled.carry_on(run)

    @command
    def pick_row(self, figure: int, row: int) -> None:
        self.bench.pick_row(figure, row)

    @command
    def show_odds(self, shown: bool) -> None:
        self.session.save("odds", shown)
