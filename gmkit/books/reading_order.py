"""Gathers a page's lines into blocks, and puts those in the order in which they are read: down each column in turn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gmkit.books.page_text import Line

_OPEN_BLOCKS = 4
"""A line joins one of the last few blocks, since columns may be drawn a line of each in turn."""
_LINE_GAP_EMS = 0.7
_SAME_SIZE = 0.12
_OVERHANG = 1.0
"""Points by which neighbours may overlap and still count as apart."""


@dataclass(slots=True)
class Block:
    """Lines of one size and weight that stand one under another."""

    lines: list[str]
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool

    def takes(self, line: Line) -> bool:
        size = self.size
        return (
            -size * _LINE_GAP_EMS < line.top - self.bottom < size * _LINE_GAP_EMS
            and line.left < self.right
            and line.right > self.left
            and abs(line.size - size) <= size * _SAME_SIZE
            and line.bold == self.bold
        )


def blocks_of(lines: Iterable[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        for block in reversed(blocks[-_OPEN_BLOCKS:]):
            if block.takes(line):
                block.lines.append(line.text)
                block.left = min(block.left, line.left)
                block.right = max(block.right, line.right)
                block.bottom = line.bottom
                break
        else:
            blocks.append(Block([line.text], line.left, line.top, line.right, line.bottom, line.size, line.bold))
    return blocks


def in_reading_order(blocks: list[Block]) -> list[Block]:
    """Columns from left to right. Where something spans them, what is above it, then it, then what is below."""
    if len(blocks) < 2:
        return blocks
    parts = _columns(blocks)
    if len(parts) == 1:
        parts = _bands(blocks)
    if len(parts) == 1:
        return blocks  # they overlap both ways, and the order of drawing is all there is to go by
    return [block for part in parts for block in in_reading_order(part)]


def _columns(blocks: list[Block]) -> list[list[Block]]:
    return _apart(blocks, lambda block: (block.left, block.right))


def _bands(blocks: list[Block]) -> list[list[Block]]:
    """From top to bottom. Two columns may each end a paragraph at one height, so bands that share a gutter are one."""
    bands: list[list[Block]] = []
    for band in _apart(blocks, lambda block: (block.top, block.bottom)):
        if bands and len(_columns(bands[-1] + band)) > 1:
            bands[-1] += band
        else:
            bands.append(band)
    return bands


def _apart(blocks: list[Block], extent: Callable[[Block], tuple[float, float]]) -> list[list[Block]]:
    """The groups that empty space separates along one axis."""
    groups: list[list[Block]] = []
    reached = 0.0
    for block in sorted(blocks, key=extent):
        start, end = extent(block)
        if not groups or start > reached - _OVERHANG:
            groups.append([])
            reached = end
        groups[-1].append(block)
        reached = max(reached, end)
    return groups
