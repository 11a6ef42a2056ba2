"""Reads a file of format 1 into a history: every state, the log and the settings."""

import json
import sqlite3
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from gmkit.campaign import records
from gmkit.campaign.state import State
from gmkit.campaign.storage import format_1, remains
from gmkit.campaign.storage.history import History, LogLine

_UNREADABLE = (TypeError, ValueError, KeyError, AttributeError, zlib.error)


class Migrated(NamedTuple):
    history: History
    """Without actions if none could be read."""
    damaged: bool


def migrate(data: bytes) -> Migrated:
    """Format 1 has no checksums but zlib's and the packs' digests; what fails those is left out.

    Raises ValueError for a sound state that does not fit today's records.
    """
    with remains.opened(data) as db:
        actions = [row for row in remains.rows(db, "actions") if len(row) == 4 and isinstance(row[0], int)]
        heads = [row[0] for row in remains.rows(db, "head") if isinstance(row[0], int)]
        packs, log, settings = _packs(db), _log(db), _settings(db)
    head = heads[0] if heads else max((row[0] for row in actions), default=0)
    history, position = History(), 0
    lines: list[LogLine] = []
    for action_id, at, label, blob in actions:
        lines += log[action_id]
        if (stored := _stored_state(blob, packs)) is not None:
            state = records.load(State, format_1.upgrade_state(stored))
            history, lines = history.after(str(label), state, lines, str(at)), []
            if action_id <= head:
                position = history.position
    history = history.with_settings(format_1.upgrade_settings(settings))
    damaged = not heads or len(history.actions) < max(head, len(actions))
    # The marks come from the old file, so that two laptops which upgrade the same one do not take it for two.
    origin = sha256(data).hexdigest()[:16]
    return Migrated(replace(history, position=position or 1, marks=(origin,) * history.version), damaged)


def _stored_state(blob: Any, packs: dict[str, str]) -> dict[str, Any] | None:
    try:
        state: dict[str, Any] = json.loads(zlib.decompress(blob))
        state["packs"] = {name: packs[digest] for name, digest in state["packs"].items()}
    except _UNREADABLE:
        return None
    return state


def _packs(db: sqlite3.Connection) -> dict[str, str]:
    texts = [row[-1] for row in remains.rows(db, "packs") if isinstance(row[-1], str)]
    return {sha256(text.encode()).hexdigest(): text for text in texts}


def _log(db: sqlite3.Connection) -> dict[int, list[LogLine]]:
    lines = defaultdict(list)
    for row in remains.rows(db, "log"):
        with suppress(*_UNREADABLE):
            _, action_id, line = row
            lines[action_id].append(records.load(LogLine, json.loads(line)))
    return lines


def _settings(db: sqlite3.Connection) -> dict[str, Any]:
    settings = {}
    for row in remains.rows(db, "settings"):
        with suppress(*_UNREADABLE):
            key, value = row
            settings[str(key)] = json.loads(value)
    return settings
