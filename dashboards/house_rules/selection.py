"""What the House rules view has open. It is a setting of the campaign, for each game."""

from typing import Any

from gmkit.campaign.house_rules import switches
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session
from gmkit.rules import HouseRule
from gmkit.rules.compare import switch_title

RULE, PACK, COMPARE, EDIT = "rule", "pack", "compare", "edit"


class Selection:
    def __init__(self, session: Session) -> None:
        self.session = session

    def get(self, key: str, default: Any = None) -> Any:
        return self._saved.get(key, default)

    def set(self, **values: Any) -> None:
        self.session.save(self._key, self._saved | values)

    @property
    def mode(self) -> str:
        return str(self.get("mode", RULE))

    @property
    def rule(self) -> HouseRule | None:
        offered = self.session.rules.offered
        return next((rule for rule in offered if rule.id == self.get("rule")), offered[0] if offered else None)

    @property
    def _saved(self) -> dict[str, Any]:
        saved = self.session.setting(self._key)
        return saved if isinstance(saved, dict) else {}

    @property
    def _key(self) -> str:
        return f"house-rules:{self.session.campaign.state.system}"


class HousePanel(Panel[Session]):
    classes = "gm-card"

    def __init__(self, session: Session, selection: Selection) -> None:
        self.selection = selection
        super().__init__(session, self.classes)

    @command
    def switch(self, name: str, on: bool) -> None:
        with self.session.action(f"Switch {switch_title(self.session.rules, name)} {'on' if on else 'off'}") as change:
            told = switches.switch(change, name, on)
        if told:
            self.session.toast(" ".join(told), undo=True)

    @command
    def switch_with_needs(self, name: str) -> None:
        rules = self.session.rules
        needed = [other.id for rule in rules.offered if rule.id == name for other in rules.needs(rule)]
        with self.session.action(f"Switch {switch_title(rules, name)} on") as change:
            told = [sentence for each in (*needed, name) for sentence in switches.switch(change, each, True)]
        if told:
            self.session.toast(" ".join(told), undo=True)
