"""What a technique does when it wins: holds, escapes, knock-downs, throws, disarming and limb damage."""

from collections.abc import Callable
from math import ceil

from gmkit.dice import Chance
from gmkit.rules import EVERYONE, Equip, Forget, Grid, Play, Remember
from gmkit.systems.sr2.character import IN_HAND, LIMB, STUN_ONLY
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.house.naughton.techniques.arts import FIGURES, Technique
from gmkit.systems.sr2.house.naughton.techniques.holds import hold, release
from gmkit.systems.sr2.house.naughton.techniques.limbs import mark_limb
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import (
    DISARMED,
    HELD,
    MartialArtist,
    limbs_text,
    stance_of,
)
from gmkit.systems.sr2.melee.hits import Hit, Landed
from gmkit.systems.sr2.melee.inputs import Fighter
from gmkit.systems.sr2.melee.sides import Side
from gmkit.systems.sr2.melee.weapons import weapon_tags
from gmkit.systems.sr2.resistance import Victim
from gmkit.text import slug


def land_technique(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    move, technique = hit.move, stance_of(hit.move).technique
    if technique is None:
        return inner(play, hit)
    numbs = technique.does("numbs a limb")
    if move.damage and move.damage.stun and (numbs or technique.does("never spills")):
        move = move._replace(track=LIMB if numbs else STUN_ONLY)
    metres, spent = _throw(play, hit) if technique.does("throws") and hit.net else (0, 0)
    if hit.net and (metres or technique.does("knocks down")):
        move = move.tagged("floors")

    def with_effects(landed: Landed) -> Landed:
        if landed.missed:
            return landed
        done = [*(_effects(play, hit, technique, metres) if hit.net else ()), landed.effect]
        if move.track == LIMB:
            done.append(_numb(play, hit, landed.boxes))
        return landed._replace(effect=", ".join(filter(None, done)), wounding=move.track != LIMB)

    return inner(play, hit._replace(move=move, net=hit.net - spent)).map(with_effects)


def knocked_down(inner: Callable[..., Chance[str]], play: Play, hit: Hit, victim: Victim, boxes: int) -> Chance[str]:
    """No test where the technique floors them anyway, or does no real damage."""
    if "floors" in hit.move.tags or hit.move.track == LIMB:
        return Chance.sure("prone" if "floors" in hit.move.tags else "standing")

    def carried(result: str) -> str:
        if result == "prone":
            hit.against.side.carry(play, prone=True)
        return result

    return inner(play, hit, victim, boxes).map(carried)


def _throw(play: Play, hit: Hit) -> tuple[int, int]:
    """The metres thrown, and the net successes that went into them."""
    strength, table = hit.move.fighter.strength, play.table(FIGURES)
    if strength is None:
        raise hit.move.side.missing("strength", "Strength, for the length of the throw")
    rows = [table.row(name) for name in _THROW_FIGURES]
    per_metre, price, longest = (max(1, row.number()) for row in rows)
    base, most = ceil(strength / per_metre), ceil(strength / longest)
    wanted = hit.move.side.read(MartialArtist).further
    if wanted and base + wanted > most:
        play.refuse(f"Throw: Strength {strength} throws {base} m, and {most} m at most.")
    further = min(wanted, hit.net // price)
    play.note(f"Metres thrown at Strength {strength}, at most {most}", base, row=rows[0])
    if wanted:
        play.note(f"Further metres, for {further * price} net successes", further, row=rows[1])
    if play.live and hit.net >= price and base < most:
        play.show(_distances(hit, base, min(most - base, hit.net // price), price, further))
    return base + further, further * price


def _distances(hit: Hit, base: int, most_further: int, price: int, chosen: int) -> Grid:
    """The ways to share the net successes between distance and damage, a click each."""
    choices = range(most_further + 1)
    return Grid(
        "Distance or damage",
        ("Metres thrown", "Net successes left for damage"),
        tuple((str(base + further), str(hit.net - further * price)) for further in choices),
        (chosen,),
        tuple({hit.move.side.name("further"): further} for further in choices),
    )


_THROW_FIGURES = (
    "Throw: Strength per metre (round up)",
    "Throw: net successes per further metre",
    "Longest throw: Strength per metre",
)


def _effects(play: Play, hit: Hit, technique: Technique, metres: int) -> list[str]:
    winner, loser, done = hit.move.side, hit.against.side, []
    if technique.does("escapes") or technique.does("escapes a lock"):
        release(play, winner)
        done.append("out of the hold")
    if metres or technique.does("knocks down"):
        play.effect(Remember(loser.role, "prone", label="Prone"))
        loser.carry(play, prone=True)
        if metres:
            play.tell(loser.role, f"thrown {metres} m")
        done.append(f"thrown {metres} m" if metres else "knocked down")
    if metres:
        # Someone who is thrown is out of the thrower's hold, and loses their own on anybody.
        for side in (loser, winner):
            if side.read(MartialArtist).held in ("grapple", "lock"):
                release(play, side)
        play.effect(Forget(EVERYONE, HELD, about=loser.role))
    if technique.does("grapples"):
        hold(play, loser)
        done.append("grappled")
    if technique.does("locks"):
        artist, locked = winner.read(MartialArtist), loser.read(MartialArtist).locked_limb
        limb = locked if locked and not artist.given("limb") else artist.limb
        hold(play, loser, limb)
        done.append(f"{limb} locked")
    if technique.does("disarms"):
        done.append(_disarm(play, hit, technique))
    return done


def _disarm(play: Play, hit: Hit, technique: Technique) -> str:
    other, loser = hit.against, hit.against.side
    weapon = other.weapon or other.fighter.weapon
    if "gun" in other.tags:
        name = other.name
    elif weapon and not weapon_tags(weapon) & {"unarmed", "cyber"}:
        name = weapon.label
    elif not weapon and (other.fighter.damage or play.is_player(loser.role)):
        name = "weapon"
    else:
        play.note("There is no weapon to take")
        return ""
    needed = technique.figure("takes it at 4 net")
    taken = needed is not None and hit.net >= needed
    play.effect(Remember(loser.role, f"{DISARMED}:{slug(name)}", label=f"{'Lost' if taken else 'Dropped'}: {name}"))
    play.effect(Forget(loser.role, Fighter.weapon.key))
    if taken and name != "weapon":
        _take_up(play, hit.move.side, name, is_gun="gun" in other.tags)
    loser.carry(play, **({"gun": None} if "gun" in other.tags else {"weapon": None}), damage=None)
    return "weapon taken" if taken else "weapon dropped"


def _take_up(play: Play, winner: Side, name: str, is_gun: bool) -> None:
    """With 4 net successes the winner ends up holding the weapon, with the rounds that are in it."""
    play.effect(Equip(winner.role, name, taken_from=winner.foe.role), Forget(winner.role, f"{DISARMED}:{slug(name)}"))
    play.effect(Forget(winner.role, Fighter.weapon.key), Remember(winner.role, IN_HAND, name, until="never"))
    play.tell(winner.role, f"takes the {name}")
    winner.carry(play, **{"gun" if is_gun else "weapon": name}, technique=None)


def _numb(play: Play, hit: Hit, boxes: int) -> str:
    if not boxes:
        return ""
    limb, loser, ladder = hit.move.side.read(MartialArtist).limb, hit.against.side, Ladder(play.rules)
    numb = loser.read(MartialArtist).numb or {}
    total = min(ladder.track, numb.get(limb, 0) + boxes)
    loser.carry(play, numb=limbs_text(numb | {limb: total}))
    return mark_limb(play, loser.role, limb, total)
