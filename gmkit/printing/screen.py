"""The GM screen: a fixed number of panels, each filled with the largest type that its entries allow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmkit.errors import InputError
from gmkit.printing.arrange import arrange
from gmkit.printing.block import Block
from gmkit.printing.distribution import FILLER, MUST, WANTED, Candidate
from gmkit.printing.flow import flow
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.packing import ColumnPacker, Spot, column_count
from gmkit.printing.paper import MM, Frame, panel_frame, read_size, trim_marks
from gmkit.printing.plan import Page, Plan, page_areas
from gmkit.printing.selection import Chosen, by_subject, choose, make_block
from gmkit.printing.source import Source
from gmkit.printing.split import split
from gmkit.reference import Entry, changed_by

_PLAYERS_SIZE = 11.0


def plan_screen(source: Source, measure: Measure) -> Plan:
    layout = source.layout
    paper = read_size(layout.paper, "paper")
    panel = read_size(layout.panel_size or layout.paper, "panel_size")
    panel = panel.turned(True) if layout.landscape else panel
    frame = panel_frame(paper, panel, layout.margin * MM)
    room = page_areas(frame.inner, source.notice, measure.wider, ruler=True)
    marks = trim_marks(frame, layout.margin * MM)
    columns = column_count(room.body.width, layout.columns)
    blank = Page(frame, room, "", marks=marks, columns=columns)
    notes: list[str] = []

    untold = set(source.house) - _rules_told(source)

    def by_default(entry: Entry) -> bool:
        return bool(entry.screen or layout.subjects) or entry.id in untold or entry.id in source.from_packs

    chosen = choose(source, by_default, notes)
    if not chosen:
        raise InputError("There is nothing to print: no entry is chosen.")
    pages = _side(source, measure, blank, chosen, "gm", notes)
    printed = list(dict.fromkeys(placed.shape.block.key for page in pages for placed in page.placed))
    left_off = [each.entry for each in chosen if each.entry.id not in printed]
    if left_off:
        notes.append(f"No room for these extras, which the sheets have: {'; '.join(entry.title for entry in left_off)}")
    if layout.players:
        chosen = choose(source, _for_players(source), notes, "players")
        blank = replace(blank, columns=columns - (columns > 2), side="players")
        pages += _side(source, measure, blank, chosen, "players", notes)
    return Plan(layout.title or f"{source.title} GM screen", pages, notes, printed, left_off=[e.id for e in left_off])


def _rules_told(source: Source) -> set[str | None]:
    """The house rules that need no summary, since an entry that is sure to be on the screen already states them."""
    sure = [entry for entry in source.entries.values() if entry.screen == 1]
    changes = {changed_by(text) for entry in sure for text in entry.texts()}
    return changes | {entry.rule for entry in sure if entry.steps or entry.notes}


def _for_players(source: Source) -> Callable[[Entry], bool]:
    """The house rules, and the screen's entries on the first half of the subjects, where a game has its basics."""
    basics = source.subjects[: (len(source.subjects) + 1) // 2]
    return lambda e: e.id in source.house or (bool(e.screen) and e.subject in basics and e.cards != "npcs")


def _rank(source: Source, chosen: Chosen) -> int:
    entry = chosen.entry
    if chosen.listed:
        return MUST
    if chosen.item.side == "gm" and entry.id in source.from_packs:
        return WANTED if source.rules else MUST
    if entry.id in source.house:
        return WANTED
    return MUST if entry.screen == 1 else FILLER + 2 * (entry.screen or 99) - bool(entry.rule)


def _side(
    source: Source, measure: Measure, blank: Page, chosen: list[Chosen], side: str, notes: list[str]
) -> list[Page]:
    """One side's panels, and any further pages."""
    body = blank.areas.body
    count = source.layout.panels * blank.frame.across * blank.frame.down
    candidates, kept = [], set()
    for each in [c for c in chosen if c.item.panel] + by_subject(source, [c for c in chosen if not c.item.panel]):
        item, rank = each.item, _rank(source, each)
        if side == "players" and not each.listed:
            rank += FILLER
        elif rank == MUST or each.entry.id in source.from_packs:
            kept.add(item.id)
        top = None if item.top is None else item.top * MM
        spot = Spot(max(0, item.column - 1), item.span, top) if item.column or top is not None else None
        parts = split(make_block(source, each.entry, notes, brief=True), measure, body.width, body.height, FLOOR)
        candidates.append(Candidate(parts[0], rank, item.panel if item.panel <= count else 0, spot))
        candidates += [Candidate(part, rank) for part in parts[1:]]

    packers = [ColumnPacker(measure, body.width, body.height, blank.columns, FLOOR) for _ in range(count)]
    left = arrange(candidates, packers, source.subjects, USUAL if side == "gm" else _PLAYERS_SIZE, source.from_packs)
    pages = []
    for number, packer in enumerate(packers, 1):
        heads = sorted({block.subject for block in packer.blocks}, key=source.subjects.index)
        placed = packer.placed(packer.height if packer.fill > 0.7 else packer.depth)
        name = _name(number, blank.frame, side)
        pages.append(replace(blank, name=name, heads=heads, placed=placed, fill=packer.fill, panel=number))

    further = sorted((c.block for c in left if c.block.key in kept), key=lambda b: source.subjects.index(b.subject))
    if further:
        more = flow(further, measure, replace(blank, heads=[source.layout.title or source.title]))
        pages += [replace(page, name=f"Further page {number}") for number, page in enumerate(more, 1)]
        notes.append(
            f"No room on the panels, so on {'further pages' if more[1:] else 'a further page'}: {_titles(further)}"
        )
    return pages


def _name(number: int, frame: Frame, side: str) -> str:
    panel, piece = divmod(number - 1, frame.across * frame.down)
    row, column = divmod(piece, frame.across)
    where = f", row {row + 1}" * (frame.down > 1) + f", part {column + 1}" * (frame.across > 1)
    return f"{'Panel' if side == 'gm' else 'Players’ panel'} {panel + 1}{where}"


def _titles(blocks: Sequence[Block]) -> str:
    return "; ".join({block.key: block.title for block in blocks}.values())
