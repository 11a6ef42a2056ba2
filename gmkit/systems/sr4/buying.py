"""Buying hits."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference.entry import leading_number
from gmkit.reference.spans import read_span, row_holding
from gmkit.rules import (
    ACTOR,
    Calculator,
    Inputs,
    Play,
)
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.roller import threshold_of
from gmkit.systems.sr4.success import Attempt
from gmkit.text import counted


class Purchase(Inputs):
    """A success test's inputs without Edge, which goes only with a roll."""

    pool, skill, difficulty, threshold = Attempt.pool, Attempt.skill, Attempt.difficulty, Attempt.threshold
    attribute, rating, wounds = Attempt.attribute, Attempt.rating, Attempt.wounds
    expertise, general, modifier = Attempt.expertise, Attempt.general, Attempt.modifier


class Bought(NamedTuple):
    hits: int
    success: bool

    def __str__(self) -> str:
        return f"{'Success' if self.success else 'Failure'}: {counted(self.hits, 'hit')} bought"


def buy(play: Play, test: Purchase) -> Chance[Bought]:
    threshold = threshold_of(play, test.threshold, test.difficulty)
    pool = test.as_(Attempt).dice_pool(play, "Dice pool", test.skill)
    stats.needed(pool.base, Purchase.pool)
    dice, table = pool.dice, play.table("buying-hits")
    row = row_holding(table, dice)
    hits = (leading_number(row.text()) or 0) if row else 0
    for last in list(table.named_rows())[-1:]:
        span = last.read(table.columns[0], read_span)
        low, high = max(0, span.low), span.high
        if dice > high:  # the table carries on in steps of its last row
            hits = last.number() + int((dice - low) // (high - low + 1))
    play.note("Hits bought", hits, row=row)
    return Chance.sure(Bought(hits, hits >= threshold))


CALCULATORS = [
    Calculator(
        "sr4.buy-hits",
        "Buy hits",
        Purchase,
        buy,
        about="Trade a pool for sure hits, where there is no pressure.",
        subject="Tests",
        aliases=["automatic success"],
        steps=[],
        headline=str,
        roles={ACTOR: "Who"},
    )
]
