"""Vehicles as combatants, and what their listed tests need: a vehicle's figures, the chase's range and collisions."""

import re
from math import ceil
from typing import Any

from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    SCENE,
    TARGET,
    Combatant,
    FallDue,
    Field,
    Number,
    Play,
    Referee,
    Remember,
    RowOf,
    Situation,
    vehicles,
)
from gmkit.rules.listed_attempts import Attempt, Verb
from gmkit.rules.listed_tests import ListedTest
from gmkit.rules.sources import Derived, Source
from gmkit.rules.vehicles import ALL_WITH, OfVehicle, vehicle_stat
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import half
from gmkit.systems.sr4.expertise import skill_dice
from gmkit.systems.sr4.hacking.persona import program_rating
from gmkit.text import slug

GROUND_CRAFT = "Pilot Ground Craft"
_CHASE = "chase-range"
_STATS = ("Handling", "Pilot", "Body", "Sensor")


def npc(referee: Referee, typed: str) -> Combatant | None:
    """Its Device rating stands for its Response (SR4 p. 220-223)."""
    row = vehicles.vehicle_named(referee, typed)
    if row is None:
        return None
    figures = {column.lower(): row.number(column) for column in _STATS}
    device = referee.rules.table("device-ratings").row(row.text("Device"))
    figures |= {"hardened": row.number("Armor"), "response": device.number()}
    kind = vehicles.DRONE if row.name.endswith("drone") else vehicles.VEHICLE
    return Combatant(str(row.label), kind=kind, stats=figures, traits={"piloted with": f"Pilot {row.text('Craft')}"})


def _pilot_skill(situation: Situation, who: Combatant) -> stats.Rating | None:
    """A vehicle has none: its driver is to be picked."""
    if who.kind in vehicles.MACHINES:
        return None
    vehicle = vehicles.vehicle_of(situation.fight, who)
    return stats.Rating((vehicle and vehicle.traits.get("piloted with")) or GROUND_CRAFT)


def _vehicle_damage(situation: Situation, who: Combatant) -> int:
    vehicle = vehicles.vehicle_of(situation.fight, who)
    return -stats.wound_modifier(situation.rules, vehicle) if vehicle else 0


def _autosoft(name: str, skill: str) -> OfVehicle:
    """A stat block lists an autosoft by its own name, or as the skill that it stands for."""
    return OfVehicle(name, lambda _, vehicle: vehicle.skill(name) or vehicle.skill(skill))


_OF_VEHICLE = (
    vehicle_stat("Handling", "handling"),
    vehicle_stat("Sensor", "sensor"),
    vehicle_stat("Vehicle Pilot", "pilot"),
    vehicle_stat("Vehicle Response", "response"),
    _autosoft("Maneuver autosoft", "Maneuver"),
    _autosoft("Clearsight autosoft", "Perception"),
)
FIGURES: dict[str, tuple[str, Source]] = {slug(each.label): (each.label, each) for each in _OF_VEHICLE} | {
    "pilot-skill": ("Pilot skill", _pilot_skill),
    "vehicle-damage": ("Vehicle damage", _vehicle_damage),
    "lead": ("Dice from maneuvering", lambda _, who: who.number("ahead")),
}


def defense(situation: Situation, who: Combatant) -> object:
    """The dice against a shot. A vehicle's go by who controls it, and how."""
    driver = vehicles.driver_of(situation.fight, who) if who.kind in vehicles.MACHINES else None
    seat = vehicles.seat_in(driver, who) if driver else ""
    if driver and seat == vehicles.DRIVING:
        return stats.stat(driver, "reaction")
    if driver and seat == vehicles.REMOTE:
        return program_rating(driver, "Command").read(driver)
    return stats.figure(who, "reaction")


def gunnery(situation: Situation, who: Combatant) -> Derived | None:
    """The attack pool of a rigger who is at the controls; None for anyone else."""
    vehicle = vehicles.vehicle_of(situation.fight, who)
    seat = vehicles.seat_in(who, vehicle) if vehicle else ""
    if vehicle is None or seat not in (vehicles.REMOTE, vehicles.JUMPED_IN):
        return None
    skill = None if stats.rating(who, "Gunnery") is None else skill_dice(who, "Gunnery")
    if skill == 0:
        skill = situation.rules.table("test-modifiers").row("Defaulting").number()
    if seat == vehicles.REMOTE:
        return Derived("Command + Gunnery", stats.total(program_rating(who, "Command").read(who), skill))
    sensor = vehicle.stats.get("sensor")
    return Derived(f"Sensor {sensor or ''} + Gunnery", stats.total(sensor, skill))


def _range_now(situation: Situation, who: Combatant) -> object:
    mark = situation.fight.mark(_CHASE)
    return mark.value if mark else None


_RANGE = RowOf("Range now", "chase-ranges", of=SCENE, source=_range_now, assumed="Short", example="Short")
_SPEED = Number("Speed, metres a turn", of=SCENE, lasts="fight", high=2000, example=60).optional()
_BODY = Number("Vehicle's Body", of=ACTOR, source=vehicle_stat("Vehicle Body", "body"), example=10).optional()


def fields_for(test: ListedTest) -> dict[str, Field[Any]]:
    """The inputs that its consequences read."""
    verbs = {each.verb for each in test.every_consequence}
    fields: dict[str, Field[Any]] = {}
    if "shifts" in verbs:
        fields["range_now"] = _RANGE
    if verbs & {"rams", "crashes"}:
        fields |= {"speed_now": _SPEED, "vehicle_body": _BODY}
    return fields


def _shifts(play: Play, attempt: Attempt, role: str, text: str) -> None:
    """The range of the chase, by one band: "closer" or "away"."""
    if text not in ("closer", "away"):
        raise InputError(f"'{text}' is neither closer nor away.")
    now = attempt.inputs.values.get("range_now")
    if now is None:
        raise attempt.inputs.fields()["range_now"].missing()
    bands = list(play.table("chase-ranges").named_rows())
    place = [band.name for band in bands].index(now.name) + (1 if text == "away" else -1)
    band = bands[max(0, min(place, len(bands) - 1))]
    play.explain(f"{band.label} range")
    play.effect(Remember(SCENE, _CHASE, band.name, f"Chase: {band.name.lower()} range"))


def _read_factor(cell: str) -> float:
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9])?", cell):
        raise InputError(f"'{cell}' is not a number such as 2 or 0.5.")
    return float(cell)


def _impact(play: Play, attempt: Attempt) -> int:
    """The DV of the roller's vehicle at its speed."""
    values, fields = attempt.inputs.values, attempt.inputs.fields()
    speed, body = (stats.needed(values.get(name), fields[name]) for name in ("speed_now", "vehicle_body"))
    rows = list(play.table("ramming-damage").named_rows())
    row = next((row for row in rows[:-1] if speed <= row.number("Up to")), rows[-1])
    value = ceil(body * row.read("Body times", _read_factor))
    play.note(f"DV of Body {body} at {speed} m a turn", value, row=row, column="Body times")
    return value


def _collision(role: str, value: int) -> FallDue:
    whom = "their own vehicle" if role == ACTOR else "the one rammed"
    return FallDue(ACTOR, f"Collision of {value}P for {whom}", "sr4.collision", (("dv", value),), (ALL_WITH + role,))


def _rams(play: Play, attempt: Attempt, role: str, text: str) -> None:
    value = _impact(play, attempt)
    play.explain(f"deals {value}P and takes {half(value)}P")
    play.effect(_collision(TARGET, value), _collision(ACTOR, half(value)))


def _crashes(play: Play, attempt: Attempt, role: str, text: str) -> None:
    value = _impact(play, attempt)
    play.explain(f"crashes for {value}P")
    play.effect(_collision(ACTOR, value))


def _risks(play: Play, attempt: Attempt, role: str, text: str) -> None:
    """A crash: its test falls due."""
    play.effect(FallDue(role, "Crash test", "sr4.crash-test"))


VERBS: dict[str, Verb] = {"shifts": _shifts, "rams": _rams, "crashes": _crashes, "risks": _risks}
CALCULATORS = [vehicles.boarding("sr4", vehicles.REMOTE, vehicles.JUMPED_IN)]
