"""The whole page: the top bar, and whichever view is open."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from gmkit.dashboards.kit import box
from gmkit.dashboards.launcher.places import SERVER_FOLDER_VARIABLE, ServerFolder
from gmkit.dashboards.session import TABLE, Session
from gmkit.dashboards.shell import search
from gmkit.dashboards.shell.bar import Bar
from gmkit.errors import GmkitError, InputError

_TITLES = {
    TABLE: "Table",
    "run": "Run",
    "forecast": "Forecast",
    "reference": "Reference",
    "house_rules": "House rules",
    "print": "Print",
    "imports": "Import",
    "campaign": "Campaign",
}


def views() -> dict[str, str]:
    """The title of each folder that has a `view.py`, in the order of the tabs."""
    found = sorted(file.parent.name for file in Path(__file__).parent.parent.glob("*/view.py"))
    return {name: _TITLES.get(name, name.capitalize()) for name in (*_TITLES, *found) if name in found}


class Page:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.views = views()
        self.built: dict[str, Any] = {}
        self.stage = box("gm-stage")
        session.on_view = self.open
        self.bar = session.outlet = Bar(session, self.views)
        self.widget = box("gm gm-page", self.bar, self.stage)
        session.watch(self._open_first)
        self._open_first()

    def _open_first(self) -> None:
        """If the GM's own tables stop the first view, the bar says why, and Undo and the other views still work."""
        if not self.session.view:
            try:
                self.open(TABLE)
            except GmkitError as error:
                self.bar.problem = str(error)
            self.bar.redraw()

    def open(self, folder: str) -> None:
        if folder not in self.views:
            raise InputError(f"There is no view '{folder}'.")
        before, self.session.view = self.session.view, folder
        if folder not in self.built:
            try:
                self.built[folder] = box("gm-view", _module(folder).build(self.session))
            except Exception:
                self.session.view = before
                self.session.unwatch_view(folder)
                raise
            self.stage.children = list(self.built.values())
        self.bar.problem = ""
        for name, view in self.built.items():
            (view.remove_class if name == folder else view.add_class)("gm-away")


_prepared: list[Page] = []


def prepare() -> None:
    """Build the page while nobody is waiting for it."""
    session = Session(_server_folder())
    session.following = True
    _prepared.append(Page(session))
    session.following = False
    search.find(session, "readies the indexes")


def page() -> Any:
    """The notebook's one call."""
    made = _prepared.pop() if _prepared else Page(Session(_server_folder()))
    made.session.wake()
    made.bar.problem = made.bar.problem or " ".join(made.session.campaign.notices)
    made.session.follow()
    made.session.guard(lambda: None)()
    return made.widget


def _server_folder() -> ServerFolder:
    return ServerFolder(Path(os.environ[SERVER_FOLDER_VARIABLE]))


def _module(folder: str) -> Any:
    return import_module(f"gmkit.dashboards.{folder}.view")
