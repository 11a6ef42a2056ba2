"""One calculation under two choices of rules, side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gmkit.dice import Typed
from gmkit.errors import GmkitError, InputError
from gmkit.reference import Entry
from gmkit.rules.calculator import Calculator, Odds, Share
from gmkit.rules.fields import Choice, Decimal, Field, Flag, Number
from gmkit.rules.inputs import Group, is_blank, named_values
from gmkit.rules.ruleset import Ruleset
from gmkit.rules.table_fields import Modifiers, RowOf
from gmkit.spreadsheet import csv_bytes
from gmkit.text import slug

MOST_POINTS = 60
_USUAL_POINTS = 12
_DISTANCES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 800, 1500)


class Side(NamedTuple):
    label: str
    """The ids of its switches, for programs."""
    title: str
    odds: Odds | None
    problem: str = ""
    """Why these rules cannot run the calculation."""
    unused: tuple[str, ...] = ()
    """The labels of given inputs and modifiers that only the other side's rules have."""
    error: GmkitError | None = None
    """The problem, with the input at fault."""

    def figure(self, label: str) -> float | None:
        return (
            next((value for figure, value in self.odds.summary if figure.label == label), None) if self.odds else None
        )


class Comparison(NamedTuple):
    """Both sides at the inputs given, and at each of `points` for the input labelled `vary`."""

    calculator: Calculator[Any, Any]
    sides: tuple[Side, ...]
    vary: str = ""
    points: tuple[tuple[object, tuple[Side, ...]], ...] = ()
    given: str = ""
    """The inputs in words."""

    @property
    def figures(self) -> list[Share]:
        """The calculator's summary figures that either side gives."""
        sides = [*self.sides, *(side for _, pair in self.points for side in pair)]
        return [each for each in self.calculator.summary if any(side.figure(each.label) is not None for side in sides)]

    def distribution(self) -> list[tuple[Any, list[float | None]]]:
        """Each value of the charted result, with its probability on each side."""
        charts = [dict(side.odds.chart) if side.odds else None for side in self.sides]
        values = sorted({value for chart in charts for value in chart or ()})
        return [(value, [None if chart is None else chart.get(value, 0.0) for chart in charts]) for value in values]

    def csv(self, *, titled: bool = False) -> bytes:
        """One table: the summary, the distribution, then the curve."""
        rows: list[Sequence[object]] = [("figure", "at", *(s.title if titled else s.label for s in self.sides))]
        rows += [(each.label, "", *(side.figure(each.label) for side in self.sides)) for each in self.figures]
        rows += [(f"chance of {self.calculator.chart}", value, *ps) for value, ps in self.distribution()]
        for each in self.figures:
            name = f"{each.label} by {self.vary}"
            rows += [(name, value, *(side.figure(each.label) for side in pair)) for value, pair in self.points]
        return csv_bytes(rows)

    def entry(self, system: str) -> Entry:
        """For lookup and print: the curve if there is one, else the summary."""
        labels = [side.title for side in self.sides]
        title = f"{self.calculator.title}: {' against '.join(labels)}"
        key = slug(f"{self.calculator.title}: {' v '.join(side.label for side in self.sides)}")
        if self.vary:
            columns = (self.vary, *(f"{each.label}: {label}" for each in self.figures for label in labels))
            rows = [
                (str(at), *(shown(each, side) for each in self.figures for side in pair)) for at, pair in self.points
            ]
        else:
            columns = ("Figure", *labels)
            rows = [(each.label, *(shown(each, side) for side in self.sides)) for each in self.figures]
        notes = (f"Exact odds. {self.given}".strip(),)
        return Entry(key, title, system, "Comparisons", columns, tuple(rows), notes=notes, aliases=("odds",))


def shown(figure: Share, side: Side) -> str:
    value = side.figure(figure.label)
    return "-" if value is None else figure.shown(value)


def shared_fields(name: str, rulesets: Sequence[Ruleset]) -> dict[str, Field[Any]]:
    """The inputs of either side; where both have one, the first's, or the fuller of two groups."""
    fields: dict[str, Field[Any]] = {}
    for rules in rulesets:
        for key, field in (rules.calculator(name).fields(rules) if rules.has_calculator(name) else {}).items():
            if key not in fields or _size(field) > _size(fields[key]):
                fields[key] = field
    return fields


def _size(field: Field[Any]) -> int:
    return len(field.record.fields()) if isinstance(field, Group) else 0


def compare(
    name: str,
    rulesets: Sequence[Ruleset],
    typed: Mapping[str, object],
    *,
    thrown: Mapping[str, Typed] | None = None,
    vary: str = "",
    values: Sequence[object] = (),
    overrule: bool = False,
) -> Comparison:
    """A side that cannot run it says why. Without `values`, a curve takes a span around the given value."""
    owner = next((rules for rules in rulesets if rules.has_calculator(name)), rulesets[0])
    calculator, fields = owner.calculator(name), shared_fields(name, rulesets)
    typed = {key: value for key, value in typed.items() if key in fields and not is_blank(value)}

    def sides(inputs: Mapping[str, object]) -> tuple[Side, ...]:
        return tuple(_side(name, rules, rulesets, inputs, thrown, overrule) for rules in rulesets)

    given = "; ".join(f"{fields[key].label}: {_words(value)}" for key, value in typed.items() if value and key != vary)
    if not vary:
        return Comparison(calculator, sides(typed), given=given)
    if vary not in fields or not can_vary(fields[vary]):
        raise InputError(
            f"A curve can run over {', '.join(k for k, f in fields.items() if can_vary(f))}; not '{vary}'."
        )
    if len(values) > MOST_POINTS:
        raise InputError(f"A curve takes at most {MOST_POINTS} values.")
    points = [(at, sides({**typed, vary: at})) for at in values or _span(fields[vary], typed.get(vary), owner)]
    if values and not any(side.odds for _, pair in points for side in pair):
        raise InputError(f"No point of the curve can be worked out. At {values[0]}: {points[0][1][-1].problem}")
    kept = tuple((at, pair) for at, pair in points if values or any(side.odds for side in pair))
    return Comparison(calculator, sides(typed), fields[vary].label, kept, given)


def can_vary(field: Field[Any]) -> bool:
    return isinstance(field, Number | Decimal | Choice | RowOf | Flag)


def rules_label(rules: Ruleset) -> str:
    """ "Book", or the switches that are on, a whole set by its name."""
    names = []
    for rule in rules.on:
        members = [other for other in rules.offered if other.set_name == rule.set_name and other.in_set]
        whole = len(members) > 1 and rule.in_set and all(member.id in {on.id for on in rules.on} for member in members)
        names.append(rule.set_name if whole else rule.id)
    return ", ".join(dict.fromkeys(names)) or "Book"


def rules_title(rules: Ruleset) -> str:
    """The same, as people read it."""
    return "; ".join(switch_title(rules, name) for name in rules_label(rules).split(", "))


def switch_title(rules: Ruleset, name: str) -> str:
    """The title of a rule or of a set."""
    titles = {"mine": "Your rules", **rules.game.sets, **{rule.id: rule.title for rule in rules.offered}}
    return titles.get(name, name)


def _side(
    name: str,
    rules: Ruleset,
    rulesets: Sequence[Ruleset],
    typed: Mapping[str, object],
    thrown: Mapping[str, Typed] | None,
    overrule: bool,
) -> Side:
    label, title = rules_label(rules), rules_title(rules)
    if not rules.has_calculator(name):
        return Side(label, title, None, "These rules have no such calculation.")
    fields = rules.calculator(name).fields(rules)
    every = shared_fields(name, rulesets)
    unused = tuple(every[key].label for key, value in typed.items() if key not in fields and value)
    own = {key: value for key, value in typed.items() if key in fields}
    try:
        for key, value in own.items():
            if isinstance(field := fields[key], Modifiers) and (foreign := _foreign(field, value, rules, rulesets)):
                own[key], unused = field.times(value, rules), (*unused, *foreign)
            elif isinstance(field, Group) and isinstance(whole := every[key], Group):
                own[key] = _shared_members(field, whole, value)
            elif not (field.required or _offers(field, value, [rules])) and _offers(field, value, rulesets):
                own[key], unused = None, (*unused, str(value))
        return Side(label, title, rules.calculator(name).odds(rules, own, thrown, overrule=overrule), unused=unused)
    except GmkitError as error:
        return Side(label, title, None, str(error), unused, error)


def _shared_members(field: Group[Any], whole: Group[Any], typed: object) -> list[dict[str, object]]:
    """A group's members without the inputs that only the other side's rules give them."""
    names = list(whole.record.fields())
    foreign = set(names) - set(field.record.fields())
    listed = typed if isinstance(typed, list | tuple) else [typed]
    members = [each if isinstance(each, Mapping) else named_values(str(each).split(","), names) for each in listed]
    return [{key: value for key, value in member.items() if key not in foreign} for member in members]


def _offers(field: Field[Any], typed: object, rulesets: Sequence[Ruleset]) -> bool:
    for rules in rulesets:
        with suppress(GmkitError):
            field.parse(typed, rules)
            return True
    return False


def _foreign(field: Modifiers, typed: object, rules: Ruleset, rulesets: Sequence[Ruleset]) -> list[str]:
    """The chosen modifiers that only the other side's rules have."""
    for other in (rules, *rulesets):
        with suppress(GmkitError):
            chosen = [modifier.row.name for modifier in field.parse(typed, other)]
            return [name for name in chosen if name not in field.times(typed, rules)]
    return []


def _span(field: Field[Any], typed: object, rules: Ruleset) -> Sequence[object]:
    if isinstance(field, Flag):
        return ("no", "yes")
    if not isinstance(field, Number | Decimal):
        return field.choices(rules)[:MOST_POINTS]
    try:
        now = field.parse(typed, rules)
    except InputError:
        now = 0
    if isinstance(field, Decimal):
        return [metres for metres in _DISTANCES if metres <= min(field.high, max(10, 5 * now))][-_USUAL_POINTS:]
    step = max(1, int(now) // _USUAL_POINTS)
    first = max(field.low, int(now) - step * (_USUAL_POINTS * 2 // 3))
    return range(first, field.high + 1, step)[: _USUAL_POINTS + 1]


def _words(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(key if times in (1, True) else f"{key} {times}" for key, times in value.items() if times)
    return " / ".join(map(_words, value)) if isinstance(value, list | tuple) else "yes" if value is True else str(value)
