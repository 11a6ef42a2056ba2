"""Passing time, and what falls due."""

from pathlib import Path
from typing import Any

from gmkit.campaign.rolling.answers import BETWEEN
from gmkit.campaign.time import downtime, dues
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.text import counted, whole_number

_RECENT_LINES = 10


class Passing(Panel[Session]):
    script = Path(__file__).with_name("passing.js")
    _heard: tuple[object, int, str] = (None, 0, "")
    """The state and place of what a player is rolling, and their answers so far."""

    def draw(self) -> dict[str, Any]:
        state = self.session.campaign.state
        return {
            "day": state.game.day,
            "night": state.game.night,
            "due": [
                {"text": due.text, "rolls": due.calculator in self.session.rules.calculators}
                | {"asks": dues.due_call(state, due, self._answers(place)), "so_far": self._answers(place)}
                for place, due in enumerate(state.game.due)
            ],
            "log": [line.text for line in self.session.campaign.log(_RECENT_LINES)],
        }

    def _answers(self, place: int) -> str:
        state, heard_at, answers = self._heard
        return answers if state is self.session.campaign.state and place == heard_at else ""

    @command
    def end_fight(self) -> None:
        with self.session.action("End fight") as change:
            downtime.end_fight(change)
        self.session.toast("The fight ends, and its NPCs leave.", undo=True)

    @command
    def new_night(self) -> None:
        with self.session.action("New game night") as change:
            downtime.new_night(change)

    @command
    def pass_days(self, days: str) -> None:
        number = whole_number(days)
        if number is None:
            raise InputError(f"'{days}' is not a whole number of days.")
        was_fighting = self.session.campaign.state.game.fight.round
        with self.session.action(f"Pass {counted(number, 'day')}") as change:
            downtime.pass_days(change, number)
        if was_fighting:
            self.session.toast("The fight ends as the days pass.", undo=True)

    @command
    def settle(self, place: int, answer: str = "") -> None:
        """An answer that leaves further rolls waits for them; without one, gmkit rolls what is left."""
        state = self.session.campaign.state
        answers = f"{BETWEEN} ".join(filter(None, (self._answers(place), answer.strip())))
        if answer.strip() and dues.due_call(state, downtime.due_at(state, place), answers):
            self._heard = (state, place, answers)
            return
        with self.session.action("Settle what is due") as change:
            dues.settle(change, place, answers)

    @command
    def roll_all(self) -> None:
        with self.session.action("Roll all that is due") as change:
            left = dues.settle_all(change)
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
