"""The campaign file. Each action is one transaction that stores the state it led to, and its log lines."""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from gmkit import systems
from gmkit.campaign import database, records, recovery
from gmkit.campaign.state import GameState, State
from gmkit.errors import FileError, GmkitError
from gmkit.rules import Ruleset
from gmkit.text import slug

SUFFIX = ".gmkit"


class StaleError(GmkitError):
    """Another tab acted after the page that sent this command was drawn."""


class Change:
    """An action under way: change `state`, a copy that is kept only if the action ends well."""

    def __init__(self, label: str, state: State) -> None:
        self.label = label
        self.state = state
        self.lines: list[str] = []

    @property
    def game(self) -> GameState:
        return self.state.game

    @property
    def rules(self) -> Ruleset:
        return self.state.ruleset()

    def log(self, *lines: str) -> None:
        self.lines += filter(None, lines)


class LogLine(NamedTuple):
    at: str
    text: str


class Campaign:
    """`state` is for reading; change it through `action`. `version` rises with every action, undo and redo."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._db = connection
        self.version = -1
        self._position = 0
        self._others_version = -1
        self._data_version = -1
        self._packs: dict[str, str] = {}
        self.notices: list[str] = []
        """What had to be left out to open it."""
        self.state: State
        self.refresh()

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False, mend: bool = True) -> Campaign:
        """With `mend`, and unless it is only read, the rules are loaded now and any that fail are left out."""
        connection = database.connect(path, read_only=read_only)
        try:
            campaign = cls(path, connection)
            if mend and not read_only and recovery.fault(campaign.state):
                # If another tab has been quicker, its mended state stands.
                with suppress(StaleError), campaign.action("Leave out rules that no longer load") as change:
                    campaign.notices = recovery.recover(change.state)
                    change.log(*campaign.notices)
            return campaign
        except GmkitError:
            connection.close()
            raise

    @classmethod
    def create(cls, path: Path, state: State, log: Sequence[LogLine] = ()) -> Campaign:
        """A new file, which appears whole or not at all."""
        systems.game(state.system)
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise FileError(f"{path} exists already.")
        draft = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with (
                database.explained(path, "create"),
                closing(sqlite3.connect(draft, isolation_level=None)) as db,
                database.transaction(db),
            ):
                for statement in database.SCHEMA:
                    db.execute(statement)
                db.execute("INSERT INTO head VALUES (1, 1)")
                _insert(db, 1, "New campaign", state, log)
            draft.replace(path)
        except OSError as error:
            raise FileError(f"Cannot create {path}: {error.strerror}.") from error
        finally:
            if draft.exists():
                draft.unlink()
        return cls.open(path)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Campaign:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def rules(self) -> Ruleset:
        return self.state.ruleset()

    def refresh(self) -> bool:
        """Catch up with other tabs; true if one has written anything, settings included. Cheap enough to poll."""
        with database.explained(self.path, "read"), database.transaction(self._db, "DEFERRED"):
            return self._catch_up()

    @contextmanager
    def action(self, label: str, seen: int | None = None) -> Iterator[Change]:
        """One undoable action. `seen` is the version that the page showed. One that changes nothing is dropped."""
        with self._writing(seen):
            change = Change(label, _through_json(self.state))
            yield change
            change.state = _through_json(change.state)  # what could not be read back is never saved
            change.state.ruleset()  # refuses switches and packs that do not go together
            if change.state == self.state and not change.lines:
                return
            self._db.execute("DELETE FROM actions WHERE id > ?", (self._position,))
            self._db.execute("DELETE FROM log WHERE action > ?", (self._position,))
            _insert(
                self._db, self._position + 1, change.label, change.state, [LogLine(_now(), t) for t in change.lines]
            )
            self._db.execute("UPDATE head SET action = action + 1, version = version + 1")
        self.state, self._position, self.version = change.state, self._position + 1, self.version + 1

    def undo(self, seen: int | None = None) -> str:
        """Returns the label of what was undone, or "" if there was nothing."""
        return self._move(-1, seen)

    def redo(self, seen: int | None = None) -> str:
        return self._move(1, seen)

    def undo_label(self) -> str:
        return self._label(self._position) if self._position > 1 else ""

    def redo_label(self) -> str:
        return self._label(self._position + 1)

    def log(self, last: int = -1) -> list[LogLine]:
        """The lines of the actions that stand, oldest first."""
        query = "SELECT line FROM log WHERE action <= ? ORDER BY action DESC, id DESC LIMIT ?"
        return [LogLine(*json.loads(line)) for (line,) in reversed(self._read(query, self._position, last))]

    def setting(self, key: str, default: Any = None) -> Any:
        """A saved value that is not undoable: pins, form values, the theme."""
        found = self._read("SELECT value FROM settings WHERE key = ?", key)
        return json.loads(found[0][0]) if found else default

    def settings(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._read("SELECT key, value FROM settings")}

    def save_settings(self, values: dict[str, Any]) -> None:
        database.check_writable(self.path)
        with database.explained(self.path, "save"), database.transaction(self._db):
            rows = [(key, json.dumps(value)) for key, value in values.items()]
            self._db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def _read(self, query: str, *values: object) -> list[Any]:
        with database.explained(self.path, "read"):
            return self._db.execute(query, values).fetchall()

    def _label(self, position: int) -> str:
        found = self._read("SELECT label FROM actions WHERE id = ?", position)
        return found[0][0] if found else ""

    @contextmanager
    def _writing(self, seen: int | None) -> Iterator[None]:
        database.check_writable(self.path)
        with database.explained(self.path, "save"), database.transaction(self._db):
            shown = self.version if seen is None else seen
            if self._catch_up():
                self._data_version = -1  # so that the next refresh still reports the news
            if shown < self._others_version:
                raise StaleError("Another tab has just changed the campaign. Check the page, then do that again.")
            yield

    def _move(self, by: int, seen: int | None) -> str:
        with self._writing(seen):
            label = self.undo_label() if by < 0 else self.redo_label()
            if not label:
                return ""
            state = self._load(self._position + by)
            if reason := recovery.fault(state):
                raise FileError(f"The campaign cannot be taken to before or after '{label}'. {reason}")
            self._db.execute("UPDATE head SET action = action + ?, version = version + 1", (by,))
        self.state, self._position, self.version = state, self._position + by, self.version + 1
        return label

    def _catch_up(self) -> bool:
        head = self._db.execute("SELECT action, version FROM head").fetchone()
        (data_version,) = self._db.execute("PRAGMA data_version").fetchone()
        if data_version == self._data_version:
            return False
        if head is None:
            raise FileError(f"Cannot read {self.path}: it is damaged.")
        if head[1] != self.version:
            self.state = self._load(head[0])
            self._position, self.version = head
            self._others_version = self.version
        self._data_version = data_version
        return True

    def _load(self, position: int) -> State:
        try:
            (blob,) = self._db.execute("SELECT state FROM actions WHERE id = ?", (position,)).fetchone()
            state = records.load(State, json.loads(zlib.decompress(blob)))
            self._packs = {
                digest: self._packs.get(digest) or self._read("SELECT toml FROM packs WHERE digest = ?", digest)[0][0]
                for digest in state.packs.values()
            }
        except (TypeError, ValueError, IndexError, zlib.error) as error:
            raise FileError(f"Cannot read {self.path}: it is damaged ({error}).") from error
        state.packs = {name: self._packs[digest] for name, digest in state.packs.items()}
        state.games.setdefault(state.system, GameState())
        return state


def _through_json(state: State) -> State:
    return replace(records.copy_of(replace(state, packs={})), packs=dict(state.packs))


def free_path(folder: Path, name: str) -> Path:
    """A file name for a new campaign that no other has."""
    stem = slug(name)[:60] or "campaign"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def _insert(db: sqlite3.Connection, position: int, label: str, state: State, log: Sequence[LogLine]) -> None:
    """A pack can be large and seldom changes, so a state holds only its digest."""
    digests = {name: _digest(text) for name, text in state.packs.items()}
    for name, digest in digests.items():
        if not db.execute("SELECT 1 FROM packs WHERE digest = ?", (digest,)).fetchone():
            db.execute("INSERT INTO packs VALUES (?, ?)", (digest, state.packs[name]))
    blob = zlib.compress(records.dump(replace(state, packs=digests)).encode())
    db.execute("INSERT INTO actions VALUES (?, ?, ?, ?)", (position, _now(), label, blob))
    db.executemany("INSERT INTO log (action, line) VALUES (?, ?)", [(position, json.dumps(line)) for line in log])


@lru_cache(maxsize=64)
def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _now() -> str:
    return datetime.now().isoformat(" ", "seconds")
