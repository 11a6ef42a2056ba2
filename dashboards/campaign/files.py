"""Campaigns: create, switch, copy, export and import."""

import os
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.campaign.state import State
from gmkit.campaign.storage import exchange, samples
from gmkit.campaign.storage.store import SUFFIX, Campaign, free_path
from gmkit.campaign.storage.tables import glance
from gmkit.dashboards.kit import Panel, Upload, command
from gmkit.dashboards.launcher.places import campaigns_folder, recent_campaigns
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.text import slug


class Files(Panel[Session]):
    script = Path(__file__).with_name("files.js")

    def draw(self) -> dict[str, Any]:
        campaign = self.session.campaign
        paths = dict.fromkeys([*recent_campaigns(), *sorted(campaigns_folder().glob(f"*{SUFFIX}"))])
        # Unlike Path.is_file, this does not fail on a folder that the system bars, as macOS may bar Documents.
        others = [path for path in paths if path != campaign.path and os.path.isfile(path)]
        return {
            "name": campaign.state.name,
            "path": str(campaign.path),
            "failing": bool(self.session.trouble),
            "system": campaign.state.system,
            "games": [[system, systems.game(system).title] for system in systems.game_ids()],
            "others": _choices(others),
        }

    @command
    def rename(self, name: str) -> None:
        with self.session.action("Rename the campaign") as change:
            change.state.name = _named(name)

    @command
    def switch(self, path: str) -> None:
        self.session.switch_campaign(Path(path.strip().strip('"')).expanduser())

    @command
    def create(self, name: str, system: str) -> None:
        self._go_to(Campaign.create(free_path(campaigns_folder(), _named(name)), State(_named(name), system)))

    @command
    def copy(self) -> None:
        name = f"{self.session.campaign.state.name} (copy)"
        self._go_to(exchange.copy_campaign(self.session.campaign, free_path(campaigns_folder(), name), name))

    @command
    def sample(self, system: str) -> None:
        self.session.switch_campaign(samples.create_sample(system, campaigns_folder()))

    @command
    def bring_in(self, file: Upload) -> None:
        export = exchange.read_export(file.data, file.name)
        self._go_to(exchange.create_from(export, free_path(campaigns_folder(), export.state.name)))

    @command
    def export(self) -> None:
        self.session.download(
            f"{self._stem}.json", exchange.export_json(self.session.campaign).encode(), "application/json"
        )

    @command
    def export_log(self) -> None:
        self.session.download(
            f"{self._stem}-log.md", exchange.log_markdown(self.session.campaign).encode(), "text/markdown"
        )

    @property
    def _stem(self) -> str:
        return slug(self.session.campaign.state.name) or "campaign"

    def _go_to(self, made: Campaign) -> None:
        made.close()
        self.session.switch_campaign(made.path)
        self.session.toast(f"Now in {made.state.name}.")


def _choices(paths: list[Path]) -> list[list[str]]:
    """Each campaign by its name, and by its file's too where two have the same."""
    names = [found.name if (found := glance(path)) else path.stem for path in paths]
    return [
        [str(path), f"{name} ({path.name})" if names.count(name) > 1 else name]
        for path, name in zip(paths, names, strict=True)
    ]


def _named(name: str) -> str:
    if not name.strip():
        raise InputError("A campaign needs a name.")
    return " ".join(name.split())
