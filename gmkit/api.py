"""The public API, which `gmkit` exports. Results are the documents that the command line prints as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.dice import TableDice, Typed
from gmkit.dice.notation import parse
from gmkit.reference import Pack, read_pack

Paths = Iterable[str | PathLike[str]]


def roll(dice: str, *, seed: int | None = None) -> dict[str, Any]:
    """Roll plain dice, such as "3d6+2". Returns `total` and `dice`."""
    return _plain(parse(dice).roll(seed)._asdict())


def calc(
    name: str,
    /,
    *,
    rules: str | Iterable[str] = (),
    packs: Paths = (),
    rolled: Mapping[str, Sequence[int]] | None = None,
    hits: Mapping[str, int] | None = None,
    seed: int | None = None,
    overrule: bool = False,
    **inputs: object,
) -> dict[str, Any]:
    """Run a calculator, with the faces or hits thrown for any of its steps. Returns `result` and `working`."""
    ruleset = systems.ruleset_for(name, rules, _packs(packs))
    dice = TableDice(seed, _thrown(rolled, hits))
    return _plain(ruleset.calculator(name).run_whole(ruleset, inputs, dice, overrule=overrule).document())


def odds(
    name: str,
    /,
    *,
    rules: str | Iterable[str] = (),
    packs: Paths = (),
    rolled: Mapping[str, Sequence[int]] | None = None,
    hits: Mapping[str, int] | None = None,
    overrule: bool = False,
    **inputs: object,
) -> dict[str, Any]:
    """The exact distribution of the same calculation. Returns `outcomes` and `summary`."""
    ruleset = systems.ruleset_for(name, rules, _packs(packs))
    calculator, thrown = ruleset.calculator(name), _thrown(rolled, hits)
    calculator.check_steps(ruleset, thrown)
    return _plain(calculator.odds(ruleset, inputs, thrown, overrule=overrule).document())


def lookup(
    words: str = "", *, system: str | None = None, rules: str | Iterable[str] = (), packs: Paths = ()
) -> list[dict[str, Any]]:
    """Reference entries, best first; with no words, all."""
    from gmkit.reference.search import Index, Match

    entries = systems.entries(system, rules, _packs(packs))
    matches = Index(entries).search(words) if words.strip() else map(Match, entries)
    return [_plain(match.document()) for match in matches]


def widget(name: str, /, *, rules: str | Iterable[str] = (), packs: Paths = (), **inputs: object) -> Any:
    """A calculator of the dashboard, as an ipywidget for a notebook of your own."""
    from gmkit.dashboards.notebook import calculator_widget

    return calculator_widget(name, rules=rules, packs=packs, **inputs)


def _packs(paths: Paths) -> list[Pack]:
    return [read_pack(Path(path)) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def _thrown(rolled: Mapping[str, Sequence[int]] | None, hits: Mapping[str, int] | None) -> dict[str, Typed]:
    called = {step: Typed(called=count) for step, count in (hits or {}).items()}
    return called | {step: Typed(tuple(faces)) for step, faces in (rolled or {}).items()}


def _plain(document: Mapping[str, object]) -> dict[str, Any]:
    """Only lists, dicts and plain strings, so that no private type becomes part of the API."""
    plain: dict[str, Any] = json.loads(json.dumps(document))
    return plain
