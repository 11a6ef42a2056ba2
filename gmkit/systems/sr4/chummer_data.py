"""The files of a Chummer data folder, with the custom and override files that go with each."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from gmkit.errors import FileError
from gmkit.systems.sr4.chummer_save import parse_xml, text

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

FILES = ("weapons.xml", "armor.xml", "spells.xml", "critters.xml", "vehicles.xml", "books.xml")


def is_data_file(name: str) -> bool:
    return _base_of(name) != ""


def _base_of(name: str) -> str:
    """ "weapons.xml", for that and for "custom_mine_weapons.xml"; empty for any other file."""
    name = PurePosixPath(name).name.lower()
    is_extra = name.startswith(("custom", "override"))
    return next((base for base in FILES if name == base or (is_extra and name.endswith(f"_{base}"))), "")


class DataFolder:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.unread: list[str] = []
        self._roots: list[tuple[str, str, Element]] = []
        for name in sorted(files, key=lambda name: (PurePosixPath(name).name.lower() not in FILES, name.lower())):
            try:
                root = parse_xml(files[name])
                if root.tag != "chummer":
                    raise FileError(f"it holds <{root.tag}>, and not Chummer's data")
                self._roots.append((_base_of(name), PurePosixPath(name).name.lower(), root))
            except FileError as error:
                self.unread.append(f"{name} is left out: {error}.")

    def items(self, file: str, path: str) -> list[Element]:
        """A custom file adds its items. An override file replaces those of the same name."""
        found: list[Element] = []
        own = [(name, root) for base, name, root in self._roots if base == file]
        for name, root in sorted(own, key=lambda each: each[0].startswith("override")):
            items = [item for item in root.findall(path) if text(item, "name")]
            if name.startswith("override"):
                replacing = {text(item, "name"): item for item in items}
                found = [replacing.get(text(item, "name"), item) for item in found]
            else:
                found += items
        return found
