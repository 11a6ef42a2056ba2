"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from gmkit.errors import FileError

Rows = list[list[str]]

_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.I)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@].*|\d[^']*)""", re.S)
_SAMPLE = 200


def delimiter_of(text: str, plausible: Callable[[Rows, str, int], bool] | None = None) -> str | None:
    """The separator that parts the most rows alike. `plausible(rows, separator, how many alike)` can rule one out."""
    if hint := _HINT.match(text):
        return hint[1]
    best, most = None, 0.0
    for delimiter, trust in (("\t", 1.2), (";", 1.1), (",", 1.0), ("|", 1.05)):
        try:
            reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
            rows = [row for row in islice(reader, _SAMPLE) if any(map(str.strip, row))]
        except csv.Error:
            continue
        widths = Counter(len(row) for row in rows if len(row) > 1)
        alike = max(widths.values(), default=0)
        score = trust * (alike + widths.total())
        if score > most and (plausible is None or plausible(rows, delimiter, alike)):
            best, most = delimiter, score
    return best


def read_rows(text: str, delimiter: str) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # the file's own limit on size is enough
    hint = _HINT.match(text)
    text = text[hint.end() :] if hint else text
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.M)
    reader = csv.reader(io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: Rows = []
    line = 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        if delimiter == "\t":
            rows = [row.split("\t") for row in text.split("\n")]
        elif "expected after" in str(error) and reader.line_num == line:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        else:
            raise FileError(f'Line {line + bool(hint)} opens a quotation mark (") that is never closed.') from error
    return [[_as_typed(cell) for cell in row] for row in rows]


def _as_typed(cell: str) -> str:
    """Spreadsheets guard text such as +2 or 1-3 as '+2 or ="1-3"."""
    found = _KEPT_AS_TEXT.fullmatch(cell.strip())
    return (found[1] or found[2] or "") if found else cell


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A file that Excel reads as UTF-8, and in which no text can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    is_number = cell.lstrip("+-").replace(".", "", 1).isdigit()
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number else cell
