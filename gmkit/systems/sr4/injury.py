"""Damage outside an attack: resisting it, the monitors that it fills, and a last action."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Code, Combatant, Flag, Inputs, Number, Play, Spend
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, read_ap, read_damage
from gmkit.systems.sr4.damage import SUMMARY, Blow, Soak, Victim, Wound, drops, victim
from gmkit.systems.sr4.monitors import condition, take_damage
from gmkit.systems.sr4.rolling import DicePool, with_edge
from gmkit.systems.sr4.success import SUMMARY as TEST_SUMMARY
from gmkit.systems.sr4.success import Outcome, success_test
from gmkit.text import signed


class Hazard(Victim):
    damage = Code("Damage", read_damage, example="8P").needed()
    ap = Code("AP", read_ap)
    meets_impact = Flag("Against Impact")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return victim(bout, bout.target)


def resist(play: Play, hazard: Hazard) -> Chance[Wound]:
    if hazard.damage is None or hazard.damage.stat:
        raise InputError("Damage (--damage): give a code such as 8P.", "damage")
    return Soak(play, hazard, Blow(hazard.damage, hazard.ap or 0, hazard.meets_impact)).of()


class Injuries(Inputs):
    body = Number("Body", low=1, example=3).needed()
    willpower = Number("Willpower", low=1, example=3).needed()
    physical = Number("Physical boxes", example=5)
    stun = Number("Stun boxes", example=8)
    damage = Code("New damage", read_damage, example="4S", help="Boxes, after the soak")
    grunt = Flag("Grunt")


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
        play.note(f"{row.label} track, {row.text()}", size, row=row)
    for boxes, track in ((injuries.physical, PHYSICAL), (injuries.stun, STUN)):
        take_damage(play.rules, who, boxes, track, attack=False)
    if injuries.damage:
        play.explain(take_damage(play.rules, who, injuries.damage.value, injuries.damage.track))
    wounds = stats.wound_modifier(play.rules, who)
    play.note("Wound modifier", wounds, row=table.row("Wound modifier"))
    filled = who.damage.get(PHYSICAL, 0), who.damage.get(STUN, 0)
    return Chance.sure(Condition(*filled, wounds, condition(play.rules, who)))


class LastAction(Inputs):
    pool = Number("Body + Willpower", example=7).optional()
    edge_left = Number("Edge points left", high=30, keep="once", rare=True).optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {
            "pool": stats.summed(bout.actor, "Body + Willpower"),
            "edge_left": stats.edge_left(bout.actor, bout.fight),
        }


def last_action(play: Play, dying: LastAction) -> Chance[Outcome]:
    if dying.edge_left == 0:
        play.refuse("The dead man's trigger takes a point of Edge, and none is left.")
    row = play.table("edge").row("Dead man's trigger")
    play.note("Threshold", row.number(), row=row)
    play.effect(Spend(ACTOR, "edge"))
    return success_test(play, DicePool(play, "Dice pool", "Body + Willpower", dying.pool, "pool"), row.number())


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
