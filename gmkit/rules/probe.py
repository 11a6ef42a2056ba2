"""Tries a changed table on the calculators, so that a cell that they cannot use is refused before the fight."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gmkit.dice import TableDice
from gmkit.errors import GmkitError, TableError
from gmkit.rules.calculator import Calculator
from gmkit.rules.ruleset import Ruleset
from gmkit.rules.table_fields import Modifiers

_SEEDS = range(4)


def probe(rules: Ruleset, row_label: str = "") -> None:
    """Raises TableError for the first fault."""
    for fault in faults(rules, row_label):
        raise TableError(fault)


def faults(rules: Ruleset, row_label: str = "", *, quick: bool = False) -> Iterator[str]:
    """Run each calculator's example, and again with the row picked wherever it is on offer. `quick` tries less."""
    try:
        rules.referee.npcs()
    except TableError as error:
        yield str(error)
    for calculator in rules.calculators.values():
        try:
            _try_out(rules, calculator, row_label, quick)
        except TableError as error:
            yield str(error)


def _try_out(rules: Ruleset, calculator: Calculator[Any, Any], row_label: str, quick: bool) -> None:
    example, seeds = calculator.example(rules), _SEEDS[:1] if quick or calculator.listed_in else _SEEDS
    for inputs in (example, *trials(rules, calculator, row_label)):
        is_whole = inputs.keys() >= example.keys()
        if quick and not is_whole:
            continue
        for seed in seeds if is_whole else seeds[:1]:
            try:
                calculator.run(rules, inputs, TableDice(seed), overrule=True)
            except TableError:
                raise
            except GmkitError:
                break  # the row does not go with the example's other inputs, which is no fault of the row


def trials(rules: Ruleset, calculator: Calculator[Any, Any], row_label: str) -> Iterator[dict[str, object]]:
    """The example with the row picked, in each input that offers it."""
    example, fields = calculator.example(rules), calculator.fields(rules)
    for name, field in fields.items():
        if row_label in field.choices(rules):
            picked = {name: {row_label: 1} if isinstance(field, Modifiers) else row_label}
            yield example | picked
            # An example's bare figure would overrule the row's own, which would then go unread.
            for dropped in () if isinstance(field, Modifiers) else sorted(example.keys() - {name}):
                yield {key: value for key, value in example.items() if key != dropped} | picked
