"""A shot made ready: everything that is known before the dice."""

from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.rules import ACTOR, Play, Spend
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.character import COMBAT_POOL
from gmkit.systems.sr2.damage import Damage, raise_level
from gmkit.systems.sr2.hooks import Test, attack_damage
from gmkit.systems.sr2.ranged.calls import Call
from gmkit.systems.sr2.ranged.firing import Burst, pull_trigger
from gmkit.systems.sr2.ranged.guns import Ammo, Gun, load, read_gun
from gmkit.systems.sr2.ranged.inputs import Firing, Shooting
from gmkit.systems.sr2.ranged.spread import Spread, spread_at
from gmkit.systems.sr2.ranged.targeting import Sighted, sight
from gmkit.systems.sr2.resistance import Blow, Victim, titled
from gmkit.systems.sr2.rolls import Karma


class Salvo(NamedTuple):
    """The shooter's side of an attack, at however many targets."""

    gun: Gun
    ammo: Ammo
    burst: Burst


class Shot(NamedTuple):
    """A salvo, as it meets one target."""

    inputs: Shooting
    gun: Gun
    ammo: Ammo
    burst: Burst
    sighted: Sighted
    blow: Blow
    """That of one round."""
    victim: Victim
    spread: Spread | None
    dice: int = 0
    rolled_tn: int = 0
    """What the dice were thrown against, which for a further target is the first one's."""
    ceiling: int | None = None
    """A target number that every die is known to have missed."""
    stopped: str = ""
    """Why it cannot reach the target."""


def role(place: int) -> tuple[str, str]:
    """The role of the target in that place, and the suffix of its steps."""
    return character.numbered(place - 1)


def numbered(title: str, place: int) -> str:
    return titled(title, role(place)[1])


def need_body(play: Play, body: int | None, place: int) -> None:
    if body is None and not play.is_player(role(place)[0]):
        raise InputError(f"{numbered('Target', place)} needs a Body (--body, or body= in a list of targets).", "body")


def attack_dice(play: Play, test: Test, skill: int | None, pool: int, threat: int, karma: Karma) -> int:
    """Add up an attack's dice, and pay for them."""
    if skill is None and not play.is_player(ACTOR):
        raise InputError("Skill (--dice): a value is needed.", "dice")
    if skill is not None and pool > skill:
        play.refuse(f"Combat Pool: at most {skill} dice on this attack, as many as the skill.")
    dice = play.tally("Attack dice")
    dice.start("Skill" if skill is not None else "Skill, on their sheet", skill or 0)
    dice.add("Combat Pool", pool)
    dice.add("Threat Rating", threat)
    karma.add_dice(play, dice, skill)
    if pool:
        play.effect(Spend(ACTOR, COMBAT_POOL, pool))
    return test.dice(play, dice)


def ready(play: Play, inputs: Firing, walked: int = 0, *, shot: bool = False) -> Salvo:
    """With `shot`, or a choke, the usual ammunition is shot."""
    gun = read_gun(play, inputs.weapon, inputs.damage, inputs.strength, inputs.carried)
    gun, ammo = load(play, gun, inputs.ammo, shot=shot or inputs.choke is not None)
    burst = pull_trigger(play, inputs, gun, ammo, walked)
    return Salvo(gun, ammo, burst)


def with_dice(play: Play, shots: list[Shot]) -> list[Shot]:
    """The shots of one salvo, with the one handful of dice that serves them all."""
    inputs, tn = shots[0].inputs, shots[0].sighted.tn
    dice = attack_dice(play, Test("shot", inputs=inputs), inputs.dice, inputs.pool, inputs.threat, inputs.karma)
    return [shot._replace(dice=dice, rolled_tn=tn) for shot in shots]


def aim(play: Play, inputs: Shooting, salvo: Salvo, place: int = 1, extra: dict[str, int] | None = None) -> Shot:
    """`extra` holds further terms of the target number."""
    gun, ammo, burst = salvo
    spread = spread_at(play, inputs.choke, inputs.range) if "spreads" in ammo.special else None
    sighted = sight(play, inputs, gun, burst, spread, numbered("Target number", place), extra or {})
    damage, victim = meet_armor(play, inputs, gun.damage, ammo, place, bypass=sighted.call.avoids_armor)
    damage = attack_damage(play, Test("shot", inputs=inputs), damage)
    stopped = ""
    if spread and spread.power:
        damage = damage._replace(power=damage.power + spread.power)
        play.note("Power after spreading", damage.power, row=play.table("shotguns").row("Power per spread"))
        stopped = "" if damage.power > 0 else "the shot is spent at this range"
    if inputs.in_front:
        if spread is None:
            raise InputError("People in front (--in-front) count only against shot.", "in_front")
        victim = victim._replace(
            extra=inputs.in_front * play.table("shotguns").row("Dice per person in front").number()
        )
    call = sighted.call
    blow = Blow(_called(play, damage, call), call.per_level, call.top, base_power=damage.power)
    made = Shot(inputs, gun, ammo, burst, sighted, blow, victim, spread, stopped=stopped)
    return through(play, made, inputs.barrier) if inputs.barrier else made


def meet_armor(
    play: Play, inputs: Shooting, damage: Damage, ammo: Ammo, place: int, *, bypass: bool = False
) -> tuple[Damage, Victim]:
    """One round's damage with its ammunition, and the victim with the armour that counts against it."""
    who, suffix = role(place)
    unknown = play.is_player(who) and not inputs.given("armor")
    need_body(play, inputs.body, place)
    armor = 0 if bypass else ammo.armor(inputs.armor, inputs.impact)
    if bypass:
        play.explain("armour does not count")
    elif ammo.meets != (("b", 1),):
        play.note(f"Armour: {ammo.armor_text}", armor, row=ammo.row, column="Armour")
        if play.is_player(who):
            play.explain(f"armour is {ammo.armor_text}")
    bare = not inputs.dermal and (bypass or not (unknown or inputs.armor or inputs.impact or inputs.hardened))
    levels = ammo.levels if bare or not ammo.only_bare else 0
    if unknown and levels != ammo.levels:
        play.explain("a level more if they wear none")
    if ammo.row and (ammo.power or levels or "stun" in ammo.special):
        damage = damage._replace(power=max(1, damage.power + ammo.power), stun=damage.stun or "stun" in ammo.special)
        damage = raise_level(play, damage, levels)
        play.note(ammo.row.label, str(damage), row=ammo.row, column="Level" if levels else "Power")
    return damage, inputs.victim()._replace(armor=armor, who=who, suffix=suffix)


def _called(play: Play, damage: Damage, call: Call) -> Damage:
    if not (call.levels or call.physical):
        return damage
    damage = raise_level(play, damage._replace(stun=damage.stun and not call.physical), call.levels)
    play.note("With the called shot", str(damage))
    return damage


def through(play: Play, shot: Shot, rating: int) -> Shot:
    """The same shot after a barrier, which meets one round's Power and adds to the armour."""
    adjusted, power = int(rating * shot.ammo.through), shot.blow.damage.power
    play.note("Barrier Rating" + (f" {rating}, against these rounds" if adjusted != rating else ""), adjusted)
    if adjusted > power:
        return shot._replace(stopped=shot.stopped or f"Barrier Rating {adjusted} stops Power {power}")
    victim = shot.victim
    if play.is_player(victim.who):
        play.explain(f"the barrier adds {adjusted} to their armour")
    return shot._replace(victim=victim._replace(armor=max(victim.armor, victim.hardened) + adjusted))
