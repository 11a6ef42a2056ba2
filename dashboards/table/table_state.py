"""What the Table view's panels share: which calculator is open, who acts on whom, and how that follows the turn."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from gmkit.campaign.change import Change
from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.state import State
from gmkit.dashboards.calculator.open_calculator import OpenCalculator
from gmkit.dashboards.session import Session
from gmkit.rules import ACTOR, Calculator, Due, Fight


class TableState(OpenCalculator):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.campaign.state, "")
        self.session = session
        self.sheet = ""
        """The id of the combatant whose stat block is open."""
        self._applied = dict(self.state.game.applied)

    @property
    def state(self) -> State:
        return self.session.campaign.state

    @property
    def fight(self) -> Fight:
        return self.state.game.fight

    @property
    def name(self) -> str:
        calculators, saved = self.session.rules.calculators, self.session.setting(f"calculator.{self.state.system}")
        return str(saved if saved in calculators else next(iter(calculators)))

    @property
    def calculator(self) -> Calculator[Any, Any]:
        return self.session.rules.calculator(self.name)

    def begin(self, label: str, *, amends: str = "") -> AbstractContextManager[Change]:
        return self.session.action(label, amends=amends)

    def picked(self) -> tuple[str, list[str]]:
        """The ids of the actor and the targets, as far as they are still in the fight."""
        draft, fight = self.roll().draft, self.fight
        return draft.actor if fight.find(draft.actor) else "", [each for each in draft.targets if fight.find(each)]

    def pick(self, actor: str, targets: Sequence[str]) -> None:
        with self.editing() as draft:
            entering.pick(self.state, draft, actor, targets)

    def click(self, who: str, *, several: bool) -> None:
        """A click in the tracker picks a target; in a calculator that has none, it picks who rolls."""
        (actor, targets), calculator = self.picked(), self.calculator
        if not (several or calculator.targets):
            targets = [who]
        elif who in targets:
            targets.remove(who)
        else:
            targets.append(who)
        if ACTOR in calculator.roles and not calculator.takes_targets and targets:
            actor = targets[0]
        self.pick(actor, targets)

    def open(self, name: str, actor: str | None = None, targets: Sequence[str] | None = None) -> None:
        """Those who are picked come along, unless others are named."""
        was_actor, was_targets = self.picked()
        calculator = self.session.rules.calculator(name)
        if was_actor in was_targets and calculator.takes_targets:
            acting = tracker.acting(self.fight)
            was_actor = acting.id if acting else was_actor
            was_targets = [each for each in was_targets if each != was_actor]
        self._switch_to(calculator.name)
        self.pick(was_actor if actor is None else actor, was_targets if targets is None else targets)

    def open_due(self, due: Due) -> None:
        self._switch_to(self.session.rules.calculator(due.calculator).name)
        self.replace_draft(entering.for_due(self.state, due))

    def open_with(
        self, name: str, inputs: Mapping[str, object], actor: str | None, targets: Sequence[str] | None
    ) -> None:
        for due in self.state.game.due:
            if (due.calculator, dict(due.inputs), due.who) == (name, inputs, actor):
                self.open_due(due)
                return
        self.open(name, actor, targets)
        if inputs:
            self.start_from(inputs)

    def apply(self, *, carry_on: bool = False) -> None:
        """After a roll that was due, or a group's last, the turn's own calculator is back."""
        draft = self.draft()
        super().apply(carry_on=carry_on)
        acting = tracker.acting(self.fight)
        by_a_companion = draft.actor in self.fight.alongside and not draft.queue
        if acting and not carry_on and (draft.due or by_a_companion):
            self.open(rolls.opening_calculator(self.session.rules, acting), acting.id, [])

    def settle(self) -> None:
        """Before the view is drawn: follow the turn, an undone Apply, and what another view asked for."""
        session = self.session
        if not session.following:  # the tab that acted has seen to it
            self._follow_turn()
            self._follow_undo()
        self._applied = dict(self.state.game.applied)
        if session.opening:
            opening, session.opening = session.opening, None
            self.open_with(*opening)

    def _switch_to(self, name: str) -> None:
        self.session.save(f"calculator.{self.state.system}", name)

    def _follow_turn(self) -> None:
        fight, key, rules = self.fight, f"turn.{self.state.system}", self.session.rules
        if tracker.turn_name(fight) == self.session.setting(key):
            return
        self.session.save(key, tracker.turn_name(fight))
        if acting := tracker.acting(fight):
            self.open(rolls.opening_calculator(rules, acting), acting.id, [])
            return
        for due in tracker.due_this_turn(fight, self.state.game.due):
            if due.calculator in rules.calculators:
                self.open_due(due)

    def _follow_undo(self) -> None:
        """The roll comes back with its dice, to be mended and applied again."""
        for name, last in self._applied.items():
            undone = self.state.game.applied.get(name) != last and name in self.session.rules.calculators
            if undone and self.stored_roll(name).as_of(self.state).id == last:
                self._switch_to(name)
