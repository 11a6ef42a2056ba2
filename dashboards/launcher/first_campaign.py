"""The campaign that a start opens. A double-click can name no other, so it must always reach the page."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from gmkit import systems
from gmkit.campaign.state import State
from gmkit.campaign.storage.backups import Backups
from gmkit.campaign.storage.store import SUFFIX, Campaign, free_path
from gmkit.dashboards.launcher.places import campaigns_folder, recent_campaigns
from gmkit.errors import FileError
from gmkit.files import readable

_FIRST_NAME = "My campaign"


def named_campaign(path: Path, game: str | None) -> Path:
    """Created if it is missing."""
    path = path.expanduser().resolve()
    # An empty file with backups is a campaign that was cut to nothing, and opening it mends it.
    is_blank = path.is_file() and not path.stat().st_size and not Backups(path).listed()
    if is_blank or not path.exists():
        Campaign.create(path, State(readable(path.stem), game or systems.game_ids()[-1])).close()
    return _opened(path, game)


def last_campaign(game: str | None) -> Path:
    """If that one cannot be opened it is left as it is, and the page says what stands in for it."""
    last = next(iter(recent_campaigns()), None)
    if last is None:
        return _any_campaign(game)
    try:
        return _opened(last, game)
    except FileError as error:
        problem = str(error) if os.path.exists(last) else f"The last campaign, {last}, is no longer there."
    path, told = _copy_of_backup(last, game) or (_any_campaign(game), "Another campaign is open in its place.")
    news = f"{problem} {told} To go back to that file once it can be opened, choose it in the Campaign view."
    Backups(path).add_news(news)
    print(f"gmkit: {news}", file=sys.stderr)
    return path


def _copy_of_backup(lost: Path, game: str | None) -> tuple[Path, str] | None:
    """A new campaign made of its newest backup, and what the GM must be told."""
    if newest := Backups(lost).newest():
        made_at, history = newest
        with suppress(FileError):
            name = f"{Campaign(lost, history, read_only=True).state.name} (from a backup)"
            copy = Campaign.create_with(free_path(campaigns_folder(), name), history)
            with copy, copy.action("Rename the campaign") as change:
                change.state.name = name
            label = history.label(history.position)
            told = f"This is a copy of its backup of {made_at:%Y-%m-%d %H:%M}, which ends with '{label}'."
            return _opened(copy.path.resolve(), game), told
    return None


def _any_campaign(game: str | None) -> Path:
    """The last one that opens, or else a new one."""
    for path in recent_campaigns():
        with suppress(FileError):
            return _opened(path, game)
    with suppress(FileError):
        return named_campaign(campaigns_folder() / f"{_FIRST_NAME}{SUFFIX}", game)
    state = State(_FIRST_NAME, game or systems.game_ids()[-1])
    with Campaign.create(free_path(campaigns_folder(), _FIRST_NAME).resolve(), state) as campaign:
        return campaign.path


def _opened(path: Path, game: str | None) -> Path:
    """Upgraded or mended as it needs, and switched to the game if one is named."""
    with Campaign.open(path, mend=False) as campaign:
        for notice in campaign.file_notices:
            print(f"gmkit: {notice}", file=sys.stderr)
        if game and game != campaign.state.system:
            with campaign.action(f"Switch to {systems.game(game).title}") as change:
                change.state.system = game
    return path
