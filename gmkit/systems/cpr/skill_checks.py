"""Checks against a DV, opposed checks, Perception and facedowns."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Choice,
    Combatant,
    Derived,
    Flag,
    Forget,
    Inputs,
    Mean,
    Number,
    Play,
    RowOf,
    Share,
    Situation,
    Stat,
)
from gmkit.rules.sources import Source
from gmkit.systems.cpr import afflictions, sources
from gmkit.systems.cpr.checks import (
    SUCCEEDS,
    Check,
    Success,
    Term,
    contest,
    defence,
    difficulty,
    is_left_open,
    roll,
    succeeds,
    success_or_failure,
    verdict,
)
from gmkit.systems.cpr.dice import Roll
from gmkit.systems.cpr.inputs import LIGHT, Checker, Opponent, Roller, base_field, defense_field

_USES = {"sight": "Sight", "hearing": "Hearing", "speech": "Speech", "that hand": "An injured hand"}


class Against(Inputs):
    dv = Number("DV", of=ROLL, help="The total must be higher").optional()
    difficulty = RowOf("Difficulty", "difficulty", of=ROLL, help="Gives the DV, unless one is typed")


def _base_in(skill: RowOf) -> Source:
    """The base in whichever skill is picked in that input."""

    def source(situation: Situation, who: Combatant) -> Derived | None:
        picked = situation.value(skill)
        return sources.skill_base(situation, who, picked.label if picked else "")

    return source


def difficulty_value(play: Play, check: Check, against: Against) -> int | None:
    if against.dv is not None:
        return difficulty(play, check, Term("As given", against.dv))
    if row := against.difficulty:
        return difficulty(play, check, Term(row.label, row.number(), row))
    return None


_SKILL = RowOf("Skill", "skills", of=ROLL, help="In a fight, fills the base")
_TARGET_SKILL = RowOf("Target's skill", "skills", of=TARGET, section="Target", help="In a fight, fills their base")


class Attempt(Checker, Against):
    base = base_field(_base_in(_SKILL))
    difficulty = Against.difficulty.but(example="Difficult", assumed="Everyday")
    dv = Against.dv
    luck = Roller.luck.but(rare=False)
    skill = _SKILL
    uses = Choice("Relies on", _USES, of=ROLL, rare=True, help="Brings in the injuries that hinder it")


def attempt(play: Play, test: Attempt) -> Chance[Success]:
    check = Check("check", test.skill.label if test.skill else "Skill", test, (test.uses,))
    dv = difficulty_value(play, check, test)
    if dv is None:
        raise Attempt.dv.refuse("a value or a difficulty is needed.")
    return succeeds(play, check, dv).map(Success)


class Opposed(Checker, Opponent):
    base = Attempt.base
    skill = _SKILL
    luck = Attempt.luck
    defense = defense_field(_base_in(_TARGET_SKILL), "Target's base", 10)
    target_skill = _TARGET_SKILL


def oppose(play: Play, test: Opposed) -> Chance[Success]:
    mine = Check("check", test.skill.label if test.skill else "Skill", test)
    return succeeds(play, mine, defence(test, test.target_skill.label if test.target_skill else "Skill")).map(Success)


class Looking(Checker, Against):
    base = base_field(sources.base_in("Perception"), "Perception base", 10)
    sense = Choice("Sense", {"sight": "Sight", "hearing": "Hearing"}, "sight", of=ROLL)
    dv = Against.dv.but(help="Left out, only the total is given")


class Noticed(NamedTuple):
    total: int
    success: bool | None


def perceive(play: Play, look: Looking) -> Chance[Noticed]:
    if look.sense == "hearing":
        # Light stays with the scene, and so reaches this form, but only hinders the eyes.
        for modifier in look.modifiers:
            if modifier.row.name in LIGHT:
                play.note(modifier.row.label, "does not hinder hearing")
        look = look.but(modifiers=tuple(m for m in look.modifiers if m.row.name not in LIGHT))
    check = Check("check", "Perception", look, (look.sense,))
    dv = difficulty_value(play, check, look)
    if dv is None:
        return roll(play, check).map(lambda mine: Noticed(mine.total, None))
    return contest(play, check, dv).map(lambda pair: Noticed(pair[0].total, pair[0].total > dv))


_COOL, _REPUTATION = Stat("cool"), Stat("reputation")


class Facing(Roller, Opponent):
    base = Number("COOL", high=30, of=ACTOR, source=_COOL, example=6, also=("cool",)).optional()
    reputation = Number(
        "Reputation", low=-10, high=10, of=ACTOR, source=_REPUTATION, example=2, help="Negative for a coward's"
    )
    defense = Number(
        "Target's COOL", high=30, of=TARGET, source=_COOL, example=5, section="Target", also=("target-cool",)
    ).optional()
    target_reputation = Number("Target's Reputation", low=-10, high=10, of=TARGET, source=_REPUTATION, section="Target")
    gives_way = Flag("The loser gives way", of=ROLL, after="defense", help="Then they take no penalty")


class Stare(NamedTuple):
    winner: str


def face_down(play: Play, sides: Facing) -> Chance[Stare]:
    def skill(role: str, reputation: str) -> str:
        """A player whose Reputation we lack adds it themself."""
        return "COOL + Reputation" if play.is_player(role) and not sides.given(reputation) else "COOL"

    def judge(pair: tuple[Roll, int]) -> Stare:
        mine, theirs = pair[0].total, pair[1]
        if play.live and is_left_open(play, check, other):
            return Stare("none")
        if play.live:
            play.explain(verdict(mine, theirs, False))
        if mine == theirs:
            return Stare("none")
        return Stare(ACTOR if mine > theirs else TARGET)

    def settle(stare: Stare) -> Stare:
        if stare.winner != "none":
            lost = afflictions.condition(play.rules, afflictions.FACEDOWN)
            loser = TARGET if stare.winner == ACTOR else ACTOR
            play.effect(Forget(stare.winner, afflictions.key(lost), about=loser))
            if not sides.gives_way:
                play.note("The loser, against the winner", afflictions.penalty(lost, ("all actions",)), row=lost)
                play.effect(afflictions.inflict(loser, lost, "never")._replace(about=stare.winner))
        return stare

    check = Check(
        "check", skill(ACTOR, "reputation"), sides, terms=(Term("Reputation", sides.reputation),), can_draw=True
    )
    other = defence(sides, skill(TARGET, "target_reputation"))
    other = other._replace(terms=(Term("Reputation", sides.target_reputation),))
    return contest(play, check, other).map(judge).map(settle)


_STARES = {ACTOR: "The challenger wins", TARGET: "The target wins", "none": "A tie: nothing happens"}

CALCULATORS = [
    Calculator(
        "cpr.check",
        "Skill check",
        Attempt,
        attempt,
        about="STAT + skill + 1d10 against a DV.",
        subject="Checks",
        steps=["check"],
        headline=success_or_failure,
        chart="success",
        summary=[SUCCEEDS],
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.opposed",
        "Opposed check",
        Opposed,
        oppose,
        about="Both sides roll, and the target takes a tie.",
        subject="Checks",
        steps=["check", "defense"],
        headline=success_or_failure,
        chart="success",
        summary=[SUCCEEDS],
        roles={ACTOR: "Who", TARGET: "Against"},
    ),
    Calculator(
        "cpr.perception",
        "Perception",
        Looking,
        perceive,
        about="Look or listen, with injuries to the eyes and ears.",
        subject="Checks",
        aliases=["notice", "spot"],
        steps=["check"],
        headline=lambda seen: f"Total {seen.total}" + {None: "", True: ": notices", False: ": misses it"}[seen.success],
        chart="total",
        summary=[Share("notices", lambda seen, _: seen.success), Mean("total on average", lambda seen, _: seen.total)],
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "cpr.facedown",
        "Facedown",
        Facing,
        face_down,
        about="COOL + Reputation on both sides: who backs down.",
        subject="Checks",
        steps=["check", "defense"],
        headline=lambda stare: _STARES[stare.winner],
        chart="winner",
        summary=[Share("wins", lambda s, _: s.winner == ACTOR), Share("loses", lambda s, _: s.winner == TARGET)],
        roles={ACTOR: "Challenger", TARGET: "Target"},
    ),
]
