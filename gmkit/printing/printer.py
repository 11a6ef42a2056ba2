"""From a source to a finished document: plan it, lay it out, and plan again if any block outgrew its place."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import ceil
from statistics import median
from typing import Any, NamedTuple

from gmkit.errors import InputError
from gmkit.printing import metrics
from gmkit.printing.cards import plan_cards
from gmkit.printing.engine import POINTS_PER_PIXEL, Engine, open_engine
from gmkit.printing.handout import plan_handout
from gmkit.printing.jobs import plan_jobs
from gmkit.printing.markup import HtmlWriter
from gmkit.printing.measure import Measure
from gmkit.printing.own_css import own_css
from gmkit.printing.plan import Plan
from gmkit.printing.run_sheet import plan_run
from gmkit.printing.screen import plan_screen
from gmkit.printing.sheet import plan_sheet
from gmkit.printing.source import Source
from gmkit.text import counted

PRODUCTS: dict[str, Callable[[Source, Measure], Plan]] = {
    "screen": plan_screen,
    "sheet": plan_sheet,
    "jobs": plan_jobs,
    "cards": plan_cards,
    "handout": plan_handout,
    "run": plan_run,
}

_MOST_ROUNDS = 8
_TOLERANCE = 1.0
"""Points that a block may reach into the gap below it."""
_SAMPLE = "Attacker firing from cover: -1 per 10 metres"


class Printed(NamedTuple):
    data: bytes
    plan: Plan
    notes: list[str]
    rounds: int = 1
    """How often it had to be laid out."""


class Printer:
    def __init__(self, product: str, source: Source) -> None:
        self._plan = partial(PRODUCTS[product], source)
        self.writer = HtmlWriter(source, own_css(source.layout))

    def html(self) -> Printed:
        """One file for a browser to print. It needs no engine."""
        with _collector_paused():
            plan = self._plan(Measure())
        notes = plan.notes + ["Only a PDF is imposed as a booklet; these pages are in reading order."] * plan.fold
        return Printed(self.writer.document(plan, alone=True).encode(), plan, notes)

    def pdf(self, planned: Callable[[Plan], None] = lambda _: None) -> Printed:
        """`planned` hears of each plan before it is laid out, which takes the longest."""
        with _collector_paused():
            engine = open_engine() if self.writer.css else None
            measure = Measure(self._widening(engine) if engine else 1.0)
            self.writer.wider = measure.wider
            for rounds in range(1, _MOST_ROUNDS + 1):
                plan = self._plan(measure)
                planned(plan)
                engine = engine or open_engine()
                document = engine.lay_out(self.writer.document(plan))
                growth = _growth(plan, document)
                if not growth:
                    data = engine.pdf(document)
                    if plan.fold:
                        from gmkit.printing.pdf_pages import booklet

                        data = booklet(data)
                        sheets = counted(ceil(len(plan.pages) / 4), "sheet")
                        plan.notes.append(f"A booklet of {sheets}: print on both sides, flipped on the short edge.")
                    return Printed(data, plan, plan.notes + engine.notes(), rounds)
                measure = _corrected(measure, growth, plan, rounds)
        raise InputError("The entries keep outgrowing their places. If you added CSS, it may set heights or positions.")

    def _widening(self, engine: Engine) -> float:
        """How much wider than our own the GM's CSS sets text."""
        anchors = engine.lay_out(self.writer.probe(_SAMPLE)).pages[0].anchors
        widths = [
            (anchors[name][2] - anchors[name][0]) * POINTS_PER_PIXEL for name in ("cell", "note") if name in anchors
        ]
        ratio: float = max(widths, default=0.0) / (10 * metrics.width(_SAMPLE))
        return 1.0 if ratio < 1.005 else ratio * 1.04


def _growth(plan: Plan, document: Any) -> dict[str, float]:
    """For each entry that came out taller than its place, by how many times its measured height."""
    if len(document.pages) != len(plan.pages):
        raise InputError("Your CSS changes the size of the pages, or where they break. Leave those to the layout.")
    growth: dict[str, float] = {}
    for number, (page, laid_out) in enumerate(zip(plan.pages, document.pages, strict=True)):
        for place, placed in enumerate(page.placed):
            _, top, _, bottom = laid_out.anchors.get(f"b{number}-{place}", (0, 0, 0, 0))
            over = (bottom - top) * POINTS_PER_PIXEL - placed.height
            if over > _TOLERANCE:
                key = placed.shape.block.key
                growth[key] = max(growth.get(key, 1.0), 1 + over / placed.shape.height)
    return growth


def _corrected(measure: Measure, growth: dict[str, float], plan: Plan, rounds: int) -> Measure:
    """Each round allows a little more than was seen, since the next plan may give a block another shape."""
    usual = measure.taller.get("", 1.0)
    taller = measure.taller | {key: measure.taller.get(key, usual) * by * 1.02**rounds for key, by in growth.items()}
    if 2 * len(growth) > len({placed.shape.block.key for page in plan.pages for placed in page.placed}):
        taller[""] = usual * median(growth.values()) * 1.05
    return Measure(measure.wider, taller)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Layout makes millions of objects that all stay alive; searching them for cycles takes a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
