"""What the technique rules ask of each fighter, and what the tracker remembers of them."""

import re
from typing import NamedTuple, Unpack

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Choice, Code, Combatant, Field, Flag, Inputs, Number, RowOf, Ruleset
from gmkit.rules.fields import Options
from gmkit.systems.sr2.character import concentrations, rating, skill_parts, stat
from gmkit.systems.sr2.house.holds import holds_on
from gmkit.systems.sr2.house.naughton.techniques.arts import STYLES, TECHNIQUES, Style, Technique
from gmkit.systems.sr2.melee.inputs import standing_pool
from gmkit.systems.sr2.melee.moves import Move
from gmkit.systems.sr2.melee.sides import Corner, Own
from gmkit.systems.sr2.melee.weapons import UNARMED, WEAPONS, wielded
from gmkit.text import pick, plain, slug

HELD, NUMB, DISARMED = (f"naughton.techniques.{what}" for what in ("held", "numb", "disarmed"))
"""HELD is about the holder, and its value is "grapple" or the limb locked. NUMB has the limb after a colon."""
LIMBS = ("right arm", "left arm", "right leg", "left leg")
_MOST_RATING = 60


def _rated(text: str, example: str) -> list[tuple[str, int]]:
    """ "Karate 6, Kick (8)" as pairs."""
    pairs = []
    for part in filter(str.strip, re.split("[,;]", plain(text))):
        found = re.fullmatch(r"([^0-9]*[^\s(:=0-9])[\s(:=]*([0-9]{1,3})\)?", part.strip())
        if not found or int(found[2]) > _MOST_RATING:
            raise InputError(f"'{part.strip()}' is not a name and a number up to {_MOST_RATING}, such as {example}.")
        pairs.append((found[1], int(found[2])))
    return pairs


class Ratings(Code[tuple[tuple[Row, int], ...]]):
    """Concentrations in styles and specialisations in techniques, whose names come from the rules in force."""

    def __init__(self, label: str, **options: Unpack[Options]) -> None:
        Field.__init__(self, label, None, **options)

    def parse(self, typed: object, rules: Ruleset) -> tuple[tuple[Row, int], ...]:
        rows = {row.label: row for table in (TECHNIQUES, STYLES) for row in rules.table(table).named_rows()}
        try:
            return tuple((rows[pick(name, rows, "Style")], value) for name, value in _rated(str(typed), "Karate 6"))
        except InputError as error:
            raise self.refuse(str(error)) from error


def read_limbs(text: str) -> dict[str, int]:
    return {pick(name, LIMBS, "Limb"): boxes for name, boxes in _rated(text, "right arm 3")}


def limbs_text(boxes: dict[str, int]) -> str:
    return ", ".join(f"{limb} {count}" for limb, count in boxes.items() if count)


def numb_limbs(who: Combatant | None) -> dict[str, int]:
    return {limb: boxes for limb in LIMBS if who and (boxes := who.number(f"{NUMB}:{limb}"))}


class MartialArtist(Own):
    weapon = RowOf("Weapon", WEAPONS, help="Left out, unarmed")
    technique = RowOf("Technique", TECHNIQUES, example=("Strike", "Kick"), keep="once")
    style = RowOf("Style", STYLES, keep="once", help="Left out, the best known that teaches the technique")
    ratings = Ratings(
        "Styles known",
        rare=True,
        example=("Hard Kung Fu 7, Strike 8", "Hapkido 6, Tae Kwon Do 7"),
        help="Styles and specialised techniques with their ratings, as Karate 6, Kick 8. Any other rolls the skill",
    )
    unarmed_skill = Number("Unarmed skill", high=60, rare=True, help="For a kick with a weapon in hand").optional()
    held = Choice(
        "Hold suffered", {"grapple": "In a grapple", "lock": "In a lock", "other": "Held by a third"}, rare=True
    )
    locked_limb = Choice("Locked limb", LIMBS, rare=True)
    let_go = Flag("Lets go first", rare=True, keep="once")
    kippup = Flag("Kippup first", rare=True, keep="once")
    physical = Flag("Physical by style", rare=True, keep="once", help="Coppo's bonus")
    limb = Choice("Limb aimed at", LIMBS, LIMBS[0], rare=True, keep="once", help="For Disable and Lock")
    limb_used = Choice("Limb used", LIMBS, rare=True, keep="once", help="Left out, the right one while it works")
    numb = Code("Limb damage", read_limbs, rare=True, help="Boxes from Disable, as right arm 6")
    dermal = Number("Dermal armour in Body", high=20, rare=True, help="It adds nothing to size, for a throw")
    further = Number("Further metres thrown", high=20, rare=True, keep="once", after="attack")

    @classmethod
    def known(cls, corner: Corner) -> dict[str, object]:
        me, rules = corner.me, corner.bout.rules
        holds = holds_on(me, HELD)
        by_foe = me.mark(HELD, corner.foe) if me and corner.foe else None
        limb = next((mark.value for mark in holds if mark.value in LIMBS), None)
        held = ("grapple" if by_foe.value == "grapple" else "lock") if by_foe else "other" if holds else None
        general = rating(me, UNARMED)
        known: dict[str, object] = {
            "ratings": ", ".join(f"{name} {value}" for name, value in ratings_of(rules, me).items()) or None,
            "unarmed_skill": general if wielded(corner) else None,
            "dermal": stat(me, "dermal") or None,
            "held": held,
            "locked_limb": limb,
            "numb": limbs_text(numb_limbs(me)) or None,
        }
        if corner.chosen("technique") and general and wielded(corner):
            # The standing split must fit whichever skill the technique turns out to roll.
            known["pool"] = standing_pool(corner, min(general, rating(me, "Armed Combat") or general))
        return known


class BestStyle(Own):
    best_style = Number("Best style", high=60, rare=True, help="Its rating, if not among the styles known")

    @classmethod
    def known(cls, corner: Corner) -> dict[str, object]:
        return {"best_style": max(concentrations(corner.me, UNARMED).values(), default=None)}


class Sparring(Inputs):
    rank = Choice(
        "Rank techniques",
        {"attacker": "The attacker's", "target": "The target's", "off": "Off"},
        "off",
        example="attacker",
        rare=True,
        help="By exact odds against what the other has declared",
    )
    size_counts = Flag("Size hinders a throw", rare=True, help="The victim's lead in Body adds to the TN")


def ratings_of(rules: Ruleset, who: Combatant | None) -> dict[str, int]:
    """The skills that name a style or a technique: "Unarmed Combat: Karate: Kick", or just "Karate"."""
    names = {slug(row.label): row.label for table in (TECHNIQUES, STYLES) for row in rules.table(table).named_rows()}
    styles = {slug(row.label) for row in rules.table(STYLES).named_rows()}
    found = {}
    for skill, value in who.skills.items() if who else ():
        parts = [slug(part) for part in skill_parts(skill)]
        if parts[-1] in names and (parts[0] == slug(UNARMED) or parts[0] in styles):
            found[names[parts[-1]]] = value
    return found


class Stance(NamedTuple):
    """Kept with a Move."""

    technique: Technique | None
    style: Style | None
    """The style in use, whose bonus holds."""
    styles: tuple[Style, ...]
    """All that are known, best first."""


def stance_of(move: Move) -> Stance:
    return move.part(Stance) or Stance(None, None, ())
