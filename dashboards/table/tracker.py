"""The left column: everyone in order, the add box and typed damage."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmkit.campaign.fight import applying, npcs, roster, tracker
from gmkit.campaign.fight.board import Place, board
from gmkit.campaign.rolling import showing
from gmkit.campaign.state import State
from gmkit.campaign.storage.samples import create_sample
from gmkit.campaign.time import downtime
from gmkit.dashboards.kit import Panel, command, query
from gmkit.dashboards.launcher.places import campaigns_folder
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.table_state import TableState
from gmkit.errors import InputError
from gmkit.rules import ACTOR, Until

_LEAST_DIGITS_IN_A_BLOCK = 5


class FightPanel(Panel[Session]):
    """The commands on combatants that the tracker, the stat block and the key bar share."""

    def __init__(self, table: TableState, classes: str = "") -> None:
        self.table = table
        super().__init__(table.session, classes)

    def names(self, ids: Sequence[str]) -> str:
        names = [tracker.combatant(self.table.fight, each).name for each in ids]
        return ", ".join(names) if len(names) < 4 else f"{len(names)} combatants"

    @command
    def open_sheet(self, who: str) -> None:
        self.table.sheet = "" if who == self.table.sheet else who

    @command
    def act(self, who: str, name: str) -> None:
        with self.session.action(f"{self.names([who])}: {name}") as change:
            applying.act(change, who, name)

    @command
    def set_initiative(self, scores: dict[str, str]) -> None:
        with self.session.action("Initiative") as change:
            tracker.set_initiative(change, scores)

    @command
    def set_track(self, who: str, track: str, filled: int) -> None:
        with self.session.action(f"Damage to {self.names([who])}") as change:
            applying.set_track(change, who, track, filled)

    @command
    def set_condition(self, ids: list[str], name: str, until: Until | None = None, times: int = 1) -> None:
        with self.session.action(f"Condition: {name}") as change:
            applying.set_condition(change, ids, name, until, times)

    @command
    def clear_mark(self, who: str, key: str) -> None:
        with self.session.action("End a condition") as change:
            applying.clear_mark(change, who, key)

    @command
    def hide(self, ids: list[str], hidden: bool) -> None:
        with self.session.action(f"{'Hide' if hidden else 'Reveal'} {self.names(ids)}") as change:
            showing.hide(change, ids, hidden)

    @command
    def group(self, ids: list[str], together: bool) -> None:
        with self.session.action(f"{'Group' if together else 'Ungroup'} {self.names(ids)}") as change:
            roster.group(change, ids, together)

    @command
    def remove(self, ids: list[str]) -> None:
        names = self.names(ids)
        with self.session.action(f"Remove {names}") as change:
            roster.remove(change, ids)
        self.session.toast(f"Removed {names}.", undo=True)


class Tracker(FightPanel):
    script = Path(__file__).with_name("tracker.js")
    _drawn: tuple[State, dict[str, Any]] | None = None

    def draw(self) -> dict[str, Any]:
        state, calculator = self.table.state, self.table.calculator
        if not self._drawn or self._drawn[0] is not state:
            self._drawn = (state, _board(state))
        actor, targets = self.table.picked()
        return self._drawn[1] | {
            "actor": actor if ACTOR in calculator.roles else "",
            "targets": targets,
            "aiming": calculator.takes_targets,
            "sheet": self.table.sheet,
        }

    @command
    def next(self) -> None:
        with self.session.action("Next") as change:
            tracker.advance(change)
        for line in change.lines:
            if line.startswith(tracker.STILL_DUE):
                self.session.toast(line, undo=True)

    @command
    def give_stat(self, who: str, stat: str, text: str) -> None:
        """One of the figures that the order asks for."""
        with self.session.action(f"Edit {self.names([who])}") as change:
            roster.edit(change, who, {"stats": tracker.combatant(change.game.fight, who).stats | {stat: text}})

    @command
    def add(self, text: str, hidden: bool = False) -> None:
        if not self._add_stat_blocks(text, hidden):
            with self.session.action(f"Add {text.strip()[:40]}") as change:
                roster.add(change, text, hidden=hidden)
        self.tell("added", text)

    @query
    def offer(self, text: str) -> None:
        self.tell("offered", npcs.library_names(self.session.rules, text))

    def _add_stat_blocks(self, text: str, hidden: bool) -> bool:
        """Whether the text was stat blocks. They join the fight, and are kept as the GM's own NPCs."""
        if sum(map(str.isdigit, text)) < _LEAST_DIGITS_IN_A_BLOCK:
            return False
        from gmkit.campaign.party import cast, staging

        pasted = cast.read_pasted(text, self.session.rules)
        if pasted:
            with self.session.action(f"Add {pasted[0].combatant.name}") as change:
                cast.keep(change, [each.combatant for each in pasted])
                joined = [staging.bring_to_fight(change, each.combatant, hidden=hidden) for each in pasted]
            doubts = [f"{each.combatant.name}: {doubt}" for each in pasted for doubt in each.unread]
            self.table.sheet = joined[0][0].id
            if doubts:
                self.session.toast(" ".join(doubts), undo=True)
        return bool(pasted)

    @command
    def click(self, who: str, several: bool = False) -> None:
        self.table.click(who, several=several)

    @command
    def step_target(self, by: int) -> None:
        (actor, targets), aiming = self.table.picked(), self.table.calculator.takes_targets
        ids = [row["id"] for row in self.draw()["rows"] if not (aiming and row["id"] == actor)]
        if ids:
            at = ids.index(targets[-1]) + by if targets and targets[-1] in ids else min(0, by)
            self.table.pick(actor, [])
            self.table.click(ids[at % len(ids)], several=False)

    @command
    def clear_targets(self) -> None:
        """Escape first closes a stat block."""
        if self.table.sheet:
            self.table.sheet = ""
        else:
            self.table.pick(self.table.picked()[0], [])

    @command
    def edit_picked(self) -> None:
        self.open_sheet("".join(self._meant()[:1]))

    @command
    def harm(self, text: str) -> None:
        ids = self._meant()
        if not ids:
            raise InputError("Click who takes it first. Shift-click picks several.")
        with self.session.action(f"{text.strip()[:20]} to {self.names(ids)}") as change:
            applying.harm(change, ids, text)
        self.tell("harmed", text)

    @command
    def open_sample(self) -> None:
        self.session.switch_campaign(create_sample(self.table.state.system, campaigns_folder()))
        self.session.toast("This is a sample campaign. The Campaign tab leads back to your own.")

    @command
    def cancel_timer(self, timer: str) -> None:
        with self.session.action("Cancel a timer") as change:
            tracker.cancel_timer(change, timer)

    @command
    def end_fight(self) -> None:
        with self.session.action("End the fight") as change:
            downtime.end_fight(change)
        self.session.toast("The fight is over. The party stays, with its wounds.", undo=True)

    def _meant(self) -> list[str]:
        """Those who are picked, or else the one whose turn it is."""
        acting = tracker.acting(self.table.fight)
        return self.table.picked()[1] or ([acting.id] if acting else [])


def _board(state: State) -> dict[str, Any]:
    shown, fight = board(state), state.game.fight
    groups = list(dict.fromkeys(each.group for each in fight.combatants if each.group))
    now = fight.current.who if fight.current else ""
    round_name = state.ruleset().referee.round_name
    rows = [_row(place, groups) for place in shown.places]
    return {
        "heading": shown.heading,
        "started": fight.round > 0,
        "rows": rows,
        "timers": [
            {"id": each.id, "label": each.label, "when": f"{round_name} {each.round}", "current": each.id == now}
            for each in shown.timers
        ],
        "awaited": [row for each in shown.awaited for row in rows if row["id"] == each.id],
        "npcs": npcs.npc_names(state),
    }


def _row(place: Place, groups: list[str]) -> dict[str, Any]:
    each = place.combatant
    return {
        "id": each.id,
        "name": each.name,
        "player": each.player,
        "side": each.side,
        "hidden": each.hidden,
        "questions": list(place.questions.items()),
        "offers": [[action.name, action.label] for action in place.actions if action.with_initiative],
        "group": groups.index(each.group) + 1 if each.group else 0,
        "score": place.score,
        "current": place.is_current,
        "slots": [place.slots, place.slots_left],
        "state": place.status.state,
        "modifier": place.status.modifier,
        "tracks": [track._asdict() for track in place.tracks],
        "conditions": list(place.conditions.values()),
    }
