"""The bonuses, armour and weapons of a Chummer save. Only direct children count: names recur at every depth."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gmkit.errors import FileError, InputError
from gmkit.rules import Ruleset, Weapon
from gmkit.systems.sr4.codes import half, read_ap, read_damage
from gmkit.text import slug, whole_number

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MELEE_SKILLS = {"Blades": "Blades", "Clubs": "Clubs", "Unarmed": "Unarmed Combat"}
_CLASSES = {
    "holdouts": "Hold-out pistol",
    "submachine-guns": "SMG",
    "sports-rifles": "Sporting rifle",
    "battle-rifles": "Assault rifle",
    "medium-machine-guns": "Medium/heavy machine gun",
    "heavy-machine-guns": "Medium/heavy machine gun",
    "shotguns": "Shotgun (slug)",
    "shotguns-flechette": "Shotgun (flechette)",
    "standard-grenades": "Standard grenade",
    "aerodynamic-grenades": "Aerodynamic grenade",
}


def text(element: Element, key: str) -> str:
    return " ".join((element.findtext(key) or "").split())


def number(element: Element, key: str) -> int:
    """0 where it is missing."""
    found = whole_number(text(element, key) or "0")
    if found is None or abs(found) > 1000:
        raise FileError(
            f"'{text(element, key)}' is no usable number for <{key}> of {text(element, 'name') or element.tag}"
        )
    return found


def is_on(element: Element, key: str) -> bool:
    return text(element, key).lower() != "false"


def holds(root: Element, word: str) -> bool:
    """Whether any implant, item or quality has this word in its name."""
    things = (each for tag in ("cyberware", "gear", "quality", "power") for each in root.iter(tag))
    return any(word in text(each, "name").lower() for each in things)


def bonus(root: Element, kind: str) -> int:
    """Of the improvements that share a `unique` text, only the highest counts."""
    total, best = 0, dict[str, int]()
    for each in root.findall("improvements/improvement"):
        if text(each, "improvementttype") == kind and is_on(each, "enabled"):
            value, unique = number(each, "val"), text(each, "unique")
            if unique:
                best[unique] = max(best.get(unique, value), value)
            else:
                total += value
    return total + sum(best.values())


def armor(root: Element) -> tuple[int, int]:
    """Ballistic and Impact: the best piece worn, the pieces that add to it, and natural or implanted armour."""
    worn = [piece for piece in root.findall("armors/armor") if is_on(piece, "equipped")]

    def total(key: str, kind: str) -> int:
        def value(piece: Element) -> int:
            mods = (mod for mod in piece.findall("armormods/armormod") if is_on(mod, "equipped"))
            return number(piece, key) + sum(number(mod, key) for mod in mods)

        adding = [piece for piece in worn if text(piece, key).startswith(("+", "-"))]
        best = max((value(piece) for piece in worn if piece not in adding), default=0)
        return best + sum(map(value, adding)) + bonus(root, kind)

    return total("b", "BallisticArmor"), total("i", "ImpactArmor")


def weapons(root: Element, strength: int, rules: Ruleset) -> tuple[list[Weapon], list[str]]:
    """Every weapon, one under a barrel included, and what could not be read of them."""
    found, unread = [], list[str]()
    for stored in (each for top in root.findall("weapons/weapon") for each in top.iter("weapon") if len(each)):
        weapon = Weapon(text(stored, "name"))
        try:
            damage = read_damage(text(stored, "damage"))
            weapon.figures["damage"] = str(
                damage.plus(half(strength, damage.part)) if damage.stat == "strength" else damage
            )
            weapon.figures["ap"] = "-half" if (ap := read_ap(text(stored, "ap") or "0")) == "half" else str(ap)
        except InputError:
            unread.append(
                f"{weapon.name}: its damage '{text(stored, 'damage')}', AP '{text(stored, 'ap')}' is no plain code."
            )
        if text(stored, "type").lower() == "melee":
            weapon.figures["reach"] = str(number(stored, "reach"))
            weapon.figures |= {"skill": skill} if (skill := _MELEE_SKILLS.get(text(stored, "category"))) else {}
        else:
            unread += _ranged(weapon, stored, rules)
        found.append(weapon)
    return found, unread


def _ranged(weapon: Weapon, stored: Element, rules: Ruleset) -> list[str]:
    rounds = re.search(r"([0-9]{1,4})\(\w+\)(?:x([0-9]{1,2}))?", text(stored, "ammo"))
    weapon.capacity = int(rounds[1]) * int(rounds[2] or 1) if rounds else 0
    if re.search("[A-Z]", text(stored, "mode")):
        weapon.figures["modes"] = text(stored, "mode")
    weapon.figures["compensation"] = text(stored, "rc") if re.search("[0-9]", text(stored, "rc")) else "0"
    parts = [*stored.findall("accessories/accessory"), *stored.findall("weaponmods/weaponmod")]
    fitted = [part for part in parts if is_on(part, "installed")]
    for sight in ("laser", "smartgun"):
        if any(sight in text(part, "name").lower() for part in fitted):
            weapon.figures["sight"] = sight
    added = [text(part, "name") for part in fitted if text(part, "rc") not in ("", "0") and not is_on(part, "included")]
    unread = [f"{weapon.name}: recoil compensation from {', '.join(added)} is not added."] if added else []
    category = slug(text(stored, "range") or text(stored, "category"))
    if category == "shotguns" and "(f)" in text(stored, "damage"):
        category = "shotguns-flechette"
    ranges = rules.table("weapon-ranges")
    names = (_CLASSES.get(category, ""), category.removesuffix("s"), weapon.name)
    row = next(filter(None, map(ranges.find, names)), None)
    if row is None:
        return [*unread, f"{weapon.name}: gmkit has no ranges for '{text(stored, 'category')}'."]
    weapon.figures["range_class"] = str(row.name)
    return unread
