"""A note squeezed against a table's side, so closely that no gutter parts them."""

from itertools import pairwise

from gmkit.extract.page.grid import Grid, grid_of, is_table
from gmkit.extract.page.model import Drawing, Line, Phrase
from gmkit.extract.page.paragraphs import paragraphs_of
from gmkit.extract.page.rows import cells_of


def without_aside(grid: Grid, drawing: Drawing) -> Grid:
    """The table alone, with what seemed its first or last column as its notes."""
    columns = cells_of(grid.lines)
    for side in (max(columns), min(columns)) if len(columns) > 2 else ():
        note = columns[side]
        rest = [[phrase for column, phrase in line.cells.items() if column != side] for line in grid.lines]
        lines = [Line.of(phrases) for phrases in rest if phrases]
        if _runs_on(note) and _has_no_head(note, lines) and is_table(table := grid_of(lines, drawing)):
            table.notes += paragraphs_of([Line.of([phrase]) for phrase in note])
            return table
    return grid


def _runs_on(note: list[Phrase]) -> bool:
    """Evenly spaced lines of several words, with sentences that go on from one to the next."""
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(note)]
    if len(steps) < 2 or max(steps) - min(steps) > 0.3 * note[0].size:
        return False
    wordy = sum(len(phrase.words) for phrase in note) >= 3.5 * len(note)
    return wordy and not note[0].text[0].islower() and any(phrase.text[0].islower() for phrase in note)


def _has_no_head(note: list[Phrase], lines: list[Line]) -> bool:
    """It starts beside the header, but is neither set like it nor in its band."""
    head, first = lines[0], note[0]
    if len(head.phrases) < 2 or first.top > head.bottom or first.style != note[-1].style:
        return False
    return (head.bold and not first.bold) or head.paper not in (first.paper, note[-1].paper)
