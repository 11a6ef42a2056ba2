"""What follows from a combatant's stat block and state: monitors, wounds and initiative."""

from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Fight, Ruleset
from gmkit.systems.sr4.codes import MATRIX, PHYSICAL, STUN, divisor, half
from gmkit.text import whole_number

GRUNT, SPIRIT, DRONE = "grunt", "spirit", "drone"
ATTRIBUTES = {
    "body": "Bod",
    "agility": "Agi",
    "reaction": "Rea",
    "strength": "Str",
    "charisma": "Cha",
    "intuition": "Int",
    "logic": "Log",
    "willpower": "Wil",
    "edge": "Edge",
    "magic": "Magic",
    "resonance": "Res",
}
MOST_PASSES = 4
SQUAD_EDGE = "squad edge"
"""What the other grunts of its group have spent."""
AVERAGE = 3
"""Stands in for an attribute that is not known, where the tracker cannot do without it."""
_PILOTED = ("agility", "reaction", "intuition", "logic", "willpower")


def stat(who: Combatant | None, name: str) -> int | None:
    """None where it is not known. A drone's Pilot stands in for the attributes that it lacks."""
    if who is None:
        return None
    name = name.lower()
    if who.kind == DRONE and name in _PILOTED and name not in who.stats:
        name = "response" if name == "reaction" else "pilot"
    value = who.stats.get(name)
    if value is not None and name in ("agility", "reaction"):
        return max(0, value - who.stats.get("encumbrance", 0))
    return value


def rating(who: Combatant | None, skill: str) -> int | None:
    """None for a player whose skills were never entered."""
    return None if who is None or (who.player and not who.skills) else who.skill(skill)


def total(*parts: int | None) -> int | None:
    return None if None in parts else sum(part or 0 for part in parts)


def summed(who: Combatant | None, formula: str) -> int | None:
    """The value of "Reaction + Intuition + 1"."""
    parts = [part.strip() for part in formula.split("+")]
    return total(*(stat(who, part) if whole_number(part) is None else whole_number(part) for part in parts))


def monitor(rules: Ruleset, track: str, attribute: int | None) -> int:
    row = rules.table("condition-monitors").row(track)
    return row.number() + half(AVERAGE if attribute is None else attribute, row.read("", divisor))


def monitors(rules: Ruleset, who: Combatant) -> dict[str, int]:
    """The size of each track. A grunt's or a drone's one track is kept as Physical."""
    body, willpower = who.stats.get("body"), who.stats.get("willpower")
    if who.kind == GRUNT:
        sizes = {PHYSICAL: monitor(rules, "Grunt", max(body or 0, willpower or 0) or None)}
    elif who.kind == DRONE:
        sizes = {PHYSICAL: monitor(rules, "Physical", body)}
    else:
        sizes = {PHYSICAL: monitor(rules, "Physical", body), STUN: monitor(rules, "Stun", willpower)}
    if who.stats.get("system") or who.damage.get(MATRIX):
        sizes[MATRIX] = monitor(rules, "Matrix", who.stats.get("system"))
    return {track: max(1, size + who.stats.get(f"{track}_bonus", 0)) for track, size in sizes.items()}


def boxes_left(rules: Ruleset, who: Combatant, track: str) -> int:
    sizes = monitors(rules, who)
    if track == MATRIX:
        return max(0, sizes.get(MATRIX, monitor(rules, "Matrix", None)) - who.damage.get(MATRIX, 0))
    track = track if track in sizes else PHYSICAL
    return max(0, sizes[track] - who.damage.get(track, 0))


def wound_modifier(rules: Ruleset, who: Combatant) -> int:
    if not who.damage:
        return 0
    row = rules.table("condition-monitors").row("Wound modifier")
    filled = [min(size, who.damage.get(track, 0)) for track, size in monitors(rules, who).items() if track != MATRIX]
    return row.number() * sum(boxes // row.read("", divisor) for boxes in filled)


def edge_rating(who: Combatant | None) -> int | None:
    """A grunt's is the Professional Rating, where it has one."""
    return who.stats["professional"] if who and who.kind == GRUNT and "professional" in who.stats else stat(who, "edge")


def edge_left(who: Combatant | None, fight: Fight | None = None) -> int | None:
    """Without the fight, a squad's spending is as it stood when the phase began."""
    edge = edge_rating(who)
    if who is None or edge is None:
        return None
    others = squad_edge(fight, who) if fight and who.kind == GRUNT else who.spent.get(SQUAD_EDGE, 0)
    return max(0, edge - who.spent.get("edge", 0) - others)


def squad_edge(fight: Fight, who: Combatant) -> int:
    """The Edge spent by the other grunts of its group, or else of its stat block."""
    squad = who.group or who.template
    others = [each for each in fight.combatants if each is not who and (each.group or each.template) == squad]
    return sum(each.spent.get("edge", 0) for each in others if squad and each.kind == GRUNT)


def acting_in(rules: Ruleset, who: Combatant) -> Row:
    """The row of the initiative table that it goes by."""
    table = rules.table("initiative")
    return table.find(who.traits.get("acting in", "")) or table.row("Drone" if who.kind == DRONE else "Body")


class Initiative(NamedTuple):
    formula: str
    dice: int | None
    passes: int


def initiative(rules: Ruleset, who: Combatant) -> Initiative:
    row = acting_in(rules, who)
    formula, passes = row.text("Dice"), row.number("Passes")
    dice = summed(who, formula)
    if row.name in ("Body", "Drone"):
        dice, passes = total(dice, who.stats.get("initiative_bonus", 0)), who.stats.get("passes") or passes
    return Initiative(formula, dice, min(MOST_PASSES, passes))


def drain_formula(rules: Ruleset, who: Combatant | None) -> str:
    """ "Willpower + Logic"; empty where the tradition is not known."""
    tradition = rules.table("traditions").find(who.traits.get("tradition", "")) if who else None
    return tradition.text() if tradition else ""


def needed(value: int | None, label: str, field: str) -> int:
    if value is None:
        raise InputError(f"{label} (--{field.replace('_', '-')}): a value is needed.", field)
    return value
