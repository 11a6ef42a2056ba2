"""The ranged attack, from the attacker's pool through to boxes."""

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Decimal,
    Flag,
    Forget,
    Number,
    Play,
    Remember,
    RowOf,
    Spend,
    hook,
)
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.damage import SUMMARY, Victim, Wound, drops, victim
from gmkit.systems.sr4.defense import COVER, Calling, Defender, WithCover, defend, defender, helps_defender
from gmkit.systems.sr4.gunfire import Burst, Firing, Gun
from gmkit.systems.sr4.roller import Roller, Seeing, chosen, named, pool_input, present, roller, seeing
from gmkit.systems.sr4.rolling import DicePool, edge_choice, net_hits, with_edge
from gmkit.systems.sr4.skills import ranged_skill
from gmkit.systems.sr4.weapons import RANGED, cell, in_hand, range_band, range_class
from gmkit.text import signed


class ShotModifiers(WithCover):
    def __init__(self, *skip: str, example: str | None = None, rare: bool = False) -> None:
        bursts = ("short burst", "long burst", "full burst")
        worked_out = [f"{name}, {mode}" for name in ("Recoil", "Tracers") for mode in ("semi-auto", *bursts)]
        super().__init__(
            "Modifiers",
            "ranged-modifiers",
            skip=(*worked_out, *skip),
            usual=("Smartlink", "Laser sight", "Aiming", "Attacker running", *COVER),
            exclusive=[("Smartlink", "Laser sight"), (*COVER, "Blind fire")],
            keeps=dict.fromkeys(COVER, "target")
            | dict.fromkeys(("Attacker in melee", "From a moving vehicle", "Firing from cover"), "actor"),
            example=example,
            rare=rare,
        )


class Shot(Firing, Roller, Seeing, Calling, Defender):
    weapon = Gun.weapon
    range = Decimal("Metres", example=12, keep="pair").optional()
    mode = Firing.mode
    pool = pool_input(example=11)
    modifiers = ShotModifiers(example="Smartlink")
    spend_edge = Roller.spend_edge
    defense, armor, body = Defender.defense, Victim.armor, Victim.body
    magnified = Flag("Image magnification", keep="actor", rare=True)
    split = Number("Guns at once", 1, low=1, high=4, keep="once", rare=True, help="Splits the pool")
    spread_hits = Number(
        "Hits of the same spread", keep="once", rare=True, help="For a further target of shot already fired"
    ).optional()
    barrier = RowOf("Through a barrier", "barrier-ratings", keep="once", rare=True)
    edge_after = edge_choice("Edge after the roll", "attack")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        filled = victim(bout, bout.target) | defender(bout, bout.target) | shooter(bout, cls)
        who, target = bout.actor, bout.target
        if target:
            filled["target_strength"] = target.stats.get("strength")
        if who:
            filled["fired"] = who.number(marks.FIRED) or None
            filled["mode"] = None
        return filled


def shooter(bout: Bout, record: type[Gun]) -> dict[str, object]:
    """The actor's gun, pool and modifiers."""
    who = bout.actor
    if who is None:
        return {}
    weapon, row, filled = in_hand(bout, record, RANGED)
    own = weapon.figures if weapon else {}
    kind = chosen(bout, record.range_class) or bout.rules.table("weapon-ranges").find(own.get("range_class", ""))
    kind = kind or range_class(bout.rules, row)
    filled.pop("skill", None)
    sight = own.get("sight") or cell(row, "Sight", str)
    smart = sight == "smartgun" and who.traits.get("smartlink") == "yes"
    earlier = [key for key in who.marks if key.startswith(f"{marks.SHOT_AT}@")]
    counts = {
        "Smartlink": smart,
        "Laser sight": sight == "laser",
        "Aiming": who.number(marks.AIM),
        "Attacker running": marks.RUNNING in who.marks,
        "Extra target this phase": len(earlier) - bool(bout.target and who.mark(marks.SHOT_AT, bout.target)),
    }
    filled["modifiers"] = present(bout.rules, "ranged-modifiers", counts)
    filled["loaded"] = max(0, weapon.capacity - weapon.fired) if weapon and weapon.capacity else None
    return filled | roller(bout, own.get("skill") or ranged_skill(bout.rules, kind)) | seeing(bout)


@hook
def magnify(play: Play, aims: int) -> int | None:
    """The aiming that still counts once image magnification is in use; None if it cannot be used."""
    return aims


def shoot(play: Play, shot: Shot) -> Chance[Wound]:
    if shot.spread_hits is not None:
        shot = shot.but(loaded=None, fired=0)
    blow, burst = shot.blow(play)._replace(barrier=shot.barrier), shot.burst(play)
    if burst.rounds > 1 and not shot.wide:
        blow = blow._replace(burst=max(0, burst.mode.number("DV") - burst.missing))
        play.note("Narrow burst, DV", signed(blow.burst), row=burst.mode, column="DV")
    if shot.called and burst.mode.text("Needs") == "FA":
        play.refuse("A called shot takes a single shot, a semi-auto shot or a short burst.")
    if shot.spread_hits is None:
        pool = _attack_pool(play, shot, burst)
        blow = shot.call_shot(play, pool, blow, shot)
        attack = pool.hits("attack")
        _fire(play, shot, burst)
    elif shot.choke and shot.choke.number("Targets") > 1:
        attack = Chance.sure(shot.spread_hits)
    else:
        raise InputError("Hits of the same spread (--spread-hits): choose a choke that takes in several.", "choke")
    defense = defend(play, _defense_pool(play, shot, burst))
    return shot.strike(play, net_hits(play, attack, defense), blow, shot)


def _fire(play: Play, shot: Shot, burst: Burst) -> None:
    shot.keep_in_hand(play, RANGED, shot.weapon)
    play.effect(
        Spend(ACTOR, "actions", burst.actions),
        Remember(ACTOR, marks.FIRED, burst.rounds, until="action-end", add=True),
        Remember(ACTOR, marks.SHOT_AT, until="action-end", about=TARGET),
        Forget(ACTOR, marks.AIM),
    )
    if shot.loaded is not None and shot.carried:
        play.effect(Spend(ACTOR, "ammo", burst.rounds, shot.carried))


def _attack_pool(play: Play, shot: Shot, burst: Burst) -> DicePool:
    kind = shot.weapon_class(play)
    pool = shot.dice_pool(play, "Attack pool", ranged_skill(play.rules, kind), split=shot.split)
    aiming = named(shot.modifiers, "Aiming")
    aims = aiming.times if aiming else 0
    if shot.range is not None and kind is None:
        if not play.is_player(ACTOR):
            raise InputError("Metres (--range): a range needs a weapon or a range class.", "range")
        pool.name += f", at {shot.range:g} m"
    elif shot.range is not None and kind:
        band = range_band(play, kind, shot.range, shot.strength)
        left = magnify(play, aims) if shot.magnified and band.number() else None
        pool.add_row(band, label=f"{band.label} range")
        if left is not None:
            pool.add("Image magnification", -band.number(), play.table("ranged-modifiers").row("Image magnification"))
            aims = left
    if shot.rating is not None and aims > shot.rating // 2:
        aims = shot.rating // 2
        play.note("Aiming counts up to half the skill", aims)
    pool.add_all([aiming._replace(times=aims)] if aiming and aims else [])
    pool.add_all(each for each in shot.modifiers if each is not aiming and not helps_defender(each))
    shot.add_visibility(pool)
    if shot.ammo and shot.ammo.name == "Tracer":
        tracers = play.table("ranged-modifiers").find(f"Tracers, {burst.name}")
        pool.add_row(tracers) if tracers else play.note("Tracers help only bursts")
    running = named(shot.modifiers, "Attacker running")
    shot.add_recoil(play, pool, burst, -running.value if running else 0)
    return pool


def _defense_pool(play: Play, shot: Shot, burst: Burst) -> DicePool | None:
    table = play.table("defense-modifiers")
    far = shot.range is not None and shot.range > table.row("Prone counts within").number()
    pool = shot.defense_pool(play, skip=["Prone"] if far else [])
    if pool is None:
        return None
    if far and named(shot.defense_modifiers, "Prone"):
        pool.add("Prone, too far to count", 0, table.row("Prone counts within"))
    pool.add_all(filter(helps_defender, shot.modifiers))
    if shot.wide:
        row = table.find(f"Wide {burst.name}")
        pool.add(f"Wide {burst.name}", min(0, row.number() + burst.missing) if row else 1 - burst.rounds, row)
    if shot.choke and (spread := table.find(f"Shotgun, {shot.choke.name.lower()} spread")):
        pool.add_row(spread)
    return pool


CALCULATORS = [
    Calculator(
        "sr4.ranged",
        "Ranged attack",
        Shot,
        shoot,
        about="A shot or burst, against the defense and the soak, through to boxes.",
        subject="Ranged combat",
        aliases=["shoot", "fire", "gun", "burst", "attack"],
        steps=[*with_edge("attack", "defense", "soak"), "shock"],
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Target"},
    )
]
