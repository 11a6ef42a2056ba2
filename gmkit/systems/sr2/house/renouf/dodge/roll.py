"""Renouf's dodge and order of staging, which several of his rules use whether `renouf.dodge` is on or not."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import TARGET, Bout, Flag, Inputs, Number, Play, Spend, hook
from gmkit.systems.sr2.acting import Reacting
from gmkit.systems.sr2.character import COMBAT_POOL, hindrance, trait
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.resistance import MISS, Blow, Victim, Wound, resist_any_net, titled
from gmkit.systems.sr2.rolls import roll
from gmkit.systems.sr2.throws import Roll, Successes, by_case
from gmkit.systems.sr2.visibility import Scene, vision_field


class Dodger(NamedTuple):
    dice: int
    wounds: int = 0
    penalty: int = 0
    vision: str = "normal"
    who: str = TARGET
    suffix: str = ""
    lent: int = 0
    """Further dice, which are not from the dodger's own pool."""


class Dodging(Reacting):
    """All of a dodge but its dice. The light and weather are the calculator's own."""

    target_vision = vision_field("Target's vision", rare=True, keep="target", section="Target")
    dodge_modifier = Number("Dodge modifier", low=-20, high=20, rare=True, keep="once", section="Target")
    sees_attacker = Flag("Sees the attacker clearly", rare=True, section="Target", help="No visibility modifier")
    dodge_disasters = Flag("All 1s on a dodge is a disaster", rare=True, section="Target")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        seen = bout.target and bout.actor and bout.target.mark("renouf.stealth.clear", bout.actor)
        vision = trait(bout.target, "vision")
        known = Reacting.fill(bout) | {
            "target_penalty": hindrance(bout.rules, bout.target),
            "sees_attacker": True if seen else None,
        }
        return known | ({"target_vision": vision} if vision else {})

    def dodger(self, dice: int) -> Dodger:
        return Dodger(dice, self.target_wounds, self.target_penalty, self.target_vision)


@hook
def lent_dice(play: Play, inputs: Inputs, dodger: Dodger) -> int:
    """Return the dice that someone else adds to a dodge under Renouf's rules, and record that they are used up.

    With none of these and none of the dodger's own, there is no dodge.
    """
    return dodger.lent


def dodge(play: Play, inputs: Inputs, dodger: Dodger, *, melee: bool = False) -> Chance[int]:
    """The dodge's successes. It spends the dice; with none there is no step."""
    dice = dodger.dice + lent_dice(play, inputs, dodger)
    if not dice:
        return Chance.sure(0)
    options = inputs.as_(Dodging)
    tally = play.tally(titled("Dodge TN", dodger.suffix))
    row = play.table("difficulty").row("Average")
    tally.start("Dodge", row.number(), row)
    tally.add("Wounds", dodger.wounds)
    tally.add("Conditions", dodger.penalty)
    if not options.sees_attacker:
        inputs.as_(Scene).add_visibility(play, tally, dodger.vision, melee=melee)
    tally.add("Dodge modifier", options.dodge_modifier)
    test = Test("dodge", dodger.who, inputs)
    dice, tn = test.dice(play, dice), test.tn(play, tally)
    play.effect(Spend(dodger.who, COMBAT_POOL, dodger.dice))
    step, say = "dodge" + dodger.suffix, f"dodge with Combat Pool, TN {tn}"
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
