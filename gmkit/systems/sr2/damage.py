"""The damage code, and the ladder of levels that it is staged along."""

import re
from bisect import bisect_right
from functools import lru_cache, partial
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.reference.entry import leading_number
from gmkit.rules import Play, Rules, hook

LIGHT, MODERATE, SERIOUS, DEADLY = 1, 2, 3, 4
LEVELS = ("Light", "Moderate", "Serious", "Deadly")
_LETTERS = "LMSD"
_MOST_POWER = 200
_MOST_BOXES = 50
_CODE = re.compile(
    r"(?:(?P<power>[0-9]{1,4})|\(?str(?:ength)?(?P<plus>[+-][0-9]{1,2})?\)?)"
    r"(?P<level>[lmsd]|light|moderate|serious|deadly)(?P<wraps>(?:/d){0,9})"
    r"(?P<tags>(?:\(f\)|f|\(?stun\)?|\(?physical\)?)*)"
)


class Damage(NamedTuple):
    power: int
    level: int
    """1 to 4 are Light to Deadly. The ladder then starts again: 5 is L/D. 0 and below is no damage."""
    stun: bool = False
    flechette: bool = False
    adds_strength: bool = False
    """The Power is still to be added to a Strength: see `at_strength`."""
    over: int = 0
    """Single boxes past Deadly, each a step of the ladder."""

    def at_strength(self, strength: int) -> "Damage":
        return self._replace(power=self.power + strength, adds_strength=False) if self.adds_strength else self

    def at_level(self, level: int) -> "Damage":
        return Damage(self.power, level, self.stun, self.flechette, self.adds_strength, self.over)

    @property
    def letters(self) -> str:
        """ "S", "M/D", "D+2"."""
        if self.level < LIGHT:
            return "–"
        wraps, level = divmod(self.level - 1, DEADLY)
        return _LETTERS[level] + "/D" * wraps + (f"+{self.over}" if self.over else "")

    @property
    def code(self) -> str:
        """Power and level alone: "18M/D"."""
        strength = f"(Str{self.power:+d})" if self.power else "(Str)"
        return f"{strength if self.adds_strength else self.power}{self.letters}"

    def __str__(self) -> str:
        return self.code + ("(f)" if self.flechette else "") + (" Stun" if self.stun else "")


def read_damage(text: str) -> Damage:
    """A code as people write it: 9M, 6S Stun, 9S(f), (Str+2)M Stun, 18M/D."""
    found = _CODE.fullmatch("".join(text.lower().replace("−", "-").replace(",", "").split()))
    if not found or ("stun" in found["tags"] and "physical" in found["tags"]):
        raise InputError(f"'{text}' is not a damage code such as 9M, 6S Stun or (Str+2)M.")
    power = int(found["power"] or found["plus"] or 0)
    if found["power"] and not 1 <= power <= _MOST_POWER:
        raise InputError(f"a Power of {power} is outside the limits of 1 to {_MOST_POWER}.")
    level = _LETTERS.index(found["level"][0].upper()) + 1 + DEADLY * found["wraps"].count("/")
    return Damage(power, level, "stun" in found["tags"], "f" in found["tags"], not found["power"])


@hook
def raise_level(play: Play, damage: Damage, levels: int) -> Damage:
    """Return the code raised by `levels` from a burst, a called shot or ammunition. The book stops at Deadly.

    With 0 levels it is asked whether a code that is already past Deadly may stand.
    """
    return damage.at_level(min(damage.level + levels, DEADLY))


@hook
def stage_up(play: Play, damage: Damage, levels: int, body: int) -> Damage:
    """Return the code raised by `levels` that the attacker's successes earn. The book stops at Deadly.

    `body` is the victim's Body. A rule that needs it reads it with `known`, which asks for a player's.
    """
    return damage.at_level(min(damage.level + levels, DEADLY))


@hook
def fatal_overflow(play: Play, body: int) -> int:
    """Return the boxes of overflow that kill someone with this natural Body. In the book, one more than Body."""
    return body + 1


def stage_down(damage: Damage, levels: int) -> Damage:
    power, level, stun, flechette, adds_strength, over = damage
    if levels <= over:  # single boxes past Deadly go first
        over -= levels
    else:
        level, over = level + over - levels, 0
    return Damage(power, level if level > 0 else 0, stun, flechette, adds_strength, over)


@lru_cache(maxsize=4)
def _levels(rules: Rules) -> tuple[tuple[Row, ...], tuple[int, ...]]:
    """Each level's row, and the boxes of no level and of each."""
    rows = tuple(rules.table("wounds").row(name) for name in LEVELS)
    steps = [0]
    for row in rows:
        steps.append(row.read("Boxes", partial(_more_than, steps[-1])))
    return rows, tuple(steps)


def _more_than(least: int, cell: str) -> int:
    boxes = leading_number(cell)
    if boxes is None or not least < boxes <= _MOST_BOXES:
        raise InputError(f"'{cell}' is not a number of boxes above {least}, and at most {_MOST_BOXES}.")
    return boxes


class Ladder:
    """The wounds table: the boxes of each level, and what a track with so many boxes costs."""

    def __init__(self, rules: Rules) -> None:
        self.rows, self.steps = _levels(rules)
        self.track = self.steps[DEADLY]

    def boxes(self, damage: Damage) -> int:
        """Overflow included."""
        wraps, level = divmod(max(0, damage.level), DEADLY)
        return wraps * self.track + self.steps[level] + damage.over

    def level(self, boxes: int) -> int:
        """The level that so many boxes reach, at most Deadly."""
        return bisect_right(self.steps, boxes, lo=1) - 1

    def row(self, level: int) -> Row:
        return self.rows[min(level, DEADLY) - 1]

    def modifier(self, boxes: int) -> int:
        """What one track adds to target numbers. A full one counts as Serious, for those who still act."""
        level = min(self.level(boxes), SERIOUS)
        return self.row(level).number("TN") if level else 0


def wound_text(boxes: int, stun: bool = False) -> str:
    """ "6 boxes of Stun", "no damage"."""
    if not boxes:
        return "no damage"
    return f"{boxes} {'box' if boxes == 1 else 'boxes'}" + (" of Stun" if stun else "")
