"""The whole page: the top bar, and whichever view is open."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from gmkit.campaign.store import Campaign
from gmkit.dashboards.kit import box
from gmkit.dashboards.launcher.places import DESK_VARIABLE, Desk
from gmkit.dashboards.session import TABLE, Session
from gmkit.dashboards.shell import search
from gmkit.dashboards.shell.bar import Bar
from gmkit.errors import InputError

_TITLES = {
    TABLE: "Table",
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
        self.open(TABLE)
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
                raise
            self.stage.children = list(self.built.values())
        for name, view in self.built.items():
            (view.remove_class if name == folder else view.add_class)("gm-away")


_prepared: list[Page] = []


def prepare() -> None:
    """Build the page while nobody is waiting for it."""
    session = Session(_desk())
    session.following = True
    _prepared.append(Page(session))
    session.following = False
    search.index(session.rules)


def page() -> Any:
    """The notebook's one call."""
    Campaign.open(_desk().campaign).close()  # if it is gone, the page says so and shows nothing else
    made = _prepared.pop() if _prepared else Page(Session(_desk()))
    made.session.follow()
    made.session.guard(lambda: None)()
    return made.widget


def _desk() -> Desk:
    return Desk(Path(os.environ[DESK_VARIABLE]))


def _module(folder: str) -> Any:
    return import_module(f"gmkit.dashboards.{folder}.view")
