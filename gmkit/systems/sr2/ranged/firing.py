"""One pull of the trigger: its mode, its rounds, their recoil and what they add to the damage."""

import re
from math import ceil
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.reference.spans import read_limits
from gmkit.rules import Play, Tally, hook
from gmkit.systems.sr2.damage import Damage, raise_level
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.carried import MODES, capacity_of
from gmkit.systems.sr2.ranged.guns import Ammo, Gun
from gmkit.systems.sr2.ranged.inputs import Firing
from gmkit.systems.sr2.ranged.modifiers import ATTACKER_MOVES
from gmkit.text import counted

TRACER_EVERY = 3


class Burst(NamedTuple):
    mode: str
    row: Row
    rounds: int
    earlier: int = 0
    """Rounds fired before it in this phase, those spent walking the fire included."""
    walked: int = 0
    compensation: int = 0
    steadied: int = 0
    """The attacker's movement modifier that a gyro mount cancels."""
    heavy: Row | None = None
    tracers: bool = False

    def uncompensated(self, rounds: int) -> int:
        """The recoil left after so many rounds, before a heavy weapon multiplies it."""
        return max(0, rounds * self.row.read("Recoil", cells.figure) - self.compensation)

    def recoil(self, rounds: int) -> int:
        left = self.uncompensated(rounds)
        return int(left * self.heavy.read("", cells.factor)) if self.heavy else left


@hook
def burst_modifiers(play: Play, burst: Burst, traced: bool, tn: Tally) -> None:
    """Add to the target number that the dice are thrown against what the burst's recoil costs, and its tracers save.

    `traced` says whether tracers help at this range. In the book the recoil is that of every earlier round of this
    phase, and of a burst's own rounds too; a lone shot's own does not count.
    """
    add_recoil(play, burst, burst.earlier + (burst.rounds if burst.rounds > 1 else 0), tn)
    if traced:
        tn.add("Tracers", -(burst.rounds // TRACER_EVERY))


def add_recoil(play: Play, burst: Burst, rounds: int, tn: Tally) -> None:
    raw = rounds * burst.row.read("Recoil", cells.figure) if rounds else 0
    if raw:
        left = burst.uncompensated(rounds)
        tn.add(f"Recoil of {counted(rounds, 'round')}", raw, burst.row, "Recoil", play)
        tn.add("Recoil compensation", left - raw, play=play)
        if burst.heavy and left:
            tn.add(f"{burst.heavy.label} recoil {burst.heavy.text()}", burst.recoil(rounds) - left, burst.heavy)


@hook
def most_rounds(play: Play, inputs: Firing, gun: Gun, mode: Row) -> int:
    """Return the most rounds that this gun fires in one phase on full auto. The book reads them from the row `mode`."""
    return mode.read("Rounds", read_limits)[1]


@hook
def own_compensation(play: Play, inputs: Firing, points: Tally) -> None:
    """Add to `points` the recoil compensation that the shooter's own body gives. The book has none."""


def compensation(play: Play, inputs: Firing, gun: Gun) -> tuple[int, int]:
    """The points against recoil, and those of a gyro mount that go against the attacker's movement first."""
    points = play.tally("")
    if inputs.compensation is not None:
        points.value = inputs.compensation
    elif gun.firearm:
        points.start("Built-in compensation", gun.firearm.read("RC", cells.figure), gun.firearm, "RC")
    points.add_all(inputs.gear)
    own_compensation(play, inputs, points)
    gyro = sum(modifier.value for modifier in inputs.gear if modifier.row.section)
    moving = sum(modifier.value for modifier in inputs.modifiers if modifier.row.name in ATTACKER_MOVES)
    steadied = max(0, min(gyro, moving))
    points.add("Gyro mount, against movement", -steadied)
    return points.value, steadied


def modes_of(gun: Gun) -> list[str]:
    def read(cell: str) -> list[str]:
        modes = re.findall(r"\w+", cell.lower())
        if not modes or not set(modes) <= set(MODES):
            raise InputError(f"'{cell}' is not a list of modes such as SA/BF/FA.")
        return modes

    if gun.firearm:
        return gun.firearm.read("Modes", read)
    if gun.projectile:
        return ["ss"]
    return ["sa", "ss", "bf", "fa"]


def walked_rounds(inputs: Firing, metres: float) -> int:
    return 0 if inputs.smartgun else ceil(metres)


def pull_trigger(play: Play, inputs: Firing, gun: Gun, ammo: Ammo, walked: int = 0) -> Burst:
    """Left out, the mode is the weapon's first that fires `rounds`, and the rounds are all that the mode can fire."""
    modes, table = modes_of(gun), play.table("fire-modes")
    mode = inputs.mode or modes[0]
    if not inputs.mode and (rounds := inputs.rounds):
        mode = next((each for each in modes if rounds <= table.row(each.upper()).read("Rounds", read_limits)[1]), "fa")
    if mode not in modes:
        play.refuse(f"Fire modes: {gun.name} fires {'/'.join(modes).upper()}, not {mode.upper()}.")
    row = table.row(mode.upper())
    rounds = _rounds(play, inputs, gun, mode, row, walked)
    tracers = "traces" in ammo.special
    if tracers and mode != "fa":
        play.refuse("Ammunition: tracers are for full auto only.")
    if walked and mode != "fa":
        play.refuse("Fire modes: only full auto walks its fire.")
    if mode == "ss" and inputs.fired and not inputs.times("Gun in each hand"):
        play.refuse("Fire modes: a single-shot weapon fires once a phase.")
    if play.live and not gun.projectile:
        play.note(MODES[mode], counted(rounds, "round"), row=row, column="Rounds")
        if walked:
            play.note("Walking the fire wastes", counted(walked, "round"))
    burst = Burst(mode, row, rounds, inputs.fired + walked, walked, tracers=tracers)
    if gun.projectile or not (rounds > 1 or burst.earlier or inputs.gear):
        return burst
    points, steadied = compensation(play, inputs, gun)
    heavy = play.table("recoil").find(gun.kind) if gun.kind else None
    return burst._replace(compensation=points, steadied=steadied, heavy=heavy)


def rounds_left(inputs: Firing, gun: Gun) -> int | None:
    """As given, or what a listed gun holds; None if that is not known."""
    if inputs.loaded is not None:
        return inputs.loaded
    return capacity_of(gun.row) or None


def _rounds(play: Play, inputs: Firing, gun: Gun, mode: str, row: Row, walked: int) -> int:
    least, most = row.read("Rounds", read_limits)
    before = 0
    if mode == "fa":
        most, before = most_rounds(play, inputs, gun, row), inputs.fired + walked
    left = rounds_left(inputs, gun)
    rounds = inputs.rounds or max(1, min(most - before, most if left is None else left - walked))
    if left is not None and rounds + walked > left:
        play.refuse(f"Ammunition: {gun.name} has {counted(left, 'round')} left, not {rounds + walked}.")
    if before + rounds > most:
        limit = counted(most, "round") + (" a phase" if mode == "fa" else "")
        play.refuse(f"Fire modes: {mode.upper()} fires at most {limit}, not {before + rounds}.")
    if rounds < least and rounds + walked != left:
        play.refuse(f"Fire modes: a burst of {mode.upper()} is at least {least} rounds, unless the gun runs dry.")
    return rounds


def with_rounds(play: Play, damage: Damage, burst: Burst, rounds: int) -> Damage:
    """The damage of so many rounds that hit as a burst."""
    power = (rounds - (rounds // TRACER_EVERY if burst.tracers else 0)) * burst.row.read("Power", cells.figure)
    levels, every = burst.row.read("Level", cells.per)
    raised = raise_level(play, damage._replace(power=damage.power + power), rounds // every * levels)
    if play.live:
        play.note(f"{damage} with {counted(rounds, 'round')}", str(raised), row=burst.row, column="Power")
    return raised
