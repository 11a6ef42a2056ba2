"""The dice that a character has beyond attribute and rating: a specialization, and what implants and gear add."""

import re

from gmkit.rules import Combatant, Rules, Weapon
from gmkit.systems.sr4.weapons import range_class, weapon_row
from gmkit.text import slug

SPECIALIZATION_DICE = 2
_OTHER_NAMES = {
    "smg": "submachine gun",
    "hold-out": "holdout",
    "sporting": "sport rifle",
    "knife": "knives",
    "katana": "sword",
    "spur": "cyberspur, cyber-implant blade, cyber-implant",
    "razor": "cyber-implant blade, cyber-implant",
    "hand blade": "cyber-implant blade, cyber-implant",
    "warhawk": "revolver",
}


def extra_dice(who: Combatant, skill: str, *about: str) -> list[tuple[str, int]]:
    """Each with its label for the working. `about` is what the test is with or for: "Ranged", "Combat", a weapon."""
    found = []
    if bonus := who.bonus_dice.get(skill):
        found.append((f"{skill} bonus", bonus))
    special = who.specializations.get(skill, "")
    wanted = _words(special) - {"combat", "spell"} or _words(special)
    if wanted and any(wanted <= _words(each) for each in about):
        found.append((f"Specialization: {special}", SPECIALIZATION_DICE))
    return found


def skill_dice(who: Combatant, skill: str, *about: str) -> int:
    """The rating with its `extra_dice`; 0 for someone who is untrained."""
    rating = who.skill(skill)
    return rating and rating + sum(dice for _, dice in extra_dice(who, skill, *about))


def weapon_dice(rules: Rules, who: Combatant, skill: str, weapon: Weapon) -> list[tuple[str, int]]:
    """`extra_dice` for an attack with this weapon."""
    own = [(weapon.name, int(weapon.figures["dice"]))] if "dice" in weapon.figures else []
    if skill not in who.specializations:
        return extra_dice(who, skill) + own
    row = weapon_row(rules, weapon.name)
    kind = range_class(rules, row)
    said = [weapon.name, weapon.figures.get("range_class") or (kind.name if kind else "")]
    about = [*said, *(other for word, other in _OTHER_NAMES.items() if word in " ".join(said).lower())]
    modes = weapon.figures.get("modes") or (row.text("Mode") if row and "Mode" in row.table.columns else "")
    is_revolver = "revolver" in about or bool(row and any("(cy)" in cell for cell in row.cells))
    if is_revolver:
        about.append("revolver")
    elif "SA" in modes and re.match(r"(?i)light|heavy", said[1]):
        about.append("semi-automatic, semi-auto")
    return extra_dice(who, skill, *about) + own


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in slug(text).split("-") if word}
