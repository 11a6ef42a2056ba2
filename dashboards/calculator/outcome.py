"""All of a calculator under its form: the working, the odds, the dice and the verdict."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation, OddsQuestion
from gmkit.dashboards.calculator import drawing
from gmkit.dashboards.calculator.form import Form, InputPanel, is_folded
from gmkit.dashboards.calculator.open_calculator import Evaluation, OpenCalculator
from gmkit.dashboards.calculator.values import control
from gmkit.dashboards.calculator.verdict import verdict
from gmkit.dashboards.kit import box, command
from gmkit.dashboards.kit.slow_odds import SlowOdds
from gmkit.dice import Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import GmkitError, InputError, MissingError, RuleError
from gmkit.reference.entry import leading_number
from gmkit.rules import WEAPON, Odds, Ruleset, Run, number_of
from gmkit.rules.play import Adjustment, step_title
from gmkit.text import slug, whole_number

_MOST_AMOUNT = 1000


class Outcome(InputPanel):
    """It also keeps the open calculator's form, in `holder`."""

    script = Path(__file__).with_name("outcome.js")

    def __init__(self, opened: OpenCalculator, roles: Sequence[Any] = ()) -> None:
        self.opened, self._roles = opened, roles
        self.holder = box("gm-form-holder")
        self._forms: dict[str, Form] = {}
        self._rules: Ruleset | None = None
        self._odds = SlowOdds[Odds | GmkitError](opened.host)
        super().__init__(opened.host, "gm-outcome")

    def draw(self) -> dict[str, Any]:
        self._show_form()
        evaluation, show_odds = self.opened.evaluation(), self.session.setting("odds", True)
        run, error, calculation = evaluation.run, evaluation.error, evaluation.calculation
        data: dict[str, Any] = {"name": calculation.calculator.name, "show_odds": show_odds}
        data["offers"] = _offers(calculation) if evaluation.resolved else []
        if run is None:
            assert error
            # Dice that were typed stay in reach, since they may be what led to the question.
            steps = drawing.steps(evaluation) if calculation.draft.typed else []
            return data | self._problem(evaluation, error) | {"steps": steps}
        has_odds = bool(calculation.calculator.summary or calculation.calculator.chart)
        return data | {
            "working": drawing.working(run, calculation.rules),
            "has_odds": has_odds,
            "odds": self._draw_odds(evaluation, run) if show_odds and has_odds else None,
            "figures": [drawing.figure(figure) for figure in run.figures],
            "steps": drawing.steps(evaluation),
            "verdict": verdict(evaluation, run),
            "done": evaluation.is_done,
            "carry": bool(run.carry),
        }

    def _draw_odds(self, evaluation: Evaluation, run: Run) -> dict[str, Any]:
        question = evaluation.calculation.odds_question(run)
        return drawing.odds(evaluation, self._odds.answer(question, lambda: _odds_or_error(question)))

    def _problem(self, evaluation: Evaluation, error: GmkitError) -> dict[str, Any]:
        calculation, field = evaluation.calculation, evaluation.field_at_fault(error)
        problem = {"problem": evaluation.worded(error), "overrule": isinstance(error, RuleError)}
        if field is None or not isinstance(error, InputError):
            return problem
        values, where = evaluation.values, {}
        if calculation.group and error.role and field.name in calculation.row_fields:
            place = number_of(error.role) - 1
            values, where = values[calculation.group.name][place], {"group": calculation.group.name, "place": place}
            in_sight = not is_folded(field)
        else:
            in_sight = not self.form.hides(field.name)
        wanting = field.name not in values
        ask = control(field, values.get(field.name), calculation.rules) | {"where": where}
        can_ask = ask["kind"] in ("text", "menu") and (bool(where) or not in_sight)
        return problem | {"wanting": wanting, "ask": ask if can_ask else None}

    def _show_form(self) -> None:
        """A form is built when its calculator is first opened, and kept until the rules change."""
        rules, name = self.opened.state.ruleset(), self.opened.name
        outdated = []
        if rules is not self._rules:
            outdated, self._forms, self._rules = list(self._forms.values()), {}, rules
        if name not in self._forms:
            fields = {key: field for key, field in rules.calculator(name).fields(rules).items() if field.in_form}
            self._forms[name] = Form(self.session, rules, fields, self.opened.enter, self._roles)
        self.form = self._forms[name]
        evaluation = self.opened.evaluation()
        origins = {name: found.origin for name, found in evaluation.resolved.items()}
        self.form.show(evaluation.values, invalid=getattr(evaluation.error, "field", ""), origins=origins)
        self.holder.children = [self.form.widget]
        for old in outdated:
            old.close()

    @command
    def roll(self) -> None:
        with self.opened.editing() as draft:
            draft.roll()

    @command
    def roll_step(self, step: str) -> None:
        with self.opened.editing() as draft:
            draft.roll_step(step)

    @command
    def type_faces(self, step: str, text: str) -> None:
        """A run of three or more digits is that many dice: "6531"."""
        try:
            faces = read_faces(re.sub(r"\b[1-9]{3,}\b", lambda run: " ".join(run[0]), text))
        except InputError as error:
            raise InputError(f"{_title(step)}: {error}.") from error
        self._answer(step, Typed(faces) if faces else None)

    @command
    def type_count(self, step: str, text: str) -> None:
        count = leading_number(text)
        if text.strip() and (count is None or re.search(r"\s[0-9]", text.strip())):
            raise InputError(f"{_title(step)}: '{text}' is not one whole number. Faces go in the box before it.")
        ticks = self.opened.draft().typed.get(step, Typed()).ticks
        self._answer(step, None if count is None else Typed(called=count, ticks=ticks))

    @command
    def tick(self, step: str, tick: str, on: bool) -> None:
        typed = self.opened.draft().typed.get(step, Typed())
        others = [other for other in typed.ticks if other != tick]
        if typed.called is not None:
            self._answer(step, typed._replace(ticks=(*others, tick) if on else tuple(others)))

    @command
    def skip(self, step: str = "") -> None:
        """With no step named, the first that waits."""
        evaluation = self.opened.evaluation()
        steps = list(evaluation.calculation.steps.values())
        waiting = [each for each in steps if each.source == "waiting"]
        if isinstance(evaluation.error, MissingError):  # skipping the roll that led to the question leaves it open
            waiting = [each for each in reversed(steps) if each.by in evaluation.calculation.players]
        step = step or next((each.key for each in waiting), "")
        if step:
            self._answer(step, None if self.opened.draft().typed.get(step, Typed()).skip else Typed(skip=True))

    def _answer(self, step: str, typed: Typed | None) -> None:
        with self.opened.editing() as draft:
            draft.typed.pop(step, None)
            if typed:
                draft.typed[step] = typed

    @command
    def clear_dice(self) -> None:
        with self.opened.editing() as draft:
            draft.clear_dice()

    @command
    def overrule(self) -> None:
        with self.opened.editing() as draft:
            draft.overrule = True

    @command
    def carry_on(self) -> None:
        """Continue applies the run before it goes on."""
        evaluation = self.opened.evaluation()
        if evaluation.run and evaluation.run.carry and evaluation.is_done:
            self.opened.apply(carry_on=True)

    @command
    def adjust(self, key: str, text: str) -> None:
        """The GM's amount in place of the run's; for a condition 1 or 0."""
        run, amount = self.opened.evaluation().run, whole_number(text.strip() or "0")
        if amount is None or not 0 <= amount <= _MOST_AMOUNT:
            raise InputError(f"'{text}' is not a whole number from 0 to {_MOST_AMOUNT}.")
        with self.opened.editing() as draft:
            for proposal in run.proposals if run else ():
                if proposal.key == key:
                    draft.adjustments[key] = Adjustment(proposal.proposed, amount if proposal.proposed > 0 else -amount)

    @command
    def take_offer(self, name: str, offered: str) -> None:
        with self.opened.editing() as draft:
            entering.take_offer(Calculation(self.opened.state, draft), name, offered, self.opened.begin)

    @command
    def pick_row(self, figure: int, row: int) -> None:
        self.opened.pick_row(figure, row)

    @command
    def show_odds(self, shown: bool) -> None:
        self.session.save("odds", shown)


def _odds_or_error(question: OddsQuestion) -> Odds | GmkitError:
    try:
        return question.odds()
    except GmkitError as error:
        return error


def _offers(calculation: Calculation) -> list[tuple[str, str, bool]]:
    """The actor's own weapons or spells, where there is a choice: the input, the name, and whether it is in hand."""
    resolver, actor = calculation.resolver, calculation.actor
    offers = [
        (field.name, name, slug(name) == resolver.weapon_name(field.names))
        for field in calculation.fields.values()
        if field.offers and actor and field.names == WEAPON
        for name in field.offers(resolver, actor)
    ]
    return offers if not all(in_hand for _, _, in_hand in offers) else []


def _title(step_key: str) -> str:
    return step_title(step_key.partition("@")[0])
