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


class _Gene(NamedTuple):
    block: Block
    span: int
    height: float
    """With the gap below it."""
    column: int = -1
    top: float | None = None


_Cost = Callable[[list[_Gene]], tuple[float, bool]]
"""What an arrangement costs, and whether it fits."""


def column_count(width: float, asked: int = 0) -> int:
    usual = round((width + GUTTER) / (_COLUMN_WIDTH + GUTTER))
    return max(1, min(asked or usual, int(2 * width / _COLUMN_WIDTH)))


@dataclass
class Board:
    measure: Measure
    width: float
    height: float
    columns: int
    size: float
    searched: bool = False
    """Whether it has had to depart from the order and the spots that it was given."""
    _genes: list[_Gene] = field(default_factory=list)
    _options: dict[tuple[Block, float], list[_Gene]] = field(default_factory=dict)

    @property
    def blocks(self) -> list[Block]:
        return [gene.block for gene in self._genes]

    @property
    def fill(self) -> float:
        """The share of the board that blocks cover, before any levelling."""
        return sum(gene.span * gene.height for gene in self._genes) / (self.columns * (self.height + GAP))

    @property
    def depth(self) -> float:
        return max(self._drop(self._genes)) - GAP if self._genes else 0.0

    def share(self, block: Block) -> float:
        """The least of the board that a block can take; infinite if it fits in no shape."""
        options = self.options(block)
        return options[0].span * options[0].height / (self.columns * (self.height + GAP)) if options else float("inf")

    def options(self, block: Block) -> list[_Gene]:
        """Its good shapes at this size, smallest first."""
        if (block, self.size) not in self._options:
            shapes = [(span, self._shape(block, span)) for span in range(1, self.columns + 1)]
            fitting = [(span, s) for span, s in shapes if s.height <= self.height]
            whole = [(span, s) for span, s in fitting if s.whole_words or (span == self.columns and self.size <= FLOOR)]
            easy = min((s.table.strain for _, s in whole), default=0.0)
            # Cramped tables read badly, and so do very long lines of prose.
            good = [(span, s) for span, s in whole if s.table.strain <= max(1.75, easy * 1.9)]
            good = [(span, s) for span, s in good if block.rows or s.width < 48 * s.size] or good[:1]
            genes = sorted((_Gene(block, span, s.height + GAP) for span, s in good), key=_area)
            self._options[block, self.size] = [gene for gene in genes if _area(gene) <= _LOOSEST * _area(genes[0])]
        return self._options[block, self.size]

    def add(self, block: Block, effort: int, spot: Spot | None = None) -> bool:
        """Make room for a block if that can be done, else change nothing."""
        gene = self._gene(block, spot)
        if gene is None or (self._genes and self._least_fill([*self.blocks, block]) > _FULLEST):
            return False
        kin = [at for at, other in enumerate(self._genes) if other.block.subject == block.subject]
        at = kin[-1] + 1 if kin and spot is None else len(self._genes)
        return self._settle([*self._genes[:at], gene, *self._genes[at:]], effort)

    def _least_fill(self, blocks: Sequence[Block]) -> float:
        return sum(min(self.share(block), 1.0) for block in blocks)

    def resize(self, size: float, effort: int) -> bool:
        """Set the same blocks in another type size if they fit so, else change nothing."""
        before, self.size = self.size, size
        genes = []
        for old in self._genes:
            keeps = not effort or old.top is not None or any(g.span == old.span for g in self.options(old.block))
            shape = self._shape(old.block, old.span)
            if keeps and shape.whole_words:
                genes.append(old._replace(height=shape.height + GAP))
            elif not keeps:
                genes += self.options(old.block)[:1]
        possible = len(genes) == len(self._genes) and (not effort or self._least_fill(self.blocks) <= _FULLEST)
        if possible and self._settle(genes, effort):
            return True
        self.size = before
        return False

    def tidy(self, order: Sequence[Block], effort: int, *, compact: bool = False) -> None:
        """Close the holes, level the columns, and bring blocks that follow each other in `order` together."""
        if not self._genes:
            return
        here = set(self.blocks)
        blocks = [block for block in order if block in here]
        pairs = [(a, b, 1.0 if a.subject == b.subject else 0.3) for a, b in pairwise(blocks)]
        limit, pitch = self.height + GAP + 0.01, self.width / self.columns

        def cost(genes: list[_Gene]) -> tuple[float, bool]:
            spots: list[tuple[int, float]] = []
            deepest = max(self._drop(genes, spots))
            boxes = {g.block: (x, x + g.span, y, y + g.height) for g, (x, y) in zip(genes, spots, strict=True)}
            apart = 6 * boxes[blocks[0]][0] + boxes[blocks[0]][2] / 40
            for first, second, weight in pairs:
                (left, right, top, bottom), (left2, right2, top2, bottom2) = boxes[first], boxes[second]
                if not (left < right2 and left2 < right and -1 < top2 - bottom < 30):
                    gap = max(0, left2 - right, left - right2) * pitch + max(0, top2 - bottom, top - bottom2)
                    apart += weight * ((5 if left2 >= right else 10) + gap / 18)
            empty = deepest - sum([gene.span * gene.height for gene in genes]) / self.columns
            over = max(0.0, deepest - limit)
            return 1.5 * over + deepest * (0.6 if compact else 0.2) + empty + apart, not over

        # First whole runs move, from the order as it is and as it should be; then single blocks, between fixed columns.
        tries = effort * min(len(self._genes) - 0.9, 10) / 40
        by_block = {gene.block: gene if gene.top is not None else gene._replace(column=-1) for gene in self._genes}
        found = [self._search(start, cost, tries, 30) for start in (self._genes, [by_block[b] for b in blocks])]
        best = min(found, key=lambda genes: (not cost(genes)[1], cost(genes)[0]))
        spots: list[tuple[int, float]] = []
        self._drop(best, spots)
        pinned = [gene._replace(column=column) for gene, (column, _) in zip(best, spots, strict=True)]
        self._genes = self._search(pinned, cost, 2 * tries, 22, runs=False)

    def placed(self, level_to: float) -> list[Placed]:
        """The blocks in place. Each takes its share of the room left under it, up to a little air in its rows."""
        spots: list[tuple[int, float]] = []
        self._drop(self._genes, spots)
        rows = sorted(zip(self._genes, spots, strict=True), key=lambda pair: (pair[1][1], pair[1][0]))
        # Under each block lies the foot, or a lock: for each such limit, the tallest stack down to it.
        below: list[dict[float, float]] = [{level_to + GAP: 0.0}] * self.columns
        stacks = []
        for gene, (column, top) in reversed(rows):
            under = below[column : column + gene.span]
            limits = {limit for stack in under for limit in stack}
            stacks.append({limit: gene.height + max(stack.get(limit, 0.0) for stack in under) for limit in limits})
            below[column : column + gene.span] = [stacks[-1] if gene.top is None else {top: 0.0}] * gene.span
        floor, placed = [0.0] * self.columns, []
        for (gene, (column, top)), stack in zip(rows, reversed(stacks), strict=True):
            y = max(floor[column : column + gene.span]) if gene.top is None else top
            spare = max(0.0, min((limit - y) / tall for limit, tall in stack.items()) - 1) * gene.height
            shape = self._shape(gene.block, gene.span)
            step = 2 * AIR_STEP * self.size * shape.padded_lines
            air = min(MOST_AIR, int(spare / step)) if step else 0
            floor[column : column + gene.span] = [y + gene.height + min(spare, air * step + GAP)] * gene.span
            x = column * (self._span_width(1) + GUTTER)
            placed.append(Placed(shape, x, y, shape.height + air * step, air, column, gene.span))
        return placed

    def _span_width(self, span: int) -> float:
        return (self.width + GUTTER) * span / self.columns - GUTTER if span < self.columns else self.width

    def _shape(self, block: Block, span: int) -> Shape:
        return self.measure.shape(block, self._span_width(span), self.size)

    def _gene(self, block: Block, spot: Spot | None) -> _Gene | None:
        gene = next(iter(self.options(block)), None)
        if gene is None or spot is None:
            return gene
        span = min(spot.span, self.columns)
        if span and (shape := self._shape(block, span)).whole_words and shape.height <= self.height:
            gene = _Gene(block, span, shape.height + GAP)
        return gene._replace(column=min(spot.column, self.columns - gene.span), top=spot.top)

    def _settle(self, genes: list[_Gene], effort: int) -> bool:
        limit = self.height + GAP + 0.01

        def cost(genes: list[_Gene]) -> tuple[float, bool]:
            floor = self._drop(genes)
            return (max(floor) + 0.5 * sum(floor) / self.columns, False) if max(floor) > limit else (0.0, True)

        if not cost(genes)[1]:
            genes = self._search(genes, cost, effort * min(len(genes), 6) / 6, 24)
            if not cost(genes)[1]:
                return False
            self.searched = True
        self._genes = genes
        return True

    def _drop(self, genes: Sequence[_Gene], spots: list[tuple[int, float]] | None = None) -> list[float]:
        """How deep each column ends. `spots` takes each block's column and top."""
        floor = [0.0] * self.columns
        locks = self._locks(genes)
        for block, span, height, column, top in genes:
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

    def _locks(self, genes: Sequence[_Gene]) -> list[_Lock]:
        """From the top down. One that meets another moves down; one over the foot moves up, at the smallest type."""
        locks: list[_Lock] = []
        for top, gene in sorted([(g.top, g) for g in genes if g.top is not None], key=lambda pair: pair[0]):
            y = max(0.0, min(top, self.height + GAP - gene.height))
            y = y if self.size <= FLOOR or y > top - 0.5 else top
            y = _clear_of(locks, gene.column, gene.span, y, gene.height)
            locks.append((gene.block, gene.column, gene.column + gene.span, y, y + gene.height))
            locks.sort(key=lambda lock: lock[3])
        return locks

    def _search(
        self, genes: list[_Gene], cost: _Cost, tries: float, leeway: float, *, runs: bool = True
    ) -> list[_Gene]:
        """Threshold accepting: take any change that is worse by less than a leeway, which shrinks to nothing."""
        random = Random(len(genes)).random
        price, fits = cost(genes)
        best, lowest = genes, price if fits else float("inf")
        for done in range(int(tries)):
            changed = self._changed(genes, random, runs)
            if random() < 0.3:
                changed = self._changed(changed, random, runs)
            if changed == genes:
                continue
            new_price, fits = cost(changed)
            if fits and new_price < lowest:
                best, lowest = changed, new_price
                if not lowest:
                    break
            if new_price < price + leeway * (1 - done / tries):
                genes, price = changed, new_price
        return best

    def _changed(self, genes: list[_Gene], random: Callable[[], float], runs: bool) -> list[_Gene]:
        genes = genes.copy()
        at, kind = int(random() * len(genes)), random()
        gene = genes[at]
        if gene.top is not None:
            return genes
        options = self.options(gene.block)
        if kind < 0.25 and len(options) > 1:
            genes[at] = options[int(random() * len(options))]
        elif kind < 0.42:
            column = int(random() * (self.columns - gene.span + 1)) if random() < 0.6 else -1
            genes[at] = _Gene(gene.block, gene.span, gene.height, column)
        else:
            kin = [place for place, other in enumerate(genes) if other.block.subject == gene.block.subject]
            to = kin[int(random() * len(kin))] if runs or random() < 0.6 else int(random() * len(genes))
            if kind > 0.94:
                run, rest = [genes[place] for place in kin], [g for place, g in enumerate(genes) if place not in kin]
                return run + rest if random() < 0.5 else rest + run
            if kind > 0.62:
                other = genes[to]
                if other.span == gene.span and other.column != gene.column and other.top is None:
                    gene, other = gene._replace(column=other.column), other._replace(column=gene.column)
                genes[at], genes[to] = other, gene
            else:
                genes.insert(to, genes.pop(at))
        return genes


_Lock = tuple[Block, int, int, float, float]
"""A locked block, its first column and the one after its last, its top and its bottom."""


def _clear_of(locks: list[_Lock], column: int, span: int, y: float, height: float) -> float:
    for _, first, last, start, end in locks:
        # A lock's top is stored rounded, so a block above may close the gap by a little.
        if first < column + span and column < last and y < end and y + height > start + 0.5:
            y = end
    return y


def _area(gene: _Gene) -> float:
    return gene.span * gene.height
