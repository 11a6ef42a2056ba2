"""The initiative roll."""

from typing import NamedTuple

from gmkit.dice import Chance, Sum
from gmkit.rules import ACTOR, Calculator, Inputs, Mean, Modifiers, Number, Play, Tally, hook
from gmkit.systems.cpr.dice import D10
from gmkit.systems.cpr.figures import figure
from gmkit.text import read_yes_or_no


class Reacting(Inputs):
    ref = Number("REF", high=30, example=7, help="After the armour penalty").needed()
    boosts = Modifiers("Bonuses", "initiative-bonuses")
    bonus = Number("Other modifier", low=-50, high=50)


class Place(NamedTuple):
    initiative: int


@hook
def adjust_initiative(play: Play, inputs: Inputs, tally: Tally) -> None:
    """Further modifiers to the roll."""


def roll_initiative(play: Play, inputs: Reacting) -> Chance[Place]:
    tally = play.tally("Initiative")
    tally.start("REF", inputs.ref)
    tally.add_all(inputs.boosts)
    tally.add("Other modifier", inputs.bonus)
    adjust_initiative(play, inputs, tally)
    plus = tally.total("Added to the d10")
    if figure(play.rules, "Initiative d10 explodes").read("", read_yes_or_no):
        return play.throw("initiative", D10(plus), ACTOR, "roll initiative").map(lambda roll: Place(roll.total))
    return play.throw("initiative", Sum(1, 10, plus), ACTOR, "roll initiative").map(Place)


CALCULATORS = [
    Calculator(
        "cpr.initiative",
        "Initiative",
        Reacting,
        roll_initiative,
        about="REF + 1d10.",
        subject="Combat",
        steps=["initiative"],
        headline=lambda place: f"Initiative {place.initiative}",
        chart="initiative",
        summary=[Mean("on average", lambda place, _: place.initiative)],
    )
]
