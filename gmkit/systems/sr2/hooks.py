"""The hooks that every test and every attack pass through. A new house rule should look here first.

A shot's own hook is `shot_modifiers` in `ranged/targeting.py`; those of the tracker are in `fight_hooks.py`.
"""

from typing import Literal, NamedTuple

from gmkit.rules import ACTOR, Inputs, Play, Tally, hook
from gmkit.systems.sr2.damage import Damage
from gmkit.systems.sr2.throws import LEAST_TN
from gmkit.systems.sr2.unknown import Unknown

Kind = Literal[
    "success",
    "shot",
    "grenade",
    "suppression",
    "melee",
    "dodge",
    "resistance",
    "knockdown",
    "shock",
    "quick draw",
    "surprise",
    "spotting",
    "perception",
    "stealth",
    "running",
    "morale",
    "spell",
    "spell resistance",
    "conjuring",
    "drain",
    "first aid",
    "recovery",
    "manoeuvre",
]
NO_INPUTS = Inputs({})


class Test(NamedTuple):
    """Which test is about to be rolled."""

    kind: Kind
    who: str = ACTOR
    """The role that rolls it."""
    inputs: Inputs = NO_INPUTS
    """The calculator's. A rule reads those that it added with `inputs.as_(ItsRecord)`."""
    person: Inputs = NO_INPUTS
    """The row of the one who rolls, where the calculator has a row for each of several."""

    def dice(self, play: Play, dice: Tally | int) -> int:
        """The dice to roll: a sum or a plain figure, with whatever house rules add."""
        tally = self._as_tally(play, "dice", dice)
        dice_modifiers(play, self, tally)
        return _total(tally, least=0, shown=tally is dice)

    def tn(self, play: Play, tn: Tally | int) -> int:
        """The target number, likewise. It is never below 2 (SR2 p. 66-69)."""
        tally = self._as_tally(play, "TN", tn)
        tn_modifiers(play, self, tally)
        return _total(tally, least=LEAST_TN, shown=tally is tn)

    def _as_tally(self, play: Play, what: str, figure: Tally | int) -> Tally:
        """A plain figure needs no working, so only a house rule's terms are written."""
        if isinstance(figure, Tally):
            return figure
        tally = play.tally(f"{self.kind.capitalize()} {what}")
        tally.value = figure
        return tally


def _total(tally: Tally, least: int, shown: bool) -> int:
    if isinstance(tally.value, Unknown):
        return tally.value
    return tally.total(least=least) if shown else max(least, tally.value)


@hook
def dice_modifiers(play: Play, test: Test, dice: Tally) -> None:
    """Add to the dice of any test, as in `dice.add("Lucky charm", 1)`. The book adds nothing here.

    `dice` already holds the skill, pool and Karma dice. `test.who` is the role that rolls, `test.inputs` the
    calculator's inputs, and `test.kind` one of: success (the plain, opposed and timed tests), shot (guns, bows and
    thrown weapons), grenade, suppression, melee, dodge, resistance (Body against damage), knockdown, shock,
    quick draw, surprise, spotting (Perception by sight), perception (by any other sense), stealth, running, morale,
    spell, spell resistance, conjuring, drain, first aid, recovery, and manoeuvre (the side tests of house rules,
    such as a Kippup). Throw no dice here. If the added dice cost something, record the `Spend`.
    """


@hook
def tn_modifiers(play: Play, test: Test, tn: Tally) -> None:
    """Add to the target number of any test, as in `tn.add("Drunk", 1)`. The book adds nothing here.

    `test` is as for `dice_modifiers`. `tn` already holds the book's modifiers, except a shot's recoil, and is raised
    to 2 afterwards. Only add terms: roll no dice and record no effects.
    """


@hook
def attack_damage(play: Play, attack: Test, damage: Damage) -> Damage:
    """Return the damage code of an attack, such as `damage._replace(power=damage.power + 1)`. Note what you change.

    `attack.kind` is shot, suppression, grenade, melee or spell, and `attack.who` is the one who does the damage.
    Nobody's successes have staged it yet. For a gun it is the code of one round with its ammunition, and for a
    grenade that at the centre of the blast. In melee it is the winner's, with Strength added.
    """
    return damage
