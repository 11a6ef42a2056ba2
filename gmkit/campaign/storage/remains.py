"""The rows that can still be reached in a file that SQLite may refuse as a whole. The file itself is not touched."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gmkit.campaign.storage.database import SIGNS_OF_DAMAGE

MAGIC = b"SQLite format 3\0"
_PAGE_BYTES = 4096
# The header's fields that are the same in every campaign, by their offsets (sqlite.org/fileformat.html, 1.3).
_FIXED_FIELDS = {
    0: MAGIC + _PAGE_BYTES.to_bytes(2) + bytes([1, 1, 0, 64, 32, 32]),
    28: bytes(4),  # no count of pages: SQLite then takes the file's length
    44: (4).to_bytes(4),
    56: (1).to_bytes(4),
}
_MOST_MISSES = 200
"""After so many row ids in a row that give nothing, a table is taken to have ended."""


@contextmanager
def opened(data: bytes) -> Iterator[sqlite3.Connection]:
    """A copy with a sound header, filled up to whole pages."""
    patched = bytearray(data) + bytes(-len(data) % _PAGE_BYTES or _PAGE_BYTES)
    for offset, value in _FIXED_FIELDS.items():
        patched[offset : offset + len(value)] = value
    with TemporaryDirectory(prefix="gmkit-") as folder:
        copy = Path(folder, "remains")
        copy.write_bytes(patched)
        with closing(sqlite3.connect(copy)) as db:
            with suppress(*SIGNS_OF_DAMAGE):
                db.execute("PRAGMA writable_schema = ON")  # passes over a table whose definition is damaged
            yield db


def rows(db: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    """A damaged page ends a walk through the table, so the rows beyond it are then asked for one by one."""
    found: dict[int, tuple[Any, ...]] = {}
    with suppress(*SIGNS_OF_DAMAGE):
        for row_id, *row in db.execute(f"SELECT rowid, * FROM {table}"):
            found[row_id] = tuple(row)
        return list(found.values())
    row_id, misses = len(found), 0
    while misses < _MOST_MISSES:
        row_id, misses = row_id + 1, misses + 1
        with suppress(*SIGNS_OF_DAMAGE):
            if single := db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (row_id,)).fetchone():
                found[row_id], misses = single, 0
    return list(found.values())
