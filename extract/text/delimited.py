"""CSV and TSV, as spreadsheets save and copy them."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from gmkit.errors import FileError
from gmkit.extract.found import Found
from gmkit.extract.page.wording import NUMBERED, is_sentence
from gmkit.extract.text.cells import Rows, tables_of

_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.I)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@].*|\d[^']*)""", re.S)
_SAMPLE = 200


def delimiter_of(text: str, is_sheet: bool) -> str | None:
    """The separator that parts the most rows alike. In a file not named as a sheet, nearly all rows must agree."""
    if hint := _HINT.match(text):
        return hint[1]
    best, most = None, 0.0
    for delimiter, trust in (("\t", 1.2), (";", 1.1), (",", 1.0), ("|", 1.05)):
        try:
            rows = [row for row in islice(_reader(text[:100_000], delimiter), _SAMPLE) if any(map(str.strip, row))]
        except csv.Error:
            continue
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        alike = max(widths.values())
        if not is_sheet and not _is_all_table(text, rows, delimiter, alike):
            continue
        if (score := trust * (alike + widths.total())) > most:
            best, most = delimiter, score
    return best


def _is_all_table(text: str, rows: Rows, delimiter: str, alike: int) -> bool:
    if alike < 2 or any(len(row) == 1 and NUMBERED.match(row[0]) for row in rows):
        return False
    if delimiter == "\t":
        # Tabs that someone typed to line columns up come in runs, and leave rows of unlike length.
        return alike == sum(len(row) > 1 for row in rows) and alike >= len(rows) - 4 and alike > 0.5 * len(rows)
    prose = sum(is_sentence(delimiter.join(row)) and f"{delimiter} " in text for row in rows)
    spaced = len(re.findall(r"\S {2,}\S.*\n|\S\t.*\n", text[:100_000]))
    return alike >= max(len(rows) - 3, 0.75 * len(rows)) and max(prose, spaced) < 0.5 * len(rows)


def _reader(text: str, delimiter: str, strict: bool = False) -> "csv.Reader":  # type: ignore[name-defined]
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def read(text: str, delimiter: str) -> list[Found]:
    hint = _HINT.match(text)
    rows = _rows(text[hint.end() :] if hint else text, delimiter, 1 if hint else 0)
    return tables_of([[_as_typed(cell) for cell in row] for row in rows])


def _rows(text: str, delimiter: str, skipped: int) -> Rows:
    rows: Rows = []
    reader = _reader(re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.M), delimiter, strict=True)
    line = 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        if delimiter == "\t":
            return [row.split("\t") for row in text.split("\n")]
        if "expected after" in str(error) and reader.line_num == line:
            return list(_reader(text, delimiter))
        raise FileError(f'Line {line + skipped} opens a quotation mark (") that is never closed.') from error
    return rows


def _as_typed(cell: str) -> str:
    """Spreadsheets guard text such as +2 or 1-3 as '+2 or ="1-3"."""
    found = _KEPT_AS_TEXT.fullmatch(cell.strip())
    return (found[1] or found[2] or "") if found else cell
