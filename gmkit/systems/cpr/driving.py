"""Vehicles as combatants, a chase by their MOVE, and ramming (CP:R 189-192)."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    TARGET,
    Calculator,
    Choice,
    Combatant,
    FallDue,
    Flag,
    Group,
    Inputs,
    Number,
    Play,
    Referee,
    Situation,
    Spend,
    Text,
    vehicles,
)
from gmkit.rules.vehicles import ALL_WITH
from gmkit.systems.cpr import harm, landing, turn
from gmkit.systems.cpr.area import Caught, Person, for_each
from gmkit.systems.cpr.dice import read_d6
from gmkit.systems.cpr.figures import figure
from gmkit.systems.cpr.harm import Blow, Struck, Wound
from gmkit.systems.cpr.injuries import suffer

AWAY, CLOSER, RAM = "pull away", "close in", "ram"
_RULES = "vehicle-combat"


def npc(referee: Referee, typed: str) -> Combatant | None:
    """ "armored" before the name gives it the armoured chassis."""
    first, _, rest = typed.partition(" ")
    armored = first.lower() in ("armored", "armoured")
    row = vehicles.vehicle_named(referee, rest if armored else typed)
    if row is None:
        return None
    sp = referee.rules.table(_RULES).row("Armoured chassis").number() if armored else 0
    name = f"Armoured {row.label}" if armored else str(row.label)
    stats = {"hp": row.number("SDP"), "move": row.number("MOVE"), "body_sp": sp}
    return Combatant(name, kind=vehicles.VEHICLE, stats=stats, traits={"driven with": row.text("Skill")})


class Driving(Inputs):
    course = Choice("The driver means to", (AWAY, CLOSER, RAM), AWAY, of=ACTOR, lasts="fight")
    move = Number(
        "Vehicle's MOVE", of=ACTOR, source=vehicles.vehicle_stat("Vehicle MOVE", "move"), high=500, example=20
    ).optional()
    gap = vehicles.GAP


class Driven(NamedTuple):
    course: str
    gap: int


def drive(play: Play, driving: Driving) -> Chance[Driven]:
    play.effect(Spend(ACTOR, turn.MOVE))
    rules = play.table(_RULES)
    if driving.course == RAM:
        row = rules.row("Ram")
        play.note("Ram", row.text(), row=row)
        play.effect(FallDue(ACTOR, "Collision", "cpr.collision", (), (ALL_WITH + TARGET, ALL_WITH + ACTOR)))
        return Chance.sure(Driven(RAM, 0))
    if driving.move is None:
        raise Driving.move.missing()
    row = rules.row("Metres for each MOVE")
    metres = driving.move * row.number()
    play.note(f"Metres at MOVE {driving.move}", metres, row=row)
    gap = vehicles.widen_gap(play, driving, metres if driving.course == AWAY else -metres)
    return Chance.sure(Driven(driving.course, gap))


def _is_inside(situation: Situation, who: Combatant) -> bool | None:
    vehicle = vehicles.vehicle_of(situation.fight, who)
    return bool(vehicle and vehicles.is_inside(who, vehicle)) or None


class Involved(Inputs):
    name = Text("Name", of=TARGET)
    sp, hp_left = Caught.sp, Caught.hp_left
    vehicle = Caught.vehicle.but(rare=False)
    inside = Flag("In a vehicle", of=TARGET, source=_is_inside)
    wounds, conditions = Person.wounds, Person.conditions


class Collision(Inputs):
    targets = Group("Everyone involved", Involved, of=TARGET, example=[{"name": "Walker", "sp": 7}])


def _whiplash(play: Play, role: str, wound: Wound) -> Wound:
    row = figure(play.rules, "Critical injury bonus")
    play.note("Whiplash, HP", row.number(), row=row)
    suffer(play, role, play.table("head-injuries").row("Whiplash"))
    return Wound(True, wound.hp_lost + play.harm(role, row.number(), "hp"), True)


def collide(play: Play, collision: Collision) -> Chance[Wound]:
    """One roll serves the vehicle and what it hits. Those inside suffer only the Whiplash."""
    row = play.table(_RULES).row("Ram")
    dice = row.read("", read_d6)
    play.note("Ram", row.text(), row=row)

    def resolve(role: str, target: Struck) -> Chance[Wound]:
        if target.values.get("inside"):
            return Chance.sure(_whiplash(play, role, harm.STOPPED))
        struck = landing.strike(play, Blow(dice, target, role))
        return struck if target.vehicle else struck.map(lambda wound: _whiplash(play, role, wound))

    return for_each(play, collision, resolve, harm.headline)


CALCULATORS = [
    vehicles.boarding("cpr"),
    Calculator(
        "cpr.chase",
        "Chase or ram",
        Driving,
        drive,
        about="A driver's Move: it widens or closes the gap in a chase, or rams the target.",
        steps=(),
        headline=lambda driven: "A collision" if driven.course == RAM else f"{driven.gap} m apart",
        subject="Vehicles",
        aliases=("getaway", "run over"),
        roles={ACTOR: "Driver", TARGET: "Against"},
    ),
    Calculator(
        "cpr.collision",
        "Collision damage",
        Collision,
        collide,
        about="The damage of a ram or a crash, for all who are in it. The odds are for the first of them.",
        steps=harm.HARM_STEPS,
        headline=harm.headline,
        chart="hp_lost",
        danger=harm.drops,
        summary=harm.SUMMARY[1:],
        subject="Vehicles",
        aliases=("crash damage",),
        roles={ACTOR: "Driver", TARGET: "Everyone involved"},
        targets="targets",
    ),
]
