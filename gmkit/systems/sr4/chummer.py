"""Reads a character from a Chummer `.chum` save."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gmkit.errors import FileError
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import CharacterReader, Imported
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.chummer_figures import drain_code, spell_kind
from gmkit.systems.sr4.chummer_gear import armor, weapons
from gmkit.systems.sr4.chummer_save import Save, is_on, is_true, text, worked_out
from gmkit.systems.sr4.codes import PHYSICAL, STUN
from gmkit.systems.sr4.skills import linked, skill_names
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
    _take_skills(save, who, skills, rules)
    who.weapons = weapons(save, who, rules)
    _take_spells(save, who, rules)
    who.damage = {track: boxes for track in (PHYSICAL, STUN) if (boxes := save.number(root, f"{track}cmfilled")) > 0}
    who.traits = _traits(save, rules)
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
    return Imported(who, save.unread, facts, contacts=_contacts(save), absent=(*_BONUSES, *stats.ATTRIBUTES))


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


def _take_skills(save: Save, who: Combatant, skills: dict[str, Element], rules: Ruleset) -> None:
    """Whatever a stored pool has beyond attribute and rating is kept as bonus dice, so that the pools agree."""
    wounds = save.bonus("ConditionMonitor")  # a stored pool has them, and gmkit counts them itself
    defaulting = rules.table("test-modifiers").row("Defaulting").number()
    softs, known = _skillsofts(save), skill_names(rules)
    for name, skill in skills.items():
        rating = max(save.number(skill, "rating"), softs.get(name, 0))
        pool = save.number(skill, "totalvalue")
        attribute = who.stats.get(linked(rules, name).attribute.lower())
        extra = 0
        can_roll = rating or (name in known and linked(rules, name).defaults)
        if attribute and pool > 0 and can_roll and not is_true(skill, "knowledge"):
            extra = pool - wounds - attribute - (rating or defaulting)
        if rating > 0 or extra:
            who.skills[name] = rating
        if extra:
            who.bonus_dice[name] = extra
        if rating > 0 and text(skill, "spec") not in name:
            who.specializations[name] = text(skill, "spec")


def _skillsofts(save: Save) -> dict[str, int]:
    """An activesoft runs at no more than the rating of the skillwires."""
    wires = save.bonus("Skillwire")
    found: dict[str, int] = {}
    for soft in (
        (*save.root.iter("gear"), *save.root.iter("techprogram")) if wires or save.has("SkillsoftAccess") else ()
    ):
        if text(soft, "category") == "Skillsofts" and is_on(soft, "equipped"):
            skill, rating = text(soft, "extra").removesuffix(", Hacked"), save.number(soft, "rating")
            found[skill] = max(
                found.get(skill, 0), min(rating, wires) if text(soft, "name") == "Activesoft" else rating
            )
    return found


def _take_spells(save: Save, who: Combatant, rules: Ruleset) -> None:
    for spell in save.root.findall("spells/spell"):
        name = text(spell, "name") + (f" ({text(spell, 'extra')})" if text(spell, "extra") else "")
        if not name or name in who.spells:
            continue
        who.spells.append(name)
        drain = drain_code(spell)
        if rules.table("spells").find(name):
            continue
        if drain is None:
            save.tell(f"{name}: its Drain is '{text(spell, 'dv')}', so type that when it is cast.")
            continue
        figures = {"drain": drain, "type": "mana" if text(spell, "type") == "M" else "physical"}
        given = {
            "kind": "" if spell_kind(spell) == "other" else spell_kind(spell),
            "track": STUN if text(spell, "damage") == "S" else "",
            "area": "yes" if "(A)" in text(spell, "range") else "",
            "sustained": "yes" if text(spell, "duration") == "S" else "",
        }
        who.spell_figures[name] = figures | {key: value for key, value in given.items() if value}


def _contacts(save: Save) -> tuple[tuple[str, dict[str, int], str], ...]:
    """Chummer lists enemies and pets among them."""
    return tuple(
        (
            text(each, "name")[:80],
            {key: save.number(each, key.lower()) for key in ("Connection", "Loyalty")},
            text(each, "notes"),
        )
        for each in save.root.findall("contacts/contact")
        if text(each, "name") and text(each, "type") in ("", "Contact")
    )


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
        kept = "Kept only as far as they change attributes, initiative, armour, monitors, pools or damage"
        save.tell(f"{kept}: {', '.join(listed)}.")


CHARACTER_READERS = [CharacterReader(".chum", recognises, read)]
