"""What a rule function works with: the dice, the rules in force, and the record of its run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Literal, NamedTuple, TypeVar

from gmkit.dice import Chance, Dice, ExactDice, Step, TableDice, Throw
from gmkit.errors import RuleError
from gmkit.reference import Entry, Row, changed_by, is_unconfirmed
from gmkit.rules.effects import Effect, Harm, Note, Remember, Spend
from gmkit.rules.in_force import Rules
from gmkit.rules.modifier import Modifier
from gmkit.rules.roles import ACTOR
from gmkit.rules.working import Grid, Line, Plot

T = TypeVar("T")
_NO_STEP = Step("", "", "", "", "", ())


class Adjustment(NamedTuple):
    """The GM's amount in place of a run's. It holds only while the run gives the amount that it replaced."""

    replaced: int
    amount: int


class Proposal(NamedTuple):
    """An effect that the GM can change: damage or spending by its amount, a condition between 1 and 0."""

    key: str
    effect: Harm | Spend | Remember
    """As the rule gave it."""
    amount: int
    """As it will be applied."""

    @property
    def proposed(self) -> int:
        return 1 if isinstance(self.effect, Remember) else self.effect.amount


class Record:
    """All that a run leaves beside its outcome."""

    def __init__(self) -> None:
        self.working: list[Line] = []
        self.details: dict[str, object] = {}
        self.effects: list[Effect] = []
        self.proposals: list[Proposal] = []
        self.figures: list[Grid | Plot] = []
        self.headline = ""
        self.explanation: list[str] = []
        self.carry: dict[str, object] = {}

    @property
    def harms_anyone(self) -> bool:
        """A fight's result then has a line for each person, and no headline."""
        marked = any(isinstance(proposal.effect, Harm) for proposal in self.proposals)
        return marked or any(isinstance(effect, Note) and effect.is_open for effect in self.effects)


class Play:
    """Exact odds record nothing, so an outcome holds only what the odds need."""

    def __init__(
        self, rules: Rules, dice: Dice, *, overrule: bool = False, adjustments: Mapping[str, Adjustment] | None = None
    ) -> None:
        self.adjustments = adjustments or {}
        self.rules = rules
        self.dice = dice
        self.overrule = overrule
        self.live = not isinstance(dice, ExactDice)
        """False for exact odds. Test it to skip building text in an inner loop."""
        self.record = Record()
        self.rule: str | None = None

    def under(self, rule: str | None) -> Play:
        """The same play, whose working is credited to a house rule. Hooks do this for their rules."""
        if not self.live or rule == self.rule:
            return self
        credited = copy(self)
        credited.rule = rule
        return credited

    def exact(self) -> Play:
        """A play with exact dice, for a rule that shows odds of its own."""
        return Play(self.rules, ExactDice(never=self.dice.never), overrule=self.overrule)

    def is_player(self, role: str) -> bool:
        """Whether the role is a player's, whose figures we may not have."""
        return role in self.dice.never

    def table(self, table_id: str) -> Entry:
        return self.rules.table(table_id)

    def throw(self, step: str, throw: Throw[T], by: str = ACTOR, say: str = "", about: str = "") -> Chance[T]:
        """The reading of a named step. One name is one set of thrown dice.

        A further target's step has their number, and a repeat its own after that: "resist.2", "resist.2.3". Where the
        actor throws once for each target, `about` is that target's role, so that the dice stay with the person.
        """
        if not isinstance(self.dice, TableDice) or step in self.dice.steps:
            return self.dice.throw(step, throw, by, say, about)
        chance = self.dice.throw(step, throw, by, say, about)
        seen = self.dice.steps[step]
        if seen.source != "waiting":
            faces = f" [{' '.join(map(str, seen.faces))}]" if seen.faces else ""
            label = f"{step_title(step)}: {seen.call}{faces}"
            self.record.working.append(Line(label, seen.reading, self.rule, kind="step"))
        return chance

    def faces(self, step: str) -> tuple[int, ...]:
        """The faces of a step already thrown, for display; empty for odds, or if only a count was called."""
        seen = self.dice.steps.get(step) if isinstance(self.dice, TableDice) else None
        return seen.faces if seen else ()

    def note(
        self,
        label: str,
        value: int | float | str = "",
        *,
        row: Row | None = None,
        column: str = "",
        section: str = "",
        kind: Literal["note", "term", "total"] = "note",
    ) -> None:
        """A line of working. Give the `row` that the figure came from, so that its marks come along."""
        if not self.live:
            return
        line = Line(str(label), value, self.rule, section, kind)
        if row is not None:
            cell = row.text(column)
            line = line._replace(
                rule=changed_by(cell) or self.rule or row.table.rule,
                table=row.table.id,
                row=row.place,
                column=row.table.column(column) if column else 1,
                unconfirmed=is_unconfirmed(cell),
            )
        self.record.working.append(line)

    def tally(self, section: str) -> Tally:
        return Tally(self, section)

    def detail(self, **values: object) -> None:
        """Keys of the result that the odds leave out."""
        if self.live:
            self.record.details.update(values)

    def follow_up(self, rule: Callable[[], Chance[Any]]) -> None:
        """Further dice that the odds skip, such as knockdown. They report through `detail` and `effect`."""
        if self.live:
            rule()

    def headline(self, text: str) -> None:
        """In place of the calculator's own, where one target's outcome does not tell it all."""
        if self.live:
            self.record.headline = text

    def explain(self, text: str) -> None:
        """A clause under the headline: "5P + 2 net = 7P"."""
        if self.live:
            self.record.explanation.append(text)

    def effect(self, *effects: Effect, certain: bool = False) -> None:
        """A condition is dropped for a player whose roll was skipped, unless it is `certain` whatever they roll."""
        for effect in effects if self.live else ():
            if isinstance(effect, Harm):
                self.harm(*effect)
            elif isinstance(effect, Spend) and effect.resource != "actions":
                self._propose(effect, effect.resource)
            elif isinstance(effect, Remember) and effect.label:
                if certain or not self.is_left_open(effect.who):
                    self._propose(effect, effect.key)
            else:
                self.record.effects.append(effect)

    def harm(self, who: str, amount: int, track: str) -> int:
        """Damage or healing. Returns the amount that will be marked, after the GM's change: go on from that.

        It is 0 for a player whose roll was skipped, who marks their own damage.
        """
        if not self.live:
            return amount
        if self.is_left_open(who):
            self.leave_open(who, f"is to {self._last_step(who).say}, and marks their own damage")
            return 0
        return self._propose(Harm(who, amount, track), track)

    def tell(self, who: str, text: str) -> None:
        """Add to someone's line of the result and the log: "missed", "pushed back 2 m"."""
        self.effect(Note(who, text))

    def is_left_open(self, role: str) -> bool:
        """Whether the GM skipped this player's last step, so that what follows from it is not known."""
        return self.is_player(role) and self._last_step(role).source == "skipped"

    def leave_open(self, who: str, text: str) -> None:
        """In place of damage that rests on what we do not know: "resists 6P and marks their own damage"."""
        notes = [each for each in self.record.effects if isinstance(each, Note)]
        if not any(note.who == who and note.is_open for note in notes):
            self.effect(Note(who, text, is_open=True))

    def _last_step(self, role: str) -> Step:
        steps = self.dice.steps.values() if isinstance(self.dice, TableDice) else ()
        return next((step for step in reversed(list(steps)) if step.by == role), _NO_STEP)

    def _propose(self, effect: Harm | Spend | Remember, what: str) -> int:
        stem = f"{self.dice.ids.get(effect.who, effect.who)} {what} "
        earlier = sum(proposal.key.startswith(stem) for proposal in self.record.proposals)
        proposal = Proposal(f"{stem}{earlier + 1}", effect, 0)
        adjustment = self.adjustments.get(proposal.key)
        amount = adjustment.amount if adjustment and adjustment.replaced == proposal.proposed else proposal.proposed
        if proposal.proposed:
            self.record.proposals.append(proposal._replace(amount=amount))
        if amount:
            self.record.effects.append(effect if isinstance(effect, Remember) else effect._replace(amount=amount))
        return amount

    def show(self, figure: Grid | Plot) -> None:
        if self.live:
            self.record.figures.append(figure)

    def carry(self, **inputs: object) -> None:
        """The inputs of the next run in a sequence, such as the hits so far."""
        if self.live:
            self.record.carry.update(inputs)

    def refuse(self, reason: str) -> None:
        """Stop at what the rules forbid. If the GM overrules it this returns, and the rule must carry on."""
        if not self.overrule:
            raise RuleError(reason)
        self.note("Overruled", reason)


class Tally:
    """A sum that writes its own working: a pool, a target number, a check's base."""

    def __init__(self, play: Play, section: str) -> None:
        self.play = play
        self.section = section
        self.value = 0

    def start(self, label: str, value: int, row: Row | None = None, column: str = "") -> None:
        self.value += value
        if self.play.live:
            self.play.note(label, value, row=row, column=column, section=self.section)

    def add(self, label: str, value: int, row: Row | None = None, column: str = "", play: Play | None = None) -> None:
        """Add a term; a zero shows only if it comes from a table. A hook passes its own `play`, for the credit."""
        self.value += value
        if self.play.live and (value or row):
            (play or self.play).note(label, value, row=row, column=column, section=self.section, kind="term")

    def add_row(self, row: Row, column: str = "", label: str = "", play: Play | None = None) -> None:
        self.add(label or row.label, row.number(column), row, column, play)

    def add_all(self, modifiers: Iterable[Modifier], play: Play | None = None) -> None:
        for modifier in modifiers:
            label = modifier.row.label + (f" ×{modifier.times}" if modifier.times > 1 else "")
            self.add(label, modifier.value, modifier.row, modifier.column, play)

    def total(self, label: str = "", least: int | None = None) -> int:
        if least is not None and self.value < least:
            self.add(f"At least {least}", least - self.value)
        self.play.note(label or self.section, self.value, section=self.section, kind="total")
        return self.value


def step_title(step: str) -> str:
    return step.replace(".", " ").replace("-", " ").capitalize()
