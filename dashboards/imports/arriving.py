"""Tells characters and libraries from tables, in whatever is dropped or pasted."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gmkit import extract, files, importing, systems
from gmkit.campaign.party.cast import NoStatBlocksError, OtherGameError
from gmkit.campaign.party.characters import Reading, read_characters
from gmkit.errors import FileError
from gmkit.rules import Ruleset
from gmkit.rules.characters import character_readers

_READ_UNASKED = 100
"""A PDF with more pages than this is a book, and is searched for stat blocks only on the pages that the GM names."""
_LEAST_ATTRIBUTES = 2


class Characters(NamedTuple):
    name: str
    reading: Reading
    path: Path | None = None
    pages: str | None = None
    text: str = ""


class DataFiles(NamedTuple):
    """Another program's data folder."""

    name: str
    files: dict[str, bytes]


class Campaign(NamedTuple):
    """What a reading thread may know of the campaign."""

    rules: Ruleset
    party: frozenset[str]


def in_file(
    path: Path, pages: str | None, password: str, campaign: Campaign, progress: Callable[[int, int], None]
) -> Characters | DataFiles | str:
    """Where it holds neither, a sentence for the GM, which is empty if nobody would have looked for characters."""
    if path.is_dir():
        return DataFiles(path.name, importing.library_files(path))
    if path.suffix.lower() == ".xml" and importing.is_library_file(path.name):
        return DataFiles(path.name, {path.name: files.read_bytes(path)})
    is_pdf = extract.is_pdf(path)
    try:
        if is_pdf and pages is None and extract.page_count(path, password=password) > _READ_UNASKED:
            return ""
        rules = campaign.rules
        reading = importing.read_file(
            path,
            usual=rules.game.id,
            rules=rules,
            pages=pages if is_pdf else None,
            password=password,
            progress=progress,
        )
    except OtherGameError as error:
        return str(error).replace("Cannot import", "No characters were read from", 1)
    except FileError as error:
        if path.suffix.lower() in _save_suffixes():
            raise
        is_news = is_pdf and isinstance(error, NoStatBlocksError)
        return f"No stat blocks were found in {path.name}." if is_news else ""
    return Characters(path.name, reading, path, pages) if _are_characters(reading, campaign, is_pdf) else ""


def in_text(text: str, campaign: Campaign) -> Characters | str:
    try:
        reading = read_characters(text.encode(), "the text", usual=campaign.rules.game.id, rules=campaign.rules)
    except OtherGameError as error:
        return str(error)
    except FileError:
        return ""
    return Characters("the text", reading, text=text) if _are_characters(reading, campaign, False) else ""


def _save_suffixes() -> list[str]:
    return [reader.suffix for key in systems.game_ids() for reader in character_readers(systems.game(key))]


def _are_characters(reading: Reading, campaign: Campaign, is_pdf: bool) -> bool:
    """A table of guns has a "Name" column too, and a GM screen may have a table of attributes."""
    people = [each.combatant for each in reading.characters]
    if reading.printed:
        return not is_pdf or any(who.skills or who.weapons or who.spells for who in people)
    attributes = systems.ruleset(reading.system).referee.sheet().attributes
    likely = [
        who.name.lower() in campaign.party
        or bool(who.skills)
        or len(who.stats.keys() & attributes) >= _LEAST_ATTRIBUTES
        for who in people
    ]
    return sum(likely) > len(people) / 2
