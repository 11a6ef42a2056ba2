"""Checks against a DV, opposed checks, Perception and facedowns."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Flag, Forget, Inputs, Mean, Number, Play, RowOf, Share
from gmkit.systems.cpr import afflictions
from gmkit.systems.cpr.checks import (
    SUCCEEDS,
    Check,
    Checker,
    Opponent,
    Roller,
    Success,
    Term,
    base_field,
    chosen,
    contest,
    defence,
    defense_field,
    difficulty,
    missing,
    own_fill,
    roll,
    succeeds,
    success_or_failure,
    target_fill,
    verdict,
)
from gmkit.systems.cpr.dice import Roll

_USES = {"sight": "Sight", "hearing": "Hearing", "speech": "Speech", "that hand": "An injured hand"}


class Against(Inputs):
    dv = Number("DV", help="The total must be higher").optional()
    difficulty = RowOf("Difficulty", "difficulty", help="Gives the DV, unless one is typed")


def difficulty_value(play: Play, check: Check, against: Against) -> int | None:
    if against.dv is not None:
        return difficulty(play, check, Term("As given", against.dv))
    if row := against.difficulty:
        return difficulty(play, check, Term(row.label, row.number(), row))
    return None


class Attempt(Checker, Against):
    base = base_field()
    difficulty = RowOf("Difficulty", "difficulty", example="Difficult", help="Gives the DV, unless one is typed")
    dv = Number("DV", help="The total must be higher").optional()
    luck = Number("LUCK spent", high=30, keep="once", help="Declared before the roll: +1 each")
    skill = RowOf("Skill", "skills", help="In a fight, fills the base")
    uses = Choice("Relies on", _USES, keep="once", rare=True, help="Brings in the injuries that hinder it")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        skill = chosen(bout, cls.skill)
        return own_fill(bout, skill.label if skill else "") | {"skill": None}


def attempt(play: Play, test: Attempt) -> Chance[Success]:
    check = Check("check", test.skill.label if test.skill else "Skill", test, (test.uses,))
    dv = difficulty_value(play, check, test)
    if dv is None:
        raise missing(Attempt, "dv", "a value or a difficulty is needed.")
    return succeeds(play, check, dv).map(Success)


class Opposed(Checker, Opponent):
    base = base_field()
    skill = RowOf("Skill", "skills", help="In a fight, fills the base")
    luck = Number("LUCK spent", high=30, keep="once", help="Declared before the roll: +1 each")
    defense = defense_field("Target's base", 10)
    target_skill = RowOf("Target's skill", "skills", section="Target", help="In a fight, fills their base")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        mine, theirs = chosen(bout, cls.skill), chosen(bout, cls.target_skill)
        found = own_fill(bout, mine.label if mine else "") | target_fill(bout, theirs.label if theirs else "")
        return found | {"skill": None, "target_skill": None}


def oppose(play: Play, test: Opposed) -> Chance[Success]:
    mine = Check("check", test.skill.label if test.skill else "Skill", test)
    return succeeds(play, mine, defence(test, test.target_skill.label if test.target_skill else "Skill")).map(Success)


class Looking(Checker, Against):
    base = base_field("Perception base", 10)
    sense = Choice("Sense", {"sight": "Sight", "hearing": "Hearing"}, "sight")
    dv = Number("DV", help="Left out, only the total is given").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return own_fill(bout, "Perception")


class Noticed(NamedTuple):
    total: int
    success: bool | None


def perceive(play: Play, look: Looking) -> Chance[Noticed]:
    if look.sense == "hearing":
        # Light stays with the scene, and so reaches this form, but only hinders the eyes.
        light = Checker.modifiers.homes
        for modifier in look.modifiers:
            if modifier.row.name in light:
                play.note(modifier.row.label, "does not hinder hearing")
        look = look.but(modifiers=tuple(m for m in look.modifiers if m.row.name not in light))
    check = Check("check", "Perception", look, (look.sense,))
    dv = difficulty_value(play, check, look)
    if dv is None:
        return roll(play, check).map(lambda mine: Noticed(mine.total, None))
    return contest(play, check, dv).map(lambda pair: Noticed(pair[0].total, pair[0].total > dv))


class Facing(Roller, Opponent):
    base = Number("COOL", high=30, example=6, also=("cool",)).optional()
    reputation = Number("Reputation", low=-10, high=10, example=2, help="Negative for a coward's")
    defense = Number("Target's COOL", high=30, example=5, section="Target", also=("target-cool",)).optional()
    target_reputation = Number("Target's Reputation", low=-10, high=10, section="Target")
    gives_way = Flag("The loser gives way", keep="once", after="defense", help="Then they take no penalty")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        found = own_fill(bout, "") | target_fill(bout, "")
        if bout.actor:
            found |= {"base": bout.actor.stats.get("cool"), "reputation": bout.actor.stats.get("reputation")}
        if bout.target:
            found |= {
                "defense": bout.target.stats.get("cool"),
                "target_reputation": bout.target.stats.get("reputation"),
            }
        return found


class Stare(NamedTuple):
    winner: str


def face_down(play: Play, sides: Facing) -> Chance[Stare]:
    def skill(cool: int | None) -> str:
        return "COOL + Reputation" if cool is None else "COOL"

    def judge(pair: tuple[Roll, int]) -> Stare:
        mine, theirs = pair[0].total, pair[1]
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

    check = Check("check", skill(sides.base), sides, terms=(Term("Reputation", sides.reputation),))
    other = defence(sides, skill(sides.defense))._replace(terms=(Term("Reputation", sides.target_reputation),))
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
