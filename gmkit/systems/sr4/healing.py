"""First aid and stabilizing."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.durations import HOUR
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Decimal,
    Flag,
    Harm,
    Mean,
    Modifiers,
    Number,
    Play,
    Remember,
    Share,
    Spend,
)
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, read_interval
from gmkit.systems.sr4.roller import Roller, pool_input, present, roller
from gmkit.systems.sr4.rolling import DicePool, adjust_threshold, with_edge
from gmkit.systems.sr4.success import SUMMARY, Outcome, success_test
from gmkit.text import counted


class Care(Roller):
    pool = pool_input()
    medkit = Number("Medkit rating", high=20, keep="actor")
    modifiers = Modifiers(
        "Modifiers",
        "healing-modifiers",
        usual=["Indoors", "In the street", "Combat or foul weather", "No supplies"],
        exclusive=[("Indoors", "In the street", "Combat or foul weather", "Fire or storm")],
    )

    def care_pool(self, play: Play, skill: str) -> DicePool:
        pool = self.dice_pool(play, "Dice pool", skill)
        pool.add("Medkit", self.medkit)
        pool.add_all(self.modifiers)
        return pool


def _patient(bout: Bout) -> dict[str, object]:
    who = bout.target
    awakened = who is not None and bool(who.stats.get("magic") or who.stats.get("resonance"))
    return {"modifiers": present(bout.rules, "healing-modifiers", {"Awakened or technomancer": awakened})}


class FirstAid(Care):
    pool = Care.pool
    rating = Number("First Aid rating", high=50, example=3, help="The most boxes that it heals").optional()
    physical = Number("Physical boxes", section="Patient", example=5).optional()
    stun = Number("Stun boxes", section="Patient")
    hours = Decimal("Hours since the injury", unit="h", section="Patient", keep="once", rare=True)
    treated = Flag("Already treated", section="Patient", rare=True, help="By first aid or by magic")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        filled = roller(bout, "First Aid") | _patient(bout)
        if who := bout.target:
            filled |= {track: who.damage.get(track, 0) for track in (PHYSICAL, STUN)}
            filled["treated"] = marks.TREATED in who.marks or None
        return filled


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
    rating = aid.rating if play.is_player(ACTOR) else stats.needed(aid.rating, "First Aid rating", "rating")
    play.note("Threshold", threshold.number(), row=threshold)
    pool = aid.care_pool(play, "First Aid")
    wanted = adjust_threshold(play, pool, threshold.number())
    say = f"roll {pool.wording()}" + (f"; call at most {wanted} + skill" if rating is None else "")

    def treat(hits: int) -> Treatment:
        net = max(0, hits - wanted)
        most = net if rating is None else min(net, rating)
        physical = most if aid.physical is None and not aid.stun else min(most, aid.physical or 0)
        stun = min(most - physical, aid.stun)
        play.explain(f"{net} past the threshold" + (f", capped at the skill's {most}" if most < net else ""))
        play.explain(f"takes {counted(max(1, physical + stun), 'Combat Turn')}")
        play.effect(*(Harm(TARGET, -boxes, track) for boxes, track in ((physical, PHYSICAL), (stun, STUN)) if boxes))
        play.effect(Remember(TARGET, marks.TREATED, until="never"), Spend(ACTOR, "actions", 2))
        return Treatment(physical + stun)

    return pool.hits("test", say).map(treat)


class Stabilizing(Care):
    pool = Care.pool
    tries = Number("Earlier tries", section="Patient")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        medic = bout.actor
        skill = "Medicine" if medic and medic.skill("Medicine") > medic.skill("First Aid") else "First Aid"
        tries = {"tries": bout.target.number(marks.STABILIZE_TRIES)} if bout.target else {}
        return roller(bout, skill) | _patient(bout) | tries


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
        play.effect(*([Remember(TARGET, marks.STABILIZED, label="stabilized", until="never")] * outcome.success))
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
