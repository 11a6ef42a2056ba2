"""Characters out of a file of any kind. This joins `extract`, which reads PDFs, to the campaign's readers."""

from collections.abc import Callable
from pathlib import Path

from gmkit.campaign.characters import LARGEST_MB, Reading, read_cast, read_characters
from gmkit.errors import FileError, InputError
from gmkit.files import read_bytes, readable


def read_file(
    path: Path,
    system: str | None = None,
    *,
    usual: str = "",
    pages: str | None = None,
    password: str = "",
    progress: Callable[[int, int], None] | None = None,
) -> Reading:
    name = readable(path.name)
    if not _is_pdf(path):
        if pages and pages.strip() != "1":
            raise InputError(f"{name} is not a PDF, so it has no pages to choose.", "pages")
        return read_characters(read_bytes(path, LARGEST_MB), name, system, usual=usual)
    from gmkit.extract import is_pdf
    from gmkit.extract.lines import read_lines

    is_pdf(path)  # refuses one that is too large, or only named as a PDF
    lines, warnings = read_lines(path, pages, password=password, progress=progress)
    if warnings and not lines:
        raise FileError(f"Cannot import {name}. {' '.join(warnings[-3:])}")
    try:
        reading = read_cast(lines, name, system, usual=usual)
    except FileError as error:
        raise type(error)(" ".join([f"Cannot import {name}: {str(error).rstrip('.')}.", *warnings[-3:]])) from error
    return reading._replace(unread=[*reading.unread, *warnings])


def _is_pdf(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == ".pdf" or file.read(1024).lstrip().startswith(b"%PDF-")
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
