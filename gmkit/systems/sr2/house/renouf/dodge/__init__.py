"""A dodge of its own, before the Body roll."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import TARGET, Example, HouseRule, Inputs, Number, Play, Situation, Spend, Tally
from gmkit.systems.sr2.character import COMBAT_POOL
from gmkit.systems.sr2.hooks import Test, dice_modifiers
from gmkit.systems.sr2.house.renouf.dodge.roll import Dodging, dodge, resist_undodged
from gmkit.systems.sr2.melee.inputs import fighting
from gmkit.systems.sr2.melee.sides import Corner
from gmkit.systems.sr2.melee.weapons import Fighting
from gmkit.systems.sr2.ranged.inputs import surprised_dodger
from gmkit.systems.sr2.resistance import MISS, Blow, Victim, Wound, melee_dodge, net_of, resist_net, take_shot
from gmkit.systems.sr2.wounds import Hit


class ShotDodge(Dodging):
    body_pool = Number("Pool on Body", of=TARGET, high=50, rare=True, section="Target", help="Dice not dodged with")


class MeleeDodge(Dodging):
    dodge = Number("Dodge dice", of=TARGET, high=50, section="Target", help="In place of the counterattack")

    @classmethod
    def objection(cls, situation: Situation) -> str:
        return surprised_dodger(situation, situation.value(cls.dodge))


RULE = HouseRule(
    "renouf.dodge",
    "Dodging",
    summary="Dodge with Combat Pool dice against TN 4, whatever the weapon. More successes than the attacker is a "
    "miss; otherwise they cancel as many, and the rest stage the damage up before Body rolls.",
    author="Marc Renouf",
    subject="Combat",
    details=(
        "Wounds and visibility raise the TN, and the GM may add more. Each shot or burst is dodged apart.",
        "It works in melee too, but never against suppression. Option: all 1s is a disaster.",
    ),
    rulings=(
        "In melee the dodge replaces the counterattack.",
        "Spare pool dice may still join Body, but make no clean miss.",
        "Net successes stage up first and Body stages down after, even if nobody dodges.",
    ),
    aliases=("evade", "clean miss"),
    inputs={"sr2.ranged": ShotDodge, "sr2.melee": MeleeDodge, "sr2.grapple": MeleeDodge, "sr2.resist": ShotDodge},
    steps={"sr2.melee": ["dodge"]},
    meets={
        "naughton.net-staging": "In melee, net staging sets the order of staging; gunfire keeps the dodge's.",
        "lemos.area-fire": "Area fire is suppression, and cannot be dodged.",
    },
    example=Example("sr2.ranged", {"dice": 8, "tn": 4, "damage": "9M", "dodge": 4, "body": 4, "armor": 2}, "dodge"),
)


@RULE.replaces(take_shot)
def dodged_shot(
    play: Play, blow: Blow, attack: Chance[int], victim: Victim, pool: int, inputs: Inputs
) -> Chance[Wound]:
    if blow.suppressive:
        # Suppression cannot be dodged, so pool dice only join Body.
        return attack.then(lambda hits: _undodged(play, blow, hits, victim._replace(pool=pool)))
    given = inputs.as_(ShotDodge)
    dodger = given.dodger(pool, victim)
    resisting = victim._replace(pool=victim.pool + given.body_pool)
    return resist_undodged(play, blow, net_of(attack, lambda: dodge(play, inputs, dodger)), resisting)


def _undodged(play: Play, blow: Blow, hits: int, victim: Victim) -> Chance[Wound]:
    if not hits:
        return Chance.sure(MISS)
    return resist_net(play, blow, hits, victim).map(lambda boxes: Wound(True, boxes))


@RULE.adds_to(dice_modifiers)
def pool_on_body(play: Play, test: Test, dice: Tally) -> None:
    """Under Resist damage, a hit that is no shot never comes to `dodged_shot`, but spare pool dice still join Body."""
    if test.kind != "resistance" or not isinstance(test.inputs, Hit) or test.inputs.can_be_dodged:
        return
    if spare := test.inputs.as_(ShotDodge).body_pool:
        dice.add("Combat Pool on Body", spare)
        play.effect(Spend(test.who, COMBAT_POOL, spare))


@RULE.replaces(melee_dodge)
def dodged_blow(play: Play, inputs: Inputs) -> Chance[int] | None:
    given = inputs.as_(MeleeDodge)
    return dodge(play, inputs, given.dodger(given.dodge), melee=True) if given.dodge else None


@RULE.wraps(fighting, "late")
def pool_kept_for_the_dodge(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    usual = inner(play, corner)
    if not corner.attacks and corner.situation.value(MeleeDodge.dodge):
        return usual._replace(most_pool=0)
    return usual
