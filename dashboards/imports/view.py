"""Lays out the view: the ways in, and for an open import its list, the item in hand and the page."""

from typing import Any

from gmkit.dashboards.imports.comparing import Comparing
from gmkit.dashboards.imports.editor import Editor
from gmkit.dashboards.imports.library import LibraryChoice
from gmkit.dashboards.imports.listing import Listing
from gmkit.dashboards.imports.opening import Opening
from gmkit.dashboards.imports.page import Page
from gmkit.dashboards.imports.people import People
from gmkit.dashboards.imports.saving import Saving
from gmkit.dashboards.imports.work import Work
from gmkit.dashboards.kit import box
from gmkit.dashboards.session import Session


def build(session: Session) -> Any:
    work = Work(session)
    people, library = People(work), LibraryChoice(work)
    opening = Opening(work, people, library)
    item = box("imp-item gm-card", Editor(work), Comparing(work))
    bench = box("imp-bench", Listing(work, "imp-listing gm-card"), item, Page(work))
    return box("imp", opening, people, library, Saving(work, opening.read_pages), bench)
