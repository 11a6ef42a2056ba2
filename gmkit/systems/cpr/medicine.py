"""Hit points, death saves, stabilising, and mending critical injuries."""

import re
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Flag,
    Forget,
    Harm,
    Inputs,
    Number,
    Play,
    Remember,
    RowOf,
    Share,
    Spend,
    Text,
)
from gmkit.systems.cpr import afflictions, stats
from gmkit.systems.cpr.checks import (
    CONDITIONS_HELP,
    SUCCEEDS,
    Check,
    Checker,
    Success,
    base_field,
    chosen,
    missing,
    own_figure,
    own_fill,
    roll_low,
    succeeds,
    success_or_failure,
)
from gmkit.systems.cpr.figures import has, is_dash, parts

_SKILLS = {"FA": "First Aid", "P": "Paramedic", "S": "Surgery"}
_CARE = {"quick-fix": "Quick fix", "treatment": "Treatment"}


class Build(Inputs):
    body = Number("BODY", low=1, high=30, example=6).needed()
    will = Number("WILL", low=1, high=30, example=6).needed()
    hp_left = Number("HP left", low=-100, high=500, help="Gives the wound state").optional()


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
    body = Number("BODY", high=30, example=6).optional()
    penalty = Number("Penalty so far", high=50, example=1, help="1 for each earlier save, and each hit while dying")
    conditions = Text("Critical injuries", help=CONDITIONS_HELP)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        if not bout.actor:
            return {}
        return {
            "body": bout.actor.stats.get("body"),
            "penalty": bout.actor.number(stats.DEATH_PENALTY),
            "conditions": afflictions.typed(afflictions.suffered(bout.rules, bout.actor)),
        }


class Saved(NamedTuple):
    survives: bool


def death_save(play: Play, dying: Dying) -> Chance[Saved]:
    tally = play.tally("Death save penalty")
    tally.start("So far", dying.penalty)
    for row in afflictions.listed(play.rules, dying.conditions, "conditions"):
        if value := afflictions.death_penalty([row]):
            tally.add(row.label, value, row, "DS")
    penalty = tally.total()

    def save(body: int) -> Chance[Saved]:
        most = max(0, min(9, body - penalty - 1))
        play.note(f"Highest die that is under BODY {body}", most or "none")

        def settle(die: int) -> Saved:
            if die:
                play.explain("a 10 always fails" if die == 10 else f"{die} + {penalty} against BODY {body}")
            if die > most:
                play.effect(Remember(ACTOR, stats.DEAD, label="Dead", until="never"))
            else:
                play.effect(Remember(ACTOR, stats.DEATH_PENALTY, dying.penalty + 1, until="never"))
                play.carry(penalty=dying.penalty + 1)
            return Saved(die <= most)

        return roll_low(play, dying, "check", most, f"death save: roll {most} or less on 1d10").map(settle)

    return own_figure(play, dying, "body").then(save)


class Aid(Checker):
    base = base_field("First Aid or Paramedic base", 10)
    target_wounds = RowOf("Patient's wounds", "wound-states", example=stats.MORTALLY, keep="once").needed()
    hp_left = Number("Patient's HP left", low=-100, high=500, rare=True, keep="once").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        found: dict[str, object] = {}
        if actor := bout.actor:
            found = own_fill(bout, max(("First Aid", "Paramedic"), key=actor.skill))
        if patient := bout.target:
            state = stats.wound_state(bout.rules, patient)
            found |= {"target_wounds": state.label if state else None, "hp_left": stats.hp_left(bout.rules, patient)}
        return found


def stabilise(play: Play, aid: Aid) -> Chance[Success]:
    state = aid.target_wounds
    assert state is not None
    dv = state.number("Stabilise DV")
    play.note(f"DV, {state.label.lower()}", dv, row=state, column="Stabilise DV")
    play.effect(Spend(ACTOR, "actions"))

    def settle(success: bool) -> Success:
        if success and stats.is_mortal(state):
            play.explain("back to 1 HP, and out cold for a minute")
            play.effect(Harm(TARGET, min(0, aid.hp_left or 0) - 1, "hp"), Forget(TARGET, stats.DEATH_PENALTY))
            play.effect(afflictions.for_a_minute(play.rules, TARGET, afflictions.condition(play.rules, "Unconscious")))
            if aid.hp_left is None:
                serious = play.table("wound-states").row(stats.SERIOUSLY)
                play.effect(Forget(TARGET, afflictions.key(state)), afflictions.inflict(TARGET, serious, "never"))
        if success:
            play.effect(Remember(TARGET, stats.STABILISED, label="Stabilised", until="never"))
        return Success(success)

    return succeeds(play, Check("check", "First Aid or Paramedic", aid), dv).map(settle)


def _read_dvs(cell: str) -> dict[str, int]:
    """ "P 15, S 13" as the DV of each skill."""
    found = [re.fullmatch(r"([^0-9]+?) ?([0-9]{1,2})", part) for part in parts(cell)]
    if not all(found):
        raise InputError(f"'{cell}' must name skills and DVs, like P 15, S 13.")
    return {_SKILLS.get(each[1].upper(), each[1]): int(each[2]) for each in found if each}


class Mending(Checker):
    injury = RowOf("Injury", *afflictions.INJURY_TABLES, example="Broken Leg").needed()
    care = Choice("Care", _CARE, "quick-fix")
    skill = Choice("Skill", [*_SKILLS.values(), "Cybertech"], help="Left out, the first that the injury allows")
    base = base_field(example=10)
    on_self = Flag("On themself", rare=True)
    count = Number("How many they have", 1, low=1, high=10, rare=True)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rules, actor, patient = bout.rules, bout.actor, bout.target
        found: dict[str, object] = {"injury": None, "care": "quick-fix"}
        had = [row for row in afflictions.injuries(rules) if patient and patient.mark(afflictions.key(row))]
        injury = chosen(bout, cls.injury) or next(iter(had), None)
        if patient and injury:
            found |= {"injury": injury.label, "count": max(1, patient.number(afflictions.key(injury)))}
        if actor:
            cell = injury.text(_CARE[chosen(bout, cls.care) or "quick-fix"]) if injury else ""
            allowed = _read_dvs(cell) if any(map(str.isdigit, cell)) else {}
            skill = chosen(bout, cls.skill) or max(allowed, key=actor.skill, default="Paramedic")
            found |= own_fill(bout, skill) | {"skill": skill, "on_self": patient is actor}
        return found


def mend(play: Play, job: Mending) -> Chance[Success]:
    injury, column = job.injury, _CARE[job.care]
    assert injury is not None
    fix_cures = has(injury, "Treatment", "fix cures")
    if fix_cures:
        column = "Quick fix"
    elif is_dash(injury.text(column)):
        other = "Treatment" if column == "Quick fix" else "Quick fix"
        play.refuse(f"Critical injuries: {injury.label} has no {column.lower()}.")
        column = other
    if job.on_self and job.care == "treatment" and not fix_cures:
        play.refuse("Healing: treatment has to be given by someone else.")
    dvs = injury.read(column, _read_dvs)
    if not dvs:
        raise missing(Mending, "injury", f"{injury.label} cannot be mended.")
    skill = job.skill or next(iter(dvs))
    if skill not in (*dvs, "Cybertech"):
        play.refuse(f"Critical injuries: a {column.lower()} of {injury.label} takes {' or '.join(dvs)}.")
    dv = dvs.get(skill, next(iter(dvs.values())))
    play.note(f"DV, {skill}", dv, row=injury, column=column)
    cures = fix_cures or job.care == "treatment"

    def settle(success: bool) -> Success:
        if success:
            play.explain("cured" if cures else "its effect is lifted for the day")
            done = afflictions.cured(TARGET, injury, job.count) if cures else [afflictions.quick_fixed(TARGET, injury)]
            play.effect(*done)
        return Success(success)

    return succeeds(play, Check("check", skill, job), dv).map(settle)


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
    Calculator(
        "cpr.treat",
        "Treat an injury",
        Mending,
        mend,
        about="A quick fix or treatment of a critical injury.",
        subject="Damage",
        aliases=["quick fix", "surgery"],
        steps=["check"],
        headline=success_or_failure,
        chart="success",
        summary=[SUCCEEDS],
        roles={ACTOR: "Medic", TARGET: "Patient"},
    ),
]
