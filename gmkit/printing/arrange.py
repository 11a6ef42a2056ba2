"""Filling a screen's panels.

What must be on them goes in at the smallest type. Each panel's type then grows to the usual size, the fillers take
the room left, and the type grows again.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gmkit.printing.board import Board
from gmkit.printing.deal import FILLER, MUST, PACKABLE, WANTED, Claim, affordable, lots, squeeze
from gmkit.printing.measure import FLOOR

_STEP, _LARGEST = 0.25, 15.0
_EFFORT, _TIDYING = 500, 7000
_FULL = 0.88


def arrange(
    claims: Sequence[Claim], boards: list[Board], subjects: list[str], usual: float, apart: Collection[str]
) -> list[Claim]:
    """Returns the claims that found no room. Those `apart` go on the panels only if nearly all of them can."""
    fixed = [claim for claim in claims if claim.panel]
    for claim in sorted(fixed, key=lambda claim: not (claim.spot and claim.spot.top is not None)):
        boards[claim.panel - 1].add(claim.block, 3 * _EFFORT, claim.spot)
    room = sum(max(0.0, PACKABLE - board.fill) for board in boards)

    broken = {claim.block.key for claim in claims if claim.block.continued and claim.rank != MUST}
    free = [claim for claim in claims if not claim.panel and claim.block.key not in broken]
    if sum(boards[0].share(claim.block) for claim in free if claim.rank < FILLER) > room:
        free = [claim for claim in free if claim.rank == MUST or claim.block.key not in apart]
    needed = affordable([claim for claim in free if claim.rank < FILLER], boards[0], room)
    at_usual = replace(boards[0], size=usual)
    spare = room - sum(min(1.0, at_usual.share(claim.block)) for claim in needed)
    fillers = [claim for claim in free if claim.rank >= FILLER]
    expected = {claim.block for claim in (*needed, *affordable(fillers, at_usual, spare))}
    # A few additions to a screen that the GM has arranged are not dealt: each goes beside its subject.
    few = fixed and 2 * len(expected) < len(fixed)
    dealt = lots([] if few else [claim for claim in free if claim.block in expected], boards)

    for rank in (MUST, WANTED):
        for board, lot in zip(boards, dealt, strict=True):
            _add_all(board, [claim for claim in lot if claim.rank == rank], _EFFORT * (2 if rank == MUST else 1))
        waiting = _left([claim for claim in (*fixed, *free) if claim.rank == rank], boards)
        _squeeze_in(waiting, boards, subjects, anywhere=rank == MUST or len(waiting) < 4)

    spots = {claim.block: claim.spot for claim in claims if claim.spot}
    for board, lot in zip(boards, dealt, strict=True):
        # A panel that stands just as the GM arranged it is left so. Around a lock, the rest may give way.
        given = [spots.get(block) for block in board.blocks]
        if board.searched or not all(spot and spot.top is None for spot in given) or not given:
            _enlarge(board, usual)
        else:
            _largest_as_it_stands(board, usual)
        _add_all(board, [claim for claim in lot if claim.rank >= FILLER], _EFFORT // 2)
    for claim in sorted(_left(fillers, boards), key=lambda claim: claim.rank):
        squeeze(claim, boards, subjects, _EFFORT // 4, anywhere=False)
    for board in boards:
        if 2 * sum(block in spots for block in board.blocks) <= len(board.blocks):
            if board.size >= usual and board.fill < _FULL:
                _enlarge(board, _LARGEST)
            board.tidy([claim.block for claim in claims], _TIDYING)
        # The last word on size depends on the arrangement alone, so that a layout which spells it out prints the same.
        _largest_as_it_stands(board, usual)
        if board.size >= usual and board.fill < _FULL:
            _largest_as_it_stands(board, _LARGEST)
    return _left(claims, boards)


def _left(claims: Sequence[Claim], boards: Sequence[Board]) -> list[Claim]:
    placed = {block for board in boards for block in board.blocks}
    return [claim for claim in claims if claim.block not in placed]


def _add_all(board: Board, claims: Sequence[Claim], effort: int) -> None:
    """In their own order if they all fit easily; else the largest first, since small ones find room elsewhere."""
    if board.fill + sum(board.share(claim.block) for claim in claims) > _FULL:
        claims = sorted(claims, key=lambda claim: (claim.rank, -board.share(claim.block)))
    for claim in claims:
        board.add(claim.block, effort)


def _squeeze_in(claims: Sequence[Claim], boards: list[Board], subjects: list[str], *, anywhere: bool) -> None:
    """It gives up once several in a row have found no room."""
    misses = 0
    for claim in claims:
        effort = _EFFORT * 2 if claim.rank == MUST and len(claims) < 12 else _EFFORT // 2
        misses = 0 if squeeze(claim, boards, subjects, effort, anywhere=anywhere) else misses + 1
        if misses > 8:
            return


def _largest_as_it_stands(board: Board, size: float) -> None:
    while not board.resize(size, 0) and size > FLOOR:
        size -= _STEP


def _enlarge(board: Board, largest: float) -> None:
    while board.size < largest and (largest < _LARGEST or board.fill < PACKABLE - 0.02):
        leap = int(board.size * ((_FULL / board.fill) ** 0.55 - 1) / _STEP) if board.blocks else 99
        steps = (leap, 1) if leap > 1 else (1,) if board.fill > _FULL else (1, 2)
        effort = _EFFORT if board.fill > _FULL and largest == _LARGEST else 3 * _EFFORT
        if not any(board.resize(min(largest, board.size + step * _STEP), effort) for step in steps):
            return
