"""First aid and stabilizing."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.durations import HOUR
from gmkit.rules import (
    ACTOR,
    TARGET,
    Calculator,
    Combatant,
    Decimal,
    Flag,
    Mean,
    Modifiers,
    Number,
    Play,
    Remember,
    Share,
    Situation,
    Spend,
)
from gmkit.systems.sr4 import marks, monitors, stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, read_interval
from gmkit.systems.sr4.monitors import boxes_on
from gmkit.systems.sr4.roller import Rolled, Roller, pool_inputs, those_on
from gmkit.systems.sr4.rolling import DicePool, adjust_threshold, with_edge
from gmkit.systems.sr4.success import SUMMARY, Outcome, success_test
from gmkit.text import counted


def _patient(situation: Situation, medic: Combatant) -> dict[str, int] | None:
    who = situation.target
    awakened = who is not None and bool(who.stats.get("magic") or who.stats.get("resonance"))
    return those_on({"Awakened or technomancer": awakened})


class Care(Roller):
    medkit = Number("Medkit rating", of=ACTOR, lasts="fight", high=20)
    modifiers = Modifiers(
        "Modifiers",
        "healing-modifiers",
        of=ACTOR,
        source=_patient,
        usual=["Indoors", "In the street", "Combat or foul weather", "No supplies"],
        exclusive=[("Indoors", "In the street", "Combat or foul weather", "Fire or storm")],
    )

    def care_pool(self, play: Play, skill: str) -> DicePool:
        pool = self.dice_pool(play, "Dice pool", skill)
        pool.add("Medkit", self.medkit)
        pool.add_all(self.modifiers)
        return pool


class FirstAid(Care):
    pool, attribute, rating, expertise = pool_inputs(Rolled("First Aid"))
    rating = rating.but(rare=False, example=3, help="In First Aid: the most boxes that it heals")
    physical = Number("Physical boxes", of=TARGET, source=boxes_on(PHYSICAL), section="Patient", example=5).optional()
    stun = Number("Stun boxes", of=TARGET, source=boxes_on(STUN), section="Patient")
    hours = Decimal("Hours since the injury", of=TARGET, unit="h", section="Patient", rare=True)
    treated = Flag(
        "Already treated",
        of=TARGET,
        source=lambda _, who: marks.TREATED in who.marks or None,
        section="Patient",
        rare=True,
        help="By first aid or by magic",
    )

    @classmethod
    def objection(cls, situation: Situation) -> str:
        who = situation.target
        if who and not who.player and not (situation.value(cls.physical) or situation.value(cls.stun)):
            return f"{who.name} has no wounds to treat."
        return ""


class Treatment(NamedTuple):
    healed: int

    def __str__(self) -> str:
        return f"Heals {counted(self.healed, 'box', 'boxes')}" if self.healed else "Heals nothing"


def first_aid(play: Play, aid: FirstAid) -> Chance[Treatment]:
    table = play.table("first-aid")
    threshold, limit = table.row("Threshold"), table.row("Start within")
    if aid.treated:
        play.refuse("First aid works once for a set of wounds, and never after magic.")
    if aid.hours * HOUR > limit.read("", read_interval).minutes:
        play.refuse(f"First aid must start within {limit.text()} of the injury.")
    if not play.is_player(ACTOR):
        stats.needed(aid.rating, FirstAid.rating)
    play.note("Threshold", threshold.number(), row=threshold)
    pool = aid.care_pool(play, "First Aid")
    wanted = adjust_threshold(play, pool, threshold.number())

    def treat(hits: int) -> Treatment:
        net = max(0, hits - wanted)
        most = min(net, stats.needed(aid.rating, FirstAid.rating)) if net else 0
        physical = most if aid.physical is None and not aid.stun else min(most, aid.physical or 0)
        stun = min(most - physical, aid.stun)
        play.explain(f"{net} past the threshold" + (f", capped at the skill's {most}" if most < net else ""))
        play.explain(f"takes {counted(max(1, physical + stun), 'Combat Turn')}")
        play.harm(TARGET, -physical, PHYSICAL)
        play.harm(TARGET, -stun, STUN)
        play.effect(Remember(TARGET, marks.TREATED, until="never"), Spend(ACTOR, "actions", 2))
        return Treatment(physical + stun)

    return pool.hits("test").map(treat)


def _better_skill(situation: Situation, medic: Combatant) -> Rolled:
    return Rolled("Medicine" if medic.skill("Medicine") > medic.skill("First Aid") else "First Aid")


class Stabilizing(Care):
    pool, attribute, rating, expertise = pool_inputs(_better_skill)
    tries = Number(
        "Earlier tries", of=TARGET, source=lambda _, who: who.number(marks.STABILIZE_TRIES), section="Patient"
    )

    @classmethod
    def objection(cls, situation: Situation) -> str:
        who = situation.target
        if who and "body" in who.stats and not monitors.is_dying(situation.rules, who):
            return f"{who.name} is not dying."
        return ""


def stabilize(play: Play, care: Stabilizing) -> Chance[Outcome]:
    table = play.table("first-aid")
    threshold, again = table.row("Threshold to stabilize"), table.row("Stabilize again")
    play.note("Threshold", threshold.number(), row=threshold)
    pool = care.care_pool(play, "First Aid")
    if care.tries:
        pool.add("Earlier tries", again.number() * care.tries, again)
    outcomes = success_test(play, pool, threshold.number())
    if play.live and (outcome := outcomes.only()):
        play.effect(Spend(ACTOR, "actions", 2), Remember(TARGET, marks.STABILIZE_TRIES, until="never", add=True))
        if outcome.success:
            play.effect(Remember(TARGET, marks.STABILIZED, label="stabilized", until="never"))
    return outcomes


CALCULATORS = [
    Calculator(
        "sr4.first-aid",
        "First aid",
        FirstAid,
        first_aid,
        about="Heal fresh wounds, Physical first, up to the medic's skill.",
        subject="Healing",
        aliases=["medkit", "medic"],
        steps=with_edge("test"),
        headline=str,
        chart="healed",
        summary=[Share("helps", lambda aid, _: aid.healed > 0), Mean("boxes on average", lambda aid, _: aid.healed)],
        roles={ACTOR: "Medic", TARGET: "Patient"},
    ),
    Calculator(
        "sr4.stabilize",
        "Stabilize",
        Stabilizing,
        stabilize,
        about="Stop someone in overflow from bleeding out, with First Aid or Medicine.",
        subject="Healing",
        aliases=["dying", "bleeding"],
        steps=with_edge("test"),
        headline=str,
        chart="hits",
        summary=SUMMARY,
        roles={ACTOR: "Medic", TARGET: "Patient"},
    ),
]
