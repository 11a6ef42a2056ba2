"""Healing by rest."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from gmkit.dice import Chance, Sum
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    ROLL,
    SCENE,
    Calculator,
    Combatant,
    Inputs,
    Mean,
    Number,
    Play,
    Share,
    Stat,
    numbered,
)
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, interval_text, read_interval
from gmkit.systems.sr4.monitors import boxes_on
from gmkit.systems.sr4.rolling import DicePool
from gmkit.systems.sr4.throws import Roll

MOST_INTERVALS = 30


class Rest(Inputs):
    body = Number("Body", of=ACTOR, source=Stat("body"), low=1, high=50, example=4).optional()
    willpower = Number("Willpower", of=ACTOR, source=Stat("willpower"), low=1, high=50, example=3).optional()
    physical = Number("Physical boxes", of=ACTOR, source=boxes_on(PHYSICAL), high=60, example=6)
    stun = Number("Stun boxes", of=ACTOR, source=boxes_on(STUN), high=60, help="Heals first")
    intervals = Number("Hours or days", MOST_INTERVALS, of=ROLL, low=1, high=MOST_INTERVALS, help="The most to rest")
    carer = Number("Carer's pool", of=ROLL, help="Medicine + Logic: each hit adds a die", high=30)
    modifier = Number("Other dice", of=ACTOR, low=-50, high=50, rare=True)


class Recovery(NamedTuple):
    track: str
    left: int
    intervals: int
    time: str

    def __str__(self) -> str:
        if self.left:
            return f"{self.left} {self.track.title()} left after {self.time}"
        return f"{self.track.title()} healed after {self.time}"


class _Sleep(NamedTuple):
    left: int
    doubled: bool = False
    """A glitch takes up the next interval too."""
    used: int = 0
    """The intervals, once it is over. Leaving them out until then lets every interval share its odds."""


def rest(play: Play, patient: Rest) -> Chance[Recovery]:
    track, boxes = (STUN, patient.stun) if patient.stun else (PHYSICAL, patient.physical)
    if not boxes:
        raise InputError("There are no Physical or Stun boxes to heal.", "physical")
    row = play.table("rest").row(track)
    interval = row.read("Every", read_interval)
    play.note("Interval", row.text("Every"), row=row, column="Every")
    known = {name: value for name in ("body", "willpower") if (value := patient.values.get(name))}
    dice = stats.summed(Combatant("", stats=known), row.text("Roll"))

    def recover(care: int) -> Chance[_Sleep]:
        pool = DicePool(
            play, "Dice pool", row.text("Roll"), dice, (Rest.willpower if patient.body else Rest.body).missing()
        )
        pool.add("Carer's hits", care)
        pool.add("Other", patient.modifier)
        return _sleep(play, pool, boxes, patient.intervals)

    def recovery(state: _Sleep) -> Recovery:
        left, used = state.left, state.used
        if left != boxes:
            left = max(0, boxes + play.harm(ACTOR, left - boxes, track))
            play.tell(ACTOR, f"after {interval_text(interval.times(used))} of rest")
        if left or (track == STUN and patient.physical):
            play.carry(**{track: left})
        return Recovery(track, left, used, interval_text(interval.times(used)))

    care = Chance.sure(0)
    if patient.carer:
        care = DicePool(play, "Carer's pool", "Medicine + Logic", patient.carer, by=SCENE).hits("care")
    return care.then(recover).map(recovery)


def _sleep(play: Play, pool: DicePool, boxes: int, intervals: int) -> Chance[_Sleep]:
    """Steps are numbered by the interval."""

    @cache
    def healing(changes: Chance[tuple[int, bool]]) -> Callable[[int], Chance[_Sleep]]:
        return cache(lambda left: changes.map(lambda by: _Sleep(max(0, left + by[0]), by[1])))

    @cache
    def interval(number: int) -> Callable[[int], Chance[_Sleep]]:
        def change(roll: Roll) -> Chance[tuple[int, bool]]:
            if roll.glitched and number == intervals:
                play.explain("a glitch doubles the last interval, so it heals nothing")
                return Chance.sure((0, False))
            if roll.critical:
                return play.throw(numbered("relapse", number), Sum(1, 3), SCENE).map(lambda more: (more, True))
            return Chance.sure((-roll.hits, roll.glitched))

        # Intervals with the same dice share their odds, but for the last and for one whose relapse was typed.
        rolls = pool.roll(numbered("test", number))
        apart = number == intervals or play.dice.is_typed(numbered("relapse", number))
        return healing(play.dice.once((rolls, number if apart else 0), lambda: rolls.then(change)))

    def step(state: _Sleep, number: int) -> Chance[_Sleep]:
        if state.doubled:
            return Chance.sure(_Sleep(state.left))
        if not state.left or number > intervals:
            return Chance.sure(_Sleep(state.left, used=number - 1))
        return interval(number)(state.left)

    return Chance.until(_Sleep(boxes), step, lambda state: state.used > 0)


CALCULATORS = [
    Calculator(
        "sr4.rest",
        "Rest",
        Rest,
        rest,
        about="Heal Stun by the hour, or once it is gone, Physical by the day.",
        subject="Healing",
        aliases=["natural healing", "recover", "sleep"],
        steps=["care", "test", "relapse"],
        headline=str,
        chart="intervals",
        summary=[
            Share("heals in full", lambda recovery, _: not recovery.left),
            Mean("hours on average", lambda recovery, _: recovery.intervals if recovery.track == STUN else None),
            Mean("days on average", lambda recovery, _: recovery.intervals if recovery.track == PHYSICAL else None),
        ],
        roles={ACTOR: "Patient"},
    ),
]
