"""The table editor. Every change is kept under one of the GM's own house rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gmkit.campaign.change import Change
from gmkit.campaign.house_rules import own_rules
from gmkit.dashboards.house_rules.selection import EDIT, RULE, HousePanel
from gmkit.dashboards.kit import command
from gmkit.dashboards.kit.entries import rule_title
from gmkit.errors import GmkitError
from gmkit.reference import Entry, Override, PackRule, changed_by, is_unconfirmed
from gmkit.reference.entry import as_written, is_section
from gmkit.rules.compare import switch_title
from gmkit.text import slug

_FIRST_NAME = "My changes"


class Editor(HousePanel):
    script = Path(__file__).with_name("editor.js")
    classes = "gm-card gm-house-editor"

    def draw(self) -> dict[str, Any]:
        if self.selection.mode != EDIT:
            return {}
        entries, rule, table = self.session.rules.entries, self._rule(), self._table()
        return {
            "rules": [[each.id, each.title] for each in own_rules.own_rules(self.session.campaign.state)],
            "rule": rule and {"id": rule.id, "title": rule.title, "summary": rule.summary, "author": rule.author},
            "changes": _changes(rule, entries) if rule else [],
            "tables": [[e.id, f"{e.subject}: {e.title}"] for e in entries.values() if e.columns or e.id != e.rule],
            "table": {
                "id": table.id,
                "columns": list(table.columns),
                "rows": [[self._cell(cell) for cell in (row[:1] if is_section(row) else row)] for row in table.rows],
                "steps": [self._cell(text) for text in table.steps],
                "notes": [self._cell(text) for text in table.notes],
                "unconfirmed": any(map(is_unconfirmed, table.texts())),
            },
        }

    def _cell(self, text: str) -> dict[str, Any]:
        rule = rule_title(changed_by(text), self.session.rules)
        return {"text": str(as_written(text)), "rule": rule, "unconfirmed": is_unconfirmed(text)}

    def _rule(self) -> PackRule | None:
        """A rule that was received is edited only where the GM has chosen it."""
        state = self.session.campaign.state
        chosen = [rule for rule in own_rules.own_rules(state) if rule.id == self.selection.get("editing")]
        return next(iter(chosen or own_rules.written_here(state)[::-1]), None)

    def _table(self) -> Entry:
        entries = self.session.rules.entries
        return entries.get(self.selection.get("table")) or next(entry for entry in entries.values() if entry.columns)

    @contextmanager
    def _editing(self, label: str) -> Iterator[tuple[Change, str]]:
        """An action, and the rule that its change goes under; the first change makes one."""
        rule = self._rule()
        try:
            with self.session.action(label) as change:
                yield change, rule.id if rule else own_rules.new_rule(change, _FIRST_NAME)
        except GmkitError:
            self.tell("refused")  # the page then shows the old value again
            raise

    @command
    def choose(self, rule: str = "", table: str = "") -> None:
        self.selection.set(**({"editing": rule} if rule else {"table": table}))

    @command
    def describe(self, title: str, summary: str, author: str) -> None:
        with self._editing("Describe a house rule") as (change, rule):
            own_rules.describe_rule(change, rule, title, summary, author)

    @command
    def set_cell(self, row: int, column: int, text: str) -> None:
        with self._editing("Change a cell") as (change, rule):
            own_rules.set_cell(change, rule, self._table().id, row, column, text)

    @command
    def add_row(self, cells: list[str], after: int | None = None) -> None:
        with self._editing("Add a row") as (change, rule):
            own_rules.add_row(change, rule, self._table().id, cells, after)
        self.tell("added")

    @command
    def remove_row(self, row: int) -> None:
        with self._editing("Remove a row") as (change, rule):
            own_rules.remove_row(change, rule, self._table().id, row)

    @command
    def set_step(self, place: int, text: str) -> None:
        with self._editing("Change a step") as (change, rule):
            own_rules.set_step(change, rule, self._table().id, place, text)

    @command
    def set_note(self, place: int, text: str) -> None:
        with self._editing("Change a note") as (change, rule):
            own_rules.set_note(change, rule, self._table().id, place, text)

    @command
    def add_note(self, note: str) -> None:
        with self._editing("Add a note") as (change, rule):
            own_rules.add_note(change, rule, self._table().id, note)

    @command
    def add_table(self, title: str, columns: str) -> None:
        with self._editing("Add a table") as (change, rule):
            table = own_rules.add_table(change, rule, title, columns.split(","))
        self.selection.set(table=table)
        self.tell("added")

    @command
    def take_back(self, place: int) -> None:
        with self._editing("Take back a change") as (change, rule):
            own_rules.take_back(change, rule, place)

    @command
    def confirm(self) -> None:
        with self.session.action("Confirm a table") as change:
            own_rules.confirm(change, self._table().id)

    @command
    def delete(self) -> None:
        with self._editing("Delete a house rule") as (change, rule):
            own_rules.delete_rule(change, rule)
        self.session.toast("House rule deleted.", undo=True)

    @command
    def show(self, rule: str) -> None:
        self.selection.set(mode=RULE, rule=rule, example=None)

    @command
    def share(self, rule: str) -> None:
        text = own_rules.shared_text(self.session.campaign.state, rule)
        self.session.download(
            f"{slug(switch_title(self.session.rules, rule)) or 'rule'}.toml", text.encode(), "application/toml"
        )


def _changes(rule: PackRule, entries: dict[str, Entry]) -> list[str]:
    return [f"New table: {entry.title}" for entry in rule.entries] + [_told(each, entries) for each in rule.overrides]


def _told(change: Override, entries: dict[str, Entry]) -> str:
    parts = [f"{change.row}, {column} is {text or 'blank'}" for column, text in change.cells]
    parts += [f"adds {change.add[0]}"] if change.add else []
    parts += [f"drops {change.row}"] if change.remove else []
    parts += ["its steps"] if change.steps is not None else []
    parts += ["its notes"] if change.notes is not None or change.note else []
    return (
        f"{entries[change.table].title if change.table in entries else change.table}: {'; '.join(parts) or 'confirmed'}"
    )
