"""From a file to its history: upgraded if it is old, and mended if it is damaged.

A file is only ever rewritten after a copy has been put among its backups, and one that is refused is never written to.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gmkit.campaign.storage import database, migration, remains, tables
from gmkit.campaign.storage.backups import Backups, Reason
from gmkit.campaign.storage.database import APPLICATION_ID, FORMAT, DamagedError
from gmkit.campaign.storage.history import History
from gmkit.campaign.storage.salvage import salvage
from gmkit.errors import FileError

_HEADER_BYTES = 100
_MOST_FLIPPED_BITS = 4
"""A signature that is this close to a campaign's is a damaged campaign's, and not another program's."""


class Opened(NamedTuple):
    history: History
    notice: str = ""
    """What the GM must be told."""


def open_history(path: Path, *, read_only: bool, repair: bool = True) -> Opened:
    header = _read(path, _HEADER_BYTES)
    _refuse_others(path, header)
    if not read_only:
        database.check_writable(path)
    if _format(header) == 1:
        return _upgrade(path, read_only)
    try:
        return Opened(_read_whole(path, header))
    except DamagedError:
        if not repair:
            raise
    return _repair(path, read_only)


def keep_replaced(path: Path, ours: History) -> str:
    """Keep a history whose file another program has replaced. Returns what the GM must be told, if it is news."""
    backups = Backups(path)
    if backups.is_kept_as_replaced(ours):
        return ""
    notice = (
        f"Another program, such as a sync client, replaced {path.name} with a copy that lacks some of your actions. "
        f"That copy is open now. Yours, up to '{ours.label(ours.position)}', is under Backups in the Campaign view."
    )
    backups.keep(ours, Reason.REPLACED)  # first, since the notice must not promise a backup that has failed
    backups.add_news(notice)
    return notice


def _read(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileError(f"Cannot open the campaign {path}: {error.strerror}.") from error


def _format(header: bytes) -> int:
    return int.from_bytes(header[60:64])


def _flipped_bits(found: bytes, expected: bytes) -> int:
    return sum((one ^ other).bit_count() for one, other in zip(found, expected, strict=False))


def _refuse_others(path: Path, header: bytes) -> None:
    flipped = _flipped_bits(header[:16] + header[68:72], remains.MAGIC + APPLICATION_ID.to_bytes(4))
    wiped = not any(header)
    if (wiped or flipped > _MOST_FLIPPED_BITS) and not (wiped and Backups(path).listed(Reason.ROUTINE)):
        raise FileError(f"{path} is not a gmkit campaign. It was left as it is.")
    if _format(header) > FORMAT and not _format_is_flipped(path, _format(header)):
        raise FileError(f"{path} has format {_format(header)}, from a newer gmkit. Upgrade gmkit to open it.")


def _format_is_flipped(path: Path, found: int) -> bool:
    """The head repeats the format under a checksum. The very next format is believed in any case."""
    if found != FORMAT + 1 and (found ^ FORMAT).bit_count() == 1:
        with suppress(FileError), database.transaction(path) as db:
            return tables.read_head(db).format == FORMAT
    return False


def _read_whole(path: Path, header: bytes) -> History:
    with database.transaction(path) as db:
        signature = database.pragma(db, "application_id"), database.pragma(db, "user_version")
        if signature != (APPLICATION_ID, FORMAT) or header[18] != header[19]:  # the two name the kind of journal
            raise DamagedError(path)
        tables.check_length(db, path)
        tables.check_structure(db)
        return tables.read(db)


def _upgrade(path: Path, read_only: bool) -> Opened:
    with suppress(DamagedError), database.transaction(path) as db:
        database.pragma(db, "user_version")  # rolls back what a crash left half done
    data = _read(path)
    if _format(data) != 1:  # another process has been quicker
        return open_history(path, read_only=read_only)
    try:
        history, damaged = migration.migrate(data)
    except ValueError as error:
        raise FileError(f"Cannot upgrade {path}: {error}. It was left as it is.") from error
    if not history.actions:
        raise _beyond_repair(path)
    notice = f"{path.name} was damaged. {_stands_at(history)}" if damaged else ""
    return _rewrite(path, data, Reason.UPGRADE, Opened(history, notice), read_only)


def _repair(path: Path, read_only: bool) -> Opened:
    data = _read(path)
    newest = Backups(path).newest()
    salvaged = salvage(data, newest[1] if newest else None)
    if salvaged is None:
        raise _beyond_repair(path)
    outcome = _stands_at(salvaged.history)
    if salvaged.complete:
        outcome = "It has been mended, and stands where you left it."
    elif salvaged.from_backup and newest:
        label = salvaged.history.label(salvaged.history.position)
        outcome = f"It opened from the backup of {newest[0]:%Y-%m-%d %H:%M}, which ends with '{label}'."
    opened = Opened(salvaged.history, f"{path.name} was damaged. {outcome}")
    return _rewrite(path, data, Reason.DAMAGED, opened, read_only)


def _stands_at(history: History) -> str:
    action = history.actions[history.position - 1]
    return f"It opened at its newest good state, after '{action.label}' of {action.at[:16]}."


def _beyond_repair(path: Path) -> FileError:
    return FileError(f"Cannot open {path}: it is damaged, and gmkit has no backup of it. It was left as it is.")


def _rewrite(path: Path, old: bytes, reason: Reason, opened: Opened, read_only: bool) -> Opened:
    if read_only:
        return opened
    backups = Backups(path)
    kept = backups.keep_bytes(old, reason)
    tables.write_file(path, opened.history)
    if not opened.notice:
        return opened
    notice = f"{opened.notice} The damaged file is kept as {kept}."
    backups.add_news(notice)
    return opened._replace(notice=notice)
