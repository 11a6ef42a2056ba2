"""Random tables as they are pasted from a book or a web page, where nothing but the die ranges marks the rows.

    Gutter finds                      01-20
    d6 Find
    1 A cracked commlink that         Nothing stirs.
    still rings
    2-3 Half a credstick              21-60 ...

A plain list of short lines is a table too, of one column.
"""

import re
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from gmkit.extract.found import Doubt, Found, to_entries
from gmkit.reference.die_ranges import die_range
from gmkit.reference.rollable import roll_problem, rollable
from gmkit.reference.spans import Span

_NUMBER = r"[-+−–]?[0-9]{1,3}"
_RANGE = rf"[<>≤≥]?=?{_NUMBER}(?: ?(?:[-–—−]|to) ?{_NUMBER}|(?:, ?[0-9]{{1,2}})+|\+| or (?:more|less|higher|lower))?"
_ROW = re.compile(rf"(?P<label>{_RANGE})(?:[.:)]| [-–—:](?= ))?(?: (?P<text>.*))?")
_DICE = r"[0-9]{0,2}[dw](?:%|[0-9]{1,3})(?:[-+−][0-9]{1,2})?"
_HEADING = re.compile(rf"(?P<dice>(?:roll \(?)?{_DICE}\)?(?: roll)?|roll)[.:]?(?: (?P<text>.{{1,40}}))?", re.I)
_NAMES_DICE = re.compile(rf"\b{_DICE}(?!\w)", re.I)
_IN_COLUMNS = re.compile(r"\||\S(?:\t| {2,})\S.*(?:\t| {2,})\S")
"""Markdown, or a line of three cells or more: other readers keep their columns apart."""
_TWO_CELLS = re.compile(r"\S(?:\t| {2,})\s*\S")
"""They do so too where every row has its two cells apart on one line."""
_BULLET = re.compile(r"^[-*•·–] +")
_LONGEST_TITLE = 60
_MOST_LINES_AROUND = 6
"""More lines than this before a table, or in one row, make a document that other readers do better with."""
_MOST_LINES = 5000
_LARGEST_GAP = 3
"""A row may start this far past the last one's end; a larger number at the start of a line belongs to the text."""
_FEWEST_IN_A_LIST = 3
_MOST_WORDS_IN_A_NAME = 5


class _Row(NamedTuple):
    label: str
    span: Span
    lines: list[str]


def read(text: str, file_title: str, is_sheet: bool) -> list[Found]:
    """The text's tables, if it is nothing but random tables or one plain list. Otherwise nothing."""
    if _IN_COLUMNS.search(text) or text.count("\n") > _MOST_LINES:
        return []
    typed = text.strip().splitlines()
    if is_sheet:
        return _one_column(typed, file_title)
    lines = [" ".join(line.split()) for line in typed]
    body = list(dropwhile(lambda line: not _row(" ".join(line.split())), typed))
    if body and all(_TWO_CELLS.search(line) for line in body if line.strip()):
        return []
    return _tables(lines) or _plain_list(typed, file_title)


def _tables(lines: list[str]) -> list[Found]:
    tables: list[Found] = []
    while any(lines):
        start = next((place for place, line in enumerate(lines) if _row(line)), None)
        if start is None:
            tables[-1:] = [table._replace(notes=(*table.notes, _joined(lines))) for table in tables[-1:]]
            break
        rows, rest = _rows(lines[start:])
        table = _table([line for line in lines[:start] if line], rows)
        if table is None:
            return []
        tables.append(table)
        lines = rest
    return tables


def _row(line: str) -> _Row | None:
    found = _ROW.fullmatch(line)
    spans = die_range(found["label"]) if found else []
    if not found or not spans:
        return None
    return _Row(found["label"], Span(spans[0].low, spans[-1].high), [found["text"]] if found["text"] else [])


def _rows(lines: list[str]) -> tuple[list[_Row], list[str]]:
    """The rows of the table that the lines begin with, and the lines after it."""
    candidates = [_row(line) for line in lines]
    rows: list[_Row] = []
    for place, (line, row) in enumerate(zip(lines, candidates, strict=True)):
        if row and (not rows or _follows(rows[-1], row, candidates[place + 1 :])):
            rows.append(row)
        elif _starts_a_table(lines[place : place + 3], candidates[place : place + 4], rows[-1]):
            return rows, lines[place:]
        else:
            rows[-1].lines.append(line)
    # After an empty line, what follows the last row's text is a note.
    last = rows[-1].lines
    end = next((place for place, line in enumerate(last) if not line and any(last[:place])), len(last))
    rest = last[end:]
    del last[end:]
    return rows, rest


def _follows(last: _Row, row: _Row, later: list[_Row | None]) -> bool:
    """Whether a line that starts with a number is the next row, and not the last one's text running on."""
    if not any(last.lines):
        return False
    if _is_next(last, row):
        return True
    if any(other and _is_next(last, other) for other in later[:_MOST_LINES_AROUND]):
        return False
    is_range = row.span.low < row.span.high
    return last.span.low < row.span.low and (is_range or row.span.low <= last.span.high + _LARGEST_GAP)


def _is_next(last: _Row, row: _Row) -> bool:
    end = last.span.high
    next_tens = end > 10 and end % 10 == 6 and row.span.low == end + 5  # on a d66, 21 follows 16
    ten_as_zero = (end, row.span.low) == (9, 0)
    return row.span.low == end + 1 or next_tens or ten_as_zero


def _starts_a_table(lines: list[str], candidates: list[_Row | None], last: _Row) -> bool:
    """At a heading such as "d6 Find", or at the title above one, when the numbers then start again."""
    first = next((row for row in candidates if row), None)
    if not (any(last.lines) and lines[0] and first and first.span.low <= last.span.low):
        return False
    if _HEADING.fullmatch(lines[0]) or (_NAMES_DICE.search(lines[0]) and _is_title(lines[0])):
        return True
    return len(lines) > 1 and _is_title(lines[0]) and bool(_HEADING.fullmatch(lines[1]))


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not line[0].islower() and not line.endswith((".", ","))


def _table(above: list[str], rows: list[_Row]) -> Found | None:
    longest_row = max(sum(map(bool, row.lines)) for row in rows)
    if len(rows) < 2 or not any(rows[-1].lines) or max(len(above), longest_row) > _MOST_LINES_AROUND:
        return None
    columns, above = _heading(above)
    title = ""
    if above and len(above[0]) <= _LONGEST_TITLE:
        title, above = above[0].strip("#*: "), above[1:]
    names_dice = bool(columns or _NAMES_DICE.search(" ".join([title, *above])))
    has_ranges = any(-inf < row.span.low < row.span.high < inf for row in rows)
    table = Found(
        title,
        columns or ("Roll", "Result"),
        tuple((row.label, _joined(row.lines)) for row in rows),
        notes=(_joined(above),) if above else (),
    )
    entry = to_entries([table], "")[0]
    if not names_dice and (not has_ranges or not rollable(entry) or _has_own_heading(title, above)):
        return None  # numbered steps, or a table of something else
    problem = roll_problem(entry)
    return table._replace(doubts=(Doubt(problem),)) if problem else table


def _has_own_heading(title: str, above: list[str]) -> bool:
    """Such as "Rating Cost", between the title and the rows."""
    return bool(title and above and _is_title(above[-1]) and not above[-1].endswith(":"))


def _heading(above: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """The two headings, on one line or on one each, and the lines above them."""
    if above and (found := _HEADING.fullmatch(above[-1])) and not above[-1].endswith((".", ":")):
        return (found["dice"], found["text"] or "Result"), above[:-1]
    if len(above) > 1 and (found := _HEADING.fullmatch(above[-2])) and not found["text"]:
        return (found["dice"], above[-1]), above[:-2]
    return (), above


def _joined(lines: list[str]) -> str:
    """One text, with the words whole again that a line's end had broken."""
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(filter(None, lines))).replace("\n", " ")


def _plain_list(lines: list[str], file_title: str) -> list[Found]:
    title = file_title
    if len(lines) > 1 and (lines[0].rstrip().endswith(":") or lines[0].startswith("#") or not lines[1].strip()):
        title, lines = lines[0].strip("#*: "), lines[1:]
    names = [_BULLET.sub("", line.strip()) for line in "\n".join(lines).strip().splitlines()]
    if len(names) < _FEWEST_IN_A_LIST or not all(map(_is_name, names)):
        return []
    return [Found(title, ("Result",), tuple((name,) for name in names))]


def _one_column(lines: list[str], file_title: str) -> list[Found]:
    """A spreadsheet's first line is its heading."""
    if len(lines) <= _FEWEST_IN_A_LIST or not all(map(_is_name, lines)):
        return []
    return [Found(file_title, (lines[0].strip('" '),), tuple((line.strip('" '),) for line in lines[1:]))]


def _is_name(line: str) -> bool:
    """A few words with no sign of a second cell, a figure or a sentence."""
    has_cells = re.search(r"[\t,;:]| {2,}|^[0-9#]|\s[-+−–]?[0-9]\S*$|[.!?]$", line)
    return bool(line) and not has_cells and len(line.split()) <= _MOST_WORDS_IN_A_NAME
