"""The bar above an import: its pages, the earlier imports, and the pack that it becomes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.campaign.house_rules import switches
from gmkit.dashboards.imports.adopting import RESERVED_PACKS
from gmkit.dashboards.imports.draft import Draft, digest
from gmkit.dashboards.imports.work import Work, WorkPanel, earlier_lines
from gmkit.dashboards.kit import command
from gmkit.errors import InputError
from gmkit.extract.pages import page_ranges
from gmkit.reference import pack_text
from gmkit.text import counted, slug

_MOST_NAMED = 6


class Saving(WorkPanel):
    script = Path(__file__).with_name("saving.js")

    def __init__(self, work: Work, read_pages: Callable[[str], None]) -> None:
        self._read_pages = read_pages
        super().__init__(work, "imp-saving gm-card")

    def draw(self) -> dict[str, Any]:
        draft, campaign = self.work.draft, self.session.campaign
        if draft is None:
            return {}
        stored = campaign.state.packs.get(draft.name)
        ours = stored is not None and digest(stored) == draft.saved
        return {
            "file": draft.file,
            "pages": page_ranges(list(draft.pages)),
            "count": draft.page_count,
            "name": draft.name,
            "system": draft.system,
            "games": [*([game, systems.game(game).title] for game in systems.game_ids()), ["", "Any game"]],
            "kept": sum(item.kept for item in draft.items),
            "saved": ours and not draft.changed,
            "replaces": stored is not None and not ours,
            "loses": _what_saving_loses(draft, campaign.state.packs),
            "earlier": earlier_lines(self.work),
            "warnings": list(draft.warnings),
        }

    @command
    def choose_pages(self, pages: str) -> None:
        self._read_pages(pages)

    @command
    def describe(self, name: str | None = None, system: str | None = None) -> None:
        draft = self.work.open_draft()
        name = draft.name if name is None else " ".join(name.split())
        if not name or name in RESERVED_PACKS:
            raise InputError(f"gmkit keeps a pack of its own as '{name}'." if name else "A pack needs a name.")
        described = draft._replace(name=name, system=draft.system if system is None else system)
        if described != draft:
            self.work.change("Describe the pack", described._replace(changed=True))

    @command
    def dismiss_warnings(self) -> None:
        self.work.change("Dismiss the warnings", self.work.open_draft()._replace(warnings=()))

    @command
    def reopen(self, digest: str) -> None:
        self.work.reopen(digest)

    @command
    def close_import(self) -> None:
        self.work.switch("Close", None)

    @command
    def save(self) -> None:
        draft, text = self.work.open_draft(), self._text()
        with self.session.action(f"Save the pack {draft.name}") as change:
            # A pack that was renamed since it was saved does not stay behind under its old name.
            change.state.packs = {
                name: old
                for name, old in change.state.packs.items()
                if name == draft.name or digest(old) != draft.saved
            }
            switches.add_pack(change, text, draft.name)
            kept = [item for item in draft.items if item.kept]
            saved = draft._replace(
                saved=digest(text),
                changed=False,
                held_pages=tuple(sorted({*draft.held_pages, *(item.found.page for item in kept)})),
                saved_items=tuple((item.key, item.found.name) for item in kept),
            )
            self.work.keep(change, saved)
        entries = counted(len(kept), "entry", "entries")
        here = draft.system in ("", change.state.system)
        where = "now in lookup, Reference and Print" if here else f"for {systems.game(draft.system).title}"
        self.session.toast(f"Saved {draft.name}: {entries}, {where}.", undo=True)

    @command
    def download(self) -> None:
        name = slug(self.work.open_draft().name) or "pack"
        self.session.download(f"{name}.toml", self._text().encode(), "application/toml")

    def _text(self) -> str:
        pack = self.work.open_draft().pack()
        if not pack.entries:
            raise InputError("Nothing is ticked, so the pack would be empty.")
        return pack_text(pack).encode(errors="replace").decode()


def _what_saving_loses(draft: Draft, packs: dict[str, str]) -> str:
    """Said beside the button, before it is pressed."""
    said = []
    if draft.name in packs and digest(packs[draft.name]) != draft.saved:
        said.append(
            f"The campaign already has a pack named {draft.name}, and saving replaces all of it. "
            "Give this one another name to keep both."
        )
    names = draft.no_longer_kept()
    if names and any(digest(text) == draft.saved for text in packs.values()):
        more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        entries = counted(len(names), "entry", "entries")
        said.append(f"Saving takes {entries} out of the campaign: {', '.join(names[:_MOST_NAMED])}{more}.")
    return " ".join(said)
