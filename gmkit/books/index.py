"""One book's passages in a SQLite file, with a full-text index of their stems. It can always be made again."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import sha1
from pathlib import Path
from threading import get_ident

from gmkit.errors import FileError
from gmkit.reference.wording import stem, words

_VERSION = 1
"""Raise it when the passages or their stems change, so that books are read again."""
_SAMPLED_BYTES = 1 << 20
_HEADING_WEIGHT = 5.0
_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA user_version = {_VERSION};
    CREATE TABLE pages (page INTEGER PRIMARY KEY, printed INTEGER);
    CREATE TABLE passages (id INTEGER PRIMARY KEY, page INTEGER, heading TEXT, text TEXT);
    CREATE VIRTUAL TABLE stems USING fts5(heading, text, content = '', tokenize = 'ascii');
    CREATE VIRTUAL TABLE vocabulary USING fts5vocab(stems, 'row');
"""


def fingerprint(path: Path) -> str:
    """Tells one book from another by its size, its start and its end, wherever the file is and whatever its name."""
    try:
        with path.open("rb") as file:
            start = file.read(_SAMPLED_BYTES)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _SAMPLED_BYTES))
            return sha1(b"%d" % size + start + file.read()).hexdigest()[:16]
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error


def write_index(book: Path, target: Path, progress: Callable[[int, int], None] | None = None) -> int:
    """Returns how many pages had no text. The file appears whole or not at all."""
    from gmkit.books.passages import read_book

    text = read_book(book, progress)
    draft = target.with_name(f".{target.name}.{os.getpid()}-{get_ident()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as database:
                database.executescript(_SCHEMA)
                database.executemany("INSERT INTO pages VALUES (?, ?)", enumerate(text.printed, 1))
                numbered = [(number, *passage) for number, passage in enumerate(text.passages)]
                database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?)", numbered)
                stemmed = ((number, _stemmed(heading), _stemmed(body)) for number, _, heading, body in numbered)
                database.executemany("INSERT INTO stems (rowid, heading, text) VALUES (?, ?, ?)", stemmed)
                database.commit()
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise FileError(f"Cannot keep the index of {book.name} in {target.parent}: {error}.") from error
    return text.unread


def _stemmed(text: str) -> str:
    return " ".join(map(stem, words(text)))


class BookIndex:
    """It holds no file open between questions, so that another tab can remove or replace the book."""

    def __init__(self, file: Path) -> None:
        """Raises FileError for an index that is missing, damaged or another version's."""
        self.file = file
        with self._database() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] != _VERSION:
                raise FileError("Its index was made by another version of gmkit.")
            self.printed: dict[int, int | None] = dict(database.execute("SELECT page, printed FROM pages"))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        with self._database() as database:
            return frozenset(term for (term,) in database.execute("SELECT term FROM vocabulary"))

    def best(self, query: str, most: int) -> list[tuple[float, int, str, str]]:
        """The score, page, heading and text of the passages that best match an FTS5 query."""
        ranked = f"SELECT rowid, -bm25(stems, {_HEADING_WEIGHT}) AS score FROM stems(?) ORDER BY score DESC LIMIT ?"
        with self._database() as database:
            joined = f"SELECT score, page, heading, text FROM ({ranked}) AS best JOIN passages ON id = best.rowid"
            return database.execute(joined, (query, most)).fetchall()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self.file.absolute().as_uri()}?mode=ro", uri=True)) as database:
                yield database
        except sqlite3.Error as error:
            raise FileError("Its index is missing or damaged.") from error
