"""Where a table starts: lone lines above its first row with gaps may be part of the header, or of that row."""

from itertools import combinations

from gmkit.extract.page.columns import is_aligned
from gmkit.extract.page.flow import LARGER, Flow, is_boxed, is_strong, look
from gmkit.extract.page.model import WHITE, around
from gmkit.extract.page.wording import ends_open, is_figure, is_page_reference


def start_of(flow: Flow, rows: list[int], free: int) -> int:
    """The lines before `free` belong to another table."""
    at, first = rows[0], flow.lines[rows[0]]
    box = around(flow.lines[at : rows[-1] + 1])
    first_gap = min(gap.x0 for row in rows for gap in flow.gaps[row])
    while at > free and len(flow.lines[at - 1].phrases) == 1:
        line = flow.lines[at - 1]
        near = flow.white_above(at) <= max(1.3 * line.size, flow.spacing(rows) + 0.5 * line.size)
        within = box.x0 - line.size <= line.x0 and line.x1 <= box.x1 + line.size
        alike = line.paper == flow.lines[at].paper and line.size <= 1.05 * first.size
        starts_cell = _starts_first_cell if line.x0 < first_gap else _starts_later_cell
        if not (near and within and alike) or is_page_reference(line.text) or not starts_cell(flow, at - 1, rows, free):
            break
        at -= 1
    return at


def _starts_first_cell(flow: Flow, at: int, rows: list[int], free: int) -> bool:
    """As against a title at the left."""
    line, first = flow.lines[at], flow.lines[rows[0]]
    phrase, cell = line.phrases[0], first.phrases[0]
    if flow.crosses(phrase, rows[:4]) or flow.is_walled(phrase, cell) or look(phrase) not in map(look, first.phrases):
        return False
    if phrase.ground and cell.ground and phrase.ground.x1 > cell.ground.x1 + line.size:
        return False  # its bar runs across the cells beneath
    if _is_centred(flow, at, rows[0]):
        return True
    if cell.shared_width(phrase) <= 0:
        return _has_title(flow, at, free) or (at > free and flow.lines[at - 1].x0 > line.x1)
    if (cell.text[0].islower() and not is_figure(cell.text)) or ends_open(phrase.text) or is_boxed(phrase, cell):
        return True
    tight = is_strong(first) and flow.lines[at + 1].baseline - line.baseline < 1.4 * line.size
    room = min(gap.x1 for row in rows for gap in flow.gaps[row]) - cell.x0 - line.size
    cramped = len(phrase.words) < 3 and phrase.width + cell.words[0].width > room
    return tight and ((cramped and is_aligned(phrase, cell, 0.05)) or _has_title(flow, at, free))


def _starts_later_cell(flow: Flow, at: int, rows: list[int], free: int) -> bool:
    """As against a title that is centred over the table."""
    line, first = flow.lines[at], flow.lines[rows[0]]
    phrase, orders = line.phrases[0], [p.order for below in flow.lines[at + 1 : rows[0] + 2] for p in below.phrases]
    if min(orders) < phrase.order < max(orders):
        return True
    if look(phrase) not in map(look, first.phrases) and line.paper == WHITE:
        return False
    if _has_title(flow, at, free):
        return True
    frames = [around(flow.lines[at : rows[-1] + 1]), *flow.drawing.rules, *flow.drawing.bands]
    wide = [frame for frame in frames if frame.x0 < flow.lines[rows[-1]].x0 + 1 and frame.x1 > first.x1 - 1]
    if any(abs(phrase.x - frame.x) < 0.6 * line.size for frame in wide):
        return False
    heads = first.phrases[1:]
    over = any(abs(a.x0 + b.x1 - 2 * phrase.x) < 2 * line.size for a, b in combinations(heads, 2))
    tight = first.baseline - line.baseline < 1.5 * line.size * (rows[0] - at)
    return line.paper != WHITE or over or (tight and any(is_aligned(phrase, head) for head in heads))


def _is_centred(flow: Flow, top: int, row: int) -> bool:
    """Whether as many lone lines of the first cell follow the row's other cells as come before them."""
    after, cells = flow.lines[row + 1 : 2 * row - top + 1], flow.lines[row].phrases
    last = max(phrase.order for phrase in cells)
    return len(after) == row - top and all(line.phrases[0].order < last and line.x0 < cells[0].x1 for line in after)


def _has_title(flow: Flow, at: int, free: int) -> bool:
    """Whether a larger line stands just above this one, and is not a banner wider than what is beneath it."""
    if at == free:
        return False
    above, size = flow.lines[at - 1], flow.lines[at].size
    own = above.phrases[0].x1 < around(flow.lines[at : at + 4]).x1 + 3 * size
    return own and LARGER * size < above.size < 1.9 * size and flow.white_above(at) < 2 * size
