"""Styles and techniques."""

from gmkit.rules import Example, HouseRule
from gmkit.systems.sr2.care.rest import box_recovers
from gmkit.systems.sr2.fight_hooks import sheet_entries
from gmkit.systems.sr2.hooks import dice_modifiers, tn_modifiers
from gmkit.systems.sr2.house.holds import track_holds
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.techniques import choosing, hazards, holds, openings, outcomes, ranking, stances
from gmkit.systems.sr2.house.naughton.techniques.limbs import Numbness, limb_recovers
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import (
    HELD,
    MartialArtist,
    Sparring,
    pool_for_either_skill,
)
from gmkit.systems.sr2.melee.contest import situation
from gmkit.systems.sr2.melee.exchange import contest, engage, exchange
from gmkit.systems.sr2.melee.hits import knock_down, land, victim_of
from gmkit.systems.sr2.melee.inputs import fighting
from gmkit.systems.sr2.melee.moves import declare
from gmkit.systems.sr2.melee.sides import both_sides
from gmkit.systems.sr2.melee.weapons import at_hand

RULE = HouseRule(
    "naughton.techniques",
    "Martial arts styles and techniques",
    summary="Each fighter picks a technique, with its own TN, reach, damage and effect. A style is a concentration of "
    "Unarmed Combat that teaches some techniques and gives a bonus; a technique is a specialisation.",
    author=AUTHOR,
    subject=SUBJECT,
    details=(
        "Roll the specialisation, else the style, else Unarmed Combat. The higher initiative declares last.",
        "Holds, knock-downs, throws and limb damage carry over to the next exchange.",
        "Option: a victim with more Body adds the difference to the TN of a Throw.",
    ),
    rulings=(
        "Reverse Hold is TN 7, as its description says; the author's chart has 8. The unnamed first style is Aikido.",
        "Thai Boxing's bonus covers Kick and both knee strikes. Hard Kung Fu's leaves out Block.",
        "(Skill) in a damage code is the rating rolled, without pool. Squeeze uses Grapple's dice.",
        "Inferior position is +1, and the other's superior position -1, in place of the -2 against someone prone.",
        "A tie does base damage, but no hold, knock-down, throw or disarm. Someone thrown lands prone.",
        "A throw ends the thrower's hold on the one thrown, and every hold that the one thrown had.",
        "Against Block or Evade the longer reach still lowers its owner's TN.",
        "With no technique named, the bonus of the style picked, or else of the best, still protects its owner.",
        "The right arm or leg is used until it is locked or paralysed, unless another is named.",
        "Judo's armour against a fall counts whole, though worn Impact armour counts half.",
        "Ninjitsu's bonus needs the Grimoire, and is not worked out.",
    ),
    aliases=("martial arts", "kung fu", "karate"),
    inputs={
        "sr2.melee": both_sides(MartialArtist, Sparring),
        "sr2.stun-recovery": Numbness,
        "sr2.resist": hazards.Trained,
    },
    steps={"sr2.melee": openings.STEPS},
    meets={
        "renouf.unarmed-light": "A named technique keeps its own damage code; the plain unarmed attack is Light.",
        "renouf.reach": "Renouf's reach governs techniques too.",
        "renouf.grappling": "A hold made by a technique follows Naughton; one made by a plain grab follows Renouf.",
        "renouf.martial-tiers": "A style or specialisation that fits a named technique sets its dice.",
    },
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 6, "strength": 5, "target_strength": 5, "body": 4, "attacker_body": 4}
        | {"armor": 2, "attacker_armor": 2, "technique": "Kick", "style": "Thai Boxing"},
        "dice",
    ),
)

RULE.wraps(declare, "technique")(choosing.choose)
RULE.wraps(declare, "style")(choosing.empower)
RULE.wraps(situation, "early")(stances.with_position)
RULE.wraps(victim_of)(stances.soak)
RULE.adds_to(dice_modifiers)(hazards.add_to_body)
RULE.adds_to(tn_modifiers)(hazards.add_armor)
RULE.wraps(fighting)(pool_for_either_skill)
RULE.wraps(engage, "late")(ranking.with_ranking)
RULE.wraps(exchange)(openings.open_exchange)
RULE.wraps(contest)(openings.distract_first)
RULE.wraps(land)(outcomes.land_technique)
RULE.wraps(knock_down)(outcomes.knocked_down)
RULE.wraps(box_recovers)(limb_recovers)
RULE.wraps(at_hand)(holds.still_in_hand)
RULE.wraps(sheet_entries)(holds.with_styles)
track_holds(RULE, HELD, "Release the hold", "sr2.melee")
