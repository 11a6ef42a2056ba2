"""Packing blocks into one rectangle of columns.

An arrangement is an order, with a span and perhaps a column for each block. Blocks drop in that order to the highest
free place. A seeded search changes the arrangement, always keeping the blocks of one subject in a run.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gmkit.printing.block import Block
from gmkit.printing.measure import FLOOR, Measure, Shape

GUTTER, GAP = 8.0, 6.0
"""Points between columns, and between blocks in a column."""
AIR_STEP, MOST_AIR = 0.015, 10
"""To end columns level, rows gain up to this many steps of an em above and below."""

_COLUMN_WIDTH = 178.0
_FULLEST = 0.985
_LOOSEST = 1.6
"""A block may take a shape of up to this many times its smallest area."""


class Spot(NamedTuple):
    """Where the GM wants a block. With `top` it is locked there."""

    column: int
    span: int = 0
    top: float | None = None


class Placed(NamedTuple):
    shape: Shape
    x: float
    y: float
    height: float
    air: int = 0
    column: int = 0
    span: int = 1


class _Slot(NamedTuple):
    block: Block
    span: int
    height: float
    """With the gap below it."""
    column: int = -1
    top: float | None = None


_Cost = Callable[[list[_Slot]], tuple[float, bool]]
"""What an arrangement costs, and whether it fits."""


def column_count(width: float, asked: int = 0) -> int:
    usual = round((width + GUTTER) / (_COLUMN_WIDTH + GUTTER))
    return max(1, min(asked or usual, int(2 * width / _COLUMN_WIDTH)))


@dataclass
class ColumnPacker:
    measure: Measure
    width: float
    height: float
    columns: int
    size: float
    searched: bool = False
    """Whether it has had to depart from the order and the spots that it was given."""
    is_last_resort: bool = False
    """A block that finds no room where it belongs tries every other packer first."""
    keeps_order: bool = False
    """Its blocks stay where they were put, and others only take the room left under them."""
    _slots: list[_Slot] = field(default_factory=list)
    _options: dict[tuple[Block, float], list[_Slot]] = field(default_factory=dict)

    @property
    def blocks(self) -> list[Block]:
        return [slot.block for slot in self._slots]

    @property
    def fill(self) -> float:
        """The share of the rectangle that blocks cover, before any levelling."""
        return sum(slot.span * slot.height for slot in self._slots) / (self.columns * (self.height + GAP))

    @property
    def depth(self) -> float:
        return max(self._drop(self._slots)) - GAP if self._slots else 0.0

    def share(self, block: Block) -> float:
        """The least of the rectangle that a block can take; infinite if it fits in no shape."""
        options = self.options(block)
        return options[0].span * options[0].height / (self.columns * (self.height + GAP)) if options else float("inf")

    def options(self, block: Block) -> list[_Slot]:
        """Its good shapes at this size, smallest first."""
        if (block, self.size) not in self._options:
            shapes = [(span, self.shape(block, span)) for span in range(1, self.columns + 1)]
            fitting = [(span, s) for span, s in shapes if s.height <= self.height]
            whole = [(span, s) for span, s in fitting if s.whole_words or (span == self.columns and self.size <= FLOOR)]
            easy = min((s.table.strain for _, s in whole), default=0.0)
            # Cramped tables read badly, and so do very long lines of prose.
            good = [(span, s) for span, s in whole if s.table.strain <= max(1.75, easy * 1.9)]
            good = [(span, s) for span, s in good if block.rows or s.width < 48 * s.size] or good[:1]
            slots = sorted((_Slot(block, span, s.height + GAP) for span, s in good), key=_area)
            self._options[block, self.size] = [slot for slot in slots if _area(slot) <= _LOOSEST * _area(slots[0])]
        return self._options[block, self.size]

    def add(self, block: Block, effort: int, spot: Spot | None = None) -> bool:
        """Make room for a block if that can be done, else change nothing."""
        slot = self._slot(block, spot)
        if slot is None or (self._slots and self._least_fill([*self.blocks, block]) > _FULLEST):
            return False
        if self.keeps_order:
            return any(self._settle([*self._slots, each], 0) for each in ([slot] if spot else self.options(block)))
        kin = [at for at, other in enumerate(self._slots) if other.block.subject == block.subject]
        at = kin[-1] + 1 if kin and spot is None else len(self._slots)
        return self._settle([*self._slots[:at], slot, *self._slots[at:]], effort)

    def _least_fill(self, blocks: Sequence[Block]) -> float:
        return sum(min(self.share(block), 1.0) for block in blocks)

    def resize(self, size: float, effort: int) -> bool:
        """Set the same blocks in another type size if they fit so, else change nothing."""
        before, self.size = self.size, size
        effort = 0 if self.keeps_order else effort
        slots = []
        for old in self._slots:
            keeps = not effort or old.top is not None or any(g.span == old.span for g in self.options(old.block))
            shape = self.shape(old.block, old.span)
            if keeps and shape.whole_words:
                slots.append(old._replace(height=shape.height + GAP))
            elif not keeps:
                slots += self.options(old.block)[:1]
        possible = len(slots) == len(self._slots) and (not effort or self._least_fill(self.blocks) <= _FULLEST)
        if possible and self._settle(slots, effort):
            return True
        self.size = before
        return False

    def tidy(self, order: Sequence[Block], effort: int, *, compact: bool = False) -> None:
        """Close the holes, level the columns, and bring blocks that follow each other in `order` together."""
        if not self._slots or self.keeps_order:
            return
        here = set(self.blocks)
        blocks = [block for block in order if block in here]
        pairs = [(a, b, 1.0 if a.subject == b.subject else 0.3) for a, b in pairwise(blocks)]
        limit, pitch = self.height + GAP + 0.01, self.width / self.columns

        def cost(slots: list[_Slot]) -> tuple[float, bool]:
            spots: list[tuple[int, float]] = []
            deepest = max(self._drop(slots, spots))
            boxes = {g.block: (x, x + g.span, y, y + g.height) for g, (x, y) in zip(slots, spots, strict=True)}
            apart = 6 * boxes[blocks[0]][0] + boxes[blocks[0]][2] / 40
            for first, second, weight in pairs:
                (left, right, top, bottom), (left2, right2, top2, bottom2) = boxes[first], boxes[second]
                if not (left < right2 and left2 < right and -1 < top2 - bottom < 30):
                    gap = max(0, left2 - right, left - right2) * pitch + max(0, top2 - bottom, top - bottom2)
                    apart += weight * ((5 if left2 >= right else 10) + gap / 18)
            empty = deepest - sum([slot.span * slot.height for slot in slots]) / self.columns
            over = max(0.0, deepest - limit)
            return 1.5 * over + deepest * (0.6 if compact else 0.2) + empty + apart, not over

        # First whole runs move, from the order as it is and as it should be; then single blocks, between fixed columns.
        tries = effort * min(len(self._slots) - 0.9, 10) / 40
        by_block = {slot.block: slot if slot.top is not None else slot._replace(column=-1) for slot in self._slots}
        found = [self._search(start, cost, tries, 30) for start in (self._slots, [by_block[b] for b in blocks])]
        best = min(found, key=lambda slots: (not cost(slots)[1], cost(slots)[0]))
        spots: list[tuple[int, float]] = []
        self._drop(best, spots)
        pinned = [slot._replace(column=column) for slot, (column, _) in zip(best, spots, strict=True)]
        self._slots = self._search(pinned, cost, 2 * tries, 22, runs=False)

    def placed(self, level_to: float) -> list[Placed]:
        """The blocks in place. Each takes its share of the room left under it, up to a little air in its rows."""
        spots: list[tuple[int, float]] = []
        self._drop(self._slots, spots)
        rows = sorted(zip(self._slots, spots, strict=True), key=lambda pair: (pair[1][1], pair[1][0]))
        # Under each block lies the foot, or a lock: for each such limit, the tallest stack down to it.
        below: list[dict[float, float]] = [{level_to + GAP: 0.0}] * self.columns
        stacks = []
        for slot, (column, top) in reversed(rows):
            under = below[column : column + slot.span]
            limits = {limit for stack in under for limit in stack}
            stacks.append({limit: slot.height + max(stack.get(limit, 0.0) for stack in under) for limit in limits})
            below[column : column + slot.span] = [stacks[-1] if slot.top is None else {top: 0.0}] * slot.span
        floor, placed = [0.0] * self.columns, []
        for (slot, (column, top)), stack in zip(rows, reversed(stacks), strict=True):
            y = max(floor[column : column + slot.span]) if slot.top is None else top
            spare = max(0.0, min((limit - y) / tall for limit, tall in stack.items()) - 1) * slot.height
            shape = self.shape(slot.block, slot.span)
            step = 2 * AIR_STEP * self.size * shape.padded_lines
            air = min(MOST_AIR, int(spare / step)) if step else 0
            floor[column : column + slot.span] = [y + slot.height + min(spare, air * step + GAP)] * slot.span
            x = column * (self._span_width(1) + GUTTER)
            placed.append(Placed(shape, x, y, shape.height + air * step, air, column, slot.span))
        return placed

    def _span_width(self, span: int) -> float:
        return (self.width + GUTTER) * span / self.columns - GUTTER if span < self.columns else self.width

    def shape(self, block: Block, span: int) -> Shape:
        return self.measure.shape(block, self._span_width(span), self.size)

    def _slot(self, block: Block, spot: Spot | None) -> _Slot | None:
        slot = next(iter(self.options(block)), None)
        if slot is None or spot is None:
            return slot
        span = min(spot.span, self.columns)
        if span and (shape := self.shape(block, span)).whole_words and shape.height <= self.height:
            slot = _Slot(block, span, shape.height + GAP)
        return slot._replace(column=min(spot.column, self.columns - slot.span), top=spot.top)

    def _settle(self, slots: list[_Slot], effort: int) -> bool:
        limit = self.height + GAP + 0.01

        def cost(slots: list[_Slot]) -> tuple[float, bool]:
            floor = self._drop(slots)
            return (max(floor) + 0.5 * sum(floor) / self.columns, False) if max(floor) > limit else (0.0, True)

        if not cost(slots)[1]:
            slots = self._search(slots, cost, effort * min(len(slots), 6) / 6, 24)
            if not cost(slots)[1]:
                return False
            self.searched = True
        self._slots = slots
        return True

    def _drop(self, slots: Sequence[_Slot], spots: list[tuple[int, float]] | None = None) -> list[float]:
        """How deep each column ends. `spots` takes each block's column and top."""
        floor = [0.0] * self.columns
        locks = self._locks(slots)
        for block, span, height, column, top in slots:
            if top is not None:
                column, y = next((first, start) for other, first, _, start, _ in locks if other is block)
            else:
                if column >= 0 and not locks:
                    y = max(floor[column : column + span])
                elif span == 1 and not locks:
                    y = min(floor)
                    column = floor.index(y)
                else:
                    y, column = min(
                        (_clear_of(locks, at, span, max(floor[at : at + span]), height), at)
                        for at in ([column] if column >= 0 else range(self.columns - span + 1))
                    )
                floor[column : column + span] = [y + height] * span
            if spots is not None:
                spots.append((column, y))
        for _, first, last, _, end in locks:
            floor[first:last] = [max(depth, end) for depth in floor[first:last]]
        return floor

    def _locks(self, slots: Sequence[_Slot]) -> list[_Lock]:
        """From the top down. One that meets another moves down; one over the foot moves up, at the smallest type."""
        locks: list[_Lock] = []
        for top, slot in sorted([(g.top, g) for g in slots if g.top is not None], key=lambda pair: pair[0]):
            y = max(0.0, min(top, self.height + GAP - slot.height))
            y = y if self.size <= FLOOR or y > top - 0.5 else top
            y = _clear_of(locks, slot.column, slot.span, y, slot.height)
            locks.append((slot.block, slot.column, slot.column + slot.span, y, y + slot.height))
            locks.sort(key=lambda lock: lock[3])
        return locks

    def _search(
        self, slots: list[_Slot], cost: _Cost, tries: float, leeway: float, *, runs: bool = True
    ) -> list[_Slot]:
        """Threshold accepting: take any change that is worse by less than a leeway, which shrinks to nothing."""
        random = Random(len(slots)).random
        price, fits = cost(slots)
        best, lowest = slots, price if fits else float("inf")
        for done in range(int(tries)):
            changed = self._changed(slots, random, runs)
            if random() < 0.3:
                changed = self._changed(changed, random, runs)
            if changed == slots:
                continue
            new_price, fits = cost(changed)
            if fits and new_price < lowest:
                best, lowest = changed, new_price
                if not lowest:
                    break
            if new_price < price + leeway * (1 - done / tries):
                slots, price = changed, new_price
        return best

    def _changed(self, slots: list[_Slot], random: Callable[[], float], runs: bool) -> list[_Slot]:
        slots = slots.copy()
        at, kind = int(random() * len(slots)), random()
        slot = slots[at]
        if slot.top is not None:
            return slots
        options = self.options(slot.block)
        if kind < 0.25 and len(options) > 1:
            slots[at] = options[int(random() * len(options))]
        elif kind < 0.42:
            column = int(random() * (self.columns - slot.span + 1)) if random() < 0.6 else -1
            slots[at] = _Slot(slot.block, slot.span, slot.height, column)
        else:
            kin = [place for place, other in enumerate(slots) if other.block.subject == slot.block.subject]
            to = kin[int(random() * len(kin))] if runs or random() < 0.6 else int(random() * len(slots))
            if kind > 0.94:
                run, rest = [slots[place] for place in kin], [g for place, g in enumerate(slots) if place not in kin]
                return run + rest if random() < 0.5 else rest + run
            if kind > 0.62:
                other = slots[to]
                if other.span == slot.span and other.column != slot.column and other.top is None:
                    slot, other = slot._replace(column=other.column), other._replace(column=slot.column)
                slots[at], slots[to] = other, slot
            else:
                slots.insert(to, slots.pop(at))
        return slots


_Lock = tuple[Block, int, int, float, float]
"""A locked block, its first column and the one after its last, its top and its bottom."""


def _clear_of(locks: list[_Lock], column: int, span: int, y: float, height: float) -> float:
    for _, first, last, start, end in locks:
        # A lock's top is stored rounded, so a block above may close the gap by a little.
        if first < column + span and column < last and y < end and y + height > start + 0.5:
            y = end
    return y


def _area(slot: _Slot) -> float:
    return slot.span * slot.height
