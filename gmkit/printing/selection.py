"""Choosing the entries that a layout asks for, and making blocks of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.printing.block import CHANGED, Block, Row, Step, Text
from gmkit.printing.layout import Item
from gmkit.printing.picture import read_picture
from gmkit.printing.source import Source
from gmkit.reference import Entry, changed_by
from gmkit.reference.entry import is_section
from gmkit.text import pick, slug


class Chosen(NamedTuple):
    item: Item
    entry: Entry
    """Without its hidden rows and columns."""
    listed: bool
    """Whether the GM asked for it by name."""


def choose(source: Source, by_default: Callable[[Entry], bool], notes: list[str], side: str = "gm") -> list[Chosen]:
    """What the layout lists, in its order, and then the product's own choice if the layout starts from that."""
    layout = source.layout
    items: dict[str, Item] = {}
    for item in (item for item in layout.entries if item.side == side):
        if key := entry_id(source, item.id):
            items.setdefault(key, item._replace(id=key))
        else:
            notes.append(f"Left out, since its house rule is off: {item.id}")
    if side == "gm":
        items |= {key: Item(key) for key in source.from_layout if key not in items}
    listed = set(items)
    if layout.from_default if side == "gm" else all(item.hide for item in items.values()):
        usual = [key for key, entry in source.entries.items() if by_default(entry) and not entry.extends]
        items |= {key: Item(key) for key in usual if key not in listed}
    subjects = wanted_subjects(source)
    return [
        Chosen(item, _without_hidden(source.entries[key], item, notes), key in listed)
        for key, item in items.items()
        if not item.hide and not _is_empty(source.entries[key])
        if not subjects or source.entries[key].subject in subjects
    ]


def _is_empty(entry: Entry) -> bool:
    """A table of parameters has nothing left to print once other entries have quoted its figures."""
    return not (entry.columns or entry.steps or entry.notes or entry.picture or entry.rows)


def by_subject(source: Source, chosen: Sequence[Chosen]) -> list[Chosen]:
    order = {subject: place for place, subject in enumerate(source.subjects)}
    return sorted(chosen, key=lambda each: order[each.entry.subject])


def make_block(source: Source, entry: Entry, notes: list[str], *, brief: bool = False) -> Block:
    """`brief` cuts a house rule's own entry down to its summary."""
    if brief and entry.id in source.house:
        entry = entry._replace(notes=entry.notes[:1])
    picture = read_picture(entry.picture) if entry.picture else None
    if entry.picture and not picture:
        notes.append(f"The picture of '{entry.title}' is damaged, and was left out.")
    block = Block(
        entry.id,
        Text.of(entry.title).words,
        entry.subject,
        picture,
        steps=tuple(Step(str(number), Text.of(step)) for number, step in enumerate(entry.steps, 1)),
        header=tuple(Text.of(name).words for name in entry.columns),
        rows=tuple(Row(tuple(map(Text.of, cells)), is_section(cells)) for cells in entry.rows),
        notes=tuple(map(Text.of, filter(None, entry.notes))),
        credit=credit_line(source, entry),
        house=bool(entry.rule),
    )
    # A table with no rows yet is a form to fill in by hand: its header still prints.
    return replace(block, rows=(Row((Text("\xa0"),) * len(entry.columns)),)) if _is_blank(entry) else block


def _is_blank(entry: Entry) -> bool:
    return any(entry.columns) and not entry.rows


def credit_line(source: Source, entry: Entry) -> str:
    """Who wrote the entry, and which house rules changed it."""
    own = source.house.get(entry.rule or "")
    authors: dict[str, list[str]] = {}
    for name in dict.fromkeys(filter(None, map(changed_by, entry.texts()))):
        rule = source.house.get(name)
        authors.setdefault(rule.author if rule else "", []).append(rule.title if rule else name)
    changes = "; ".join(", ".join(titles) + f" ({author})" * bool(author) for author, titles in authors.items())
    credit = own.author if own and entry.credit == own.credit else entry.credit
    return Text.of(" · ".join(filter(None, (credit, changes and f"{CHANGED} {changes}")))).words


def entry_id(source: Source, typed: str) -> str:
    """By its id or its title; "" if it comes with a house rule that is off."""
    if typed in source.entries:
        return typed
    entries = source.entries.values()
    for key, name in [*((e.id, e.id) for e in entries), *((e.id, e.title) for e in entries)]:
        if slug(name) == slug(typed):
            return key
    if source.belongs_to_a_rule_that_is_off(typed):
        return ""
    raise InputError(
        f"{source.title} has no entry '{typed}'. `gmkit lookup --system {source.layout.system}` lists them."
    )


def wanted_subjects(source: Source) -> set[str]:
    """A word takes every subject that has it: "combat" brings "Ranged combat" too."""
    present = [subject for subject in source.subjects if any(e.subject == subject for e in source.entries.values())]
    found: set[str] = set()
    for typed in source.layout.subjects:
        holding = [name for name in present if slug(typed) and f"-{slug(typed)}-" in f"-{slug(name)}-"]
        found.update(holding or [pick(typed, present, "subjects")])
    return found


def _without_hidden(entry: Entry, item: Item, notes: list[str]) -> Entry:
    if not item.hide_rows and not item.hide_columns:
        return entry

    def places(hidden: Sequence[str], names: Sequence[Sequence[str]], what: str) -> set[int]:
        found: set[int] = set()
        for name in hidden:
            exact = {at for at, known in enumerate(names) if name in known}
            like = exact or {at for at, known in enumerate(names) if slug(name) and slug(name) in map(slug, known)}
            if not like:
                notes.append(f"'{entry.title}' has no {what} '{name}' to hide.")
            found |= like
        return found

    labels = [cells[0] for cells in entry.rows]
    rows = places(item.hide_rows, list(zip(labels, entry.names or labels, strict=True)), "row")
    columns = places(item.hide_columns, [[name] for name in entry.columns], "column")
    if entry.columns and len(columns) == len(entry.columns):
        raise InputError(f"Every column of '{entry.title}' is hidden. Show one, or leave the entry out.")
    shown = [at for at in range(len(entry.columns)) if at not in columns]
    left = [cells for at, cells in enumerate(entry.rows) if at not in rows]
    kept = []
    for cells, following in zip(left, [*left[1:], ()], strict=False):
        if not is_section(cells):
            cut = [cells[at] for at in shown]
            kept.append((cut[0], "\xa0", *cut[2:]) if is_section(tuple(cut)) else tuple(cut))
        elif following and not is_section(following):
            kept.append(cells[: len(shown)])
    return entry._replace(columns=tuple(entry.columns[at] for at in shown), rows=tuple(kept), names=())
