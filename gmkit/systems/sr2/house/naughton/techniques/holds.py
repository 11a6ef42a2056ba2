"""Holds made by techniques, and what else of theirs the tracker keeps."""

from collections.abc import Callable

from gmkit.rules import Combatant, Forget, Play, Remember, Sheet, Weapon
from gmkit.systems.sr2.house.naughton.techniques.arts import STYLES
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import DISARMED, HELD
from gmkit.systems.sr2.melee.sides import Side
from gmkit.systems.sr2.melee.weapons import UNARMED
from gmkit.text import slug


def hold(play: Play, victim: Side, limb: str = "") -> None:
    """A lock on that limb, or with none a grapple."""
    label = f"Locked: {limb}" if limb else "Grappled"
    play.effect(Remember(victim.role, HELD, limb or "grapple", label, about=victim.foe.role))
    victim.carry(play, held="lock" if limb else "grapple", locked_limb=limb or None)


def release(play: Play, victim: Side) -> None:
    play.effect(Forget(victim.role, HELD, victim.foe.role))
    victim.carry(play, held=None, locked_limb=None, technique=None)
    victim.foe.carry(play, let_go=False)


def still_in_hand(inner: Callable[..., list[Weapon]], play: Play, who: Combatant) -> list[Weapon]:
    return [weapon for weapon in inner(play, who) if not who.mark(f"{DISARMED}:{slug(weapon.name)}")]


def with_styles(inner: Callable[..., Sheet], play: Play, sheet: Sheet) -> Sheet:
    sheet = inner(play, sheet)
    return sheet._replace(
        skills=[*sheet.skills, *(f"{UNARMED}: {row.label}" for row in play.table(STYLES).named_rows())]
    )
