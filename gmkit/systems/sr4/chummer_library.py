"""A Chummer data folder as a pack, whose tables extend the game's weapons, armour, spells and NPCs."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.reference import Entry, Pack
from gmkit.rules import Ruleset
from gmkit.rules.characters import Book, Library, LibraryReader
from gmkit.systems.sr4 import chummer_figures as figures
from gmkit.systems.sr4.chummer_data import DataFolder, is_data_file
from gmkit.systems.sr4.chummer_save import text
from gmkit.systems.sr4.codes import read_ap, read_damage
from gmkit.text import slug

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Cells = tuple[str, ...]
_ATTRIBUTES = ("bod", "agi", "rea", "str", "cha", "int", "log", "wil", "edg", "mag")
_TABLES = {
    "firearms": ("Guns", "weapons", "Weapon|Class|DV|AP|Mode|RC|Ammo|Avail.|Cost|Sight|Skill"),
    "melee-weapons": ("Melee weapons", "weapons", "Weapon|Reach|DV|AP|Avail.|Cost"),
    "grenade-damage": ("Grenades and explosives", "weapons", "Grenade|DV|AP|Blast"),
    "other-weapons": ("Launchers and special weapons", "", "Weapon|Category|DV|AP|Mode|Ammo|Avail.|Cost"),
    "armor": ("Armor", "", "Armor|Ballistic|Impact|Avail.|Cost"),
    "spells": ("Spells", "spells", "Spell|Kind|Type|Range|Damage|Duration|Drain"),
    "other-spells": ("Spells with a special Drain", "", "Spell|Kind|Type|Range|Damage|Duration|Drain"),
    "critters": (
        "Critters",
        "npcs",
        "Critter|Category|Bod|Agi|Rea|Str|Cha|Int|Log|Wil|Edge|Magic|Passes|Reach|Armor|Hardened|Mystic armor|"
        "Skills|Weapons|Powers",
    ),
    "vehicles": (
        "Vehicles and drones",
        "npcs",
        "Vehicle|Category|Handling|Accel|Speed|Pilot|Bod|Hardened|Sensor|Response|Skills|Weapons",
    ),
}
"""By the table that each extends: its title, its deck of cards, and its columns before "Book"."""
_EXTENDS = {"critters": "npcs", "vehicles": "npcs"}
_BOOK_NAMES = {"SR4": "SR4A"}
"""Chummer's "SR4" gives the pages of the Anniversary edition."""
_AUTOSOFTS = {"Targeting": "Gunnery", "Clearsight": "Perception", "Defense": "Dodge"}
_RANGES = {"LOS": "Sight", "T": "Touch", "LOI": "Line of influence"}
_DURATIONS = {"I": "Instant", "S": "Sustained", "P": "Permanent"}
_ELECTRIC = re.compile(r"(?i)lightning|\bspark|\belectr")


def read(files: Mapping[str, bytes], rules: Ruleset, books: Collection[str] | None = None) -> Library:
    folder = DataFolder(files)
    items = list(_items(folder, rules))
    titles = {text(book, "code"): text(book, "name") for book in folder.items("books.xml", "books/book")}
    counts = Counter(text(item, "source") or "-" for _, _, _, item in items)
    codes = _chosen(books, {code: titles.get(code, code) for code in counts})
    tables: dict[str, dict[str, list[Cells]]] = defaultdict(lambda: defaultdict(list))
    taken: dict[str, set[str]] = defaultdict(set)
    for table, section, cells, item in items:
        code = text(item, "source") or "-"
        if code not in codes:
            continue
        book = f"{_BOOK_NAMES.get(code, code)} p. {text(item, 'page')}" if text(item, "page") else code
        names = (cells[0], f"{cells[0]} ({text(item, 'category')})", f"{cells[0]} ({book})")
        if name := next((name for name in names if slug(name) not in taken[table]), None):
            taken[table].add(slug(name))
            tables[table][section].append((name, *(cell or "-" for cell in cells[1:]), book))
    entries = tuple(_entry(table, tables[table], rules) for table in _TABLES if table in tables)
    found = [Book(code, titles.get(code, code), count) for code, count in counts.most_common()]
    return Library(Pack("Chummer library", rules.game.id, entries), found, folder.unread)


def _chosen(books: Collection[str] | None, titles: Mapping[str, str]) -> set[str]:
    if books is None:
        return set(titles)
    known = {slug(name): code for code, title in titles.items() for name in (title, _BOOK_NAMES.get(code, code), code)}
    for book in books:
        if slug(book) not in known and book not in titles:
            raise InputError(f"The folder has nothing from a book '{book}'. Choose from {', '.join(titles)}.", "books")
    return {known.get(slug(book), book) for book in books}


def _entry(table: str, sections: Mapping[str, list[Cells]], rules: Ruleset) -> Entry:
    title, deck, headings = _TABLES[table]
    columns = (*headings.split("|"), "Book")
    rows: list[Cells] = []
    for section, own in sections.items():
        if section:
            rows.append((section, *[""] * (len(columns) - 1)))
        rows += own
    extends = _EXTENDS.get(table, table)
    return Entry(f"library-{table}", title, rules.game.id, "Library", columns, tuple(rows), cards=deck, extends=extends)


def _items(folder: DataFolder, rules: Ruleset) -> Iterator[tuple[str, str, Cells, Element]]:
    """Each item's table, its section there, its cells, and itself."""
    parts = [*folder.items("weapons.xml", "accessories/accessory"), *folder.items("weapons.xml", "mods/mod")]
    by_name = {(part.tag, text(part, "name")): part for part in parts}
    for item in folder.items("weapons.xml", "weapons/weapon"):
        named = [*item.findall("accessories/accessory"), *item.findall("mods/mod")]
        keys = ((each.tag, (each.text or "").strip()) for each in named)
        yield *_weapon(item, [by_name[key] for key in keys if key in by_name], rules), item
    for item in folder.items("armor.xml", "armors/armor"):
        if all(re.fullmatch(r"\+?[0-9]{1,2}", text(item, key)) for key in "bi"):
            yield "armor", "", _texts(item, "name", "b", "i", "avail", "cost"), item
        else:
            folder.unread.append(f"The armor {text(item, 'name')} is left out: its ratings are no plain numbers.")
    for item in folder.items("spells.xml", "spells/spell"):
        yield "spells" if figures.drain_code(item) else "other-spells", "", _spell(item), item
    for item in folder.items("critters.xml", "metatypes/metatype"):
        yield "critters", "", _critter(item), item
    for item in folder.items("vehicles.xml", "vehicles/vehicle"):
        yield "vehicles", "", _vehicle(item), item


def _texts(item: Element, *keys: str) -> Cells:
    return tuple(text(item, key) for key in keys)


def _damage(printed: str) -> str:
    """As gmkit writes it; empty if it is no plain code."""
    try:
        return str(read_damage(re.sub(r"^\((STR/\d)\)([+-]\d)", r"(\1\2)", printed)))
    except InputError:
        return ""


def _is_plain_ap(printed: str) -> bool:
    try:
        read_ap(printed)
    except InputError:
        return False
    return True


def _weapon(item: Element, parts: list[Element], rules: Ruleset) -> tuple[str, str, Cells]:
    """One that a calculator could get wrong, such as a launcher or a rocket with two APs, is only listed."""
    name, category, ap = text(item, "name"), figures.category_of(item), text(item, "ap") or "-"
    damage, price = _damage(text(item, "damage")), _texts(item, "avail", "cost")
    rounds, feed = figures.magazine(text(item, "ammo"), parts)
    ammo, mode = f"{rounds} ({feed})" if rounds else "", text(item, "mode").strip("0")
    exotic = category.removesuffix("s") if category.startswith("Exotic") else ""
    skill = text(item, "useskill") or exotic
    blast = re.fullmatch(r"(?i)(\S+) \((?:(-\d+)/m|(\d+) ?m radius)\)", text(item, "damage"))
    kind = figures.range_class(rules, item)
    if _is_plain_ap(ap) and damage and text(item, "type") == "Melee":
        section = skill or figures.MELEE_SKILLS.get(category, "Unarmed Combat")
        return "melee-weapons", section, (name, text(item, "reach") or "0", damage, ap, *price)
    if _is_plain_ap(ap) and blast and _damage(blast[1]):
        spread = f"{blast[2]} per m" if blast[2] else f"{blast[3]} m radius"
        return "grenade-damage", "", (name, _damage(blast[1]), ap, spread)
    if _is_plain_ap(ap) and damage and not (kind and "launcher" in kind.name):
        recoil = figures.compensation(text(item, "rc"), parts) or "0"
        cells = (name, kind.name if kind else "", damage, ap, mode or "SS", recoil, ammo or "0", *price)
        return "firearms", "", (*cells, figures.sight(parts), skill)
    return "other-weapons", "", (name, category, text(item, "damage"), ap, mode, ammo, *price)


def _spell(item: Element) -> Cells:
    kind, reach, track = figures.spell_kind(item), text(item, "range"), text(item, "damage").strip("0")
    if kind == "heal":
        track = "heals"
    elif track and _ELECTRIC.search(text(item, "name")):
        track += "(e)"
    return (
        text(item, "name"),
        kind.capitalize() if kind.endswith("direct") else text(item, "category"),
        "Mana" if text(item, "type") == "M" else "Physical",
        _RANGES.get(reach.partition("(")[0].strip(), reach) + (", area" if "(A)" in reach else ""),
        track,
        _DURATIONS.get(text(item, "duration"), text(item, "duration")),
        figures.drain_code(item) or text(item, "dv"),
    )


def _critter(item: Element) -> Cells:
    powers = [((each.text or "").strip(), each) for each in item.findall("powers/power")]
    rated = {name: each.get("rating", "") for name, each in powers}
    armor = [rated.get(f"Armor ({kind})") or "0" for kind in ("Ballistic", "Impact")]
    hardened = rated.get("Hardened Armor") or ("F×2" if "Materialization" in rated else "")
    skills = [*item.findall("skills/group"), *item.findall("skills/skill")]
    natural = [each.get("select", "") for name, each in powers if name == "Natural Weapon"]
    attacks = [re.sub(r"^([^:]*?) ?: ?(.*)$", r"\1 [natural, \2]", attack) for attack in natural if ":" in attack]
    others = [(name, each.get("select") or each.get("rating")) for name, each in powers if name != "Natural Weapon"]
    extra_passes = text(item, "bonus/initiativepass")
    return (
        *_texts(item, "name", "category", *(f"{short}min" for short in _ATTRIBUTES)),
        str(1 + int(extra_passes)) if extra_passes.isdigit() else "1",
        text(item, "bonus/reach"),
        "/".join(armor),
        hardened,
        rated.get("Mystic Armor", ""),
        ", ".join(f"{(each.text or '').strip()} {each.get('rating', '1')}" for each in skills),
        ", ".join(attacks),
        ", ".join(f"{name} ({detail})" if detail else name for name, detail in others),
    )


def _vehicle(item: Element) -> Cells:
    softs = {(each.text or "").strip(): each.get("rating") for each in item.findall("gears/gear")}
    return (
        *_texts(item, "name", "category", "handling", "accel", "speed", "pilot", "body", "armor", "sensor"),
        text(item, "devicerating") or text(item, "pilot"),
        ", ".join(f"{skill} {softs[soft]}" for soft, skill in _AUTOSOFTS.items() if softs.get(soft)),
        ", ".join(text(each, "name") for each in item.findall("weapons/weapon")),
    )


LIBRARY_READERS = [LibraryReader("Chummer data folder", is_data_file, read)]
