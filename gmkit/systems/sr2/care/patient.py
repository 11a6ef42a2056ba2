"""What is remembered about a set of wounds, and what helps them heal."""

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Play, Rules, Tally
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.damage import LEVELS, Ladder

AIDED, HEALED_BY_MAGIC, STABLE = "first aid", "healed by magic", "stable"
RESTED, HEALING = "rested", "healing"
"""Minutes of rest that no healing roll has used yet, and those that the wound's present level still needs."""
TREATMENTS = (AIDED, HEALED_BY_MAGIC, STABLE, RESTED, HEALING)
"""The marks that a new Physical wound ends."""


def is_magician(who: Combatant | None) -> bool:
    return bool(character.stat(who, "magic"))


def level_row(rules: Rules, table: str, boxes: int) -> Row:
    """That table's row for the wound level of so many boxes."""
    level = Ladder(rules).level(boxes)
    if not level:
        raise InputError("There is no Physical wound to treat.", "boxes")
    return rules.table(table).row(LEVELS[level - 1])


def level_down(rules: Rules, boxes: int) -> int:
    """The first box of the next level down."""
    ladder = Ladder(rules)
    return ladder.steps[max(0, ladder.level(boxes) - 1)]


def add_hardiness(play: Play, tn: Tally, attribute: str, rating: int | None) -> None:
    rows = [row for row in play.table("hardy-patients").named_rows() if row.number("Natural rating") <= (rating or 0)]
    if rows:
        tn.add_row(rows[-1], label=f"{attribute} {rating}")


def lifestyle_wanted(rules: Rules, boxes: int, lifestyle: str | None) -> str:
    """The lifestyle that the wound needs, if this one is too poor. One that is not known will do."""
    table, wanted = rules.table("lifestyles"), level_row(rules, "healing", boxes).text("Lifestyle")
    theirs = table.find(lifestyle or "")
    return wanted if theirs and theirs.place < table.row(wanted).place else ""
