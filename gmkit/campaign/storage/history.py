"""All that a campaign file holds. An open campaign keeps it in memory, and so can outlive its file."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from gmkit.campaign import records
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage import pieces


class LogLine(NamedTuple):
    at: str
    text: str


class Action(NamedTuple):
    id: int
    """Its place in the undo history, from 1."""
    version: int
    """The version that last stored it."""
    at: str
    label: str
    log: str
    """Its log lines, as JSON."""
    state: bytes
    """The state that it led to, as compressed JSON in which each pack is a digest."""

    def lines(self) -> list[LogLine]:
        return [LogLine(*line) for line in json.loads(self.log)]


class Piece(NamedTuple):
    digest: str
    action: int
    """The first action that needed it. The piece is freed when that action is dropped."""
    data: bytes


@dataclass(frozen=True)
class History:
    """Never changed in place, so that a failed save leaves the old one standing."""

    actions: tuple[Action, ...] = ()
    position: int = 0
    """The id of the last action that stands. Those after it can be redone."""
    marks: tuple[str, ...] = ()
    """A random word for each version. Two copies that have gone separate ways differ in their marks from there on."""
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    """Each value as JSON."""
    stamp: str = ""
    """A random word that changes with every save, of settings too."""

    @property
    def version(self) -> int:
        """Rises with every action, undo and redo."""
        return len(self.marks)

    def continues(self, earlier: History) -> bool:
        """True if every version of `earlier` is one of this history's own."""
        return self.marks[: earlier.version] == earlier.marks

    def after(self, label: str, state: State, log: Iterable[LogLine], at: str = "") -> History:
        """With one more action, in place of any that could have been redone."""
        action_id = self.position + 1
        kept = {digest: piece for digest, piece in self.pieces.items() if piece.action < action_id}

        def stored(text: str) -> str:
            listing, parts = pieces.cut(text)
            for digest, data in parts.items():
                if digest not in kept:
                    kept[digest] = Piece(digest, action_id, zlib.compress(data))
            return listing

        packs = {name: stored(text) for name, text in state.packs.items()}
        set_aside = {name: stored(text) for name, text in state.set_aside.items()}
        blob = zlib.compress(records.dump(replace(state, packs=packs, set_aside=set_aside)).encode())
        action = Action(action_id, self.version + 1, at or now(), label, json.dumps(list(log)), blob)
        return replace(self.moved(1), actions=(*self.actions[: self.position], action), pieces=kept)

    def amended(self, label: str, state: State, log: Iterable[LogLine]) -> History:
        """With this action in place of the last one that stands."""
        return replace(self, position=self.position - 1).after(label, state, log)

    def noted(self, line: LogLine) -> History:
        """With one more log line in the last action that stands."""
        last = self.actions[self.position - 1]
        last = last._replace(version=self.version + 1, log=json.dumps([*last.lines(), line]))
        actions = (*self.actions[: self.position - 1], last, *self.actions[self.position :])
        return replace(self.moved(0), actions=actions)

    def moved(self, by: int) -> History:
        mark = _random_word()
        return replace(self, position=self.position + by, marks=(*self.marks, mark), stamp=mark)

    def with_settings(self, values: Mapping[str, Any]) -> History:
        texts = {key: json.dumps(value) for key, value in values.items()}
        return replace(self, settings={**self.settings, **texts}, stamp=_random_word())

    def state(self, action: Action | None = None) -> State:
        """After that action, or as things stand. Raises KeyError for a missing piece, or ValueError."""
        action = action or self.actions[self.position - 1]
        state = records.load(State, json.loads(zlib.decompress(action.state)))
        state.packs = {name: self._pack(digest) for name, digest in state.packs.items()}
        state.set_aside = {name: self._pack(digest) for name, digest in state.set_aside.items()}
        state.games.setdefault(state.system, GameState())
        return state

    def _pack(self, listing: str) -> str:
        return pieces.join(listing, lambda digest: zlib.decompress(self.pieces[digest].data))

    def label(self, action_id: int) -> str:
        return self.actions[action_id - 1].label if 1 <= action_id <= len(self.actions) else ""

    def log(self, last: int = -1) -> list[LogLine]:
        """The lines of the actions that stand, oldest first: all, or the last so many."""
        newest_first: list[LogLine] = []
        for action in reversed(self.actions[: self.position]):
            newest_first += reversed(action.lines())
            if 0 <= last <= len(newest_first):
                return newest_first[:last][::-1]
        return newest_first[::-1]


def now() -> str:
    return datetime.now().isoformat(" ", "seconds")


def _random_word() -> str:
    return os.urandom(8).hex()
