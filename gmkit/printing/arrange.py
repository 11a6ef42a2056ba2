"""Filling a screen's panels.

What must be on them goes in at the smallest type. Each panel's type then grows to the usual size, the fillers take
the room left, and the type grows again.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gmkit.printing.distribution import (
    FILLER,
    MOST_SESSIONS,
    MUST,
    PACKABLE,
    WANTED,
    Candidate,
    add_near_subject,
    best_that_fit,
    distribute,
)
from gmkit.printing.measure import FLOOR
from gmkit.printing.packing import ColumnPacker

_STEP, _LARGEST = 0.25, 15.0
_EFFORT, _TIDYING = 500, 7000
_FULL = 0.88


def arrange(
    candidates: Sequence[Candidate],
    packers: list[ColumnPacker],
    subjects: list[str],
    usual: float,
    apart: Collection[str],
) -> list[Candidate]:
    """Returns the candidates that found no room. Those `apart` go on the panels only if nearly all of them can."""
    fixed = [candidate for candidate in candidates if candidate.panel]
    for candidate in sorted(fixed, key=lambda candidate: not (candidate.spot and candidate.spot.top is not None)):
        packers[candidate.panel - 1].add(candidate.block, 3 * _EFFORT, candidate.spot)
    room = sum(max(0.0, PACKABLE - packer.fill) for packer in packers)

    broken = {candidate.block.key for candidate in candidates if candidate.block.continued and candidate.rank != MUST}
    free = [candidate for candidate in candidates if not candidate.panel and candidate.block.key not in broken]
    if sum(packers[-1].share(candidate.block) for candidate in free if candidate.rank < FILLER) > room:
        free = [candidate for candidate in free if candidate.rank == MUST or candidate.block.key not in apart]
    needed = best_that_fit([candidate for candidate in free if candidate.rank < FILLER], packers[-1], room)
    working = _working_size([each for each in free if each.rank <= MOST_SESSIONS], packers[-1], room, usual)
    at_usual = replace(packers[-1], size=working)
    spare = room - sum(min(1.0, at_usual.share(candidate.block)) for candidate in needed)
    fillers = [candidate for candidate in free if candidate.rank >= FILLER]
    expected = {candidate.block for candidate in (*needed, *best_that_fit(fillers, at_usual, spare))}
    # A few additions to a screen that the GM has arranged are not shared out: each goes beside its subject.
    few = fixed and 2 * len(expected) < len(fixed)
    shared = [] if few else [candidate for candidate in free if candidate.block in expected]
    if packers[0].keeps_order and packers[1:]:
        groups = [[], *distribute(shared, packers[1:])]
    else:
        groups = distribute(shared, packers)

    for rank in (MUST, WANTED):
        for packer, group in zip(packers, groups, strict=True):
            _add_all(
                packer,
                [candidate for candidate in group if candidate.rank == rank],
                _EFFORT * (2 if rank == MUST else 1),
            )
        waiting = _left([candidate for candidate in (*fixed, *free) if candidate.rank == rank], packers)
        _add_where_room(waiting, packers, subjects, anywhere=rank == MUST or len(waiting) < 4)

    spots = {candidate.block: candidate.spot for candidate in candidates if candidate.spot}
    for packer, group in zip(packers, groups, strict=True):
        # A panel that stands just as the GM arranged it is left so. Around a lock, the rest may give way.
        given = [spots.get(block) for block in packer.blocks]
        if packer.searched or not all(spot and spot.top is None for spot in given) or not given:
            _enlarge(packer, working)
        else:
            _largest_as_it_stands(packer, usual)
        _add_all(packer, [candidate for candidate in group if candidate.rank >= FILLER], _EFFORT // 2)
    for candidate in sorted(_left(fillers, packers), key=lambda candidate: candidate.rank):
        add_near_subject(candidate, packers, subjects, _EFFORT // 4, anywhere=False)
    for packer in packers:
        if 2 * sum(block in spots for block in packer.blocks) <= len(packer.blocks):
            if packer.size >= usual and packer.fill < _FULL:
                _enlarge(packer, _LARGEST)
            packer.tidy([candidate.block for candidate in candidates], _TIDYING)
        # The last word on size depends on the arrangement alone, so that a layout which spells it out prints the same.
        _largest_as_it_stands(packer, usual)
        if packer.size >= usual and packer.fill < _FULL:
            _largest_as_it_stands(packer, _LARGEST)
    return _left(candidates, packers)


def _working_size(candidates: Sequence[Candidate], empty: ColumnPacker, room: float, usual: float) -> float:
    """The usual size if these fit at it; else the largest at which they do."""
    size = usual
    while size > FLOOR and any(each.rank >= FILLER for each in candidates):
        at_size = replace(empty, size=size)
        if sum(min(1.0, at_size.share(each.block)) for each in candidates) <= room:
            break
        size -= 2 * _STEP
    return max(size, FLOOR)


def _left(candidates: Sequence[Candidate], packers: Sequence[ColumnPacker]) -> list[Candidate]:
    placed = {block for packer in packers for block in packer.blocks}
    return [candidate for candidate in candidates if candidate.block not in placed]


def _add_all(packer: ColumnPacker, candidates: Sequence[Candidate], effort: int) -> None:
    """In their own order if they all fit easily; else the largest first, since small ones find room elsewhere."""
    if packer.fill + sum(packer.share(candidate.block) for candidate in candidates) > _FULL:
        candidates = sorted(candidates, key=lambda candidate: (candidate.rank, -packer.share(candidate.block)))
    for candidate in candidates:
        packer.add(candidate.block, effort)


def _add_where_room(
    candidates: Sequence[Candidate], packers: list[ColumnPacker], subjects: list[str], *, anywhere: bool
) -> None:
    """It gives up once several in a row have found no room."""
    misses = 0
    for candidate in candidates:
        effort = _EFFORT * 2 if candidate.rank == MUST and len(candidates) < 12 else _EFFORT // 2
        misses = 0 if add_near_subject(candidate, packers, subjects, effort, anywhere=anywhere) else misses + 1
        if misses > 8:
            return


def _largest_as_it_stands(packer: ColumnPacker, size: float) -> None:
    while not packer.resize(size, 0) and size > FLOOR:
        size -= _STEP


def _enlarge(packer: ColumnPacker, largest: float) -> None:
    while packer.size < largest and (largest < _LARGEST or packer.fill < PACKABLE - 0.02):
        leap = int(packer.size * ((_FULL / packer.fill) ** 0.55 - 1) / _STEP) if packer.blocks else 99
        steps = (leap, 1) if leap > 1 else (1,) if packer.fill > _FULL else (1, 2)
        effort = _EFFORT if packer.fill > _FULL and largest == _LARGEST else 3 * _EFFORT
        if not any(packer.resize(min(largest, packer.size + step * _STEP), effort) for step in steps):
            return
