"""The cells of .xlsx and .ods files, as the text that a spreadsheet shows."""

import datetime
import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from gmkit.errors import FileError
from gmkit.spreadsheet import Rows

_MOST_UNPACKED_MB = 100
_MOST_CELLS = 5_000_000
_ZIP = b"PK\x03\x04"
_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAMAGED = (zipfile.BadZipFile, zlib.error, OSError, EOFError, NotImplementedError, RuntimeError)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP) and _holds_sheets(io.BytesIO(data))


def is_workbook_file(path: Path) -> bool:
    return path.is_file() and _holds_sheets(path)


def _holds_sheets(file: IO[bytes] | Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            if "mimetype" in names:
                with archive.open("mimetype") as kind:
                    return b"opendocument.spreadsheet" in kind.read(100)
            return "xl/workbook.xml" in names
    except _DAMAGED:
        return False


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each visible sheet that holds anything, by its name. A formula gives the value that was saved with it."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            cells = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (CalamineError, *_DAMAGED) as error:
        raise FileError(f"the workbook is damaged, or has a password ({error})") from error
    sheets = {name: [[_shown(cell) for cell in row] for row in rows] for name, rows in cells.items()}
    filled = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    if not filled:
        raise FileError("the workbook is empty")
    return filled


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full grid, so one stray cell in its far corner would take all the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_MB << 20:
            raise FileError(f"unpacked, the workbook is larger than the limit of {_MOST_UNPACKED_MB} MB")
        for name in archive.namelist():
            cells = _CELL.findall(archive.read(name)) if name.startswith("xl/worksheets/") else []
            last_column = max((column for column, _ in cells), key=lambda column: (len(column), column), default=b"")
            columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))
            if columns * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
                raise FileError(f"a sheet spans more than the limit of {_MOST_CELLS:,} cells")


def _shown(cell: object) -> str:
    """A date shows as "08-Jun": in a game's table it is nearly always a typed 8/6 or 8-6."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, datetime.date):
        return f"{cell.day:02}-{_MONTHS[cell.month - 1]}"
    return "" if cell is None else str(cell)
