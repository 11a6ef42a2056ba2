"""An open campaign. Each action is one transaction that stores the state it led to, and its log lines."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.state import State
from gmkit.campaign.storage import database, opening, recovery, tables
from gmkit.campaign.storage.backups import MOST_ACTIONS_BETWEEN, MOST_TIME_BETWEEN, Backups, Reason
from gmkit.campaign.storage.history import History, now
from gmkit.campaign.storage.history import LogLine as LogLine
from gmkit.errors import FileError, GmkitError
from gmkit.rules import Ruleset
from gmkit.text import slug

SUFFIX = ".gmkit"


class StaleError(GmkitError):
    """Another tab acted after the page that sent this command was drawn."""


class Campaign:
    """`state` is for reading; change it through `action`. `version` rises with every action, undo and redo.

    Only `refresh` and saving touch the file. All else is read from memory, and works on if the file fails.
    """

    def __init__(self, path: Path, history: History, *, read_only: bool) -> None:
        self.path = path
        self.backups = Backups(path)
        self.history = history
        self.state = self._state_of(history)
        self.version = history.version
        self.notices: list[str] = []
        """What had to be left out to open it."""
        self.file_notices: list[str] = []
        """The damage and replacements that this process has found. `backups.news` has those of every process."""
        self._read_only = read_only
        self._others_version = self.version
        self._has_news = False
        self._amendable = ("", 0)
        self._backed_up = self._mirrored = History()
        self._backed_up_at = datetime.now()

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False, mend: bool = True) -> Campaign:
        """Unless it is only read, the file is upgraded, repaired and backed up as it needs.

        With `mend` the rules are loaded now too, and any that fail are left out.
        """
        # Read first: a backup that another process makes meanwhile would hold actions that the file seemed to lack.
        backed_up = () if read_only else Backups(path).newest_marks()
        history, notice = opening.open_history(path, read_only=read_only)
        campaign = cls(path, history, read_only=read_only)
        campaign.file_notices += filter(None, [notice])
        if history.marks[: len(backed_up)] != backed_up and (newest := campaign.backups.newest()):
            with suppress(FileError):  # the routine copy stays, since no newer one can be written either
                campaign.file_notices += filter(None, [opening.keep_replaced(path, newest[1])])
        campaign.back_up()
        if mend and not read_only and recovery.fault(campaign.state):
            # If another tab has been quicker, its mended state stands.
            with suppress(StaleError), campaign.action("Leave out rules that no longer load") as change:
                campaign.notices = recovery.recover(change.state)
                change.log(*campaign.notices)
        return campaign

    @classmethod
    def create(
        cls, path: Path, state: State, log: Sequence[LogLine] = (), settings: Mapping[str, Any] | None = None
    ) -> Campaign:
        systems.game(state.system)
        return cls.create_with(path, History().after("New campaign", state, log).with_settings(settings or {}))

    @classmethod
    def create_with(cls, path: Path, history: History) -> Campaign:
        """A new file, which appears whole or not at all."""
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise FileError(f"{path} exists already.")
        backups = Backups(path)
        earlier = backups.newest()
        tables.write_file(path, history)
        if earlier:  # a campaign that had this path before stays among the backups, and is no news
            with suppress(FileError):
                backups.keep(earlier[1], Reason.REPLACED)
        return cls.open(path)

    def close(self) -> None:
        self.back_up()

    def __enter__(self) -> Campaign:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def rules(self) -> Ruleset:
        return self.state.ruleset()

    def refresh(self) -> bool:
        """Catch up with the file; true if another has written anything, settings included. Cheap enough to poll."""
        with self._backed_up_on_failure():
            with database.transaction(self.path) as db:
                same_file = self._catch_up(db)
            if not same_file:
                self._follow_replacement()
        news, self._has_news = self._has_news, False
        return news

    @contextmanager
    def action(self, label: str, seen: int | None = None, *, amends: str = "") -> Iterator[Change]:
        """One undoable action. `seen` is the version that the page showed. One that changes nothing is dropped.

        If the last thing done was this object's own action with the same `amends`, this one takes its place: it
        starts from the state before that one, and the two are one step of undo.
        """
        with self._acting(seen) as db:
            amending = bool(amends) and self._amendable == (amends, self.version)
            before = self._state_of(self.history.moved(-1)) if amending else self.state
            change = Change(label, _through_json(before))
            yield change
            change.finish()
            change.state = _through_json(change.state)  # what could not be read back is never saved
            change.state.ruleset()  # refuses switches and packs that do not go together
            if change.state == self.state and not change.lines:
                return
            store = self.history.amended if amending else self.history.after
            history = store(change.label, change.state, [LogLine(now(), text) for text in change.lines])
            tables.write(db, history, self.history)
        self.history, self.state, self.version = history, change.state, self.version + 1
        self._amendable = (amends, self.version)

    def note(self, text: str) -> None:
        """Add a line to the log, as part of the last action that stands. It is no step of undo, and Redo is kept."""
        with self._writing() as db:
            history = self.history.noted(LogLine(now(), text))
            tables.write(db, history, self.history)
        self.history, self.version = history, self.version + 1

    def undo(self, seen: int | None = None) -> str:
        """Returns the label of what was undone, or "" if there was nothing."""
        return self._move(-1, seen)

    def redo(self, seen: int | None = None) -> str:
        return self._move(1, seen)

    def undo_label(self) -> str:
        return self.history.label(self.history.position) if self.history.position > 1 else ""

    def redo_label(self) -> str:
        return self.history.label(self.history.position + 1)

    def log(self, last: int = -1) -> list[LogLine]:
        """The lines of the actions that stand, oldest first."""
        return self.history.log(last)

    def setting(self, key: str, default: Any = None) -> Any:
        """A saved value that is not undoable: pins, form values, the theme."""
        return json.loads(self.history.settings[key]) if key in self.history.settings else default

    def settings(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self.history.settings.items()}

    def save_settings(self, values: dict[str, Any]) -> None:
        with self._writing() as db:
            history = self.history.with_settings(values)
            tables.write(db, history, self.history)
        self.history = history

    def back_up(self) -> None:
        """One that cannot be written must not stop the game."""
        if not self._read_only and self.history is not self._backed_up:
            with suppress(FileError):
                self.back_up_now()

    def back_up_now(self) -> None:
        """From memory, unless the newest backup has it all."""
        self._backed_up, self._backed_up_at = self.history, datetime.now()
        if not self.backups.is_current(self.history):
            self.backups.keep(self.history)

    def mirror(self) -> None:
        """Cheap enough for every second, so that little is lost even if gmkit is ended with no chance to back up."""
        if self.history is not self._mirrored:
            mirrored, self._mirrored = self._mirrored, self.history
            with suppress(FileError):
                self.backups.mirror(self.history, mirrored)

    def back_up_if_due(self) -> None:
        many = self.history.version - self._backed_up.version >= MOST_ACTIONS_BETWEEN
        if many or abs(datetime.now() - self._backed_up_at) >= MOST_TIME_BETWEEN:
            self.back_up()

    @contextmanager
    def _acting(self, seen: int | None) -> Iterator[sqlite3.Connection]:
        shown = self.version if seen is None else seen
        with self._writing() as db:
            if shown < self._others_version:
                raise StaleError(
                    "Another tab or program has just changed the campaign. Check the page, then do that again."
                )
            yield db

    def _move(self, by: int, seen: int | None) -> str:
        with self._acting(seen) as db:
            label = self.undo_label() if by < 0 else self.redo_label()
            if not label:
                return ""
            history = self.history.moved(by)
            state = self._state_of(history)
            if reason := recovery.fault(state):
                raise FileError(f"The campaign cannot be taken to before or after '{label}'. {reason}")
            tables.write(db, history, self.history)
        self.history, self.state, self.version = history, state, self.version + 1
        return label

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction in which memory and the file agree."""
        if self._read_only:
            raise FileError(f"{self.path} was opened only to be read.")
        with self._backed_up_on_failure():
            for _ in range(2):
                database.check_writable(self.path)
                with database.transaction(self.path, write=True) as db:
                    if self._catch_up(db):
                        yield db
                        return
                self._follow_replacement()
        raise FileError(f"Cannot save {self.path}: another program keeps replacing it. Nothing was changed.")

    @contextmanager
    def _backed_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except FileError:
            self.back_up()  # memory may now hold the only sound copy
            raise

    def _catch_up(self, db: sqlite3.Connection) -> bool:
        """False if the file is not the one that memory came from."""
        if database.pragma(db, "user_version") != database.FORMAT:
            return False
        tables.check_length(db, self.path)
        if tables.read_head(db).stamp == self.history.stamp:
            return True
        if not tables.holds(db, self.history):
            return False
        self._take(tables.read(db, self.history))
        return True

    def _follow_replacement(self) -> None:
        # No repair: a sync client may be halfway through writing it.
        theirs = opening.open_history(self.path, read_only=self._read_only, repair=False).history
        if not self._read_only and not theirs.continues(self.history):
            self.file_notices += filter(None, [opening.keep_replaced(self.path, self.history)])
        self._take(theirs)
        self.back_up()

    def _take(self, history: History) -> None:
        if history.marks != self.history.marks:
            self.state = self._state_of(history)
            # A copy from elsewhere can have fewer versions, yet pages tell new from old by this number.
            self.version += max(1, history.version - self.history.version)
            self._others_version = self.version
        self.history, self._has_news = history, True

    def _state_of(self, history: History) -> State:
        try:
            return history.state()
        except (KeyError, ValueError) as error:
            raise FileError(f"Cannot read {self.path}: it is damaged ({error}).") from error


def _through_json(state: State) -> State:
    return replace(records.copy_of(replace(state, packs={})), packs=dict(state.packs))


def free_path(folder: Path, name: str) -> Path:
    """A file name for a new campaign that no other has."""
    stem = slug(name)[:60] or "campaign"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())
