"""Quick fixes and treatment of critical injuries."""

import re

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Flag, Number, Play, RowOf
from gmkit.systems.cpr import afflictions
from gmkit.systems.cpr.checks import (
    SUCCEEDS,
    Check,
    Checker,
    Success,
    Term,
    base_field,
    chosen,
    difficulty,
    missing,
    own_fill,
    succeeds,
    success_or_failure,
)
from gmkit.systems.cpr.figures import has, is_dash, parts

_SKILLS = {"FA": "First Aid", "P": "Paramedic", "S": "Surgery"}
_CARE = {"quick-fix": "Quick fix", "treatment": "Treatment"}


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
        unfixed = afflictions.suffered(rules, patient) if patient else []
        injury = chosen(bout, cls.injury) or max(had, key=unfixed.__contains__, default=None)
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
    check = Check("check", skill, job)
    dv = difficulty(play, check, Term(f"{column} by {skill}", dvs.get(skill, next(iter(dvs.values()))), injury, column))
    cures = fix_cures or job.care == "treatment"

    def settle(success: bool) -> Success:
        if success:
            play.explain("cured" if cures else "its effect is lifted for the day")
            done = afflictions.cured(TARGET, injury, job.count) if cures else [afflictions.quick_fixed(TARGET, injury)]
            play.effect(*done)
        return Success(success)

    return succeeds(play, check, dv).map(settle)


CALCULATORS = [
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
