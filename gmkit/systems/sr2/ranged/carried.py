"""The weapon that a combatant attacks with, and the inputs that it fills."""

from typing import NamedTuple

from gmkit.dice import ExactDice
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Bout, Combatant, Play, RowOf, Ruleset, Weapon
from gmkit.systems.sr2.character import rating, stat
from gmkit.systems.sr2.melee.weapons import at_hand
from gmkit.systems.sr2.ranged.fields import WeaponOrClass
from gmkit.systems.sr2.ranged.guns import by_strength, class_of
from gmkit.text import slug

IN_HAND = "in hand"
SETTINGS = ("mode", "ammo", "choke", "damage")
"""The inputs that a weapon keeps from one shot to the next, each as the mark "input:weapon"."""
_GUNNERY = ("MMG", "HMG", "Assault cannon", "Missile launcher")
_WEAPONS = WeaponOrClass("Weapon", "firearms", "projectiles")
_GRENADES = RowOf("Grenade", "grenades")


class Held(NamedTuple):
    row: Row | None = None
    """Its own row, or that of the weapon or class which its figures name."""
    carried: Weapon | None = None

    @property
    def name(self) -> str:
        return self.carried.name if self.carried else self.row.label if self.row else ""


def _row(rules: Ruleset, field: RowOf, weapon: Weapon, figure: str) -> Row | None:
    if figure not in weapon.figures:
        return next((row for row in field.rows(rules) if slug(weapon.name) in (slug(row.label), slug(row.name))), None)
    try:
        return field.parse(weapon.figures[figure], rules)
    except InputError:
        return None


def calculator_for(rules: Ruleset, who: Combatant, weapon: Weapon) -> str:
    """Empty for a melee weapon. One in no table counts as a gun if its damage does not depend on Strength."""
    if _row(rules, _GRENADES, weapon, "grenade"):
        return "sr2.grenade"
    if _row(rules, _WEAPONS, weapon, "weapon"):
        return "sr2.ranged"
    if who.kind == "spirit" or "weapon" in weapon.figures or rules.table("melee-weapons").find(weapon.name):
        return ""
    return "sr2.ranged" if weapon.figures.get("damage", "").lstrip()[:1].isdigit() else ""


def _choose(bout: Bout, calculator: str, field: RowOf, figure: str) -> list[Held]:
    """What the ACTOR carries for that calculator, narrowed to what the GM has chosen."""
    rules, actor = bout.rules, bout.actor
    found = [
        Held(_row(rules, field, weapon, figure), weapon)
        for weapon in (actor.weapons if actor else ())
        if actor and calculator_for(rules, actor, weapon) == calculator
    ]
    if "carried" in bout.chosen:
        found = [each for each in found if slug(each.name) == slug(str(bout.chosen["carried"]))]
    if figure not in bout.chosen:
        return found
    row = field.parse(bout.chosen[figure], rules)
    same = [each for each in found if each.row and each.row.label == row.label]
    classless = [Held(row, each.carried) for each in found if not each.row and row.table.id == "weapon-ranges"]
    return same or classless or [Held(row)]


def in_hand(bout: Bout, mode: str = "", *, shot: bool = False) -> Held:
    """The weapon chosen, or the one last fired, or the first carried; one that fits `mode` or `shot` goes first."""
    found = _choose(bout, "sr2.ranged", _WEAPONS, "weapon")
    if last := bout.actor.mark(IN_HAND) if bout.actor else None:
        name = str(last.value)
        same = [each for each in found if slug(each.name) == slug(name)]
        row = (
            None if same or {"weapon", "carried"} & bout.chosen.keys() else _row(bout.rules, _WEAPONS, Weapon(name), "")
        )
        found = [*same, *([Held(row)] if row else []), *found]
    if bout.actor and not {"weapon", "carried"} & bout.chosen.keys():
        usable = at_hand(Play(bout.rules, ExactDice()), bout.actor)
        lost = {slug(weapon.name) for weapon in bout.actor.weapons if weapon not in usable}
        found = [each for each in found if slug(each.name) not in lost]

    def fits(held: Held) -> bool:
        row = held.row
        if row is None or row.table.id != "firearms":
            return not (shot or (mode and row and by_strength(class_of(bout.rules, row))))
        return mode in row.text("Modes").lower() and (not shot or "shot" in " ".join(row.cells[1:]).lower())

    return next(filter(fits, found), found[0] if found else Held())


def _skill(rules: Ruleset, who: Combatant | None, held: Held) -> int | None:
    weapon = held.row
    if weapon is None:
        return rating(who, "Firearms", held.name)
    ranges = class_of(rules, weapon)
    narrower = (held.name, ranges.label, f"{ranges.label}s", f"{ranges.label.split()[-1]}s")
    if weapon.table.id == "projectiles":
        return rating(who, f"{weapon.text('Skill')} Weapons", *narrower)
    if by_strength(ranges):
        return rating(who, "Projectile Weapons" if "bow" in ranges.name.lower() else "Throwing Weapons", *narrower)
    return rating(who, "Gunnery" if ranges.name in _GUNNERY else "Firearms", *narrower)


def row_and_skill(rules: Ruleset, who: Combatant, weapon: Weapon) -> tuple[Row | None, int | None]:
    held = Held(_row(rules, _WEAPONS, weapon, "weapon"), weapon)
    return held.row, _skill(rules, who, held)


def _own(held: Held, figure: str) -> dict[str, object]:
    """Its figures, its row as the input `figure`, and its own name where that is not the row's."""
    label = held.row.label if held.row else None
    figures = held.carried.figures if held.carried else {}
    return {
        "damage": None,
        **figures,
        figure: label,
        "carried": None if slug(held.name) == slug(label or "") else held.name,
    }


def arms(bout: Bout, weapon: Row | None, carried: Weapon | None = None) -> dict[str, object]:
    """The weapon, the skill with it, and its state. Left out, `carried` is the ACTOR's weapon of that name."""
    actor = bout.actor
    if actor and weapon and not carried:
        carried = next((each for each in actor.weapons if slug(each.name) == slug(weapon.label)), None)
    held = Held(weapon, carried)
    known: dict[str, object] = {
        **dict.fromkeys(("compensation", "magnification", *SETTINGS)),
        "dice": _skill(bout.rules, actor, held),
        "loaded": carried.capacity - carried.fired if carried and carried.capacity else None,
        "strength": stat(actor, "strength"),
        **_own(held, "weapon"),
    }
    marks = {key: actor.mark(f"{key}:{slug(held.name)}") for key in SETTINGS} if actor else {}
    return known | {key: mark.value for key, mark in marks.items() if mark}


def grenade_in_hand(bout: Bout) -> dict[str, object]:
    """The grenade chosen or the first carried, and the skill with it."""
    actor = bout.actor
    known = _own(next(iter(_choose(bout, "sr2.grenade", _GRENADES, "grenade")), Held()), "grenade")
    launched = "launch" in str(bout.chosen.get("delivery", known.get("delivery", ""))).lower()
    skill = ("Firearms", "Grenade Launchers") if launched else ("Throwing Weapons", "Grenades")
    return {"dice": rating(actor, *skill), "strength": stat(actor, "strength")} | known
