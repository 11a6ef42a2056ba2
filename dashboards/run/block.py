"""The boxes of a stat block, for the panels that edit one: a combatant's in the fight, an NPC's outside it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from gmkit.campaign.change import Change
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.rules import Combatant, Ruleset, Weapon
from gmkit.text import pick, whole_number

_SHORT_FIGURES = {"dv": "damage", "rc": "compensation", "mode": "modes", "class": "range_class"}
_USUAL_FIGURES = 4


class Box(TypedDict):
    key: str
    label: str
    value: str
    usual: bool
    choices: list[str]


class SkillRow(TypedDict):
    name: str
    rating: str
    more: str
    """Its specialization or bonus."""


class WeaponRow(TypedDict):
    name: str
    figures: str
    capacity: int
    left: int


class ListBox(TypedDict):
    label: str
    example: str
    names: list[str]


class BlockData(TypedDict):
    who: str
    attributes: list[Box]
    figures: list[Box]
    traits: list[Box]
    armor: str
    skills: list[SkillRow]
    weapons: list[WeaponRow]
    spells: list[str]
    lists: dict[str, ListBox]
    notes: str
    doubts: list[str]


class BlockPanel(Panel[Session]):
    """`who` in a command is whatever the subclass knows its character by."""

    _doubts: tuple[str, list[str]] = ("", [])

    def character(self, change: Change, who: str) -> Combatant:
        raise NotImplementedError

    def block(self, key: str, who: Combatant) -> BlockData:
        from gmkit.stat_blocks.vocabulary import vocabulary_of

        words = vocabulary_of(self.session.rules)
        sheet = words.sheet
        labels = {"skills": words.skills_label, "weapons": "Weapons", "armor": "Armour", "spells": "Spells"}
        if who.player and words.skills_label != "Skills":
            labels["skills"] = "Skill levels"
        names = {"skills": words.skills, "weapons": words.weapons, "armor": words.armor, "spells": words.spells}
        written = (re.fullmatch(r"(.*?) (-?\d+)(?: \(([^()]*)\))?", text) for text in words.write_skills(who))
        pair = [who.stats.get(key) for key in words.armor_keys]
        return {
            "who": key,
            "attributes": [_box(key, short, who.stats.get(key)) for key, short in sheet.attributes.items()],
            "figures": [
                _box(key, short, who.stats.get(key), usual=place < _USUAL_FIGURES)
                for place, (key, short) in enumerate(sheet.figures.items())
            ],
            "traits": [
                _box(key, key.capitalize(), who.traits.get(key), choices=list(map(str, choices)))
                for key, choices in sheet.traits.items()
            ],
            "armor": "" if pair == [None, None] else "/".join(str(each or 0) for each in pair),
            "skills": [{"name": row[1], "rating": row[2], "more": row[3] or ""} for row in written if row],
            "weapons": [
                {
                    "name": each.name,
                    "figures": ", ".join(words.write_weapon(each)),
                    "capacity": each.capacity,
                    "left": each.capacity - each.fired,
                }
                for each in who.weapons
            ],
            "spells": who.spells,
            "lists": {
                kind: {"label": labels[kind], "example": example, "names": sorted(names[kind].all, key=len)}
                for kind, example in words.examples.items()
            },
            "notes": who.notes,
            "doubts": self._doubts[1] if self._doubts[0] == key else [],
        }

    @contextmanager
    def _editing(self, who: str) -> Iterator[Combatant]:
        with self.session.action("Edit a stat block") as change:
            character = self.character(change, who)
            change.label = f"Edit {character.name}"
            self._doubts = (who, [])
            yield character
            change.rules.referee.complete(character)

    @command
    def fill(self, who: str, box: str, text: str) -> None:
        from gmkit.stat_blocks.boxes import fill_boxes
        from gmkit.stat_blocks.vocabulary import vocabulary_of

        with self._editing(who) as character:
            words = vocabulary_of(self.session.rules)
            self._doubts = (who, fill_boxes(character, {box: text}, words, strict=True, labelled=True))
        self.tell("filled", [box, text])

    @command
    def drop_spell(self, who: str, name: str) -> None:
        with self._editing(who) as character:
            character.spells = [spell for spell in character.spells if spell != name]
            character.spell_figures.pop(name, None)

    @command
    def move_weapon(self, who: str, place: int, keep: bool) -> None:
        """To the front, or else out of the stat block."""
        with self._editing(who) as character:
            weapon = _weapon_at(character, place)
            del character.weapons[place]
            if keep:
                character.weapons.insert(0, weapon)

    @command
    def set_capacity(self, who: str, place: int, text: str) -> None:
        capacity = whole_number(text or "0")
        if capacity is None or capacity < 0:
            raise InputError(f"'{text}' is not a number of rounds.")
        with self._editing(who) as character:
            weapon = _weapon_at(character, place)
            weapon.capacity, weapon.fired = capacity, 0

    @command
    def set_figures(self, who: str, place: int, text: str) -> None:
        """As a book prints them, or as the calculators' inputs: "DV 6P, AP -1" or "damage=6P, rc=1"."""
        from gmkit.stat_blocks.vocabulary import Draft, vocabulary_of

        rules = self.session.rules
        with self._editing(who) as character:
            weapon, draft = _weapon_at(character, place), Draft(character)
            parts = [part.strip() for part in text.split(",") if part.strip()]
            printed = ", ".join(part for part in parts if "=" not in part)
            read = vocabulary_of(rules).weapon(draft, weapon.name, f"[{printed}]") if printed else None
            named = _named_figures(rules, [part for part in parts if "=" in part])
            if printed and not (read and (read.figures or read.capacity)):
                raise InputError(f"'{printed}' holds no figure of a weapon.")
            weapon.figures = (read.figures if read else {}) | named
            weapon.capacity = (read and read.capacity) or weapon.capacity
            self._doubts = (who, [] if named else draft.doubts)


def _box(key: str, label: str, value: object, usual: bool = True, choices: list[str] | None = None) -> Box:
    text = "" if value is None else str(value)
    return {"key": key, "label": label, "value": text, "usual": usual, "choices": choices or []}


def _weapon_at(who: Combatant, place: int) -> Weapon:
    if not 0 <= place < len(who.weapons):
        raise InputError("That weapon is gone.")
    return who.weapons[place]


def _named_figures(rules: Ruleset, parts: list[str]) -> dict[str, str]:
    inputs = [name for calculator in rules.calculators.values() for name in calculator.fields(rules)] if parts else []
    figures = {}
    for name, _, value in (part.partition("=") for part in parts):
        name = name.strip().lower()
        full = _SHORT_FIGURES.get(name, name)
        figures[pick(full if full in inputs else name, inputs, "A weapon's figure")] = value.strip()
    return figures
