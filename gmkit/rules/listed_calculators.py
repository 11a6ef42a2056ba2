"""A calculator for each listed test. One function in each game rolls them all."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from gmkit.dice import Chance
from gmkit.errors import MissingError, TableError
from gmkit.reference import Entry
from gmkit.rules.calculator import Calculator, Mean, Share
from gmkit.rules.fields import Field, Number
from gmkit.rules.inputs import Inputs
from gmkit.rules.listed_tests import ListedTest, Sum, Term, worked_out
from gmkit.rules.play import Play
from gmkit.rules.roles import ACTOR, ROLL, TARGET
from gmkit.rules.sources import Source
from gmkit.text import slug

_EXAMPLE_FIGURE = 4
_MOST_GIVEN = 10_000_000


class Margin(NamedTuple):
    success: bool
    hits: int
    """The hits or successes, or the total."""
    net: int
    """By how much it succeeded, as the game counts that; 0 for a failure."""


class Attempt:
    """A listed test with its inputs, as a game's `roll` gets it."""

    def __init__(self, test: ListedTest, inputs: Inputs, fields: Mapping[Term, Field[Any]], round_up: bool) -> None:
        self.test, self.inputs, self._fields, self._round_up = test, inputs, fields, round_up

    def figures(self, sums: Sequence[Sum]) -> dict[str, int | None]:
        return {term.written: self.inputs.values.get(self._fields[term].name) for each in sums for term in each.terms}

    def value(self, total: Sum) -> int | None:
        """None if one of its figures is not known."""
        return total.formula.value(self.figures([total]), round_up=self._round_up)

    def needed(self, total: Sum) -> int:
        value = self.value(total)
        if value is None:
            raise self.missing(total)
        return value

    def missing(self, total: Sum) -> MissingError:
        """The error for its first figure that is not known."""
        fields = [self._fields[term] for term in total.terms]
        return next(field for field in fields if not self.inputs.given(field.name)).missing()

    def label(self, total: Sum) -> str:
        """For the working: "Logic 4 + Hardware 3"."""
        return total.formula.filled_in(self.figures([total]))


class ListedRunner(NamedTuple):
    """A game's way of rolling listed tests: the one in the `LISTED_RUNNERS` of any of its modules."""

    roll: Callable[[Play, Attempt], Chance[Margin]]
    inputs: Callable[[ListedTest], type[Inputs]]
    """What a test takes beside its own figures: wounds, modifiers, Edge."""
    steps: Callable[[ListedTest], Sequence[str]]
    figure: Callable[[Mapping[str, Entry], str], Source | None]
    """Given the tables and a name, the figure of a sheet that it means. None makes it a number that the GM gives."""
    verbs: Mapping[str, Callable[[Play, str, str], None]]
    """What each verb of a consequence does, given the role and the rest of the clause."""
    round_up: bool = False


def listed_calculator(
    system: str, entries: Mapping[str, Entry], runner: ListedRunner, test: ListedTest
) -> Calculator[Any, Margin]:
    """A row that cannot be read still gives a calculator, which says what is wrong with it."""
    row, roles = test.row, {ACTOR: "Who"}
    rule: Callable[[Play, Inputs], Chance[Margin]]
    try:
        base = runner.inputs(test)
        fields = _fields(entries, runner, test, base)
        record = type("Listed", (base,), {field.name: field for field in fields.values()})
        consequences = [*test.consequences(True), *test.consequences(False)]
        if TARGET in {*(field.of for field in fields.values()), *(each.role for each in consequences)}:
            roles[TARGET] = "Against"
        rule, steps = partial(_attempt, runner, test, fields), runner.steps(test)
    except TableError as error:
        record, rule, steps = Inputs, partial(_refuse, error), ()
    return Calculator(
        f"{system}.{slug(row.name)}",
        str(row.label),
        record,
        rule,
        about=_about(test),
        steps=steps,
        headline=lambda margin: "Success" if margin.success else "Failure",
        chart="net",
        summary=(
            Share("succeeds", lambda margin, _: margin.success),
            Mean("net on average", lambda margin, _: margin.net),
        ),
        subject=row.table.subject,
        aliases=[alias.strip() for alias in test.text("Also called").split(",") if alias.strip()],
        roles=roles,
        listed_in=row.table.id,
    )


def _about(test: ListedTest) -> str:
    against = [f"{word} {text}" for word in ("against", "opposed by") if (text := test.text(word.capitalize()))]
    return f"{test.row.table.title}: {', '.join([test.text('Roll'), *against])}."


def _fields(
    entries: Mapping[str, Entry], runner: ListedRunner, test: ListedTest, base: type[Inputs]
) -> dict[Term, Field[Any]]:
    """An input for each figure. A sheet's is its owner's; any other, such as a lock's rating, belongs to the roll."""
    by_name: dict[str, Field[Any]] = {}
    fields = {}
    for term in (term for each in (*test.sums, *test.outcome_sums) for term in each.terms):
        source, name = runner.figure(entries, term.name), slug(term.name).replace("-", "_")
        label = term.name[0].upper() + term.name[1:]
        field: Field[Any]
        if source is None:
            field = Number(label, of=ROLL, high=_MOST_GIVEN, example=_EXAMPLE_FIGURE)
        elif term.role == TARGET:
            field = Number(label, of=TARGET, source=source, example=_EXAMPLE_FIGURE, section="Target")
            name = f"target_{name}"
        else:
            field = Number(label, of=ACTOR, source=source, example=_EXAMPLE_FIGURE)
        field.name = f"{name}_figure" if name in base.fields() else name
        fields[term] = by_name.setdefault(field.name, field.optional())
    return fields


def _refuse(error: TableError, play: Play, inputs: Inputs) -> Chance[Margin]:
    raise error


def _attempt(
    runner: ListedRunner, test: ListedTest, fields: Mapping[Term, Field[Any]], play: Play, inputs: Inputs
) -> Chance[Margin]:
    attempt = Attempt(test, inputs, fields, runner.round_up)
    margins = runner.roll(play, attempt)
    if play.live and (margin := margins.only()):
        _tell_outcome(play, runner, attempt, margin)
    return margins


def _tell_outcome(play: Play, runner: ListedRunner, attempt: Attempt, margin: Margin) -> None:
    test = attempt.test
    figures = attempt.figures(test.outcome_sums) | {"hits": margin.hits, "net": margin.net}
    word = "Success" if margin.success else "Failure"
    outcome, _ = worked_out(test.outcome(margin.success, margin.net), figures, round_up=runner.round_up)
    if outcome:
        play.note(word, outcome, row=test.row, column=word)
        play.detail(outcome=outcome)
        play.headline(f"{word}: {outcome}")
    for consequence in test.consequences(margin.success):
        if consequence.verb not in runner.verbs:
            known = ", ".join(runner.verbs)
            raise TableError(f"In the table '{test.row.table.title}': '{consequence.verb}' is none of {known}.")
        text, is_whole = worked_out(consequence.text, figures, round_up=runner.round_up)
        if not is_whole:
            raise next(attempt.missing(each) for each in test.outcome_sums if None in attempt.figures([each]).values())
        runner.verbs[consequence.verb](play, consequence.role, text)
