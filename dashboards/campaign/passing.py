"""Passing time, and what falls due."""

from pathlib import Path
from typing import Any

from gmkit.campaign import downtime, party
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.text import whole_number

_RECENT_LINES = 8


class Passing(Panel[Session]):
    script = Path(__file__).with_name("passing.js")

    def draw(self) -> dict[str, Any]:
        state = self.session.campaign.state
        return {
            "day": state.game.day,
            "night": state.game.night,
            "due": [
                {"text": due.text, "rolls": bool(due.calculator), "asks": party.due_call(state, due)}
                for due in state.game.due
            ],
            "log": [line.text for line in self.session.campaign.log(_RECENT_LINES)],
        }

    @command
    def end_fight(self) -> None:
        with self.session.action("End fight") as change:
            downtime.end_fight(change)

    @command
    def new_night(self) -> None:
        with self.session.action("New game night") as change:
            downtime.new_night(change)

    @command
    def pass_days(self, days: str) -> None:
        number = whole_number(days)
        if number is None:
            raise InputError(f"'{days}' is not a whole number of days.")
        with self.session.action(f"Pass {number} days") as change:
            downtime.pass_days(change, number)

    @command
    def settle(self, place: int, answer: str = "") -> None:
        with self.session.action("Settle what is due") as change:
            party.settle(change, place, answer)

    @command
    def roll_all(self) -> None:
        with self.session.action("Roll all that is due") as change:
            left = party.settle_all(change)
        for reason in left:
            self.session.toast(reason, error=True)

    @command
    def dismiss(self, place: int) -> None:
        with self.session.action("Tick off") as change:
            downtime.dismiss(change, place)

    @command
    def open_due(self, place: int) -> None:
        due = downtime.due_at(self.session.campaign.state, place)
        self.session.open_calculator(due.calculator, dict(due.inputs), actor=due.who, targets=due.targets)
