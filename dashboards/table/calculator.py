"""The middle column: the calculators' tabs, who acts on whom, and Apply."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import rolls, showing
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.time import downtime
from gmkit.dashboards.calculator.form import Entry
from gmkit.dashboards.calculator.open_calculator import Evaluation
from gmkit.dashboards.calculator.outcome import Outcome
from gmkit.dashboards.kit import Panel, box, command
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.table_state import TableState
from gmkit.rules import ACTOR, TARGET

_MOST_NAMED = 2
_MOST_DUE = 3


class Tabs(Panel[Session]):
    script = Path(__file__).with_name("tabs.js")

    def __init__(self, table: TableState) -> None:
        self.table = table
        super().__init__(table.session, "gm-tabs")

    def draw(self) -> dict[str, Any]:
        rules, fight, due = self.session.rules, self.table.fight, self.table.state.game.due
        subjects: dict[str, list[list[str]]] = {subject: [] for subject in rules.game.subjects}
        for name, each in rules.calculators.items():
            subjects.setdefault(each.subject or "Other", []).append(
                [name, each.title, each.about, " ".join(each.aliases)]
            )
        tabs = {name: title for name, title in rules.game.tabs.items() if name in rules.calculators}
        # During a fight, rent and healing can wait.
        pressing = [(at, each) for at, each in enumerate(due) if not fight.round or each.until != "never"]
        return {
            "open": self.table.name,
            "other": "" if self.table.name in tabs else self.table.calculator.title,
            "about": self.table.calculator.about,
            "tabs": [[name, title, rules.calculators[name].about] for name, title in tabs.items()],
            "subjects": [[subject, listed] for subject, listed in subjects.items() if listed],
            "more_due": max(0, len(pressing) - _MOST_DUE),
            "due": [
                {
                    "place": place,
                    "text": each.text,
                    "who": who.name if (who := fight.find(each.who)) and who.name not in each.text else "",
                    "rolls": each.calculator in rules.calculators,
                }
                for place, each in pressing[-_MOST_DUE:]
            ],
        }

    @command
    def open_calculator(self, name: str) -> None:
        self.table.open(name)

    @command
    def reset(self) -> None:
        roll = self.table.roll()
        roll.draft = RollDraft(self.table.name, *self.table.picked())
        self.table.keep(roll)

    @command
    def open_due(self, place: int) -> None:
        self.table.open_due(downtime.due_at(self.table.state, place))

    @command
    def dismiss_due(self, place: int) -> None:
        with self.session.action("Tick off what was due") as change:
            downtime.dismiss(change, place)


class Roles:
    """The menus for the actor and the target, which stand first in every form."""

    def __init__(self, table: TableState) -> None:
        self.table = table
        session = table.session
        self._actor = Entry(session, "", "role", lambda who: table.pick(who, table.picked()[1]), menu=True)
        self._target = Entry(
            session, "", "role", lambda who: table.pick(table.picked()[0], [who] if who else []), menu=True
        )
        self.widgets = [self._actor.widget, self._target.widget]
        session.watch(self.show)
        self.show()

    def show(self) -> None:
        calculator, (actor, targets) = self.table.calculator, self.table.picked()
        options = [("", "–"), *((each.id, each.name) for each in self.table.fight.combatants)]
        for entry, role, who in ((self._actor, ACTOR, actor), (self._target, TARGET, "".join(targets[:1]))):
            offered = role in calculator.roles and len(options) > 1 and not (role == TARGET and calculator.targets)
            with entry.widget.hold_sync():
                entry.widget.description = calculator.roles.get(role, "Who")
                entry.mark("unused", not offered)
                entry.show(who, options)


class Applying(Outcome):
    def __init__(self, table: TableState, roles: Sequence[Any]) -> None:
        self.table = table
        super().__init__(table, roles)

    def draw(self) -> dict[str, Any]:
        data = super().draw()
        evaluation = self.table.evaluation()
        calculation = evaluation.calculation
        if (
            data.get("wanting")
            and calculation.actor
            and not calculation.targets
            and calculation.calculator.takes_targets
        ):
            data["advice"] = "Click a target in the tracker."
        rollers, queue = self._rollers(), calculation.draft.queue
        return data | {
            "apply": _apply_label(evaluation),
            "examples": bool(self.table.fight.combatants and evaluation.run and calculation.uses_examples),
            "together": f"Roll for all {len(rollers)}" if len(rollers) > 1 and not queue else "",
            "queue": [each.name for each in map(self.table.fight.find, queue) if each],
        }

    def _rollers(self) -> list[str]:
        """Those who would roll together: the NPCs picked, or else those of the actor's group who can act now."""
        table, fight, referee = self.table, self.table.fight, self.table.session.rules.referee
        actor, targets = table.picked()
        leader = fight.find(actor)
        if leader is None or ACTOR not in table.calculator.roles:
            return []
        ids = [each.id for each in fight.combatants if leader.group and each.group == leader.group]
        if not table.calculator.takes_targets and len(targets) > 1:
            ids = targets
        elif ids and table.calculator.takes_targets and fight.current:
            waiting = {slot.who for slot in tracker.slots_alongside(fight, referee)}
            ids = [each for each in ids if each in {fight.current.who, *fight.alongside, *waiting}]
        able = [each.id for each in fight.combatants if not each.player and not tracker.is_out(each, referee)]
        return sorted((each for each in able if each in ids), key=lambda each: each != actor)

    @command
    def apply(self) -> None:
        self.table.apply()

    @command
    def repeat(self) -> None:
        roll = self.table.roll()
        roll.repeat(self.table.state)
        self.table.keep(roll)

    @command
    def roll_together(self) -> None:
        """Each in turn, so that each is previewed, and meets the target as the one before left it."""
        table, rollers = self.table, self._rollers()
        if not rollers:
            return
        run = table.evaluation().run
        if run and rolls.takes_an_action(run):
            with table.begin("The group acts together") as change:
                tracker.act_together(change, rollers)
        with table.editing() as draft:
            draft.actor, draft.queue, draft.rolled = rollers[0], rollers[1:], None

    @command
    def show_players(self) -> None:
        evaluation = self.table.evaluation()
        if evaluation.run:
            with self.table.begin("Show a roll to the players") as change:
                showing.show_run(change, evaluation.calculation, evaluation.run)
            self.table.session.toast("The players' view shows this roll.", undo=True)


def _apply_label(evaluation: Evaluation) -> str:
    """It names those to whom something happens."""
    report = evaluation.report
    if not evaluation.calculation.in_fight and (not isinstance(report, rolls.Report) or not report.accounts):
        return "Log it"
    accounts = [each for each in report.accounts if each.who] if isinstance(report, rolls.Report) else []
    names = [each.name for each in accounts if each.harm]
    if not names:
        # What an attacker notes of their own attack, such as a second shot to come, does not make them its victim.
        calculation = evaluation.calculation
        attacker = calculation.draft.actor if calculation.targets else ""
        names = [each.name for each in accounts if each.conditions and each.who != attacker]
    if len(names) > _MOST_NAMED:
        return f"Apply to {len(names)}"
    return f"Apply to {' and '.join(names)}" if names else "Apply"


def calculator_column(table: TableState) -> Any:
    tabs = Tabs(table)
    outcome = Applying(table, Roles(table).widgets)
    return box("gm-card gm-middle", tabs, outcome.holder, outcome)
