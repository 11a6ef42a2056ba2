"""Flowing blocks over as many pages as they need, a subject at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gmkit.printing.block import Block
from gmkit.printing.board import GAP, Board
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.plan import BAND_HEIGHT, Band, Page
from gmkit.printing.split import split

_EFFORT, _TIDYING = 120, 1500
_LOOK_AHEAD = 5
"""How many blocks may be passed over in search of one that fits the room left."""


def flow(
    blocks: Sequence[Block], measure: Measure, blank: Page, size: float = USUAL, *, airy: bool = False
) -> list[Page]:
    """Each subject stands under its name; blocks with none need no heading. `airy` is for a lone subject."""
    body, pages, y = blank.furniture.body, [replace(blank, placed=[], bands=[])], 0.0
    for subject, group in groupby(blocks, lambda block: block.subject):
        whole, head = list(group), BAND_HEIGHT if subject else 4.0
        fitted = size if all(measure.shape(block, body.width, size).whole_words for block in whole) else FLOOR
        waiting = [part for block in whole for part in split(block, measure, body.width, body.height - head, fitted)]
        continued = False
        while waiting:
            room = body.height - y - head
            board = _best_board(waiting, Board(measure, body.width, room, blank.columns, fitted))
            if board.blocks:
                taken = set(board.blocks)
                waiting = [block for block in waiting if block not in taken]
                pages[-1].bands.append(Band(subject, y, continued))
                level = room if airy or (waiting and board.depth > 0.85 * room) else board.depth
                pages[-1].placed += [p._replace(y=p.y + y + head) for p in board.placed(level)]
                pages[-1].fill += board.fill * room / body.height
                y, continued = y + head + level + GAP, True
            assert y, "a part that was split to the page fits an empty one"
            if waiting:
                pages.append(replace(blank, placed=[], bands=[]))
                y = 0.0
    return pages


def _best_board(waiting: list[Block], empty: Board) -> Board:
    """The last blocks of a subject may stand more evenly in one column fewer."""
    board = _filled(empty, waiting)
    if board.columns > 2 and board.blocks and board.fill * board.height < 0.85 * board.depth:
        other = _filled(Board(board.measure, board.width, board.height, board.columns - 1, board.size), waiting)
        if (-len(other.blocks), other.depth) < (-len(board.blocks), board.depth * 1.05):
            return other
    return board


def _filled(board: Board, waiting: list[Block]) -> Board:
    passed: list[Block] = []
    for block in waiting:
        follows_one_passed = any(other.key == block.key for other in passed)
        if follows_one_passed or not board.add(block, _EFFORT):
            passed.append(block)
            if len(passed) > _LOOK_AHEAD:
                break
    taken = set(board.blocks)
    board.tidy([block for block in waiting if block in taken], _TIDYING, compact=True)
    return board
