"""A stat block summed for its card."""

from contextlib import suppress

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Rules, Weapon
from gmkit.rules.stat_card import Attack, Pool, StatCard, details, known_figures
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import half, read_damage
from gmkit.systems.sr4.expertise import extra_dice, weapon_dice
from gmkit.systems.sr4.skills import linked, ranged_skill, skill_names
from gmkit.systems.sr4.weapons import GRENADE, MELEE, range_class, use_of, weapon_row
from gmkit.text import truth

_ALSO = ("hardened", "mystic", "reach", "professional", "pilot", "response", "firewall", "system")


def stat_card(rules: Rules, who: Combatant) -> StatCard:
    initiative = stats.initiative(rules, who)
    ballistic, impact = who.stats.get("ballistic"), who.stats.get("impact")
    armor = ballistic or who.stats.get("hardened") or 0
    figures: dict[str, object] = {
        "Initiative": initiative.dice,
        "Passes": initiative.passes,
        "Defense": stats.stat(who, "reaction"),
        "Armor": None if ballistic is None else f"{ballistic}/{impact or 0}",
        "Soak": stats.total(who.stats.get("body"), armor),
    }
    attacks = [_attack(rules, who, weapon) for weapon in who.weapons]
    attacks += [_spell(rules, who, name) for name in who.spells]
    known = set(skill_names(rules))  # a group has no pool, and nothing says what a knowledge skill goes with
    pools = {skill: _pool(rules, who, skill) for skill in who.skills if skill.partition(" (")[0] in known}
    skills = tuple(Pool(skill, size) for skill, size in pools.items() if size is not None)
    return StatCard(known_figures(figures), tuple(attacks), skills, also=_ALSO)


def _pool(rules: Rules, who: Combatant, skill: str, weapon: Weapon | None = None) -> int | None:
    rating = stats.rating(who, skill)
    defaulting = rules.table("test-modifiers").row("Defaulting").number() if rating == 0 else 0
    pool = stats.total(stats.stat(who, linked(rules, skill).attribute), rating, defaulting)
    extra = weapon_dice(rules, who, skill, weapon) if weapon else extra_dice(who, skill)
    return None if pool is None else max(0, pool + sum(dice for _, dice in extra))


def _figure(weapon: Weapon, row: Row | None, name: str, column: str) -> str:
    """The weapon's own figure, or else its table's."""
    if name in weapon.figures:
        return weapon.figures[name]
    return row.text(column) if row and column in row.table.columns else ""


def _attack(rules: Rules, who: Combatant, weapon: Weapon) -> Attack:
    row, use = weapon_row(rules, weapon.name), use_of(rules, weapon)
    damage = _with_strength(who, _figure(weapon, row, "damage", "DV"))
    ap = _figure(weapon, row, "ap", "AP")
    piercing = f"AP {ap}" if ap not in ("", "0", "-") else ""
    if use == MELEE:
        skill = weapon.figures.get("skill") or (row.section if row else "") or "Unarmed Combat"
        reach = _figure(weapon, row, "reach", "Reach")
        more = details(piercing, reach not in ("", "0") and f"Reach {reach}")
        return Attack(weapon.name, "melee", _pool(rules, who, skill, weapon), damage, more)
    if use == GRENADE:
        pool = _pool(rules, who, weapon.figures.get("skill") or "Throwing Weapons", weapon)
        return Attack(weapon.name, "ranged", pool, damage, details(piercing, _figure(weapon, row, "blast", "Blast")))
    kind = rules.table("weapon-ranges").find(weapon.figures.get("range_class", "")) or range_class(rules, row)
    sight = _sight(rules, who, _figure(weapon, row, "sight", "Sight"))
    skill = weapon.figures.get("skill") or (ranged_skill(rules, kind) if kind else "")
    pool = stats.total(_pool(rules, who, skill, weapon), sight.number() if sight else 0) if skill else None
    compensation = _figure(weapon, row, "compensation", "RC")
    more = details(
        piercing,
        _figure(weapon, row, "modes", "Mode"),
        compensation not in ("", "0") and f"RC {compensation}",
        weapon.capacity and f"{weapon.capacity} rounds",
        kind and "/".join(kind.cells[1:]) + " m",
        sight and f"{sight.label.lower()} counted",
    )
    return Attack(weapon.name, "ranged", pool, damage, more)


def _sight(rules: Rules, who: Combatant, sight: str) -> Row | None:
    modifiers = rules.table("ranged-modifiers")
    if sight == "smartgun" and truth(who.traits.get("smartlink")):
        return modifiers.find("Smartlink")
    return modifiers.find("Laser sight") if sight == "laser" else None


def _with_strength(who: Combatant, code: str) -> str:
    with suppress(InputError):  # such as a gas grenade's "chemical"
        damage = read_damage(code)
        if damage.stat in who.stats:
            return str(damage.plus(half(who.stats[damage.stat], damage.part)))
    return code


def _spell(rules: Rules, who: Combatant, name: str) -> Attack:
    row = rules.table("spells").find(name)
    drain = who.spell_figures.get(name, {}).get("drain") or (row.text("Drain") if row else "")
    track = row.text("Damage") if row else ""
    damage = f"Force {track}" if track[:1] in ("P", "S") else ""
    return Attack(name, "spell", _pool(rules, who, "Spellcasting"), damage, details(drain and f"Drain {drain}"))
