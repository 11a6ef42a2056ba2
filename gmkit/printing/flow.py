"""Flowing blocks over as many pages as they need, a subject at a time."""

from collections.abc import Callable, Sequence
from itertools import groupby

from gmkit.printing.block import Block
from gmkit.printing.board import GAP, Board
from gmkit.printing.measure import FLOOR, USUAL, Measure
from gmkit.printing.plan import BAND_HEIGHT, Band, Page
from gmkit.printing.split import split

_EFFORT, _TIDYING = 120, 700
_LOOK_AHEAD = 5
"""How many blocks may be passed over in search of one that fits the room left."""
_LEAST_ROOM = 70.0


def flow(
    blocks: Sequence[Block], measure: Measure, new_page: Callable[[], Page], columns: int, size: float = USUAL
) -> list[Page]:
    pages = [new_page()]
    body = pages[0].furniture.body
    y = 0.0
    for subject, group in groupby(blocks, lambda block: block.subject):
        waiting = list(group)
        fitted = size if all(measure.shape(block, body.width, size).whole_words for block in waiting) else FLOOR
        waiting = [p for block in waiting for p in split(block, measure, body.width, body.height - BAND_HEIGHT, fitted)]
        continued = False
        while waiting:
            room = body.height - y - BAND_HEIGHT
            board = (
                _best_board(waiting, measure, body.width, room, columns, fitted)
                if room > _LEAST_ROOM or not y
                else None
            )
            if board and board.blocks:
                taken = set(board.blocks)
                waiting = [block for block in waiting if block not in taken]
                pages[-1].bands.append(Band(subject, y, continued))
                pages[-1].placed += [p._replace(y=p.y + y + BAND_HEIGHT) for p in board.placed(board.depth)]
                pages[-1].fill += board.fill * room / body.height
                y, continued = y + BAND_HEIGHT + board.depth + GAP, True
            if waiting:
                pages.append(new_page())
                y = 0.0
    return pages


def _best_board(waiting: list[Block], measure: Measure, width: float, room: float, columns: int, size: float) -> Board:
    """The last blocks of a subject may stand more evenly in one column fewer."""
    board = _filled(Board(measure, width, room, columns, size), waiting)
    if columns > 2 and board.blocks and board.fill * room < 0.85 * board.depth:
        other = _filled(Board(measure, width, room, columns - 1, size), waiting)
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
