"""What the view's panels share: the open import and the item in hand.

The campaign's state names each import by its digest, so an edit is an action like any other, and the one Undo takes
it back.
"""

from functools import lru_cache

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.dashboards.imports.draft import Draft, Item
from gmkit.dashboards.imports.shelf import Shelf
from gmkit.dashboards.kit import Panel
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.extract import Found, to_entries
from gmkit.reference.matching import best_match

_NONE_OPEN = ""
_MOST_PUT_AWAY = 3
"""Of imports with no unsaved mends. Those that have some are all kept."""


class Work:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._shelf = Shelf(session.campaign.path)
        self.key = 0
        self.comparing = False
        self.passwords: dict[str, str] = {}
        """By path. They are never stored."""

    @property
    def shelf(self) -> Shelf:
        if self._shelf.campaign != self.session.campaign.path:
            self._shelf = Shelf(self.session.campaign.path)
        return self._shelf

    @property
    def _digests(self) -> list[str]:
        """That of the open import first."""
        return self.session.campaign.state.imports or [self.shelf.released_draft() or _NONE_OPEN]

    @property
    def draft(self) -> Draft | None:
        return self.shelf.load(self._digests[0])

    @property
    def earlier(self) -> dict[str, Draft]:
        """The imports that were put away, by digest, the latest first."""
        return {digest: draft for digest in self._digests[1:] if (draft := self.shelf.load(digest))}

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

    def change(self, label: str, draft: Draft) -> None:
        """Make this the open import, as one action."""
        if draft != self.draft:
            with self.session.action(f"Import: {label}") as change:
                self.keep(change, draft)

    def mend(self, label: str, items: tuple[Item, ...]) -> None:
        """The pages on which anything differs are not dropped again without the GM's word."""
        draft = self.open_draft()
        if items != draft.items:
            pages = {item.found.page for item in set(items) ^ set(draft.items)}
            held = tuple(sorted({*draft.held_pages, *pages}))
            self.change(label, draft._replace(items=items, held_pages=held, changed=True))

    def replace(self, label: str, changes: dict[int, tuple[Item, ...]]) -> None:
        """Put these items in the place of each key's."""
        self.mend(label, tuple(new for item in self.items for new in changes.get(item.key, (item,))))

    def keep(self, change: Change, draft: Draft) -> None:
        """Make this the open import, as part of an action."""
        change.state.imports = [self.shelf.store(draft, self._digests), *self._digests[1:]]

    def switch(self, label: str, draft: Draft | None) -> None:
        """Put the open import away, with its mends, and open this one or none."""
        digest = self.shelf.store(draft, self._digests) if draft else _NONE_OPEN
        others = {other: old for other in self._digests if other != digest and (old := self.shelf.load(other))}
        spare = [other for other, old in others.items() if not old.has_unsaved_mends][_MOST_PUT_AWAY:]
        with self.session.action(f"Import: {label}") as change:
            change.state.imports = [digest, *(other for other in others if other not in spare)]
        self.key, self.comparing = 0, False

    def reopen(self, digest: str) -> None:
        draft = self.earlier.get(digest)
        if draft is None:
            raise InputError("That import is no longer kept.")
        self.switch(f"Reopen {draft.file}", draft)

    def clear_uploads(self) -> None:
        """Delete the copies that no import needs."""
        self.shelf.clear_uploads([draft.pdf for draft in (self.draft, *self.earlier.values()) if draft])


def earlier_lines(work: Work) -> list[list[str]]:
    """Each import that was put away, as its digest and a name to show."""
    return [
        [digest, f"{draft.file} (mends not saved)" if draft.has_unsaved_mends else draft.file]
        for digest, draft in work.earlier.items()
    ]


@lru_cache(maxsize=2048)
def _match(found: Found, system: str) -> str:
    match = best_match(to_entries([found], "")[0], systems.game(system).entries)
    return match.entry.id if match else ""


class WorkPanel(Panel[Session]):
    def __init__(self, work: Work, classes: str) -> None:
        self.work = work
        super().__init__(work.session, classes)
