"""Rolling critical injuries."""

from collections.abc import Collection
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import TableError
from gmkit.reference import Entry, Row
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Harm, Play
from gmkit.systems.cpr import afflictions
from gmkit.systems.cpr.checks import Patient, only, target_fill
from gmkit.systems.cpr.dice import Plain
from gmkit.systems.cpr.figures import figure

PLACES = {"body": "Body", "head": "Head"}


def _by_total(table: Entry) -> dict[int, Row]:
    rows = {row.number("2d6"): row for row in table.named_rows()}
    for total in range(2, 13):
        if total not in rows:
            raise TableError(f"The table '{table.title}' has no row for a {total} on 2d6.")
    return rows


def roll_injury(play: Play, place: str, had: Collection[str], step: str = "injury") -> Chance[str]:
    """The name of an injury that is not among `had`; empty if there is none left, or the roll is skipped.

    Rolls after the first are numbered: "injury.1.2".
    """
    rows = _by_total(play.table(f"{place}-injuries"))
    fresh = {total: row.name for total, row in rows.items() if row.name not in had and 2 <= total <= 12}
    if not fresh:
        return Chance.sure("")
    if not play.live and len(fresh) < 11:
        # Rolling again until a new one comes up only shares the others' chance among the new ones.
        weights = {name: 6 - abs(total - 7) for total, name in fresh.items()}
        return Chance({name: weight / sum(weights.values()) for name, weight in weights.items()})

    def again(_: str | None, number: int) -> Chance[str | None]:
        name = step if number == 1 else f"{step if '.' in step else step + '.1'}.{number}"
        say = f"roll 2d6 for a {place} injury" + (", again: they have that one" if number > 1 else "")
        return play.throw(name, Plain(2), ACTOR, say).map(lambda total: fresh.get(total) if total else "")

    start: str | None = None
    return Chance.until(start, again, lambda name: name is not None).map(str)


def suffer(play: Play, role: str, row: Row) -> None:
    play.note(row.label, row.text("Effect"), row=row, column="Effect")
    play.explain(f"{row.label}: {row.text('Effect')}")
    play.effect(afflictions.inflict(role, row))


class Injuring(Patient):
    place = Choice("Place", PLACES, "body")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return only(cls, target_fill(bout, ""))


class Injury(NamedTuple):
    injury: str


def injure(play: Play, inputs: Injuring) -> Chance[Injury]:
    def suffered(name: str) -> Injury:
        if not name:
            return Injury("")
        row, bonus = play.table(f"{inputs.place}-injuries").row(name), figure(play.rules, "Critical injury bonus")
        suffer(play, TARGET, row)
        play.note("HP lost", bonus.number(), row=bonus)
        play.detail(hp_lost=bonus.number(), effect=str(row.text("Effect")))
        play.effect(Harm(TARGET, bonus.number(), "hp"))
        return Injury(str(row.label))

    had = [row.name for row in inputs.afflicted(play, fixed=True)]
    return roll_injury(play, inputs.place, had).map(suffered)


CALCULATORS = [
    Calculator(
        "cpr.injury",
        "Critical injury",
        Injuring,
        injure,
        about="Roll an injury that the target does not have yet, with its bonus damage.",
        subject="Damage",
        steps=["injury"],
        headline=lambda outcome: outcome.injury or "No new injury",
        chart="injury",
        roles={TARGET: "Target"},
    )
]
