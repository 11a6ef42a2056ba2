"""What a game tells the reader of stat blocks, and the draft that the two fill in together."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from typing import ClassVar, NamedTuple

from gmkit.reference import Row
from gmkit.rules import Combatant, Ruleset, Weapon
from gmkit.stat_blocks.wording import Names

MOST_RATING = 200
_RATING = re.compile(r"\+?([0-9]{1,3}(?:[.,][0-9]+)?|[.,][0-9]+)[*†]*")
_AUGMENTED = re.compile(rf"{_RATING.pattern} ?[(\[] ?(\+)?([0-9]{{1,3}})(?:[/,] ?[0-9]{{1,3}})*[*†]* ?[)\]].*")


def rating_of(printed: str) -> int | None:
    """The rating that counts: 6 of "4(6)" and of "4(+2)", 2 of "2.5". None for "-", "?" or a formula."""
    printed = printed.strip()
    found = _AUGMENTED.fullmatch(printed) or _RATING.fullmatch(printed)
    if found is None:
        return None
    natural = int(float(found[1].replace(",", ".")))
    if found.re is _RATING:
        return natural
    return int(found[3]) + (natural if found[2] else 0)


class Rated(NamedTuple):
    """A skill as printed: "Pistols (Revolvers) 4 (6)"."""

    name: str
    rating: int
    narrower: str = ""
    """Its specialization or concentration."""
    raised: int | None = None
    """The second figure, as a total."""
    is_bonus: bool = False
    """Whether that was printed with a sign, as "+2"."""
    is_total: bool | None = None
    """Whether the rating has the attribute in it already, where the block says."""


@dataclass
class Draft:
    """A stat block while it is read."""

    who: Combatant
    printed: dict[str, str] = field(default_factory=dict)
    """Each stat's text, by its key. A key that the sheet lacks, such as "initiative", is for `Vocabulary.finish`."""
    about: str = ""
    """Its name and the words under that: "Troll Male; Connection Rating 2"."""
    items: dict[str, list[str]] = field(default_factory=dict)
    """The items of its lists, by the kind of section: "gear", "implants", "powers"."""
    doubts: list[str] = field(default_factory=list)

    def doubt(self, text: str) -> None:
        if text not in self.doubts:
            self.doubts.append(text)

    def listed(self, *kinds: str) -> list[str]:
        return [item for kind in kinds or self.items for item in self.items.get(kind, ())]

    def level_of(self, pattern: str) -> int:
        """The rating of an implant or power: 2 of "Wired Reflexes (Rating 2)", 1 if it has none, 0 if it is absent."""
        for item in self.listed():
            if found := re.search(pattern, item, re.IGNORECASE):
                level = re.search(r"(?<![\d.])[1-9][0-9]?(?![\d.]*\d)|\bI{1,3}\b", item[found.end() :])
                if level is None:
                    return 1
                return int(level[0]) if level[0].isdigit() else len(level[0])
        return 0


class Vocabulary(ABC):
    """The `VOCABULARY` of a game's `tracker/vocabulary.py`."""

    stat_words: ClassVar[Mapping[str, str]]
    """Each heading, in lower case, with the key of its stat. "edge essence" is the first that is not yet taken."""
    core: ClassVar[Sequence[str]]
    """The attributes that nearly every block prints, in their usual order."""
    telling: ClassVar[Sequence[str]]
    """A block of this game has all of these."""
    knowledge_is_rolled: ClassVar[bool] = True
    """Whether knowledge skills and languages go with the other skills, or into the notes."""
    skills_label: ClassVar[str] = "Skills"
    """What an NPC's skills are called."""
    armor_keys: ClassVar[tuple[str, str]]
    """The two stats of "8/6"."""
    armor_falls: ClassVar[bool] = True
    """Whether the first of those is usually the higher."""
    contact_ratings: ClassVar[Sequence[str]]
    """What a contact is rated by."""
    examples: ClassVar[Mapping[str, str]]
    """What to type for "skills", "weapons", "armor" and "spells"."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.sheet = rules.referee.sheet()

    @cached_property
    def skills(self) -> Names:
        return Names(self.sheet.skills)

    @cached_property
    def weapons(self) -> Names:
        return Names(self.sheet.weapons)

    @cached_property
    def spells(self) -> Names:
        return Names(self.sheet.spells)

    @cached_property
    def armor(self) -> Names:
        return Names(row.label for row in self.armor_rows())

    def armor_rows(self) -> list[Row]:
        return list(self.rules.table("armor").named_rows())

    def keys_for(self, headings: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
        """Each heading's stat, or "". Those that can mean but one thing choose first: "E" beside "EDG" is Essence."""
        choices = [self.stat_words.get(heading, "").split() for heading in headings]
        keys = [""] * len(headings)
        for at in sorted(range(len(headings)), key=lambda at: len(choices[at])):
            keys[at] = next((key for key in choices[at] if key not in (*taken, *keys)), "")
        return keys

    def rating(self, key: str, printed: str) -> int | None:
        return rating_of(printed)

    def kind_of(self, row: Row, force: int) -> str:
        """Which of the sheet's kinds the NPC of a library's row is."""
        return ""

    def rival(self, text: str) -> str:
        """The name of a related game or edition whose marks the text of these blocks bears; else empty."""
        return ""

    @abstractmethod
    def add_skills(self, draft: Draft, skills: Sequence[Rated]) -> None:
        """Put a list of printed skills into the stat block, whose attributes are there already."""

    def add_pools(self, draft: Draft, pools: Sequence[Rated]) -> None:
        """For a block that prints dice pools in place of skills, in a game where a pool is skill plus attribute."""
        return

    def forget_skill(self, who: Combatant, name: str) -> None:
        who.skills.pop(name, None)

    @abstractmethod
    def write_skills(self, who: Combatant) -> list[str]:
        """The skills as `add_skills` reads them back."""

    @abstractmethod
    def has_weapon_figures(self, text: str) -> bool:
        """Whether the text holds a damage code."""

    @abstractmethod
    def weapon(self, draft: Draft, name: str, details: str) -> Weapon | None:
        """The weapon of that name, with the figures that `details` prints. None for bare hands."""

    @abstractmethod
    def write_weapon(self, weapon: Weapon) -> list[str]:
        """Its own figures, as `weapon` reads them back."""

    @abstractmethod
    def wear(self, draft: Draft, items: Sequence[str]) -> None:
        """Set the armour from whichever of these items are armour, by figure or by name."""

    def add_spell(self, draft: Draft, printed: str) -> None:
        draft.who.spells.append(printed)

    def write_spells(self, who: Combatant) -> list[str]:
        return list(who.spells)

    @abstractmethod
    def take_initiative(self, draft: Draft) -> None:
        """Set the stats that give the initiative in `printed`."""

    @abstractmethod
    def finish(self, draft: Draft) -> None:
        """Take in the rest of `printed`, and the implants and powers that change a fight."""

    def spelled_skill(self, draft: Draft, name: str) -> str:
        """As the game's tables spell it. A near miss is kept as printed, and named."""
        known = self.skills.same(name) or self.skills.begun(name) or self.skills.same(f"Pilot {name}")
        if known is None and (hint := self.skills.hint(name)):
            draft.doubt(f"No table has the skill '{name}'.{hint}")
        return known or name

    def doubt_spells(self, draft: Draft, names: Sequence[str]) -> None:
        unknown = []
        for name in (re.sub(r" \d+$", "", name) for name in names):
            if not self.spells.same(name) and name not in draft.who.spell_figures:
                nearest = self.spells.nearest(name)
                unknown.append(f"{name} (the nearest is {nearest})" if nearest else name)
        if unknown:
            draft.doubt(f"No table has the figures of these spells: {', '.join(unknown)}.")


@lru_cache(maxsize=8)
def vocabulary_of(rules: Ruleset) -> Vocabulary:
    kind: type[Vocabulary] = import_module(f"{rules.game.package}.tracker.vocabulary").VOCABULARY
    return kind(rules)
