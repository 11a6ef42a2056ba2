"""Lines an imported table up with a built-in one, and makes the overrides that adopt its figures."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from gmkit.reference.entry import Entry, is_section, is_unconfirmed
from gmkit.reference.overrides import Override
from gmkit.reference.spans import span_of
from gmkit.reference.wording import FILLER, stems
from gmkit.text import plain, whole_number

Place = tuple[int, int]
"""A row and a column of the built-in table."""
Verdict = Literal["same", "figure", "wording"]
"""`figure`: only the numbers differ. `wording`: the cell is put another way, and may not mean the same thing."""

_LEAST_LIKENESS = 0.5
_LEAST_SCORE = 0.44
_CANDIDATES = 4
_MOST_ROWS = 300
"""Far more than any built-in table has: what lies beyond is not lined up."""
_MARKS = re.compile(r"(?<=\S)\s*(?:,?[*†‡§◆?¹²³⁴⁵⁶⁷⁸⁹]|\(\?\)){1,4}$")
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|[-+<>≤≥/⁄%=]|(?<=[0-9])[.,](?=[0-9])")
_NUMBER = re.compile(r"[0-9]+")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[. \u202f\xa0][0-9]{3})+")
_SYNONYMS = {"meter": "m", "kilometer": "km", "min": "minut", "hr": "hour", "hrs": "hour", "sec": "second"}
_UNSPOKEN = ("a", "an", "the", "is")


class Pair(NamedTuple):
    """A row or column of the built-in table, and the imported one that stands for it."""

    ours: int
    theirs: int
    doubtful: bool
    ticked: bool
    """Only what is ticked is adopted. A doubtful pair starts unticked."""


class Grid(NamedTuple):
    """One way to read the imported table."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    turned: bool = False


class Cell(NamedTuple):
    place: Place
    ours: str
    theirs: str
    """As it would be adopted: without footnote marks, and a band as its upper end where ours is one."""
    verdict: Verdict
    open: bool
    """Its row and its column are both ticked."""
    queried: bool
    """The import marks it with a question mark, as gmkit's own screens do, so it confirms nothing."""


class Match(NamedTuple):
    entry: Entry
    grid: Grid
    rows: tuple[Pair, ...]
    columns: tuple[Pair, ...]
    score: float = 0

    def cells(self) -> Iterator[Cell]:
        """Every cell that both tables fill, but for the rows' names."""
        for row in self.rows:
            for column in self.columns:
                ours = self.entry.rows[row.ours][column.ours]
                theirs = _reading(self.grid.rows[row.theirs], column.theirs, ours)
                if theirs:
                    place, ticked = (row.ours, column.ours), row.ticked and column.ticked
                    queried = self.grid.rows[row.theirs][column.theirs].count("?") > ours.count("?")
                    yield Cell(place, ours, theirs, verdict(ours, theirs), ticked, queried)

    def paired(self, axis: Literal["rows", "columns"], ours: int, theirs: int | None, ticked: bool = True) -> Match:
        """With the GM's own word on a row or column. None leaves it without a partner."""
        pairs = {pair.ours: pair for pair in getattr(self, axis)}
        old = pairs.pop(ours, None)
        if theirs is not None:
            pairs[ours] = Pair(ours, theirs, old is not None and old.theirs == theirs and old.doubtful, ticked)
        ordered = tuple(sorted(pairs.values()))
        return self._replace(rows=ordered) if axis == "rows" else self._replace(columns=ordered)

    def spare_rows(self) -> dict[int, tuple[str, ...] | None]:
        """The rows that only the import has, in our columns; None for one that cannot fill them all."""
        used = {pair.theirs for pair in self.rows}
        columns = {pair.ours: pair.theirs for pair in self.columns if pair.ticked}
        model = next((row.cells for row in self.entry.named_rows()), self.entry.columns)
        spare: dict[int, tuple[str, ...] | None] = {}
        for place, cells in enumerate(self.grid.rows):
            if place not in used and cells[0] and not is_section(cells):
                new = (_bare(cells[0]), *(_reading(cells, columns[at], model[at]) for at in sorted(columns)))
                fits = len(new) == len(model) and any(new[1:]) and not self.entry.find(new[0])
                spare[place] = new if fits else None
        return spare

    def overrides(
        self, taken: Collection[Place] = (), added: Collection[int] = (), left: Collection[Place] = ()
    ) -> tuple[Override, ...]:
        """Confirm the equal cells but those `left`, change those `taken`, and append the spare rows `added`."""
        entry, changes = self.entry, dict[int, dict[int, str]]()
        for cell in self.cells():
            row, column = cell.place
            if not cell.open:
                continue
            if cell.verdict != "same":
                if cell.place in taken:
                    changes.setdefault(row, {})[column] = cell.theirs
            elif not cell.queried:
                for at in (0, column):
                    if is_unconfirmed(entry.rows[row][at]) and (row, at) not in left:
                        changes.setdefault(row, {})[at] = str(entry.rows[row][at])  # without its mark
        names = {row.place: row.name for row in entry.named_rows()}
        changed = (
            Override(entry.id, entry.system, names[row], tuple((entry.columns[at], text) for at, text in cells.items()))
            for row, cells in changes.items()
        )
        new = (cells for place, cells in self.spare_rows().items() if cells and place in added)
        return (*changed, *(Override(entry.id, entry.system, add=cells) for cells in new))


def best_match(table: Entry, entries: Iterable[Entry]) -> Match | None:
    """The entry that the table most resembles, if any does."""
    if not table.rows:
        return None
    words = _vocabulary(table)
    likely = sorted((e for e in entries if e.rows), key=lambda e: -_overlap(words, _vocabulary(e)))[:_CANDIDATES]
    best = max((line_up(table, entry) for entry in likely), key=lambda match: match.score, default=None)
    return best if best and best.score >= _LEAST_SCORE else None


def line_up(table: Entry, entry: Entry) -> Match:
    """The best pairing of rows and columns, however little the two have in common."""
    titles = max(_overlap(_topics(table.title), _topics(name)) for name in (entry.title, entry.id))
    return max((_lined_up(grid, entry, titles) for grid in _grids(table)), key=lambda match: match.score)


def changeable_rows(entry: Entry) -> list[int]:
    """An override finds its row by name, so the second of two namesakes is out of its reach."""
    return [row.place for row in entry.named_rows() if row.name and entry.row(row.name).place == row.place]


def verdict(ours: str, theirs: str) -> Verdict:
    mine, other = _tokens(ours), _tokens(theirs)
    if mine == other and (mine or _bare(ours) == _bare(theirs)):
        return "same"
    # A penalty printed without its sign is no new figure.
    unsigned = mine[:1] == ("-",) and not _bare(theirs).startswith(("+", "-")) and other != ("0",)
    return "figure" if "#" in _shape(mine) and _shape(mine) == _shape(other) and not unsigned else "wording"


def _grids(table: Entry) -> Iterator[Grid]:
    """As it stands; with its first row as headings; with repeated columns stacked; and each of those turned."""
    width = max(map(len, (table.columns, *table.rows)))
    columns, *rows = (cells + ("",) * (width - len(cells)) for cells in (table.columns, *table.rows[:_MOST_ROWS]))
    readings = [(columns, rows)]
    if rows and (not any(columns) or not rows[0][0] or rows[0][0] == columns[0]):
        readings.append((tuple(low or high for high, low in zip(columns, rows[0], strict=True)), rows[1:]))
    for step in range(2, width // 2 + 1):
        if any(columns) and columns == columns[:step] * (width // step):
            readings.append((columns[:step], [row[at : at + step] for at in range(0, width, step) for row in rows]))
    for heads, body in readings:
        yield Grid(heads, tuple(body))
    for heads, body in readings:
        if heads:
            first, *others = zip(heads, *(row for row in body if not is_section(row)), strict=True)
            yield Grid(first, tuple(others), turned=True)


def _lined_up(grid: Grid, entry: Entry, titles: float) -> Match:
    ours = {place: entry.rows[place][0] for place in changeable_rows(entry)}
    theirs = {place: cells[0] for place, cells in enumerate(grid.rows) if cells[0] and not is_section(cells)}
    rows = _by_name(ours, theirs)
    match = Match(entry, grid, rows, _columns(grid, entry, rows))
    cells = list(match.cells())
    if not cells:
        return match
    weights = sum(0.6 if pair.doubtful else 1 for pair in rows)
    names = weights / min(len(ours), len(theirs)) * min(1, 0.4 + 0.2 * len(rows))
    agreed = sum({"same": 1, "figure": 0.3, "wording": 0}[cell.verdict] for cell in cells) / len(cells)
    headed = sum(not pair.doubtful for pair in match.columns) / (len(entry.columns) - 1)
    if not any(char.isalpha() for pair in rows for char in ours[pair.ours]):
        names *= max(titles, agreed)  # any two tables may number their rows alike
    score = 0.45 * names + (0.25 * agreed + 0.1 * headed) * min(1, 2 * names) + 0.3 * titles
    return match._replace(score=score)


def _columns(grid: Grid, entry: Entry, rows: Sequence[Pair]) -> tuple[Pair, ...]:
    """By heading, and the rest by what they hold."""
    ours = {at: name for at, name in enumerate(entry.columns) if at and entry.column(name) == at}
    theirs = {at: name for at, name in enumerate(grid.columns) if at}
    pairs = list(_by_name(ours, theirs))

    def agreement(mine: int, other: int) -> float:
        texts = ((entry.rows[row.ours][mine], grid.rows[row.theirs]) for row in rows)
        return sum(verdict(text, _reading(cells, other, text)) == "same" for text, cells in texts) / max(1, len(rows))

    if len(ours) == len(theirs) == 1 and all(pair.doubtful for pair in pairs):
        [mine], [other] = ours, theirs
        sure = len(rows) >= 3 and agreement(mine, other) > 0.5
        return (Pair(mine, other, not sure, sure),)
    free = [(a, b) for a in ours.keys() - {p.ours for p in pairs} for b in theirs.keys() - {p.theirs for p in pairs}]
    pairs += [Pair(a, b, True, False) for a, b in _best_first({pair: agreement(*pair) for pair in free})]
    return tuple(sorted(pairs))


def _by_name(ours: dict[int, str], theirs: dict[int, str]) -> tuple[Pair, ...]:
    """A pair is sure only if the names say the same, and no other name on either side does."""
    likeness = {(a, b): _likeness(mine, other) for a, mine in ours.items() for b, other in theirs.items()}
    pairs = []
    for a, b in _best_first(likeness):
        rivals = [likeness[a, other] for other in theirs if other != b] + [likeness[m, b] for m in ours if m != a]
        sure = likeness[a, b] >= 1 and likeness[a, b] > max(rivals, default=0)
        pairs.append(Pair(a, b, not sure, sure))
    return tuple(sorted(pairs))


def _best_first(scores: dict[tuple[int, int], float]) -> list[tuple[int, int]]:
    chosen: dict[int, int] = {}
    for _, a, b in sorted((-score, *pair) for pair, score in scores.items() if score >= _LEAST_LIKENESS):
        if a not in chosen and b not in chosen.values():
            chosen[a] = b
    return list(chosen.items())


@lru_cache(maxsize=50_000)
def _likeness(ours: str, theirs: str) -> float:
    """1 or more where the names differ only in spelling or in the order of their words."""
    mine, other = (tuple(token for token in _tokens(name) if token != "/") for name in (ours, theirs))
    if not mine or not other:
        return 0
    figures = [[token for token in tokens if not token.isalpha()] for tokens in (mine, other)]
    if figures[0] == figures[1]:
        if "".join(mine) == "".join(other) or _squashed(ours) == _squashed(theirs):
            return 1.1
        if sorted(mine) == sorted(other):
            return 1
    elif all(figures) and _NUMBER.findall(" ".join(mine)) != _NUMBER.findall(" ".join(other)):
        return 0
    words = [_topics(ours), _topics(theirs)]
    starts = {
        a for a in words[0] for b in words[1] if min(len(a), len(b)) >= 3 and (a.startswith(b) or b.startswith(a))
    }
    shared = min(len(starts | (words[0] & words[1])), len(words[1]))
    by_words = 0.9 * 2 * shared / max(1, sum(map(len, words))) + 0.1 * (0 < shared == min(map(len, words)))
    letters = SequenceMatcher(None, _squashed(ours), _squashed(theirs))
    misspelt = letters.real_quick_ratio() > 0.85 and letters.quick_ratio() > 0.85 and letters.ratio() > 0.85
    return min(0.99, max(by_words, 0.8 * misspelt))


def _reading(cells: tuple[str, ...], column: int, ours: str) -> str:
    text = cells[column].translate(_DASHES).strip() if _MARKS.search(ours) else _bare(cells[column])
    if whole_number(ours) is None:
        return text
    if _THOUSANDS.fullmatch(text):
        return re.sub(r"\D", ",", text)
    band = span_of(text)
    if band and band.both_written and _are_bands(cells):
        return f"{band.high:,}" if "," in text else str(band.high)
    return text


def _are_bands(cells: tuple[str, ...]) -> bool:
    """Whether the row reads "0-5, 6-15, 16-30": then each band's upper end says it all."""
    bands = [band for cell in cells[1:] if (band := span_of(_bare(cell))) and band.both_written]
    return len(bands) > 1 and all(0 <= after.low - before.high <= 1 for before, after in pairwise(bands))


def _bare(text: str) -> str:
    return _MARKS.sub("", text.strip()).translate(_DASHES)


@lru_cache(maxsize=50_000)
def _tokens(text: str) -> tuple[str, ...]:
    """What a cell says, without its case, spacing, plurals, British spelling or a leading plus."""
    text = plain(_bare(text).replace("½", " 1/2")).casefold().replace("×", "x").removeprefix("+")
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)|(?<=[^\W\d]{2})-(?=[^\W\d]{2})", "", text.replace("&", " and "))
    tokens = _TOKEN.findall(text)
    spoken = [token for token in tokens[:-1] if token not in _UNSPOKEN] + tokens[-1:]
    return tuple(_root(token) if token.isalpha() else token for token in spoken)


def _root(word: str) -> str:
    """ "Charging" is not "charged", though they share a stem."""
    stem = "".join(stems(word))
    return _SYNONYMS.get(stem, stem) + next((end for end in ("ing", "ed") if word.removesuffix("s").endswith(end)), "")


def _shape(tokens: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("#" if token.isdigit() else token for token in (tokens[1:] if tokens[:1] == ("-",) else tokens))


@lru_cache(maxsize=50_000)
def _squashed(text: str) -> str:
    return "".join(_TOKEN.findall(plain(_bare(text)).casefold())).replace("-", "")


@lru_cache(maxsize=50_000)
def _topics(text: str) -> frozenset[str]:
    return frozenset(stems(_bare(text))) - FILLER


def _vocabulary(entry: Entry) -> frozenset[str]:
    first = entry.rows[0] if entry.rows else ()
    names = (entry.title, *entry.columns, *first, *(cells[0] for cells in entry.rows[:_MOST_ROWS]))
    return frozenset().union(*map(_topics, names))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))
