"""The open campaign's backups: restore one, or open it as a campaign of its own."""

from pathlib import Path
from typing import TypedDict

from gmkit.campaign import records
from gmkit.campaign.storage.backups import Backup, Reason
from gmkit.campaign.storage.store import Campaign, free_path
from gmkit.campaign.storage.tables import glance
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.launcher.places import campaigns_folder
from gmkit.dashboards.session import Session
from gmkit.errors import FileError

_REASONS = {
    Reason.UPGRADE: "Before the upgrade",
    Reason.REPLACED: "Replaced by another copy",
}


class BackupRow(TypedDict):
    file: str
    when: str
    reason: str
    last_action: str


class BackupsData(TypedDict):
    rows: list[BackupRow]
    folder: str


class BackupList(Panel[Session]):
    script = Path(__file__).with_name("backups.js")

    def draw(self) -> BackupsData:
        backups = self._backups()
        return {"rows": [_row(backup) for backup in backups], "folder": str(backups[0].path.parent) if backups else ""}

    @command
    def back_up(self) -> None:
        self.session.campaign.back_up_now()
        self.session.toast("Backed up.")

    @command
    def restore(self, file: str) -> None:
        """As one more action, so that the log stays and Undo takes it back."""
        backup = self._named(file)
        state = Campaign.open(backup.path, read_only=True).state
        with self.session.action(f"Restore the backup of {_when(backup)}") as change:
            change.state = records.copy_of(state)
            change.log(f"Restored the backup of {_when(backup)}.")
        self.session.toast(f"Restored the backup of {_when(backup)}.", undo=True)

    @command
    def open_copy(self, file: str) -> None:
        backup = self._named(file)
        found = Campaign.open(backup.path, read_only=True)
        name = f"{found.state.name} ({_when(backup)})"
        copy = Campaign.create_with(free_path(campaigns_folder(), name), found.history)
        with copy, copy.action("Rename the campaign") as change:
            change.state.name = name
        self.session.switch_campaign(copy.path)
        self.session.toast(f"Now in {name}.")

    def _backups(self) -> list[Backup]:
        return self.session.campaign.backups.listed(Reason.ROUTINE, *_REASONS)

    def _named(self, file: str) -> Backup:
        for backup in self._backups():
            if backup.path.name == file:
                return backup
        raise FileError("That backup has just made way for a newer one. Choose another from the list.")


def _row(backup: Backup) -> BackupRow:
    found = glance(backup.path)
    return {
        "file": backup.path.name,
        "when": _when(backup),
        "reason": _REASONS.get(backup.reason, ""),
        "last_action": found.label if found else "",
    }


def _when(backup: Backup) -> str:
    return f"{backup.at.day} {backup.at:%b %Y, %H:%M}"
