"""The players' handout: each house rule in force, in a line or two, with its credit."""

from gmkit.printing.block import Block, Text
from gmkit.printing.measure import Measure
from gmkit.printing.plan import Plan
from gmkit.printing.selection import wanted_subjects
from gmkit.printing.sheet import flowing_pages, numbered
from gmkit.printing.source import Source
from gmkit.reference import changed_by

_SIZES = (12.0, 11.0, 10.0, 9.5, 9.0)


def plan_handout(source: Source, measure: Measure) -> Plan:
    subjects = wanted_subjects(source)
    blocks = [
        Block(
            key,
            Text.of(rule.title).words,
            entry.subject,
            notes=(Text.of(rule.summary),),
            credit=Text.of(rule.credit).words,
        )
        for key, entry in source.entries.items()
        if (rule := source.house.get(key))
    ]
    blocks = [block for block in [*blocks, *_own_changes(source)] if not subjects or block.subject in subjects]
    blocks.sort(key=lambda block: source.subjects.index(block.subject))
    notes = []
    if not blocks:
        notes.append("No house rule is on. Name some with --rules; `gmkit rules` lists them.")
        blocks = [Block("none", "By the book", "House rules", notes=(Text("No house rules are in force."),))]
    title = source.layout.title or f"{source.title} house rules"
    # The largest type that takes no more pages than the smallest.
    fewest = flowing_pages(source, measure, title, blocks, _SIZES[-1], fewer_columns=1)
    larger = (flowing_pages(source, measure, title, blocks, size, fewer_columns=1) for size in _SIZES[:-1])
    pages = next((pages for pages in larger if len(pages) <= len(fewest)), fewest)
    return Plan(title, numbered(pages), notes, source.layout.booklet)


def _own_changes(source: Source) -> list[Block]:
    """What the GM's packs override outside any named rule."""

    def is_own(text: str) -> bool:
        return changed_by(text) not in (None, *source.house)

    blocks = []
    for entry in source.entries.values():
        lines = [
            f"{cells[0]}: " + ", ".join(f"{name} {cell}".strip() for name, cell in changed if cell)
            for cells in entry.rows
            if any(map(is_own, cells))
            for changed in [[pair for pair in zip(entry.columns[1:], cells[1:], strict=True) if is_own(pair[1])]]
        ]
        lines += [str(text) for text in (*entry.steps, *entry.notes) if is_own(text)]
        if lines:
            notes = tuple(Text.of(line.rstrip(": ")) for line in lines)
            blocks.append(Block(entry.id, Text.of(entry.title).words, entry.subject, notes=notes, credit="Your GM"))
    return blocks
