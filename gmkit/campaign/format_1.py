"""What campaign format 1 stored, brought into today's shape. Campaign files and JSON exports both pass through here."""

from collections.abc import Iterable
from typing import Any


def upgrade_state(data: dict[str, Any]) -> dict[str, Any]:
    """One state as plain JSON values, with the TOML text of each pack. It may be changed in place.

    An export can have been edited by hand, so a key may be missing or hold anything.
    """
    for game in _dicts(data.get("games")):
        for fight in _dicts([game.get("fight")]) + _dicts(game.get("encounters")):
            _upgrade_fight(fight)
        for npc in _dicts(game.get("npcs")):
            _upgrade_kept(npc)
    return data


def _upgrade_fight(fight: dict[str, Any]) -> None:
    combatants = {each.get("id"): each for each in _dicts(fight.get("combatants"))}
    for holder in (fight, *combatants.values()):
        _upgrade_kept(holder)
    pairs = fight.pop("pairs", None)
    for pair, kept in pairs.items() if isinstance(pairs, dict) else ():
        first, _, second = pair.partition("|")
        if first in combatants and isinstance(kept, dict):
            inputs = combatants[first].setdefault("inputs", {})
            inputs |= {f"{key}@{second}": {"value": value} for key, value in kept.items()}
    ids = {each.get("name"): combatant_id for combatant_id, each in combatants.items()}
    for timer in _dicts(fight.get("timers")):
        for inputs in _dicts([timer.get("inputs")]):
            for row in _dicts(inputs.get("targets")):
                row |= {"id": ids[row["name"]]} if row.get("name") in ids else {}


def _upgrade_kept(holder: dict[str, Any]) -> None:
    kept = holder.pop("kept", None)
    inputs = holder["inputs"] = {}
    for key, value in kept.items() if isinstance(kept, dict) else ():
        if key.startswith("learned:"):
            inputs[key] = {"value": value, "until": "never"}
        elif isinstance(value, dict):
            inputs |= {f"{key}:{row}": {"value": times} for row, times in value.items()}
        else:
            inputs[key] = {"value": value}


def _dicts(found: object) -> list[dict[str, Any]]:
    """The records in a list, or among a dict's values."""
    items = found.values() if isinstance(found, dict) else found
    return [item for item in items if isinstance(item, dict)] if isinstance(items, Iterable) else []


def upgrade_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """The pins, form values and other settings, by their keys."""
    return settings
