"""An import under way."""

import os
from collections.abc import Iterable
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from gmkit.extract import MAY_BE_PROSE, Doubt, Extraction, Found, to_entries
from gmkit.reference import Entry, Pack

_LEFT_OUT = Doubt("This text is in no table, procedure or note. Tick it to keep it as a note.")


class Item(NamedTuple):
    """A table, procedure, note or picture. A table's headings and rows all have the same width."""

    key: int
    found: Found
    kept: bool = True
    picture: str = ""

    @property
    def kind(self) -> str:
        return "picture" if self.picture else self.found.kind

    @property
    def entry(self) -> Entry:
        return to_entries([self.found], "")[0]


class Draft(NamedTuple):
    name: str
    """The pack's."""
    file: str
    system: str = ""
    items: tuple[Item, ...] = ()
    warnings: tuple[str, ...] = ()
    pdf: str = ""
    """Its path; empty for text."""
    page_count: int = 0
    pages: tuple[int, ...] = ()
    """Those that were read."""
    text: str = ""
    """The start of a text, to show in place of the page."""
    saved: str = ""
    """The digest of the pack as it was last saved."""
    changed: bool = True
    """Since it was last saved."""
    held_pages: tuple[int, ...] = ()
    """Those that were mended or saved, which stay when other pages are chosen."""
    saved_items: tuple[tuple[int, str], ...] = ()
    """The key and name of each item in the pack as it was last saved."""

    @property
    def has_unsaved_mends(self) -> bool:
        return self.changed and bool(self.held_pages)

    def no_longer_kept(self) -> list[str]:
        """The names of what the saved pack has, and the next save would take out of it."""
        kept = {item.key for item in self.items if item.kept}
        return [name for key, name in self.saved_items if key not in kept]

    def new_items(self, found: Iterable[Found]) -> tuple[Item, ...]:
        """What may be prose, and what was left out, arrives unticked."""
        keys = [*(item.key for item in self.items), *(key for key, _ in self.saved_items)]
        return tuple(
            Item(key, _rectangular(each), kept=not {MAY_BE_PROSE, _LEFT_OUT} & set(each.doubts))
            for key, each in enumerate(found, max(keys, default=0) + 1)
        )

    def pack(self) -> Pack:
        kept = [item for item in self.items if item.kept]
        entries = to_entries((item.found for item in kept), self.name, self.system)
        pictured = (entry._replace(picture=item.picture) for entry, item in zip(entries, kept, strict=True))
        return Pack(self.name, self.system, tuple(pictured))


def with_left_out(extraction: Extraction) -> list[Found]:
    """All that was found, with a note after each page's finds of what was left out of it."""
    notes = [
        Found("Left out", notes=tuple(s.text for s in scraps), file=extraction.file, page=page, doubts=(_LEFT_OUT,))
        for page, scraps in groupby(extraction.left_out, lambda scrap: scrap.page)
    ]
    return sorted((*extraction.found, *notes), key=lambda found: found.page)


def _rectangular(found: Found) -> Found:
    entry = to_entries([found], "")[0]
    return found._replace(columns=entry.columns, rows=entry.rows)


def digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:16]
