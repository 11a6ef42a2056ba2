"""A reference entry as the data that `entry.js` draws."""

import re
from typing import TypedDict

from gmkit.reference import Entry, changed_by, is_unconfirmed
from gmkit.reference.entry import is_section
from gmkit.reference.reading import shown_columns, shown_rows, worded_cells
from gmkit.rules import Ruleset

_FIGURE = re.compile(r"[-+−×x<>≤≥]?\s*[0-9½¼].{0,9}|[-–—]?")


class MarkedText(TypedDict):
    text: str
    unconfirmed: bool
    rule: str


class EntryData(TypedDict):
    id: str
    title: str
    columns: list[str]
    figures: list[bool]
    """For each column, whether it holds figures."""
    rows: list[list[str | MarkedText]]
    shownRows: list[int]
    shownColumns: list[int]
    """The places of those that readers see; the others hold parameters."""
    steps: list[str | MarkedText]
    notes: list[str | MarkedText]
    picture: str
    rule: str
    credit: str


def entry_data(entry: Entry, rules: Ruleset | None = None) -> EntryData:
    """With `rules`, the marks of house rules give their titles in place of their ids."""
    rows, columns = shown_rows(entry), shown_columns(entry)
    entry = worded_cells(entry)
    body = [cells for cells in entry.rows if not is_section(cells)]
    width = max(map(len, (entry.columns, *entry.rows)))
    return {
        "shownRows": rows,
        "shownColumns": columns,
        "id": entry.id,
        "title": entry.title,
        "columns": list(entry.columns),
        "figures": [place > 0 and _holds_figures(body, place) for place in range(width)],
        "rows": [[_cell(cell, rules) for cell in (cells[:1] if is_section(cells) else cells)] for cells in entry.rows],
        "steps": [_cell(step, rules) for step in entry.steps],
        "notes": [_cell(note, rules) for note in entry.notes],
        "picture": entry.picture if entry.picture.startswith("data:image/") else "",
        "rule": rule_title(entry.rule, rules),
        "credit": entry.credit,
    }


def rule_title(rule_id: str | None, rules: Ruleset | None) -> str:
    on = rules.on if rules else ()
    return next(
        (f"{rule.title} ({rule.author})" if rule.author else rule.title for rule in on if rule.id == rule_id),
        rule_id or "",
    )


def _cell(text: str, rules: Ruleset | None) -> str | MarkedText:
    if not (is_unconfirmed(text) or changed_by(text)):
        return str(text)
    return {"text": str(text), "unconfirmed": is_unconfirmed(text), "rule": rule_title(changed_by(text), rules)}


def _holds_figures(rows: list[tuple[str, ...]], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row)]
    return sum(bool(_FIGURE.fullmatch(cell)) for cell in cells) >= 0.7 * len(cells)
