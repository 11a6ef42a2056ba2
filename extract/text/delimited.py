"""CSV and TSV, in a file or copied from a spreadsheet."""

import re
from functools import partial

from gmkit import spreadsheet
from gmkit.extract.found import Found
from gmkit.extract.page.wording import NUMBERED, is_sentence
from gmkit.extract.text.cells import Rows, tables_of


def delimiter_of(text: str, is_sheet: bool) -> str | None:
    """In text that is not named as a sheet, nearly all rows must agree on it."""
    return spreadsheet.delimiter_of(text, None if is_sheet else partial(_is_all_table, text[:100_000]))


def _is_all_table(text: str, rows: Rows, delimiter: str, alike: int) -> bool:
    if alike < 2 or any(len(row) == 1 and NUMBERED.match(row[0]) for row in rows):
        return False
    if delimiter == "\t":
        # Tabs that someone typed to line columns up come in runs, and leave rows of unlike length.
        return alike == sum(len(row) > 1 for row in rows) and alike >= len(rows) - 4 and alike > 0.5 * len(rows)
    prose = sum(is_sentence(delimiter.join(row)) and f"{delimiter} " in text for row in rows)
    spaced = len(re.findall(r"\S {2,}\S.*\n|\S\t.*\n", text))
    return alike >= max(len(rows) - 3, 0.75 * len(rows)) and max(prose, spaced) < 0.5 * len(rows)


def read(text: str, delimiter: str) -> list[Found]:
    return tables_of(spreadsheet.read_rows(text, delimiter))
