"""Damage outside an attack: resisting it, the monitors that it fills, and a last action."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Code,
    Combatant,
    Derived,
    Flag,
    Inputs,
    Number,
    Play,
    Situation,
    Spend,
)
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, read_ap, read_damage
from gmkit.systems.sr4.damage import SUMMARY, Blow, Victim, Wound, drops
from gmkit.systems.sr4.monitors import condition, take_damage
from gmkit.systems.sr4.roller import Roller
from gmkit.systems.sr4.rolling import DicePool, with_edge
from gmkit.systems.sr4.soak import Soak
from gmkit.systems.sr4.success import SUMMARY as TEST_SUMMARY
from gmkit.systems.sr4.success import Outcome, success_test
from gmkit.text import signed


class Hazard(Victim):
    damage = Code("Damage", read_damage, of=ROLL, example="8P").needed()
    ap = Code("AP", read_ap, of=ROLL)
    meets_impact = Flag("Against Impact", of=ROLL)


def resist(play: Play, hazard: Hazard) -> Chance[Wound]:
    if hazard.damage is None or hazard.damage.stat:
        raise Hazard.damage.refuse("give a code such as 8P.")
    return Soak(play, hazard, Blow(hazard.damage, hazard.ap or 0, hazard.meets_impact)).of()


class Injuries(Inputs):
    body = Number("Body", of=ROLL, low=1, example=3).needed()
    willpower = Number("Willpower", of=ROLL, low=1, example=3).needed()
    physical = Number("Physical boxes", of=ROLL, example=5)
    stun = Number("Stun boxes", of=ROLL, example=8)
    damage = Code("New damage", read_damage, of=ROLL, example="4S", help="Boxes, after the soak")
    grunt = Flag("Grunt", of=ROLL)


class Condition(NamedTuple):
    physical: int
    stun: int
    wounds: int
    state: str

    def __str__(self) -> str:
        return f"{self.physical} Physical, {self.stun} Stun: {self.state}, wounds {signed(self.wounds)}"


def monitor(play: Play, injuries: Injuries) -> Chance[Condition]:
    attributes = {"body": injuries.body, "willpower": injuries.willpower}
    who = Combatant("", kind=stats.GRUNT if injuries.grunt else "", stats=attributes)
    table = play.table("condition-monitors")
    for track, size in stats.monitors(play.rules, who).items():
        row = table.row("Grunt" if injuries.grunt else track)
        play.note(f"{row.label} track, {row.text()}", size or 0, row=row)
    for boxes, track in ((injuries.physical, PHYSICAL), (injuries.stun, STUN)):
        take_damage(play.rules, who, boxes, track, attack=False)
    if injuries.damage:
        play.explain(take_damage(play.rules, who, injuries.damage.value, injuries.damage.track))
    wounds = stats.wound_modifier(play.rules, who)
    play.note("Wound modifier", wounds, row=table.row("Wound modifier"))
    filled = who.damage.get(PHYSICAL, 0), who.damage.get(STUN, 0)
    return Chance.sure(Condition(*filled, wounds, condition(play.rules, who)))


def _body_and_willpower(situation: Situation, who: Combatant) -> Derived:
    return Derived("Body + Willpower", stats.summed(who, "Body + Willpower"))


class LastAction(Inputs):
    pool = Number("Body + Willpower", of=ACTOR, source=_body_and_willpower, example=7).optional()
    edge_left = Roller.edge_left


def last_action(play: Play, dying: LastAction) -> Chance[Outcome]:
    if dying.edge_left == 0:
        play.refuse("The dead man's trigger takes a point of Edge, and none is left.")
    row = play.table("edge").row("Dead man's trigger")
    play.note("Threshold", row.number(), row=row)
    play.effect(Spend(ACTOR, "edge"))
    return success_test(
        play, DicePool(play, "Dice pool", "Body + Willpower", dying.pool, LastAction.pool.missing()), row.number()
    )


CALCULATORS = [
    Calculator(
        "sr4.resist",
        "Resist damage",
        Hazard,
        resist,
        about="Soak a damage code that needs no attack roll: a fall, a crash, a trap.",
        subject="Combat",
        aliases=["soak", "damage resistance"],
        steps=[*with_edge("soak"), "shock"],
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY[1:],
        roles={TARGET: "Who"},
    ),
    Calculator(
        "sr4.monitor",
        "Condition monitor",
        Injuries,
        monitor,
        about="The size of the tracks, overflow and the wound modifier.",
        subject="Combat",
        aliases=["wounds", "overflow"],
        steps=[],
        headline=str,
    ),
    Calculator(
        "sr4.last-action",
        "Dead man's trigger",
        LastAction,
        last_action,
        about="Spend Edge for one last Simple Action before dropping.",
        subject="Combat",
        aliases=["edge"],
        steps=["test"],
        headline=str,
        chart="hits",
        summary=TEST_SUMMARY,
        roles={ACTOR: "Who"},
    ),
]
