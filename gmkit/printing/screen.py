"""The GM screen: a fixed number of panels, each filled with the largest type that its entries allow."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from gmkit.printing.arrange import arrange
from gmkit.printing.block import Block
from gmkit.printing.distribution import FILLER, MUST, Candidate
from gmkit.printing.flow import flow
from gmkit.printing.in_order import most_in_order, packed_in_order
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.packing import ColumnPacker, Spot, column_count
from gmkit.printing.paper import MM, Frame, panel_frame, read_size, trim_marks, trim_notes
from gmkit.printing.plan import Page, Plan, page_areas
from gmkit.printing.screen_choice import ScreenChoice
from gmkit.printing.selection import (
    Chosen,
    NothingChosenError,
    by_subject,
    choose,
    cut_to_common_rows,
    make_block,
    rare_rows,
    rules_told,
)
from gmkit.printing.source import Source
from gmkit.printing.split import split
from gmkit.reference import Entry

_PLAYERS_SIZE = 11.0
_ATTACK_SIZES = (USUAL, 8.75, 8.5, 8.25)
_SURE_FILL = 0.85
"""The share of a panel that entries of any shapes can be packed into."""
_MOST_OF_THE_ATTACK = 0.75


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

    choice = ScreenChoice(source)
    chosen = choose(source, choice.for_the_gm, notes)
    if not chosen:
        raise NothingChosenError()
    cut = {c.entry.id: rare for c in chosen if not c.listed and (rare := rare_rows(source, c.entry))}
    pages = _side(choice, measure, blank, chosen, notes)
    printed = list(dict.fromkeys(placed.shape.block.key for page in pages for placed in page.placed))
    left_off = [each.entry for each in chosen if each.entry.id not in printed]
    notes += _no_room(source, left_off, [source.entries[key] for key in printed])
    notes += trim_notes(frame, layout.margin * MM)
    if layout.players:
        chosen = choose(source, choice.for_players, notes, "players")
        pages += _side(choice, measure, replace(blank, columns=columns - (columns > 2), side="players"), chosen, notes)
    title = layout.title or f"{source.title} GM screen"
    return Plan(title, pages, notes, printed, left_off=[entry.id for entry in left_off], cut=cut)


def _no_room(source: Source, left_off: Sequence[Entry], printed: Sequence[Entry]) -> list[str]:
    """A house rule is not missing if its table is there, and is named once though its table is missing too."""
    there = {entry.title for entry in printed} | {
        source.house[key].title for key in rules_told(printed) & {*source.house}
    }
    missing = [entry for entry in left_off if entry.id not in source.house or entry.title not in there]
    shown = {entry.title for entry in printed}
    titles = dict.fromkeys(f"the table of {entry.title}" if entry.title in shown else entry.title for entry in missing)
    return [f"No room for these extras, which the sheets have: {'; '.join(titles)}"] if titles else []


def _side(choice: ScreenChoice, measure: Measure, blank: Page, chosen: list[Chosen], notes: list[str]) -> list[Page]:
    """One side's panels, and any further pages."""
    source, body, side = choice.source, blank.areas.body, blank.side
    count = source.layout.panels * blank.frame.across * blank.frame.down
    packers = [ColumnPacker(measure, body.width, body.height, blank.columns, FLOOR) for _ in range(count)]
    in_order = [c for c in chosen if c.item.panel] + by_subject(source, [c for c in chosen if not c.item.panel])
    at_hand = choice.sure & {each.entry.id for each in chosen} if side == "gm" else set()
    parts = {}
    for each in in_order:
        entry = each.entry if each.listed else cut_to_common_rows(source, each.entry)
        block = make_block(source, entry, notes, brief=True, at_hand=at_hand)
        parts[entry.id] = split(block, measure, body.width, body.height, FLOOR)

    most_used = _most_used([parts[key][0] for key in choice.used if key in parts], packers)
    candidates, kept, sent_further = [], set(), list[Block]()
    for each in in_order:
        item, rank, (first, *others) = each.item, choice.rank(each, most_used), parts[each.entry.id]
        if side == "players" and not each.listed:
            rank += FILLER
        elif rank == MUST or each.entry.id in source.from_packs:
            kept.add(item.id)
        if item.further:
            sent_further += [first, *others]
            continue
        top = None if item.top is None else item.top * MM
        spot = Spot(max(0, item.column - 1), item.span, top) if item.column or top is not None else None
        candidates.append(Candidate(first, rank, item.panel if item.panel <= count else 0, spot))
        candidates += [Candidate(part, rank) for part in others]

    if side == "gm" and source.layout.from_default and not choice.used and not any(c.panel == 1 for c in candidates):
        packers[0] = _attack_panel(choice.attack, candidates, packers)
        candidates = [each for each in candidates if each.block not in packers[0].blocks]
    for number, packer in enumerate(packers, 1):
        packer.is_last_resort = _hold_the_attack(choice, [each.block for each in candidates if each.panel == number])
    left = arrange(candidates, packers, source.subjects, USUAL if side == "gm" else _PLAYERS_SIZE, source.from_packs)
    pages = []
    for number, packer in enumerate(packers, 1):
        placed = packer.placed(packer.height if packer.fill > 0.7 else packer.depth)
        name, heads = _name(number, blank.frame, side), _heads(choice, packer.blocks)
        pages.append(replace(blank, name=name, heads=heads, placed=placed, fill=packer.fill, panel=number))

    order = {key: place for place, key in enumerate(source.entries)}
    further = [*sent_further, *(each.block for each in left if each.block.key in kept)]
    further.sort(key=lambda block: (source.subjects.index(block.subject), order[block.key], block.continued))
    if further:
        more = flow(further, measure, replace(blank, heads=[source.layout.title or source.title]))
        pages += [replace(page, name=f"Further page {number}") for number, page in enumerate(more, 1)]
        notes.append(
            f"No room on the panels, so on {'further pages' if more[1:] else 'a further page'}: {_titles(further)}"
        )
    return pages


def _most_used(blocks: Sequence[Block], packers: Sequence[ColumnPacker]) -> list[str]:
    """As many of the first as the panels are sure to hold."""
    shares = accumulate(min(1.0, packers[0].share(block)) for block in blocks)
    return [block.key for block, total in zip(blocks, shares, strict=True) if total <= _SURE_FILL * len(packers)]


def _attack_panel(
    keys: Sequence[str], candidates: Sequence[Candidate], packers: Sequence[ColumnPacker]
) -> ColumnPacker:
    """All that one attack needs, in the order of use; in larger type only if the other panels can spare the room."""
    empty = packers[0]
    free = [each.block for each in candidates if not each.panel]
    parted = {block.key for block in free if block.continued}
    blocks = [block for key in keys for block in free if block.key == key and key not in parted]
    if 2 * len(blocks) <= len(keys):
        return empty
    others = sum(min(1.0, empty.share(c.block)) for c in candidates if c.rank == MUST and c.block not in blocks)
    for size in _ATTACK_SIZES if others <= _SURE_FILL * (len(packers) - 1) else ():
        if packer := packed_in_order(replace(empty, size=size), blocks):
            return packer
    return packed_in_order(empty, most_in_order(empty, blocks)) or empty


def _hold_the_attack(choice: ScreenChoice, blocks: Sequence[Block]) -> bool:
    count = sum(block.key in choice.attack for block in blocks)
    return count > 0 and count >= _MOST_OF_THE_ATTACK * len(choice.attack)


def _heads(choice: ScreenChoice, blocks: Sequence[Block]) -> list[str]:
    """A panel's subjects. The attack's entries stand under one name where most of them are together."""
    source = choice.source
    of_attack = [block for block in blocks if block.key in choice.attack]
    is_attack = _hold_the_attack(choice, blocks)
    subjects = {block.subject for block in blocks} - {block.subject for block in of_attack if is_attack}
    return [source.prints.attack_title] * is_attack + sorted(subjects, key=source.subjects.index)


def _name(number: int, frame: Frame, side: str) -> str:
    panel, piece = divmod(number - 1, frame.across * frame.down)
    row, column = divmod(piece, frame.across)
    where = f", row {row + 1}" * (frame.down > 1) + f", part {column + 1}" * (frame.across > 1)
    return f"{'Panel' if side == 'gm' else 'Players’ panel'} {panel + 1}{where}"


def _titles(blocks: Sequence[Block]) -> str:
    return "; ".join({block.key: block.title for block in blocks}.values())
