"""Figures that a Chummer save and Chummer's data files write alike: recoil, magazines, range classes and spells."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmkit.reference import Row
from gmkit.rules import Ruleset
from gmkit.systems.sr4.chummer_save import text
from gmkit.text import slug, whole_number

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MELEE_SKILLS = {"Blades": "Blades", "Clubs": "Clubs", "Unarmed": "Unarmed Combat"}
_CLASSES = {
    "holdouts": "Hold-out pistol",
    "throwing-knives": "Throwing knife",
    "thrown-knife": "Throwing knife",
    "submachine-guns": "SMG",
    "sports-rifles": "Sporting rifle",
    "battle-rifles": "Assault rifle",
    "medium-machine-guns": "Medium/heavy machine gun",
    "heavy-machine-guns": "Medium/heavy machine gun",
    "shotguns": "Shotgun (slug)",
    "shotguns-flechette": "Shotgun (flechette)",
    "grenades": "Standard grenade",
    "standard-grenades": "Standard grenade",
    "aerodynamic-grenades": "Aerodynamic grenade",
}
_RECOIL = re.compile(r"(-?[0-9]{1,2})?(?:\(([0-9]{1,2})\))?")


def category_of(weapon: Element) -> str:
    return text(weapon, "category").removeprefix("Cyberware ")


def range_class(rules: Ruleset, weapon: Element) -> Row | None:
    category = slug(text(weapon, "range") or category_of(weapon))
    if category == "shotguns" and "(f)" in text(weapon, "damage"):
        category = "shotguns-flechette"
    names = (_CLASSES.get(category, ""), category.removesuffix("s"), text(weapon, "name"))
    return next(filter(None, map(rules.table("weapon-ranges").find, names)), None)


def compensation(own: str, parts: Iterable[Element]) -> str | None:
    """As books print it: "2", or "2(3)" where a stock or a bipod must be in use. None if `own` cannot be read.

    Chummer writes "-1" for "(1)". Of the parts in one of its groups, such as two gas vents, only the best counts.
    """
    found = _RECOIL.fullmatch(own.replace(" ", "").rstrip("-"))
    if found is None:
        return None
    fixed = max(0, int(found[1] or 0))
    full = int(found[2] or abs(int(found[1] or 0)))
    best: dict[str, tuple[int, bool]] = {}
    for place, part in enumerate(parts):
        printed = text(part, "rc")
        always = "(" not in printed and not re.search(r"(?i)stock|bipod", text(part, "name"))
        group = text(part, "rcgroup").strip("0") or f"alone {place}"
        best[group] = max(best.get(group, (0, True)), (whole_number(printed.strip("()")) or 0, always))
    fixed += sum(points for points, always in best.values() if always)
    full += sum(points for points, _ in best.values())
    return str(fixed) if full <= fixed else f"{fixed or ''}({full})"


def magazine(ammo: str, parts: Iterable[Element]) -> tuple[int, str]:
    """How many rounds it holds, and how it is fed: (35, "c"). An Extended Clip adds its share, rounded up."""
    share, clips = 0, 1
    for part in parts:
        ammo = text(part, "ammoreplace") or ammo
        share += whole_number(text(part, "ammobonus")) or 0
        clips += text(part, "name").startswith("Additional Clip") and text(part, "included") == "False"
    found = re.search(r"(?:([0-9]) ?x ?)?([0-9]{1,4}) ?\((\w+)\)(?: ?x ?([0-9]{1,2}))?", ammo)
    if found is None:
        return 0, ""
    rounds = int(found[2]) + math.ceil(int(found[2]) * share / 100)
    return rounds * (int(found[1] or found[4] or 1) + clips - 1), found[3]


def sight(parts: Iterable[Element]) -> str:
    names = " ".join(text(part, "name").lower() for part in parts)
    return next((kind for kind, word in (("smartgun", "smartgun"), ("laser", "laser sight")) if word in names), "")


def drain_code(spell: Element) -> str | None:
    """None for one that follows neither Force nor the patient's damage, such as "(Toxin DV)-2"."""
    found = re.fullmatch(r"(?i)\((F/2|damage value)\)([+-][0-9])?", re.sub(r"(?<=\)) +| (?=\d)", "", text(spell, "dv")))
    if found is None:
        return None
    return ("F/2" if found[1].upper() == "F/2" else "Boxes") + (found[2] or "")


def spell_kind(spell: Element) -> str:
    """ "direct", "indirect", "heal" or "other"."""
    descriptors = f"{text(spell, 'descriptor')} {text(spell, 'descriptors')}".lower()
    if text(spell, "name") == "Heal":
        return "heal"
    return next((kind for kind in ("indirect", "direct") if re.search(rf"\b{kind}\b", descriptors)), "other")
