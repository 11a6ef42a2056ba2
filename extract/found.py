"""What a file gave, and how that becomes a pack."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from textwrap import shorten
from typing import Literal, NamedTuple

from gmkit.reference import Entry, Pack
from gmkit.text import slug

_LONGEST_NAME = 60


class Box(NamedTuple):
    """In points from the top left corner of the page as it is shown."""

    left: float
    top: float
    right: float
    bottom: float


class Doubt(NamedTuple):
    message: str
    row: int | None = None
    """A place in `rows`, from 0, where the doubt is about one row."""


MAY_BE_PROSE = Doubt("This may be prose, a list or the labels of a drawing, and no table.")


class LeftOut(NamedTuple):
    """Text that is in no table, procedure or note."""

    text: str
    page: int = 1


class Found(NamedTuple):
    """A table, a numbered procedure or a headed note."""

    title: str = ""
    columns: tuple[str, ...] = ()
    """Empty where the table has no header. A second level of header is the first of `rows`."""
    rows: tuple[tuple[str, ...], ...] = ()
    steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    file: str = ""
    page: int = 1
    box: Box | None = None
    """None where it came from text."""
    doubts: tuple[Doubt, ...] = ()

    @property
    def kind(self) -> Literal["table", "procedure", "note"]:
        return "table" if self.rows else "procedure" if self.steps else "note"

    @property
    def name(self) -> str:
        """The title, or else words that can stand for one."""
        if self.title:
            return self.title
        if self.kind == "note" and self.notes:
            return shorten(self.notes[0], _LONGEST_NAME, placeholder="…")
        heads = " / ".join(dict.fromkeys(filter(None, self.columns)))
        return heads[:_LONGEST_NAME] or f"{self.kind.capitalize()} on page {self.page}"

    def document(self) -> dict[str, object]:
        body: dict[str, dict[str, object]] = {
            "table": {"columns": self.columns, "rows": self.rows},
            "procedure": {"steps": self.steps},
        }
        return {
            "page": self.page,
            "title": self.title,
            **body.get(self.kind, {}),
            "notes": self.notes,
            "file": self.file,
            "box": self.box,
            "doubts": [doubt._asdict() for doubt in self.doubts],
        }


class Extraction(NamedTuple):
    file: str
    found: tuple[Found, ...] = ()
    """In reading order."""
    warnings: tuple[str, ...] = ()
    """About the file as a whole: pages that could not be read, cells that were lost, nothing found."""
    title: str = ""
    """The document's own title, where it has one."""
    left_out: tuple[LeftOut, ...] = ()

    @property
    def tables(self) -> tuple[Found, ...]:
        return tuple(item for item in self.found if item.kind == "table")

    def document(self) -> dict[str, object]:
        """The JSON of `gmkit extract`."""
        kinds = {
            f"{kind}s": [item.document() for item in self.found if item.kind == kind]
            for kind in ("table", "procedure", "note")
        }
        left_out = [scrap._asdict() for scrap in self.left_out]
        return {**kinds, "left_out": left_out, "warnings": self.warnings, "file": self.file, "title": self.title}


def to_entries(found: Iterable[Found], name: str, system: str = "") -> tuple[Entry, ...]:
    """Entries with unique ids, under the subject `name`."""
    entries: dict[str, Entry] = {}
    for item in found:
        key = base = slug(item.name)[:60].rstrip("-") or item.kind
        number = 1
        while key in entries:
            number += 1
            key = f"{base}-{number}"
        width = max(map(len, (item.columns, *item.rows)))
        entries[key] = Entry(
            id=key,
            title=item.name,
            system=system,
            subject=name,
            columns=_padded(item.columns, width),
            rows=tuple(_padded(row, width) for row in item.rows),
            steps=item.steps,
            notes=item.notes,
            source=f"{item.file}, page {item.page}" if item.box else item.file,
        )
    return tuple(entries.values())


def to_pack(found: Iterable[Found], name: str, system: str = "") -> Pack:
    """A pack that names no `system` goes with any game."""
    return Pack(name, system, to_entries(found, name, system))


def title_of_file(name: str) -> str:
    return re.sub(r"[_\s]+", " ", PurePath(name).stem).strip()


def _padded(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    return cells + ("",) * (width - len(cells))
