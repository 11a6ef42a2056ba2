"""The GM screen: a fixed number of panels, each filled with the largest type that its entries allow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmkit.errors import InputError
from gmkit.printing.block import Block
from gmkit.printing.board import Board, Spot, column_count
from gmkit.printing.deal import FILLER, MUST, PACKABLE, WANTED, Claim, affordable, deal, squeeze
from gmkit.printing.flow import flow
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.paper import MM, Frame, panel_frame, read_size, trim_marks
from gmkit.printing.plan import Page, Plan, furniture
from gmkit.printing.selection import Chosen, by_subject, choose, make_block
from gmkit.printing.source import Source
from gmkit.printing.split import split
from gmkit.reference import Entry

_STEP, _LARGEST = 0.25, 15.0
_PLAYERS_SIZE = 11.0
_EFFORT, _TIDYING = 450, 900
_FULL = 0.88


def plan_screen(source: Source, measure: Measure) -> Plan:
    layout = source.layout
    paper = read_size(layout.paper, "paper")
    panel = read_size(layout.panel_size or layout.paper, "panel_size")
    panel = panel.turned(True) if layout.landscape else panel
    frame = panel_frame(paper, panel, layout.margin * MM)
    room = furniture(frame.inner, source.notice, measure.wider, ruler=True)
    marks = trim_marks(frame, layout.margin * MM)
    columns = min(layout.columns or column_count(room.body.width), int(room.body.width / 90))
    blank = Page(frame, room, "", marks=marks, columns=columns)
    notes: list[str] = []

    def by_default(entry: Entry) -> bool:
        return bool(entry.screen or layout.subjects) or entry.id in source.house or entry.id in source.from_packs

    chosen = choose(source, by_default, notes)
    if not chosen:
        raise InputError("There is nothing to print: no entry is chosen.")
    pages = _side(source, measure, blank, chosen, "gm", notes)
    if layout.players:
        chosen = choose(source, _for_players(source), notes, "players")
        blank = replace(blank, columns=columns - (columns > 2), side="players")
        pages += _side(source, measure, blank, chosen, "players", notes)
    return Plan(layout.title or f"{source.title} GM screen", pages, notes)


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
    return MUST if entry.screen == 1 else FILLER + (entry.screen or 99)


def _side(
    source: Source, measure: Measure, blank: Page, chosen: list[Chosen], side: str, notes: list[str]
) -> list[Page]:
    """One side's panels, and any further pages."""
    body = blank.furniture.body
    count = source.layout.panels * blank.frame.across * blank.frame.down
    claims, kept = [], set()
    for each in [c for c in chosen if c.item.panel] + by_subject(source, [c for c in chosen if not c.item.panel]):
        item, rank = each.item, _rank(source, each)
        if side == "players" and not each.listed:
            rank += FILLER
        elif rank == MUST or each.entry.id in source.from_packs:
            kept.add(item.id)
        top = None if item.top is None else item.top * MM
        spot = Spot(max(0, item.column - 1), item.span, top) if item.column or top is not None else None
        parts = split(make_block(source, each.entry, notes, brief=True), measure, body.width, body.height, FLOOR)
        claims.append(Claim(parts[0], rank, item.panel if item.panel <= count else 0, spot))
        claims += [Claim(part, rank) for part in parts[1:]]

    def boards_at(size: float) -> list[Board]:
        return [Board(measure, body.width, body.height, blank.columns, size) for _ in range(count)]

    sizes = (USUAL, 8.5, FLOOR) if side == "gm" else (_PLAYERS_SIZE, USUAL, FLOOR)
    boards, left = _arrange(claims, boards_at, source.subjects, sizes)
    pages = []
    for number, board in enumerate(boards, 1):
        _enlarge(board, claims)
        heads = sorted({block.subject for block in board.blocks}, key=source.subjects.index)
        placed = board.placed(board.height if board.fill > 0.7 else board.depth)
        name = _name(number, blank.frame, side)
        pages.append(replace(blank, name=name, heads=heads, placed=placed, fill=board.fill, panel=number))

    further = sorted((c.block for c in left if c.block.key in kept), key=lambda b: source.subjects.index(b.subject))
    if further:
        more = flow(further, measure, lambda: replace(blank, placed=[], bands=[], heads=[source.title]), blank.columns)
        pages += [replace(page, name=f"Further page {number}") for number, page in enumerate(more, 1)]
        notes.append(
            f"No room on the panels, so on {'further pages' if more[1:] else 'a further page'}: {_titles(further)}"
        )
    dropped = [claim.block for claim in left if claim.block.key not in kept]
    if dropped and side == "gm":
        notes.append(f"No room for these extras, which the sheets have: {_titles(dropped)}")
    return pages


def _arrange(
    claims: list[Claim], boards_at: Callable[[float], list[Board]], subjects: list[str], sizes: Sequence[float]
) -> tuple[list[Board], list[Claim]]:
    """At the first size that holds all that is wanted; then with as many fillers as there is room for."""
    fixed = [claim for claim in claims if claim.panel]
    free = [claim for claim in claims if not claim.panel]
    whole = {claim.block.key for claim in free if claim.block.continued and claim.rank >= FILLER}
    usable = [claim for claim in free if claim.block.key not in whole]
    for size, evenly in [*((size, True) for size in (sizes[-1:] if fixed else sizes)), (FLOOR, False)]:
        boards = boards_at(size)
        needed = sum(min(boards[0].share(claim.block), 9) for claim in free if claim.rank < FILLER)
        if size > FLOOR and needed > PACKABLE * len(boards):
            continue
        for claim in sorted(fixed, key=lambda claim: not (claim.spot and claim.spot.top is not None)):
            boards[claim.panel - 1].add(claim.block, _EFFORT, claim.spot)
        room = sum(max(0.0, PACKABLE - board.fill) for board in boards)
        musts = [claim for claim in usable if claim.rank == MUST]
        if fixed and sum(boards[0].share(claim.block) for claim in usable) < 0.5 * len(boards):
            first = []  # a few additions to a screen that the GM has arranged: each goes beside its subject
        elif evenly:
            first = affordable(usable, boards[0], max(room * _FULL / PACKABLE, min(room, needed)))
        else:
            first = affordable(musts, boards[0], room)
        effort = _EFFORT if evenly else 3 * _EFFORT
        deal(first, boards, effort)
        _squeeze_in(_left([*musts, *fixed], boards), boards, subjects, effort)
        stuck = _left([*musts, *fixed], boards)
        if size > FLOOR and stuck:
            continue
        _squeeze_in(_left([c for c in usable if c.rank == WANTED], boards), boards, subjects, _EFFORT // 2)
        if size > FLOOR and _left([c for c in usable if c.rank == WANTED], boards):
            continue
        if not stuck or fixed or sum(boards[0].share(claim.block) for claim in musts) > 0.97 * len(boards):
            break
    for claim in sorted(_left([c for c in usable if c.rank >= FILLER], boards), key=lambda claim: claim.rank):
        squeeze(claim, boards, subjects, _EFFORT // 3, reach=0)
    return boards, _left(claims, boards)


def _left(claims: Sequence[Claim], boards: Sequence[Board]) -> list[Claim]:
    placed = {block for board in boards for block in board.blocks}
    return [claim for claim in claims if claim.block not in placed]


def _squeeze_in(claims: list[Claim], boards: list[Board], subjects: list[str], effort: int) -> None:
    """Onto any panel. It gives up once several in a row have found no room."""
    misses = 0
    for claim in claims:
        misses = 0 if squeeze(claim, boards, subjects, effort, reach=len(subjects)) else misses + 1
        if misses > 8:
            return


def _enlarge(board: Board, claims: Sequence[Claim]) -> None:
    """A panel that the GM arranged keeps its arrangement, as long as that fits."""
    placed_by_gm = {claim.block for claim in claims if claim.spot}
    if not board.blocks:
        return
    if not board.searched and placed_by_gm.issuperset(board.blocks):
        size = _LARGEST
        while size > board.size and not board.resize(size, 0):
            size -= _STEP
        return
    while board.size < _LARGEST:
        leap = max(1, int(board.size * ((0.8 / board.fill) ** 0.4 - 1) / _STEP))
        steps = (leap, 1) if leap > 1 else (1,) if board.fill > _FULL else (1, 2)
        effort = _EFFORT if board.fill > _FULL else 3 * _EFFORT
        if not any(board.resize(min(_LARGEST, board.size + step * _STEP), effort) for step in steps):
            break
    board.tidy([claim.block for claim in claims], _TIDYING)


def _name(number: int, frame: Frame, side: str) -> str:
    panel, piece = divmod(number - 1, frame.across * frame.down)
    row, column = divmod(piece, frame.across)
    where = f", row {row + 1}" * (frame.down > 1) + f", part {column + 1}" * (frame.across > 1)
    return f"{'Panel' if side == 'gm' else 'Players’ panel'} {panel + 1}{where}"


def _titles(blocks: Sequence[Block]) -> str:
    return "; ".join({block.key: block.title for block in blocks}.values())
