"""The adept power, for techniques of any damage level."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Combatant, Example, Flag, HouseRule, Play, RowOf, Sheet, Situation, Trait
from gmkit.systems.sr2.character import trait
from gmkit.systems.sr2.damage import DEADLY, LIGHT
from gmkit.systems.sr2.fight_hooks import sheet_entries
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.melee.hits import Hit, stage
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Own, Side, both_sides
from gmkit.systems.sr2.resistance import Blow, Victim

POWERS, FIGURES, TRAIT = "killing-hands", "killing-hands-figures", "killing hands"


def _power(situation: Situation, who: Combatant) -> Trait | None:
    return None if trait(who, TRAIT) == "none" else Trait(TRAIT)


class Adept(Own):
    killing_hands = RowOf("Killing Hands", POWERS, of=ACTOR, source=_power, rare=True)
    stun_instead = Flag("Killing Hands do Stun", of=ACTOR, rare=True)


RULE = HouseRule(
    "naughton.killing-hands",
    "Killing Hands with techniques",
    summary="Killing Hands make an unarmed move Physical, and shift its level by {killing-hands:Light}, "
    "{killing-hands:Moderate}, {killing-hands:Serious} or {killing-hands:Deadly} for the Light, Moderate, "
    "Serious or Deadly power. The adept may do Stun instead at {killing-hands-figures:TN to do Stun} TN.",
    author=AUTHOR,
    subject=SUBJECT,
    details=[
        "Each step past Deadly is {killing-hands-figures:Power per step past Deadly} Power. Below Light, it takes 2 "
        "net successes to do Light.",
    ],
    rulings=("Done as Physical, Disable and Total Disable are real wounds.",),
    aliases=("physical adept", "physad"),
    inputs={"sr2.melee": both_sides(Adept)},
    meets={"renouf.unarmed-light": "The shift starts from Light for a plain unarmed attack."},
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 4, "strength": 5, "target_strength": 4, "body": 4, "attacker_body": 4}
        | {"killing_hands": "Serious"},
        "dice",
    ),
)


@RULE.wraps(declare, "damage")
def with_killing_hands(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, adept = inner(play, side), side.read(Adept)
    power, figures = adept.killing_hands, play.table(FIGURES)
    if adept.stun_instead and not power:
        raise side.missing("killing_hands", "Killing Hands, to do Stun with")
    if not (power and move.damage and "unarmed" in move.tags):
        return move
    level = move.damage.level + power.number("Level")
    more = max(0, level - DEADLY) * figures.row("Power per step past Deadly").number()
    damage = move.damage._replace(power=move.damage.power + more, level=min(level, DEADLY), stun=adept.stun_instead)
    move = move.doing(play, f"{power.label} Killing Hands", damage, power, "Level")
    return move.plus(Term.of(play, figures.row("TN to do Stun"), label="Stun only")) if adept.stun_instead else move


@RULE.wraps(stage, "late")
def below_light(inner: Callable[..., Chance[int]], play: Play, hit: Hit, blow: Blow, victim: Victim) -> Chance[int]:
    if blow.damage.level + hit.net // blow.per_level >= LIGHT:
        return inner(play, hit, blow, victim)
    play.note("Too few net successes to reach Light", "no damage")
    return Chance.sure(0)


@RULE.wraps(sheet_entries)
def with_the_power(inner: Callable[..., Sheet], play: Play, sheet: Sheet) -> Sheet:
    sheet = inner(play, sheet)
    powers = ["none", *(row.label for row in play.table(POWERS).named_rows())]
    return sheet._replace(traits={**sheet.traits, TRAIT: powers})
