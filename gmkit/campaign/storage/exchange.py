"""A campaign as JSON and back, whole; and its log as Markdown."""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gmkit.campaign import records
from gmkit.campaign.fight import roster
from gmkit.campaign.fight.board import board
from gmkit.campaign.state import State
from gmkit.campaign.storage import format_1
from gmkit.campaign.storage.store import Campaign, LogLine
from gmkit.errors import FileError, GmkitError
from gmkit.files import MEGABYTE, decode, unfenced

FORMAT = 2
KIND = "gmkit campaign"
LARGEST_MB = 50


@dataclass
class Export:
    """All but the undo history."""

    kind: str
    format: int
    state: State
    settings: dict[str, Any] = field(default_factory=dict)
    log: list[LogLine] = field(default_factory=list)


def export_json(campaign: Campaign) -> str:
    export = Export(KIND, FORMAT, campaign.state, campaign.settings(), campaign.log())
    return json.dumps(export, default=vars, indent=1, ensure_ascii=False) + "\n"


def read_export(data: bytes, name: str) -> Export:
    if len(data) > LARGEST_MB * MEGABYTE:
        raise FileError(f"{name} is larger than the limit of {LARGEST_MB} MB.")
    try:
        document = json.loads(unfenced(decode(data, name)) if data.strip() else "null")
        if not isinstance(document, dict) or document.get("kind") != KIND:
            raise ValueError("it is empty, or not an exported gmkit campaign")
        if isinstance(document.get("format"), int) and document["format"] > FORMAT:
            raise ValueError(f"it has format {document['format']}, from a newer gmkit")
        if document.get("format") == 1:
            _upgrade(document)
        export = records.load(Export, document)
        export.state.ruleset()
        for system in export.state.games:
            _check_fight(replace(export.state, system=system))
    except json.JSONDecodeError as error:
        raise FileError(f"Cannot import {name}: its JSON is damaged at line {error.lineno} ({error.msg}).") from error
    except (ValueError, RecursionError, GmkitError) as error:
        raise FileError(f"Cannot import {name}: {str(error).rstrip('.')}.") from error
    return export


def _upgrade(document: dict[str, Any]) -> None:
    """A part of the wrong kind is left for `records.load` to name."""
    if isinstance(document.get("state"), dict):
        document["state"] = format_1.upgrade_state(document["state"])
    if isinstance(document.get("settings"), dict):
        document["settings"] = format_1.upgrade_settings(document["settings"])
    document["format"] = FORMAT


def _check_fight(state: State) -> None:
    """What editing by hand can spoil. A combatant who was added without an id gets one."""
    fight = state.game.fight
    if len(fight.combatants) > roster.MOST_COMBATANTS:
        raise ValueError(f"it is past the limit of {roster.MOST_COMBATANTS} combatants")
    for each in fight.combatants:
        each.id = each.id or roster.new_id(fight)
        try:
            roster.read_ratings(each.stats | each.skills | {"initiative": each.initiative})
        except GmkitError as error:
            raise ValueError(f"{each.name}'s {error}") from error
    if len({each.id for each in fight.combatants}) != len(fight.combatants):
        raise ValueError("two combatants have the same id")
    board(state)


def create_from(export: Export, path: Path) -> Campaign:
    return Campaign.create(path, export.state, export.log, export.settings)


def copy_campaign(campaign: Campaign, path: Path, name: str) -> Campaign:
    state = records.copy_of(campaign.state)
    state.name = name
    return create_from(Export(KIND, FORMAT, state, campaign.settings(), campaign.log()), path)


def log_markdown(campaign: Campaign) -> str:
    """A heading for each date, and a list item for each line."""
    lines, date = [f"# {_escaped(campaign.state.name)}"], ""
    for line in campaign.log():
        if line.at[:10] != date:
            date = line.at[:10]
            lines += ["", f"## {_escaped(date)}", ""]
        lines.append(f"- {_escaped(line.at[11:16])} {_escaped(line.text)}")
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&|~$#])", r"\\\1", " ".join(text.split()))
