"""All that was found, to tick and to pick from."""

from pathlib import Path
from typing import Any

from gmkit.dashboards.imports.draft import Item
from gmkit.dashboards.imports.work import WorkPanel
from gmkit.dashboards.kit import command
from gmkit.reference.rollable import rollable
from gmkit.text import counted

_AT_ONCE = 100
KINDS = ("table", "procedure", "note", "picture")


class Listing(WorkPanel):
    script = Path(__file__).with_name("listing.js")

    def draw(self) -> dict[str, Any]:
        draft, items, chosen = self.work.draft, self.work.items, self.work.chosen
        if draft is None:
            return {}
        start = items.index(chosen) // _AT_ONCE * _AT_ONCE if chosen else 0
        kinds = {kind: ticks for kind in KINDS if (ticks := [item.kept for item in items if item.kind == kind])}
        return {
            "kinds": [[kind, counted(len(ticks), kind), any(ticks)] for kind, ticks in kinds.items()],
            "items": [self._line(item) for item in items[start : start + _AT_ONCE]],
            "chosen": chosen and chosen.key,
            "paged": bool(draft.pdf),
            "earlier": items[start - 1].key if start else None,
            "later": items[start + _AT_ONCE].key if start + _AT_ONCE < len(items) else None,
        }

    def _line(self, item: Item) -> dict[str, Any]:
        found, dice = item.found, rollable(item.entry)
        sizes = {"table": counted(len(found.rows), "row"), "procedure": counted(len(found.steps), "step")}
        return {
            "key": item.key,
            "name": found.name,
            "page": found.page,
            "kept": item.kept,
            "size": sizes.get(item.kind, item.kind),
            "doubts": len(found.doubts),
            "dice": dice and dice.dice,
            "matches": bool(self.work.match_of(item)),
        }

    @command
    def choose(self, key: int) -> None:
        self.work.key = self.work.item(key).key

    @command
    def step(self, by: int) -> None:
        items, chosen = self.work.items, self.work.chosen
        if chosen:
            self.work.key = items[max(0, min(len(items) - 1, items.index(chosen) + by))].key

    @command
    def tick(self, key: int, kept: bool) -> None:
        item = self.work.item(key)
        self.work.replace(f"{'Tick' if kept else 'Untick'} {item.found.name}", {key: (item._replace(kept=kept),)})

    @command
    def tick_kind(self, kind: str, kept: bool) -> None:
        changes: dict[int, tuple[Item, ...]] = {
            item.key: (item._replace(kept=kept),) for item in self.work.items if item.kind == kind
        }
        self.work.replace(f"{'Tick' if kept else 'Untick'} every {kind}", changes)
