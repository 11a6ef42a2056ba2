"""The folder that keeps a campaign's imports. They stay out of its file, which every tab reads in mid-fight."""

import json
import shutil
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp

from gmkit.campaign import records
from gmkit.dashboards.imports.draft import Draft, digest
from gmkit.dashboards.launcher.places import campaigns_folder
from gmkit.errors import FileError
from gmkit.files import MEGABYTE, write_whole

_RELEASED_NAME = "draft"
"""The one import that the first release kept."""
_MOST_BYTES = 200 * MEGABYTE
"""Of the versions that only Undo can bring back."""
_MOST_VERSIONS = 500


class Shelf:
    """Each version of an import is a file named by its digest, and never changes."""

    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self._folder = campaigns_folder().with_name("imports") / digest(str(campaign))

    def released_draft(self) -> str | None:
        return _RELEASED_NAME if self._file(_RELEASED_NAME).is_file() else None

    def load(self, name: str) -> Draft | None:
        """None for one that is gone, as it is when the campaign came from another computer."""
        try:
            return _read(self._file(name)) if name.isalnum() else None
        except (OSError, ValueError):
            return None

    def store(self, draft: Draft, in_use: Collection[str]) -> str:
        """Returns its digest. The oldest versions make room, unless they are `in_use`."""
        text = json.dumps(draft)
        name = digest(text)
        self._make()
        write_whole(self._file(name), text.encode())
        with suppress(OSError):
            self._prune({name, *in_use})
        return name

    def new_upload(self, name: str) -> Path:
        self._make()
        return Path(mkdtemp(prefix="upload-", dir=self._folder), Path(name).name.strip(".") or "upload")

    def clear_uploads(self, but: Collection[str]) -> None:
        wanted = {Path(path).parent for path in but}
        for folder in set(self._folder.glob("upload-*")) - wanted:
            shutil.rmtree(folder, ignore_errors=True)

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _prune(self, in_use: set[str]) -> None:
        spare = {file: file.stat() for file in self._folder.glob("*.json") if file.stem not in in_use}
        size = 0
        for count, file in enumerate(sorted(spare, key=lambda file: -spare[file].st_mtime_ns)):
            size += spare[file].st_size
            if size > _MOST_BYTES or count >= _MOST_VERSIONS:
                file.unlink()

    def _make(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot keep the import in {self._folder}: {error.strerror}.") from error


@lru_cache(maxsize=16)
def _read(file: Path) -> Draft:
    return records.load(Draft, json.loads(file.read_bytes()))
