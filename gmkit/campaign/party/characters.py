"""Characters in: from a game's own file formats, a spreadsheet or printed stat blocks, and into the campaign."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any, NamedTuple

from gmkit import code_pages, systems, workbooks
from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster
from gmkit.campaign.party import cast, contacts, party_sheet
from gmkit.campaign.state import Contact
from gmkit.errors import FileError, InputError
from gmkit.files import decode, encoding_of, unfenced
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import Imported, character_readers
from gmkit.spreadsheet import Rows, delimiter_of, read_rows
from gmkit.stat_blocks.attributes import find_attributes
from gmkit.stat_blocks.boxes import fill_boxes
from gmkit.stat_blocks.lines import Line, lines_of_text
from gmkit.stat_blocks.vocabulary import vocabulary_of
from gmkit.text import slug

LARGEST_MB = 20
_SHEET_SUFFIXES = (".csv", ".tsv", ".tab")


class Reading(NamedTuple):
    system: str
    characters: list[Imported]
    unread: list[str]
    """What could not be read of the file as a whole."""
    printed: Sequence[Sequence[Line]] = ()
    """For stat blocks, which are kept as NPCs and do not join the party: the lines of each."""

    def left_out(self) -> list[str]:
        return self.unread + [f"{each.combatant.name}: {line}" for each in self.characters for line in each.unread]

    def document(self) -> list[dict[str, Any]]:
        """The JSON of `gmkit import`."""
        attributes = systems.ruleset(self.system).referee.sheet().attributes
        documents = []
        for each in self.characters:
            who = each.combatant
            document: dict[str, Any] = {
                "name": who.name,
                "system": self.system,
                "player": who.player,
                "attributes": {key: value for key, value in who.stats.items() if key in attributes},
                "figures": {key: value for key, value in who.stats.items() if key not in attributes},
                "skills": who.skills,
                "specializations": who.specializations,
                "bonus_dice": who.bonus_dice,
                "traits": who.traits,
                "weapons": [{"name": weapon.name, **weapon.figures} for weapon in who.weapons],
                "spells": who.spells,
                "unread": self.unread + each.unread,
            }
            documents.append(document | dict(each.facts or {}))
        return documents


def read_characters(
    data: bytes, file_name: str, system: str | None = None, *, usual: str = "", rules: Ruleset | None = None
) -> Reading:
    """Without `system`, a file is of the game that it names, or whose headings it has; `usual` breaks a tie.

    `rules` are the campaign's, whose library may know the weapons.
    """
    try:
        return _read(data, file_name, system, usual, rules)
    except FileError as error:
        raise type(error)(f"Cannot import {file_name}: {str(error).rstrip('.')}.") from error


def _read(data: bytes, file_name: str, system: str | None, usual: str, rules: Ruleset | None) -> Reading:
    suffix = PurePath(file_name).suffix.lower()
    if not data.strip():
        raise FileError("it is empty")
    if workbooks.is_workbook(data):
        return _read_workbook(workbooks.read_workbook(data), system, usual, rules)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise FileError("it is an archive, a Word file, or an old or damaged workbook; save the sheet as CSV or .xlsx")
    for game_id in systems.game_ids() if suffix not in _SHEET_SUFFIXES or b"<" in data[:20] else ():
        for reader in character_readers(systems.game(game_id)):
            if reader.recognises(data) or suffix == reader.suffix:
                return Reading(game_id, [reader.read(data, systems.ruleset(game_id))], [])
    text = unfenced(decode(data, "it"))
    if suffix in _SHEET_SUFFIXES or _is_sheet(text):
        reading = _read_sheet(read_rows(text, delimiter_of(text) or ","), system, usual, rules)
    else:
        reading = read_cast(lines_of_text(text), file_name, system, usual=usual, rules=rules)
    guessed = encoding_of(data)
    names = [each.combatant.name for each in reading.characters if not each.combatant.name.isascii()]
    if names and guessed in code_pages.TITLES and guessed != "cp1252":
        reading.unread.append(f"The file seems to be in {code_pages.TITLES[guessed]}. Is '{names[0]}' spelled right?")
    return reading


def _is_sheet(text: str) -> bool:
    """A table with a "Name" column, and little else. A stat block may hold such a table, of weapons."""
    start = text[:20_000]
    delimiter = delimiter_of(start) or ""
    lines = [line for line in start.split("\n") if line.strip()]
    rows = [[cell.strip(' "*') for cell in line.split(delimiter)] for line in lines if delimiter and delimiter in line]
    if len(rows) < max(1, 0.6 * len(lines) - 3) or not party_sheet.has_name_column(rows[:3]):
        return False
    above = lines_of_text("\n".join(takewhile(lambda line: delimiter not in line, lines)))
    return not any(find_attributes(above, vocabulary_of(systems.ruleset(key))) for key in systems.game_ids())


def read_cast(
    lines: Sequence[Line], file_name: str, system: str | None = None, *, usual: str = "", rules: Ruleset | None = None
) -> Reading:
    """The stat blocks among these lines."""
    game_id, blocks, unread = cast.find_blocks(lines, system, usual, rules)
    characters = [cast.imported(block, file_name) for block in blocks]
    return Reading(game_id, characters, unread, [block.lines for block in blocks])


def _read_workbook(sheets: dict[str, Rows], system: str | None, usual: str, rules: Ruleset | None) -> Reading:
    """Every sheet that is a party of the first one's game."""
    readings: list[Reading] = []
    faults = {}
    for name, rows in sheets.items():
        try:
            readings.append(_read_sheet(rows, readings[0].system if readings else system, usual, rules))
        except FileError as error:
            faults[name] = error
    if not readings:
        raise next(iter(faults.values()))
    unread = [line for reading in readings for line in reading.unread]
    unread += [f"The sheet '{name}' is left out: {error}." for name, error in faults.items()]
    named: dict[str, Imported] = {}
    for each in (each for reading in readings for each in reading.characters):
        if named.setdefault(each.combatant.name.lower(), each) is not each:
            unread.append(f"{each.combatant.name} is on several sheets, and only the first counts.")
    return Reading(readings[0].system, list(named.values()), unread)


def _read_sheet(rows: Rows, system: str | None, usual: str, rules: Ruleset | None) -> Reading:
    party_sheet.check_size(rows)
    game_id = systems.game(system).id if system else _game_of(rows, usual)
    return Reading(game_id, *party_sheet.read_party(rows, cast.rules_for(game_id, rules)))


def _game_of(rows: Rows, usual: str) -> str:
    rulesets = {key: systems.ruleset(key) for key in systems.game_ids()}
    fits = {key: party_sheet.fit(rows, rules) for key, rules in rulesets.items()}
    names = {re.sub("-", "", slug(name)): key for key, rules in rulesets.items() for name in (key, rules.game.title)}
    said = party_sheet.named_games(rows, rulesets[max(fits, key=fits.__getitem__)])
    named = {names.get(slug(name).replace("-", ""), name) for name in said}
    if len(named) > 1 or not named <= set(names.values()):
        raise FileError(f"its game is '{', '.join(sorted(named))}'; it must be one of {', '.join(systems.game_ids())}")
    best = sorted(named) or [key for key, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and usual not in best and max(fits.values()):
        raise FileError(
            f"its columns fit {' and '.join(best)} alike. Name the game, with --system or a 'System' column"
        )
    return usual if usual in best else best[0]


def check_game(change: Change, reading: Reading) -> None:
    if reading.system != change.state.system:
        theirs, ours = systems.game(reading.system).title, change.rules.game.title
        raise InputError(f"These are {theirs} characters, and the campaign plays {ours}. Switch its game first.")


def bring_in(change: Change, reading: Reading) -> None:
    """Stat blocks are kept as the GM's own NPCs. All others join the party, or update those who are in it."""
    check_game(change, reading)
    if reading.printed:
        cast.keep(change, [each.combatant for each in reading.characters])
        return
    for each in reading.characters:
        join_or_update(change, each)
        for name, ratings, about in each.contacts:
            contacts.know(change, Contact(name, known_to=each.combatant.name, ratings=dict(ratings), notes=about))


def join_or_update(change: Change, imported: Imported) -> None:
    """One who is there already changes only in what the file holds, and keeps all that happened in play."""
    new = imported.combatant
    name = new.name.lower()
    party = [each for each in change.game.fight.combatants if each.player == new.player]
    old = next((each for each in party if name in (each.name.lower(), each.player and each.template.lower())), None)
    if old is None:
        roster.join(change, new)[0].template = new.name  # finds them again if the GM renames them
        return
    if imported.boxes is None:
        _update(old, imported)
        change.rules.referee.complete(old)
    else:
        fill_boxes(old, imported.boxes, vocabulary_of(change.rules))
    change.log(f"{old.name} is updated.")


def _update(old: Combatant, imported: Imported) -> None:
    new = imported.combatant
    fired = {weapon.name: weapon.fired for weapon in old.weapons}
    for weapon in new.weapons:
        weapon.fired = fired.pop(weapon.name, 0)
    old.stats = {key: value for key, value in old.stats.items() if key not in imported.absent} | new.stats
    old.skills, old.specializations, old.bonus_dice = new.skills, new.specializations, new.bonus_dice
    old.weapons, old.spells, old.spell_figures = new.weapons, new.spells, new.spell_figures
    old.traits |= new.traits
    old.notes = old.notes or new.notes
