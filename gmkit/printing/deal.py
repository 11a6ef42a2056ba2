"""Dealing blocks to a screen's panels: evenly, each subject whole if it can be, and near the game's order."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from gmkit.printing.block import Block
from gmkit.printing.board import Board, Spot

MUST, WANTED, FILLER = 1, 2, 3
"""Ranks. From `FILLER` up, a block only fills the room left, the lowest first."""
PACKABLE = 0.94
"""The share of a panel that the search can be counted on to fill."""

# Against the squares of the panels' departures from an even fill.
_SPLIT_COST, _REORDER_COST, _OVERFLOW_COST = 0.1, 0.015, 30.0
_MOST_TO_REORDER = 14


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


def lots(claims: Sequence[Claim], boards: Sequence[Board]) -> list[list[Claim]]:
    """The claims for each board. A subject or two may leave their place in the order, if that evens the panels."""
    shares = {claim.block: boards[0].share(claim.block) for claim in claims}
    held = [board.fill for board in boards]
    runs = [list(run) for _, run in groupby(claims, lambda claim: claim.block.subject)]

    def priced(order: list[list[Claim]]) -> tuple[float, list[int]]:
        return _cuts([[shares[claim.block] for claim in run] for run in order], held)

    cost, cuts = priced(runs)
    for _ in range(2 if 2 < len(runs) <= _MOST_TO_REORDER and len(boards) <= 6 else 0):
        moves = [_moved(runs, old, new) for old in range(1, len(runs)) for new in range(1, len(runs)) if new != old]
        (price, places), at = min((priced(order), at) for at, order in enumerate(moves))
        if price + _REORDER_COST >= cost:
            break
        cost, cuts, runs = price, places, moves[at]
    ordered = [claim for run in runs for claim in run]
    dealt = [ordered[start:stop] for start, stop in pairwise([0, *cuts])]
    return dealt if any(held) else sorted(dealt, key=lambda lot: not lot)


def squeeze(claim: Claim, boards: Sequence[Board], subjects: Sequence[str], effort: int, *, anywhere: bool) -> bool:
    """Add to a board that has its subject, or else the nearest subject to it; with `anywhere`, then to any."""
    own = subjects.index(claim.block.subject)

    def distance(board: Board) -> int:
        return min((abs(subjects.index(block.subject) - own) for block in board.blocks), default=1)

    nearest = min(map(distance, boards))
    near = [board for board in boards if anywhere or nearest or not distance(board)]
    return any(board.add(claim.block, effort) for board in sorted(near, key=lambda b: (distance(b), b.fill)))


def _moved(runs: list[list[Claim]], old: int, new: int) -> list[list[Claim]]:
    rest = runs[:old] + runs[old + 1 :]
    return [*rest[:new], runs[old], *rest[new:]]


def _cuts(runs: list[list[float]], held: list[float]) -> tuple[float, list[int]]:
    """The cost of the best way to end each panel's lot, and those ends; by dynamic programming."""
    sums = list(accumulate((share for run in runs for share in run), initial=0.0))
    between = set(accumulate(map(len, runs), initial=0))
    mean = (sums[-1] + sum(held)) / len(held)
    # A subject is only ever split near to where an even share would end.
    evens = list(accumulate(mean - fill for fill in held))[:-1]
    ends = sorted(between.union(*(sorted(range(len(sums)), key=lambda at: abs(sums[at] - e))[:3] for e in evens)))
    split_cost = _SPLIT_COST * min(1.0, mean / 0.7) ** 2
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for already in held:
        before, best = best, {}
        for stop in ends:
            cost, start = min(
                (cost + (fill - mean) ** 2 + (_OVERFLOW_COST * (fill - PACKABLE) ** 2 if fill > PACKABLE else 0), start)
                for start, (cost, _) in before.items()
                if start <= stop
                for fill in [already + sums[stop] - sums[start]]
            )
            best[stop] = (cost + split_cost * (stop not in between), [*before[start][1], stop])
    return best[ends[-1]]
