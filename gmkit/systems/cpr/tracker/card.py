"""A stat block summed for its card."""

from gmkit.reference import Row
from gmkit.reference.spans import row_reaching
from gmkit.rules import Combatant, Rules, Weapon
from gmkit.rules.stat_card import Attack, Pool, StatCard, details, known_figures
from gmkit.systems.cpr import stats
from gmkit.systems.cpr.weapons import is_gun, row_of


def stat_card(rules: Rules, who: Combatant) -> StatCard:
    reflexes, most = stats.stat(who, "reflexes"), stats.max_hp(rules, who)
    figures: dict[str, object] = {
        "Initiative": None if reflexes is None else f"+{reflexes + who.stats.get('initiative_bonus', 0)}",
        "Evasion": stats.base(rules, who, "Evasion"),
        "HP": most,
        "Serious": None if most is None else f"<{stats.half(most)}",
        "Save": who.stats.get("body"),
    }
    bases = {skill: stats.base(rules, who, skill) for skill in who.skills}
    skills = tuple(Pool(skill, base) for skill, base in bases.items() if base is not None)
    attacks = tuple(_attack(rules, who, weapon) for weapon in who.weapons)
    return StatCard(known_figures(figures), attacks, skills, "Base")


def _attack(rules: Rules, who: Combatant, weapon: Weapon) -> Attack:
    row = row_of(rules, weapon)
    if row is None:
        return Attack(weapon.name, "ranged" if weapon.capacity else "melee", None, weapon.figures.get("damage", ""))
    more = details(
        f"ROF {row.text('ROF')}",
        weapon.capacity and f"{weapon.capacity} rounds",
        is_gun(row) and row.text("Modes"),
        weapon.figures.get("poor") and "poor quality",
    )
    base = stats.base(rules, who, row.text("Skill"))
    damage = weapon.figures.get("damage") or _damage(rules, who, row)
    return Attack(weapon.name, "ranged" if is_gun(row) else "melee", base, damage, more)


def _damage(rules: Rules, who: Combatant, weapon: Row) -> str:
    if weapon.text("Damage") == "BODY" and "body" in who.stats:
        return row_reaching(rules.table("unarmed-damage"), who.stats["body"]).text("Damage")
    return weapon.text("Damage")
