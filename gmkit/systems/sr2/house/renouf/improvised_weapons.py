"""Fighting with whatever is at hand."""

from collections.abc import Callable

from gmkit.reference import Row
from gmkit.reference.entry import leading_number
from gmkit.rules import ACTOR, WEAPON, Example, HouseRule, Inputs, Number, Play, RowOf, Weapon
from gmkit.systems.sr2.damage import Damage
from gmkit.systems.sr2.hooks import Test, attack_damage
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, Fighter, fighting
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Corner, Own, Side, both_sides
from gmkit.systems.sr2.melee.weapons import WEAPONS, Fighting, skill_with, wielded
from gmkit.text import signed


class Improvising(Own):
    improvised = RowOf("Improvised weapon", "improvised-weapons", of=ACTOR, names=WEAPON, rare=True)
    improvised_tn = Number("Improvised TN", of=ACTOR, high=4, rare=True, help="+1 or +2").optional()
    improvised_power = Number("Improvised Power", of=ACTOR, low=-3, high=3, rare=True, help="-1 to +1").optional()


class Throwing(Inputs):
    improvised_power = Improvising.improvised_power


RULE = HouseRule(
    "renouf.improvised-weapons",
    "Improvised weapons",
    summary="Anything is a weapon: take the nearest real one, add +1 or +2 TN for how unwieldy it is, and -1 to +1 "
    "Power for its weight. Roll Armed Combat. Thrown objects work alike.",
    author="Marc Renouf",
    subject="Melee",
    rulings=(
        "Reach, level, and Stun or Physical are the real weapon's.",
        "A figure that the author does not give is the GM's to enter.",
        "Unless you add a spear and a flail to the weapons, a bayonet counts as a pole arm and a chain as a staff.",
    ),
    inputs={"sr2.melee": both_sides(Improvising), "sr2.ranged": Throwing},
    example=Example("sr2.melee", FISTFIGHT | {"improvised": "Crowbar"}, "dice"),
)


@RULE.wraps(wielded)
def set_aside(inner: Callable[..., Weapon | None], play: Play, corner: Corner) -> Weapon | None:
    return None if corner.value(Improvising.improvised) else inner(play, corner)


@RULE.wraps(fighting)
def with_armed_combat(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    if corner.value(Improvising.improvised) and not corner.value(Fighter.weapon):
        return skill_with(corner.me, play.table(WEAPONS).row("Club"))._replace(most_pool=0)
    return inner(play, corner)


@RULE.wraps(declare, "weapon")
def with_an_object(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    given, fighter = side.read(Improvising), side.read(Fighter)
    thing = given.improvised
    if thing is None and given.improvised_tn is None and given.improvised_power is None:
        return inner(play, side)
    name = thing.label if thing else "Improvised weapon"
    like = (play.table(WEAPONS).find(thing.text("Like")) if thing else None) or fighter.weapon
    if thing and like is None and fighter.damage is None:
        like = _stand_in(play, thing.text("Like"))
    if like is None and fighter.damage is None:
        raise side.missing("weapon", f"nearest real weapon to the {name.lower()}, or else a damage code")
    move = inner(play, side.but(weapon=like))
    move = move._replace(name=name, tags=move.tags - {"unarmed", "cyber"} | {"improvised"})
    tn, row = _figure(side, thing, "TN", given.improvised_tn)
    move = move.plus(Term(play, f"{name}, improvised", tn, row, "TN"))
    power, row = _figure(side, thing, "Power", given.improvised_power)
    if move.damage and power:
        damage = move.damage._replace(power=move.damage.power + power)
        move = move.doing(play, f"{name} {signed(power)} Power", damage, row, "Power")
    return move


@RULE.wraps(attack_damage)
def thrown(inner: Callable[..., Damage], play: Play, attack: Test, damage: Damage) -> Damage:
    damage = inner(play, attack, damage)
    if attack.kind == "shot" and (power := attack.inputs.as_(Throwing).improvised_power):
        damage = damage._replace(power=max(1, damage.power + power))
        play.note(f"Improvised, {signed(power)} Power", str(damage))
    return damage


def _stand_in(play: Play, weapon: str) -> Row | None:
    """The listed weapon that stands in for one which the author names and the weapon table lacks."""
    row = play.table("improvised-stand-ins").find(weapon)
    if row is None:
        return None
    play.note(f"In place of a {weapon.lower()}", row.text(), row=row)
    return play.table(WEAPONS).find(row.text())


def _figure(side: Side, thing: Row | None, column: str, typed: int | None) -> tuple[int, Row | None]:
    """The GM's figure, else the table's with its row."""
    if typed is not None or (thing is None and column == "Power"):
        return typed or 0, None
    listed = leading_number(thing.text(column)) if thing else None
    if listed is None:
        raise side.missing(f"improvised_{column.lower()}", f"improvised {column}, which is the GM's call")
    return listed, thing
