"""The commands of every panel that shows entries."""

from typing import Any

from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.kit.entries import entry_data
from gmkit.dashboards.session import Session
from gmkit.reference import Entry


class EntryPanel(Panel[Session]):
    def entry(self, entry: Entry) -> dict[str, Any]:
        return entry_data(entry, self.session.rules)

    def pins(self) -> list[str]:
        return list(self.session.setting(self._pins_key(), []))

    @command
    def pin(self, entry: str, on: bool) -> None:
        others = [pin for pin in self.pins() if pin != entry]
        self.session.save(self._pins_key(), [*others, entry] if on else others)

    def _pins_key(self) -> str:
        return f"pins.{self.session.campaign.state.system}"
