"""Spell Defence: Magic Pool dice set aside for chosen people."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    TARGET,
    Calculator,
    Combatant,
    Fight,
    Forget,
    Group,
    Inputs,
    Number,
    Play,
    Remember,
    Spend,
    Text,
    numbered,
)
from gmkit.systems.sr2 import character, sources
from gmkit.text import counted

SPELL_DEFENSE = "spell defense"
"""The magician's mark, which holds the dice; and what each of those covered has used of them, in `spent`."""
COVERED = "covered"
"""The mark, about the magician, on each whom they cover."""


def covered_by(fight: Fight, magician: Combatant) -> list[Combatant]:
    return [each for each in fight.combatants if each is magician or each.mark(COVERED, magician)]


def defense_dice(fight: Fight, who: Combatant) -> int | None:
    """The most dice that any one magician has left for them."""
    left = [
        magician.number(SPELL_DEFENSE) - sum(each.spent.get(SPELL_DEFENSE, 0) for each in covered_by(fight, magician))
        for magician in fight.combatants
        if (magician is who or who.mark(COVERED, magician)) and magician.mark(SPELL_DEFENSE)
    ]
    return max([0, *left]) or None


class Ally(Inputs):
    name = Text("Name", of=TARGET)


class Lending(Inputs):
    dice = Number("Magic Pool dice", of=ACTOR, high=50, example=3, help="0 takes them back").needed()
    allies = Group("Allies", Ally, of=TARGET, help="The magician is covered too")
    pool_left = Number("Magic Pool left", of=ACTOR, source=sources.magic_pool_left, rare=True).optional()
    lent = Number("Dice set aside before", of=ACTOR, source=sources.number_in(SPELL_DEFENSE), high=50, rare=True)


class Lent(NamedTuple):
    dice: int


def lend(play: Play, given: Lending) -> Chance[Lent]:
    if given.pool_left is not None and given.dice > given.pool_left + given.lent:
        play.refuse(f"Spell Defence: the Magic Pool has only {given.pool_left + given.lent} dice to set aside.")
    play.note("Dice set aside, again at each refresh", given.dice)
    play.effect(Spend(ACTOR, character.MAGIC_POOL, given.dice - given.lent))
    if not given.dice:
        play.effect(Forget(ACTOR, SPELL_DEFENSE))
        return Chance.sure(Lent(0))
    play.effect(Remember(ACTOR, SPELL_DEFENSE, given.dice, f"Spell Defence {given.dice}"))
    for number in range(1, len(given.allies) + 1):
        play.effect(Remember(numbered(TARGET, number), COVERED, label="Spell Defence", about=ACTOR))
    return Chance.sure(Lent(given.dice))


CALCULATORS = [
    Calculator(
        "sr2.spell-defense",
        "Spell Defence",
        Lending,
        lend,
        about="Set Magic Pool dice aside, to join the resistance of the magician and their allies.",
        subject="Magic",
        aliases=("counterspelling",),
        steps=[],
        headline=lambda lent: f"{counted(lent.dice, 'die', 'dice')} of Spell Defence",
        roles={ACTOR: "Magician", TARGET: "Allies"},
        targets="allies",
    )
]
