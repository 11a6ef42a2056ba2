"""Marking and healing boxes, and the state that they leave a combatant in."""

from typing import Literal

from gmkit.rules import Combatant, Mark, Ruleset
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import MATRIX, PHYSICAL, STUN


def take_damage(rules: Ruleset, who: Combatant, boxes: int, track: str, *, attack: bool = True) -> str:
    """Mark the boxes, and say what was marked. Only an `attack` can kill a grunt outright."""
    if boxes <= 0:
        return ""
    sizes, told = stats.monitors(rules, who), f"{boxes} {track.title()}"
    if track == MATRIX:
        who.damage[MATRIX] = who.damage.get(MATRIX, 0) + min(boxes, stats.boxes_left(rules, who, MATRIX))
        return told + ("" if stats.boxes_left(rules, who, MATRIX) else ", and the icon crashes")
    if who.kind == stats.DRONE and track == STUN:
        return "a drone takes no Stun"
    who.marks.pop(marks.TREATED, None)
    if STUN not in sizes:
        who.damage[PHYSICAL] = min(sizes[PHYSICAL], who.damage.get(PHYSICAL, 0) + boxes)
        lethal = attack and track == PHYSICAL and boxes > who.stats.get("body", boxes)
        if who.kind == stats.GRUNT and lethal and who.damage[PHYSICAL] == sizes[PHYSICAL]:
            who.marks[marks.DEAD] = Mark(until="never")
        return told
    if track == STUN:
        stun = min(boxes, stats.boxes_left(rules, who, STUN))
        who.damage[STUN] = who.damage.get(STUN, 0) + stun
        boxes -= stun
        if not boxes:
            return told
        told += f", of which {boxes} spill into Physical"
    who.damage[PHYSICAL] = who.damage.get(PHYSICAL, 0) + boxes
    who.marks.pop(marks.STABILIZED, None)
    return told


def heal(rules: Ruleset, who: Combatant, boxes: int, track: str) -> str:
    place = track if track in stats.monitors(rules, who) or track == MATRIX else PHYSICAL
    healed = min(boxes, who.damage.get(place, 0))
    if not healed:
        return ""
    who.damage[place] -= healed
    who.marks.pop(marks.DEAD, None)
    if not overflow(rules, who):
        for key in (marks.STABILIZED, marks.STABILIZE_TRIES, marks.BLEEDING):
            who.marks.pop(key, None)
    return f"heals {healed} {track.title()}"


def overflow(rules: Ruleset, who: Combatant) -> int:
    return max(0, who.damage.get(PHYSICAL, 0) - stats.monitors(rules, who)[PHYSICAL])


def is_dying(rules: Ruleset, who: Combatant) -> bool:
    bleeds = not who.kind and marks.STABILIZED not in who.marks
    return bleeds and overflow(rules, who) > 0 and condition(rules, who) != "dead"


def condition(rules: Ruleset, who: Combatant) -> Literal["unhurt", "hurt", "badly hurt", "out", "dead"]:
    if marks.DEAD in who.marks:
        return "dead"
    if not any(who.damage.values()):
        return "unhurt"
    sizes = stats.monitors(rules, who)
    if "body" in who.stats and not who.kind and who.damage.get(PHYSICAL, 0) - sizes[PHYSICAL] > who.stats["body"]:
        return "dead"
    worst = max(who.damage.get(track, 0) / size for track, size in sizes.items() if track != MATRIX)
    return "out" if worst >= 1 else "badly hurt" if worst > 0.5 else "hurt"
