"""The Print view's moves and edits, without a page."""

from dataclasses import replace

import pytest

from gmkit.dashboards.print import edits
from gmkit.dashboards.print.sketch import Place, Sketch
from gmkit.dashboards.print.worker import Job, render
from gmkit.printing.engine import NoEngineError
from gmkit.printing.layout import Item, Layout
from gmkit.printing.measure import Measure
from gmkit.printing.paper import MM
from gmkit.printing.screen import plan_screen
from gmkit.printing.source import Source
from tests.printing.made_up import long_table

STACKED = Layout(
    "sr4",
    panels=2,
    tables=tuple(long_table(rows, title, ("1",)) for rows, title in ((3, "A"), (6, "B"), (4, "C"))),
    entries=tuple(Item(key, panel=1, column=3, span=1) for key in "abc"),
)


def order(plan):
    return "".join(placed.shape.block.key for placed in sorted(plan.pages[0].placed, key=lambda placed: placed.y))


@pytest.mark.parametrize(("key", "direction", "after"), [("c", "up", "acb"), ("b", "up", "bac"), ("a", "down", "bac")])
def test_an_arrow_key_takes_an_entry_past_its_neighbour(key, direction, after):
    plan = plan_screen(Source(STACKED), Measure())
    assert order(plan) == "abc"
    sketch = Sketch(plan)
    slot = sketch.find(key, "gm")
    sketch.move(slot, sketch.nudged(slot, direction))
    layout = edits.with_item(STACKED, Item(key, 1, 3, 1, slot.top / MM))
    assert order(plan_screen(Source(layout), Measure())) == after


def test_an_entry_goes_on_to_the_next_panel_but_never_off_the_screen():
    sketch = Sketch(plan_screen(Source(STACKED), Measure()))
    slot = sketch.find("a", "gm")
    assert sketch.nudged(slot, "right") == Place(2, 0, 0)
    sketch.move(slot, Place(2, 9, 5000))
    assert (slot.column, slot.top + slot.height) == (2, pytest.approx(sketch.page(2, "gm").areas.body.height))
    assert sketch.nudged(slot, "right").panel == 2


@pytest.mark.parametrize(
    "typed",
    [
        "Who | Cost\nCop | 200\n\nClerk",
        "Who\tCost\r\nCop\t200\r\nClerk\t",
        "| Who | Cost |\n|---|--:|\n|Cop|200|\n|Clerk||",
    ],
)
def test_a_table_reads_as_typed_or_pasted(typed):
    (table,) = edits.with_table(Layout(), None, "Bribes", "", typed, "").tables
    assert (table.columns, table.rows) == (("Who", "Cost"), (("Cop", "200"), ("Clerk", "")))


def test_without_pango_or_a_browser_the_view_gets_html_and_advice(monkeypatch):
    def no_engine():
        raise NoEngineError()

    monkeypatch.setattr("gmkit.printing.printer.open_engine", no_engine)
    news = []
    render(Job("screen", replace(STACKED, panels=1), (), ()), news.append)
    assert news[-1].data.startswith(b"<!DOCTYPE html>")
    assert "apt install" in news[-1].notes[0]
    assert not news[-1].is_pdf
