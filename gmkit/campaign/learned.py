"""What the GM has typed from a player's own sheet, kept so that it is not asked for twice.

One input stands for different figures of a sheet: the pool is Pistols with one gun and Automatics with the next.
To tell which is meant, the calculator is filled from a stand-in whose figures all differ, and the player's number is
kept under the stand-in's.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from zlib import crc32

from gmkit.campaign import kept
from gmkit.errors import GmkitError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Combatant, RowOf
from gmkit.rules.inputs import is_blank
from gmkit.text import slug

_PREFIX = "learned:"


class OwnSheet:
    """One player, as the actor or first target of one calculator. The bout's `chosen` is what the GM has set."""

    def __init__(self, calculator: Calculator[Any, Any], bout: Bout, role: str, who: Combatant) -> None:
        self.calculator, self.bout, self.role, self.who = calculator, bout, role, who
        self.fields = calculator.fields(bout.rules)
        self._prefix = f"{_PREFIX}{calculator.name}:{role}:"

    def recall(self) -> dict[str, Any]:
        names = {key.removeprefix(self._prefix).partition(":")[0] for key in self.who.kept}
        return self._recalled(name for name in self.fields if name in names)

    def learn(self, typed: Mapping[str, Any]) -> None:
        """A blank forgets what was known."""
        for key, value in [(self._key(name), value) for name, value in typed.items()]:
            if is_blank(value):
                self.who.kept.pop(key, None)
            else:
                self.who.kept[key] = value

    def _recalled(self, names: Iterable[str]) -> dict[str, Any]:
        found = {name: kept.value(self.fields[name], self.who.kept, self._key(name), self.bout.rules) for name in names}
        return {name: value for name, value in found.items() if value is not None}

    def _is_menu(self, name: str) -> bool:
        return isinstance(self.fields.get(name), RowOf | Choice)

    def _key(self, name: str) -> str:
        if self._is_menu(name):
            return self._prefix + name
        return f"{self._prefix}{name}:{self._stand_in.get(name) or self._weapon}"

    @cached_property
    def _picked(self) -> dict[str, Any]:
        menus = [name for name in self.fields if self._is_menu(name)]
        return self._recalled(menus) | {name: self.bout.chosen[name] for name in menus if name in self.bout.chosen}

    @cached_property
    def _stand_in(self) -> dict[str, Any]:
        sheet = self.bout.rules.referee.sheet()
        stats = _distinct(sheet.figures, 1) | _distinct(sheet.attributes, 1000)
        double = replace(self.who, stats=stats, skills=_distinct(sheet.skills, 1))
        bout = self.bout._replace(chosen=self._picked)
        try:
            return self.calculator.fill(
                bout._replace(actor=double) if self.role == ACTOR else bout._replace(targets=(double,))
            )
        except GmkitError:
            return {}

    @cached_property
    def _weapon(self) -> str:
        """What an actor's figure goes with, where no stat block gives it."""
        weapons = set(map(slug, self.bout.rules.referee.sheet().weapons)) if self.role == ACTOR else set()
        named = [slug(str(value)) for name, value in (self._stand_in | self._picked).items() if self._is_menu(name)]
        return next((name for name in named if name in weapons), "")


def _distinct(names: Iterable[str], least: int) -> dict[str, int]:
    """A figure for each name, which stays the same when other names are added."""
    return {name: least + crc32(name.encode()) % 997 for name in names}


def sheet_inputs(calculator: Calculator[Any, Any], bout: Bout, role: str) -> set[str]:
    """The inputs that the tracker would fill from an NPC in this role."""
    names = set()
    for npc in bout.rules.referee.npcs() if role in (ACTOR, TARGET) else ():
        alone = bout._replace(actor=npc if role == ACTOR else None, targets=(npc,) if role == TARGET else ())
        names |= {name for name, value in calculator.fill(alone).items() if value is not None}
    return names


def lasting(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a combatant's kept values that outlast the fight."""
    return {key: value for key, value in values.items() if key.startswith(_PREFIX)}
