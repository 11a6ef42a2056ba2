"""The server's own hold on the open campaign. It makes the backups, so that no page has to wait for one."""

from contextlib import suppress

from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.launcher.places import ServerFolder
from gmkit.errors import GmkitError


class Keeper:
    """It also has the last actions in memory if the file is damaged or replaced while no page is open."""

    def __init__(self, server_folder: ServerFolder) -> None:
        self._server_folder = server_folder
        self._campaign: Campaign | None = None

    def look(self) -> None:
        """What goes wrong with the file is for the pages to tell."""
        with suppress(GmkitError):
            if self._campaign is None or self._campaign.path != self._server_folder.campaign:
                self.close()
                self._campaign = Campaign.open(self._server_folder.campaign, mend=False)
            self._campaign.refresh()
            self._campaign.mirror()
            self._campaign.back_up_if_due()

    def close(self) -> None:
        if self._campaign:
            with suppress(GmkitError):
                self._campaign.refresh()
            self._campaign.close()
        self._campaign = None
