"""What the GM can do to a layout. Each function returns a new one."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Any

from gmkit.errors import InputError
from gmkit.printing.layout import Item, Layout
from gmkit.printing.plan import Plan
from gmkit.reference import Entry, Pack, pack_text, parse_pack

NOWHERE: dict[str, Any] = {"panel": 0, "column": 0, "span": 0, "top": None, "further": False}


def item_of(layout: Layout, key: str, side: str) -> Item:
    return next((item for item in layout.entries if (item.id, item.side) == (key, side)), Item(key, side=side))


def shown_item(layout: Layout, plan: Plan | None, key: str, side: str) -> Item:
    """With the rows hidden that a default screen leaves to the sheets."""
    item = item_of(layout, key, side)
    if plan and item not in layout.entries:
        return item._replace(hide_rows=plan.cut.get(key, ()))
    return item


def with_item(layout: Layout, item: Item) -> Layout:
    """In the place of the one with its id, or else last. Whether the layout starts from the default stays as it is."""
    same = [(other.id, other.side) == (item.id, item.side) for other in layout.entries]
    entries = [item if is_it else other for other, is_it in zip(layout.entries, same, strict=True)]
    start = "default" if layout.from_default else "empty"
    return replace(layout, entries=(*entries, *[item] * (not any(same))), start=start)


def ticked(layout: Layout, key: str, side: str, on: bool) -> Layout:
    item = item_of(layout, key, side)
    return with_item(layout, item._replace(hide=False) if on else item._replace(hide=True, **NOWHERE))


def only(layout: Layout, keys: Collection[str], own: Collection[str]) -> Layout:
    """Just these entries; `own` are those that print unless they are hidden."""
    items = [
        item_of(layout, key, "gm")._replace(hide=key not in keys, **NOWHERE) for key in dict.fromkeys([*keys, *own])
    ]
    return replace(layout, entries=tuple(items), start="empty", used=())


def spelled_out(layout: Layout, plan: Plan) -> Layout:
    """With every entry of a screen listed where the plan put it, so that the next change leaves the rest alone."""
    items: dict[tuple[str, str], Item] = {}
    for page in plan.pages:
        for placed in page.placed:
            item = shown_item(layout, plan, placed.shape.block.key, page.side)
            if not page.panel:
                item = item._replace(**NOWHERE)._replace(further=True)
            elif item.top is None or item.panel != page.panel:
                item = item._replace(panel=page.panel, column=placed.column + 1, span=placed.span, top=None)
            items.setdefault((item.id, item.side), item)
    rest = [item for item in layout.entries if (item.id, item.side) not in items]
    # What found no room stays off, but a house rule or pack that comes later still brings its entries.
    rest += [Item(key, hide=True) for key in plan.left_off]
    return replace(layout, entries=(*items.values(), *rest), start="default" if layout.from_default else "empty")


def loosened(layout: Layout) -> Layout:
    """With the place of every entry that is not locked left to gmkit."""
    return replace(layout, entries=tuple(i._replace(**NOWHERE) if i.top is None else i for i in layout.entries))


def with_table(layout: Layout, at: int | None, title: str, subject: str, table: str, notes: str) -> Layout:
    """One of the GM's own, in place `at` or new. `table` has a row to a line, with tabs or | between its cells."""
    if not title.strip():
        raise InputError("Give it a title.", "title")
    lines = [line for line in table.splitlines() if not re.fullmatch(r"\s*|[\s|:]*---[\s|:-]*", line)]
    rows = [tuple(cell.strip() for cell in _cells(line)) for line in lines]
    width = max(map(len, rows), default=0)
    header, *body = [cells + ("",) * (width - len(cells)) for cells in rows] or [()]
    paragraphs = tuple(filter(None, map(str.strip, notes.splitlines())))
    if not rows and not paragraphs:
        raise InputError("Type a note, or the rows of a table.", "notes")
    taken = {entry.id for entry in layout.tables}
    old = (
        layout.tables[at] if at is not None else Entry(next(k for n in count(1) if (k := f"own-{n}") not in taken), "")
    )
    entry = old._replace(title=title.strip(), subject=subject, columns=header, rows=tuple(body), notes=paragraphs)
    (entry,) = parse_pack(pack_text(Pack("", entries=(entry,))), "your table").entries  # as the file will read
    if at is None and layout.tables and layout.tables[-1] == entry._replace(id=layout.tables[-1].id):
        return layout  # the second half of a double click
    return replace(layout, tables=(*(other for other in layout.tables if other is not old), entry))


def _cells(line: str) -> list[str]:
    if "\t" in line:
        return line.split("\t")
    text = line.strip()
    return (text[1:-1] if text.startswith("|") and text.endswith("|") else text).split("|")


def table_text(entry: Entry) -> str:
    rows = (entry.columns, *entry.rows) if entry.columns else ()
    between = "\t" if any("|" in cell for cells in rows for cell in cells) else " | "
    return "\n".join(between.join(cells) for cells in rows)
