"""Keeps the figures that a GM adopts from their own screen, in one pack of the campaign."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gmkit import systems
from gmkit.campaign.house_rules.own_rules import OWN_PACK
from gmkit.campaign.state import State
from gmkit.errors import InputError, TableError
from gmkit.reference import Entry, Override, Pack, Row, pack_text, parse_pack
from gmkit.reference.matching import Place
from gmkit.reference.spans import read_limits
from gmkit.rules import Ruleset
from gmkit.rules.probe import probe
from gmkit.text import slug

ADOPTED_PACK = "Adopted figures"
RESERVED_PACKS = (ADOPTED_PACK, OWN_PACK)
_FEWEST_BANDS = 3


def book_rules(state: State) -> Ruleset:
    """The book's tables with the GM's corrections, but no house rule: that is what a screen shows."""
    return replace(state, games={}).ruleset()


class Ruled(NamedTuple):
    """The house rule that sets a cell."""

    title: str
    wins: bool
    """The GM's own rules outrank an adopted figure, which in turn outranks the built-in ones."""


def house_ruled(rules: Ruleset, entry: Entry) -> dict[Place, Ruled]:
    """The cells that some house rule sets, be it on or off."""
    built_in = {rule.id for rule in rules.game.house_rules}
    return {
        (row.place, entry.column(column)): Ruled(rule.title, rule.id not in built_in)
        for rule in rules.offered
        for override in rule.pack.overrides
        if override.table == entry.id and override.cells and (row := entry.find(override.row))
        for column, _ in override.cells
    }


def with_adopted(packs: dict[str, str], overrides: Sequence[Override]) -> dict[str, str]:
    """The packs with these overrides last of all, so that they have the last word."""
    others = dict(packs)
    pack = parse_pack(others.pop(ADOPTED_PACK), ADOPTED_PACK) if ADOPTED_PACK in packs else Pack(ADOPTED_PACK)
    return others | {ADOPTED_PACK: pack_text(pack._replace(overrides=(*pack.overrides, *overrides)))}


def try_out(state: State, overrides: Sequence[Override]) -> None:
    """Raise TableError, naming the table, the row and the reason, for a value that a calculator cannot use."""
    before = book_rules(state)
    for override in overrides:
        override.check_figures(before.entry(override.table))
        if override.add:
            _check_name_is_free(before, override)
    packs = replace(state, packs=with_adopted(state.packs, overrides)).read_packs()
    after = systems.ruleset(state.system, (), packs)
    for table in {override.table for override in overrides}:
        _check_bands(before.entry(table), after.entry(table))
    for switches in {(), tuple(state.game.rules)}:
        rules = systems.ruleset(state.system, switches, packs)
        for override in overrides:
            entry = before.entry(override.table)
            row = entry.row(override.row) if override.row else None
            if row is None or any(row.text(column) != text for column, text in override.cells):
                _probe(rules, entry, row.label if row else override.add[0])


def _check_name_is_free(rules: Ruleset, new: Override) -> None:
    """A house rule that adds the same row could otherwise never be switched on."""
    for rule in rules.offered:
        if any(o.table == new.table and o.add and slug(o.add[0]) == slug(new.add[0]) for o in rule.pack.overrides):
            place = f"'{rules.table(new.table).title}', row '{new.add[0]}'"
            raise TableError(f"In the table {place}: the house rule {rule.title} adds that row already.")


def _probe(rules: Ruleset, entry: Entry, label: str) -> None:
    try:
        probe(rules, label)
    except (ArithmeticError, LookupError, ValueError) as error:
        raise TableError(f"In the table '{entry.title}', row '{label}': a calculator fails on it ({error}).") from error


def _check_bands(before: Entry, after: Entry) -> None:
    """Where every row of limits rises from left to right, as ranges do, the changed rows must too."""
    rows = {row.place: limits for row in before.named_rows() if len(limits := _limits(row)) >= _FEWEST_BANDS}
    if len(rows) < _FEWEST_BANDS or not all(a < b for limits in rows.values() for a, b in pairwise(limits.values())):
        return
    usual = max((list(limits) for limits in rows.values()), key=len)
    for row in after.named_rows():
        limits, place = _limits(row), f"In the table '{after.title}', row '{row.label}'"
        columns = list(rows.get(row.place, usual if limits and row.place >= len(before.rows) else ()))
        for column in columns:
            if column not in limits:
                cell = f"column '{after.columns[column]}': '{row.cells[column]}'"
                raise TableError(f"{place}, {cell} has no upper limit, such as 80 or 41-80.")
        for a, b in pairwise(columns):
            if limits[a] >= limits[b]:
                first, second = (f"{after.columns[column]} {row.cells[column]}" for column in (a, b))
                raise TableError(f"{place}: {first} must be less than {second}.")


def _limits(row: Row) -> dict[int, int]:
    """The upper limit in each cell that has one, by column."""
    limits = {}
    for column, cell in enumerate(row.cells[1:], 1):
        with suppress(InputError):
            limits[column] = read_limits(cell)[1]
    return limits
