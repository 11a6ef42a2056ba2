"""Weapons: their figures and their ranges."""

import re
from collections.abc import Callable
from typing import TypeVar

from gmkit.errors import MissingError
from gmkit.reference import Row
from gmkit.reference.spans import read_limits
from gmkit.rules import ACTOR, ROLL, WEAPON, Code, Inputs, Number, Play, RowOf, Rules, Stat, Text, Weapon
from gmkit.rules.in_force import once_per_ruleset
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.codes import Ap, Damage, figures, half, read_ap, read_damage
from gmkit.text import plain

T = TypeVar("T")
RANGED, MELEE, GRENADE = "ranged", "melee", "grenade"
TABLES = {RANGED: ("firearms", "projectile-weapons"), MELEE: ("melee-weapons",), GRENADE: ("grenade-damage",)}
_USE_OF_TABLE = {table: use for use, tables in TABLES.items() for table in tables}
EXPLOSIVE_CLASSES = ("Grenade launcher", "Missile launcher", "Standard grenade", "Aerodynamic grenade")


class Armed(Inputs):
    """A subclass gives these their sources through an `Armory`."""

    damage = Code("Damage", read_damage, of=WEAPON, rare=True, help="Such as 6P; overrules the weapon's")
    ap = Code("AP", read_ap, of=WEAPON, rare=True, help="Such as -1 or -half; overrules the weapon's")
    strength = Number(
        "Strength", of=ACTOR, source=Stat("strength"), high=50, rare=True, help="For muscle-powered damage and range"
    ).optional()
    attacker_body = Number(
        "Attacker's Body", of=ACTOR, source=Stat("body"), high=50, rare=True, help="For a DV that follows Body"
    ).optional()
    carried = Text("Carried weapon", of=ROLL, rare=True, help="Its name on the combatant's sheet")

    def weapon_damage(self, play: Play, weapon: Row | None) -> Damage:
        damage = self.damage
        if damage is None:
            if weapon is None or "DV" not in weapon.table.columns:
                raise MissingError("Damage: give a code such as 6P, or a weapon that has one.", "damage")
            damage = weapon.read("DV", read_damage)
            play.note(weapon.label, str(damage), row=weapon, column="DV")
        if not damage.stat:
            return damage
        if damage.stat == "body":
            value = stats.needed(self.attacker_body, Armed.attacker_body)
        else:
            value = stats.needed(self.strength, Armed.strength)
        worked = damage.plus(half(value, damage.part))
        play.note(f"{damage} at {damage.stat.title()} {value}", str(worked))
        return worked

    def weapon_ap(self, play: Play, weapon: Row | None) -> Ap:
        if self.ap is not None:
            return self.ap
        ap = cell(weapon, "AP", read_ap) or 0
        if ap and weapon:
            play.note("AP", weapon.text("AP"), row=weapon, column="AP")
        return ap


class RangedWeapon(RowOf):
    """A gun, a projectile weapon, or only a class of weapon."""

    def rows(self, rules: Rules) -> list[Row]:
        weapons = {row.name: row for table in TABLES[RANGED] for row in rules.table(table).named_rows()}
        classes = rules.table("weapon-ranges").named_rows()
        return [
            *weapons.values(),
            *(row for row in classes if row.name not in weapons and row.name not in EXPLOSIVE_CLASSES),
        ]


def cell(row: Row | None, column: str, parse: Callable[[str], T]) -> T | None:
    """A figure that only some of the weapon tables have."""
    return row.read(column, parse) if row and column in row.table.columns else None


def range_class(rules: Rules, weapon: Row | None) -> Row | None:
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
        stats.needed(strength, Armed.strength)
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


@once_per_ruleset
def weapon_row(rules: Rules, name: str, *uses: str) -> Row | None:
    tables = [table for use in uses or TABLES for table in TABLES[use]]
    names = (name, re.sub(r"(?i)^grenade:? | grenade$", "", name))
    return next((row for each in names for table in tables if (row := rules.table(table).find(each))), None)


def use_of(rules: Rules, weapon: Weapon) -> str:
    """Whether it is ranged, melee or a grenade."""
    row = weapon_row(rules, weapon.name)
    if row:
        return _USE_OF_TABLE[row.table.id]
    if weapon.figures.get("range_class") in EXPLOSIVE_CLASSES:
        return GRENADE
    return RANGED if weapon.capacity or {"modes", "range_class", "compensation"} & set(weapon.figures) else MELEE


def capacity(rules: Rules, name: str) -> int:
    return (cell(weapon_row(rules, name, RANGED), "Ammo", figures) or [0])[0]
