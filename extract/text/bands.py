"""Rows of range bands in text copied from a PDF. They survive the copy, since each band follows on from the last."""

import re
from collections import Counter
from typing import NamedTuple

from gmkit.extract.found import Doubt, Found
from gmkit.extract.text.repair import as_title

_LIMIT = r"(?:\d[\d,]*|[A-Z]{3}(?: x \d+)?)"
_BAND = re.compile(rf"\*?\d[\d,]*[-–]{_LIMIT}|To {_LIMIT}")
_ENDS_IN_BANDS = re.compile(rf"(?P<name>.*?)(?P<bands>(?:(?:^| )(?:{_BAND.pattern}))+)")
_NAME = re.compile(r"[A-Z][\w/-]*(?: [A-Z][\w/-]*){0,3}(?: \(.*\))?")
_GROUP = re.compile(r"(?:[A-Za-z]+ )?[A-Za-z]+s")
_HEAD = re.compile(r"[A-Z][a-z]+")
_FEWEST_BANDS = 3
_FEWEST_ROWS = 4
_FARTHEST_NAME = 5
"""In lines. Those of a neighbouring table may come between a name and its bands."""
_DOUBT = Doubt("The bands are as copied. Each name was taken from the lines before them: check the names.")


class _Run(NamedTuple):
    start: int
    end: int
    name: str
    """What stood before the first band, on its line."""
    bands: list[str]


def band_table(lines: list[str]) -> tuple[Found | None, set[int]]:
    """The table in these lines, if there is one, and the places of the lines that it takes."""
    runs = [run for run in _runs(lines) if len(run.bands) >= _FEWEST_BANDS]
    widths = Counter(len(run.bands) for run in runs).most_common(1)
    if not widths or widths[0][1] < _FEWEST_ROWS:
        return None, set()
    width = widths[0][0]
    runs = [run for run in runs if len(run.bands) == width]
    heads = _heads(lines, runs[0].start, width)
    taken = set(heads)
    rows: list[tuple[str, ...]] = []
    free = max(heads, default=-1) + 1
    for run in runs:
        name, places = _name(lines, run, free)
        first = min(places, default=run.start)
        if first > free and _GROUP.fullmatch(lines[first - 1]):
            rows.append((as_title(lines[first - 1]), *[""] * width))
            places.append(first - 1)
        rows.append((name, *run.bands))
        taken.update(places, range(run.start, run.end))
        free = run.end
    columns = ("", *(lines[at] for at in heads)) if heads else ()
    return Found(columns=columns, rows=tuple(rows), doubts=(_DOUBT,)), taken


def _runs(lines: list[str]) -> list[_Run]:
    runs: list[_Run] = []
    for at, line in enumerate(lines):
        if found := _ENDS_IN_BANDS.fullmatch(line):
            bands = _BAND.findall(found["bands"])
            if runs and runs[-1].end == at and not found["name"]:
                runs[-1] = runs[-1]._replace(end=at + 1, bands=runs[-1].bands + bands)
            else:
                runs.append(_Run(at, at + 1, found["name"], bands))
    return runs


def _heads(lines: list[str], end: int, width: int) -> range:
    """The last run of single words before the first row that is just as long as a row."""
    start = end
    for at in reversed(range(-1, end)):
        if at < 0 or not _HEAD.fullmatch(lines[at]):
            if start - at - 1 == width:
                return range(at + 1, start)
            start = at
    return range(0)


def _name(lines: list[str], run: _Run, free: int) -> tuple[str, list[int]]:
    if run.name:
        wrapped = run.start > free and lines[run.start - 1].endswith("/")
        return (lines[run.start - 1] + run.name, [run.start - 1]) if wrapped else (run.name, [])
    for at in reversed(range(max(free, run.start - _FARTHEST_NAME), run.start)):
        if _NAME.fullmatch(lines[at]):
            return lines[at], [at]
    return "", []
