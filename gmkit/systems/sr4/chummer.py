"""Reads a character from a Chummer `.chum` save."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gmkit.errors import FileError
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import CharacterReader, Imported
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.chummer_gear import armor, weapons
from gmkit.systems.sr4.chummer_save import Save, is_true, text, worked_out
from gmkit.systems.sr4.codes import PHYSICAL, STUN
from gmkit.text import counted, slug

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_ATTRIBUTES = {name[:3].upper(): name for name in stats.ATTRIBUTES}
_SWITCHED = {"MAG": "magenabled", "RES": "resenabled"}
_BONUSES = {"initiative_bonus": "Initiative", "physical_bonus": "PhysicalCM", "stun_bonus": "StunCM", "reach": "Reach"}
_ARMOR = {"ballistic": ("b", "BallisticArmor"), "impact": ("i", "ImpactArmor")}
_SIGHTS = {"low-light": "Low-light", "low light": "Low-light", "thermographic": "Thermo", "ultrasound": "Ultrasound"}
_LEFT_BEHIND = {
    "cyberwares": "implant",
    "powers": "adept power",
    "critterpowers": "critter power",
    "qualities": "quality",
    "gears": "item",
    "vehicles": "vehicle",
    "spirits": "spirit",
    "foci": "focus",
    "techprograms": "complex form",
    "martialarts": "martial art",
    "metamagics": "metamagic or echo",
    "contacts": "contact",
    "lifestyles": "lifestyle",
}
_PLURALS = {"quality": "qualities", "focus": "foci", "metamagic or echo": "metamagics or echoes"}
_UNAPPLIED = {
    "CMThreshold": "a shift in wound modifiers",
    "CMThresholdOffset": "a shift in wound modifiers",
    "CMOverflow": "extra overflow boxes",
    "DamageResistance": "extra dice to resist damage",
    "DrainResistance": "extra dice to resist Drain",
}


def recognises(data: bytes) -> bool:
    start = data[:600].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    return start.startswith((b"<?xml", b"<character", b"<!DOCTYPE"))


def read(data: bytes, rules: Ruleset) -> Imported:
    save = Save(data)
    root = save.root
    name, alias = text(root, "name"), text(root, "alias")
    notes = f"Street name: {alias}" if alias and name else ""
    who = Combatant((name or alias or "Unnamed")[:80], player=True, notes=notes)
    attributes = _attributes(save)
    worn = {key: armor(save, *stored) for key, stored in _ARMOR.items()}
    passes = max(1, min(stats.MOST_PASSES, 1 + save.bonus("InitiativePass") + save.bonus("InitiativePassAdd")))
    bonuses = {key: value for key, kind in _BONUSES.items() if (value := save.bonus(kind))}
    who.stats = attributes | bonuses | worn | {"passes": passes}
    skills = _skills(root)
    who.skills = {name: rating for name, skill in skills.items() if (rating := save.number(skill, "rating")) > 0}
    who.weapons = weapons(save, who, rules)
    who.spells = [text(spell, "name") for spell in root.findall("spells/spell")]
    who.damage = {track: boxes for track in (PHYSICAL, STUN) if (boxes := save.number(root, f"{track}cmfilled")) > 0}
    who.traits = _traits(save, rules)
    _tell_of_skills(save, {name: skills[name] for name in who.skills}, attributes)
    _tell_of_the_rest(save)
    essence = text(root, "totaless").replace(",", ".")
    known = {"essence": float(essence)} if re.fullmatch(r"-?[0-9]{1,2}(\.[0-9]+)?", essence) else {}
    facts = {
        "alias": alias,
        "metatype": text(root, "metatype"),
        "attributes": attributes | known,
        "initiative": attributes["reaction"] + attributes["intuition"] + bonuses.get("initiative_bonus", 0),
        "passes": passes,
        "monitors": stats.monitors(rules, who),
        "damage": who.damage,
        "armor": worn,
        "pools": {name: save.number(skill, "totalvalue") for name, skill in skills.items()},
    }
    return Imported(who, save.unread, facts, absent=(*_BONUSES, *stats.ATTRIBUTES))


def _attributes(save: Save) -> dict[str, int]:
    """Chummer always writes them as numbers, so a save without them is damaged."""
    stored = {text(attribute, "name"): attribute for attribute in save.root.findall("attributes/attribute")}
    found = {}
    for short, name in _ATTRIBUTES.items():
        if short in _SWITCHED and not is_true(save.root, _SWITCHED[short]):
            continue
        if short not in stored:
            raise FileError(f"it lacks the attribute {short}; open it in Chummer and save it again")
        total = text(stored[short], "totalvalue")
        figure = total or text(stored[short], "value")
        value = worked_out(figure.replace(",", "."), {})
        if value is None:
            raise FileError(f"'{figure}' is no usable number for the attribute {short}")
        found[name] = value
        if not total:
            save.tell("It has no totals, so its attributes lack their augmentations. Save it again in Chummer.")
    return found


def _skills(root: Element) -> dict[str, Element]:
    """Exotic skills share a name, and differ by their weapon. A knowledge skill never displaces an active one."""
    found: dict[str, Element] = {}
    for skill in sorted(root.findall("skills/skill"), key=lambda each: is_true(each, "knowledge")):
        name = text(skill, "name")
        if is_true(skill, "exotic") and text(skill, "spec"):
            name += f" ({text(skill, 'spec')})"
        elif name in found and is_true(skill, "knowledge"):
            name += " (knowledge)"
        if name:
            found[name] = skill
    return found


def _tell_of_skills(save: Save, skills: dict[str, Element], attributes: dict[str, int]) -> None:
    wounds = save.bonus("ConditionMonitor")  # a stored pool has them, and gmkit counts them itself
    for name, skill in skills.items():
        linked = attributes.get(_ATTRIBUTES.get(text(skill, "attribute"), ""))
        if linked and text(skill, "totalvalue") and not is_true(skill, "knowledge"):
            extra = save.number(skill, "totalvalue") - save.number(skill, "rating") - linked - wounds
            if extra:
                save.tell(f"{name} has {extra:+d} dice in Chummer beyond rating and attribute; add them by hand.")
    special = [f"{name} ({text(s, 'spec')})" for name, s in skills.items() if text(s, "spec") not in name]
    if special:
        save.tell(f"Specializations are not applied by themselves: {', '.join(special)}.")


def _traits(save: Save, rules: Ruleset) -> dict[str, str]:
    choices, traits = rules.referee.sheet().traits, {}
    for trait in ("metatype", "tradition"):
        word = text(save.root, trait)
        fitting = [str(choice) for choice in choices[trait] if word and slug(word).startswith(slug(choice))]
        if fitting:
            traits[trait] = fitting[0]
        elif word:
            save.tell(f"The {trait} '{word}' is not in gmkit's tables.")
    if save.holds("smartlink"):
        traits["smartlink"] = "yes"
    sights = list(dict.fromkeys(sight for word, sight in _SIGHTS.items() if save.holds(word)))
    if len(sights) == 1:
        traits["vision"] = sights[0]
    elif sights:
        save.tell(f"It has several kinds of vision ({', '.join(sights)}): choose one in the stat block.")
    return traits


def _tell_of_the_rest(save: Save) -> None:
    for kind, what in _UNAPPLIED.items():
        if save.has(kind):
            save.tell(f"Chummer gives {what}, which gmkit does not apply.")
    counts = [(len(save.root.findall(f"{tag}/*")), name) for tag, name in _LEFT_BEHIND.items()]
    listed = [counted(count, name, _PLURALS.get(name, "")) for count, name in counts if count]
    if listed:
        save.tell(
            f"Kept only as far as they change attributes, initiative, armour, monitors or damage: {', '.join(listed)}."
        )


CHARACTER_READERS = [CharacterReader(".chum", recognises, read)]
