"""What the view's panels share: the draft, its own undo, and the item in hand."""

from functools import lru_cache
from typing import NamedTuple

from gmkit import systems
from gmkit.dashboards.imports.draft import Draft, Item, Shelf
from gmkit.dashboards.kit import Panel
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.extract import Found, to_entries
from gmkit.reference.matching import best_match

_MOST_UNDO = 100


class Step(NamedTuple):
    label: str
    before: Draft | None
    key: int
    version: int
    """The campaign's, to tell which of the two was changed last."""


class Work:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.shelf = Shelf(session.campaign.path)
        self._stamp = self.shelf.stamp()
        self._draft = self.shelf.load()
        self.history: list[Step] = []
        self.key = 0
        self.comparing = False
        self.passwords: dict[str, str] = {}
        """By path. They are never stored."""

    @property
    def draft(self) -> Draft | None:
        self._follow()
        return self._draft

    @property
    def items(self) -> tuple[Item, ...]:
        draft = self.draft
        return draft.items if draft else ()

    @property
    def chosen(self) -> Item | None:
        return next((item for item in self.items if item.key == self.key), self.items[0] if self.items else None)

    def open_draft(self) -> Draft:
        draft = self.draft
        if draft is None:
            raise InputError("No import is open.")
        return draft

    def item(self, key: int) -> Item:
        for item in self.items:
            if item.key == key:
                return item
        raise InputError("That table is no longer in the import.")

    def match_of(self, item: Item) -> str:
        """The id of the built-in table that it resembles, or ""."""
        return _match(item.found, self.session.campaign.state.system)

    def change(self, label: str, draft: Draft | None) -> None:
        if draft != self.draft:
            step = Step(label, self.draft, self.key, self.session.campaign.version)
            self.history = [*self.history[-_MOST_UNDO:], step]
            self.keep(draft and draft._replace(changed=True))

    def replace(self, label: str, changes: dict[int, tuple[Item, ...]]) -> None:
        """Put these items in the place of each key's."""
        items = tuple(new for item in self.items for new in changes.get(item.key, (item,)))
        self.change(label, self.open_draft()._replace(items=items))

    def undo(self) -> None:
        saved = self.draft
        if self.history:
            step = self.history.pop()
            before, self.key = step.before, step.key
            if before and saved and (before.file, before.pdf) == (saved.file, saved.pdf) and saved.saved:
                before = before._replace(saved=saved.saved, changed=before.changed or before.saved != saved.saved)
            self.keep(before)
            self.session.toast(f"Undone in the import: {step.label}.")

    def keep(self, draft: Draft | None) -> None:
        """Make this the draft, with no step to undo."""
        self._draft = draft
        self.shelf.store(draft)
        self._stamp = self.shelf.stamp()

    def clear_uploads(self) -> None:
        """Delete the copies that neither the draft nor the last import before it needs."""
        drafts = (self.draft, *(step.before for step in reversed(self.history)))
        self.shelf.clear_uploads(list(dict.fromkeys(draft.pdf for draft in drafts if draft))[:2])

    def _follow(self) -> None:
        """Keep up with another campaign, or with another tab's edits."""
        moved = self.shelf.campaign != self.session.campaign.path
        if moved:
            self.shelf = Shelf(self.session.campaign.path)
        if moved or self.shelf.stamp() != self._stamp:
            self._stamp, self._draft, self.history = self.shelf.stamp(), self.shelf.load(), []


@lru_cache(maxsize=2048)
def _match(found: Found, system: str) -> str:
    match = best_match(to_entries([found], "")[0], systems.game(system).entries)
    return match.entry.id if match else ""


class WorkPanel(Panel[Session]):
    def __init__(self, work: Work, classes: str) -> None:
        self.work = work
        super().__init__(work.session, classes)
