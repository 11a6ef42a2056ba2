"""One combatant's stat block, with all that it has spent and suffered. Each edit is an action."""

from pathlib import Path
from typing import Any

from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, npcs, roster, tracker
from gmkit.campaign.fight.board import board
from gmkit.dashboards.kit import command
from gmkit.dashboards.run.block import BlockPanel
from gmkit.dashboards.table.tracker import FightPanel
from gmkit.errors import InputError
from gmkit.rules import Combatant
from gmkit.text import whole_number


class StatBlock(FightPanel, BlockPanel):
    script = Path(__file__).with_name("sheet.js")

    def draw(self) -> dict[str, Any]:
        each = self.table.fight.find(self.table.sheet)
        if each is None:
            self.table.sheet = ""
            return {}
        referee = self.session.rules.referee
        place = next(place for place in board(self.table.state).places if place.combatant.id == each.id)
        return {
            "who": {key: getattr(each, key) for key in ("id", "name", "player", "ally", "hidden", "kind", "group")},
            "kinds": list(referee.sheet().kinds),
            "block": self.block(each.id, each),
            "tracks": [track._asdict() for track in place.tracks],
            "resources": [resource._asdict() for resource in place.resources],
            "actions": [[action.name, action.label] for action in place.actions],
            "conditions": list(place.conditions.items()),
            "known_conditions": [condition.label for condition in referee.conditions()],
            "may_interrupt": bool(self.table.fight.current and not place.is_current),
            "round_name": referee.round_name.lower(),
        }

    @command
    def edit(self, who: str, changes: dict[str, Any]) -> None:
        with self.session.action(f"Edit {self.names([who])}") as change:
            roster.edit(change, who, changes)

    def character(self, change: Change, who: str) -> Combatant:
        return tracker.combatant(change.game.fight, who)

    @command
    def set_resource(self, who: str, key: str, left: str) -> None:
        with self.session.action(f"{self.names([who])}: {key}") as change:
            applying.set_resource(change, who, key, _number(left))

    @command
    def set_rounds(self, who: str, place: int, left: str) -> None:
        with self.session.action(f"{self.names([who])}: ammunition") as change:
            applying.set_rounds(change, who, place, _number(left))

    @command
    def give_turn(self, who: str) -> None:
        with self.session.action(f"{self.names([who])} acts now") as change:
            tracker.give_turn(change, who)

    @command
    def roll_initiative(self, who: str) -> None:
        with self.session.action(f"Initiative for {self.names([who])}") as change:
            tracker.roll_initiative(change, again=[who])

    @command
    def save_npc(self, who: str) -> None:
        with self.session.action(f"Save {self.names([who])} as an NPC") as change:
            npcs.save_npc(change, who)
        self.session.toast(f"The add box now knows {self.names([who])}.", undo=True)


def _number(text: str) -> int:
    number = whole_number(text)
    if number is None:
        raise InputError(f"'{text}' is not a whole number.")
    return number
