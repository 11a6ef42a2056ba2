"""Characters from a file, and a library from a folder. This joins `extract` to the campaign's readers."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from gmkit import systems
from gmkit.campaign.party.characters import LARGEST_MB, Reading, read_cast, read_characters
from gmkit.errors import FileError, InputError
from gmkit.files import read_bytes, readable
from gmkit.rules import Ruleset
from gmkit.rules.characters import Library, LibraryReader, library_readers


def read_file(
    path: Path,
    system: str | None = None,
    *,
    usual: str = "",
    rules: Ruleset | None = None,
    pages: str | None = None,
    password: str = "",
    progress: Callable[[int, int], None] | None = None,
) -> Reading:
    name = readable(path.name)
    if not _is_pdf(path):
        if pages and pages.strip() != "1":
            raise InputError(f"{name} is not a PDF, so it has no pages to choose.", "pages")
        return read_characters(read_bytes(path, LARGEST_MB), name, system, usual=usual, rules=rules)
    from gmkit.extract import is_pdf
    from gmkit.extract.lines import read_lines

    is_pdf(path)  # refuses one that is too large, or only named as a PDF
    lines, warnings = read_lines(path, pages, password=password, progress=progress)
    if warnings and not lines:
        raise FileError(f"Cannot import {name}. {' '.join(warnings[-3:])}")
    try:
        reading = read_cast(lines, name, system, usual=usual, rules=rules)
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


def read_folder(folder: Path, books: Collection[str] | None = None) -> Library:
    return read_library(library_files(folder), folder.resolve().name, books)


def library_files(folder: Path) -> dict[str, bytes]:
    """Another program's data files in this folder, or in a folder "data" within it."""
    try:
        for place in (folder, folder / "data"):
            paths = [path for path in sorted(place.iterdir()) if is_library_file(path.name)] if place.is_dir() else []
            if paths:
                return {readable(path.name): read_bytes(path, LARGEST_MB) for path in paths}
    except OSError as error:
        raise FileError(f"Cannot read {folder}: {error.strerror}.") from error
    return {}


def _library_readers() -> list[tuple[str, LibraryReader]]:
    return [(key, reader) for key in systems.game_ids() for reader in library_readers(systems.game(key))]


def is_library_file(name: str) -> bool:
    return any(reader.wants(name) for _, reader in _library_readers())


def read_library(files: Mapping[str, bytes], name: str, books: Collection[str] | None = None) -> Library:
    for game_id, reader in _library_readers():
        if own := {file: data for file, data in files.items() if reader.wants(file)}:
            library = reader.read(own, systems.ruleset(game_id), books)
            if not library.books:
                raise FileError(" ".join([f"Nothing in {readable(name)} could be read.", *library.unread[:3]]))
            return library
    kinds = " or a ".join(reader.title for _, reader in _library_readers())
    raise FileError(f"{readable(name)} is not a {kinds}: it has none of that program's files.")
