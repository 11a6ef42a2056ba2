"""A calculation under two choices of rules: a rule's own example, or any that the GM sets up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.campaign.house_rules import own_rules, switches
from gmkit.dashboards.calculator.form import Form
from gmkit.dashboards.house_rules.selection import COMPARE, RULE, HousePanel, Selection
from gmkit.dashboards.kit import box, command
from gmkit.dashboards.kit.slow_odds import SlowOdds
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.rules import Mean, Ruleset
from gmkit.rules.compare import Comparison, can_vary, compare, rules_title, shared_fields, shown, switch_title
from gmkit.rules.examples import telling_example
from gmkit.text import slug, yes_or_no

_LEAST_DRAWN = 0.002


class Setup(NamedTuple):
    """What is compared, as the campaign's settings keep it."""

    calculator: str
    sides: list[list[str]]
    values: dict[str, Any]
    vary: str = ""


class Comparing:
    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self.selection = session, selection
        self.setup: Setup | None = None
        self.rulesets: list[Ruleset] = []
        self.found: Comparison | None = None
        self._source: object = None
        self._compare: Callable[[], Comparison] | None = None
        self._odds = SlowOdds[Comparison](session)
        self._form: Form | None = None
        self._form_for: object = None
        self.widget = box("gm gm-card gm-compare")
        session.watch(self._update)
        self._picker, self._result = Picker(self), Result(self)
        self._update()
        self._picker.redraw()
        self._result.redraw()

    @property
    def is_pending(self) -> bool:
        return self._compare is not None and self.found is None

    def change(self, **changes: Any) -> None:
        if self.setup:
            key = "compare" if self.selection.mode == COMPARE else "example"
            self.selection.set(**{key: self.setup._replace(**changes)._asdict()})

    def _wanted(self) -> Setup | None:
        rules, rule, mode = self.session.rules, self.selection.rule, self.selection.mode
        saved = self.selection.get("compare" if mode == COMPARE else "example")
        offered = {each.id for each in rules.offered}
        if saved and mode in (RULE, COMPARE):
            return Setup(**saved)._replace(
                sides=[[name for name in side if name in offered] for side in saved["sides"]]
            )
        if mode == COMPARE:
            first = next(iter(rules.calculators.values()))
            on = [each.id for each in rules.on] or switches.switched(rules, [], rules.offered[0].set_name, True)[0]
            return Setup(first.name, [[], on], first.example(rules))
        example = telling_example(rules, rule) if mode == RULE and rule else None
        if rule is None or example is None:
            return None
        beside = [name for name in example.beside if name in offered]
        return Setup(example.calculator, [beside, [*beside, rule.id]], dict(example.inputs), example.vary)

    def _update(self) -> None:
        source = (
            self.session.rules,
            self.selection.mode,
            self.selection.rule,
            self.selection.get("compare"),
            self.selection.get("example"),
        )
        if source != self._source:
            self._source = source
            self._set_up()
        if self._compare:
            self.found = self._odds.answer(source, self._compare)

    def _set_up(self) -> None:
        rules = self.session.rules
        self.setup, self.found, self._compare = self._wanted(), None, None
        if self.setup is None:
            self.widget.children = []
            return
        name, sides, values, vary = self.setup
        form_for = (rules.game, rules.packs, name, sides)
        if form_for != self._form_for:
            self.rulesets = [Ruleset(rules.game, side, rules.packs) for side in sides]
        fields = shared_fields(name, self.rulesets[::-1])
        if form_for != self._form_for or self._form is None:
            if self._form:
                self._form.close()
            owner = next((each for each in self.rulesets[::-1] if name in each.calculators), rules)
            self._form, self._form_for = Form(self.session, owner, fields, self._set_value), form_for
        self._form.show(values)
        self.widget.children = [self._picker, self._result, self._form.widget]
        if fields:
            self._compare = partial(compare, name, self.rulesets, values, vary=vary if vary in fields else "")

    def _set_value(self, name: str, value: Any) -> None:
        if self.setup:
            self.change(values=self.setup.values | {name: value})


class _Part(HousePanel):
    classes = ""

    def __init__(self, comparing: Comparing) -> None:
        self.comparing = comparing
        super().__init__(comparing.session, comparing.selection)


class Picker(_Part):
    script = Path(__file__).with_name("picker.js")

    def draw(self) -> dict[str, Any]:
        setup, rulesets = self.comparing.setup, self.comparing.rulesets
        if setup is None:
            return {}
        calculators = {
            name: each.title for rules in rulesets for name, each in rules.calculators.items() if each.summary
        }
        fields = shared_fields(setup.calculator, rulesets)
        offered = self.session.rules.offered
        return {
            "free": self.selection.mode == COMPARE,
            "calculator": setup.calculator,
            "calculators": list({setup.calculator: setup.calculator, **calculators}.items()),
            "sides": [{"label": rules_title(rules), "on": [rule.id for rule in rules.on]} for rules in rulesets],
            "rules": [
                {"id": rule.id, "title": rule.title, "set": rule.set_name, "in_set": rule.in_set} for rule in offered
            ],
            "sets": {rule.set_name: switch_title(self.session.rules, rule.set_name) for rule in offered},
            "vary": setup.vary if setup.vary in fields else "",
            "varies": [
                [name, ": ".join(filter(None, (f.section, f.label)))] for name, f in fields.items() if can_vary(f)
            ],
        }

    @command
    def set_calculator(self, name: str) -> None:
        for rules in self.comparing.rulesets:
            if name in rules.calculators:
                self.comparing.change(calculator=name, values=rules.calculators[name].example(rules), vary="")

    @command
    def set_side(self, side: int, name: str, on: bool) -> None:
        if self.comparing.setup:
            sides = list(self.comparing.setup.sides)
            sides[side], told = switches.switched(self.session.rules, sides[side], name, on)
            self.comparing.change(sides=sides)
            for sentence in told:
                self.session.toast(sentence)

    @command
    def set_vary(self, name: str) -> None:
        self.comparing.change(vary=name)

    @command
    def open_free(self) -> None:
        if self.comparing.setup:
            self.selection.set(mode=COMPARE, compare=self.comparing.setup._asdict())

    @command
    def export(self) -> None:
        found = self._found()
        self.session.download(f"{slug(found.entry('').title)}.csv", found.csv(titled=True), "text/csv")

    @command
    def keep(self) -> None:
        with self.session.action("Keep a comparison") as change:
            entry = self._found().entry(change.state.system)
            own_rules.keep_entry(change, entry)
        self.session.toast(f"'{entry.title}' is now in the reference, to look up and print.", undo=True)

    def _found(self) -> Comparison:
        if self.comparing.found is None or not self.comparing.found.figures:
            raise InputError("There are no figures to keep yet.")
        return self.comparing.found


class Result(_Part):
    script = Path(__file__).with_name("result.js")

    def draw(self) -> dict[str, Any]:
        found = self.comparing.found
        if self.comparing.is_pending:
            return {"pending": True}
        if found is None:
            return {"problem": "Neither choice of rules has this calculation."} if self.comparing.setup else {}
        return {
            "sides": [
                {"label": side.title, "problem": side.problem, "unused": list(side.unused)} for side in found.sides
            ],
            "figures": [
                {
                    "label": figure.label,
                    "percent": not isinstance(figure, Mean),
                    "shown": [shown(figure, side) for side in found.sides],
                    "curve": [[side.figure(figure.label) for side in pair] for _, pair in found.points],
                }
                for figure in found.figures
            ],
            "chart": found.calculator.chart.replace("_", " "),
            "bars": [[_word(at), ps] for at, ps in _trimmed(found.distribution())],
            "vary": found.vary,
            "points": [str(at) for at, _ in found.points],
        }


def _trimmed(bars: list[tuple[Any, list[float | None]]]) -> list[tuple[Any, list[float | None]]]:
    """Without the ends that are too unlikely to see. Those between stay, so that the axis skips nothing."""
    seen = [place for place, (_, ps) in enumerate(bars) if any(p and p >= _LEAST_DRAWN for p in ps)]
    return bars[seen[0] : seen[-1] + 1] if seen else []


def _word(value: object) -> str:
    return yes_or_no(value) if isinstance(value, bool) else str(value)
