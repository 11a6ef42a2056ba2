"""The Table view: the tracker, the calculator and the side column, which share one bench."""

from typing import Any

from gmkit.dashboards.kit import box
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.bench import TableBench
from gmkit.dashboards.table.calculator import calculator_column
from gmkit.dashboards.table.keybar import KeyBar
from gmkit.dashboards.table.scene import Scene
from gmkit.dashboards.table.sheet import StatBlock
from gmkit.dashboards.table.side import Side
from gmkit.dashboards.table.tracker import Tracker


def build(session: Session) -> Any:
    bench = TableBench(session)
    bench.settle()
    session.watch(bench.settle)
    return box(
        "gm-table-view",
        box("gm-card gm-left-column", Tracker(bench, "gm-tracker"), Scene(bench, "gm-scene")),
        calculator_column(bench),
        box("gm-right-column", Side(bench), StatBlock(bench, "gm-sheet-holder")),
        KeyBar(bench, "gm-bottom"),
    )
