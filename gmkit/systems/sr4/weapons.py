"""Weapons: their figures, their ranges, and which one a combatant has in hand."""

import json
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.reference.spans import read_limits
from gmkit.rules import ACTOR, Bout, Code, Inputs, Number, Play, Remember, RowOf, Ruleset, Text, Weapon
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import Ap, Damage, figures, half, read_ap, read_damage
from gmkit.systems.sr4.roller import chosen
from gmkit.text import plain, slug

T = TypeVar("T")
RANGED, MELEE, GRENADE = "ranged", "melee", "grenade"
TABLES = {RANGED: ("firearms", "projectile-weapons"), MELEE: ("melee-weapons",), GRENADE: ("grenade-damage",)}
EXPLOSIVE_CLASSES = ("Grenade launcher", "Missile launcher", "Standard grenade", "Aerodynamic grenade")


class Armed(Inputs):
    damage = Code("Damage", read_damage, rare=True, help="Such as 6P; overrules the weapon's")
    ap = Code("AP", read_ap, rare=True, help="Such as -1 or -half; overrules the weapon's")
    strength = Number("Strength", high=50, rare=True, help="For muscle-powered damage and range").optional()
    attacker_body = Number("Attacker's Body", high=50, rare=True, help="For a DV that follows Body").optional()
    carried = Text("Carried weapon", rare=True, help="Its name on the combatant's sheet")

    def weapon_damage(self, play: Play, weapon: Row | None) -> Damage:
        damage = self.damage
        if damage is None:
            if weapon is None or "DV" not in weapon.table.columns:
                raise InputError("Damage (--damage): give a code such as 6P, or a weapon that has one.", "damage")
            damage = weapon.read("DV", read_damage)
            play.note(weapon.label, str(damage), row=weapon, column="DV")
        if not damage.stat:
            return damage
        if damage.stat == "body":
            value = stats.needed(self.attacker_body, "Attacker's Body", "attacker_body")
        else:
            value = stats.needed(self.strength, "Strength", "strength")
        worked = damage.plus(half(value, damage.part))
        play.note(f"{damage} at {damage.stat.title()} {value}", str(worked))
        return worked

    def keep_in_hand(self, play: Play, use: str, weapon: Row | None, load: Mapping[str, str] | None = None) -> None:
        """Have the tracker offer this weapon, or these bare figures, for the actor's next attack of this kind."""
        if not play.live:
            return
        if weapon:
            typed = {"grenade" if use == GRENADE else "weapon": weapon.label}
        else:
            typed = {"carried": self.carried, "damage": str(self.damage or ""), "ap": str(self.ap or "")}
        play.effect(Remember(ACTOR, f"{marks.IN_HAND}:{use}", json.dumps({**typed, **(load or {})}), until="night"))

    def weapon_ap(self, play: Play, weapon: Row | None) -> Ap:
        if self.ap is not None:
            return self.ap
        ap = cell(weapon, "AP", read_ap) or 0
        if ap and weapon:
            play.note("AP", weapon.text("AP"), row=weapon, column="AP")
        return ap


class RangedWeapon(RowOf):
    """A gun, a projectile weapon, or only a class of weapon."""

    def rows(self, rules: Ruleset) -> list[Row]:
        weapons = {row.name: row for table in TABLES[RANGED] for row in rules.table(table).named_rows()}
        classes = rules.table("weapon-ranges").named_rows()
        return [*weapons.values(), *(row for row in classes if row.name not in (*weapons, *EXPLOSIVE_CLASSES))]


def cell(row: Row | None, column: str, parse: Callable[[str], T]) -> T | None:
    """A figure that only some of the weapon tables have."""
    return row.read(column, parse) if row and column in row.table.columns else None


def range_class(rules: Ruleset, weapon: Row | None) -> Row | None:
    if weapon is None:
        return None
    return rules.table("weapon-ranges").find(cell(weapon, "Class", str) or weapon.name)


def range_band(play: Play, kind: Row, metres: float, strength: int | None) -> Row:
    """The row of the range modifiers that holds at this distance."""

    def bounds(text: str) -> tuple[int, int]:
        words = plain(text).lower().replace(" ", "")
        times = re.fullmatch(r"str(?:[×x*]([0-9]{1,3}))?", words)
        if times:
            return 0, (strength or 0) * int(times[1] or 1)
        return read_limits(words.removeprefix("-"))  # "-50" is up to 50

    if any(text.lower().startswith("str") for text in kind.cells[1:]):
        stats.needed(strength, "Strength", "strength")
    for band in kind.table.columns[1:]:
        least, most = kind.read(band, bounds)
        if metres < least:
            play.refuse(f"{kind.label}: {metres:g} m is inside the minimum range of {least} m.")
        if metres <= most:
            break
    else:
        play.refuse(f"{kind.label}: {metres:g} m is past the Extreme range of {most} m.")
    play.note(f"{kind.label} at {metres:g} m", f"{band}, to {most}", row=kind, column=band)
    return play.table("range-modifiers").row(band)


def weapon_row(rules: Ruleset, name: str, *uses: str) -> Row | None:
    tables = [table for use in uses or TABLES for table in TABLES[use]]
    names = (name, re.sub(r"(?i)^grenade:? | grenade$", "", name))
    return next((row for each in names for table in tables if (row := rules.table(table).find(each))), None)


def use_of(rules: Ruleset, weapon: Weapon) -> str:
    """Whether it is ranged, melee or a grenade."""
    row = weapon_row(rules, weapon.name)
    if row:
        return next(use for use, tables in TABLES.items() if row.table.id in tables)
    if weapon.figures.get("range_class") in EXPLOSIVE_CLASSES:
        return GRENADE
    return RANGED if weapon.capacity or {"modes", "range_class", "compensation"} & set(weapon.figures) else MELEE


def capacity(rules: Ruleset, name: str) -> int:
    return (cell(weapon_row(rules, name, RANGED), "Ammo", figures) or [0])[0]


def in_hand(bout: Bout, record: type[Armed], use: str) -> tuple[Weapon | None, Row | None, dict[str, object]]:
    """The actor's weapon for this kind of attack, its row, and the inputs that it fills.

    It is the one that the GM has picked, else the one last used, else the first that they carry.
    """
    who, fields = bout.actor, record.fields()
    if who is None:
        return None, None, {}
    carried = [weapon for weapon in who.weapons if use_of(bout.rules, weapon) == use]
    field = fields["grenade" if use == GRENADE else "weapon"]
    picked = {field.name, "carried"} & set(bout.chosen)
    last = None if picked else who.mark(f"{marks.IN_HAND}:{use}")
    remembered: dict[str, object] = json.loads(str(last.value)) if last else {}
    bout = bout._replace(chosen={**remembered, **bout.chosen})
    row: Row | None = chosen(bout, field)
    wanted = slug(chosen(bout, record.carried) or "")
    if row:
        weapon = next((each for each in carried if weapon_row(bout.rules, each.name, use) == row), None)
    else:
        weapon = next((each for each in carried if wanted in slug(each.name)), None)
        row = weapon_row(bout.rules, weapon.name, use) if weapon else None
    own = ("damage", "ap", "compensation", "range_class", "modes", "reach", "skill", "ammo", "choke", "heavy")
    filled = {name: None if weapon or row else remembered.get(name) for name in own if name in fields}
    filled |= {name: value for name, value in (weapon.figures if weapon else {}).items() if name in fields}
    filled |= {name: remembered[name] for name in ("ammo", "choke") if name in remembered}
    filled |= {field.name: row.label if row else None, "carried": weapon.name if weapon else None}
    return weapon, row, filled | {"strength": who.stats.get("strength"), "attacker_body": who.stats.get("body")}
