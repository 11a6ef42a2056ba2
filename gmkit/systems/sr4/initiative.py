"""The initiative roll."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ROLL,
    Calculator,
    Inputs,
    Mean,
    Number,
    Play,
)
from gmkit.systems.sr4.rolling import DicePool
from gmkit.systems.sr4.throws import Roll


class Readiness(Inputs):
    initiative = Number("Initiative", of=ROLL, example=7, help="Reaction + Intuition").needed()
    wounds = Number("Wound modifier", of=ROLL, low=-50, high=0)


class Score(NamedTuple):
    score: int
    glitch: str

    def __str__(self) -> str:
        return (
            f"Initiative {self.score}" + {"none": "", "glitch": ", loses ties", "critical": ", acts last"}[self.glitch]
        )


def roll_initiative(play: Play, dice: int, wounds: int = 0) -> Chance[Score]:
    def score(roll: Roll) -> Score:
        tally = play.tally("Score")
        tally.start("Initiative", dice)
        tally.add("Hits", roll.hits)
        tally.add("Wounds", wounds)
        return Score(tally.total(), roll.glitch)

    return DicePool(play, "Dice pool", "Initiative", dice, purpose="initiative").roll("initiative").map(score)


CALCULATORS = [
    Calculator(
        "sr4.initiative",
        "Initiative",
        Readiness,
        lambda play, ready: roll_initiative(play, ready.initiative, ready.wounds),
        about="One initiative score. The tracker rolls everyone's at once.",
        subject="Combat",
        steps=["initiative"],
        headline=str,
        chart="score",
        summary=[Mean("on average", lambda score, _: score.score)],
    ),
]
