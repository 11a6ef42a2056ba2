"""Dealing blocks to a screen's panels: in the order of their subjects, evenly, and each subject whole if it can be."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from gmkit.printing.block import Block
from gmkit.printing.board import Board, Spot

MUST, WANTED, FILLER = 1, 2, 3
"""Ranks. From `FILLER` up, a block only fills the room left, the lowest first."""
PACKABLE = 0.92
"""The share of a panel that the search can be counted on to fill."""

_SPLIT_COST = 0.03
"""A subject is split between two panels sooner than leave both an eighth fuller or emptier than the rest."""


class Claim(NamedTuple):
    block: Block
    rank: int
    panel: int = 0
    """From 1; 0 for any."""
    spot: Spot | None = None


def affordable(claims: Sequence[Claim], board: Board, room: float) -> list[Claim]:
    """The claims of the best ranks that together cover no more than `room` boards, in their own order."""
    taken: set[Block] = set()
    for claim in sorted(claims, key=lambda claim: claim.rank):
        if room < 0.02:
            break
        if (share := board.share(claim.block)) <= room:
            taken.add(claim.block)
            room -= share
    return [claim for claim in claims if claim.block in taken]


def deal(claims: Sequence[Claim], boards: Sequence[Board], effort: int) -> list[Claim]:
    """Returns those that found no room."""
    cuts = _cuts([claim.block for claim in claims], boards)
    over: list[Claim] = []
    lots = [claims[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(claims)], strict=True)]
    for board, lot in zip(boards, lots, strict=True):
        hand = [*(claim for claim in over if claim.rank == MUST), *lot]
        over = [claim for claim in over if claim.rank != MUST]
        for claim in sorted(hand, key=lambda claim: (claim.rank, -board.share(claim.block))):
            if not board.add(claim.block, effort if claim.rank == MUST else effort // 3):
                over.append(claim)
    return over


def squeeze(claim: Claim, boards: Sequence[Board], subjects: Sequence[str], effort: int, reach: int) -> bool:
    """Add to a board whose subjects are no more than `reach` away from its own, the nearest first."""
    own = subjects.index(claim.block.subject)

    def distance(board: Board) -> int:
        return min((abs(subjects.index(block.subject) - own) for block in board.blocks), default=1)

    nearest = min(map(distance, boards))
    near = [board for board in boards if distance(board) <= max(reach, nearest)]
    return any(board.add(claim.block, effort) for board in sorted(near, key=lambda b: (distance(b), b.fill)))


def _cuts(blocks: Sequence[Block], boards: Sequence[Board]) -> list[int]:
    """Where each panel's run of blocks ends, but for the last; by dynamic programming."""
    sums = list(accumulate((boards[0].share(block) for block in blocks), initial=0.0))
    mean = (sums[-1] + sum(board.fill for board in boards)) / len(boards)
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for board in boards:
        held, before, best = board.fill, best, {}
        for stop in range(len(blocks) + 1):
            splits = 0 < stop < len(blocks) and blocks[stop - 1].subject == blocks[stop].subject
            options = []
            for start, (cost, _) in before.items():
                if start <= stop:
                    fill = held + sums[stop] - sums[start]
                    options.append((cost + (fill - mean) ** 2 + 40 * max(0.0, fill - PACKABLE) ** 2, start))
            cost, start = min(options)
            best[stop] = (cost + _SPLIT_COST * splits, [*before[start][1], stop])
    return best[len(blocks)][1][:-1]
