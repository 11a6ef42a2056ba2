"""Counterspelling: dice that a magician lends, and that stay until the fight ends."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Combatant,
    Group,
    Inputs,
    Number,
    Play,
    Remember,
    Situation,
    numbered,
)
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.defense import cannot_defend
from gmkit.systems.sr4.targets import Named
from gmkit.systems.sr4.teamwork import Assistant, assisted
from gmkit.text import counted


def counterspelling(situation: Situation, who: Combatant) -> int | None:
    """The best cover that they have: their own skill, or dice from a magician who is still up."""
    dice = [0 if cannot_defend(situation, who) else who.skill("Counterspelling")]
    for magician in situation.fight.combatants:
        if who.mark(marks.COUNTERSPELLING, magician) and not cannot_defend(situation, magician):
            dice.append(who.number(marks.COUNTERSPELLING, magician))
    return max(dice) or None


def _skill(situation: Situation, who: Combatant) -> stats.Rating | None:
    return None if stats.rating(who, "Counterspelling") == 0 else stats.Rating("Counterspelling")


class Protection(Inputs):
    rating = Number("Counterspelling", of=ACTOR, source=_skill, high=30, example=3).needed()
    targets = Group("Allies", Named, of=TARGET)
    assistants = Group(
        "Other magicians", Assistant, of=ROLL, rare=True, help="Each hit of theirs adds a die, as teamwork"
    )


class Cover(NamedTuple):
    dice: int

    def __str__(self) -> str:
        return f"{counted(self.dice, 'die', 'dice')} to resist spells"


def protect(play: Play, protection: Protection) -> Chance[Cover]:
    def lend(extra: int) -> Cover:
        lent = play.tally("Dice lent")
        lent.start("Counterspelling", protection.rating)
        lent.add("Teamwork", extra)
        dice = lent.total()
        for number in range(1, len(protection.targets) + 1):
            label = f"Counterspelling +{dice}"
            play.effect(Remember(numbered(TARGET, number), marks.COUNTERSPELLING, dice, label, about=ACTOR))
        return Cover(dice)

    return assisted(play, protection.assistants, protection.rating).map(lambda help: help.dice).map(lend)


CALCULATORS = [
    Calculator(
        "sr4.counterspell",
        "Counterspelling",
        Protection,
        protect,
        about="Name the allies whom a magician covers. The dice then enter their rolls against spells.",
        subject="Magic",
        aliases=["spell defense"],
        steps=["assist"],
        headline=str,
        chart="dice",
        roles={ACTOR: "Magician", TARGET: "Allies"},
        targets="targets",
    )
]
