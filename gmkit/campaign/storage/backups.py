"""Dated copies of one campaign file, in the user's data folder. Each is itself a campaign file."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gmkit.campaign.storage import database, tables
from gmkit.campaign.storage.history import History
from gmkit.errors import FileError
from gmkit.files import data_folder, write_whole
from gmkit.text import slug

MOST_ACTIONS_BETWEEN = 20
MOST_TIME_BETWEEN = timedelta(minutes=5)
_NEWEST_KEPT = 4
_DAYS_KEPT = 4
_TIME = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(r"(\d+)_([\d_-]{19})_([a-z-]+)\.gmkit")


class Reason(StrEnum):
    """Only routine copies are ever deleted."""

    ROUTINE = "routine"
    UPGRADE = "before-upgrade"
    REPLACED = "replaced"
    DAMAGED = "damaged"


class Backup(NamedTuple):
    number: int
    """Gives the order, which a clock that is put back would not."""
    at: datetime
    reason: Reason
    path: Path


class Backups:
    """They go by the file's path, which is all that is sure to be left of a damaged campaign."""

    def __init__(self, campaign: Path) -> None:
        campaign = campaign.resolve()
        place = sha256(os.fsencode(os.path.normcase(campaign))).hexdigest()[:8]
        name = f"{slug(campaign.stem)[:40] or 'campaign'}-{place}"
        # The second serves where the data folder cannot be written to.
        self._folders = (data_folder() / "backups" / name, campaign.parent / "gmkit-backups" / name)
        self._mirror = self._folders[0] / "mirror.gmkit"

    def listed(self, *reasons: Reason) -> list[Backup]:
        """The newest first."""
        found: list[Backup] = []
        for folder in self._folders:
            with suppress(OSError):
                found += filter(None, map(_backup, folder.iterdir()))
        return sorted((backup for backup in found if not reasons or backup.reason in reasons), reverse=True)

    def keep(self, history: History, reason: Reason = Reason.ROUTINE) -> Path:
        path = self._write(reason, lambda path: tables.write_file(path, history))
        self._thin_out()
        return path

    def keep_bytes(self, data: bytes, reason: Reason) -> Path:
        return self._write(reason, lambda path: write_whole(path, data))

    def is_current(self, history: History) -> bool:
        """True if the newest routine copy is this history, or a later version of it."""
        for backup in self.listed(Reason.ROUTINE)[:1]:
            with suppress(FileError), database.transaction(backup.path) as db:
                head = tables.read_head(db)
                return tables.holds(db, history) and (head.version > history.version or head.stamp == history.stamp)
        return False

    def is_kept_as_replaced(self, history: History) -> bool:
        for backup in self.listed(Reason.REPLACED):
            with suppress(FileError), database.transaction(backup.path) as db:
                if tables.holds(db, history):
                    return True
        return False

    def mirror(self, history: History, mirrored: History) -> None:
        """Keep one more copy right up to date. While it holds `mirrored`, only what is new is written."""
        if os.path.exists(self._mirror):
            with suppress(FileError), database.transaction(self._mirror, write=True) as db:
                stamp = tables.read_head(db).stamp
                if stamp == history.stamp:
                    return
                if stamp == mirrored.stamp and history.continues(mirrored):
                    tables.write(db, history, mirrored)
                    return
        tables.write_file(self._mirror, history)

    def newest(self) -> tuple[datetime, History] | None:
        """The newest copy that is sound, and when it was made."""
        for path in self._newest_first():
            with suppress(FileError, OSError), database.transaction(path) as db:
                if tables.read_head(db).format == database.FORMAT:  # a newer gmkit may have been here
                    return datetime.fromtimestamp(path.stat().st_mtime), tables.read(db)
        return None

    def newest_marks(self) -> tuple[str, ...]:
        """Enough to tell whether a file continues the newest copy, and far quicker to read."""
        return next(filter(None, map(_marks, self._newest_first())), ())

    def _newest_first(self) -> list[Path]:
        """The mirror is behind if the campaign has since been changed without the dashboard."""
        routine = [backup.path for backup in self.listed(Reason.ROUTINE)]
        last = _marks(routine[0]) if routine else ()
        return [self._mirror, *routine] if _marks(self._mirror)[: len(last)] == last else routine

    def news(self) -> list[str]:
        """What has happened to the file that the GM has not yet dismissed. Any process may have noticed it."""
        lines = []
        for folder in self._folders:
            with suppress(OSError):
                lines += (folder / "news.txt").read_text("utf-8", "replace").splitlines()
        return list(dict.fromkeys(lines))

    def add_news(self, text: str) -> None:
        for folder in self._folders:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                with (folder / "news.txt").open("a", encoding="utf-8", errors="replace") as file:
                    print(text, file=file)
                return

    def dismiss_news(self) -> None:
        for folder in self._folders:
            with suppress(OSError):
                (folder / "news.txt").unlink()

    def _write(self, reason: Reason, write: Callable[[Path], None]) -> Path:
        number = max((backup.number for backup in self.listed()), default=0) + 1
        name = f"{number:04}_{datetime.now():{_TIME}}_{reason}.gmkit"
        for folder in self._folders:
            with suppress(OSError, FileError):
                folder.mkdir(parents=True, exist_ok=True)
                write(folder / name)
                return folder / name
        raise FileError(f"Cannot write a backup to {self._folders[0]}: it is read-only, or the disk is full.")

    def _thin_out(self) -> None:
        """Keep the newest few, and the last one of each of a few days before those."""
        routine = self.listed(Reason.ROUTINE)
        days = {backup.at.date() for backup in routine[:_NEWEST_KEPT]}
        most_days = len(days) + _DAYS_KEPT
        for backup in routine[_NEWEST_KEPT:]:
            if backup.at.date() in days or len(days) >= most_days:
                with suppress(OSError):
                    backup.path.unlink()
            days.add(backup.at.date())


def _marks(path: Path) -> tuple[str, ...]:
    with suppress(FileError), database.transaction(path) as db:
        return tables.read_marks(db)
    return ()


def _backup(path: Path) -> Backup | None:
    if named := _NAME.fullmatch(path.name):
        with suppress(ValueError):
            return Backup(int(named[1]), datetime.strptime(named[2], _TIME), Reason(named[3]), path)
    return None
