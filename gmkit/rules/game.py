"""A game: one folder, whose calculators, tables and house rules are found by where they stand."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from gmkit.reference import Entry, read_pack
from gmkit.rules.calculator import Calculator
from gmkit.rules.characters import CharacterReader
from gmkit.rules.house import HouseRule
from gmkit.rules.odds_table import OddsTable
from gmkit.rules.referee import Referee


class Game:
    """The `GAME` of a package in `systems`.

    `tabs` gives the calculators that the dashboard shows first, with a short name each. `subjects` orders the
    reference. `sets` names the sets of house rules. `notice` is the line that print carries.
    """

    def __init__(
        self,
        package: str,
        title: str,
        *,
        tabs: Mapping[str, str],
        subjects: Sequence[str],
        sets: Mapping[str, str],
        notice: str,
        odds_tables: Sequence[OddsTable] = (),
    ) -> None:
        self.package = package
        self.odds_tables = tuple(odds_tables)
        self.id = package.rpartition(".")[2]
        self.title, self.tabs, self.subjects, self.sets, self.notice = title, tabs, subjects, sets, notice

    @cached_property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Every entry of `tables/*.toml`."""
        files = sorted(self.folder.glob("tables/*.toml"))
        return tuple(entry._replace(system=self.id) for file in files for entry in read_pack(file).entries)

    @cached_property
    def calculators(self) -> tuple[Calculator[Any, Any], ...]:
        """The `CALCULATORS` of every module outside `house/` and `tracker/`."""
        return self._listed("CALCULATORS")

    @cached_property
    def character_readers(self) -> tuple[CharacterReader, ...]:
        return self._listed("CHARACTER_READERS")

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """The `RULE` of every module under `house/`; a `.toml` of the same name holds its tables and overrides."""
        rules = []
        for file in sorted(self.folder.glob("house/**/*.py")):
            rule: HouseRule | None = getattr(self._module(file), "RULE", None)
            if rule:
                pack = file.with_name(f"{file.parent.name if file.stem == '__init__' else file.stem}.toml")
                rule.pack_file = pack if pack.exists() else None
                rules.append(rule)
        sets = list(self.sets)
        return tuple(sorted(rules, key=lambda rule: sets.index(rule.set_name)))

    @cached_property
    def referee(self) -> type[Referee]:
        """The `REFEREE` of the game's `tracker` package."""
        referee: type[Referee] = import_module(f"{self.package}.tracker").REFEREE
        return referee

    def _listed(self, name: str) -> tuple[Any, ...]:
        files = [f for f in self.folder.rglob("[!_]*.py") if f.relative_to(self.folder).parts[0] not in _APART]
        return tuple(found for file in sorted(files) for found in getattr(self._module(file), name, ()))

    def _module(self, file: Path) -> ModuleType:
        name = ".".join([self.package, *file.relative_to(self.folder).with_suffix("").parts])
        return import_module(name.removesuffix(".__init__"))


_APART = ("house", "tracker")
