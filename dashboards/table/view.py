"""The Table view: the tracker, the calculator and the side column, which share one `TableState`."""

from typing import Any

from gmkit.dashboards.forecast.in_tracker import TacticsLine
from gmkit.dashboards.kit import box
from gmkit.dashboards.run.beside import SceneBeside
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.calculator import calculator_column
from gmkit.dashboards.table.keybar import KeyBar
from gmkit.dashboards.table.network import NetworkMap
from gmkit.dashboards.table.scene import Scene
from gmkit.dashboards.table.sheet import StatBlock
from gmkit.dashboards.table.side import Side
from gmkit.dashboards.table.table_state import TableState
from gmkit.dashboards.table.tracker import Tracker


def build(session: Session) -> Any:
    table = TableState(session)
    table.settle()
    session.watch(table.settle)
    return box(
        "gm-table-view",
        box(
            "gm-card gm-left-column",
            Tracker(table, "gm-tracker"),
            TacticsLine(session, "gm-tactics"),
            Scene(table, "gm-scene"),
        ),
        calculator_column(table),
        box(
            "gm-right-column",
            SceneBeside(session, "run-beside"),
            NetworkMap(table, "gm-net"),
            Side(table),
            StatBlock(table, "gm-sheet-holder"),
        ),
        KeyBar(table, "gm-bottom"),
    )
