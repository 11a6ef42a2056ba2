"""The address of the players' view, and what it shows."""

from pathlib import Path
from typing import Any

from gmkit.campaign.rolling import showing
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.players import qr_code
from gmkit.dashboards.session import Session


class Players(Panel[Session]):
    script = Path(__file__).with_name("players.js")

    def draw(self) -> dict[str, Any]:
        address, *others = self.session.players_addresses or [""]
        state = self.session.campaign.state
        shown, entries = state.game.shown, self.session.rules.entries
        return {
            "address": address,
            "others": others,
            "lan": self.session.lan,
            "qr": qr_code(address) if address and not address.startswith("http://127.") else "",
            "shown": shown and (entries[shown.entry].title if shown.entry in entries else shown.title),
            "entries": [[entry.id, entry.title] for entry in entries.values()],
        }

    @command
    def open_to_phones(self, wanted: bool) -> None:
        self.session.open_to_phones(wanted)

    @command
    def show(self, entry: str) -> None:
        with self.session.action("Show the players") as change:
            if entry:
                showing.show_entry(change, entry)
            else:
                showing.show_nothing(change)
