"""The Table view's calculator: which is open, who acts on whom, and how that follows the turn."""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from gmkit.campaign import bout, records, tracker
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
from gmkit.dashboards.calculator.bench import Bench
from gmkit.dashboards.session import Session
from gmkit.rules import ACTOR, TARGET, Calculator, Fight


def takes_targets(calculator: Calculator[Any, Any]) -> bool:
    return TARGET in calculator.roles or bool(calculator.targets)


class TableBench(Bench):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.campaign.state, "")
        self.session = session
        self.sheet = ""
        """The id of the combatant whose stat block is open."""
        self._applied: tuple[int, str, Form] | None = None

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

    def begin(self, label: str) -> AbstractContextManager[Change]:
        return self.session.action(label)

    def picked(self) -> tuple[str, list[str]]:
        """The ids of the actor and the targets, as far as they are still in the fight."""
        form, fight = self.form(), self.fight
        return form.actor if fight.find(form.actor) else "", [each for each in form.targets if fight.find(each)]

    def pick(self, actor: str, targets: Sequence[str]) -> None:
        with self.editing() as filled:
            filled.pick(actor, targets)

    def set(self, name: str, typed: Any) -> None:
        """A target whose row is taken out of the form is no longer picked."""
        if name == self.calculator.targets:
            (actor, targets), named = self.picked(), [row.get("name") for row in typed or () if isinstance(row, dict)]
            self.pick(actor, [who for who in targets if tracker.combatant(self.fight, who).name in named])
        super().set(name, typed)

    def click(self, who: str, *, several: bool) -> None:
        """A click in the tracker picks a target; in a calculator that has none, it picks who rolls."""
        (actor, targets), calculator = self.picked(), self.calculator
        if several or calculator.targets:
            targets = [each for each in targets if each != who] if who in targets else [*targets, who]
        else:
            targets = [who]
        if ACTOR in calculator.roles and not takes_targets(calculator) and targets:
            actor = targets[0]
        self.pick(actor, targets)

    def open(self, name: str, actor: str | None = None, targets: Sequence[str] | None = None) -> None:
        """Those who are picked come along, unless others are named."""
        was_actor, was_targets = self.picked()
        if was_actor in was_targets and takes_targets(self.session.rules.calculator(name)):
            acting = tracker.acting(self.fight)
            was_actor = acting.id if acting else was_actor
            was_targets = [each for each in was_targets if each != was_actor]
        self.session.save(f"calculator.{self.state.system}", self.session.rules.calculator(name).name)
        self.pick(was_actor if actor is None else actor, was_targets if targets is None else targets)

    def open_with(
        self, name: str, inputs: Mapping[str, object], actor: str | None, targets: Sequence[str] | None
    ) -> None:
        self.open(name, actor, targets)
        if not inputs:
            return
        if not self.reckoning().filled.in_fight:
            self.start_from(inputs)
            return
        with self.editing() as filled:
            filled.form.clear_dice()
            filled.form.chosen = json.loads(json.dumps(inputs))

    def apply(self) -> None:
        reckoning, form = self.reckoning(), self.form()
        names = [each.name for each in reckoning.filled.cast.values()][:2]
        label = ": ".join(filter(None, (self.calculator.title, " → ".join(names))))
        with self.begin(label) as change:
            after = bout.apply(change, records.copy_of(form), reckoning.amounts)
        self.keep(after)
        self._applied = (self.session.campaign.version, label, form)

    def settle(self) -> None:
        """Before the view is drawn: follow the turn, an undone Apply, and what another view asked for."""
        session = self.session
        if not session.following:  # the tab that acted has seen to it
            self._follow_turn()
            self._follow_undo()
        if session.opening:
            opening, session.opening = session.opening, None
            self.open_with(*opening)

    def _follow_turn(self) -> None:
        fight, key = self.fight, f"turn.{self.state.system}"
        turn = [fight.round, fight.current.who, fight.current.key] if fight.current else None
        if turn == self.session.setting(key):
            return
        self.session.save(key, turn)
        acting, timer, rules = tracker.acting(fight), tracker.timer_now(fight), self.session.rules
        if acting:
            usual = rules.referee.usual_calculator(acting)
            self.open(usual if usual in rules.calculators else self.name, acting.id, [])
            with self.editing() as filled:
                filled.form.clear_dice()
        elif timer and timer.calculator in rules.calculators:
            rows = timer.inputs.get(rules.calculator(timer.calculator).targets) or []
            named = [each.id for row in rows for each in fight.combatants if each.name == row.get("name")]
            self.open_with(timer.calculator, timer.inputs, "", named)

    def _follow_undo(self) -> None:
        """The form comes back with its dice, to be mended and applied again."""
        campaign = self.session.campaign
        if self._applied and campaign.version != self._applied[0]:
            (version, label, form), self._applied = self._applied, None
            if campaign.version == version + 1 and campaign.redo_label() == label:
                self.open(form.calculator)
                self.keep(form)
