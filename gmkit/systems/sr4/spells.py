"""A spell's figures, from its row of the spell table or as typed."""

import re
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.rules import Choice, Code, Flag, Inputs, RowOf
from gmkit.systems.sr4.codes import PHYSICAL, STUN
from gmkit.text import plain


class DrainCode(NamedTuple):
    plus: int
    by_boxes: bool = False
    """Starts from the patient's damage, and not from half the Force."""


def read_drain(text: str) -> DrainCode:
    words = re.sub(r"[\s()]", "", plain(text).lower())
    found = re.fullmatch(r"(f/2|boxes|dv)?([+-]?[0-9]{1,2})?", words)
    if not found or not words or (found[1] and found[2] and found[2][0].isdigit()):
        raise InputError(f"'{text}' is not a Drain code such as F/2+1 or Boxes-2.")
    return DrainCode(int(found[2] or 0), found[1] in ("boxes", "dv"))


class Spell(NamedTuple):
    name: str
    kind: str
    """ "direct", "indirect", "heal" or "other"."""
    mana: bool
    track: str
    electric: bool
    area: bool
    sustained: bool
    drain: DrainCode


class SpellChoice(Inputs):
    spell = RowOf("Spell", "spells", example="Stunbolt")
    kind = Choice("Kind", ["direct", "indirect", "heal", "other"], rare=True, help="Overrules the spell's")
    type = Choice("Type", ["mana", "physical"], rare=True, help="Overrules the spell's")
    track = Choice("Damage", [PHYSICAL, STUN], rare=True, help="Overrules the spell's")
    drain = Code("Drain code", read_drain, rare=True, help="Such as F/2+1; overrules the spell's")
    area = Flag("Area", rare=True)
    sustained = Flag("Sustained", rare=True)

    def figures(self) -> Spell:
        row = self.spell
        drain = self.drain or (row.read("Drain", read_drain) if row else None)
        if drain is None:
            raise InputError("Spell (--spell): choose one, or give a Drain code (--drain).", "spell")
        kind, mana, reach, damage, lasts = (
            row.text(column).lower() if row else "" for column in ("Kind", "Type", "Range", "Damage", "Duration")
        )
        kind = next((each for each in ("direct", "indirect") if kind.startswith(each)), "other")
        return Spell(
            row.label if row else "a spell",
            self.kind or ("heal" if damage.startswith("heal") else kind),
            (self.type or mana) == "mana",
            self.track or (STUN if damage.startswith("s") else PHYSICAL),
            "(e)" in damage,
            self.area or "area" in reach,
            self.sustained or lasts.startswith("sustained"),
            drain,
        )
