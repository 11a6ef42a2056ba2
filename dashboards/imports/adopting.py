"""Keeps the figures that a GM adopts from their own screen, in one pack of the campaign."""

from collections.abc import Sequence
from dataclasses import replace

from gmkit import systems
from gmkit.campaign.own_rules import OWN_PACK
from gmkit.campaign.state import State
from gmkit.errors import TableError
from gmkit.reference import Entry, Override, Pack, pack_text, parse_pack
from gmkit.reference.matching import Place
from gmkit.rules import Ruleset
from gmkit.rules.probe import probe
from gmkit.text import slug

ADOPTED_PACK = "Adopted figures"
RESERVED_PACKS = (ADOPTED_PACK, OWN_PACK)


def book_rules(state: State) -> Ruleset:
    """The book's tables with the GM's corrections, but no house rule: that is what a screen shows."""
    return replace(state, games={}).ruleset()


def house_ruled(rules: Ruleset, entry: Entry) -> dict[Place, str]:
    """The cells that a built-in house rule sets, with its title. An override there would outrank the rule."""
    return {
        (row.place, entry.column(column)): rule.title
        for rule in rules.game.house_rules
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
        override.check_figures(before.table(override.table))
        if override.add:
            _check_name_is_free(before, override)
    packs = replace(state, packs=with_adopted(state.packs, overrides)).read_packs()
    for switches in {(), tuple(state.game.rules)}:
        rules = systems.ruleset(state.system, switches, packs)
        for override in overrides:
            entry = before.table(override.table)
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
