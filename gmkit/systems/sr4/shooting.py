"""The shooter's side of a shot or burst, whether at one target or several."""

from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Decimal, Flag, Forget, Number, Play, Remember, Spend
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.damage import Blow
from gmkit.systems.sr4.defense import COVER, WithCover, helps_defender
from gmkit.systems.sr4.gunfire import Burst, Firing, Gun
from gmkit.systems.sr4.roller import Roller, Seeing, chosen, named, pool_input, present, roller, seeing
from gmkit.systems.sr4.rolling import DicePool, edge_choice
from gmkit.systems.sr4.skills import ranged_skill
from gmkit.systems.sr4.weapons import RANGED, cell, in_hand, range_band, range_class
from gmkit.text import counted, signed, truth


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


class Shooting(Firing, Roller, Seeing):
    range = Decimal("Metres", example=12, keep="pair").optional()
    pool = pool_input(example=11)
    modifiers = ShotModifiers(example="Smartlink")
    magnified = Flag("Image magnification", keep="actor", rare=True)
    split = Number("Guns at once", 1, low=1, high=4, keep="once", rare=True, help="Splits the pool")
    edge_after = edge_choice("Edge after the roll", "attack")

    def volley(self, play: Play) -> tuple[Blow, Burst]:
        blow, burst = self.blow(play), self.burst(play)
        if burst.rounds > 1 and not self.wide:
            blow = blow._replace(burst=max(0, burst.mode.number("DV") - burst.missing))
            play.note("Narrow burst, DV", signed(blow.burst), row=burst.mode, column="DV")
        return blow, burst

    def fire(self, play: Play, burst: Burst) -> None:
        self.keep_loaded(play, burst.rounds)
        play.effect(
            Spend(ACTOR, "actions", burst.actions),
            Remember(ACTOR, marks.FIRED, burst.rounds, until="action-end", add=True),
            Remember(ACTOR, marks.SHOT_AT, until="action-end", about=TARGET),
            Forget(ACTOR, marks.AIM),
        )

    def is_far(self, play: Play) -> bool:
        """Too far for a defender to be the worse for lying prone."""
        within = play.table("defense-modifiers").row("Prone counts within")
        return self.range is not None and self.range > within.number()

    def hinder(self, play: Play, defense: DicePool, burst: Burst) -> None:
        """Take the dice that a wide burst or a spread costs the defender."""
        table = play.table("defense-modifiers")
        if self.wide:
            row = table.find(f"Wide {burst.name}")
            defense.add(f"Wide {burst.name}", min(0, row.number() + burst.missing) if row else 1 - burst.rounds, row)
        if self.choke and (spread := table.find(f"Shotgun, {self.choke.name.lower()} spread")):
            defense.add_row(spread)


def shooting(bout: Bout, record: type[Shooting]) -> dict[str, object]:
    """`shooter`, with the recoil so far."""
    fired = {"fired": bout.actor.number(marks.FIRED) or None, "mode": None} if bout.actor else {}
    return shooter(bout, record) | fired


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
    smart = sight == "smartgun" and bool(truth(who.traits.get("smartlink")))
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


def _magnify(play: Play, aims: int) -> int | None:
    """The aiming that still counts once image magnification is in use; None if it cannot be used."""
    row = play.table("edition-figures").row("Take Aims to use image magnification")
    needed = row.number()
    if needed:
        verb = "takes" if aims >= needed else "needs"
        play.note(f"Image magnification {verb} {counted(needed, 'Take Aim')}", row=row)
    return aims - needed if aims >= needed else None


def attack_pool(play: Play, shot: Shooting, burst: Burst) -> DicePool:
    kind = shot.weapon_class(play)
    pool = shot.dice_pool(play, "Attack pool", ranged_skill(play.rules, kind), split=shot.split, purpose="attack")
    aiming = named(shot.modifiers, "Aiming")
    aims = aiming.times if aiming else 0
    if shot.range is not None and kind is None:
        if not play.is_player(ACTOR):
            raise InputError("Metres (--range): a range needs a weapon or a range class.", "range")
        pool.name += f", at {shot.range:g} m"
    elif shot.range is not None and kind:
        band = range_band(play, kind, shot.range, shot.strength)
        left = _magnify(play, aims) if shot.magnified and band.number() else None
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
