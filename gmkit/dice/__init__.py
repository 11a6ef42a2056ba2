"""Dice notation, chances, and the sources of dice. Knows no game."""

from gmkit.dice.chance import Chance, by_case, difference
from gmkit.dice.pools import NEGLIGIBLE, add_up, binomial
from gmkit.dice.sources import Dice, ExactDice, Step, TableDice, Typed
from gmkit.dice.throws import MOST_DICE, Faces, Hits, Sum, Throw

__all__ = [
    "MOST_DICE",
    "NEGLIGIBLE",
    "Chance",
    "Dice",
    "ExactDice",
    "Faces",
    "Hits",
    "Step",
    "Sum",
    "TableDice",
    "Throw",
    "Typed",
    "add_up",
    "binomial",
    "by_case",
    "difference",
]
