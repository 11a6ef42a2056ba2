"""Stat blocks from the table of NPCs."""

import re
from functools import partial

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Rules, Weapon
from gmkit.systems.cpr import stats
from gmkit.systems.cpr.figures import is_dash, parts
from gmkit.systems.cpr.weapons import magazine, weapon_row
from gmkit.text import plain

_STAT_WORDS = stats.STATS | {"PENALTY": "armor_penalty", "INTERFACE": "interface", "REP": "reputation"}


def _ratings(cell: str) -> dict[str, int]:
    ratings = {}
    for part in [] if is_dash(cell) else parts(cell):
        found = re.fullmatch(r"(.+?) ([+-]?[0-9]{1,3})", part)
        if not found:
            raise InputError(f"'{part}' must be a name and a number, like REF 6.")
        ratings[found[1]] = int(found[2])
    return ratings


def _stats(cell: str) -> dict[str, int]:
    ratings = _ratings(cell)
    for word in ratings:
        if word.upper() not in _STAT_WORDS:
            raise InputError(f"there is no STAT '{word}'. Choose from {', '.join(_STAT_WORDS)}.")
    return {_STAT_WORDS[word.upper()]: value for word, value in ratings.items()}


def _armor(cell: str) -> dict[str, int]:
    found = re.fullmatch(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})", plain(cell))
    if not found:
        raise InputError(f"'{cell}' must be the head's SP and the body's, like 7/11.")
    return {"head_sp": int(found[1]), "body_sp": int(found[2])}


def _weapons(rules: Rules, cell: str) -> list[Weapon]:
    weapons = []
    for part in [] if is_dash(cell) else parts(cell):
        poor = part.lower().startswith("poor ")
        row = weapon_row(rules, part[5:] if poor else part)
        if row is None:
            raise InputError(f"there is no weapon '{part}'.")
        weapons.append(Weapon(str(row.label), magazine(row), figures={"poor": "yes"} if poor else {}))
    return weapons


def read_npc(rules: Rules, row: Row) -> Combatant:
    npc = Combatant(str(row.label), stats=row.read("STATs", _stats) | row.read("SP head/body", _armor))
    if row.number("HP") != stats.max_hp(rules, npc):
        npc.stats["hp"] = row.number("HP")
    npc.weapons = row.read("Weapons", partial(_weapons, rules))
    # The table gives bases, which are quickest on paper; a stat block holds levels, so that an edited STAT counts.
    for skill, base in row.read("Skill bases", _ratings).items():
        npc.skills[skill] = base - (stats.skill_stat(rules, npc, skill) or 0)
    return npc
