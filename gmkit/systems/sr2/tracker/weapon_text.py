"""A weapon's figures as books print them: [Heavy Pistol, 15(c), SA, 9M]."""

import re

from gmkit.errors import InputError
from gmkit.rules import Rules, Weapon
from gmkit.stat_blocks.vocabulary import Draft
from gmkit.stat_blocks.wording import Names
from gmkit.systems.sr2.damage import read_damage
from gmkit.text import plain

DAMAGE = re.compile(
    r"(?<![\w/.])(?:\((?i:str)(?: ?[+-] ?\d)?\) ?|\d{1,2})(?:[LMSD]|(?<=[ ,\[]\d)[lmsd](?=[,\]]))(?![\w/])"
    r"(?: ?\(f(?:lechette)?\))?(?: \(?(?i:stun)\b\)?)?"
)
_ROUNDS = re.compile(r"(?i)(?<![\w(])(\d{1,4}) ?\((?:c|clip|m|mag\w*|b|cy|cyl\w*|belt)\)|\bammo ?[:=]? ?(\d{1,4})\b")
_RECOIL = re.compile(
    r"(?i)\b(?:RC|recoil(?: comp\w*| reduction)?|gas.?vent)[ :=(]*(?:rating )?(\d|I{1,3}\b|IV\b)|"
    r"\b(\d) (?:points? |pts? )?(?:of )?recoil"
)
_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4"}
_CLASS_WORDS = {
    "submachine gun": "SMG",
    "holdout": "Hold-out pistol",
    "hvy pistol": "Heavy pistol",
    "lt pistol": "Light pistol",
    "machine pistol": "Light pistol",
    "sport rifle": "Sporting rifle",
    "light machine gun": "LMG",
}
_MELEE_WORDS = re.compile(
    r"(?i)\b(?:reach|R: ?\d|natural|axe|blade|claws?|bite|fangs?|dagger|mace|whip|"
    r"chain|pipe|bat|knuckles|gloves?|spurs?|razors?)\b"
)


def _names(rules: Rules, *tables: str) -> list[str]:
    return [str(row.label) for table in tables for row in rules.table(table).named_rows()]


def read_figures(rules: Rules, draft: Draft, weapon: Weapon, details: str) -> None:
    text = plain(details)
    if code := DAMAGE.search(text):
        try:
            weapon.figures["damage"] = str(
                read_damage(re.sub(r"(?i)\(stun\)?|stun\)", "Stun", code[0]).replace("lechette", ""))
            )
        except InputError:
            draft.doubt(f"{weapon.name}: its damage '{code[0]}' is no plain code.")
    if rounds := _ROUNDS.search(text):
        weapon.capacity = int(rounds[1] or rounds[2])
    if recoil := _RECOIL.search(text):
        printed = (recoil[1] or recoil[2]).upper()
        weapon.figures["compensation"] = _ROMAN.get(printed, printed)
    if weapon.name not in _names(rules, "firearms", "projectiles", "grenades", "melee-weapons"):
        _read_kind(rules, weapon, text)


def _read_kind(rules: Rules, weapon: Weapon, text: str) -> None:
    """For a weapon that no table has by this name: the row, or the class, whose other figures it goes by."""
    said = f"{weapon.name} {text}"
    classes = Names([*_names(rules, "weapon-ranges"), *_CLASS_WORDS])
    guns, melee = Names(_names(rules, "firearms", "projectiles")), Names(_names(rules, "melee-weapons"))
    grenades = Names(name.removesuffix(" grenade") for name in _names(rules, "grenades"))
    printed_class = classes.within(text)
    if "grenade" in said.lower() and "launcher" not in said.lower() and (grenade := grenades.within(said)):
        weapon.figures["grenade"] = f"{grenade} grenade"
    elif gun := printed_class or guns.within(said) or guns.begun(weapon.name) or classes.within(weapon.name):
        weapon.figures["weapon"] = _CLASS_WORDS.get(gun, gun)
    elif like := melee.within(said):
        weapon.figures["weapon"] = like
    elif _MELEE_WORDS.search(said) or "str" in weapon.figures.get("damage", "").lower():
        weapon.figures["weapon"] = "Unarmed" if re.search(r"(?i)natural|claw|bite|fang", said) else _by_reach(text)


def _by_reach(text: str) -> str:
    """An ordinary weapon of the same Reach."""
    found = re.search(r"(?i)\b(?:reach|R)[ :=+]*(\d)|\+(\d) reach", text)
    return {"0": "Knife", "2": "Pole arm"}.get(found[1] or found[2], "Sword") if found else "Sword"


def write_figures(weapon: Weapon) -> list[str]:
    figures = weapon.figures
    parts = [figures.get(name, "") for name in ("weapon", "grenade", "damage")]
    if weapon.capacity and figures:
        parts.append(f"{weapon.capacity}(c)")
    if "compensation" in figures:
        parts.append(f"RC {figures['compensation']}")
    return [part for part in parts if part]
