"""What several pieces of armour come to."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ROLL,
    Calculator,
    Inputs,
    Modifiers,
    Number,
    Play,
    RowOf,
)
from gmkit.systems.sr4.codes import divisor, figures, half
from gmkit.text import signed


class Outfit(Inputs):
    worn = Modifiers("Worn", "armor", "Ballistic", of=ROLL, example="Armor jacket, Helmet").needed()
    body = Number("Body", of=ROLL, low=1, example=3).needed()
    metatype = RowOf("Metatype", "metatypes", of=ROLL)
    implanted = Number("Implanted armor", of=ROLL, help="Adds to both ratings, and weighs nothing")


class Protection(NamedTuple):
    ballistic: int
    impact: int
    encumbrance: int

    def __str__(self) -> str:
        burden = f"Agility and Reaction {signed(self.encumbrance)}" if self.encumbrance else "no encumbrance"
        return f"Armor {self.ballistic}/{self.impact}, {burden}"


def wear(play: Play, outfit: Outfit) -> Chance[Protection]:
    rows = [piece.row for piece in outfit.worn]
    ratings = []
    for column in ("Ballistic", "Impact"):
        tally = play.tally(column)
        adding = [row for row in rows if row.text(column).startswith("+")]
        best = max((row for row in rows if row not in adding), key=lambda row: row.number(column), default=None)
        for row in filter(None, (best, *adding)):
            tally.add_row(row, column)
        if outfit.metatype:
            tally.add_row(outfit.metatype, "Armor")
        tally.add("Implanted", outfit.implanted)
        ratings.append(tally.total())
    weight = max(sum(row.number(column) for row in rows) for column in ("Ballistic", "Impact"))
    table = play.table("encumbrance")
    free, cost = table.row("Carried freely"), table.row("Agility and Reaction")
    limit = outfit.body * free.read("", figures)[0]
    play.note("All worn pieces, the higher sum", weight)
    play.note(free.text(), limit, row=free)
    penalty = cost.number() * half(max(0, weight - limit), cost.read("", divisor))
    return Chance.sure(Protection(ratings[0], ratings[1], penalty))


CALCULATORS = [
    Calculator(
        "sr4.armor",
        "Armor and encumbrance",
        Outfit,
        wear,
        about="What several pieces of armor come to, and what they cost in Agility and Reaction.",
        subject="Gear",
        aliases=["stacking"],
        steps=[],
        headline=str,
    ),
]
