"""Rows of cells that are already apart, as tables with their titles, headers and notes."""

import re
from collections.abc import Sequence
from itertools import groupby

from gmkit.errors import FileError
from gmkit.extract.found import Doubt, Found
from gmkit.extract.page.header import reads_as_header
from gmkit.extract.page.wording import is_figure, is_footnote, is_sentence

Rows = list[list[str]]
_MOST_CELLS = 2_000_000
_DICE = re.compile(r"(?i)\d*[dw]\d+(?: ?[+−-] ?\d+)?")


def tables_of(rows: Rows) -> list[Found]:
    """A sheet may hold several: under each other with an empty row between, or side by side with an empty column."""
    width = max(map(len, rows), default=0)
    if width * len(rows) > _MOST_CELLS:
        raise FileError(
            f"The sheet has {len(rows):,} rows of up to {width:,} cells; the limit is {_MOST_CELLS:,} in all."
        )
    rows = [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in rows]
    found = []
    for block in _stacked(rows):
        parts = _side_by_side(block)
        if len(parts) > 1:
            found += [table for part in parts for table in tables_of(part)]
        elif table := _table(block):
            found.append(table)
    return found


def _count(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _stacked(rows: Rows) -> list[Rows]:
    blocks: list[Rows] = []
    lone: Rows = []  # notes under a table, or the title of the next
    for filled, group in groupby(rows, any):
        run = list(group)[: None if filled else 1]
        if all(_count(row) < 2 for row in run):
            lone += run
            continue
        if blocks and not _starts_table(blocks[-1], [*filter(any, lone), *run]):
            blocks[-1] += lone + run
        else:
            titled = [at for at, row in enumerate(lone) if any(row) and not is_sentence("".join(row))]
            start = 0 if not blocks else titled[-1] if titled and _count(run[0]) > 1 else len(lone)
            blocks[-1:] = [*(block + lone[:start] for block in blocks[-1:]), lone[start:] + run]
        lone = []
    return [*blocks[:-1], [*(row for block in blocks[-1:] for row in block), *lone]]


def _starts_table(above: Rows, run: Rows) -> bool:
    before, after = ([row for row in rows if _count(row) > 1] for rows in (above[:200], run[:200]))
    if len(before) < 2 or len(after) < 2 or len(_side_by_side(above[:200])) > 1:
        return False
    if after[0] == before[0]:
        return _count(run[0]) == 1
    used = [[any(column) for column in zip(*rows, strict=True)] for rows in (before, after)]
    wordy = not any(any(map(str.isdigit, cell)) for row in (*before[1:], *after) for cell in row[1:])
    return (
        reads_as_header(after)
        or (_count(run[0]) == 1 and (wordy or used[0] != used[1]))
        or (used[0] != used[1] and _count(after[0]) > _count(before[0]))
    )


def _side_by_side(rows: Rows) -> list[Rows]:
    used = [any(column) for column in zip(*rows, strict=True)]
    runs = [[at for at, _ in run] for filled, run in groupby(enumerate(used), lambda pair: pair[1]) if filled]
    parts = [[[row[at] for at in run] for row in rows] for run in runs]
    firsts = [next((row for row in part if _count(row) > 1), None) for part in parts]
    if len(runs) < 2 or None in firsts:
        return [rows]
    titled = all(_count(next(filter(any, part))) == 1 for part in parts)
    return parts if titled or len({sum(map(any, part)) for part in parts}) > 1 else [rows]


def _table(block: Rows) -> Found | None:
    rows = [row for row in block if any(row)]
    wide = [at for at, row in enumerate(rows) if _count(row) > 1]
    if not wide:
        lines = [" ".join(filter(None, row)) for row in rows]
        return Found(lines[0], notes=tuple(lines[1:])) if lines[1:] else None
    start, end = _first_row(block, rows, wide), wide[-1] + 1
    while end < len(rows) and not _is_note(rows[end], block):
        end += 1
    above, below = ([" ".join(filter(None, row)) for row in part] for part in (rows[:start], rows[end:]))
    table = table_of(rows[start:end], has_header=None)
    return table._replace(title=above[0].lstrip("# ") if above else "", notes=(*above[1:], *below))


def _first_row(block: Rows, rows: Rows, wide: list[int]) -> int:
    """After a title, and any short lines such as "Exported, 2024" that an empty row sets off from the table."""
    most = max(_count(rows[at]) for at in wide[:20])
    full = next(at for at in wide if _count(rows[at]) >= most - 1)
    place = next(at for at, row in enumerate(block) if row is rows[full])
    return full if full <= 5 and place and not any(block[place - 1]) else wide[0]


def _is_note(row: list[str], block: Rows) -> bool:
    text = "".join(row)
    place = next(at for at in reversed(range(len(block))) if block[at] is row)
    return is_footnote(text) or is_sentence(text) or text.startswith("#") or not any(block[place - 1])


def table_of(rows: Rows, has_header: bool | None) -> Found:
    """Where `has_header` is None, the first row is the header unless it has figures as the others do."""
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    kept = [at for at in range(width) if any(row[at] for row in rows)]
    cells = [tuple(row[at] for at in kept) for row in rows]
    if has_header is None:
        has_header = len(cells) > 1 and not _is_data([list(row) for row in cells[:200]])
    if not has_header or len(cells) == 1:
        return Found(rows=tuple(filter(any, cells)))
    head = cells[0]
    body = tuple(row for row in cells[1:] if any(row) and row != head) or (head,)
    named = max((at + 1 for at, name in enumerate(head) if name), default=len(head))
    longer = [at for at, row in enumerate(body) if any(row[named:])]
    message = "This row has more cells than the header: a separator may stand inside a cell."
    doubts = tuple(Doubt(message, at) for at in longer) if len(longer) < 0.5 * len(body) else ()
    return Found(columns=head if any(head) else (), rows=body, doubts=doubts)


def _is_data(rows: Rows) -> bool:
    if reads_as_header(rows):
        return False
    first, *rest = rows
    if _DICE.fullmatch(first[0]) and not any(_DICE.fullmatch(row[0]) for row in rest):
        return False  # the dice of a random table, over what they can show
    counted = [at for at in range(len(first)) if sum(is_figure(row[at]) for row in rest) > 0.7 * len(rest)]
    numbered = len(counted) > 2 and all(first[at].isdigit() for at in counted[1:])
    rising = numbered and all(int(first[at]) < int(first[at + 1]) for at in counted[1:-1] if at + 1 in counted)
    return bool(counted) and all(is_figure(first[at]) for at in counted) and not rising
