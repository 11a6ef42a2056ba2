"""Sharing blocks out to a screen's panels: evenly, each subject whole if it can be, and near the game's order."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from gmkit.printing.block import Block
from gmkit.printing.packing import ColumnPacker, Spot

MUST, WANTED, FILLER = 1, 2, 3
"""Ranks. From `FILLER` up, a block only fills the room left, the lowest first."""
MOST_SESSIONS = FILLER + 4
"""The rank of an entry with `screen = 2`. Type stays small to keep those up to it on the screen."""
PACKABLE = 0.94
"""The share of a panel that the search can be counted on to fill."""

# Against the squares of the panels' departures from an even fill.
_SPLIT_COST, _REORDER_COST, _OVERFLOW_COST = 0.1, 0.015, 30.0
_MOST_TO_REORDER = 14
_SPARSE, _UNEVEN = 0.45, 0.7
"""On panels this empty, one with less than this share of the fullest's load takes a block from another."""


class Candidate(NamedTuple):
    block: Block
    rank: int
    panel: int = 0
    """From 1; 0 for any."""
    spot: Spot | None = None


def best_that_fit(candidates: Sequence[Candidate], packer: ColumnPacker, room: float) -> list[Candidate]:
    """The candidates of the best ranks that together cover no more than `room` packers, in their own order."""
    taken: set[Block] = set()
    for candidate in sorted(candidates, key=lambda candidate: candidate.rank):
        if room < 0.02:
            break
        if (share := packer.share(candidate.block)) <= room:
            taken.add(candidate.block)
            room -= share
    return [candidate for candidate in candidates if candidate.block in taken]


def distribute(candidates: Sequence[Candidate], packers: Sequence[ColumnPacker]) -> list[list[Candidate]]:
    """The candidates for each packer. A subject or two may leave their place in the order, if that evens the panels."""
    shares = {candidate.block: packers[0].share(candidate.block) for candidate in candidates}
    held = [packer.fill for packer in packers]
    runs = [list(run) for _, run in groupby(candidates, lambda candidate: candidate.block.subject)]

    def priced(order: list[list[Candidate]]) -> tuple[float, list[int]]:
        return _cuts([[shares[candidate.block] for candidate in run] for run in order], held)

    cost, cuts = priced(runs)
    for _ in range(2 if 2 < len(runs) <= _MOST_TO_REORDER and len(packers) <= 6 else 0):
        moves = [_moved(runs, old, new) for old in range(1, len(runs)) for new in range(1, len(runs)) if new != old]
        (price, places), at = min((priced(order), at) for at, order in enumerate(moves))
        if price + _REORDER_COST >= cost:
            break
        cost, cuts, runs = price, places, moves[at]
    ordered = [candidate for run in runs for candidate in run]
    groups = [ordered[start:stop] for start, stop in pairwise([0, *cuts])]
    if not any(held) and sum(shares.values()) < _SPARSE * len(packers):
        _even_out(groups, shares)
    return groups if any(held) else sorted(groups, key=lambda group: not group)


def add_near_subject(
    candidate: Candidate, packers: Sequence[ColumnPacker], subjects: Sequence[str], effort: int, *, anywhere: bool
) -> bool:
    """Add to a packer that has its subject, or else the nearest subject to it; with `anywhere`, then to any."""
    own = subjects.index(candidate.block.subject)

    def distance(packer: ColumnPacker) -> int:
        return min((abs(subjects.index(block.subject) - own) for block in packer.blocks), default=1)

    nearest = min(map(distance, packers))
    near = [packer for packer in packers if anywhere or nearest or not distance(packer)]
    near.sort(key=lambda packer: (packer.is_last_resort, distance(packer), packer.fill))
    return any(packer.add(candidate.block, effort) for packer in near)


def _even_out(groups: list[list[Candidate]], shares: dict[Block, float]) -> None:
    """Few blocks are set in large type, where a gap shows more than a subject out of its place."""

    def load(group: list[Candidate]) -> float:
        return sum(shares[each.block] for each in group)

    for _ in range(len(shares)):
        lightest = min(groups, key=load)
        moves = [
            (shares[each.block] * (load(group) - load(lightest) - shares[each.block]), group, each)
            for group in groups
            for each in group
        ]
        gain, group, candidate = max(moves, key=lambda move: move[0])
        if gain <= 0 or load(lightest) >= _UNEVEN * max(map(load, groups)):
            return
        group.remove(candidate)
        lightest.append(candidate)


def _moved(runs: list[list[Candidate]], old: int, new: int) -> list[list[Candidate]]:
    rest = runs[:old] + runs[old + 1 :]
    return [*rest[:new], runs[old], *rest[new:]]


def _cuts(runs: list[list[float]], held: list[float]) -> tuple[float, list[int]]:
    """The cost of the best way to end each panel's group, and those ends; by dynamic programming."""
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
