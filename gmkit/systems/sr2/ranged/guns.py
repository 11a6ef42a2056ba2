"""A weapon and what it is loaded with."""

import re
from typing import NamedTuple

from gmkit.errors import InputError, MissingError
from gmkit.reference import Row
from gmkit.rules import Play, Rules
from gmkit.systems.sr2.damage import Damage, read_damage
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.unknown import resting_on

_ARMOR = re.compile(r"([1-9]?)[x×]?([bi])(?:/([1-9]))?")
_MAGNIFICATION = re.compile(r"magnification\s*([0-9])")


class Gun(NamedTuple):
    damage: Damage
    """One plain round's."""
    row: Row | None = None
    """In the table of firearms or of projectiles."""
    ranges: Row | None = None
    built_in: str = ""
    strength: int | None = None
    """What its ranges are multiplied by."""
    carried: str = ""
    """Its name on its owner's sheet, where no table has it."""

    @property
    def own_name(self) -> str:
        """Empty for a bare damage code."""
        named = self.row or self.ranges
        return self.carried or (named.label if named else "")

    @property
    def name(self) -> str:
        return self.own_name or "The weapon"

    @property
    def kind(self) -> str:
        """Its class of range: "Heavy pistol"."""
        return self.ranges.name if self.ranges else ""

    @property
    def firearm(self) -> Row | None:
        return self.row if self.row and self.row.table.id == "firearms" else None

    @property
    def projectile(self) -> bool:
        """A bow or a thrown weapon."""
        return self.ranges is not None and by_strength(self.ranges)

    @property
    def shotgun(self) -> bool:
        return self.kind == "Shotgun" or "fires shot" in self.built_in

    @property
    def magnification(self) -> int:
        found = _MAGNIFICATION.search(self.built_in)
        return int(found[1]) if found else 0


def by_strength(ranges: Row) -> bool:
    return ranges.text().lower().startswith(("x", "×"))


def class_of(rules: Rules, weapon: Row) -> Row:
    if weapon.table.id == "weapon-ranges":
        return weapon

    def find(cell: str) -> Row:
        found = rules.table("weapon-ranges").find(cell)
        if found is None:
            raise InputError(f"'{cell}' is not a class in the table of weapon ranges.")
        return found

    return weapon.read("Class", find)


def read_gun(
    play: Play, weapon: Row | None, damage: Damage | None, strength: int | None = None, carried: str = ""
) -> Gun:
    """A typed `damage` overrules the weapon's."""
    row = weapon if weapon and weapon.table.id != "weapon-ranges" else None
    if damage is None:
        if row is None:
            raise MissingError(
                "Choose a listed weapon, or give a damage code.",
                "weapon" if weapon is None and play.dice.ids else "damage",
            )
        damage = row.read("Damage", read_damage)
        play.note(row.label, str(damage), row=row, column="Damage")
    if row and row.table.id == "projectiles":
        strength = row.read("Str Min", cells.figure) or strength
    if damage.adds_strength:
        if strength is None:
            raise MissingError(f"Strength is needed for a damage of {damage}.", "strength")
        damage = damage.at_strength(strength)
        play.note(f"At Strength {strength}", str(damage))
    built_in = row.text("Built in").lower() if row and row.table.id == "firearms" else ""
    return Gun(damage, row, class_of(play.rules, weapon) if weapon else None, built_in, strength, carried)


class Ammo(NamedTuple):
    row: Row | None = None
    power: int = 0
    levels: int = 0
    only_bare: bool = False
    """The levels count only against someone with no armour."""
    meets: tuple[tuple[str, float], ...] = (("b", 1),)
    """Each kind of armour with its factor; the highest counts."""
    through: float = 1
    special: str = ""

    def armor(self, ballistic: int, impact: int | None) -> int:
        """With no Impact given, the one figure is the armour that counts."""
        if impact is None:
            impact = 0 if any(kind == "b" for kind, _ in self.meets) else ballistic
        worn = {"b": ballistic, "i": impact}
        highest = max(int(worn[kind] * times) for kind, times in self.meets)
        return resting_on(highest, *(worn[kind] for kind, _ in self.meets))

    @property
    def armor_text(self) -> str:
        words = [
            {1: "", 2: "twice ", 0.5: "half "}.get(times, f"{times:g} × ") + ("Ballistic" if kind == "b" else "Impact")
            for kind, times in self.meets
        ]
        return f"the higher of {' and '.join(words)}" if words[1:] else words[0]


def _read_armor(cell: str) -> tuple[tuple[str, float], ...]:
    parts = [_ARMOR.fullmatch(part) for part in "".join(cell.lower().split()).split("or")]
    if not all(parts):
        raise InputError(f"'{cell}' is not an armour such as B, I, B/2 or B or 2I.")
    return tuple((part[2], int(part[1] or 1) / int(part[3] or 1)) for part in parts if part)


def load(play: Play, gun: Gun, row: Row | None, *, shot: bool = False) -> tuple[Gun, Ammo]:
    """The ammunition named, or else the weapon's usual. A listed (f) code gives back the level that it includes."""
    if gun.projectile or "shock" in gun.built_in:
        if row and row.name != "Regular":
            play.refuse(f"Ammunition: {gun.name} does not take {row.label}.")
        elif gun.projectile:
            edged = play.table("breaking-barriers").row("Edged weapon passing through")
            return gun, Ammo(meets=(("i", 1),), through=edged.read("", cells.factor))
        else:
            return gun, Ammo(meets=(("i", 0.5),), special="shock")
    table = play.table("ammunition")
    if row is None:
        row = table.row("Flechette" if gun.damage.flechette else "Regular")
        if shot or "fires shot" in gun.built_in:
            row = table.row("Shot")
    if gun.damage.flechette:
        level = gun.damage.level - table.row("Flechette").read("Level", cells.figure)
        gun = gun._replace(damage=gun.damage._replace(level=max(1, level), flechette=False))
        play.note("Without the level that (f) includes", str(gun.damage))
    ammo = Ammo(
        row,
        row.read("Power", cells.figure),
        row.read("Level", cells.figure),
        "bare" in row.text("Level").lower(),
        row.read("Armour", _read_armor),
        row.read("Through", cells.factor),
        row.text("Special").lower(),
    )
    if "spreads" in ammo.special and gun.ranges and not gun.shotgun:
        play.refuse(f"Shotguns: {gun.name} cannot fire {row.label}.")
    return gun, ammo
