"""Damage to a limb, which is kept apart and heals as Stun does."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Bout, Choice, Forget, Inputs, Play, Remember
from gmkit.systems.sr2.care.rest import Nap
from gmkit.systems.sr2.character import STUN
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import LIMBS, NUMB, numb_limbs
from gmkit.text import pick


class Numbness(Inputs):
    limb = Choice("Numb limb", LIMBS, keep="once", help="The boxes are then this limb's, from Disable")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        """Real Stun is slept off first, unless the GM names a limb."""
        numb = numb_limbs(bout.actor)
        if "limb" in bout.chosen:
            limb = pick(str(bout.chosen["limb"]), LIMBS, "Limb")
        elif numb and bout.actor and not bout.actor.damage.get(STUN):
            limb = next(iter(numb))
        else:
            return {}
        return {"limb": limb, "boxes": numb.get(limb, 0)}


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
