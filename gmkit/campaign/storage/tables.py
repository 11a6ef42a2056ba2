"""A history to and from the tables of format 2. Only what the other side lacks is read or written."""

import json
import os
import sqlite3
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gmkit.campaign.storage import database
from gmkit.campaign.storage.database import BadRowError
from gmkit.campaign.storage.history import Action, History, Piece
from gmkit.errors import FileError
from gmkit.files import replace_file

# The rollback journal, not WAL: at rest a campaign is then one whole file, safe to copy or sync.
SCHEMA = (
    "CREATE TABLE head (id INTEGER PRIMARY KEY, format, action, actions, version, stamp, checksum)",
    "CREATE TABLE marks (version INTEGER PRIMARY KEY, mark, checksum)",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY, version, at, label, log, state, checksum)",
    "CREATE INDEX actions_by_version ON actions (version)",
    "CREATE TABLE pieces (digest PRIMARY KEY, action, data, checksum)",
    "CREATE TABLE settings (key PRIMARY KEY, value, checksum)",
)
_NOTHING = History()


class Head(NamedTuple):
    id: int
    format: int
    action: int
    actions: int
    version: int
    stamp: str


def read_head(db: sqlite3.Connection) -> Head:
    for row in database.select(db, "head"):
        return Head(*row)
    raise BadRowError


def holds(db: sqlite3.Connection, history: History) -> bool:
    """True if the file has been through this history's last version."""
    found = list(database.select(db, "marks", "WHERE version = ?", history.version))
    return found == [(history.version, history.marks[-1])]


def read_marks(db: sqlite3.Connection, after: int = 0) -> tuple[str, ...]:
    return tuple(mark for _, mark in database.select(db, "marks", "WHERE version > ? ORDER BY version", after))


def read(db: sqlite3.Connection, known: History = _NOTHING) -> History:
    """The file's history, which must continue `known`."""
    head = read_head(db)
    marks = read_marks(db, after=known.version)
    shared = _shared_actions(db, known)
    actions = [Action(*row) for row in database.select(db, "actions", "WHERE id > ? ORDER BY id", shared)]
    pieces = {digest: piece for digest, piece in known.pieces.items() if piece.action <= shared}
    pieces |= {row[0]: Piece(*row) for row in database.select(db, "pieces", "WHERE action > ?", shared)}
    settings = dict(database.select(db, "settings"))
    history = History(
        (*known.actions[:shared], *actions), head.action, (*known.marks, *marks), pieces, settings, head.stamp
    )
    if (len(history.actions), history.version) != (head.actions, head.version):
        raise BadRowError
    return history


def _shared_actions(db: sqlite3.Connection, known: History) -> int:
    """How many of the first actions are the same in both."""
    query = "SELECT min(id) FROM actions INDEXED BY actions_by_version WHERE version > ?"
    (first_changed,) = db.execute(query, (known.version,)).fetchone()
    if not isinstance(first_changed, int):
        return len(known.actions)
    return min(first_changed - 1, len(known.actions))


def check_length(db: sqlite3.Connection, path: Path) -> None:
    """SQLite itself does not notice a cut within the last page."""
    with suppress(OSError):
        if path.stat().st_size % database.pragma(db, "page_size"):
            raise BadRowError


def check_structure(db: sqlite3.Connection) -> None:
    """Find the damage that leaves every row readable, but would spoil a later save."""
    statements = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
    if not statements.issuperset(SCHEMA) or database.pragma(db, "integrity_check(1)") != "ok":
        raise BadRowError
    if db.execute("SELECT 1 FROM pieces WHERE typeof(action) != 'integer' OR action < 1").fetchone():
        raise BadRowError  # `read` would not have come across this row


def write(db: sqlite3.Connection, history: History, stored: History = _NOTHING) -> None:
    """Bring a file that holds `stored` up to `history`."""
    if first := next((action.id for action in history.actions if action.version > stored.version), None):
        db.execute("DELETE FROM actions WHERE id >= ?", (first,))
        db.execute("DELETE FROM pieces WHERE action >= ?", (first,))
        database.insert(db, "actions", history.actions[first - 1 :])
        database.insert(db, "pieces", (piece for piece in history.pieces.values() if piece.action >= first))
    database.insert(db, "marks", enumerate(history.marks[stored.version :], stored.version + 1))
    database.insert(db, "settings", history.settings.items() - stored.settings.items())
    head = Head(1, database.FORMAT, history.position, len(history.actions), history.version, history.stamp)
    database.insert(db, "head", [head])


def write_file(path: Path, history: History) -> None:
    """A whole file, which takes the place of any other in one step or not at all."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with database.transaction(draft, write=True, create=True) as db:
            db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {database.FORMAT}")
            for statement in SCHEMA:
                db.execute(statement)
            write(db, history)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        replace_file(draft, target)
    except OSError as error:
        raise FileError(f"Cannot create {path}: {error.strerror}.") from error
    except FileError as error:
        raise FileError(str(error).replace(str(draft), str(path))) from error
    finally:
        with suppress(OSError):
            draft.unlink()


class Glance(NamedTuple):
    name: str
    """The campaign's."""
    label: str
    """Its last action's."""


def glance(path: Path) -> Glance | None:
    """What a list of files shows of one, in format 1 or 2, without reading it all. None if it cannot be read."""
    try:
        found = path.stat()
    except OSError:
        return None
    return _glance(path, (found.st_mtime_ns, found.st_size))


@lru_cache(maxsize=256)
def _glance(path: Path, _unchanged_while: tuple[int, int]) -> Glance | None:
    try:
        with database.transaction(path) as db:
            label, state = db.execute(
                "SELECT label, state FROM actions WHERE id IN (SELECT action FROM head)"
            ).fetchone()
        return Glance(str(json.loads(zlib.decompress(state))["name"]), str(label))
    except (FileError, TypeError, ValueError, KeyError, zlib.error):
        return None
