"""A run and its odds as the data that the scripts draw."""

from typing import Any, TypedDict

from gmkit.dashboards.calculator.open_calculator import Evaluation
from gmkit.dashboards.calculator.values import control
from gmkit.dashboards.kit.entries import rule_title
from gmkit.dice import Step, Typed
from gmkit.errors import GmkitError
from gmkit.rules import Grid, Odds, Plot, Ruleset, Run, Share
from gmkit.rules.play import step_title
from gmkit.text import yes_or_no

_LEAST_BAR = 0.002
_MOST_BARS = 16


class LineData(TypedDict):
    label: str
    value: int | str
    kind: str
    rule: str | None
    unconfirmed: bool


class SumData(TypedDict):
    title: str
    lines: list[LineData]
    total: LineData | None


def working(run: Run, rules: Ruleset) -> list[SumData]:
    """Each sum with its lines. A line outside any stands as a sum of its own."""
    sums: list[SumData] = []
    open_sums: dict[str, SumData] = {}
    for line in run.working:
        if line.kind == "step":
            continue
        value = f"{line.value:g}" if isinstance(line.value, float) else line.value
        rule = rule_title(line.rule, rules)
        data = LineData(label=line.label, value=value, kind=line.kind, rule=rule, unconfirmed=line.unconfirmed)
        if line.section not in open_sums:
            open_sums[line.section] = SumData(title=line.section, lines=[], total=None)
            sums.append(open_sums[line.section])
        if line.kind == "total" or not line.section:
            open_sums.pop(line.section)["total"] = data
        else:
            open_sums[line.section]["lines"].append(data)
    return sums


def steps(evaluation: Evaluation) -> list[dict[str, Any]]:
    return [_step(evaluation, step) for step in evaluation.calculation.steps.values()]


def _step(evaluation: Evaluation, step: Step) -> dict[str, Any]:
    calculation = evaluation.calculation
    thrower, typed = calculation.cast.get(step.by), calculation.draft.typed.get(step.key, Typed())
    offered = [
        control(field, evaluation.values.get(name), calculation.rules)
        for name, field in calculation.fields.items()
        if field.after == step.name and (step.source != "waiting" or evaluation.values.get(name))
    ]
    return step._asdict() | {
        "title": step_title(step.name),
        "who": calculation.names.get(step.by, ""),
        "against": calculation.names.get(step.about, ""),
        "player": bool(thrower and thrower.player),
        "typed": typed._asdict(),
        "after": offered,
    }


def figure(drawn: Grid | Plot) -> dict[str, Any]:
    if isinstance(drawn, Plot):
        return {"title": drawn.title, "shapes": [shape._asdict() for shape in drawn.shapes]}
    return drawn._asdict() | {"picks": [bool(pick) for pick in drawn.picks]}


def odds(evaluation: Evaluation, found: Odds | GmkitError | None) -> dict[str, Any]:
    """`found` is None while they are being worked out."""
    if found is None:
        return {"pending": True}
    if isinstance(found, GmkitError):
        figure = evaluation.missing_figure(found)
        return {"problem": f"Odds need {figure}, or their dice." if figure else evaluation.worded(found)}
    run, key = evaluation.run, evaluation.calculation.calculator.chart
    result = (run.result or {}) if run else {}
    return {
        "summary": [[figure.shown(value), figure.label] for figure, value in found.summary],
        "of": " ".join(
            word.upper() if len(word) == 2 and not set(word) & set("aeiou") else word for word in key.split("_")
        ),
        "given": [step_title(s.name).lower() for s in (run.steps if run else ()) if s.source in ("typed", "skipped")],
        "bars": [
            {
                "label": label,
                "p": (p := sum(share for _, share in group)),
                "percent": Share("", max).shown(p),
                "danger": all(value in found.dangerous for value, _ in group),
                "nothing": not any(value for value, _ in group),
                "rolled": key in result and any(value == result[key] for value, _ in group),
            }
            for label, group in _bars(found.chart)
        ],
    }


def _bars(chart: list[tuple[Any, float]]) -> list[tuple[str, list[tuple[Any, float]]]]:
    """A bar for each value. Among many numbers, neighbours share one, and so do those of a thin tail."""
    if not chart or not all(type(value) is int for value, _ in chart):
        return [(_word(value), [(value, p)]) for value, p in chart]
    alone = [("0", chart[:1])] if chart[0][0] == 0 else []
    rest = chart[len(alone) :]
    likely = [value for value, p in rest if p >= _LEAST_BAR] or [value for value, _ in rest[:1]]
    if not likely:
        return alone
    span = likely[-1] - likely[0]
    size = 1 if len(likely) <= _MOST_BARS else span // (_MOST_BARS // 2) + 1
    groups: dict[int, list[tuple[Any, float]]] = {}
    start = likely[0]
    for value, p in rest:
        start = value if value in likely else start
        place = min(max(0, value - likely[0]), span) // size if size > 1 else start
        groups.setdefault(place, []).append((value, p))
    return alone + [(_span(group, size, rest), group) for group in groups.values()]


def _span(group: list[tuple[Any, float]], size: int, every: list[tuple[Any, float]]) -> str:
    low, high = group[0][0], group[-1][0]
    if low == high:
        return str(low)
    if high == every[-1][0]:
        return f"{low}+"
    return f"≤{high}" if low == every[0][0] and high - low >= size else f"{low}–{high}"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return yes_or_no(value)
    return f"{value:g}" if isinstance(value, float) else str(value)
