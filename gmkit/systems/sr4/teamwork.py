"""Teamwork: assistants' hits become the leader's dice."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    ROLL,
    SCENE,
    Calculator,
    Group,
    Inputs,
    Number,
    Play,
    Text,
    numbered,
)
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.roller import pool_inputs, skill_picked, threshold_of
from gmkit.systems.sr4.rolling import DicePool, with_edge
from gmkit.systems.sr4.success import SUMMARY, Attempt, Outcome, success_test
from gmkit.systems.sr4.throws import Roll


class Assistant(Inputs):
    pool = Number("Dice pool", of=ROLL).needed()
    name = Text("Name", of=ROLL)


class Help(NamedTuple):
    dice: int = 0
    blunders: int = 0
    """Critical glitches."""


def assisted(play: Play, assistants: Sequence[Assistant], rating: int | None) -> Chance[Help]:
    """What the assistants bring, which the leader's skill rating caps."""
    if not assistants:
        return Chance.sure(Help())
    most = stats.needed(rating, Attempt.rating)
    per_hit = play.table("opposed-and-teamwork").row("Assistant's hit").number()

    def add(so_far: Help, roll: Roll) -> Help:
        return Help(min(most, so_far.dice + roll.hits * per_hit), so_far.blunders + roll.critical)

    total = Chance.sure(Help())
    for number, assistant in enumerate(assistants, 1):
        name = assistant.name or f"Assistant {number}"
        pool = DicePool(play, name, "Pool", assistant.pool, by=SCENE)
        total = total.both(pool.roll(numbered("assist", number)), add)
    return total


def raised(play: Play, threshold: int, help: Help, row: Row) -> int:
    if help.blunders:
        play.note("Assistants' critical glitches, threshold", row.number() * help.blunders, row=row, kind="term")
    return threshold + row.number() * help.blunders


class Team(Attempt):
    pool, attribute, rating, expertise = pool_inputs(skill_picked, "Leader's pool", 7)
    rating = rating.but(rare=False, example=3, help="The leader's: the most dice that assistants add")
    assistants = Group("Assistants", Assistant, of=ROLL, example=[{"pool": 6}, {"pool": 5}]).needed()


def together(play: Play, team: Team) -> Chance[Outcome]:
    table = play.table("opposed-and-teamwork")
    threshold = threshold_of(play, team.threshold, team.difficulty)

    def lead(help: Help) -> Chance[Outcome]:
        wanted = raised(play, threshold, help, table.row("Assistant's critical glitch"))
        pool = team.dice_pool(play, "Leader's pool", team.skill)
        pool.add("Assistants' hits, up to the skill", help.dice, table.row("Assistant's hit"))
        return success_test(play, pool, wanted)

    return assisted(play, team.assistants, team.rating).then(lead)


CALCULATORS = [
    Calculator(
        "sr4.teamwork",
        "Teamwork test",
        Team,
        together,
        about="Assistants roll first, and each of their hits gives the leader a die.",
        subject="Tests",
        aliases=["assist", "help"],
        steps=["assist", *with_edge("test")],
        headline=str,
        chart="hits",
        summary=SUMMARY,
        roles={ACTOR: "Leader"},
    )
]
