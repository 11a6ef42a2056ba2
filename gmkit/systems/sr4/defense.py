"""The defender's side of an attack, and the called shots that ranged and melee attacks share."""

from collections.abc import Collection
from typing import Unpack

from gmkit.dice import Chance
from gmkit.rules import (
    TARGET,
    Bout,
    Combatant,
    Flag,
    Inputs,
    Modifier,
    Modifiers,
    Number,
    Play,
    Remember,
    RowOf,
    Ruleset,
)
from gmkit.rules.fields import Options
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import capped
from gmkit.systems.sr4.damage import Blow, Soak, Victim, Wound, numbered
from gmkit.systems.sr4.roller import hindrances, present
from gmkit.systems.sr4.rolling import DicePool, edge_choice

COVER = ("Partial cover", "Good cover")
DEFENDED = "Defended since last action"
_WORKED_OUT = ("Wide ", "Shotgun, ", "Area weapon", "Prone counts within", *COVER)


class DefenseModifiers(Modifiers):
    """The defense table, less what the attack itself settles."""

    def __init__(self, *, ranged: bool, **options: Unpack[Options]) -> None:
        keeps = dict.fromkeys(("Inside a moving vehicle", "Defender in melee"), "target")
        super().__init__("Defense modifiers", "defense-modifiers", keeps=keeps, **options)
        self.ranged = ranged

    def offered(self, rules: Ruleset) -> list[Modifier]:
        return [
            modifier
            for modifier in super().offered(rules)
            if not modifier.row.name.startswith(_WORKED_OUT) and (self.ranged or not modifier.row.section)
        ]


class WithCover(Modifiers):
    """A table's modifiers, and cover from whichever table the edition keeps it in."""

    def offered(self, rules: Ruleset) -> list[Modifier]:
        rows = rules.table("defense-modifiers").named_rows()
        cover = [row for row in rows if row.name in COVER and row.name not in self.skip]
        return [*super().offered(rules), *(Modifier(row, "") for row in cover)]


def helps_defender(modifier: Modifier) -> bool:
    return modifier.row.table.id == "defense-modifiers" or "defense" in modifier.row.text()


class Defender(Victim):
    defense = Number("Defense dice", section="Target", example=4, help="Reaction; in melee, with a skill").optional()
    full_defense = Flag("Full defense", section="Target", keep="once", rare=True)
    dodge_skill = Number("Dodge", section="Target", rare=True, help="The skill that full defense adds").optional()
    unaware = Flag("Unaware", section="Target", keep="once", rare=True, help="No defense roll")
    defense_modifiers = DefenseModifiers(ranged=True, section="Target", rare=True)
    target_wounds = Number("Target's wounds", low=-50, high=0, section="Target", rare=True)
    target_general = Modifiers("Target, any test", "test-modifiers", skip=["Defaulting"], section="Target", rare=True)
    defense_edge = edge_choice("Edge on defense", "defense", before=True, section="Target")

    def defense_pool(
        self, play: Play, name: str = "Reaction", *, adds: str = "Dodge", skip: Collection[str] = ()
    ) -> DicePool | None:
        """None where there is no defense roll."""
        if self.unaware:
            if self.full_defense:
                play.refuse("Full defense is not open to one who is unaware or surprised.")
            play.note("Unaware of the attack", "no defense roll")
            return None
        pool = DicePool(play, "Defense pool", name, self.defense, "defense", TARGET, purpose="defense", inputs=self)
        if self.full_defense and self.dodge_skill is None and (self.defense is None or play.is_player(TARGET)):
            pool.name += f" + {adds}"
        elif self.full_defense:
            pool.add("Full defense", stats.needed(self.dodge_skill, adds, "dodge_skill"))
        pool.add("Wounds", self.target_wounds)
        pool.add_all(self.target_general)
        pool.add_all(modifier for modifier in self.defense_modifiers if modifier.row.name not in skip)
        pool.edge = self.target_edge_use(self.defense_edge)
        if self.full_defense:
            play.effect(*full_defense(pool.by))
        return pool


def full_defense(who: str, paid: int = 0) -> list[Remember]:
    return [
        Remember(who, marks.FULL_DEFENSE, label="full defense", until="action"),
        Remember(who, marks.DEFENSE_PAID, paid, add=True),
    ]


def defend(play: Play, pool: DicePool | None, number: int = 1) -> Chance[int]:
    if pool is None:
        return Chance.sure(0)
    play.effect(Remember(pool.by, marks.DEFENDED, until="action", add=True))
    return pool.hits(numbered("defense", number), f"defend with {pool.wording()}" if play.live else "")


def cover_of(who: Combatant) -> list[str]:
    """The cover that the GM has left with a combatant."""
    return [name for name in COVER if who.kept.get("modifiers:ranged-modifiers", {}).get(name)]


def cannot_defend(bout: Bout, who: Combatant) -> bool:
    """Helpless, out, or surprised by the actor."""
    referee = bout.rules.referee
    if marks.HELPLESS in who.marks or referee.status(who).state in ("out", "dead"):
        return True
    return bout.actor is not None and bool(referee.bar(bout.fight, who, bout.actor))


def defender(bout: Bout, who: Combatant | None, *, ranged: bool = True) -> dict[str, object]:
    """The inputs that `Defender` adds to `Victim`, for a defense with Reaction."""
    if who is None:
        return {}
    counts = {
        DEFENDED: who.number(marks.DEFENDED),
        "Prone": marks.PRONE in who.marks,
        "Defender running": ranged and marks.RUNNING in who.marks,
    }
    unaware = cannot_defend(bout, who)
    dodge = stats.rating(who, "Dodge")
    full = marks.FULL_DEFENSE in who.marks and not unaware
    return {
        "defense": stats.stat(who, "reaction"),
        "full_defense": full or None,
        "dodge_skill": None if dodge is None else max(dodge, who.skill("Gymnastics")),
        "unaware": unaware or None,
        "defense_modifiers": present(bout.rules, "defense-modifiers", counts),
        "target_wounds": stats.wound_modifier(bout.rules, who) or None,
        "target_general": hindrances(bout.rules, who),
    }


class Calling(Inputs):
    called = RowOf("Called shot", "called-shots", keep="once", rare=True)
    called_dice = Number("Dice for a vital spot", 4, low=1, high=20, rare=True)
    target_strength = Number("Target's Strength", section="Target", rare=True, help="To knock a thing away").optional()

    def call_shot(self, play: Play, pool: DicePool, blow: Blow, target: Victim) -> Blow:
        """Pay for the call out of the pool, and return the blow that it gives."""
        row = self.called
        if row is None:
            return blow
        label = f"Called shot: {row.label.lower()}"
        if row.name == "Vital spot":
            dice = capped(row, self.called_dice)
            pool.add(label, row.number() * dice, row)
            play.note("Vital spot adds DV", dice)
            return blow._replace(damage=blow.damage.plus(dice))
        if row.name == "Past the armor":
            armor = stats.needed(target.armor_against(blow.meets_impact), "Armor", "armor")
            pool.add(label, row.number() * (armor + target.hardened), row)
            return blow._replace(past_armor=True)
        pool.add_row(row, label=label)
        return blow

    def strike(self, play: Play, net_hits: Chance[int], blow: Blow, target: Victim) -> Chance[Wound]:
        if self.called is None or self.called.name != "Knock away":
            return net_hits.then(Soak(play, target, blow).after)
        net = net_hits.only() if play.live else None
        if net:
            value = blow.damage.value + net
            if self.target_strength is None:
                play.explain(f"knocked away if the target's Strength is under {value}")
            else:
                away = value > self.target_strength
                play.detail(knocked_away=away)
                play.explain(f"DV {value} v Strength {self.target_strength}: {'knocked away' if away else 'held'}")
        return net_hits.map(lambda net: Wound(net > 0, 0, blow.damage.track))
