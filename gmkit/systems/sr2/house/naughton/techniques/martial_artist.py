"""What the technique rules ask of each fighter, and what the tracker remembers of them."""

import re
from collections.abc import Callable
from typing import NamedTuple, Unpack

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    PREFERENCE,
    Choice,
    Code,
    Combatant,
    Derived,
    Field,
    Flag,
    Inputs,
    Number,
    Play,
    RowOf,
    Rules,
    Situation,
)
from gmkit.rules.fields import Options
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.character import concentrations, rating, skill_parts, stat
from gmkit.systems.sr2.house.holds import holds_on
from gmkit.systems.sr2.house.naughton.techniques.arts import STYLES, TECHNIQUES, Style, Technique
from gmkit.systems.sr2.melee.inputs import Fighter
from gmkit.systems.sr2.melee.moves import Move
from gmkit.systems.sr2.melee.sides import Corner, Own, from_corner
from gmkit.systems.sr2.melee.weapons import UNARMED, Fighting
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

    def plain(self, value: tuple[tuple[Row, int], ...] | None) -> str:
        return ", ".join(f"{row.label} {rating}" for row, rating in value or ())

    def parse(self, typed: object, rules: Rules) -> tuple[tuple[Row, int], ...]:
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


def styles_known(situation: Situation, who: Combatant) -> Derived:
    known = ratings_of(situation.rules, who)
    return Derived("Styles known", ", ".join(f"{name} {value}" for name, value in known.items()) or None)


def _hold_suffered(corner: Corner) -> str | None:
    by_foe = corner.me.mark(HELD, corner.foe) if corner.foe else None
    if by_foe:
        return "grapple" if by_foe.value == "grapple" else "lock"
    return "other" if holds_on(corner.me, HELD) else None


def _locked_limb(situation: Situation, who: Combatant) -> object:
    return next((mark.value for mark in holds_on(who, HELD) if mark.value in LIMBS), None)


def _unarmed_skill(corner: Corner) -> object:
    return sources.rating(corner.me, UNARMED) if corner.value(Fighter.weapon) else None


class MartialArtist(Own):
    weapon = Fighter.weapon.but(example=None)
    technique = RowOf("Technique", TECHNIQUES, of=ACTOR, example=("Strike", "Kick"))
    style = RowOf("Style", STYLES, of=ACTOR, help="Left out, the best known that teaches the technique")
    ratings = Ratings(
        "Styles known",
        of=ACTOR,
        source=styles_known,
        rare=True,
        example=("Hard Kung Fu 7, Strike 8", "Hapkido 6, Tae Kwon Do 7"),
        help="Styles and specialised techniques with their ratings, as Karate 6, Kick 8. Any other rolls the skill",
    )
    unarmed_skill = Number(
        "Unarmed skill",
        of=ACTOR,
        source=from_corner(_unarmed_skill),
        high=60,
        rare=True,
        help="For a kick with a weapon in hand",
    ).optional()
    held = Choice(
        "Hold suffered",
        {"grapple": "In a grapple", "lock": "In a lock", "other": "Held by a third"},
        of=ACTOR,
        source=from_corner(_hold_suffered),
        rare=True,
    )
    locked_limb = Choice("Locked limb", LIMBS, of=ACTOR, source=_locked_limb, rare=True)
    let_go = Flag("Lets go first", of=ACTOR, rare=True)
    kippup = Flag("Kippup first", of=ACTOR, rare=True)
    physical = Flag("Physical by style", of=ACTOR, rare=True, help="Coppo's bonus")
    limb = Choice("Limb aimed at", LIMBS, LIMBS[0], of=ACTOR, rare=True, help="For Disable and Lock")
    limb_used = Choice("Limb used", LIMBS, of=ACTOR, rare=True, help="Left out, the right one while it works")
    numb = Code(
        "Limb damage",
        read_limbs,
        of=ACTOR,
        source=lambda situation, who: limbs_text(numb_limbs(who)) or None,
        rare=True,
        help="Boxes from Disable, as right arm 6",
    )
    dermal = Number(
        "Dermal armour in Body",
        of=ACTOR,
        source=lambda situation, who: stat(who, "dermal") or None,
        high=20,
        rare=True,
        help="It adds nothing to size, for a throw",
    )
    further = Number("Further metres thrown", of=ACTOR, high=20, rare=True)


class BestStyle(Own):
    best_style = Number(
        "Best style",
        of=ACTOR,
        source=lambda situation, who: Derived("Best style", max(concentrations(who, UNARMED).values(), default=None)),
        high=60,
        rare=True,
        help="Its rating, if not among the styles known",
    )


class Sparring(Inputs):
    rank = Choice(
        "Rank techniques",
        {"attacker": "The attacker's", "target": "The target's", "off": "Off"},
        "off",
        of=PREFERENCE,
        assumed="attacker",
        example="attacker",
        rare=True,
        help="By exact odds against what the other has declared",
    )
    size_counts = Flag(
        "Size hinders a throw", of=PREFERENCE, rare=True, help="The victim's lead in Body adds to the TN"
    )


def ratings_of(rules: Rules, who: Combatant | None) -> dict[str, int]:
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


def pool_for_either_skill(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    """With a weapon in hand, the standing split must fit whichever skill the technique turns out to roll."""
    usual, unarmed = inner(play, corner), rating(corner.me, UNARMED)
    if usual.most_pool is None and unarmed and corner.value(MartialArtist.technique):
        return usual._replace(most_pool=unarmed)
    return usual
