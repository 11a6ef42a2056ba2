"""Opposed tests, plain and social."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Combatant, Mean, Number, Play, RowOf, Ruleset, Share
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import capped
from gmkit.systems.sr4.defense import Defender
from gmkit.systems.sr4.roller import Roller, chosen, pool_input, readiness, roller, skilled
from gmkit.systems.sr4.rolling import DicePool, Edge, edge_choice, with_edge
from gmkit.systems.sr4.skills import linked, skill_names
from gmkit.text import counted


class Opposition(Roller):
    pool = pool_input()
    opposing = Number("Opposing pool", section="Target", example=6).optional()
    group = Number("Others in the group", rare=True, keep="once", help="The pool is the group's best")
    target_group = Number("Others in their group", section="Target", rare=True, keep="once")
    target_modifier = Number("Their other dice", low=-50, high=50, section="Target", keep="once", rare=True)
    target_wounds, target_general = Defender.target_wounds, Defender.target_general
    oppose_edge = edge_choice("Their Edge", "oppose", before=True, section="Target")
    target_edge, target_edge_left = Defender.target_edge, Defender.target_edge_left


def opponent(bout: Bout, formula: str) -> dict[str, object]:
    who = bout.target
    if who is None:
        return {}
    filled = {f"target_{name.removesuffix('_rating')}": value for name, value in readiness(bout, who).items()}
    return filled | {"opposing": best_pool(bout.rules, who, formula) if formula else None}


def best_pool(rules: Ruleset, who: Combatant, formula: str) -> int | None:
    """The dice of "Con or Negotiation + Charisma", defaulting if need be."""
    skills, _, attribute = formula.rpartition(" + ")
    ratings = [stats.rating(who, skill.strip("( )")) for skill in skills.split(" or ")]
    best = None if None in ratings else max(rating or 0 for rating in ratings)
    defaulting = rules.table("test-modifiers").row("Defaulting").number() if skills and best == 0 else 0
    pool = stats.total(stats.stat(who, attribute), best, defaulting)
    return pool and max(0, pool)


def _formula(rules: Ruleset, skill: str) -> str:
    return f"{skill} + {linked(rules, skill).attribute}" if skill else ""


class Contest(Opposition):
    skill = Choice("Skill", skill_names)
    pool = Opposition.pool
    target_skill = Choice("Their skill", skill_names, section="Target")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        theirs = _formula(bout.rules, chosen(bout, cls.target_skill) or "")
        return skilled(bout, cls.skill) | opponent(bout, theirs) | {"target_skill": None}


class Talk(Opposition):
    skill = RowOf("Skill", "charisma-opposed-tests", example="Con").needed()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        row = chosen(bout, cls.skill) or next(bout.rules.table("charisma-opposed-tests").named_rows())
        return {"skill": row.label} | roller(bout, row.name, "charisma") | opponent(bout, row.text())


class Verdict(NamedTuple):
    winner: str
    """ "actor", "target" or "tie"."""
    net_hits: int
    """Negative where the target wins."""

    def __str__(self) -> str:
        if not self.net_hits:
            return "A tie"
        return f"{'Wins' if self.net_hits > 0 else 'Loses'} by {counted(abs(self.net_hits), 'hit')}"


def _oppose(play: Play, test: Opposition, pool: DicePool, theirs: str) -> Chance[Verdict]:
    members = play.table("opposed-and-teamwork").row("Extra group member")

    def add_group(pool: DicePool, others: int) -> None:
        if others:
            pool.add(f"Group of {others + 1}", members.number() * capped(members, others), members)

    add_group(pool, test.group)
    mine = pool.hits("test")
    other = DicePool(play, "Opposing pool", theirs or "Opposing pool", test.opposing, "opposing", TARGET, inputs=test)
    add_group(other, test.target_group)
    other.add("Wounds", test.target_wounds)
    other.add_all(test.target_general)
    other.add("Other", test.target_modifier)
    other.edge = Edge(test.oppose_edge, test.target_edge, test.target_edge_left, "target_edge")
    net = mine.both(other.hits("oppose"), lambda a, b: a - b)
    return net.map(lambda net: Verdict("tie" if not net else ACTOR if net > 0 else TARGET, net))


def contest(play: Play, test: Contest) -> Chance[Verdict]:
    return _oppose(play, test, test.dice_pool(play, "Dice pool", test.skill), _formula(play.rules, test.target_skill))


def talk(play: Play, test: Talk) -> Chance[Verdict]:
    assert test.skill
    play.note("The target rolls", test.skill.text(), row=test.skill)
    pool = test.dice_pool(play, "Dice pool", test.skill.name, f"Charisma + {test.skill.label}")
    return _oppose(play, test, pool, test.skill.text())


_SUMMARY = [
    Share("wins", lambda verdict, _: verdict.net_hits > 0),
    Share("ties", lambda verdict, _: verdict.net_hits == 0),
    Mean("net hits on average", lambda verdict, _: verdict.net_hits),
]

CALCULATORS = [
    Calculator(
        "sr4.opposed",
        "Opposed test",
        Contest,
        contest,
        about="Two pools against each other, either of which may be a group's.",
        subject="Tests",
        aliases=["contest", "versus", "sneak"],
        steps=with_edge("test", "oppose"),
        headline=str,
        chart="net_hits",
        summary=_SUMMARY,
        roles={ACTOR: "Who", TARGET: "Against"},
    ),
    Calculator(
        "sr4.social",
        "Social test",
        Talk,
        talk,
        about="Con, Etiquette, Intimidation, Leadership or Negotiation, against what the target rolls.",
        subject="Social",
        aliases=["con", "negotiate", "intimidate", "etiquette", "leadership"],
        steps=with_edge("test", "oppose"),
        headline=str,
        chart="net_hits",
        summary=_SUMMARY,
        roles={ACTOR: "Who", TARGET: "Target"},
    ),
]
