"""Rest, rent and sleeping rough."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import ACTOR, Bout, Calculator, Flag, Harm, Inputs, Number, Play, RowOf, Share, Tally, hook
from gmkit.systems.cpr import afflictions
from gmkit.systems.cpr.checks import (
    Check,
    Roller,
    Term,
    base_field,
    chosen,
    difficulty,
    missing,
    own_figure,
    own_fill,
    succeeds,
)


class Living(Inputs):
    lifestyle = RowOf("Lifestyle", "lifestyles", example="Generic Prepak")
    housing = RowOf("Housing", "housing", example="Cargo container")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {name: bout.actor.traits.get(name) for name in ("lifestyle", "housing")} if bout.actor else {}


class Resting(Inputs):
    body = Number("BODY", high=30, example=6).optional()
    days = Number("Full days of rest", 1, high=366, example=3)
    hp_lost = Number("HP lost", high=500, keep="once", help="The most that can heal").optional()
    stabilized = Flag("Stabilised", True, rare=True)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        actor = bout.actor
        return {"body": actor.stats.get("body"), "hp_lost": actor.damage.get("hp", 0)} if actor else {}


class Healed(NamedTuple):
    healed: int


@hook
def daily_healing(play: Play, rest: Inputs, tally: Tally) -> None:
    """Add to the HP that each day of rest heals, with `tally.add`."""


def rest(play: Play, resting: Resting) -> Chance[Healed]:
    if not resting.stabilized:
        play.refuse("Healing: rest heals only someone who has been stabilised.")

    def heal(body: int) -> Healed:
        tally = play.tally("HP a day")
        tally.start("BODY", body)
        daily_healing(play, resting, tally)
        each_day = tally.total()
        play.explain(f"{each_day} a day × {resting.days}")
        healed = each_day * resting.days if resting.hp_lost is None else min(resting.hp_lost, each_day * resting.days)
        if resting.hp_lost and each_day:
            play.detail(days_to_full=-(-resting.hp_lost // each_day))
        play.effect(Harm(ACTOR, -healed, "hp"))
        return Healed(healed)

    return own_figure(play, resting, "body").map(heal)


class Bills(Living):
    lifestyle = Living.lifestyle
    housing = Living.housing
    months = Number("Months", 1, low=1, high=120)


class Cost(NamedTuple):
    cost: int


def upkeep(play: Play, bills: Bills) -> Chance[Cost]:
    if not (bills.lifestyle or bills.housing):
        raise missing(Bills, "lifestyle", "a lifestyle or housing is needed.")
    tally = play.tally("eb a month")
    for row in filter(None, (bills.lifestyle, bills.housing)):
        tally.add_row(row)
    month = tally.total()
    if bills.months > 1:
        play.explain(f"{month:,} eb × {bills.months} months")
    return Chance.sure(Cost(month * bills.months))


def rough_row(play: Play, housing: Row | None) -> Row | None:
    """The check that sleeping there calls for, if any."""
    return play.table("sleeping-rough").find(housing.name) if housing else None


class Sleeper(Roller):
    housing = RowOf("Sleeps in", "housing", example="Street").needed()
    base = base_field("Endurance base", 10)
    crowded = Flag("Too many sleepers", rare=True, help="Fatigued, with no roll")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        if not bout.actor:
            return {}
        home = chosen(bout, cls.housing) or bout.rules.table("housing").find(bout.actor.traits.get("housing", ""))
        row = bout.rules.table("sleeping-rough").find(home.name) if home else None
        return own_fill(bout, row.text("Skill") if row else "Endurance") | {"housing": home.label if home else None}


class Slept(NamedTuple):
    fatigued: bool


def sleep(play: Play, sleeper: Sleeper) -> Chance[Slept]:
    def wake(rested: bool) -> Slept:
        if not rested:
            tired = afflictions.condition(play.rules, "Fatigued")
            play.note(tired.label, tired.text("Effect"), row=tired)
            play.effect(afflictions.inflict(ACTOR, tired, "day"))
        return Slept(not rested)

    row = rough_row(play, sleeper.housing)
    if sleeper.crowded or row is None:
        play.note("No check", "too many sleepers" if sleeper.crowded else "there is a proper place to sleep")
        return Chance.sure(wake(not sleeper.crowded))
    check = Check("check", row.text("Skill"), sleeper)
    return succeeds(play, check, difficulty(play, check, Term(row.label, row.number("DV"), row, "DV"))).map(wake)


CALCULATORS = [
    Calculator(
        "cpr.healing",
        "Healing",
        Resting,
        rest,
        about="The HP that days of rest bring back.",
        subject="Downtime",
        aliases=["rest", "recovery"],
        steps=["body"],
        headline=lambda outcome: f"Heals {outcome.healed} HP",
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.upkeep",
        "Lifestyle and rent",
        Bills,
        upkeep,
        about="What a lifestyle and a home cost.",
        subject="Downtime",
        aliases=["rent"],
        steps=[],
        headline=lambda outcome: f"{outcome.cost:,} eb",
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.sleep",
        "Sleeping rough",
        Sleeper,
        sleep,
        about="A night on the street, in the wild or in a vehicle.",
        subject="Downtime",
        steps=["check"],
        headline=lambda slept: "Fatigued for the day" if slept.fatigued else "Rested",
        chart="fatigued",
        summary=[Share("rested", lambda slept, _: not slept.fatigued)],
        roles={ACTOR: "Who"},
    ),
]
