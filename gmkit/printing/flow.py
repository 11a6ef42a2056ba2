"""Flowing blocks over as many pages as they need, a subject at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gmkit.printing.block import Block
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.packing import GAP, ColumnPacker
from gmkit.printing.plan import SUBJECT_HEIGHT, Page, SubjectHeading
from gmkit.printing.split import split

_EFFORT, _TIDYING = 120, 1500
_LOOK_AHEAD = 5
"""How many blocks may be passed over in search of one that fits the room left."""


def flow(
    blocks: Sequence[Block], measure: Measure, blank: Page, size: float = USUAL, *, airy: bool = False
) -> list[Page]:
    """Each subject stands under its name; blocks with none need no heading. `airy` is for a lone subject."""
    body, pages, y = blank.areas.body, [replace(blank, placed=[], headings=[])], 0.0
    for subject, group in groupby(blocks, lambda block: block.subject):
        whole, head = list(group), SUBJECT_HEIGHT if subject else 4.0
        fitted = size if all(measure.shape(block, body.width, size).whole_words for block in whole) else FLOOR
        waiting = [part for block in whole for part in split(block, measure, body.width, body.height - head, fitted)]
        continued = False
        while waiting:
            room = body.height - y - head
            packer = _best_packing(waiting, ColumnPacker(measure, body.width, room, blank.columns, fitted))
            if packer.blocks:
                taken = set(packer.blocks)
                waiting = [block for block in waiting if block not in taken]
                pages[-1].headings.append(SubjectHeading(subject, y, continued))
                level = room if airy or (waiting and packer.depth > 0.85 * room) else packer.depth
                pages[-1].placed += [p._replace(y=p.y + y + head) for p in packer.placed(level)]
                pages[-1].fill += packer.fill * room / body.height
                y, continued = y + head + level + GAP, True
            assert y, "a part that was split to the page fits an empty one"
            if waiting:
                pages.append(replace(blank, placed=[], headings=[]))
                y = 0.0
    return pages


def _best_packing(waiting: list[Block], empty: ColumnPacker) -> ColumnPacker:
    """The last blocks of a subject may stand more evenly in one column fewer."""
    packer = _filled(empty, waiting)
    if packer.columns > 2 and packer.blocks and packer.fill * packer.height < 0.85 * packer.depth:
        other = _filled(
            ColumnPacker(packer.measure, packer.width, packer.height, packer.columns - 1, packer.size), waiting
        )
        if (-len(other.blocks), other.depth) < (-len(packer.blocks), packer.depth * 1.05):
            return other
    return packer


def _filled(packer: ColumnPacker, waiting: list[Block]) -> ColumnPacker:
    passed: list[Block] = []
    for block in waiting:
        follows_one_passed = any(other.key == block.key for other in passed)
        if follows_one_passed or not packer.add(block, _EFFORT):
            passed.append(block)
            if len(passed) > _LOOK_AHEAD:
                break
    taken = set(packer.blocks)
    packer.tidy([block for block in waiting if block in taken], _TIDYING, compact=True)
    return packer
