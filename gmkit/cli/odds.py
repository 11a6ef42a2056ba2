"""gmkit odds"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmkit.cli.calculation import add_inputs, add_shared, named_rules, typed_dice, typed_inputs, worded
from gmkit.cli.options import print_columns, print_json
from gmkit.errors import InputError
from gmkit.files import write_whole
from gmkit.reference import Pack, pack_text
from gmkit.rules import Ruleset
from gmkit.rules.compare import MOST_POINTS, Comparison, Side, compare, shared_fields, shown

_BAR_WIDTH = 60
_LEAST_SHOWN = 0.00005


def configure(parser: ArgumentParser, words: list[str]) -> list[str]:
    add_shared(parser)
    _add_comparing(parser)
    named = named_rules(words, _add_comparing)
    if not named:
        return words
    name, rules, early = named
    rulesets = [rules] if early.against is None else [rules, Ruleset(rules.game, early.against, rules.packs)]
    owner = next((each for each in rulesets if each.has_calculator(name)), rules)
    parser.description = owner.calculator(name).about
    parser.usage = f"gmkit odds {name} [--INPUT VALUE ...]"
    parser.set_defaults(name=name, rulesets=rulesets)
    return add_inputs(parser, words, shared_fields(name, rulesets), owner)


def _add_comparing(parser: ArgumentParser) -> None:
    parser.add_argument("--against", action="append", metavar="IDS", help="a second choice of house rules, or none")
    parser.add_argument("--vary", default="", metavar="INPUT[=1..9]", help="a curve over one input; or =5,20,40")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="save the figures for a spreadsheet")
    parser.add_argument("--save-pack", type=Path, metavar="FILE", help="save them as a table, to print with --pack")


def run(arguments: Namespace) -> None:
    if not arguments.name:
        raise InputError("Name a calculator. `gmkit calc` lists them.")
    name, rulesets, thrown = arguments.name.strip().lower(), arguments.rulesets, typed_dice(arguments)
    rulesets[0].calculator(name).check_steps(rulesets[0], thrown)
    vary, _, values = arguments.vary.partition("=")
    vary = vary.strip("- ").replace("-", "_")
    found = compare(
        name,
        rulesets,
        typed_inputs(arguments),
        thrown=thrown,
        vary=vary,
        values=_values(values),
        overrule=arguments.overrule,
    )
    for place, side in enumerate(found.sides):
        if side.problem and not any(pair[place].odds for _, pair in found.points):
            problem = worded(side.error, shared_fields(name, rulesets)) if side.error else side.problem
            raise InputError(f"With {side.title}: {problem}" if len(rulesets) > 1 else problem)
    if arguments.csv:
        write_whole(arguments.csv, found.csv())
    if arguments.save_pack:
        system = rulesets[0].game.id
        write_whole(
            arguments.save_pack, pack_text(Pack(arguments.save_pack.stem, system, (found.entry(system),))).encode()
        )
    if arguments.json:
        print_json(_document(found))
    else:
        _show(found)


def _values(text: str) -> list[object]:
    span = re.fullmatch(r"\s*(-?[0-9]{1,18})\s*(?:\.\.|-)\s*(-?[0-9]{1,18})\s*", text)
    if span and int(span[1]) <= int(span[2]):
        return list(range(int(span[1]), int(span[2]) + 1)[: MOST_POINTS + 1])
    return [part.strip() for part in text.split(",") if part.strip()]


def _document(found: Comparison) -> dict[str, object]:
    def whole(side: Side) -> dict[str, object]:
        return (side.odds.document() if side.odds else {}) | {"rules": side.label, "unused_inputs": side.unused}

    def brief(side: Side) -> object:
        return side.odds.document()["summary"] if side.odds else None

    document = whole(found.sides[0]) | ({"against": whole(found.sides[1])} if found.sides[1:] else {})
    if found.vary:
        keys = ("summary", "against")
        document["curve"] = [
            {"value": at, **dict(zip(keys, map(brief, pair), strict=False))} for at, pair in found.points
        ]
    return document


def _show(found: Comparison) -> None:
    labels = [side.title for side in found.sides]
    summary = [(figure.label, *(shown(figure, side) for side in found.sides)) for figure in found.figures]
    print_columns([("", *labels), *summary] if labels[1:] else summary)
    bars = [
        (
            value,
            *("-" if p is None else f"{p:7.2%}" for p in ps),
            "" if labels[1:] else "#" * round((ps[0] or 0) * _BAR_WIDTH),
        )
        for value, ps in found.distribution()
        if any(p and p >= _LEAST_SHOWN for p in ps)
    ]
    if bars:
        print()
        print_columns([(found.calculator.chart.replace("_", " "), *(labels if labels[1:] else [" chance"]), ""), *bars])
    if found.vary:
        curve = found.entry("")
        print()
        print_columns([curve.columns, *curve.rows])
    for side in found.sides:
        if side.unused:
            print(f"\n{side.title} does not use: {', '.join(side.unused)}.")
