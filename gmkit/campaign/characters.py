"""Characters in: from a game's own file formats or a spreadsheet, and into the party."""

from pathlib import PurePath
from typing import Any, NamedTuple

from gmkit import systems
from gmkit.campaign import party_sheet, roster
from gmkit.campaign.store import Change
from gmkit.errors import FileError, InputError
from gmkit.files import decode, unfenced
from gmkit.rules import Combatant
from gmkit.rules.characters import Imported
from gmkit.spreadsheet import Rows, delimiter_of, read_rows
from gmkit.text import slug

LARGEST_MB = 20


class Reading(NamedTuple):
    system: str
    characters: list[Imported]
    unread: list[str]
    """What could not be read of the file as a whole."""

    def left_out(self) -> list[str]:
        return self.unread + [f"{each.combatant.name}: {line}" for each in self.characters for line in each.unread]

    def document(self) -> list[dict[str, Any]]:
        """The JSON of `gmkit import`."""
        attributes = systems.ruleset(self.system).referee.sheet().attributes
        documents = []
        for who, unread, facts in self.characters:
            document: dict[str, Any] = {
                "name": who.name,
                "system": self.system,
                "attributes": {key: value for key, value in who.stats.items() if key in attributes},
                "figures": {key: value for key, value in who.stats.items() if key not in attributes},
                "skills": who.skills,
                "traits": who.traits,
                "weapons": [{"name": weapon.name, **weapon.figures} for weapon in who.weapons],
                "spells": who.spells,
                "unread": self.unread + unread,
            }
            documents.append(document | dict(facts or {}))
        return documents


def read_characters(data: bytes, file_name: str, system: str | None = None, *, usual: str = "") -> Reading:
    """Without `system`, a spreadsheet is of the game that it names, or whose headings it has; `usual` breaks a tie."""
    try:
        if not data.strip():
            raise FileError("it is empty")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise FileError("it is a workbook; save the sheet as CSV")
        for game_id in systems.game_ids():
            for reader in systems.game(game_id).character_readers:
                if reader.recognises(data) or PurePath(file_name).suffix.lower() == reader.suffix:
                    return Reading(game_id, [reader.read(data, systems.ruleset(game_id))], [])
        text = unfenced(decode(data, "it"))
        rows = read_rows(text, delimiter_of(text) or ",")
        game_id = systems.game(system).id if system else _game_of(rows, usual)
        return Reading(game_id, *party_sheet.read_party(rows, systems.ruleset(game_id).referee.sheet()))
    except FileError as error:
        raise FileError(f"Cannot import {file_name}: {str(error).rstrip('.')}.") from error


def _game_of(rows: Rows, usual: str) -> str:
    names = {slug(name).replace("-", ""): key for key in systems.game_ids() for name in (key, systems.game(key).title)}
    named = {names.get(slug(name).replace("-", ""), name) for name in party_sheet.named_games(rows)}
    if len(named) > 1 or not named <= set(names.values()):
        raise FileError(f"its game is '{', '.join(sorted(named))}'; it must be one of {', '.join(systems.game_ids())}")
    fits = {key: party_sheet.fit(rows, systems.ruleset(key).referee.sheet()) for key in named or systems.game_ids()}
    best = [key for key, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and usual not in best and max(fits.values()):
        raise FileError(
            f"its columns fit {' and '.join(best)} alike. Name the game, with --system or a 'System' column"
        )
    return usual if usual in best else best[0]


def bring_in(change: Change, reading: Reading) -> None:
    """Add each to the party. One who is there already gets the new stat block, and keeps all that happened in play."""
    if reading.system != change.state.system:
        theirs, ours = systems.game(reading.system).title, change.rules.game.title
        raise InputError(f"These are {theirs} characters, and the campaign plays {ours}. Switch its game first.")
    for new, _, _ in reading.characters:
        name = new.name.lower()
        party = [each for each in change.game.fight.combatants if each.player == new.player]
        old = next((each for each in party if name in (each.name.lower(), each.player and each.template.lower())), None)
        if old is None:
            roster.join(change, new)[0].template = new.name  # finds them again if the GM renames them
        else:
            _update(old, new)
            change.rules.referee.complete(old)
            change.log(f"{old.name} is updated.")


def _update(old: Combatant, new: Combatant) -> None:
    fired = {weapon.name: weapon.fired for weapon in old.weapons}
    for weapon in new.weapons:
        weapon.fired = fired.pop(weapon.name, 0)
    old.stats, old.skills, old.weapons, old.spells = new.stats, new.skills, new.weapons, new.spells
    old.traits |= new.traits
    old.notes = old.notes or new.notes
