"""Connections to a campaign's SQLite file, and rows that carry their own checksum.

A connection lasts for one transaction. Between two of them gmkit holds neither the file nor a cache of it, so a sync
client may replace it, on Windows too, and the next transaction sees the new one.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from gmkit.errors import FileError

FORMAT = 2
APPLICATION_ID = 0x474D4B54  # "GMKT"
_LOCK_SECONDS = 3

_REASONS = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_READONLY_DBMOVED": "another program has just replaced it",
    "SQLITE_BUSY": "another program has it locked",
    "SQLITE_LOCKED": "another program has it locked",
    "SQLITE_PERM": "it may not be opened",
    "SQLITE_CANTOPEN": "it or its folder cannot be opened",
    "SQLITE_IOERR": "the disk is full or failing",
}


class DamagedError(FileError):
    """The file can be reached, but does not hold what gmkit wrote."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"Cannot use {path}: it is damaged. Reload the page, and gmkit mends it.")


class BadRowError(Exception):
    """A row is missing, or does not match its checksum."""


# Damage to a table's name or text reaches Python as a decoding error, and damage to a length as a lack of memory.
SIGNS_OF_DAMAGE = (sqlite3.Error, BadRowError, UnicodeDecodeError, MemoryError)


def address(path: PurePath) -> str:
    """SQLite's address for an absolute path. It refuses a host, so a network share becomes `file:////nas/share`."""
    text = path.as_posix()
    if not text.startswith("/"):
        text = f"/{text}"
    return f"file://{quote(os.fsencode(text), safe='/:')}"


@contextmanager
def transaction(path: Path, *, write: bool = False, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Committed if the block ends well. SQLite's errors become ones that name the file and the cause."""
    # Even a reader opens it for writing where it may: only so can it roll back what a crash left half done.
    target = f"{address(path.absolute())}?mode={'rwc' if create else 'rw'}"
    try:
        with closing(sqlite3.connect(target, uri=True, isolation_level=None, timeout=_LOCK_SECONDS)) as db:
            if create:
                db.execute("PRAGMA auto_vacuum = FULL")  # the file shrinks when rows are deleted
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except SIGNS_OF_DAMAGE as error:
        code = getattr(error, "sqlite_errorname", "")
        reason = _REASONS.get(code) or _REASONS.get("_".join(code.split("_")[:2]))
        if not create and not os.path.exists(path):
            raise FileError(_gone(path)) from error
        if reason is None:
            raise DamagedError(path) from error
        raise FileError(f"Cannot {'save' if write else 'read'} {path}: {reason}. Nothing was changed.") from error


def check_writable(path: Path) -> None:
    if not os.path.exists(path):  # Path.exists would fail on a folder that can no longer be read
        raise FileError(_gone(path))
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise FileError(f"{path} is read-only, so nothing could be saved. Make it writable, or open a copy.")


def _gone(path: Path) -> str:
    return f"Cannot save: {path} has been moved or deleted. Put it back, or open it from its new place."


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Each row gets its checksum as a last column, and takes the place of one with the same key."""
    for row in rows:
        db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({'?, ' * len(row)}?)", (*row, _checksum(row)))


def select(db: sqlite3.Connection, table: str, clause: str = "", *values: object) -> Iterator[tuple[Any, ...]]:
    for row in db.execute(f"SELECT * FROM {table} {clause}", values).fetchall():
        yield checked(row)


def checked(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """The row without its checksum."""
    if row[-1] != _checksum(row[:-1]):
        raise BadRowError
    return row[:-1]


def _checksum(row: Sequence[object]) -> int:
    total = 0
    for value in row:
        total = zlib.crc32(value if isinstance(value, bytes) else json.dumps(value).encode() + b",", total)
    return total
