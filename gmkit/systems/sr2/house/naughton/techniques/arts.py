"""Techniques and styles as their tables give them. Effects and bonuses are phrases, so a GM can write more."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.systems.sr2.damage import Damage, read_damage
from gmkit.text import pick, plain, slug

TECHNIQUES, STYLES, FIGURES = "techniques", "styles", "technique-figures"

_PLAIN_EFFECTS = (
    "counter only",
    "disarms",
    "distracts",
    "escapes",
    "escapes a lock",
    "exclusive",
    "grapples",
    "jump",
    "knocks down",
    "locks",
    "never spills",
    "no reach penalty",
    "numbs a limb",
    "stands up",
    "throws",
    "weapon too",
)
_EFFECTS = {
    "+2 v blades": r"([+-]\d{1,2}) vs?\.? blades",
    "takes it at 4 net": r"takes it at (\d{1,2}) net",
    "again (Skill+3)M Stun": r"again (.+)",
    "follows Grapple": r"follows (.+)",
    **{effect: f"({effect})" for effect in _PLAIN_EFFECTS},
}
"""Each phrase by an example of it, with the pattern that reads its figure."""
_BONUSES = {
    "+1 Power": r"([+-]\d{1,2}) (?:speed and )?power(?: and speed)?",
    "+1 speed": r"([+-]\d{1,2}) (?:power and )?speed(?: and power)?",
    "-1 TN": r"([+-]\d{1,2}) tn",
    "-2 TN on a locked foe": r"([+-]\d{1,2}) tn on a locked foe",
    "Physical at +2, skill as Power": r"physical at (\+\d{1,2}), skill as power",
    "skill/2 as armour": r"skill/([1-9]) as armou?r",
    "skill/4 added to Body": r"skill/([1-9]) added to body",
    "skill for Body v unarmed blows": r"()skill for body vs?\.? unarmed blows",
    "no penalty for foes up to skill": r"()no penalty for foes up to skill",
    "defense only": r"()defen[sc]e only",
}


class Harming(NamedTuple):
    damage: Damage | None
    by_skill: bool = False
    """The Power adds to the skill rolled, not to Strength."""


class Technique(NamedTuple):
    row: Row
    effects: dict[str, str]
    """By the keys of `_EFFECTS`, each with its figure."""
    made_with: str

    def does(self, effect: str) -> bool:
        return effect in self.effects

    def figure(self, effect: str) -> int | None:
        return int(self.effects[effect]) if effect in self.effects else None

    @property
    def basis(self) -> str:
        """The technique whose dice it rolls."""
        return self.effects.get("follows Grapple", self.row.name)


class Bonus(NamedTuple):
    kind: str
    """A key of `_BONUSES`."""
    figure: int
    techniques: frozenset[str]
    """Empty for any."""


class Style(NamedTuple):
    row: Row
    rating: int

    def teaches(self, technique: Technique) -> bool:
        return bool({slug(technique.basis), slug(technique.row.label)} & _names(self.row.text("Techniques")))

    def bonus(self, kind: str, technique: Technique | None = None) -> int | None:
        """The figure of this kind of bonus, if the style has one that covers the technique."""
        names = {slug(technique.row.name), slug(technique.row.label)} if technique else set()
        return self.bonus_against(kind, names)

    def bonus_against(self, kind: str, names: set[str]) -> int | None:
        """The same for a bonus that covers anything, or names one of these."""
        for bonus in self.row.read("Bonus", _read_bonuses):
            if bonus.kind == kind and (not bonus.techniques or names & bonus.techniques):
                return bonus.figure
        return None

    def has(self, kind: str) -> bool:
        return self.bonus(kind) is not None


def read_technique(row: Row) -> Technique:
    made_with = row.read("With", lambda cell: pick(cell, ("hand", "arm", "leg", "body"), "With"))
    return Technique(row, row.read("Effect", _read_effects), made_with)


@lru_cache(maxsize=256)
def read_harming(cell: str) -> Harming:
    if slug(cell) in ("", "none"):
        return Harming(None)
    code, by_skill = re.subn("skill", "str", cell, flags=re.IGNORECASE)
    return Harming(read_damage(code), bool(by_skill))


@lru_cache(maxsize=256)
def _names(cell: str) -> frozenset[str]:
    return frozenset(filter(None, map(slug, cell.split(","))))


@lru_cache(maxsize=256)
def _read_effects(cell: str) -> dict[str, str]:
    effects = {kind: figure for phrase in _phrases(cell, ",;") for kind, figure in _match(phrase, _EFFECTS)}
    read_harming(effects.get("again (Skill+3)M Stun", ""))
    return effects


@lru_cache(maxsize=256)
def _read_bonuses(cell: str) -> tuple[Bonus, ...]:
    clauses = [phrase.partition(":") for phrase in _phrases(cell, ";")]
    return tuple(
        Bonus(kind, int(figure or 0), _names(techniques))
        for phrase, _, techniques in clauses
        for kind, figure in _match(phrase.strip(), _BONUSES)
    )


def _phrases(cell: str, separators: str) -> Iterator[str]:
    """A phrase in brackets is only for the reader."""
    text = re.sub(rf"(?:^|(?<=[{separators}]))\s*\([^()]*\)\s*(?=$|[{separators}])", "", plain(cell))
    return (phrase.strip() for phrase in re.split(f"[{separators}]", text) if slug(phrase))


def _match(phrase: str, patterns: dict[str, str]) -> list[tuple[str, str]]:
    tried = ((kind, re.fullmatch(pattern, phrase, re.IGNORECASE)) for kind, pattern in patterns.items())
    found = [(kind, match[1]) for kind, match in tried if match]
    if not found:
        raise InputError(f"'{phrase}' is not understood. Put it in brackets, or write one of: {'; '.join(patterns)}.")
    return found
