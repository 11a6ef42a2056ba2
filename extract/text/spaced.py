"""Tables laid out with tabs or spaces, and rows pasted with one space between their cells."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from gmkit.extract.found import Doubt, Found
from gmkit.extract.page.blocks import blocks_of
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import Area, Drawing, Line, Phrase, Style, set_word
from gmkit.extract.page.wording import is_marker
from gmkit.extract.text.cells import table_of

_RULE = re.compile(r"[-=_~*─-╿\s:|+]+")
_STROKE = re.compile(r"[-=_~*]{3}|[─━═]|--|-:?\||\|:?-")
"""Without one, the line may be a row of dashes that stand for "none"."""
_PHRASE = re.compile(r"\S+(?:(?: |(?<=[a-z]{3}[.:?!])  (?=[A-Z][a-z]* [a-z]))\S+)*")
_GAP = re.compile(r"\S(?: {2,}|\t)\s*\S")
_LEADER = re.compile(r" ?(?:\. ?){4,}")
_FIGURE = re.compile(r"[-+−–±x×<>≤≥$¥€£]?\d[\d,./dD%+\-–]*[A-Za-z¥€*%]{0,2}|[-–—]|[dD]\d+")
_STYLE = Style("typed", 10)
_LETTER, _LINE = 6, 12


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and _STROKE.search(line))


def spaced_blocks(lines: list[str]) -> Iterator[Found | str]:
    """The tables, and each line that is in none."""
    lines = [_LEADER.sub(lambda dots: " " * len(dots[0]), line) for line in lines]
    for tabbed, group in groupby(lines, _has_tab):
        run = list(group)
        if tabbed and len(run) > 1:
            yield table_of(_tabbed(run), None)
        else:
            for is_table, alike in groupby(_spaced(run), lambda block: isinstance(block, Found)):
                blocks = list(alike)
                yield from blocks if is_table else pasted_blocks([str(block) for block in blocks])


def _has_tab(line: str) -> bool:
    first, tab, _ = line.strip().partition("\t")
    return bool(tab) and not is_marker(first.strip()) and first not in ("-", "*")


def _tabbed(lines: list[str]) -> list[list[str]]:
    rows = [[" ".join(cell.split()) for cell in line.split("\t")] for line in lines]
    if len({len(row) for row in rows}) == 1:
        return rows
    squeezed = [[cell for cell in row if cell] for row in rows]
    if max(map(len, squeezed)) == max(map(len, rows)):
        return rows
    return [[""] * (not row[0]) + cells for row, cells in zip(rows, squeezed, strict=True)]


def _spaced(texts: list[str]) -> Iterator[Found | str]:
    """Rows that each have as many cells are a table even where they do not line up, as when typed in another font."""
    done = 0
    for _, group in groupby(enumerate(texts), lambda pair: min(1, len(_PHRASE.findall(pair[1])) - 1)):
        places, lines = zip(*group, strict=True)
        cells = [list(_PHRASE.finditer(line)) for line in lines]
        if len(lines) < 3 or len({len(row) for row in cells}) > 1 or len(cells[0]) < 2 or is_marker(cells[1][0][0]):
            continue
        columns = list(zip(*cells, strict=True))
        if any(max(cell.end() for cell in a) >= min(cell.start() for cell in b) for a, b in pairwise(columns)):
            yield from _aligned(texts[done : places[0]])
            yield table_of([[cell[0] for cell in row] for row in cells if not is_rule(row[0].string)], None)
            done = places[-1] + 1
    yield from _aligned(texts[done:])


def _aligned(texts: list[str]) -> Iterator[Found | str]:
    """Set as if on a page, in a typewriter's font, and read as a page is."""
    if sum(bool(_GAP.search(text)) for text in texts) < 2:
        yield from texts
        return
    lines, drawing = [], Drawing()
    spread = sum(not text.strip() for text in texts) >= 0.45 * len(texts)
    places: dict[float, int] = {}
    y = 0.0
    for at, text in enumerate(texts):
        if is_rule(text):
            drawing.rules.append(Area(0, y + 3, len(text) * _LETTER, y + 3))
        elif text.strip():
            y += _LINE
            lines.append(_line(text.expandtabs(), y, at))
            places[y] = at
        elif not spread:
            y += _LINE
    done = 0
    for block in blocks_of(lines, drawing) if lines else ():
        if isinstance(block, Grid):
            yield from texts[done : places[block.lines[0].line.baseline]]
            done = places[block.lines[-1].line.baseline] + 1
            rows = [block.columns, *block.rows] if block.columns else block.rows
            table = table_of(rows, True if block.columns else None)
            moved = len(block.rows) - len(table.rows)
            yield table._replace(doubts=tuple(Doubt(d.message, max(0, (d.row or 0) - moved)) for d in block.doubts))
    yield from texts[done:]


def _line(text: str, baseline: float, number: int) -> Line:
    def phrase(found: re.Match[str]) -> Phrase:
        spans = ((found.start() + word.start(), word[0]) for word in re.finditer(r"\S+", found[0]))
        return Phrase.of(
            [
                set_word(x * _LETTER, (x + len(word)) * _LETTER, baseline, word, _STYLE, number * 10_000 + x)
                for x, word in spans
            ]
        )

    return Line.of([phrase(found) for found in _PHRASE.finditer(text)])


def pasted_blocks(lines: list[str]) -> Iterator[Found | str]:
    """Lines that each end in as many figures are a table, though only single spaces part the cells."""
    waiting: list[str] = []
    for count, group in groupby(lines, _figures_at_end):
        run = list(group)
        if not count or len(run) < 3:
            waiting += run
            continue
        rows = [[" ".join(words[:-count]), *words[-count:]] for words in map(str.split, run)]
        heads = waiting[-1].split() if waiting else []
        is_header = len(heads) == count + 1 or (count > 2 and len(heads) == count)
        yield from waiting[: -1 if is_header else None]
        waiting = []
        columns = tuple([""] * (count + 1 - len(heads)) + heads) if is_header else ()
        doubt = Doubt("Only single spaces parted these cells: the figures at each line's end were taken as columns.")
        yield Found(columns=columns, rows=tuple(map(tuple, rows)), doubts=(doubt,))
    yield from waiting


def _figures_at_end(line: str) -> int:
    words = line.split()
    count = 0
    while count < len(words) - 1 and _FIGURE.fullmatch(words[-1 - count]):
        count += 1
    return count if len(words) - count <= 8 and words and not is_marker(words[0]) and not line.endswith(".") else 0
