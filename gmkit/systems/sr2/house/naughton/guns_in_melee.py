"""A gun as a melee technique."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    WEAPON,
    Choice,
    Combatant,
    Example,
    Field,
    HouseRule,
    Inputs,
    Number,
    Play,
    Remember,
    Rounds,
    RowOf,
    Situation,
    Spend,
)
from gmkit.rules.sources import Source
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.character import ACTIONS, COMPLEX, IN_HAND, SIMPLE, trait
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.techniques.choosing import general_skill, known_styles
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import BestStyle, MartialArtist
from gmkit.systems.sr2.house.renouf.grappling.holds import Grappler
from gmkit.systems.sr2.house.renouf.improvised_weapons import Improvising
from gmkit.systems.sr2.melee.exchange import Outcome, exchange
from gmkit.systems.sr2.melee.hits import Hit, Landed, knock_down, land, stage, victim_of
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, Fighter, fighting
from gmkit.systems.sr2.melee.moves import DamageStep, Move, Term, declare
from gmkit.systems.sr2.melee.sides import Corner, Side, both_sides, from_corner
from gmkit.systems.sr2.melee.weapons import Fighting, at_hand, skill_with
from gmkit.systems.sr2.ranged import carried, resolve
from gmkit.systems.sr2.ranged.carried import MODES, Held, holding, rounds_in, spend_rounds
from gmkit.systems.sr2.ranged.fields import WeaponOrClass
from gmkit.systems.sr2.ranged.firing import Burst, burst_modifiers, pull_trigger, with_rounds
from gmkit.systems.sr2.ranged.guns import Ammo, Gun, load, read_gun
from gmkit.systems.sr2.ranged.inputs import Firing
from gmkit.systems.sr2.ranged.modifiers import FIRED, SIGHTS
from gmkit.systems.sr2.ranged.shot import Armored, meet_armor
from gmkit.systems.sr2.resistance import Blow, Victim, Wound, key, resist_net, take_shot
from gmkit.systems.sr2.visibility import Scene
from gmkit.text import slug

_FIRING = ("mode", "rounds", "loaded", "compensation")


def _gun_in_hand(corner: Corner) -> str | None:
    """The firearm last fired, unless it is gone or empty, or the GM has chosen another move."""
    last = corner.me.mark(IN_HAND)
    other_moves: list[Field[Any]] = [Fighter.weapon, MartialArtist.technique, Grappler.grab, Improvising.improvised]
    if last is None or any(map(corner.is_typed, other_moves)):
        return None
    weapon = corner.me.weapon(str(last.value))
    if (
        weapon is None
        or weapon not in at_hand(corner.play, corner.me)
        or (weapon.capacity and weapon.fired >= weapon.capacity)
    ):
        return None
    row = corner.situation.rules.table("firearms").find(weapon.name)
    return row.label if row else None


def _held(corner: Corner) -> Held:
    return holding(corner.me, corner.value(Gunman.gun))


def _of_the_gun(name: str) -> Source:
    return from_corner(lambda corner: _held(corner).figure(name))


def _rounds_left(corner: Corner) -> Rounds | None:
    return rounds_in(_held(corner)) if corner.value(Gunman.gun) else None


def _sight(situation: Situation, who: Combatant) -> str | None:
    sight = situation.rules.table("ranged-modifiers").find(trait(who, "smartlink") or "")
    return sight.name if sight else None


class Gunman(BestStyle):
    gun = WeaponOrClass(
        "Gun",
        "firearms",
        of=ACTOR,
        source=from_corner(_gun_in_hand),
        names=WEAPON,
        rare=True,
        help="Fired in place of a blow",
    )
    mode = Choice("Fire mode", MODES, of=WEAPON, source=_of_the_gun("mode"), lasts="fight", rare=True)
    rounds = Number("Rounds", of=WEAPON, low=1, high=60, rare=True).optional()
    sight = Choice(
        "Sight",
        lambda rules: [s for s in SIGHTS if rules.table("ranged-modifiers").find(s)],
        of=ACTOR,
        source=_sight,
        lasts="never",
        rare=True,
    )
    ammo = RowOf("Ammunition", "ammunition", of=WEAPON, source=_of_the_gun("ammo"), lasts="never", rare=True)
    loaded = Number("Rounds left", of=WEAPON, source=from_corner(_rounds_left), high=5000, rare=True).optional()
    compensation = Number(
        "Recoil compensation",
        of=WEAPON,
        source=_of_the_gun("compensation"),
        lasts="never",
        high=30,
        rare=True,
        help="In place of the gun's",
    ).optional()
    ballistic = Number(
        "Ballistic armour",
        of=ACTOR,
        source=sources.BALLISTIC,
        high=60,
        rare=True,
        help="Left out, the armour given counts",
    ).optional()


class Gunshot(NamedTuple):
    """Kept with the Move."""

    gun: Gun
    ammo: Ammo
    burst: Burst
    power: int
    """Of one round."""
    opponent: Victim
    """With the armour that counts against these rounds."""
    rounds_hit: int
    """How many add to the damage as a burst; 0 leaves one round's plain code."""

    @property
    def simple(self) -> bool:
        return "complex" not in self.burst.row.text("Action").lower()


RULE = HouseRule(
    "naughton.guns-in-melee",
    "Guns in melee",
    summary="Within a foe's reach a gunman attacks and counterattacks with his gun, rolling his best unarmed style at"
    " TN {guns-in-melee:Pistol|TN}, with reach by the size of the gun. If he wins, the net successes stage it"
    " as a shot.",
    author=AUTHOR,
    subject=SUBJECT,
    details=(
        "Bursts are allowed, and a laser sight or smartlink counts. After a won first shot the second is unopposed.",
    ),
    rulings=(
        "The second shot is an ordinary ranged attack, and only on the gunman's own action.",
        "A shotgun has a rifle's reach, and an MMG or HMG a cannon's.",
        "A burst takes its usual recoil.",
    ),
    inputs={"sr2.melee": both_sides(Gunman)},
    meets={"naughton.net-staging": "A shot in melee is staged as gunfire is, whatever the order for blows."},
    example=Example(
        "sr2.melee",
        FISTFIGHT | {"target_gun": "Ares Predator"},
        "defense",
    ),
)


@RULE.wraps(fighting)
def with_a_gun(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    """The gunman rolls Unarmed Combat, and with a style to roll he does not default."""
    if not corner.value(Gunman.gun):
        return inner(play, corner)
    bare = skill_with(corner.me, None)._replace(damage=carried.damage_of(_held(corner)))
    return bare._replace(defaulting=None) if corner.value(Gunman.best_style) else bare


@RULE.wraps(declare, "weapon")
def shooting(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, given = inner(play, side), side.read(Gunman)
    if given.gun is None:
        return move
    if move.use not in ("attack", "counter"):
        play.note(f"{side.title}'s gun is not fired", "no counterattack")
        return move
    if given.gun.table.id != "firearms" and move.fighter.damage is None:
        raise side.missing("damage", f"damage code, for a gun of the class {given.gun.label}")
    gun, ammo = load(play, read_gun(play, given.gun, move.fighter.damage, move.fighter.strength), given.ammo)
    sizes = list(play.table("guns-in-melee").named_rows())
    size = next((row for row in sizes if slug(gun.kind) in map(slug, row.text("Classes").split(","))), None)
    if size is None:
        play.refuse(f"Guns in melee: the table gives no reach for {gun.name}.")
        size = sizes[-1]
    firing = Firing({key: given.values[key] for key in _FIRING if given.given(key)}).but(
        strength=move.fighter.strength or 0
    )
    burst = pull_trigger(play, firing, gun, ammo)
    damage, victim = meet_armor(play, gun.damage, ammo, _protection(play, side.foe))
    shot = Gunshot(gun, ammo, burst, damage.power, victim, burst.rounds if burst.rounds > 1 else 0)
    best = max([given.best_style, *(style.rating for style in known_styles(side))])
    if best > general_skill(side):
        move = move._replace(skill=Term(play, "Best unarmed style", best))
    move = move._replace(
        name=gun.name,
        base=Term.of(play, size, "TN", "Gun in melee"),
        reach=size.number("Reach"),
        speed=size.number("Speed"),
        damage_steps=(DamageStep(play, gun.name, damage),),
        weapon=None,
        tags=frozenset({"gun", *(("shock",) if "shock" in ammo.special else ())}),
    )
    return move.plus(*_gun_terms(play, side, shot)).keeping(shot)


def _protection(play: Play, foe: Side) -> Armored:
    fighter, ballistic = foe.read(Fighter), foe.read(Gunman).ballistic
    victim = Victim(0, fighter.armor or 0, who=foe.role, hardened=fighter.hardened)
    if play.is_player(foe.role):
        ballistic = foe.figure(play, "ballistic", "Ballistic armour")
        return Armored(victim._replace(armor=ballistic), foe.figure(play, "armor", "armour"))
    if ballistic is None:
        return Armored(victim, None)
    return Armored(victim._replace(armor=ballistic), fighter.armor or 0)


def _gun_terms(play: Play, side: Side, shot: Gunshot) -> list[Term]:
    terms = []
    sight = side.read(Gunman).sight or ("Laser sight" if "laser" in shot.gun.built_in else "")
    if sight and not (sight == "Laser sight" and side.inputs.as_(Scene).weather):
        terms.append(Term.of(play, play.table("ranged-modifiers").row(sight)))
    if shot.burst.rounds > 1:
        quiet = play.exact()
        recoil = quiet.tally("")
        burst_modifiers(quiet, shot.burst, False, recoil)
        terms.append(Term(play, "Uncompensated recoil", recoil.value, shot.burst.row, "Recoil"))
    return terms


@RULE.wraps(exchange, "early")
def spending_rounds(inner: Callable[..., Chance[Outcome]], play: Play, attack: Move, defense: Move) -> Chance[Outcome]:
    for move in (attack, defense):
        if move.rolls and (shot := move.part(Gunshot)):
            spend_rounds(play, shot.gun, shot.burst.rounds, move.side.read(Gunman).loaded, move.side.role)
    return inner(play, attack, defense)


@RULE.wraps(land)
def shot_lands(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    move, shot = hit.move, hit.move.part(Gunshot)
    if shot is None:
        return inner(play, hit)
    if shot.simple and move.side.attacks:
        play.explain("a Simple Action is left: a second shot is an ordinary ranged attack")
        play.effect(Spend(ACTOR, ACTIONS, SIMPLE - COMPLEX))
        play.effect(Remember(ACTOR, FIRED, shot.burst.rounds, until="action-end"))
    if shot.rounds_hit and move.damage:
        move = move.doing(play, "As a burst", with_rounds(play, move.damage, shot.burst, shot.rounds_hit))
    return inner(play, hit._replace(move=move))


@RULE.wraps(victim_of, "early")
def against_bullets(inner: Callable[..., Victim], play: Play, hit: Hit) -> Victim:
    shot = hit.move.part(Gunshot)
    if shot is None:
        return inner(play, hit)
    against = hit.against._replace(side=hit.against.side.but(armor=shot.opponent.armor))
    victim = inner(play, hit._replace(move=hit.move._replace(tags=hit.move.tags - {"shock"}), against=against))
    return victim._replace(open_question=shot.opponent.open_question)


@RULE.wraps(stage)
def staged_as_a_shot(
    inner: Callable[..., Chance[int]], play: Play, hit: Hit, blow: Blow, victim: Victim
) -> Chance[int]:
    shot = hit.move.part(Gunshot)
    if shot is None:
        return inner(play, hit, blow, victim)
    blow = blow._replace(base_power=shot.power)
    if not hit.net:
        return resist_net(play, blow, 0, victim)
    return take_shot(play, blow, Chance.sure(hit.net), victim, 0, Inputs({})).map(lambda wound: wound.boxes)


@RULE.wraps(knock_down, "early")
def knocked_by_a_shot(
    inner: Callable[..., Chance[str]], play: Play, hit: Hit, victim: Victim, boxes: int
) -> Chance[str]:
    shot, damage = hit.move.part(Gunshot), hit.move.damage
    if shot is None or damage is None or not boxes or hit.against.fighter.prone:
        return inner(play, hit, victim, boxes)
    resolve.knock_down(play, Chance.sure(Wound(True, boxes)), victim, damage.power, shot.ammo, shotgun=shot.gun.shotgun)
    result = play.record.details.get(key("knockdown", victim))
    return Chance.sure(str(result)) if result else Chance({})
