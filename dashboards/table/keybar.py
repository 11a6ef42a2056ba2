"""The bottom line: the keys, and what the combatant whose turn it is has left and can do."""

from pathlib import Path
from typing import Any

from gmkit.campaign.fight import tracker
from gmkit.dashboards.kit import command
from gmkit.dashboards.table.tracker import FightPanel
from gmkit.errors import InputError


class KeyBar(FightPanel):
    script = Path(__file__).with_name("keybar.js")

    def draw(self) -> dict[str, Any]:
        fight = self.table.fight
        each = tracker.acting(fight)
        if each is None:
            return {}
        referee = self.session.rules.referee
        loaded = [weapon for weapon in each.weapons if weapon.capacity]
        in_hand = next((weapon for weapon in loaded if weapon.fired), loaded[0] if loaded else None)
        counts = [
            [resource.label, resource.left, resource.size] for resource in referee.resources(each) if resource.size
        ]
        ammunition = [["Ammo", in_hand.capacity - in_hand.fired, in_hand.capacity]] if in_hand else []
        actions = [[action.name, action.label, action.key.upper()] for action in referee.actions(fight, each)]
        return {"id": each.id, "name": each.name, "counts": counts + ammunition, "actions": actions}

    @command
    def quick_action(self, key: str, target: bool) -> None:
        """A quick action by its key, for the one whose turn it is, or for those who are picked."""
        fight, referee = self.table.fight, self.session.rules.referee
        acting = tracker.acting(fight)
        ids = self.table.picked()[1] if target else [acting.id] if acting else []
        if not ids:
            raise InputError("Click a combatant first." if target else "It is nobody's turn yet. Press N.")
        for who in ids:
            named = [
                each.name for each in referee.actions(fight, tracker.combatant(fight, who)) if each.key.lower() == key
            ]
            self.act(who, named[0] if named else key)
