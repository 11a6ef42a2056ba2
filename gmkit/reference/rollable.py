"""A table whose rows are die ranges, or a plain list, can be rolled on. Of one that nearly can, this says why not."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import inf
from random import Random
from typing import NamedTuple

from gmkit.dice.notation import MOST_SIDES, Roll, parse
from gmkit.errors import InputError
from gmkit.reference.die_ranges import die_range
from gmkit.reference.entry import Entry, Row, is_section
from gmkit.reference.reading import shown_columns, worded_cells
from gmkit.reference.spans import Span
from gmkit.text import plain

_DIE = r"(?<![^\W_])[0-9]{0,2}[dw](?:%|[0-9]{1,3})"
_NAMED_DICE = re.compile(rf"{_DIE}(?: ?\+ ?{_DIE})*(?: ?[-+] ?[0-9]{{1,2}})?(?![^\W_])")
_FACTOR = r" ?[x×*] ?[0-9]{1,3}(?:,?[0-9]{3})*"
_DICE_IN_TEXT = re.compile(rf"{_DIE}(?: ?[+−] ?[0-9]{{1,3}}|[-/][0-9]{{1,3}})?(?:{_FACTOR})?(?![^\W_])", re.I)
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_ROLL_HEADINGS = ("", "roll", "die", "dice", "d", "#", "%", "no", "no.", "wurf", "from", "min", "low")
_FROM_AND_TO = (("from", "to"), ("min", "max"), ("low", "high"), ("von", "bis"))
_MOST_GAPS_NAMED = 5

Ranges = list[tuple[Row, list[Span]]]


class Rolled(NamedTuple):
    roll: Roll
    place: int
    """The row that came up."""
    text: str
    """What the row says, with any dice in it rolled: "7 (2d6) gangers"."""


class Rollable(NamedTuple):
    entry: Entry
    dice: str
    rows: dict[int, int]
    """The row for each total."""
    first_result: int = 1
    """The column at which a row's result begins."""

    def roll(self, seed: int | None = None) -> Rolled:
        stream = Random(seed)
        roll = parse(self.dice).roll_from(stream)
        place = self.rows[roll.total]
        text = "; ".join(filter(None, self.entry.rows[place][self.first_result :]))
        return Rolled(roll, place, _DICE_IN_TEXT.sub(lambda found: _rolled_in_text(found[0], stream), text))


def rollable(entry: Entry) -> Rollable | None:
    try:
        return require_rollable(entry)
    except InputError:
        return None


def roll_problem(entry: Entry) -> str:
    """Why a table that is meant to be rolled on cannot be; "" for one that can, and for any other entry."""
    if not entry.rows or not entry.columns:
        return ""
    if not (_named_dice(entry.columns[0]) or (_mostly_ranges(entry) and _names_a_roll(entry))):
        return ""
    try:
        require_rollable(entry)
    except InputError as error:
        return str(error)
    return ""


def require_rollable(entry: Entry) -> Rollable:
    """The table's dice, if its rows cover each of their totals once. Otherwise an InputError says what is wrong."""
    entry = _dice_first(worded_cells(entry))
    rows = list(entry.named_rows())
    if len(rows) < 2:
        raise InputError("It has fewer than two rows to choose from.")
    if len(entry.columns) < 2 and len(rows) <= MOST_SIDES:
        places = {number: row.place for number, row in enumerate(rows, 1)}
        if len(rows) == 66:  # a d66 is tens and units, so these 66 need other dice
            return Rollable(entry, "1d11x6-1d6+1", places, first_result=0)
        return Rollable(entry, f"1d{len(rows)}", places, first_result=0)
    in_two_columns = _has_from_and_to(entry)
    ranges = [(row, _range_of(row, in_two_columns)) for row in rows]
    if not _names_a_roll(entry):
        raise InputError(f"Its first column is headed '{entry.columns[0]}'. Head it with the dice, such as 1d6.")
    dice = _named_dice(entry.columns[0]) or _named_dice(entry.title) or _fitting_dice(ranges)
    return Rollable(entry, dice, _rows_by_total(dice, ranges), first_result=2 if in_two_columns else 1)


def dice_if_headed(entry: Entry) -> str:
    """The dice to write in the first heading, for a table that lacks nothing else; otherwise ""."""
    if not entry.columns or _names_a_roll(entry):
        return ""
    table = rollable(entry._replace(columns=("", *entry.columns[1:])))
    return table.dice if table else ""


def _dice_first(entry: Entry) -> Entry:
    """With the columns that a GM reads, and first among them the one that is headed with nothing but dice."""
    if not entry.columns or any(len(cells) != len(entry.columns) for cells in entry.rows):
        return entry
    order = shown_columns(entry)
    if not _names_a_roll(entry):
        order.sort(key=lambda at: not _NAMED_DICE.fullmatch(plain(entry.columns[at]).lower()))
    rows = (cells if is_section(cells) else tuple(cells[at] for at in order) for cells in entry.rows)
    return entry._replace(columns=tuple(entry.columns[at] for at in order), rows=tuple(rows))


def _named_dice(text: str) -> str:
    found = _NAMED_DICE.search(plain(text).lower())
    if not found:
        return ""
    dice = found[0].replace(" ", "").replace("w", "d").replace("%", "100")
    return re.sub(r"(?<![0-9])d", "1d", dice)


def _names_a_roll(entry: Entry) -> bool:
    """A heading such as "Rating" says that the numbers are something else."""
    heading = plain(entry.columns[0]).lower()
    named = _named_dice(heading) or _named_dice(entry.title)
    return bool(named) or heading in _ROLL_HEADINGS or "roll" in heading.split() or _has_from_and_to(entry)


def _mostly_ranges(entry: Entry) -> bool:
    rows = list(entry.named_rows())
    return 2 * sum(bool(die_range(row.label)) for row in rows) > len(rows)


def _has_from_and_to(entry: Entry) -> bool:
    if len(entry.columns) < 3:
        return False
    first, second = (re.findall(r"[a-z]+", name.lower()) for name in entry.columns[:2])
    return any(start in first and end in second for start, end in _FROM_AND_TO)


def _range_of(row: Row, in_two_columns: bool) -> list[Span]:
    text = f"{row.label} to {row.cells[1]}" if in_two_columns and row.cells[1] else row.label
    spans = die_range(text)
    if not spans:
        raise InputError(f"'{text}' in its first column is not a roll such as 3, 1-2 or 8+.")
    return spans


def _fitting_dice(ranges: Ranges) -> str:
    """The dice whose totals run from the table's first number to its last."""
    spans = [span for _, spans in ranges for span in spans]
    ends = sorted(int(end) for span in spans for end in (span.low, span.high) if abs(end) != inf)
    low, high = ends[0], ends[-1]
    if any(span.low == -inf for span in spans):
        low = min(low, 1)
    if (low, high) == (11, 66):
        return "1d66"
    if (low, high) in ((0, 9), (0, 99)):
        return f"1d{high + 1}"
    if low == 1 and any(span.high == inf for span in spans):
        high = next((sides for sides in _USUAL_SIDES if sides >= high), high)
    if low == 1 or (low > 1 and high % low == 0 and high // low in _USUAL_SIDES):
        return f"{low}d{high // low}"
    raise InputError(f"No usual dice run from {low} to {high}. Head its first column with the dice, such as 1d6+2.")


def _rows_by_total(dice: str, ranges: Ranges) -> dict[int, int]:
    totals = parse(dice).totals()
    if totals is None:
        raise InputError(f"{dice} has too many totals for a table.")
    holders = {total: list(_holders(total, ranges)) for total in sorted(totals)}
    if dice in ("1d10", "1d100") and not holders[max(totals)]:
        holders[max(totals)] = list(_holders(0, ranges))  # these dice show their highest face as 0
    for total, rows in holders.items():
        if len(rows) > 1:
            raise InputError(f"On {dice}, a {total} is in two rows: '{rows[0].label}' and '{rows[1].label}'.")
    if missing := [total for total, rows in holders.items() if not rows]:
        raise InputError(f"On {dice}, no row has {_runs(missing)}.")
    return {total: rows[0].place for total, rows in holders.items()}


def _holders(total: int, ranges: Ranges) -> Iterator[Row]:
    return (row for row, spans in ranges if any(span.holds(total) for span in spans))


def _runs(numbers: Iterable[int]) -> str:
    """ "3, 7-9" for 3, 7, 8 and 9."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        runs.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return ", ".join(runs[:_MOST_GAPS_NAMED]) + (" and more" if len(runs) > _MOST_GAPS_NAMED else "")


def _rolled_in_text(dice: str, stream: Random) -> str:
    try:
        return f"{parse(dice).roll_from(stream).total:,} ({dice})"
    except InputError:
        return dice
