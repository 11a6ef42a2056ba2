"""Drain, which casting and summoning share."""

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Combatant, Derived, Forget, Number, Play, Situation, Spend, Stat, Tally, hook
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, Damage
from gmkit.systems.sr4.roller import Roller
from gmkit.systems.sr4.rolling import DicePool, Edge, edge_choice
from gmkit.systems.sr4.throws import Roll
from gmkit.text import counted


def _magic(situation: Situation, who: Combatant) -> Stat | None:
    return None if who.stats.get("magic") == 0 else Stat("magic")


def _usual_force(situation: Situation, who: Combatant) -> int | None:
    """An NPC goes as high as they can without Physical Drain. A player says their own."""
    return None if who.player else who.stats.get("magic") or None


def _drain_pool(situation: Situation, who: Combatant) -> Derived:
    formula = stats.drain_formula(situation.rules, who)
    if not formula and not who.player:
        formula = "Willpower + Charisma"
    return Derived("Drain pool", stats.summed(who, formula) if formula else None)


class Magician(Roller):
    force = Number("Force", of=ACTOR, source=_usual_force, low=1, high=40, example=4).needed()
    magic = Number("Magic", of=ACTOR, source=_magic, low=1, high=30, example=4).optional()
    drain_pool = Number(
        "Drain dice", of=ACTOR, source=_drain_pool, example=10, help="Willpower + the tradition's attribute"
    ).optional()
    drain_edge = edge_choice("Edge on Drain", "drain", before=True, of=ACTOR)

    def magic_pool(
        self, play: Play, section: str, skill: str, split: int = 1, *, own_force: bool = True, actions: int = 2
    ) -> DicePool:
        """Twice Magic limits only a Force that is their own choice."""
        if self.magic is None and not play.is_player(ACTOR):
            raise Magician.magic.missing()
        if own_force and self.magic is not None and self.force > 2 * self.magic:
            play.refuse(f"Force {self.force} is above twice Magic, which is {2 * self.magic}.")
        if actions:
            play.effect(Spend(ACTOR, "actions", actions), Forget(ACTOR, marks.AIM))
        by_magic = self.attribute is None and self.rating is not None
        return (self.but(attribute=self.magic) if by_magic else self).dice_pool(play, section, skill, split=split)


@hook
def adjust_drain(play: Play, magician: Magician, drain: Tally, net_hits: int) -> None:
    """Add to the Drain of a spell or a summoning, with `drain.add(label, value)` under `@RULE.adds_to`.

    It is called after the book's terms, and before the least Drain applies. `net_hits` are those that added to a
    direct spell's damage, and 0 for any other magic.
    """


class Drain:
    """One magician's resistance. Its dice do not depend on the Drain, so they are worked out once."""

    def __init__(self, play: Play, caster: Magician) -> None:
        self.play, self.caster = play, caster
        # Drain is Physical where the Force is above the magician's Magic.
        self.track = PHYSICAL if caster.magic is not None and caster.force > caster.magic else STUN
        self._rolls: Chance[Roll] | None = None

    def of(self, value: int) -> Chance[tuple[int, str]]:
        """The boxes taken, and their track."""
        play, caster, track = self.play, self.caster, self.track
        code = Damage(value, track)
        unless = f"; Physical if their Magic is under {caster.force}" if caster.magic is None else ""
        if self._rolls is None:
            name, missing = "Willpower + Drain attribute", Magician.drain_pool.missing()
            pool = DicePool(play, "Drain pool", name, caster.drain_pool, missing, purpose="drain", inputs=caster)
            pool.edge = Edge(caster.drain_edge, caster.edge_rating, caster.edge_left, Magician.edge_rating.missing())
            self._rolls = pool.roll("drain", f"resist Drain {code}{unless}", glitches=False)

        def take(roll: Roll) -> tuple[int, str]:
            boxes = max(0, value - roll.hits)
            play.detail(drain_value=value)
            if play.is_left_open(ACTOR):
                play.leave_open(ACTOR, f"resists Drain {code} and marks their own damage{unless}")
                return 0, track
            if boxes and unless:
                raise Magician.magic.missing()
            boxes = play.harm(ACTOR, boxes, track)
            play.explain(f"Drain {code}, {boxes or 'none'} taken")
            return boxes, track

        if play.live:
            return self._rolls.map(take)
        return self._rolls.map(lambda roll: (max(0, value - roll.hits), track))


def conjuring_drain(play: Play, magician: Magician, spirit_hits: int) -> int:
    """The Drain of summoning, binding or banishing."""
    table, value = play.table("drain"), play.tally("Drain")
    per_hit = table.row("Summoning")
    value.start(f"For the spirit's {counted(spirit_hits, 'hit')}", spirit_hits * per_hit.number(), per_hit)
    adjust_drain(play, magician, value, 0)
    return value.total(least=table.row("Least, for summoning").number())


def drain_told(boxes: int, track: str) -> str:
    return f"Drain {boxes} {track.title()}" if boxes else "no Drain"
