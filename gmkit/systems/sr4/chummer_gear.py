"""The armour and weapons of a Chummer save."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.rules import Combatant, Ruleset, Weapon
from gmkit.systems.sr4.chummer_figures import MELEE_SKILLS, category_of, compensation, magazine, range_class, sight
from gmkit.systems.sr4.chummer_save import Save, is_on, text, worked_out
from gmkit.systems.sr4.codes import MOST_DV, read_ap
from gmkit.systems.sr4.weapons import weapon_row

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_DAMAGE = re.compile(r"(?P<formula>.*[0-9)]) ?(?P<track>[PS])(?: ?\((?P<tag>[ef])\))?(?P<rest>(?!\w).*)")
_BY_ITS_LOAD = ("grenade", "missile")
"""What a launcher has in place of damage and AP."""


def armor(save: Save, key: str, kind: str) -> int:
    """The best piece worn, or else the clothes together; the pieces that add to it; natural or implanted armour."""
    best = clothes = added = 0
    for piece in save.root.findall("armors/armor"):
        if not is_on(piece, "equipped"):
            continue
        mods = (mod for mod in piece.findall("armormods/armormod") if is_on(mod, "equipped"))
        value = sum(save.number(each, key) for each in (piece, *mods)) - save.number(piece, f"{key}damage")
        if not text(piece, key).startswith(("+", "-")):
            best = max(best, value)
        elif text(piece, "category") == "Clothing":
            clothes += value
        else:
            added += value
    return max(0, max(best, clothes) + added + save.bonus(kind))


def weapons(save: Save, who: Combatant, rules: Ruleset) -> list[Weapon]:
    """Every weapon, one under a barrel included."""
    found = []
    for stored in (each for top in save.root.findall("weapons/weapon") for each in top.iter("weapon") if len(each)):
        weapon = Weapon(text(stored, "name") or "Unnamed weapon")
        if text(stored, "damage").lower() not in _BY_ITS_LOAD:
            _damage(save, weapon, stored, who)
            _ap(save, weapon, stored)
        if skill := _skill(stored, who):
            weapon.figures["skill"] = skill
        if text(stored, "type").lower() == "melee":
            weapon.figures["reach"] = str(save.number(stored, "reach"))
        else:
            _firing(save, weapon, stored)
            _ranges(save, weapon, stored, rules)
        _dice(save, weapon, stored)
        found.append(weapon)
    return found


def _fitted(stored: Element) -> list[Element]:
    parts = [*stored.findall("accessories/accessory"), *stored.findall("weaponmods/weaponmod")]
    return [part for part in parts if is_on(part, "installed")]


def _is_bare_hands(weapon: Weapon) -> bool:
    return weapon.name == "Unarmed Attack"


def _damage(save: Save, weapon: Weapon, stored: Element, who: Combatant) -> None:
    names = {name[:3]: who.stats[name] for name in ("strength", "body", "agility", "magic") if name in who.stats}
    names["str"] += save.bonus("ThrowSTR") if category_of(stored) == "Throwing Weapons" else 0
    code = _DAMAGE.fullmatch(text(stored, "damage"))
    value = worked_out(code["formula"], names) if code else None
    if code is None or value is None or value > MOST_DV:
        save.tell(f"{weapon.name}: its damage '{text(stored, 'damage')}' is no plain code.")
        return
    value += sum(
        save.bonus("WeaponCategoryDV", name) for name in {category_of(stored), text(stored, "useskill")} - {""}
    )
    value += sum(save.number(part, "dvbonus") for part in _fitted(stored))
    track = code["track"]
    if _is_bare_hands(weapon):
        value, track = value + save.bonus("UnarmedDV"), "P" if save.has("UnarmedDVPhysical") else track
    weapon.figures["damage"] = f"{max(0, value)}{track}" + (f"({code['tag']})" if code["tag"] else "")
    if code["rest"]:
        save.tell(f"{weapon.name}: its damage '{text(stored, 'damage')}' is taken as {weapon.figures['damage']}.")


def _ap(save: Save, weapon: Weapon, stored: Element) -> None:
    try:
        ap = read_ap(text(stored, "ap") or "0")
    except InputError:
        save.tell(f"{weapon.name}: its AP '{text(stored, 'ap')}' is no plain figure.")
        return
    more = sum(save.number(part, "apbonus") for part in _fitted(stored))
    more += save.bonus("UnarmedAP") if _is_bare_hands(weapon) else 0
    weapon.figures["ap"] = "-half" if ap == "half" else str(ap + more)


def _skill(stored: Element, who: Combatant) -> str:
    """Empty where the weapon's row or range class tells it."""
    category = category_of(stored)
    if category.startswith("Exotic"):
        own = f"{category.removesuffix('s')} ({text(stored, 'name')})"
        return own if own in who.skills else category.removesuffix("s") if category.endswith("Weapons") else ""
    return text(stored, "useskill") or MELEE_SKILLS.get(category, "")


def _dice(save: Save, weapon: Weapon, stored: Element) -> None:
    """What its parts add to the pool. A sight is counted as such."""
    parts = [part for part in _fitted(stored) if not sight([part])]
    if dice := sum(save.number(part, "dicepool") for part in parts):
        weapon.figures["dice"] = str(dice)


def _firing(save: Save, weapon: Weapon, stored: Element) -> None:
    fitted = _fitted(stored)
    weapon.capacity = magazine(text(stored, "ammo"), fitted)[0]
    if modes := re.findall("SS|SA|BF|FA", text(stored, "mode")):
        weapon.figures["modes"] = "/".join(modes)
    # A save with no version is so old that its figure has the factory's parts in it already.
    counted = [part for part in fitted if text(save.root, "appversion") or not is_on(part, "included")]
    recoil = compensation(text(stored, "rc"), counted)
    weapon.figures["compensation"] = recoil or "0"
    if recoil is None:
        save.tell(f"{weapon.name}: its recoil compensation '{text(stored, 'rc')}' is no plain figure, and counts as 0.")
    if kind := sight(fitted):
        weapon.figures["sight"] = kind
    for gear in save.root.iter("gear") if text(stored, "ammoloaded") else ():
        if text(gear, "guid") == text(stored, "ammoloaded") and gear.find("weaponbonus/*") is not None:
            save.tell(f"{weapon.name}: its load, {text(gear, 'name')}, is not applied; pick it in the calculator.")


def _ranges(save: Save, weapon: Weapon, stored: Element, rules: Ruleset) -> None:
    row = range_class(rules, stored)
    if row:
        weapon.figures["range_class"] = str(row.name)
    elif weapon_row(rules, weapon.name) is None:
        save.tell(f"{weapon.name}: gmkit has no ranges for '{text(stored, 'category')}'.")
