"""What campaign format 1 stored, brought into today's shape. Campaign files and JSON exports both pass through here."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gmkit import systems
from gmkit.campaign import records
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.open_roll import OpenRoll
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.format_1_inputs import retype
from gmkit.errors import GmkitError
from gmkit.rules import Combatant, Ruleset

_Record = dict[str, Any]


def upgrade_state(data: _Record) -> _Record:
    """One state as plain JSON values, with the TOML text of each pack. It may be changed in place.

    An export can have been edited by hand, so a key may be missing or hold anything. What does not fit is left as it
    is, for the reader of the state to name.
    """
    games = data.get("games")
    for system, game in games.items() if isinstance(games, dict) else ():
        if isinstance(game, dict) and system in systems.game_ids():
            _upgrade_game(game, _rules(system, game.get("rules"), data.get("packs")))
    return data


def upgrade_settings(settings: _Record) -> _Record:
    """The pins, form values and other settings, by their keys. A form keeps what was typed with nobody picked."""
    upgraded = {}
    for key, value in settings.items():
        if not key.startswith("form."):
            upgraded[key] = value
        elif roll := _scratch_roll(key.removeprefix("form."), value):
            upgraded[f"roll.{roll.draft.calculator}"] = json.loads(records.dump(roll)) | {"id": 1}
    return upgraded


def _scratch_roll(calculator: str, form: object) -> OpenRoll | None:
    with suppress(GmkitError):
        for values in _records([each.get("values") for each in _records([form])]):
            system, draft = calculator.partition(".")[0], RollDraft(calculator, seed=1)
            entering.give(State("", system), draft, values)
            return OpenRoll(draft)
    return None


def _rules(system: str, switches: Any, packs: Any) -> Ruleset:
    """The book's, if the campaign's own no longer load."""
    with suppress(GmkitError, TypeError, AttributeError):
        return State("", system, {system: GameState(switches or [])}, packs or {}).ruleset()
    return State("", system).ruleset()


def _upgrade_game(game: _Record, rules: Ruleset) -> None:
    for fight in _records([game.get("fight")]) + _records(game.get("encounters")):
        _upgrade_scene(fight)
        _upgrade_timers(fight)
        for each in _records(fight.get("combatants")):
            _upgrade_combatant(each, rules)
        _upgrade_pairs(fight)
    for npc in _records(game.get("npcs")):
        _upgrade_combatant(npc, rules)
    _take_down_secrets(game)


def _upgrade_scene(fight: _Record) -> None:
    inputs = fight["inputs"] = {}
    for kept in _records([fight.pop("kept", None)]):
        for key, value in kept.items():
            rows = {f"{key}:{row}": times for row, times in value.items()} if isinstance(value, dict) else {key: value}
            inputs |= {name: {"value": each} for name, each in rows.items()}


def _upgrade_pairs(fight: _Record) -> None:
    combatants = {str(each.get("id")): each for each in _records(fight.get("combatants"))}
    for pairs in _records([fight.pop("pairs", None)]):
        for pair, kept in pairs.items():
            first, _, second = pair.partition("|")
            if first in combatants and isinstance(kept, dict):
                inputs = combatants[first].setdefault("inputs", {})
                inputs |= {f"{key}@{second}": {"value": value} for key, value in kept.items()}


def _upgrade_timers(fight: _Record) -> None:
    """Their targets went by name."""
    ids = {str(each.get("name")): each.get("id") for each in _records(fight.get("combatants"))}
    for inputs in _records([timer.get("inputs") for timer in _records(fight.get("timers"))]):
        for row in _records(inputs.get("targets")):
            if str(row.get("name")) in ids:
                row["id"] = ids[row["name"]]


def _upgrade_combatant(data: _Record, rules: Ruleset) -> None:
    kept = data.pop("kept", None)
    with suppress(ValueError):
        data |= json.loads(_retyped(rules, json.dumps(data), json.dumps(kept if isinstance(kept, dict) else {})))


@lru_cache(maxsize=256)
def _retyped(rules: Ruleset, combatant: str, kept: str) -> str:
    """From JSON to JSON, since most combatants stay the same from one state of the history to the next."""
    who = records.load(Combatant, json.loads(combatant))
    own_id, who.id = who.id, who.id or "saved"
    retype(rules, who, json.loads(kept))
    who.id = own_id
    return records.dump(who)


def _take_down_secrets(game: _Record) -> None:
    """Format 1 stored a shown roll whole, and masked hidden names as it sent it."""
    people = [each for fight in _records([game.get("fight")]) for each in _records(fight.get("combatants"))]
    for shown in _records([game.get("shown")]):
        text = json.dumps([shown.get("title"), shown.get("lines")], ensure_ascii=False)
        named = [each for each in people if str(each.get("name")) in text]
        shown["about"] = [each.get("id") for each in named]
        if any(each.get("hidden") for each in named):
            game["shown"] = None


def _records(found: object) -> list[_Record]:
    """The records in a list, or among a dict's values."""
    items = found.values() if isinstance(found, dict) else found
    return [item for item in items if isinstance(item, dict)] if isinstance(items, Iterable) else []
