"""Fights prepared ahead: their NPCs and scene, started with one click."""

from gmkit.campaign import records, roster, tracker
from gmkit.campaign.npcs import fresh
from gmkit.campaign.store import Change
from gmkit.errors import InputError
from gmkit.rules import Fight


def save_current(change: Change, name: str) -> None:
    """Keep the NPCs now in the tracker, unhurt, with their cover and the scene."""
    fight = change.game.fight
    npcs = [each for each in fight.combatants if not each.player]
    if not npcs:
        raise InputError("The tracker holds no NPCs to keep.")
    prepared = Fight([fresh(each) for each in npcs], kept=dict(fight.kept), numbered=fight.numbered)
    for copy, each in zip(prepared.combatants, npcs, strict=True):
        copy.kept = dict(each.kept)
    change.game.encounters[_new_name(change, name)] = prepared


def prepare(change: Change, name: str, npcs: str) -> None:
    """A new encounter from what one would type in the add box; a name that is no NPC's gives a blank NPC."""
    name = _new_name(change, name)
    change.game.encounters[name] = Fight()
    add_to(change, name, npcs)


def add_to(change: Change, name: str, npcs: str) -> None:
    aside = _aside(change, name)
    for each in roster.add(aside, npcs):
        each.player = False


def remove_from(change: Change, name: str, combatant_id: str) -> None:
    roster.remove(_aside(change, name), [combatant_id])


def delete(change: Change, name: str) -> None:
    _find(change, name)
    del change.game.encounters[name]


def start(change: Change, name: str) -> None:
    """Bring in its NPCs: as reinforcements if a fight is under way, else with its scene and initiative."""
    prepared, fight = records.copy_of(_find(change, name)), change.game.fight
    change.log(f"Encounter: {name}.")
    groups = {each.group: roster.new_id(fight) for each in prepared.combatants if each.group}
    lines = len(change.lines)
    for each in prepared.combatants:
        each.group = groups.get(each.group, "")
        if any(other.name.lower() == each.name.lower() for other in fight.combatants):
            each.name = each.name.rstrip("0123456789").strip() or each.name
        roster.join(change, each)
    del change.lines[lines:]
    if not fight.round:
        fight.kept = prepared.kept or fight.kept
        tracker.advance(change)


def _aside(change: Change, name: str) -> Change:
    """A change whose fight is the prepared one, so that the roster's functions work on it."""
    state = records.copy_of(change.state)
    state.game.fight = _find(change, name)
    return Change(change.label, state)


def _find(change: Change, name: str) -> Fight:
    if name not in change.game.encounters:
        raise InputError(f"There is no encounter '{name}'.")
    return change.game.encounters[name]


def _new_name(change: Change, name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise InputError("The encounter needs a name.")
    if name in change.game.encounters:
        raise InputError(f"There is an encounter '{name}' already.")
    return name
