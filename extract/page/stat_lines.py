"""Short heads over as many figures, with no more than a space between one cell and the next."""

import re

from gmkit.extract.found import Doubt
from gmkit.extract.page.columns import Placed
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import Line, Phrase, Word, around
from gmkit.extract.page.wording import FEWEST_STATS, is_stat, is_stat_head

_BRACKETED = re.compile(r"\(\S+\)")
# In ems.
_OFF_CENTRE = 0.6
_ROW_APART = 1.2


def stat_table(lines: list[Line], at: int) -> Grid | None:
    """The table that starts at this line, if its words are heads and gaps alone would not part its cells."""
    heads = [[word] for phrase in lines[at].phrases for word in phrase.words]
    if len(heads) < FEWEST_STATS or not all(is_stat_head(word.text) for (word,) in heads):
        return None
    rows = [heads]
    for place in range(at + 1, len(lines)):
        cells = _cells(lines[place], len(heads))
        if not cells or lines[place].top - lines[place - 1].bottom > _ROW_APART * lines[place].size:
            break
        rows.append(cells)
    own = lines[at : at + len(rows)]
    if len(rows) < 2 or all(len(line.phrases) >= len(heads) - 1 for line in own):
        return None
    width = max(map(len, rows))
    placed = [_placed(line, cells, width) for line, cells in zip(own, rows, strict=True)]
    columns, *body = ([p.cells[c].text if c in p.cells else "" for c in range(width)] for p in placed)
    doubts = []
    if not all(_is_under(around(cell).x, head[0]) for head, cell in zip(heads[::-1], rows[1][::-1], strict=False)):
        doubts.append(Doubt("Only single spaces part these cells, so the figures were counted off under the heads."))
    dividers = [cell[0].x0 for cell in rows[1][1:]]
    tops = [line.top for line in own[1:]]
    return Grid(around(own), placed, dividers, [[line] for line in placed[1:]], tops, columns, body, doubts)


def _cells(line: Line, count: int) -> list[list[Word]]:
    """As many figures as there are heads, perhaps after a name. "4 (6)" is one figure."""
    cells: list[list[Word]] = []
    for word in (word for phrase in line.phrases for word in phrase.words):
        in_name = len(cells) == 1 and not is_stat(cells[0][0].text) and not is_stat(word.text)
        if cells and (in_name or _BRACKETED.fullmatch(word.text)):
            cells[-1].append(word)
        else:
            cells.append([word])
    named = not is_stat(cells[0][0].text)
    if not all(is_stat(cell[0].text) for cell in cells[1:]) or len(cells) not in (count, count + named):
        return []
    return cells


def _placed(line: Line, cells: list[list[Word]], width: int) -> Placed:
    phrases = {column: Phrase.of(words) for column, words in enumerate(cells, width - len(cells))}
    return Placed(line, phrases, {column: column for column in phrases})


def _is_under(x: float, head: Word) -> bool:
    slack = _OFF_CENTRE * head.style.size
    return head.x0 - slack < x < head.x1 + slack
