"""Lookup that forgives typos, plurals, spelling and table slang, and says which rows matched."""

import re
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from gmkit.reference.entry import Entry, changed_by, is_unconfirmed
from gmkit.reference.wording import FILLER, SLANG, stems
from gmkit.text import plain

# What a word counts for, by where in an entry it stands.
_TITLE, _ALIAS, _ROW_NAME, _HEADING, _BODY = 1.0, 0.85, 0.7, 0.55, 0.3
_MOST_WORDS = 12
_MOST_MATCHES = 50
_KEEP_SHARE = 0.3
_FIGURE = re.compile(r"[+-]?[0-9]")


class Match(NamedTuple):
    entry: Entry
    rows: tuple[int, ...] = ()
    """The rows to highlight."""
    score: float = 0

    def document(self) -> dict[str, object]:
        """The JSON of `gmkit lookup`."""
        entry = self.entry
        body: dict[str, object] = {"steps": entry.steps} if entry.steps else {}
        if entry.rows or not entry.steps:
            body |= {"columns": entry.columns, "rows": entry.rows}
        cells = [(row, column, cell) for row, cells in enumerate(entry.rows) for column, cell in enumerate(cells)]
        return {
            "id": entry.id,
            "system": entry.system or None,
            "title": entry.title,
            **body,
            "notes": entry.notes,
            "subject": entry.subject,
            "rule": entry.rule,
            "credit": entry.credit,
            "matched_rows": self.rows,
            "unconfirmed": [[row, column] for row, column, cell in cells if is_unconfirmed(cell)],
            "changed": [[row, column, changed_by(cell)] for row, column, cell in cells if changed_by(cell)],
        }


class Index:
    """Built once for a set of entries; each search then compares the typed words with its vocabulary alone."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._places: dict[str, dict[int, float]] = {}
        for place, entry in enumerate(self.entries):
            body = [*entry.steps, *entry.notes, *(cell for row in entry.rows for cell in row[1:])]
            self._add(place, _BODY, [*body, entry.subject, entry.credit])
            self._add(place, _HEADING, entry.columns)
            self._add(place, _ROW_NAME, [row[0] for row in entry.rows])
            self._add(place, _ALIAS, [*entry.aliases, entry.id])
            self._add(place, _TITLE, [entry.title])
        self._vocabulary = list(self._places)

    def _add(self, place: int, weight: float, texts: Sequence[str]) -> None:
        for word in stems(" ".join(texts)):
            self._places.setdefault(word, {})[place] = weight

    def search(self, text: str) -> list[Match]:
        """Entries that hold the most of the words, best first."""
        typed = list(dict.fromkeys(stems(text)))[:_MOST_WORDS]
        words = [word for word in typed if word not in FILLER] or typed
        readings = [self._readings(word, words) for word in words]
        found: dict[int, list[float]] = {}
        for reading in readings:
            best: dict[int, float] = {}
            for word, likeness in reading.items():
                for place, weight in self._places[word].items():
                    best[place] = max(best.get(place, 0), weight * likeness)
            rarity = log(4 + len(self.entries) / (len(best) or 1))
            for place, value in best.items():
                found.setdefault(place, []).append(value * rarity)
        scores = {
            place: sum(values) * (len(values) / len(words)) ** 2 * self._fit(self.entries[place], text, readings)
            for place, values in found.items()
            if len(values) * 2 >= len(words)
        }
        least = max(scores.values(), default=0) * _KEEP_SHARE
        matches = []
        for place, score in sorted(scores.items(), key=lambda item: (-item[1], item[0]))[:_MOST_MATCHES]:
            if score >= least:
                rows, together = _best_rows(self.entries[place], readings)
                matches.append((-score * (1.2 if together else 1), place, rows))
        return [Match(self.entries[place], rows, -score) for score, place, rows in sorted(matches)]

    def _readings(self, word: str, words: list[str]) -> dict[str, float]:
        """The words of the index that a typed word may mean, each with how likely."""
        found: dict[str, float] = {}
        known = word in self._places
        if len(word) >= 4 and not _FIGURE.match(word):
            most = 1 if known or len(word) < 7 else 2
            for other, edits, _ in extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=most, limit=12):
                if not known or len(word) > 5:
                    found[other] = (0.45 if known else 0.95) - 0.12 * edits
        for other in self._vocabulary if not _FIGURE.match(word) else ():
            if other.startswith(word):
                found[other] = max(found.get(other, 0), (0.35 if known else 0.6) + 0.35 * len(word) / len(other))
            elif not known and len(other) >= 4 and (word.startswith(other) or word.endswith(other)):
                found[other] = max(found.get(other, 0), 0.3 + 0.4 * len(other) / len(word))
        at = words.index(word)
        for joined in ("".join(words[max(0, at - 1) : at + 1]), "".join(words[at : at + 2])):
            if joined in self._places:
                found[joined] = 1
        for other in stems(SLANG.get(word, "")):
            if other in self._places:
                found[other] = max(found.get(other, 0), 0.7 if known else 0.9)
        return found | ({word: 1} if known else {})

    @staticmethod
    def _fit(entry: Entry, text: str, readings: list[dict[str, float]]) -> float:
        """A bonus for an entry whose whole title, id or alias is what was typed."""
        if plain(text).lower() in (entry.id, entry.title.lower()):
            return 2.0
        best = 0.0
        for name, worth in ((entry.title, 0.5), *((alias, 0.4) for alias in entry.aliases)):
            words = [word for word in stems(name) if word not in FILLER]
            met = sum(max(reading.get(word, 0) for reading in readings) for word in words)
            best = max(best, worth * (met / max(len(words), len(readings))) ** 2)
        return 1 + best


def _best_rows(entry: Entry, readings: list[dict[str, float]]) -> tuple[tuple[int, ...], bool]:
    """The rows that answer the words which the title does not, and whether one row holds several words."""
    title = set(stems(" ".join((entry.title, entry.id))))
    wanted = [reading for reading in readings if not any(reading.get(word, 0) > 0.7 for word in title)]
    if not wanted:
        return (), False
    scores = []
    together = False
    for row in entry.rows:
        name, rest = stems(row[0]), stems(" ".join(row[1:]))
        met = [
            max([reading.get(word, 0) for word in name] + [0.8 * reading.get(word, 0) for word in rest], default=0)
            for reading in wanted
        ]
        together = together or sum(value > 0.5 for value in met) > 1
        scores.append(round(sum(met), 3))
    best = max(scores, default=0)
    rows = tuple(place for place, score in enumerate(scores) if score == best and best > 0.3)
    return (rows if len(rows) < len(entry.rows) or len(rows) == 1 else ()), together
