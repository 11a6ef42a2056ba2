"""An imported table against a built-in one, cell by cell."""

from pathlib import Path
from typing import Any, Literal

from gmkit.dashboards.imports import adopting
from gmkit.dashboards.imports.work import Work, WorkPanel
from gmkit.dashboards.kit import command
from gmkit.errors import GmkitError
from gmkit.reference import Override, is_unconfirmed
from gmkit.reference.entry import is_section
from gmkit.reference.matching import Cell, Match, Pair, Place, changeable_rows, line_up
from gmkit.text import counted


class Comparing(WorkPanel):
    script = Path(__file__).with_name("comparing.js")

    def __init__(self, work: Work) -> None:
        self._tables: dict[object, str] = {}
        """The GM's own choice of table for an item."""
        self._compared: object = None
        self._match: Match | None = None
        self._taken: dict[Place, bool] = {}
        self._added: set[int] = set()
        self._ruled: dict[Place, adopting.Ruled] = {}
        self._problem = ""
        self._trying = False
        super().__init__(work, "imp-comparing")

    def draw(self) -> dict[str, Any]:
        item = self.work.chosen
        if not (item and item.kind == "table" and self.work.comparing):
            return {}
        game = self.session.rules.game
        self._follow()
        data = {
            "game": game.title,
            "tables": sorted(([e.id, e.title] for e in game.entries if e.rows), key=lambda e: e[1]),
        }
        return data | (self._comparison(self._match) if self._match else {"table": ""})

    @command
    def choose(self, table: str) -> None:
        self._tables[self._in_hand()] = table

    @command
    def pair(self, axis: Literal["rows", "columns"], ours: int, theirs: int | None, ticked: bool) -> None:
        if self._match:
            self._match, self._problem = self._match.paired(axis, ours, theirs, ticked), ""

    @command
    def take(self, row: int, column: int, on: bool) -> None:
        self._taken[row, column], self._problem = on, ""

    @command
    def add(self, row: int, on: bool) -> None:
        self._added, self._problem = (self._added | {row} if on else self._added - {row}), ""

    @command
    def adopt(self) -> None:
        if self._match is None or self._trying:
            return
        campaign, title = self.session.campaign, self._match.entry.title
        state, overrides, summary = campaign.state, self._overrides(self._match), self._summary(self._match)
        file = self.work.open_draft().file

        def attempt() -> str:
            try:
                adopting.try_out(state, overrides)
            except GmkitError as error:
                return f"Nothing was adopted. {error} Untick that cell, or mend it under Edit."
            return ""

        def done(problem: str) -> None:
            self._trying, self._problem = False, problem
            if overrides and not problem and campaign is self.session.campaign:
                with self.session.action(f"Adopt figures for {title}") as change:
                    change.state.packs = adopting.with_adopted(change.state.packs, overrides)
                    change.log(f"{title}, from {file}: {summary}.")
                self.session.toast(f"{title}: {summary}.", undo=True)

        self._trying = True
        self.session.background(attempt, done, lambda: setattr(self, "_trying", False))

    def _in_hand(self) -> object:
        draft = self.work.open_draft()
        return draft.pdf or draft.text, self.work.chosen and self.work.chosen.key, self.session.rules.game.id

    def _follow(self) -> None:
        """Line up afresh when either table has changed its rows or columns; a mended figure keeps the GM's ticks."""
        item, rules = self.work.chosen, adopting.book_rules(self.session.campaign.state)
        table = self._tables.get(self._in_hand(), self.work.match_of(item)) if item else ""
        if not (item and table):
            self._compared = self._match = None
            return
        match = line_up(item.entry, rules.entry(table))
        names = [tuple(cells[0] for cells in each.rows) for each in (match.entry, match.grid)]
        compared = (self._in_hand(), table, match.grid.columns, names)
        if self._match and compared == self._compared:
            match = match._replace(rows=self._match.rows, columns=self._match.columns)
        else:
            self._taken, self._added, self._problem = {}, set(), ""
        self._compared, self._match, self._ruled = compared, match, adopting.house_ruled(rules, match.entry)

    def _is_taken(self, cell: Cell) -> bool:
        """Only a plain change of figure, in a table read without doubts, is ticked for the GM."""
        doubted = self.work.chosen is not None and bool(self.work.chosen.found.doubts)
        usual = cell.verdict == "figure" and cell.place not in self._ruled and not (doubted or cell.queried)
        return cell.open and cell.verdict != "same" and self._taken.get(cell.place, usual)

    def _overrides(self, match: Match) -> tuple[Override, ...]:
        return match.overrides({cell.place for cell in match.cells() if self._is_taken(cell)}, self._added, self._ruled)

    def _summary(self, match: Match) -> str:
        overrides, taken = self._overrides(match), [cell.place for cell in match.cells() if self._is_taken(cell)]
        changed = len(taken)
        counts = (
            (sum(len(override.cells) for override in overrides) - changed, "cell", "confirmed"),
            (changed, "cell", "changed"),
            (sum(bool(override.add) for override in overrides), "row", "added"),
        )
        summary = ", ".join(f"{counted(number, what)} {how}" for number, what, how in counts if number)
        winners = {ruled.title for place in taken if (ruled := self._ruled.get(place)) and ruled.wins}
        return summary + "".join(f"; your rule {title} still wins while it is on" for title in sorted(winners))

    def _comparison(self, match: Match) -> dict[str, Any]:
        entry, grid = match.entry, match.grid
        cells = {cell.place: cell for cell in match.cells()}
        rows, columns = ({pair.ours: pair for pair in pairs} for pairs in (match.rows, match.columns))
        across = range(1, len(entry.columns))
        return {
            "table": entry.id,
            "turned": grid.turned,
            "corner": entry.columns[0],
            "columns": [_line(at, entry.columns[at], columns.get(at)) for at in across],
            "rows": [
                _line(row, entry.rows[row][0], rows.get(row))
                | {"cells": [self._cell(entry.rows[row][at], cells.get((row, at))) for at in across]}
                for row in changeable_rows(entry)
            ],
            "their_columns": [[at, name or f"Column {at + 1}"] for at, name in enumerate(grid.columns) if at],
            "their_rows": [[at, row[0]] for at, row in enumerate(grid.rows) if row[0] and not is_section(row)],
            "spare": [
                {"place": at, "cells": list(new or grid.rows[at]), "fits": bool(new), "added": at in self._added}
                for at, new in match.spare_rows().items()
            ],
            "same": sum(cell.verdict == "same" for cell in cells.values()),
            "different": sum(cell.verdict != "same" for cell in cells.values()),
            "summary": self._summary(match),
            "problem": self._problem,
            "trying": self._trying,
        }

    def _cell(self, ours: str, cell: Cell | None) -> dict[str, Any]:
        data = {"ours": str(ours), "unconfirmed": is_unconfirmed(ours)}
        if cell is None:
            return data
        ruled = self._ruled.get(cell.place)
        ticks = {"open": cell.open, "taken": self._is_taken(cell), "ruled": ruled and ruled._asdict()}
        return data | ticks | {"theirs": cell.theirs, "verdict": cell.verdict, "queried": cell.queried}


def _line(place: int, name: str, pair: Pair | None) -> dict[str, Any]:
    return {"name": str(name), **(pair._asdict() if pair else {"ours": place, "theirs": None})}
