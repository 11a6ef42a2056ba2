"""Placing blocks so that they read in a given order: down the first column, then down the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from gmkit.printing.block import Block
from gmkit.printing.packing import GAP, ColumnPacker, Spot

_MOST_TRIES = 6000
"""Placements that one search may try."""
_CRAMPED = 0.5
"""What a table's wrapped lines cost beyond their room, since a table reads best with a line for each row."""


class _Place(NamedTuple):
    block: Block
    column: int
    span: int
    top: float
    bottom: float


def fits_in_order(empty: ColumnPacker, blocks: Sequence[Block]) -> bool:
    return next(_arrangements(empty, blocks), None) is not None


def most_in_order(empty: ColumnPacker, blocks: Sequence[Block]) -> list[Block]:
    """Those that fit, where the earlier ones have the better right."""
    if fits_in_order(empty, blocks):
        return list(blocks)
    taken: list[Block] = []
    for block in blocks:
        if fits_in_order(empty, [*taken, block]):
            taken.append(block)
    return taken


def packed_in_order(empty: ColumnPacker, blocks: Sequence[Block], *, level: bool = False) -> ColumnPacker | None:
    """A copy of the packer that holds them all with the fewest holes, or None. `level` ends the columns evenly."""

    def cost(places: Sequence[_Place]) -> float:
        depths = [_depth(places, column, 1) for column in range(empty.columns)]
        wrapped = sum(_wrapped_height(empty, place) * place.span for place in places)
        return sum(depths) + _CRAMPED * wrapped + level * empty.columns * max(depths)

    best = min(_arrangements(empty, blocks), key=cost, default=None)
    if best is None:
        return None
    packer = replace(empty, keeps_order=True, _slots=[])
    for place in sorted(best, key=lambda place: place.top):
        packer.add(place.block, 0, Spot(place.column, place.span))
    return packer if len(packer.blocks) == len(blocks) else None


def _arrangements(packer: ColumnPacker, blocks: Sequence[Block]) -> Iterator[list[_Place]]:
    """Depth first, and only while the room left could still hold the blocks left."""
    height, tries = packer.height + GAP, 0
    needs = list(accumulate((packer.share(block) * packer.columns * height for block in reversed(blocks)), initial=0.0))

    def extend(places: list[_Place]) -> Iterator[list[_Place]]:
        nonlocal tries
        if len(places) == len(blocks):
            yield places
            return
        used = sum(place.span * (place.bottom - place.top) for place in places)
        if used + needs[len(blocks) - len(places)] > packer.columns * height:
            return
        for place in _next_places(packer, places, blocks[len(places)]):
            tries += 1
            if place.bottom <= height and tries < _MOST_TRIES:
                yield from extend([*places, place])

    return extend([])


def _next_places(packer: ColumnPacker, places: Sequence[_Place], block: Block) -> Iterator[_Place]:
    """Under the last block, or at the head of the next column. A block across the whole page starts afresh."""
    column, below = (places[-1].column, places[-1].bottom) if places else (0, 0.0)
    head = max((place.bottom for place in places if place.span == packer.columns), default=0.0)
    for option in packer.options(block):
        if option.span == packer.columns:
            top = _depth(places, 0, packer.columns)
            yield _Place(block, 0, option.span, top, top + option.height)
    starts = [(column, below)]
    if below > head:
        starts.append((column + 1, head))
    for start, y in starts:
        for option in packer.options(block):
            if option.span < packer.columns and start + option.span <= packer.columns:
                top = _clear_top(places, start, option.span, y, option.height)
                yield _Place(block, start, option.span, top, top + option.height)


def _depth(places: Sequence[_Place], column: int, span: int) -> float:
    return max((place.bottom for place in places if _in_line(place, column, span)), default=0.0)


def _in_line(place: _Place, column: int, span: int) -> bool:
    return column < place.column + place.span and place.column < column + span


def _clear_top(places: Sequence[_Place], column: int, span: int, y: float, height: float) -> float:
    """The first place from `y` down that no wide block of an earlier column covers."""
    for other in sorted(places, key=lambda place: place.top):
        if _in_line(other, column, span) and y < other.bottom and other.top < y + height:
            y = other.bottom
    return y


def _wrapped_height(packer: ColumnPacker, place: _Place) -> float:
    table = packer.shape(place.block, place.span).table
    return table.height * packer.size * (1 - 1 / table.strain) if 1 < table.strain < float("inf") else 0.0
