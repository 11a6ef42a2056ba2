"""The campaign file's SQLite format, and the opening of it. A file that is refused is never written to."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmkit.errors import FileError

FORMAT = 1
APPLICATION_ID = 0x474D4B54  # "GMKT"
_SQLITE_HEADER = b"SQLite format 3\0"

# The rollback journal, not WAL: at rest a campaign is then one whole file, safe to copy or sync.
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY, at TEXT NOT NULL, label TEXT NOT NULL, state BLOB NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, action INTEGER NOT NULL, line TEXT NOT NULL)",
    "CREATE INDEX log_by_action ON log (action)",
    "CREATE TABLE packs (digest TEXT PRIMARY KEY, toml TEXT NOT NULL)",
    "CREATE TABLE head (action INTEGER NOT NULL, version INTEGER NOT NULL)",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)

_REASONS = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_READONLY_DBMOVED": "another program has replaced it. Reload the page to play on with that copy",
    "SQLITE_BUSY": "another program has it locked",
    "SQLITE_CORRUPT": "it is damaged",
    "SQLITE_NOTADB": "it is not a campaign",
    "SQLITE_CANTOPEN": "it or its folder cannot be opened",
    "SQLITE_IOERR": "the disk is full or failing",
}


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        reason = _REASONS.get(code) or _REASONS.get("_".join(code.split("_")[:2]), str(error))
        raise FileError(f"Cannot {doing} {path}: {reason}. Nothing was changed.") from error


def connect(path: Path, *, read_only: bool) -> sqlite3.Connection:
    """Open an existing campaign."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise FileError(f"Cannot open the campaign {path}: {error.strerror}.") from error
    if not header.startswith(_SQLITE_HEADER) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise FileError(f"{path} is not a gmkit campaign. It was left as it is.")
    version = int.from_bytes(header[60:64])
    if version > FORMAT:
        raise FileError(f"{path} has format {version}, from a newer gmkit. Upgrade gmkit to open it.")
    if not read_only:
        check_writable(path)
    with explained(path, "open"):
        # Even a reader opens it for writing where it may: only so can it roll back what a crash left half done.
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=3)
        connection.execute(f"PRAGMA query_only = {int(read_only)}")
    return connection


def check_writable(path: Path) -> None:
    if not path.exists():
        raise FileError(f"Cannot save: {path} has been moved or deleted. Put it back, or open it from its new place.")
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise FileError(f"{path} is read-only, so nothing could be saved. Make it writable, or open a copy.")


@contextmanager
def transaction(connection: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {mode}")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")
