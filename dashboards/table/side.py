"""The right column: what was looked up, the run's grids, the pins and the log."""

from pathlib import Path
from typing import Any

from gmkit.campaign.rolling import showing
from gmkit.dashboards.calculator import drawing
from gmkit.dashboards.kit import command
from gmkit.dashboards.reference.tools import EntryPanel
from gmkit.dashboards.table.table_state import TableState

_LOG_LINES = 40
_LONGEST_LINE = 1000


class Side(EntryPanel):
    script = Path(__file__).with_name("side.js")

    def __init__(self, table: TableState) -> None:
        self.table = table
        self._log_lines = _LOG_LINES
        super().__init__(table.session, "gm-side")

    def draw(self) -> dict[str, Any]:
        session, entries = self.session, self.session.rules.entries
        looked_up, rows = session.looked_up or ("", ())
        pins, run = self.pins(), self.table.evaluation().run
        if any(name and name not in entries for name in (looked_up, *pins)):
            entries = {**entries, **session.findable()}
        used = [line for line in run.working if line.table] if run else []
        log = session.campaign.log(self._log_lines + 1)
        shown = self.table.state.game.shown
        return {
            "entries": [
                {
                    "entry": self.entry(entries[name]),
                    "looked_up": name == looked_up,
                    "rows": list(rows) if name == looked_up else [],
                    "cells": [[line.row, line.column] for line in used if line.table == name],
                }
                for name in dict.fromkeys([looked_up, *pins])
                if name in entries
            ],
            "figures": [drawing.figure(figure) for figure in run.figures] if run else [],
            "pins": pins,
            "log": [list(line) for line in reversed(log[-self._log_lines :])],
            "older": len(log) > self._log_lines,
            "names": [each.name for each in self.table.fight.combatants],
            "shown": shown and (entries[shown.entry].title if shown.entry in entries else shown.title),
        }

    @command
    def put_away(self, entry: str) -> None:
        """A pinned entry that was looked up goes back among the pins."""
        if self.session.looked_up and self.session.looked_up[0] == entry:
            self.session.looked_up = None

    @command
    def pick_row(self, figure: int, row: int) -> None:
        self.table.pick_row(figure, row)

    @command
    def write_log(self, text: str) -> None:
        with self.session.action("Write in the log") as change:
            change.log(" ".join(text.split())[:_LONGEST_LINE])

    @command
    def show_older(self) -> None:
        self._log_lines += 5 * _LOG_LINES

    @command
    def show_nothing(self) -> None:
        with self.session.action("Stop showing") as change:
            showing.show_nothing(change)
