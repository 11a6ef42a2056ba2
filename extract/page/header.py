"""The head of a table: which lines it has, and its one or two levels."""

from collections import Counter
from itertools import pairwise

from gmkit.extract.page.columns import Placed, is_aligned
from gmkit.extract.page.model import Drawing, Line, Phrase, Style
from gmkit.extract.page.rows import Walls, cells_of, texts_of
from gmkit.extract.page.wording import is_figure, is_sentence, joined, starts_low

_MOST_LINES = 7


def header_lines(lines: list[Placed], walls: Walls) -> int:
    """How many lines at the top are set otherwise than the body."""
    body = lines[max(1, len(lines) // 2) :] if len(lines) > 5 else lines[-2 if len(lines) > 3 else -1 :]
    styles: dict[int, Counter[Style]] = {}
    for column, phrases in cells_of(body).items():
        styles[column] = Counter(phrase.style for phrase in phrases)
    papers = {phrase.paper for line in body for phrase in line.cells.values()}
    first = lines[0].line

    if not first.bold and any(is_sentence(phrase.text) for phrase in first.phrases):
        return 0
    in_body = {word.style for line in lines[2:] for phrase in line.cells.values() for word in phrase.words}
    if first.paper in papers and not (first.bold or first.style.italic) and first.style in in_body:
        return _ruled_off_lines(lines, walls)

    def stands_out(line: Placed) -> bool:
        if first.paper not in papers and len(lines) > 3:
            return line.line.paper == first.paper
        if line.line.style[:3] != first.style[:3] and line is not lines[0]:
            return False
        later = [column for column in line.cells if column > 0] or list(line.cells)
        unlike = sum(_is_unlike(line.cells[column], styles.get(column, Counter())) for column in later)
        return unlike > 0.5 * len(later) or (line is not lines[0] and later == [0] and line.line.style == first.style)

    count = 0
    while count < min(_MOST_LINES, len(lines) - 1) and stands_out(lines[count]):
        if count and _is_section(lines[count], lines[:count], lines[count + 2 :], walls):
            break
        count += 1
    if count and not first.bold and _runs_on_from_above(lines[count]):
        return 0
    only_bold = first.bold and len(lines[0].cells) > 1 and sum(line.line.bold for line in lines) == 1
    return count or int(only_bold) or _ruled_off_lines(lines, walls)


def _runs_on_from_above(line: Placed) -> bool:
    """What stands above such a line is a first row, however it is set."""
    return 0 not in line.cells and len(line.cells) == 1 and starts_low(line.line.text)


def _ruled_off_lines(lines: list[Placed], walls: Walls) -> int:
    """Heads set like the body: several lines of words, then a rule, then rows of figures."""

    def has_figures(line: Placed) -> bool:
        later = [phrase.text for column, phrase in line.cells.items() if column]
        return 0 in line.cells and sum(map(is_figure, later)) > 0.5 * len(later)

    count = next((at for at, line in enumerate(lines) if has_figures(line)), 0)
    if not 1 < count <= _MOST_LINES or sum(map(has_figures, lines)) < 0.7 * (len(lines) - count):
        return 0
    labelled = [at for at, line in enumerate(lines[:count]) if 0 in line.cells]
    one_label = not any(walls.part(lines[a], lines[b]) for a, b in pairwise(labelled))
    return count if one_label and walls.part(lines[count - 1], lines[count]) else 0


def _is_unlike(phrase: Phrase, body: Counter[Style]) -> bool:
    return body[phrase.style] <= 0.25 * body.total() and all(
        w.style == phrase.style or w.style.size < phrase.size or w.style not in body for w in phrase.words
    )


def _is_section(line: Placed, above: list[Placed], below: list[Placed], walls: Walls) -> bool:
    if len(line.line.phrases) == 1 < len(cells_of(above)) and any(_is_twin(o.line, line.line) for o in below):
        return True
    if len(line.cells) > 1 or len(cells_of(above)) < 2:
        return False
    if 0 not in line.cells:
        cell = cells_of(above).get(min(line.cells))
        return bool(cell) and not any(is_aligned(line.line.phrases[0], phrase) for phrase in cell or ())
    if any(list(other.cells) == [0] and other.line.style == line.line.style for other in below):
        return True
    later = line.cells[0].order > max(phrase.order for placed in above for phrase in placed.cells.values())
    return walls.part(above[-1], line) or (later and line.line.shared_height(above[-1].line) < 0)


def _is_twin(a: Line, b: Line) -> bool:
    """Two labels of sections, set alike."""
    return len(a.phrases) == 1 and a.style == b.style and a.paper == b.paper and is_aligned(a.phrases[0], b.phrases[0])


def header_rows(
    lines: list[Placed], spans: list[tuple[float, float]], walls: Walls, drawing: Drawing
) -> list[list[str]]:
    """A head that spans columns stands in the first of them, with the heads beneath it in a second row."""
    count = len(spans)
    for at, (upper, lower) in enumerate(pairwise(lines), 1):
        edges = walls.between(upper, lower)
        if all(any(x0 < (a + b) / 2 < x1 for x0, x1 in edges) for a, b in spans) and _is_ruled(upper, lower, drawing):
            return header_rows(lines[:at], spans, walls, drawing) + header_rows(lines[at:], spans, walls, drawing)
    top, second = [""] * count, [""] * count
    taken: set[Phrase] = set()
    under: set[int] = set()
    for at, line in enumerate(lines):
        for column, phrase in line.cells.items():
            reach = _reach(line, column, lines[at + 1 :], spans, drawing)
            if len(reach) > 1 and not under & set(reach):
                above = [p for p in cells_of(lines[:at]).get(column, []) if p not in taken]
                top[reach[0]] = joined(p.text for p in (*above, phrase))
                taken.update((*above, phrase))
                under.update(reach)
    for column, phrases in cells_of(lines).items():
        text = joined(phrase.text for phrase in phrases if phrase not in taken)
        if text:
            (second if column in under else top)[column] = text
    return [top, second] if any(second) else [top] if under else [texts_of(lines, count)]


def _is_ruled(upper: Placed, lower: Placed, drawing: Drawing) -> bool:
    """Seams between fills of one colour are not seen, so they part nothing."""
    return upper.line.paper != lower.line.paper or any(upper.line.y < r.y < lower.line.y for r in drawing.rules)


def _reach(line: Placed, column: int, below: list[Placed], spans: list[tuple[float, float]], drawing: Drawing) -> range:
    """The columns that a head stands over."""
    phrase, own = line.cells[column], range(column, line.last[column] + 1)
    low = max((line.last[c] + 1 for c in line.cells if c < column), default=0)
    high = min((c for c in line.cells if c > column), default=len(spans))
    x0, x1 = _cell_sides(phrase, drawing)
    boxed = [c for c, (a, b) in enumerate(spans) if x0 < (a + b) / 2 < x1]
    if boxed and len(boxed) < len(spans) and low <= boxed[0] and boxed[-1] < high:
        # Not every column need be ruled: a line set flush with the next of its own head spans nothing.
        centred = abs(phrase.x - (x0 + x1) / 2) < phrase.size
        wraps = any(is_aligned(phrase, other) for other in cells_of(below[:1]).get(column, ()))
        if centred or boxed[0] == column or not wraps:
            return range(boxed[0], boxed[-1] + 1)
    beneath = cells_of(below)
    later = {cell[0].order: c for c, cell in beneath.items() if cell[0].order > phrase.order}
    drawn_next = later[min(later)] if later else None
    if len(own) == 1:
        if not below:
            return own
        if column not in beneath or is_aligned(phrase, beneath[column][0]):
            # It may still stand over the middle one of its columns. The next head drawn is then further left.
            alone = not any(0 < other != column and other in beneath for other in line.cells)
            figures = sum(is_figure(cell[0].text) for cell in beneath.values()) >= 3
            if drawn_next == column or not (alone and (0 < (drawn_next or 0) < column or figures)):
                return own

    def misfit(reach: range) -> float:
        first, last = reach[0], reach[-1]
        left, right = spans[first][0], spans[last][1]
        before, after = spans[first - 1][1] if first else left, spans[last + 1][0] if spans[last + 1 :] else right
        off = min(abs((a + b) / 2 - phrase.x) for a, b in ((left, right), (left, after), (before, right)))
        off = min(off, abs(phrase.x0 - left)) / phrase.size - 0.25 * len(reach)
        return off + 2 * (first == 0 < column) - 20 * (first == drawn_next and first > 0 and last == high - 1)

    reaches = [
        range(first, last + 1)
        for first in range(min(low, column), column + 1)
        for last in range(max(first + 1, own[-1]), max(high, own[-1] + 1))
        if not below or all(c in beneath for c in range(first, last + 1))
    ]
    return min(reaches, key=misfit, default=own)


def _cell_sides(phrase: Phrase, drawing: Drawing) -> tuple[float, float]:
    """Where the drawing shows the cell to start and end: its uprights, its own fill, or a short rule beneath it."""
    sides = [u.x for u in drawing.uprights if u.top < phrase.y < u.bottom]
    x0 = max((x for x in sides if x < phrase.x), default=-1e9)
    x1 = min((x for x in sides if x > phrase.x), default=1e9)
    if phrase.ground:
        x0, x1 = max(x0, phrase.ground.x0), min(x1, phrase.ground.x1)
    for rule in drawing.rules:
        if 0 < rule.y - phrase.baseline < phrase.size and rule.x0 < phrase.x0 - 1 and rule.x1 > phrase.x1 + 1:
            x0, x1 = max(x0, rule.x0), min(x1, rule.x1)
    return x0, x1


def reads_as_header(rows: list[list[str]]) -> bool:
    """Whether the first row has words where the rows beneath have figures."""
    if len(rows) < 2:
        return False
    counted = []
    for head, *cells in zip(*rows, strict=True):
        filled = [cell for cell in cells if cell]
        if filled and sum(map(is_figure, filled)) > 0.7 * len(filled):
            counted.append(_is_die(head) or (any(map(str.isalpha, head)) and not is_figure(head)))
    return sum(counted) > 0.5 * len(counted) or (
        not rows[0][0] and all(rows[0][1:]) and all(row[0] for row in rows[1:])
    )


def _is_die(text: str) -> bool:
    count, d, sides = text.lower().partition("d")
    return bool(d) and count in ("", "1", "2", "3") and sides in ("4", "6", "8", "10", "12", "20", "66", "100", "%")
