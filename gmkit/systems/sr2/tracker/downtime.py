"""What days of rest do."""

from gmkit.durations import DAY, duration_text
from gmkit.rules import TARGET, Combatant, Due, Harm, Mark, Rules
from gmkit.rules.ledger_calculators import lifestyle_due
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.care import patient
from gmkit.systems.sr2.damage import DEADLY, Ladder
from gmkit.systems.sr2.tracker import monitors
from gmkit.text import counted

MOURNED = "lasting harm"
"""The mark of a Deadly wound whose lasting harm has already fallen due."""


def pass_days(rules: Rules, who: Combatant, first_day: int, days: int) -> tuple[list[str], list[Due]]:
    if monitors.status(rules, who).state == "dead":
        return [], []
    lines: list[str] = []
    who.damage.pop(character.SUBDUING, None)
    if stun := who.damage.pop(character.STUN, 0):
        lines.append(f"{who.name} sleeps off {stun} Stun.")
    due = _deadly(rules, who) + _rest(rules, who, days * DAY, lines)
    return lines, due + _rent(rules, who, first_day, days)


def _deadly(rules: Rules, who: Combatant) -> list[Due]:
    if Ladder(rules).level(who.damage.get(character.PHYSICAL, 0)) < DEADLY:
        who.marks.pop(MOURNED, None)
        return []
    if who.mark(MOURNED):
        return []
    who.marks[MOURNED] = Mark(until="never")
    untended = Due(who.id, f"{who.name} was not stabilised: overflow grows until someone does it.", "sr2.bleeding")
    dying = [] if who.mark(patient.STABLE) else [untended]
    return [*dying, Due(who.id, f"{who.name} tests for lasting harm from the Deadly wound.", "sr2.lasting-harm")]


def _rest(rules: Rules, who: Combatant, minutes: int, lines: list[str]) -> list[Due]:
    """A level whose time has been rolled heals as that time passes. The next one needs dice."""
    boxes = who.damage.get(character.PHYSICAL, 0)
    if not boxes:
        return []
    if wanted := patient.lifestyle_wanted(rules, boxes, character.trait(who, "lifestyle")):
        lines.append(f"{who.name} does not heal: the wound needs the lifestyle {wanted}.")
        return []
    if left := who.number(patient.HEALING):
        if left > minutes:
            who.marks[patient.HEALING] = Mark(
                left - minutes, f"Healing: {duration_text(left - minutes)} to go", "never"
            )
            return []
        healed = Harm(TARGET, patient.level_down(rules, boxes) - boxes, character.PHYSICAL)
        lines.append(f"{who.name} {monitors.hurt(rules, who, healed)}.")
        who.marks.pop(patient.HEALING, None)
        return _rest(rules, who, minutes - left, lines)
    who.marks[patient.RESTED] = Mark(who.number(patient.RESTED) + minutes, until="never")
    return [Due(who.id, f"{who.name} rolls Body to heal.", "sr2.healing")]


def _rent(rules: Rules, who: Combatant, first_day: int, days: int) -> list[Due]:
    row = rules.table("lifestyles").find(character.trait(who, "lifestyle") or "")
    if row and row.name == "Hospital":
        return [Due(who.id, f"{who.name} owes the hospital for {counted(days, 'day')}.")]
    return lifestyle_due(rules, who, first_day, days, "sr2.upkeep", "¥")
