"""From a hit to boxes: armour, Physical or Stun, the resistance roll, knockdown and electricity."""

from functools import cache
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import TARGET, Bout, Combatant, Flag, Harm, Inputs, Mean, Number, Play, Remember, Share, hook
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import PHYSICAL, STUN, Ap, Damage, half
from gmkit.systems.sr4.rolling import DicePool, Edge, adjust_threshold, edge_choice
from gmkit.systems.sr4.throws import IN_ROW, Pool, Roll
from gmkit.text import counted, signed


class Victim(Inputs):
    armor = Number("Armor", section="Target", example=6, help="The rating that this attack meets").optional()
    body = Number("Body", section="Target", example=4).optional()
    impact = Number("Impact armor", section="Target", rare=True, help="For attacks that meet Impact").optional()
    hardened = Number("Hardened armor", section="Target", rare=True, help="Adds to armor, and stops a DV up to it")
    machine = Flag("Drone or vehicle", section="Target", rare=True, help="Takes no Stun")
    willpower = Number("Willpower", section="Target", rare=True).optional()
    boxes_left = Number("Physical boxes left", section="Target", rare=True).optional()
    stun_left = Number("Stun boxes left", section="Target", rare=True).optional()
    soak_edge = edge_choice("Edge on resisting", "soak", before=True, section="Target")
    target_edge = Number("Target's Edge", high=30, section="Target", rare=True).optional()
    target_edge_left = Number("Target's Edge left", high=30, section="Target", keep="once", rare=True).optional()

    def target_edge_use(self, use: str) -> Edge:
        return Edge(use, self.target_edge, self.target_edge_left, "target_edge")

    def armor_against(self, impact: bool) -> int | None:
        return self.impact if impact and self.impact is not None else self.armor

    def left(self, play: Play, track: str) -> int:
        """The boxes that would drop the target, who is unhurt unless said otherwise."""
        if track == STUN and self.stun_left is not None:
            return self.stun_left
        if self.boxes_left is not None:
            return self.boxes_left
        stun = track == STUN and self.willpower is not None
        return stats.monitor(play.rules, track.title(), self.willpower if stun else self.body)


def victim(bout: Bout, who: Combatant | None, *, impact: bool = False, magical: bool = False) -> dict[str, object]:
    """The `Victim` inputs of a combatant. A spirit's immunity is no help against magic."""
    if who is None:
        return {}
    return {
        "armor": who.stats.get("impact" if impact else "ballistic"),
        "impact": None if impact else who.stats.get("impact"),
        "body": who.stats.get("body"),
        "hardened": None if magical and who.kind == stats.SPIRIT else who.stats.get("hardened") or None,
        "machine": who.kind == stats.DRONE or None,
        "willpower": who.stats.get("willpower"),
        "boxes_left": stats.boxes_left(bout.rules, who, PHYSICAL),
        "stun_left": stats.boxes_left(bout.rules, who, STUN),
        "target_edge": stats.edge_rating(who),
        "target_edge_left": stats.edge_left(who, bout.fight),
    }


class Blow(NamedTuple):
    """An attack as its target meets it, before net hits."""

    damage: Damage
    ap: Ap = 0
    impact: bool = False
    burst: int = 0
    """Autofire's DV, which stays out of the comparison with armour."""
    past_armor: bool = False
    gel: bool = False
    barrier: Row | None = None
    counterspelling: int = 0

    @property
    def meets_impact(self) -> bool:
        return self.impact or self.ap == "half" or bool(self.damage.tag)


@hook
def adjust_damage(play: Play, attack: Inputs, blow: Blow) -> Blow:
    """Return an attack's damage, as `blow._replace(damage=blow.damage.plus(1))` or with another AP.

    It is called once for each attack, whatever the number of its targets, with the code of the weapon and its
    ammunition, before net hits, a burst, a called shot and a blast's fall-off. The class of `attack` tells the kind:
    `Gun`, `Strike`, `Explosive`, `Cast` or `Duel`. Of a direct spell or a `Duel`, only the value and the track count.
    Write any change with `play.note`.
    """
    return blow


class Wound(NamedTuple):
    hit: bool
    boxes: int
    track: str
    drops: bool = False

    def __str__(self) -> str:
        if not self.boxes:
            return "Hit, no damage" if self.hit else "Miss"
        return f"{counted(self.boxes, 'box', 'boxes')}, {self.track.title()}" + (": out" if self.drops else "")


SUMMARY = [
    Share("hits", lambda wound, _: wound.hit),
    Mean("boxes on average", lambda wound, _: wound.boxes),
    Share("drops the target", lambda wound, _: wound.drops),
]


def drops(wound: Wound, _: Inputs) -> bool:
    return wound.drops


def pierced(armor: int, ap: Ap) -> int:
    if ap == "half":
        return half(armor)
    return max(0, armor + ap) if armor else 0


def numbered(name: str, number: int) -> str:
    """The step or role of the second target, and so on: "soak.2"."""
    return name if number == 1 else f"{name}.{number}"


class Soak:
    """One target's resistance to one blow. Its dice do not depend on the net hits, so it is worked out once."""

    def __init__(self, play: Play, target: Victim, blow: Blow, number: int = 1, name: str = "") -> None:
        self.play, self.target, self.blow, self.number, self.name = play, target, blow, number, name
        self.role = numbered(TARGET, number)
        self.prefix = IN_ROW if name else ""
        self.worn = 0 if blow.past_armor else target.armor_against(blow.meets_impact)
        if self.worn is None and target.body is not None and not play.is_player(self.role):
            self.worn = 0
        self.hardened = 0 if blow.past_armor else target.hardened
        self.cover = blow.barrier.number("Armor") if blow.barrier else 0
        self.armor = pierced((self.worn or 0) + self.hardened + self.cover, blow.ap)
        self.left = {track: target.left(play, track) for track in (PHYSICAL, STUN)}
        self._rolls: Chance[Roll] | None = None
        self._wounds = cache(self._wound)

    def after(self, net_hits: int) -> Chance[Wound]:
        """The wound of an attack that these net hits must carry."""
        return self.of(net_hits) if net_hits else Chance.sure(Wound(False, 0, self.blow.damage.track))

    def of(self, net_hits: int = 0) -> Chance[Wound]:
        play, blow = self.play, self.blow
        value = blow.damage.value + net_hits
        track = blow.damage.track if value > self.armor or self.worn is None else STUN
        stopped = self._stopped(value, track)
        if stopped:
            self._explain(stopped)
            return Chance.sure(Wound(True, 0, track))
        value += blow.burst
        if play.live:
            return self._roll(self._announce(net_hits, value, track)).map(
                lambda roll: self._mark(value, track, roll, net_hits)
            )
        self._rolls = self._rolls or self._roll("")
        wound = self._wounds
        return self._rolls.map(lambda roll: wound(value - roll.hits, STUN if roll.ticks else track))

    def _wound(self, boxes: int, track: str) -> Wound:
        return Wound(True, boxes, track, boxes >= self.left[track]) if boxes > 0 else Wound(True, 0, track)

    def _stopped(self, value: int, track: str) -> str:
        if self.cover and value <= pierced(self.cover, self.blow.ap):
            self.play.note("Barrier's Armor", self.cover, row=self.blow.barrier, column="Armor")
            return f"DV {value} does not pass the barrier's Armor {pierced(self.cover, self.blow.ap)}"
        if self.hardened and value <= pierced(self.hardened, self.blow.ap):
            return f"DV {value} does not pass hardened armor {pierced(self.hardened, self.blow.ap)}"
        return "a machine takes no Stun" if self.target.machine and track == STUN else ""

    def _explain(self, text: str) -> None:
        self.play.explain(f"{self.name}: {text}" if self.name else text)

    def _announce(self, net_hits: int, value: int, track: str) -> str:
        """Write the sum that gives the DV, and return what the target is told."""
        blow, modified = self.blow, value - self.blow.burst
        code = Damage(value, track, blow.damage.tag)
        words = f"{blow.damage} + {net_hits} net = {modified}" if net_hits else str(blow.damage)
        undecided = self.worn is None and track == PHYSICAL
        if blow.damage.track == PHYSICAL and not undecided:
            words += f", {'above' if track == PHYSICAL else 'not above'} armor {self.armor}"
        self._explain(words + (f"; burst {signed(blow.burst)}" if blow.burst else "") + f"; resists {code}")
        self.play.note(f"{self.name} resists" if self.name else "Damage to resist", str(code))
        if self.number == 1:
            self.play.detail(resist=str(code))
        armor = "Impact" if blow.meets_impact else "Ballistic"
        armor = f"half {armor}" if blow.ap == "half" else f"{armor} {signed(blow.ap)}" if blow.ap else armor
        say = f"resist {code} with Body" + ("" if blow.past_armor else f" + {armor}")
        say += f" + {self.cover} for the barrier" if self.cover else ""
        say += f" + {blow.counterspelling} Counterspelling" if blow.counterspelling else ""
        return say + (f"; Stun if that armor is {modified} or more" if undecided else "")

    def _roll(self, say: str) -> Chance[Roll]:
        blow, target = self.blow, self.target
        section = f"Soak pool: {self.name}" if self.name else "Soak pool"
        body = None if self.worn is None else target.body
        pool = DicePool(
            self.play, section, "Body", body, self.prefix + "body", self.role, purpose="resistance", inputs=target
        )
        pool.add("Impact armor" if blow.meets_impact else "Armor", self.worn or 0)
        pool.add("Hardened armor", self.hardened)
        if blow.barrier:
            pool.add_row(blow.barrier, "Armor")
        whole = (self.worn or 0) + self.hardened + self.cover
        pool.add("AP", self.armor - whole)
        pool.add("Counterspelling", blow.counterspelling)
        pool.edge = target.target_edge_use(target.soak_edge)
        if self.worn is None and blow.damage.track == PHYSICAL:
            pool.ticks = (*Pool.ticks, "Stun")
        return pool.roll(numbered("soak", self.number), say, glitches=False)

    def _mark(self, value: int, track: str, roll: Roll, net_hits: int) -> Wound:
        wound = self._wound(value - roll.hits, STUN if roll.ticks else track)
        self._explain(f"{roll.hits} soaked" + (", with a glitch" if roll.glitched else ""))
        if wound.boxes:
            self.play.effect(Harm(self.role, wound.boxes, wound.track))
            if not self.target.machine:
                self._knock_down(wound.boxes)
        if self.blow.damage.tag == "e" and not wound.drops and not self.target.machine:
            self._shock(net_hits)
        return wound

    def _knock_down(self, boxes: int) -> None:
        table, body = self.play.table("damage-effects"), self.target.body
        row = table.row("Always knocked down at")
        gel = table.row("Body against gel").number() if self.blow.gel else 0
        limit = row.number() if body is None else min(row.number(), body + gel)
        if self.number == 1:
            self.play.detail(knocked_down=boxes >= limit)
        if boxes >= limit:
            self.play.note("Knocked down at", limit, row=row)
            self._explain("knocked down")
            self.play.effect(Remember(self.role, marks.PRONE, label="prone"))
        elif body is None:
            self._explain(f"knocked down if Body is {boxes - gel} or less")

    def _shock(self, net_hits: int) -> None:
        play, target = self.play, self.target
        table = play.table("damage-effects")
        threshold, turns = table.row("Shock threshold").number(), table.row("Shock lasts").number()
        turns += net_hits
        play.effect(Remember(self.role, marks.SHOCKED, label="shocked", until="round", times=turns))
        if target.body is None or target.willpower is None:
            self._explain(
                f"shocked for {turns} turns, and helpless unless Body + Willpower + half Impact scores {threshold}"
            )
            return
        pool = DicePool(
            play,
            "Shock pool",
            "Body + Willpower",
            target.body + target.willpower,
            "willpower",
            self.role,
            inputs=target,
        )
        pool.add("Half Impact", (self.worn or 0) // 2)
        threshold = adjust_threshold(play, pool, threshold)

        def settle(hits: int) -> None:
            self._explain(f"{'shocked' if hits >= threshold else 'helpless'} for {turns} turns")
            if hits < threshold:
                play.effect(Remember(self.role, marks.HELPLESS, label="helpless", until="round", times=turns))

        say = f"roll Body + Willpower + half Impact for {threshold} hits"
        play.follow_up(lambda: pool.hits(numbered("shock", self.number), say).map(settle))
