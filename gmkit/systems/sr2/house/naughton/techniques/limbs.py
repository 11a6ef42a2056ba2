"""Damage to a limb, which is kept apart and heals as Stun does."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Choice, Combatant, Forget, Inputs, Play, Remember, Situation
from gmkit.systems.sr2.care.rest import Nap
from gmkit.systems.sr2.character import STUN
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import LIMBS, NUMB, numb_limbs


def _numb_limb(situation: Situation, who: Combatant) -> str | None:
    """Real Stun is slept off first, unless the GM names a limb."""
    return None if who.damage.get(STUN) else next(iter(numb_limbs(who)), None)


def _boxes(situation: Situation, who: Combatant) -> int:
    if limb := situation.value(Numbness.limb):
        return numb_limbs(who).get(limb, 0)
    return who.damage.get(STUN, 0)


class Numbness(Inputs):
    limb = Choice("Numb limb", LIMBS, of=ACTOR, source=_numb_limb, help="The boxes are then this limb's, from Disable")

    boxes = Nap.boxes.but(source=_boxes)


def mark_limb(play: Play, who: str, limb: str, boxes: int) -> str:
    """Keep a limb's boxes, and give its state in words. A day's rest clears them, as it does Stun."""
    ladder, key = Ladder(play.rules), f"{NUMB}:{limb}"
    state = f"{limb} paralysed" if boxes >= ladder.track else f"{limb} numb at +{ladder.modifier(boxes)}"
    play.effect(Remember(who, key, boxes, state.capitalize(), until="day") if boxes else Forget(who, key))
    return state


def limb_recovers(inner: Callable[..., None], play: Play, nap: Nap) -> None:
    if limb := nap.as_(Numbness).limb:
        mark_limb(play, ACTOR, limb, nap.boxes - 1)
    else:
        inner(play, nap)
