"""The success test."""

from typing import NamedTuple

from gmkit.dice import Chance, Hits
from gmkit.rules import ACTOR, Calculator, Inputs, Mean, Number, Play, RowOf, Share
from gmkit.text import counted


class Attempt(Inputs):
    pool = Number("Dice pool", example=8).needed()
    difficulty = RowOf("Difficulty", "difficulty")
    threshold = Number("Threshold", 1)
    edge = Number("Edge dice", keep="once", help="More dice, and sixes explode")


class Outcome(NamedTuple):
    hits: int
    success: bool


def attempt(play: Play, test: Attempt) -> Chance[Outcome]:
    pool = play.tally("Dice pool")
    pool.start("Pool", test.pool)
    pool.add("Edge", test.edge)
    dice = pool.total()
    threshold = test.difficulty.number() if test.difficulty else test.threshold
    play.note("Threshold", threshold, row=test.difficulty)
    return play.throw("test", Hits(dice, 5, explode=test.edge > 0)).map(lambda hits: Outcome(hits, hits >= threshold))


CALCULATORS = [
    Calculator(
        "sr4.test",
        "Success test",
        Attempt,
        attempt,
        about="Roll a pool against a threshold.",
        subject="Tests",
        steps=["test"],
        headline=lambda outcome: f"{counted(outcome.hits, 'hit')}: {'success' if outcome.success else 'failure'}",
        chart="hits",
        summary=[Share("succeeds", lambda outcome, _: outcome.success), Mean("hits on average", lambda o, _: o.hits)],
        roles={ACTOR: "Who"},
    )
]
