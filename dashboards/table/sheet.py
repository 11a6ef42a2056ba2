"""One combatant's stat block, with all that it has spent and suffered. Each edit is an action."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from gmkit.campaign.fight import applying, npcs, roster, tracker
from gmkit.campaign.fight.board import board
from gmkit.dashboards.kit import command
from gmkit.dashboards.table.tracker import FightPanel
from gmkit.errors import InputError
from gmkit.text import pick, whole_number


class StatBlock(FightPanel):
    script = Path(__file__).with_name("sheet.js")

    def draw(self) -> dict[str, Any]:
        each = self.table.fight.find(self.table.sheet)
        if each is None:
            self.table.sheet = ""
            return {}
        referee = self.session.rules.referee
        place = next(place for place in board(self.table.state).places if place.combatant.id == each.id)
        sheet = referee.sheet()
        return {
            "who": {key: value for key, value in asdict(each).items() if key in ("id", "initiative", *roster.EDITABLE)},
            "sheet": {
                key: list(part.items()) if hasattr(part, "items") else list(part)
                for key, part in sheet._asdict().items()
            },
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

    @command
    def edit_one(self, who: str, part: str, key: str, value: str) -> None:
        """One of the stats, skills or traits; a blank value drops it."""
        whole = asdict(tracker.combatant(self.table.fight, who))[part] | {key: value}
        self.edit(who, {part: {name: each for name, each in whole.items() if str(each).strip()}})

    @command
    def set_weapon(self, who: str, place: int, figures: str | None = None, capacity: str | None = None) -> None:
        """`figures` are calculator inputs that it brings along: "damage=6P, ap=-1"."""
        weapons = [asdict(weapon) for weapon in tracker.combatant(self.table.fight, who).weapons]
        for weapon in weapons[place : place + 1]:
            if capacity is not None:
                weapon |= {"capacity": max(0, _number(capacity or "0")), "fired": 0}
            if figures is not None:
                weapon["figures"] = self._figures(figures)
        self.edit(who, {"weapons": weapons})

    def _figures(self, text: str) -> dict[str, str]:
        rules = self.session.rules
        inputs = [name for calculator in rules.calculators.values() for name in calculator.fields(rules)]
        pairs = [part.partition("=") for part in text.split(",") if part.strip()]
        for name, equals, _ in pairs:
            if not equals:
                raise InputError(f"'{name.strip()}' needs its name, as in damage={name.strip()}.")
        return {pick(name.strip(), inputs, "A weapon's figure"): value.strip() for name, _, value in pairs}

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
