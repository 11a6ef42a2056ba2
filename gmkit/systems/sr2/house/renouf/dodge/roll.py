"""Renouf's dodge and order of staging, which several of his rules use whether `renouf.dodge` is on or not."""

from typing import NamedTuple

from gmkit.dice import Chance, by_case
from gmkit.errors import MissingError
from gmkit.rules import PREFERENCE, TARGET, Combatant, Flag, Inputs, Number, Play, Situation, Spend, hook
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.acting import Reacting
from gmkit.systems.sr2.character import COMBAT_POOL
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.resistance import MISS, Blow, Victim, Wound, resist_any_net, titled
from gmkit.systems.sr2.rolls import roll
from gmkit.systems.sr2.throws import Roll, Successes
from gmkit.systems.sr2.unknown import Unknown
from gmkit.systems.sr2.visibility import Eyes, Scene, eyes_of, vision_field


class Dodger(NamedTuple):
    dice: int
    wounds: int = 0
    penalty: int = 0
    eyes: Eyes = Eyes()
    who: str = TARGET
    suffix: str = ""
    lent: int = 0
    """Further dice, which are not from the dodger's own pool."""
    name: str = ""
    """For the working, where there are several."""
    undeclared: bool = False
    """The GM has not said how many dice, so a player is asked whether they dodge."""


def _sees_attacker(situation: Situation, who: Combatant) -> bool | None:
    return bool(situation.actor and who.mark("renouf.stealth.clear", situation.actor)) or None


class Dodging(Reacting):
    """All of a dodge but its dice. The light and weather are the calculator's own."""

    target_vision = vision_field("Target's vision", of=TARGET, section="Target")
    dodge_modifier = Number("Dodge modifier", of=TARGET, low=-20, high=20, rare=True, section="Target")
    sees_attacker = Flag(
        "Sees the attacker clearly",
        of=TARGET,
        source=_sees_attacker,
        rare=True,
        section="Target",
        help="No visibility modifier",
    )
    dodge_disasters = Flag("All 1s on a dodge is a disaster", of=PREFERENCE, rare=True, section="Target")

    target_wounds, target_penalty = Reacting.target_wounds, Reacting.target_penalty.but(source=sources.combat_hindrance)

    def dodger(self, dice: int, victim: Victim | None = None) -> Dodger:
        who, suffix, name = (victim.who, victim.suffix, victim.name) if victim else (TARGET, "", "")
        eyes, undeclared = eyes_of(who, self, "target_vision"), not self.given("dodge")
        return Dodger(dice, self.target_wounds, self.target_penalty, eyes, who, suffix, 0, name, undeclared)


@hook
def lent_dice(play: Play, inputs: Inputs, dodger: Dodger) -> int:
    """Return the dice that someone else adds to a dodge under Renouf's rules, and record that they are used up.

    With none of these and none of the dodger's own, there is no dodge.
    """
    return dodger.lent


def dodge(play: Play, inputs: Inputs, dodger: Dodger, *, melee: bool = False) -> Chance[int]:
    """The dodge's successes. It spends the dice; with none there is no step, unless a player has yet to say."""
    dice = dodger.dice + lent_dice(play, inputs, dodger)
    asks = dodger.undeclared and play.is_player(dodger.who)
    if not (dice or asks):
        return Chance.sure(0)
    if asks and play.live:  # the odds are those of not dodging
        dice = Unknown(dice, MissingError("Dodge dice: a value is needed.", "dodge"))
    options = inputs.as_(Dodging)
    tally = play.tally(titled("Dodge TN", dodger.name))
    row = play.table("difficulty").row("Average")
    tally.start("Dodge", row.number(), row)
    tally.add("Wounds", dodger.wounds)
    tally.add("Conditions", dodger.penalty)
    if not options.sees_attacker:
        inputs.as_(Scene).add_visibility(play, tally, dodger.eyes, melee=melee)
    tally.add("Dodge modifier", options.dodge_modifier)
    test = Test("dodge", dodger.who, inputs)
    dice, tn = test.dice(play, dice), test.tn(play, tally)
    play.effect(Spend(dodger.who, COMBAT_POOL, dodger.dice))
    step, say = "dodge" + dodger.suffix, f"dodge with {'any ' if asks else ''}Combat Pool, TN {tn}"
    if not options.dodge_disasters:
        return play.throw(step, Successes(dice, tn), dodger.who, say)

    def told(rolled: Roll) -> int:
        if rolled.disaster:
            play.explain("the dodge is a disaster")
        return rolled.successes

    return roll(play, step, dice, tn, by=dodger.who, say=say).map(told)


def resist_after_dodge(play: Play, blow: Blow, net: int, victim: Victim) -> Chance[Wound]:
    """`net` is the attack's successes less the dodge's: below 0 a miss, and a tie hits."""
    return resist_undodged(play, blow, Chance.sure(net), victim)


def resist_undodged(play: Play, blow: Blow, nets: Chance[int | None], victim: Victim) -> Chance[Wound]:
    """`resist_after_dodge` for a net that is left to chance. None is an attack with no success."""

    def resolve(hit: bool, left: Chance[int]) -> Chance[Wound]:
        if hit:
            return resist_any_net(play, blow, left, victim).map(lambda boxes: Wound(True, boxes))
        if left.only():
            play.explain("dodged")
        return Chance.sure(MISS)

    return by_case(nets.map(lambda net: (False, 0) if net is None else (net >= 0, net)), resolve)
