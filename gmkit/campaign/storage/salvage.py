"""The most that can be made of a damaged file and its newest backup together."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gmkit.campaign.storage import database, remains
from gmkit.campaign.storage.history import Action, History, LogLine, Piece
from gmkit.campaign.storage.tables import Head


class Salvaged(NamedTuple):
    history: History
    from_backup: bool
    """True if nothing in the file was both sound and newer than the backup."""
    complete: bool
    """True if it certainly stands where the file stood."""


def salvage(data: bytes, backup: History | None) -> Salvaged | None:
    """None if there is no state at all to open."""
    with remains.opened(data) as db:
        head = next((Head(*row) for row in _sound_rows(db, "head")), None)
        marks = dict(_sound_rows(db, "marks"))
        actions = {row[0]: Action(*row) for row in _sound_rows(db, "actions")}
        pieces = {row[0]: Piece(*row) for row in _sound_rows(db, "pieces")}
        settings = dict(_sound_rows(db, "settings"))
    if backup and any(marks.get(version, mark) != mark for version, mark in enumerate(backup.marks, 1)):
        # The backup went another way than this file, so the two cannot be mixed.
        return salvage(data, None) or Salvaged(backup, from_backup=True, complete=False)
    wanted = head.action if head else max(actions, default=0)
    head_is_sound = head is not None and wanted in actions
    if backup:
        marks = dict(enumerate(backup.marks, 1)) | marks
        pieces, settings = {**backup.pieces, **pieces}, {**backup.settings, **settings}
        actions = _older_actions(backup, actions) | actions
    history, reached = _rebuilt([actions[key] for key in sorted(actions)], History(pieces=pieces), wanted)
    complete = head_is_sound and reached is not None and reached.id == wanted
    newest = reached.version if reached else 0
    if head and complete:
        newest = head.version
    if backup and backup.version >= newest:
        history = replace(backup, settings=settings)
        return Salvaged(history, from_backup=True, complete=bool(head and backup.version >= head.version))
    if not reached:
        return None
    # Every action counts as stored by one new version, so that a page which is still open reads them all again.
    known_marks = tuple(marks.get(version, "lost") for version in range(1, newest + 1))
    renewed = tuple(action._replace(version=newest + 1) for action in history.actions)
    history = replace(history, actions=renewed, marks=known_marks, settings=settings).moved(0)
    return Salvaged(history, from_backup=False, complete=complete)


def _sound_rows(db: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    sound = []
    for row in remains.rows(db, table):
        with suppress(database.BadRowError):
            sound.append(database.checked(row))
    return sound


def _older_actions(backup: History, actions: dict[int, Action]) -> dict[int, Action]:
    """The backup's actions up to the first one that the file is seen to have undone and replaced."""
    older = {}
    for action in backup.actions:
        if actions.get(action.id, action).state != action.state:
            break
        older[action.id] = action
    return older


def _rebuilt(actions: list[Action], source: History, wanted: int) -> tuple[History, Action | None]:
    """A history of the states that can be read, standing at the last of them up to `wanted`; and that action."""
    history, position, reached = History(), 0, None
    lines: list[LogLine] = []
    for action in actions:
        lines += action.lines()
        with suppress(KeyError, ValueError):
            history, lines = history.after(action.label, source.state(action), lines, action.at), []
            if action.id <= wanted:
                position, reached = history.position, action
    return replace(history, position=position), reached
