"""An import under way, and the folder that keeps it through a reload."""

import json
import os
import shutil
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from gmkit.campaign import records
from gmkit.dashboards.launcher.places import campaigns_folder
from gmkit.errors import FileError
from gmkit.extract import Found, to_entries
from gmkit.files import write_whole
from gmkit.reference import Entry, Pack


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

    def new_items(self, found: Iterable[Found]) -> tuple[Item, ...]:
        first = max((item.key for item in self.items), default=0) + 1
        return tuple(Item(key, _rectangular(each)) for key, each in enumerate(found, first))

    def pack(self) -> Pack:
        kept = [item for item in self.items if item.kept]
        entries = to_entries((item.found for item in kept), self.name, self.system)
        pictured = (entry._replace(picture=item.picture) for entry, item in zip(entries, kept, strict=True))
        return Pack(self.name, self.system, tuple(pictured))


def _rectangular(found: Found) -> Found:
    entry = to_entries([found], "")[0]
    return found._replace(columns=entry.columns, rows=entry.rows)


def digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:16]


class Shelf:
    """One campaign's draft and uploads. They stay out of its file, which every tab reads in mid-fight."""

    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self._folder = campaigns_folder().with_name("imports") / digest(str(campaign))
        self._file = self._folder / "draft.json"

    def stamp(self) -> tuple[int, int] | None:
        """Changes whenever any tab stores the draft."""
        try:
            status = self._file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ino

    def load(self) -> Draft | None:
        try:
            return records.load(Draft, json.loads(self._file.read_bytes()))
        except (OSError, ValueError):
            return None

    def store(self, draft: Draft | None) -> None:
        self._make()
        write_whole(self._file, json.dumps(draft).encode())

    def new_upload(self, name: str) -> Path:
        self._make()
        return Path(mkdtemp(prefix="upload-", dir=self._folder), Path(name).name.strip(".") or "upload")

    def clear_uploads(self, but: Collection[str]) -> None:
        wanted = {Path(path).parent for path in but}
        for folder in set(self._folder.glob("upload-*")) - wanted:
            shutil.rmtree(folder, ignore_errors=True)

    def _make(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot keep the import in {self._folder}: {error.strerror}.") from error
