"""A weapon's figures as books print them: [SMG, DV 5P, AP -, SA/BF/FA, RC (1), 28(c)]."""

import re

from gmkit.errors import InputError
from gmkit.rules import Rules, Weapon
from gmkit.stat_blocks.vocabulary import Draft
from gmkit.stat_blocks.wording import Names, split_list
from gmkit.systems.sr4.codes import read_damage
from gmkit.systems.sr4.weapons import weapon_row
from gmkit.text import plain

DAMAGE = re.compile(
    r"(?<![\w/])(?:\(?(?:STR|BOD)(?: ?/ ?\d)?(?: ?[+-] ?\d{1,2})?\)? ?|\d{1,2} ?)"
    r"(?-i:[PS]|(?<=\d)[ps])(?: ?\([ef]\))?(?![\w/])",
    re.IGNORECASE,
)
_FIGURES = {
    "ap": r"\bAP ?[:=]? ?(-? ?half|[+-]? ?\d{1,2}(?!\w)|-+)|(?<!\w)([+-]\d{1,2}|-half) AP\b",
    "compensation": r"\b(?:RC|recoil(?: comp\w*)?|compensation) ?[:=]? ?(\d{1,2} ?\(\d{1,2}\)|\(\d{1,2}\)|\d{1,2}|-+)",
    "reach": r"\breach ?[:=]? ?([+-]?\d|-+)|(?<!\w)([+-]?\d) reach\b",
    "capacity": r"(?<![\w(])(\d{1,4}) ?\((?:c|clip|m|ml|b|cy|d|belt|drum)\)|"
    r"\b(?:ammo|rounds|capacity) ?[:=]? ?(\d{1,4})\b",
    "skill": r"\bskill ?[:=]? ?([^,;\]]+)",
    "dice": r"(?<!\w)([+-]\d) dice\b",
}
_CLASS_WORDS = {
    "submachine gun": "SMG",
    "holdout": "Hold-out pistol",
    "sport rifle": "Sporting rifle",
    "shotgun": "Shotgun (slug)",
    "lmg": "Light machine gun",
    "mmg": "Medium/heavy machine gun",
    "hmg": "Medium/heavy machine gun",
    "medium machine gun": "Medium/heavy machine gun",
    "heavy machine gun": "Medium/heavy machine gun",
}
_MELEE_SKILLS = {"blade": "Blades", "club": "Clubs", "unarmed": "Unarmed Combat", "natural": "Unarmed Combat"}
_LABELS = {"damage": "DV {}", "ap": "AP {}", "modes": "{}", "compensation": "RC {}", "reach": "Reach {}"}


def read_figures(rules: Rules, draft: Draft, weapon: Weapon, details: str) -> None:
    """Set on the weapon whatever `details` prints."""
    text = plain(details)
    figures = weapon.figures
    for name, pattern in _FIGURES.items():
        if found := re.search(pattern, text, re.IGNORECASE):
            value = next(filter(None, found.groups())).strip()
            figures[name] = value if name == "skill" else re.sub(r"^-+$", "0", value.replace(" ", "").lower())
            text = text.replace(found[0], "", 1)
    weapon.capacity = int(figures.pop("capacity", 0))
    if figures.get("ap") == "half":
        figures["ap"] = "-half"
    if re.fullmatch(r"[1-9]\d?", figures.get("ap", "")):
        draft.doubt(f"{weapon.name}: its AP of {figures['ap']} has no sign, and is taken as +{figures['ap']}.")
    figures.update({name: figures[name].lstrip("+") for name in ("ap", "reach", "dice") if name in figures})
    if code := DAMAGE.search(text):
        try:
            figures["damage"] = str(read_damage(code[0]))
        except InputError:
            draft.doubt(f"{weapon.name}: its damage '{code[0]}' is no plain code.")
    elif odd := re.search(r"(?i)\b(?:DV|damage)\b[^,;\]]*", text):
        draft.doubt(f"{weapon.name}: '{odd[0]}' is no damage code such as 5P.")
    if modes := re.findall(r"\b(?:SS|SA|BF|FA)\b", text.upper()):
        figures["modes"] = "/".join(dict.fromkeys(modes))
    if re.search(r"(?i)smart ?(?:gun|link)", text):
        figures["sight"] = "smartgun"
    elif "laser" in text.lower():
        figures["sight"] = "laser"
    _read_class(rules, weapon, text)


def _read_class(rules: Rules, weapon: Weapon, text: str) -> None:
    """A class that its figures name; for a weapon that no table has, one in its name will do."""
    classes = Names([*(row.name for row in rules.table("weapon-ranges").named_rows()), *_CLASS_WORDS])
    parts = split_list(text.strip(":[] ").removeprefix("("))
    found = next(filter(None, map(classes.same, parts)), None)
    if found is None and weapon_row(rules, weapon.name) is None:
        found = classes.within(weapon.name)
    if found:
        weapon.figures["range_class"] = _CLASS_WORDS.get(found, found)
        if found == "shotgun" and "(f)" in weapon.figures.get("damage", ""):
            weapon.figures["range_class"] = "Shotgun (flechette)"
    elif kind := next(filter(None, map(Names(_MELEE_SKILLS).same, parts)), None):
        weapon.figures.setdefault("skill", _MELEE_SKILLS[kind])


def write_figures(weapon: Weapon) -> list[str]:
    figures = weapon.figures
    parts = [figures.get("range_class", "")]
    parts += [label.format(figures[name]) for name, label in _LABELS.items() if name in figures]
    if re.fullmatch(r"[1-9]\d?", figures.get("ap", "")):
        parts[parts.index(f"AP {figures['ap']}")] = f"AP +{figures['ap']}"
    if weapon.capacity and figures:
        parts.append(f"{weapon.capacity}(c)")
    if "dice" in figures:
        parts.append(f"{int(figures['dice']):+d} dice")
    if "skill" in figures:
        parts.append(f"skill {figures['skill']}")
    return [part for part in (*parts, figures.get("sight", "")) if part]
