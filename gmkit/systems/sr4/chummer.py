"""Reads a character from a Chummer `.chum` save."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmkit.errors import FileError
from gmkit.files import decode
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import CharacterReader, Imported
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.chummer_gear import armor, bonus, holds, is_on, number, text, weapons
from gmkit.systems.sr4.codes import PHYSICAL, STUN
from gmkit.text import counted, slug

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_ATTRIBUTES = {name[:3].upper(): name for name in stats.ATTRIBUTES}
_SWITCHED = {"MAG": "magenabled", "RES": "resenabled"}
_BONUSES = {"initiative_bonus": "Initiative", "physical_bonus": "PhysicalCM", "stun_bonus": "StunCM"}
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
    "contacts": "contact",
}
_PLURALS = {"quality": "qualities", "focus": "foci"}
_UNAPPLIED = {
    "CMThreshold": "a shift in wound modifiers",
    "CMThresholdOffset": "a shift in wound modifiers",
    "CMOverflow": "extra overflow boxes",
    "DamageResistance": "extra dice to resist damage",
    "Reach": "extra Reach",
}


def recognises(data: bytes) -> bool:
    start = data[:600].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    return start.startswith((b"<?xml", b"<character", b"<!DOCTYPE"))


def read(data: bytes, rules: Ruleset) -> Imported:
    root = _parse(data)
    name, alias = text(root, "name"), text(root, "alias")
    who = Combatant(
        (name or alias or "Unnamed")[:80], player=True, notes=f"Street name: {alias}" if alias and name else ""
    )
    who.stats = attributes = _attributes(root)
    ballistic, impact = armor(root)
    who.stats = attributes | {key: value for key, kind in _BONUSES.items() if (value := bonus(root, kind))}
    passes = min(stats.MOST_PASSES, 1 + bonus(root, "InitiativePass") + bonus(root, "InitiativePassAdd"))
    who.stats |= {"ballistic": ballistic, "impact": impact, "passes": passes}
    skills = [skill for skill in root.findall("skills/skill") if number(skill, "rating") > 0]
    who.skills = {_skill_name(skill): number(skill, "rating") for skill in skills}
    who.weapons, unread = weapons(root, attributes["strength"], rules)
    who.spells = [text(spell, "name") for spell in root.findall("spells/spell")]
    who.damage = {track: boxes for track in (PHYSICAL, STUN) if (boxes := number(root, f"{track}cmfilled"))}
    unread += [*_traits(root, who, rules), *_skill_extras(skills, attributes), *_left_behind(root)]
    essence = text(root, "totaless").replace(",", ".")
    known = {"essence": float(essence)} if re.fullmatch(r"-?[0-9]{1,2}(\.[0-9]+)?", essence) else {}
    facts = {
        "alias": alias,
        "metatype": text(root, "metatype"),
        "attributes": attributes | known,
        "initiative": attributes["reaction"] + attributes["intuition"] + who.stats.get("initiative_bonus", 0),
        "passes": passes,
        "monitors": stats.monitors(rules, who),
        "damage": who.damage,
        "armor": {"ballistic": ballistic, "impact": impact},
        "pools": {_skill_name(skill): number(skill, "totalvalue") for skill in root.findall("skills/skill")},
    }
    return Imported(who, unread, facts)


def _parse(data: bytes) -> Element:
    from xml.etree.ElementTree import ParseError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    # An editor that saves the file as UTF-8 leaves its declaration of UTF-16 standing, so that is not trusted.
    xml = re.sub(r"^\s*<\?xml[^>]*\?>", "", decode(data, "it"))
    try:
        root: Element = fromstring(xml)
    except DefusedXmlException as error:
        raise FileError("it declares XML entities, which no Chummer save does") from error
    except ParseError as error:
        raise FileError(f"its XML is damaged or cut off ({error})") from error
    if root.tag != "character":
        raise FileError(f"it is XML, but holds <{root.tag}> and not a Chummer character")
    edition = text(root, "gameedition")
    if edition not in ("", "SR4", "SR4A"):
        raise FileError(f"it is a character for {edition}, and only SR4 saves can be read")
    return root


def _attributes(root: Element) -> dict[str, int]:
    stored = {text(attribute, "name"): attribute for attribute in root.findall("attributes/attribute")}
    found = {}
    for short, name in _ATTRIBUTES.items():
        if short in _SWITCHED and text(root, _SWITCHED[short]).lower() != "true":
            continue
        if short not in stored or not text(stored[short], "totalvalue"):
            raise FileError(f"it has no total for the attribute {short}; open it in Chummer and save it again")
        found[name] = number(stored[short], "totalvalue")
    return found


def _skill_name(skill: Element) -> str:
    """Exotic skills share a name, and differ by their weapon."""
    exotic = text(skill, "exotic").lower() == "true" and text(skill, "spec")
    return text(skill, "name") + (f" ({exotic})" if exotic else "")


def _skill_extras(skills: list[Element], attributes: dict[str, int]) -> Iterator[str]:
    for skill in skills:
        linked = attributes.get(_ATTRIBUTES.get(text(skill, "attribute"), ""))
        extra = number(skill, "totalvalue") - number(skill, "rating") - linked if linked else 0
        if extra and text(skill, "totalvalue") and text(skill, "knowledge").lower() != "true":
            yield f"{_skill_name(skill)} has {extra:+d} dice in Chummer beyond rating and attribute; add them by hand."
    special = [
        f"{text(s, 'name')} ({text(s, 'spec')})" for s in skills if text(s, "spec") and text(s, "exotic") != "True"
    ]
    if special:
        yield f"Specializations are not applied by themselves: {', '.join(special)}."


def _traits(root: Element, who: Combatant, rules: Ruleset) -> Iterator[str]:
    """Set what the sheet has a choice for, and tell of the rest."""
    choices = rules.referee.sheet().traits
    lifestyles = root.findall("lifestyles/lifestyle")
    stored = {"metatype": text(root, "metatype"), "tradition": text(root, "tradition")}
    stored |= {"lifestyle": text(lifestyles[0], "name")} if lifestyles else {}
    stored |= {"smartlink": "yes"} if holds(root, "smartlink") else {}
    for trait, word in stored.items():
        fitting = [str(choice) for choice in choices.get(trait, ()) if word and slug(word).startswith(slug(choice))]
        if fitting:
            who.traits[trait] = fitting[0]
        elif word:
            yield f"The {trait} '{word}' is not in gmkit's tables."
    if any(holds(root, sight) for sight in ("low-light", "low light", "thermographic", "ultrasound")):
        yield "Enhanced vision is not picked by itself: choose it in the stat block."


def _left_behind(root: Element) -> Iterator[str]:
    kinds = {
        text(each, "improvementttype") for each in root.findall("improvements/improvement") if is_on(each, "enabled")
    }
    for what in dict.fromkeys(what for kind, what in _UNAPPLIED.items() if kind in kinds):
        yield f"Chummer gives {what}, which gmkit does not apply."
    counts = [(len(root.findall(f"{tag}/*")), name) for tag, name in _LEFT_BEHIND.items()]
    listed = [counted(count, name, _PLURALS.get(name, "")) for count, name in counts if count]
    if listed:
        yield f"Kept only as far as they change attributes, initiative, armour or monitors: {', '.join(listed)}."


CHARACTER_READERS = [CharacterReader(".chum", recognises, read)]
