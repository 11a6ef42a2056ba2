"""The middle column: the calculators' tabs, who acts on whom, and Apply."""

from pathlib import Path
from typing import Any

from gmkit.campaign import bout, downtime, showing, tracker
from gmkit.campaign.form import Form
from gmkit.dashboards.calculator.form import Entry
from gmkit.dashboards.calculator.outcome import Outcome
from gmkit.dashboards.kit import Panel, box, command
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.bench import TableBench, takes_targets
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Harm, Spend
from gmkit.text import whole_number

_MOST_AMOUNT = 1000
_MOST_DUE = 3


class Tabs(Panel[Session]):
    script = Path(__file__).with_name("tabs.js")

    def __init__(self, bench: TableBench) -> None:
        self.bench = bench
        super().__init__(bench.session, "gm-tabs")

    def draw(self) -> dict[str, Any]:
        rules, fight, due = self.session.rules, self.bench.fight, self.bench.state.game.due
        subjects: dict[str, list[list[str]]] = {subject: [] for subject in rules.game.subjects}
        for name, each in rules.calculators.items():
            subjects.setdefault(each.subject or "Other", []).append([name, each.title, each.about])
        tabs = {name: title for name, title in rules.game.tabs.items() if name in rules.calculators}
        # In a fight, only what falls to the one whose turn it is.
        pressing = [(at, each) for at, each in enumerate(due) if not fight.current or each.who == fight.current.who]
        return {
            "open": self.bench.name,
            "other": "" if self.bench.name in tabs else self.bench.calculator.title,
            "about": self.bench.calculator.about,
            "tabs": [[name, title, rules.calculators[name].about] for name, title in tabs.items()],
            "subjects": [[subject, listed] for subject, listed in subjects.items() if listed],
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
        self.bench.open(name)

    @command
    def reset(self) -> None:
        actor, targets = self.bench.picked()
        self.bench.keep(Form(self.bench.name, actor=actor, targets=targets))

    @command
    def open_due(self, place: int) -> None:
        for due in self.bench.state.game.due[place : place + 1]:
            self.bench.open_with(due.calculator, dict(due.inputs), due.who, due.targets)

    @command
    def dismiss_due(self, place: int) -> None:
        with self.session.action("Tick off what was due") as change:
            downtime.dismiss(change, place)


class Roles:
    """The menus for the actor and the target, which stand first in every form."""

    def __init__(self, bench: TableBench) -> None:
        self.bench = bench
        session = bench.session
        self._actor = Entry(session, "", "role", lambda who: bench.pick(who, bench.picked()[1]), menu=True)
        self._target = Entry(
            session, "", "role", lambda who: bench.pick(bench.picked()[0], [who] if who else []), menu=True
        )
        self.widgets = [self._actor.widget, self._target.widget]
        session.watch(self.show)
        self.show()

    def show(self) -> None:
        calculator, (actor, targets) = self.bench.calculator, self.bench.picked()
        options = [("", "–"), *((each.id, each.name) for each in self.bench.fight.combatants)]
        for entry, role, who in ((self._actor, ACTOR, actor), (self._target, TARGET, "".join(targets[:1]))):
            offered = role in calculator.roles and len(options) > 1 and not (role == TARGET and calculator.targets)
            with entry.widget.hold_sync():
                entry.widget.description = calculator.roles.get(role, "Who")
                entry.mark("unused", not offered)
                entry.show(who, options)


class Applying(Outcome):
    bench: TableBench

    def draw(self) -> dict[str, Any]:
        data = super().draw()
        filled = self.bench.reckoning().filled
        targets = filled.bout.targets
        label = f"Apply to {targets[0].name if len(targets) == 1 else len(targets)}" if targets else "Apply"
        if data.get("wanting") and filled.bout.actor and not targets and takes_targets(filled.calculator):
            data["advice"] = "Click a target in the tracker."
        rollers = self._rollers()
        together = f"Roll for all {len(rollers)}" if len(rollers) > 1 else ""
        return data | {"apply": label if filled.in_fight or data.get("effects") else "Log it", "together": together}

    def _rollers(self) -> list[str]:
        """Those who would roll together: the NPCs picked, or else the actor's group."""
        bench, fight = self.bench, self.bench.fight
        actor, targets = bench.picked()
        leader = fight.find(actor)
        if leader is None or ACTOR not in bench.calculator.roles:
            return []
        ids = [each.id for each in fight.combatants if leader.group and each.group == leader.group]
        if not takes_targets(bench.calculator) and len(targets) > 1:
            ids = targets
        referee = bench.session.rules.referee
        able = [each for each in fight.combatants if not each.player and not tracker.is_out(each, referee)]
        return [each.id for each in able if each.id in ids]

    @command
    def apply(self) -> None:
        self.bench.apply()

    @command
    def repeat(self) -> None:
        with self.bench.editing() as filled:
            filled.form.repeat()

    @command
    def roll_together(self) -> None:
        """Each in turn, so that each meets the target as the one before left it. The log has the results."""
        bench, rollers = self.bench, self._rollers()
        with bench.begin(f"{bench.calculator.title}, for {len(rollers)}") as change:
            for who in rollers:
                for form, _ in bout.roll_together(change.state, bench.form(), [who]):
                    bout.apply(change, form)
        self.session.toast(f"Rolled and applied for {len(rollers)}. The log has each result.", undo=True)

    @command
    def set_amount(self, place: int, text: str) -> None:
        reckoning, amount = self.bench.reckoning(), whole_number(text.strip() or "0")
        if amount is None or not 0 <= amount <= _MOST_AMOUNT:
            raise InputError(f"'{text}' is not a whole number from 0 to {_MOST_AMOUNT}.")
        for effect in reckoning.run.effects[place : place + 1] if reckoning.run else ():
            if isinstance(effect, Harm | Spend):
                reckoning.amounts[place] = amount if effect.amount > 0 else -amount

    @command
    def show_players(self) -> None:
        run = self.bench.reckoning().run
        if run:
            with self.bench.begin("Show a roll to the players") as change:
                showing.show_run(change, self.bench.calculator.title, run)
            self.session.toast("The players' view shows this roll.", undo=True)


def calculator_column(bench: TableBench) -> Any:
    tabs = Tabs(bench)
    outcome = Applying(bench, Roles(bench).widgets)
    return box("gm-card gm-middle", tabs, outcome.holder, outcome)
