"""Hit points, death saves and stabilising."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    TARGET,
    Calculator,
    Combatant,
    Derived,
    Forget,
    Inputs,
    Number,
    Play,
    Remember,
    RowOf,
    Share,
    Situation,
    Spend,
    Stat,
)
from gmkit.systems.cpr import afflictions, sources, stats
from gmkit.systems.cpr.checks import SUCCEEDS, Check, Success, Term, difficulty, own_figure, roll_low, succeeds
from gmkit.systems.cpr.inputs import Checker, Conditions, base_field


class Build(Inputs):
    body = Number("BODY", low=1, high=30, of=ACTOR, source=sources.BODY, example=6).needed()
    will = Number("WILL", low=1, high=30, of=ACTOR, source=Stat("willpower"), example=6).needed()
    hp_left = Number(
        "HP left", low=-100, high=500, of=ACTOR, source=sources.hp_left, help="Gives the wound state"
    ).optional()


class Health(NamedTuple):
    hp: int
    threshold: int
    state: str


def health(play: Play, build: Build) -> Chance[Health]:
    table, most = play.table("hit-points"), stats.hit_points(play.rules, build.body, build.will)
    tally = play.tally("Hit points")
    start, each = table.row("Everyone"), table.row("Each point of (BODY + WILL) / 2")
    tally.start(start.label, start.number(), start)
    tally.add(f"{each.number()} × {stats.half(build.body + build.will)}", most - start.number(), each)
    tally.total()
    state = None if build.hp_left is None else stats.state_at(play.rules, build.hp_left, most)
    if state:
        play.note(state.label, state.text("Effect"), row=state, column="Effect")
    return Chance.sure(Health(most, stats.half(most), str(state.label) if state else "Unhurt"))


class Dying(Inputs):
    body = Number("BODY", high=30, of=ACTOR, source=sources.BODY, example=6).optional()
    penalty = Number(
        "Penalty so far",
        high=50,
        of=ACTOR,
        source=sources.number_marked(stats.DEATH_PENALTY),
        example=1,
        help="1 for each earlier save, and each hit while dying",
    )
    conditions = Conditions("Critical injuries", ACTOR, rare=False)

    @classmethod
    def objection(cls, situation: Situation) -> str:
        who = situation.actor
        if who is None or stats.is_dying(situation.rules, who):
            return ""
        if who.mark(stats.DEAD):
            return f"{who.name} is dead already."
        return f"{who.name} is not mortally wounded, and makes no death save."


class Saved(NamedTuple):
    survives: bool


def death_save(play: Play, dying: Dying) -> Chance[Saved]:
    tally = play.tally("Death save penalty")
    tally.start("So far", dying.penalty)
    for row in afflictions.listed(play.rules, dying.conditions):
        if value := afflictions.death_penalty([row]):
            tally.add(row.label, value, row, "DS")
    penalty = tally.total()

    def save(body: int) -> Chance[Saved]:
        most = max(0, min(9, body - penalty - 1))
        play.note(f"Highest die that is under BODY {body}", most or "none")

        def settle(die: int) -> Saved:
            play.effect(Remember(ACTOR, stats.SAVED_THIS_TURN, until="action"))
            if play.is_left_open(ACTOR):
                play.leave_open(ACTOR, f"makes their own death save, and dies on more than {most}")
            else:
                play.explain("a 10 always fails" if die == 10 else f"{die} + {penalty} against BODY {body}")
            if die > most:
                play.effect(Remember(ACTOR, stats.DEAD, label="Dead", until="never"))
            else:
                play.effect(Remember(ACTOR, stats.DEATH_PENALTY, dying.penalty + 1, until="never"))
                play.carry(penalty=dying.penalty + 1)
            return Saved(die <= most)

        return roll_low(play, dying, "check", most, f"death save: roll {most} or less on 1d10").map(settle)

    return own_figure(play, dying, "body").then(save)


def _first_aid_base(situation: Situation, medic: Combatant) -> Derived | None:
    return sources.skill_base(situation, medic, max(("First Aid", "Paramedic"), key=medic.skill))


class Aid(Checker):
    base = base_field(_first_aid_base, "First Aid or Paramedic base", 10)
    target_wounds = RowOf(
        "Patient's wounds", "wound-states", of=TARGET, source=sources.wounds, example=stats.MORTALLY
    ).needed()
    hp_left = Number("Patient's HP left", low=-100, high=500, of=TARGET, source=sources.hp_left, rare=True).optional()

    @classmethod
    def objection(cls, situation: Situation) -> str:
        patient = situation.target
        return f"{patient.name} is dead." if patient and patient.mark(stats.DEAD) else ""


def stabilise(play: Play, aid: Aid) -> Chance[Success]:
    state = aid.target_wounds
    assert state is not None
    check = Check("check", "First Aid or Paramedic", aid)
    dv = difficulty(play, check, Term(state.label, state.number("Stabilise DV"), state, "Stabilise DV"))
    play.effect(Spend(ACTOR, "actions"))

    def settle(success: bool) -> Success:
        if success and stats.is_mortal(state):
            play.explain("back to 1 HP, and out cold for a minute")
            play.effect(Forget(TARGET, stats.DEATH_PENALTY))
            play.effect(afflictions.for_a_minute(play.rules, TARGET, afflictions.condition(play.rules, "Unconscious")))
            if aid.hp_left is not None:
                play.harm(TARGET, min(0, aid.hp_left) - 1, "hp")
            else:
                play.tell(TARGET, "back to 1 HP")
                serious = play.table("wound-states").row(stats.SERIOUSLY)
                play.effect(Forget(TARGET, afflictions.key(state)), afflictions.inflict(TARGET, serious, "never"))
        if success:
            play.effect(Remember(TARGET, stats.STABILISED, label="Stabilised", until="never"))
        return Success(success)

    return succeeds(play, check, dv).map(settle)


CALCULATORS = [
    Calculator(
        "cpr.hit-points",
        "Hit points",
        Build,
        health,
        about="HP, the wound threshold and the wound state, from BODY and WILL.",
        subject="Damage",
        steps=[],
        headline=lambda found: f"{found.hp} HP, seriously wounded below {found.threshold}",
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.death-save",
        "Death save",
        Dying,
        death_save,
        about="A d10 plus the penalty, under BODY.",
        subject="Damage",
        steps=["body", "check"],
        headline=lambda saved: "Survives" if saved.survives else "Dies",
        chart="survives",
        danger=lambda saved, _: not saved.survives,
        summary=[Share("survives", lambda saved, _: saved.survives)],
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.stabilize",
        "Stabilise",
        Aid,
        stabilise,
        about="Stop the death saves, and let healing begin.",
        subject="Damage",
        aliases=["first aid"],
        steps=["check"],
        headline=lambda outcome: "Stabilised" if outcome.success else "Failure",
        chart="success",
        summary=[SUCCEEDS],
        roles={ACTOR: "Medic", TARGET: "Patient"},
    ),
]
