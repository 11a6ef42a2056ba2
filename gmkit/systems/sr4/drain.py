"""Drain, which casting and summoning share."""

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Bout, Forget, Harm, Number, Play, Spend, Tally, hook
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, Damage
from gmkit.systems.sr4.roller import Roller, chosen, roller
from gmkit.systems.sr4.rolling import DicePool, Edge, edge_choice
from gmkit.systems.sr4.throws import Pool, Roll


class Magician(Roller):
    force = Number("Force", low=1, high=40, example=4).needed()
    magic = Number("Magic", low=1, high=30, example=4).optional()
    drain_pool = Number("Drain dice", example=10, help="Willpower + the tradition's attribute").optional()
    drain_edge = edge_choice("Edge on Drain", "drain", before=True)

    def magic_pool(self, play: Play, section: str, skill: str, split: int = 1) -> DicePool:
        if self.magic is None and not play.is_player(ACTOR):
            stats.needed(self.magic, "Magic", "magic")
        if self.magic is not None and self.force > 2 * self.magic:
            play.refuse(f"Force {self.force} is above twice Magic, which is {2 * self.magic}.")
        play.effect(Spend(ACTOR, "actions", 2), Forget(ACTOR, marks.AIM))
        by_magic = self.attribute is None and self.rating is not None
        return (self.but(attribute=self.magic) if by_magic else self).dice_pool(play, section, skill, split=split)


def magician(bout: Bout, skill: str) -> dict[str, object]:
    who = bout.actor
    if who is None:
        return {}
    formula = stats.drain_formula(bout.rules, who) or ("" if who.player else "Willpower + Charisma")
    filled = roller(bout, skill) | {"magic": who.stats.get("magic") or None}
    filled["drain_pool"] = stats.summed(who, formula) if formula else None
    magic, rating = chosen(bout, Magician.magic), stats.rating(who, skill)
    if magic is not None and rating is not None:
        filled |= {"attribute": magic, "pool": magic + rating}
    return filled


@hook
def adjust_drain(play: Play, magician: Magician, drain: Tally, net_hits: int) -> None:
    """Add to the Drain of a spell or a summoning, with `drain.add(label, value, play=play)`.

    It is called after the book's terms, and before the least Drain applies. `net_hits` are those that added to a
    direct spell's damage, and 0 for any other magic.
    """


class Drain:
    """One magician's resistance. Its dice do not depend on the Drain, so they are worked out once."""

    def __init__(self, play: Play, caster: Magician) -> None:
        self.play, self.caster = play, caster
        self.track = PHYSICAL if caster.magic is not None and caster.force > caster.magic else STUN
        self._rolls: Chance[Roll] | None = None

    def of(self, value: int) -> Chance[tuple[int, str]]:
        """The boxes taken, and their track."""
        play, caster = self.play, self.caster
        if self._rolls is None:
            pool = DicePool(
                play,
                "Drain pool",
                "Willpower + Drain attribute",
                caster.drain_pool,
                "drain_pool",
                purpose="drain",
                inputs=caster,
            )
            pool.edge = Edge(caster.drain_edge, caster.edge_rating, caster.edge_left)
            say = f"resist Drain {Damage(value, self.track)}"
            if caster.magic is None:
                pool.ticks, say = (*Pool.ticks, "Physical"), f"{say}; Physical if Magic is under {caster.force}"
            self._rolls = pool.roll("drain", say, glitches=False)
        taken = self._rolls.map(lambda roll: (max(0, value - roll.hits), PHYSICAL if roll.ticks else self.track))
        if play.live and (result := taken.only()):
            boxes, track = result
            play.detail(drain_value=value)
            play.explain(f"Drain {Damage(value, track)}, {boxes or 'none'} taken")
            play.effect(*([Harm(ACTOR, boxes, track)] if boxes else []))
        return taken


def drain_told(boxes: int, track: str) -> str:
    return f"Drain {boxes} {track.title()}" if boxes else "no Drain"
