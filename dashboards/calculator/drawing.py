"""A run and its odds as the data that the scripts draw."""

from typing import Any

from gmkit.campaign.applying import describe
from gmkit.dashboards.calculator.bench import Reckoning
from gmkit.dashboards.calculator.values import control
from gmkit.dashboards.kit.entries import rule_title
from gmkit.dice import Step, Typed
from gmkit.errors import GmkitError
from gmkit.rules import Grid, Harm, Plot, Ruleset, Run, Share, Spend
from gmkit.rules.play import step_title
from gmkit.text import yes_or_no

_LEAST_BAR = 0.002
_MOST_BARS = 16


def working(run: Run, rules: Ruleset) -> list[dict[str, Any]]:
    """Each sum with its lines. A line outside any stands as a sum of its own."""
    sums: list[dict[str, Any]] = []
    open_sums: dict[str, dict[str, Any]] = {}
    for line in run.working:
        if line.kind == "step":
            continue
        value = f"{line.value:g}" if isinstance(line.value, float) else line.value
        data = line._replace(value=value, rule=rule_title(line.rule, rules))._asdict()
        if line.section not in open_sums:
            open_sums[line.section] = {"title": line.section, "lines": [], "total": None}
            sums.append(open_sums[line.section])
        if line.kind == "total" or not line.section:
            open_sums.pop(line.section)["total"] = data
        else:
            open_sums[line.section]["lines"].append(data)
    return sums


def steps(reckoning: Reckoning, run: Run) -> list[dict[str, Any]]:
    return [_step(reckoning, step) for step in run.steps]


def _step(reckoning: Reckoning, step: Step) -> dict[str, Any]:
    filled = reckoning.filled
    thrower, typed = filled.cast.get(step.by), filled.form.typed.get(step.name, Typed())
    offered = [
        control(field, reckoning.values.get(name), filled.rules)
        for name, field in filled.fields.items()
        if field.after == step.name and (step.source != "waiting" or reckoning.values.get(name))
    ]
    return step._asdict() | {
        "title": step_title(step.name),
        "who": thrower.name if thrower else "",
        "player": bool(thrower and thrower.player),
        "typed": typed._asdict(),
        "after": offered,
    }


def effects(reckoning: Reckoning, run: Run) -> list[dict[str, Any]]:
    """What Apply will do. Where the GM can change an amount, the words come split around it."""
    cast = reckoning.filled.cast
    shown: list[dict[str, Any]] = []
    for place, effect in enumerate(run.effects):
        owner = cast.get(getattr(effect, "who", ""))
        who = owner.name if owner else ""
        told = describe(effect, cast, reckoning.filled.rules.referee)
        data = {"place": place, "who": who, "text": told.removeprefix(who).lstrip(": ")}
        if data["text"] and isinstance(effect, Harm | Spend):
            verb, _, unit = str(data["text"]).partition(f" {abs(effect.amount)} ")
            data |= {"text": verb, "amount": abs(reckoning.amounts.get(place, effect.amount)), "unit": unit}
        if data["text"]:
            shown.append(data)
    owners = [each["who"] for each in shown]
    return sorted(shown, key=lambda each: owners.index(each["who"]))


def figure(drawn: Grid | Plot) -> dict[str, Any]:
    if isinstance(drawn, Plot):
        return {"title": drawn.title, "shapes": [shape._asdict() for shape in drawn.shapes]}
    return drawn._asdict() | {"picks": [bool(pick) for pick in drawn.picks]}


def odds(reckoning: Reckoning) -> dict[str, Any] | None:
    found = reckoning.odds
    if found is None or isinstance(found, GmkitError):
        return {"problem": reckoning.worded(found)} if found else None
    run, key = reckoning.run, reckoning.filled.calculator.chart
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
    return yes_or_no(value) if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)
