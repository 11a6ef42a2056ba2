"""The melee attack."""

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Combatant,
    Flag,
    Forget,
    Modifiers,
    Number,
    Play,
    RowOf,
    Ruleset,
    Spend,
    Weapon,
)
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.damage import SUMMARY, Blow, Victim, Wound, adjust_damage, drops, victim
from gmkit.systems.sr4.defense import Calling, Defender, DefenseModifiers, defend, defender, helps_defender
from gmkit.systems.sr4.roller import Roller, Seeing, chosen, pool_input, present, roller, seeing
from gmkit.systems.sr4.rolling import edge_choice, net_hits, with_edge
from gmkit.systems.sr4.skills import skill_names
from gmkit.systems.sr4.weapons import MELEE, Armed, in_hand, use_of, weapon_row
from gmkit.text import whole_number

UNARMED = "Unarmed Combat"


class Strike(Armed, Roller, Seeing, Calling, Defender):
    weapon = RowOf("Weapon", "melee-weapons", example="Katana")
    strength = Number("Strength", high=50, example=5).optional()
    pool = pool_input(example=10)
    modifiers = Modifiers(
        "Modifiers",
        "melee-modifiers",
        skip=["Longer Reach"],
        usual=["Friends in the melee", "Charging", "Superior position", "Opponent prone"],
    )
    spend_edge = Roller.spend_edge
    defense = Number("Defense dice", section="Target", example=6, help="Reaction + a skill").optional()
    armor = Number("Impact armor", section="Target", example=4).optional()
    body = Victim.body
    skill = Choice("Skill", skill_names, rare=True, help="Overrules the weapon's")
    reach = Number("Weapon's Reach", high=10, rare=True, help="Overrules the weapon's").optional()
    natural_reach = Number("Own Reach", low=-5, high=10, rare=True, help="A troll's +1")
    target_reach = Number("Target's Reach", low=-5, high=20, section="Target", rare=True)
    reach_hinders = Flag("Reach costs the opponent dice", keep="once", rare=True)
    split = Number("Targets at once", 1, low=1, high=10, keep="once", rare=True, help="Splits the pool")
    defense_modifiers = DefenseModifiers(ranged=False, section="Target", rare=True)
    edge_after = edge_choice("Edge after the roll", "attack")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        filled: dict[str, object] = {}
        if who := bout.actor:
            weapon, row, filled = in_hand(bout, cls, MELEE)
            if not weapon and not row and not who.player and (row := weapon_row(bout.rules, "Unarmed", MELEE)):
                filled["weapon"] = row.label
            filled |= roller(bout, chosen(bout, cls.skill) or _skill(weapon, row)) | seeing(bout)
            filled["natural_reach"] = _natural_reach(bout.rules, who) or None
        if target := bout.target:
            filled |= victim(bout, target, impact=True) | defender(bout, target, ranged=False) | _guard(bout, target)
            filled["modifiers"] = present(
                bout.rules, "melee-modifiers", {"Opponent prone": marks.PRONE in target.marks}
            )
        return filled


def _skill(weapon: Weapon | None, row: Row | None) -> str:
    return (weapon.figures.get("skill") if weapon else "") or (row.section if row else "") or UNARMED


def _natural_reach(rules: Ruleset, who: Combatant) -> int:
    metatype = rules.table("metatypes").find(who.traits.get("metatype", ""))
    return who.stats.get("reach", metatype.number("Reach") if metatype else 0)


def _guard(bout: Bout, who: Combatant) -> dict[str, object]:
    """The defender's best pool, and their Reach with the first melee weapon that they carry."""
    weapon = next((each for each in who.weapons if use_of(bout.rules, each) == MELEE), None)
    row = weapon_row(bout.rules, weapon.name, MELEE) if weapon else None
    reach = whole_number(weapon.figures.get("reach", "")) if weapon else None
    reach = (row.number("Reach") if row else 0) if reach is None else reach
    known = stats.rating(who, "Dodge") is not None
    parry, dodge = who.skill(_skill(weapon, row)), who.skill("Dodge")
    best = max(parry, dodge, who.skill(UNARMED))
    defaulting = 0 if best else bout.rules.table("test-modifiers").row("Defaulting").number()
    defense = stats.total(stats.stat(who, "reaction"), best + defaulting) if known else None
    return {
        "defense": defense and max(0, defense),
        "dodge_skill": max(parry, dodge, who.skill("Gymnastics")) if known else None,
        "target_reach": reach + _natural_reach(bout.rules, who) or None,
        "target_strength": who.stats.get("strength"),
    }


def strike(play: Play, attack: Strike) -> Chance[Wound]:
    weapon = attack.weapon
    blow = Blow(attack.weapon_damage(play, weapon), attack.weapon_ap(play, weapon), impact=True)
    blow = adjust_damage(play, attack, blow)
    reach = attack.reach
    if reach is None and weapon:
        reach = weapon.number("Reach")
        play.note("Reach", reach, row=weapon, column="Reach")
    longer = play.table("melee-modifiers").row("Longer Reach")
    advantage = ((reach or 0) + attack.natural_reach - attack.target_reach) * longer.number()
    on_attack = advantage if (advantage > 0) != attack.reach_hinders else 0

    skill = attack.skill or (weapon.section if weapon else "") or "weapon skill"
    pool = attack.dice_pool(play, "Attack pool", skill, split=attack.split, purpose="attack")
    pool.add("Net Reach", on_attack, longer if on_attack else None)
    pool.add_all(modifier for modifier in attack.modifiers if not helps_defender(modifier))
    attack.add_visibility(pool)
    blow = attack.call_shot(play, pool, blow, attack)
    hits = pool.hits("attack")

    guard = attack.defense_pool(
        play, "Reaction + weapon skill, Unarmed or Dodge" if attack.defense is None else "Defense"
    )
    if guard:
        guard.add("Net Reach", on_attack - advantage, longer if on_attack != advantage else None)
        guard.add_all(filter(helps_defender, attack.modifiers))
    attack.keep_in_hand(play, MELEE, weapon)
    play.effect(Spend(ACTOR, "actions", 2), Forget(ACTOR, marks.AIM))
    return attack.strike(play, net_hits(play, hits, defend(play, guard)), blow, attack)


CALCULATORS = [
    Calculator(
        "sr4.melee",
        "Melee attack",
        Strike,
        strike,
        about="A blow, with Reach, against the defense and the soak, through to boxes.",
        subject="Melee",
        aliases=["punch", "sword", "close combat"],
        steps=[*with_edge("attack", "defense", "soak"), "shock"],
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Target"},
    )
]
