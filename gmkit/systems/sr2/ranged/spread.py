"""How shot spreads."""

from math import ceil
from typing import NamedTuple

from gmkit.reference import Entry
from gmkit.reference.spans import read_limits
from gmkit.rules import Play
from gmkit.systems.sr2.ranged import cells


class Spread(NamedTuple):
    steps: int
    width: int
    power: int
    tn: int


def spread_at(play: Play, choke: int | None, metres: float | None) -> Spread:
    """Left out, the choke is the tightest."""
    table = play.table("shotguns")
    widest, tightest = table.row("Choke settings").read("", read_limits)
    choke = choke or tightest
    if not widest <= choke <= tightest:
        play.refuse(f"Shotguns: the choke is set from {widest} to {tightest}, not {choke}.")
    every = table.row("Spreads after every")
    steps = max(0, ceil((metres or 0) / (every.read("", cells.positive) * max(1, choke))) - 1)
    width = width_after(table, steps)
    play.note(f"Spreads at choke {choke} over {metres or 0:g} m", f"{steps}, {width} m wide", row=every)
    return Spread(
        steps, width, steps * table.row("Power per spread").number(), steps * table.row("TN per spread").number()
    )


def width_after(table: Entry, steps: int) -> int:
    if not steps:
        return table.row("Width at first").number()
    return table.row("Width after one spread").number() + (steps - 1) * table.row("Width per further spread").number()
