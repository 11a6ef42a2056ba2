"""One pack: the rules that it offers, what each changes and needs, and what is in force as soon as it is added."""

from pathlib import Path
from typing import TypedDict

from gmkit.dashboards.house_rules.changes import ChangeData, changes_of, missing_needs, with_rule
from gmkit.dashboards.house_rules.selection import PACK, RULE, HousePanel
from gmkit.dashboards.kit import command
from gmkit.errors import TableError
from gmkit.rules import HouseRule


class PackRuleData(TypedDict):
    id: str
    title: str
    summary: str
    author: str
    on: bool
    needs: list[str]
    tables: list[str]
    changes: list[ChangeData]
    problem: str


class PackData(TypedDict):
    name: str
    """Empty while no pack is open."""
    tables: list[str]
    changes: list[ChangeData]
    rules: list[PackRuleData]
    otherGames: list[str]


class PackPage(HousePanel):
    script = Path(__file__).with_name("pack.js")
    classes = "gm-card gm-house-pack"

    def draw(self) -> PackData:
        state, rules, name = self.session.campaign.state, self.session.rules, self.selection.get("pack")
        pack = dict(zip(state.packs, state.read_packs(), strict=True)).get(name)
        if self.selection.mode != PACK or pack is None:
            return {"name": "", "tables": [], "changes": [], "rules": [], "otherGames": []}
        ids = {rule.id for rule in pack.rules}
        systems = {part.system for parts in (pack.entries, pack.overrides, pack.rules) for part in parts}
        return {
            "name": name,
            "tables": [entry.title for entry in pack.entries if entry.system in ("", state.system)],
            "changes": changes_of(rules, pack.name),
            "rules": [self._rule(rule) for rule in rules.offered if rule.id in ids],
            "otherGames": sorted(systems - {"", state.system}),
        }

    def _rule(self, rule: HouseRule) -> PackRuleData:
        rules = self.session.rules
        try:
            changes, problem = changes_of(with_rule(rules, rule), rule.id), ""
        except TableError as error:
            changes, problem = [], str(error)
        return {
            "id": rule.id,
            "title": rule.title,
            "summary": "" if rule.summary == rule.title else rule.summary,
            "author": rule.author,
            "on": rule in rules.on,
            "needs": [other.title for other in missing_needs(rules, rule)],
            "tables": [entry.title for entry in rule.pack.entries],
            "changes": changes,
            "problem": problem,
        }

    @command
    def open_rule(self, rule: str) -> None:
        self.selection.set(mode=RULE, rule=rule, example=None)
