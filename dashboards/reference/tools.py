"""The commands of every panel that shows entries: pin, roll, and show to the players."""

from typing import Any

from gmkit.campaign import showing
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.kit.entries import entry_data
from gmkit.dashboards.session import Session
from gmkit.reference import Entry
from gmkit.reference.rollable import rollable


class EntryPanel(Panel[Session]):
    def __init__(self, session: Session, classes: str = "") -> None:
        self._entries: dict[str, tuple[Entry, dict[str, Any]]] = {}
        self._rolled: dict[str, int] = {}
        super().__init__(session, classes)

    def entry(self, entry: Entry) -> dict[str, Any]:
        if entry.id not in self._entries or self._entries[entry.id][0] is not entry:
            table = rollable(entry)
            self._entries[entry.id] = (entry, {**entry_data(entry, self.session.rules), "dice": table and table.dice})
        rolled = {"rolled": [self._rolled[entry.id]]} if entry.id in self._rolled else {}
        return self._entries[entry.id][1] | rolled

    def pins(self) -> list[str]:
        return list(self.session.setting(self._pins_key(), []))

    @command
    def pin(self, entry: str, on: bool) -> None:
        others = [pin for pin in self.pins() if pin != entry]
        self.session.save(self._pins_key(), [*others, entry] if on else others)
        if self.session.looked_up and self.session.looked_up[0] == entry:
            self.session.looked_up = None

    @command
    def roll_table(self, entry: str) -> None:
        table = self.session.rules.table(entry)
        if dice := rollable(table):
            roll, row, text = dice.roll()
            line = f"{table.title}, {dice.dice} = {roll.total}: {text}"
            with self.session.action(f"Roll on {table.title}") as change:
                change.log(line)
            self._rolled = {entry: row}
            self.session.toast(line)

    @command
    def show_players(self, entry: str) -> None:
        title = self.session.rules.table(entry).title
        with self.session.action(f"Show {title}") as change:
            showing.show_entry(change, entry)
        self.session.toast(f"The players' view shows {title}.", undo=True)

    def _pins_key(self) -> str:
        return f"pins.{self.session.campaign.state.system}"
