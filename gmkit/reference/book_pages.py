"""Where the books treat what gmkit does not. A game lists those topics in its `book_pages.toml`."""

from collections.abc import Iterable
from pathlib import Path

from gmkit import files
from gmkit.reference.entry import Entry
from gmkit.text import slug


def read_topics(file: Path) -> tuple[Entry, ...]:
    """Each as an entry with a title, aliases and a source. The title is its text too, or no search would find it."""
    topics = files.parse_toml(files.read_text(file))["topics"] if file.exists() else []
    return tuple(
        Entry(slug(title), title, notes=(title,), source=pages, aliases=tuple(aliases))
        for title, pages, *aliases in topics
    )


def page_of_topic(topics: Iterable[Entry], question: str) -> Entry | None:
    from gmkit.reference.search import Index

    return next((match.entry for match in Index(topics).search(question)), None)
