"""One house rule: what it says, our rulings, how it meets the others, and the tables that it changes."""

from pathlib import Path
from typing import Any

from gmkit.campaign.house_rules import own_rules
from gmkit.dashboards.house_rules.changes import changes_of, missing_needs, with_rule
from gmkit.dashboards.house_rules.selection import EDIT, RULE, HousePanel
from gmkit.dashboards.kit import command
from gmkit.dashboards.kit.entries import entry_data
from gmkit.reference.reading import has_text
from gmkit.rules.examples import telling_example
from gmkit.rules.ruleset import clash


class RulePage(HousePanel):
    script = Path(__file__).with_name("rule.js")
    classes = "gm-card gm-house-rule"

    def draw(self) -> dict[str, Any]:
        rules, rule = self.session.rules, self.selection.rule
        if rule is None or self.selection.mode != RULE:
            return {}
        with_it = with_rule(rules, rule)
        changed = {override.table for override in rule.pack.overrides}
        tables = [e for e in with_it.entries.values() if e.id != rule.id and (e.rule == rule.id or e.id in changed)]
        summary, *details = with_it.table(rule.id).notes
        tables = list(filter(has_text, tables))
        others = {other.id: other for other in rules.offered}
        meetings = dict(rule.meets) | {
            other.id: other.meets[rule.id] for other in rules.offered if rule.id in other.meets
        }
        return {
            "id": rule.id,
            "title": rule.title,
            "on": rule in rules.on,
            "author": rule.author,
            "link": rule.link if "://" in rule.link or not rule.link else f"https://{rule.link}",
            "summary": summary,
            "details": details[: len(rule.details)],
            "needs": [other.title for other in missing_needs(rules, rule)],
            "changes": changes_of(with_it, rule.id),
            "hints": list(rule.hints),
            "rulings": list(rule.rulings),
            "excludes": [other.title for other in rules.offered if clash(rule, other)],
            "meets": [
                {"title": others[key].title, "text": text, "now": rule in rules.on and others[key] in rules.on}
                for key, text in meetings.items()
                if key in others
            ],
            "calculators": [{"name": each.name, "title": each.title} for each in rule.calculators],
            "tables": [entry_data(entry, with_it) for entry in tables],
            "has_odds": telling_example(rules, rule) is not None,
            "own": any(own.id == rule.id for own in own_rules.own_rules(self.session.campaign.state)),
        }

    @command
    def open_calculator(self, name: str) -> None:
        self.session.open_calculator(name)

    @command
    def edit_table(self, rule: str, table: str) -> None:
        """A rule's tables are there only while it is on."""
        if table not in self.session.rules.entries:
            self.switch(rule, True)
        self.selection.set(mode=EDIT, table=table)

    @command
    def edit(self, rule: str) -> None:
        self.selection.set(mode=EDIT, editing=rule)
