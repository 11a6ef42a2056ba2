"""Choosing the entries that a layout asks for, and making blocks of them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.printing.block import CHANGED, Block, Row, Step, Text
from gmkit.printing.layout import Item
from gmkit.printing.picture import read_picture
from gmkit.printing.source import Source
from gmkit.reference import Entry, changed_by, is_unconfirmed, marked
from gmkit.reference.entry import is_section, points_to
from gmkit.reference.reading import has_text, shown_columns
from gmkit.text import pick, slug

_MOST_CHANGED_ROWS = 8
"""A table that is cut to its common rows keeps those that were changed or added too, up to this many."""


class NothingChosenError(InputError):
    def __init__(self, more: str = "") -> None:
        super().__init__(f"There is nothing to print: no entry is chosen{more}.")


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
        usual = [key for key, entry in source.entries.items() if by_default(entry) and not entry.is_library]
        items |= {key: Item(key) for key in usual if key not in listed}
    subjects = wanted_subjects(source)
    return [
        Chosen(item, without_hidden(source, item, notes), key in listed)
        for key, item in items.items()
        if not item.hide and has_text(source.entries[key])
        if not subjects or source.entries[key].subject in subjects
    ]


def rules_told(entries: Iterable[Entry]) -> set[str]:
    """The house rules that need no summary beside these entries, which already state them."""
    told: set[str | None] = set()
    for entry in entries:
        told.update(map(changed_by, entry.texts()))
        told.add(entry.rule if entry.steps or entry.notes else None)
    return set(filter(None, told))


def by_subject(source: Source, chosen: Sequence[Chosen]) -> list[Chosen]:
    order = {subject: place for place, subject in enumerate(source.subjects)}
    return sorted(chosen, key=lambda each: order[each.entry.subject])


def worded(source: Source, text: str, at_hand: Collection[str] = ()) -> Text:
    """The text for paper. An entry that it points to, and that is not at hand, is cited by its page or its sheet."""
    words = str(text)
    for key in dict.fromkeys(points_to(text)):
        if key not in at_hand:
            other = source.entries[key]
            where = other.source.partition(";")[0] or f"{other.subject} sheet"
            before, _, after = words.rpartition(other.title)
            words = f"{before}{other.title} ({where}){after}"
    return Text.of(marked(words, unconfirmed=is_unconfirmed(text), rule=changed_by(text)) if points_to(text) else text)


def make_block(
    source: Source, entry: Entry, notes: list[str], *, brief: bool = False, at_hand: Collection[str] = ()
) -> Block:
    """`brief` cuts a house rule's own entry down to its summary. `at_hand` are sure to be on the same print."""

    def text(typed: str) -> Text:
        return worded(source, typed, at_hand)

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
        steps=tuple(Step(str(number), text(step)) for number, step in enumerate(entry.steps, 1)),
        header=tuple(Text.of(name).words for name in entry.columns),
        rows=tuple(Row(tuple(map(text, cells)), is_section(cells)) for cells in entry.rows),
        notes=tuple(map(text, filter(None, entry.notes))),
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
    names = [*((e.id, e.id) for e in entries), *((e.id, e.title) for e in entries)]
    # An entry that was renamed has its old title as its last alias.
    for key, name in [*names, *((e.id, e.aliases[-1]) for e in entries if e.aliases and e.aliases[-1][:1].isupper())]:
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


def part_names(labels: Sequence[str], what: str) -> list[str]:
    """A name of its own for each row or column: "Column 3" for one with none, "Cop (2)" for the second Cop."""
    counts, seen = Counter(labels), Counter[str]()
    names = []
    for place, label in enumerate(labels, 1):
        seen[label] += 1
        name = f"{label} ({seen[label]})" if counts[label] > 1 else label.partition("\n")[0]
        names.append(name if label.strip() else f"{what} {place}")
    return names


def rare_rows(source: Source, entry: Entry) -> tuple[str, ...]:
    """The rows that a screen leaves to the sheets."""
    common = source.prints.common_rows.get(entry.id)
    rare = [row for row in entry.named_rows() if common and row.name not in common]
    changed = [row for row in rare if any(map(changed_by, row.cells))]
    names = part_names([cells[0] for cells in entry.rows], "Row")
    return tuple(names[row.place] for row in rare if row not in changed or len(changed) > _MOST_CHANGED_ROWS)


def cut_to_common_rows(source: Source, entry: Entry) -> Entry:
    return without_hidden(source, Item(entry.id, hide_rows=rare_rows(source, entry)), [])


def hidden_parts(source: Source, item: Item, notes: list[str]) -> tuple[set[int], set[int]]:
    """The places of the hidden rows and columns. Each goes by what readers see of it, or by how it is written."""
    entry = source.entries[item.id]
    whole = source.whole.get(item.id, entry)

    def places(hidden: Sequence[str], names: Sequence[Sequence[str]], what: str, unseen: Sequence[str]) -> set[int]:
        found: set[int] = set()
        for name in hidden:
            exact = {at for at, known in enumerate(names) if name in known}
            like = exact or {at for at, known in enumerate(names) if slug(name) and slug(name) in map(slug, known)}
            if not like and slug(name) not in map(slug, unseen):
                notes.append(f"'{entry.title}' has no {what} '{name}' to hide.")
            found |= like
        return found

    labels = [cells[0] for cells in entry.rows]
    rows = list(zip(labels, entry.names or labels, part_names(labels, "Row"), strict=True))
    written = [whole.columns[at] for at in shown_columns(whole)]
    columns = list(zip(entry.columns, written, part_names(entry.columns, "Column"), strict=False))
    return (
        places(item.hide_rows, rows, "row", whole.parameters),
        places(item.hide_columns, columns, "column", whole.columns),
    )


def without_hidden(source: Source, item: Item, notes: list[str]) -> Entry:
    entry = source.entries[item.id]
    if not item.hide_rows and not item.hide_columns:
        return entry
    rows, columns = hidden_parts(source, item, notes)
    if (rare := rare_rows(source, entry)) and set(rare) & set(item.hide_rows) and len(rows) > 1:
        entry = entry._replace(notes=(*entry.notes, f"The {entry.subject} sheet has more."))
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
