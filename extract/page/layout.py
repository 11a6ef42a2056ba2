"""Runs the stages over the words and drawing of a page."""

from typing import NamedTuple

from gmkit.extract.found import Doubt, Found
from gmkit.extract.page.blocks import blocks_of
from gmkit.extract.page.grid import Grid, grid_of
from gmkit.extract.page.model import PICTURE, WHITE, Area, Drawing, Line, Phrase, Word, around, brightness, main_style
from gmkit.extract.page.phrases import lines_of, phrases_of
from gmkit.extract.page.prose import Passage, passages_of
from gmkit.extract.page.regions import regions_of
from gmkit.extract.steps import headed_text


class Layout(NamedTuple):
    """What each stage found."""

    drawing: Drawing
    phrases: list[Phrase]
    regions: list[Area]
    grids: list[Grid]
    found: list[tuple[Found, Area]]


def layout_of(words: list[Word], drawing: Drawing) -> Layout:
    _as_dark_on_light(words, drawing)
    phrases = phrases_of(words, drawing)
    if not phrases:
        return Layout(drawing, [], [], [], [])
    regions = regions_of(phrases, drawing)
    blocks = [blocks_of(lines_of(region), drawing) for region in regions]
    loose = [word for region in blocks for b in region if isinstance(b, Line) for p in b.phrases for word in p.words]
    passages = passages_of(blocks, main_style(loose if len(loose) > 0.4 * len(words) else words))
    grids = [block for region in blocks for block in region if isinstance(block, Grid)]
    for grid in grids:
        if strays := [word.text for word in loose if grid.box.holds(word.x, word.y)]:
            grid.doubts.append(Doubt(f"Some text among its cells is in none of them: {' '.join(strays[:12])}"))
    grids = _unfolded(grids)
    found = [*map(_table, grids), *filter(None, map(_passage, passages))]
    places = [around(region) for region in regions]

    def reading_order(item: tuple[Found, Area]) -> tuple[int, float]:
        box = item[1]
        holders = [at for at, region in enumerate(places) if region.holds(box.x0 + 3, box.bottom - 3)]
        return min(holders, key=lambda at: places[at].width * places[at].height, default=0), box.top

    return Layout(drawing, phrases, places, grids, sorted(found, key=reading_order))


def one_table(words: list[Word], drawing: Drawing) -> Found | None:
    """All the words as one table, but for a title above and notes beneath."""
    _as_dark_on_light(words, drawing)
    lines = lines_of(phrases_of(words, drawing))
    split = [at for at, line in enumerate(lines) if len(line.phrases) > 1]
    if not lines:
        return None
    blocks = blocks_of(lines, drawing)
    boxes = [block.box for block in blocks if isinstance(block, Grid)]
    tabled = [at for at, line in enumerate(lines) if any(box.top < line.y < box.bottom for box in boxes)]
    start, end = (min(tabled), max(tabled + split) + 1) if tabled else (0, len(lines))
    if not tabled and split:
        start = min(split[0], 1)
    grid = grid_of(lines[start:end], drawing)
    passages = passages_of([[*lines[:start], grid, *lines[end:]]], main_style(words))
    grid.notes += [text for passage in passages for text in (passage.title, *passage.paragraphs) if text]
    return _table(grid)[0]


def _as_dark_on_light(words: list[Word], drawing: Drawing) -> None:
    """A page of light type on a dark ground is read as its negative."""
    if sum(brightness(word.style.color) > 0.65 for word in words) > 0.6 * len(words):
        for word in words:
            word.style = word.style._replace(color=WHITE - word.style.color)
        for fill in (*drawing.fills, *drawing.bands):
            fill.color = fill.color if fill.color == PICTURE else WHITE - fill.color


def _table(grid: Grid) -> tuple[Found, Area]:
    rows = tuple(tuple(row) for row in grid.rows)
    found = Found(grid.title, tuple(grid.columns), rows, notes=tuple(grid.notes), doubts=tuple(grid.doubts))
    return found, around([grid.box, grid.title_box or grid.box])


def _passage(passage: Passage) -> tuple[Found, Area] | None:
    found = headed_text(passage.title, passage.paragraphs)
    return (found, passage.box) if found else None


def _unfolded(grids: list[Grid]) -> list[Grid]:
    """Halves side by side under one title, with the same header or none, are one wide table."""
    whole = list(grids)
    halves = {grid: grid.columns for grid in grids}
    for right in sorted(grids, key=lambda grid: grid.box.x0):
        size = right.lines[0].line.size
        beside = [g for g in whole if g.box.x1 < right.box.x0 and abs(g.box.top - right.box.top) < 0.4 * size]
        left = max(beside, key=lambda grid: grid.box.x1, default=None)
        if left is None or right.title or halves[left] != right.columns or right.box.x0 - left.box.x1 > 12 * size:
            continue
        width, more = len(left.rows[0]), len(right.rows[0])
        if width % more or not (right.columns or -1 <= len(left.rows) - len(right.rows) <= 1 + len(left.rows) // 4):
            continue
        count = max(len(left.rows), len(right.rows))
        left.rows = [
            (left.rows[at] if at < len(left.rows) else [""] * width)
            + (right.rows[at] if at < len(right.rows) else [""] * more)
            for at in range(count)
        ]
        left.columns = left.columns + right.columns
        left.dividers += [(left.box.x1 + right.box.x0) / 2, *right.dividers]
        left.box = around((left.box, right.box))
        left.notes += right.notes
        left.doubts += right.doubts
        if not right.columns:
            left.doubts.append(Doubt("These may be two tables side by side."))
        whole.remove(right)
    return whole
