"""One open page: its campaign, and all that its views share. It holds nothing that the file does not."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gmkit.campaign import findable
from gmkit.campaign.change import Change
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.kit import Host
from gmkit.dashboards.launcher.places import ServerFolder
from gmkit.errors import GmkitError
from gmkit.reference import Entry
from gmkit.rules import Ruleset

T = TypeVar("T")
_POLL_SECONDS = 0.1
TABLE = "table"


class Opening(NamedTuple):
    """A calculator that another view has asked the Table view to open."""

    name: str
    inputs: Mapping[str, object]
    actor: str | None
    targets: Sequence[str] | None


class Session(Host):
    def __init__(self, server_folder: ServerFolder) -> None:
        super().__init__()
        self._server_folder = server_folder
        self._followed = server_folder.campaign
        self.campaign = Campaign.open(self._followed)
        self._settings = self.campaign.settings()
        self._unsaved: dict[str, Any] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._unreadable = False
        self.trouble = ""
        """Why the file cannot be read or saved just now."""
        self.file_news = self.campaign.backups.news()
        """The damage and replacements that the GM has not yet dismissed."""
        self.players_addresses = server_folder.players_addresses
        self.following = False
        """True while the page is redrawn for what another tab did."""
        self.opening: Opening | None = None
        self.looked_up: tuple[str, tuple[int, ...]] | None = None
        """The entry last asked for, and its rows to highlight."""
        self.importing: tuple[Path, int] | None = None
        """A PDF and its page, that another view has asked the Import view to read."""
        self._findable: tuple[object, dict[str, Entry]] = (None, {})
        self.on_view: Callable[[str], None] = lambda folder: None

    @property
    def rules(self) -> Ruleset:
        return self.campaign.rules

    @property
    def lan(self) -> bool:
        return self._server_folder.lan

    def open_to_phones(self, wanted: bool) -> None:
        """The server follows within a second, and the players' address then changes."""
        self._server_folder.lan = wanted

    def action(self, label: str, *, amends: str = "") -> AbstractContextManager[Change]:
        """One undoable action; refused if another tab has acted since this page was drawn."""
        return self.campaign.action(label, self.seen, amends=amends)

    def save(self, key: str, value: Any) -> None:
        """The file gets it once the page has been redrawn."""
        if value != self.setting(key):
            super().save(key, value)
            self._unsaved[key] = value

    def switch_campaign(self, path: Path) -> None:
        """Open another file, in every tab and at the next start."""
        self._open(path.resolve())
        self._server_folder.campaign = self._followed = self.campaign.path

    def dismiss_file_news(self) -> None:
        self.campaign.backups.dismiss_news()
        self.file_news = []

    def wake(self) -> None:
        """For a page that was built long before it is shown. Raises FileError if the file is gone for good."""
        self.catch_up()
        if self.trouble:
            self._open(self._server_folder.campaign)
        self.file_news = self.campaign.backups.news()

    def open_view(self, folder: str) -> None:
        self.on_view(folder)

    def open_calculator(
        self,
        name: str,
        inputs: Mapping[str, object] | None = None,
        *,
        actor: str | None = None,
        targets: Sequence[str] | None = None,
    ) -> None:
        """Show a calculator with these values, for these combatants' ids; None leaves those who are picked."""
        self.rules.calculator(name)
        self.opening = Opening(name, inputs or {}, actor, targets)
        self.open_view(TABLE)

    def findable(self) -> dict[str, Entry]:
        """The campaign's NPCs and notes, as entries."""
        now = (self.campaign.path, self.campaign.version)
        if self._findable[0] != now:
            self._findable = (now, findable.entries(self.campaign.state))
        return self._findable[1]

    def entry(self, entry_id: str) -> Entry:
        """One of those, or one of the rules' own."""
        return self.findable().get(entry_id) or self.rules.table(entry_id)

    def import_page(self, pdf: Path, page: int) -> None:
        self.importing = (pdf, page)
        self.open_view("imports")

    def show_entry(self, entry_id: str, rows: Sequence[int] = ()) -> None:
        """Show an entry beside the calculator."""
        self.entry(entry_id)
        self.looked_up = (entry_id, tuple(rows))
        self.open_view(TABLE)

    def background(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[], object] | None = None
    ) -> None:
        """Run `work` in a thread, where it must leave the campaign and widgets alone. An error shows as a toast."""

        async def run() -> None:
            working = asyncio.ensure_future(asyncio.to_thread(work))
            await asyncio.wait([working])
            with self.command():
                if failed and working.exception():
                    failed()
                done(working.result())

        task = asyncio.ensure_future(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def follow(self) -> None:
        """Keep in step with other tabs from now on."""
        asyncio.get_running_loop().call_later(_POLL_SECONDS, self.follow)
        self.catch_up()

    def catch_up(self) -> None:
        wanted = self.campaign.path
        try:
            wanted = self._server_folder.campaign
            if wanted != self._followed:
                self._followed = wanted
                self._open(wanted)
            elif self.campaign.refresh():
                self._settings = self.campaign.settings() | self._unsaved
                self.file_news = self.campaign.backups.news()
            elif self.players_addresses == self._server_folder.players_addresses and not self._unreadable:
                return
            self.players_addresses = self._server_folder.players_addresses
            self.trouble, self._unreadable = "", False
        except GmkitError as error:
            self._unreadable = wanted == self.campaign.path
            if not self._note_trouble(error):
                return
        self.following = True
        with self.command():
            pass
        self.following = False

    def redraw(self) -> None:
        super().redraw()
        trouble = self.trouble
        self._flush()
        if trouble != self.trouble:
            super().redraw()

    def _flush(self) -> None:
        try:
            if self._unsaved:
                self.campaign.save_settings(self._unsaved)
                self._unsaved, self.trouble = {}, ""
        except GmkitError as error:
            self._note_trouble(error)

    def _note_trouble(self, error: GmkitError) -> bool:
        """Tell of it once; true if it is news."""
        news, self.trouble = self.trouble != str(error), str(error)
        if news:
            self.toast(self.trouble, error=True)
        return news

    def _open(self, path: Path) -> None:
        campaign = Campaign.open(path)
        campaign.state.ruleset()
        self._flush()
        self.campaign.close()
        self.campaign, self._settings, self._unsaved = campaign, campaign.settings(), {}
        self.seen = self.looked_up = None
        self.trouble, self.file_news = "", campaign.backups.news()
        for notice in campaign.notices:
            self.toast(notice, error=True)
