"""Runs the stages over the words and drawing of a page."""

from typing import NamedTuple

from gmkit.extract.found import MAY_BE_PROSE, Doubt, Found
from gmkit.extract.page.blocks import blocks_of
from gmkit.extract.page.doubts import doubts_about_neighbours, doubts_of
from gmkit.extract.page.false_tables import may_be_prose
from gmkit.extract.page.folds import unfolded
from gmkit.extract.page.footnotes import with_footnotes
from gmkit.extract.page.gaps import regapped
from gmkit.extract.page.grid import Grid, grid_of
from gmkit.extract.page.model import PICTURE, WHITE, Area, Drawing, Line, Phrase, Word, around, brightness, main_style
from gmkit.extract.page.phrases import lines_of, phrases_of
from gmkit.extract.page.prose import passages_of
from gmkit.extract.page.regions import regions_of
from gmkit.extract.page.side_titles import side_titled
from gmkit.extract.steps import headed_text


class Layout(NamedTuple):
    """What each stage found."""

    drawing: Drawing
    phrases: list[Phrase]
    regions: list[Area]
    grids: list[Grid]
    found: list[tuple[Found, Area]]
    left_out: list[str]
    """Headings with nothing under them, page numbers and other scraps."""


def layout_of(words: list[Word], drawing: Drawing) -> Layout:
    _as_dark_on_light(words, drawing)
    phrases = with_footnotes(phrases_of(words, drawing))
    if not phrases:
        return Layout(drawing, [], [], [], [], [])
    regions, blocks = _regions_and_blocks(phrases, drawing)
    lines = [block for region in blocks for block in region if isinstance(block, Line)]
    loose = [word for line in lines for phrase in line.phrases for word in phrase.words]
    passages = passages_of(blocks, main_style(loose if len(loose) > 0.4 * len(words) else words))
    grids = [block for region in blocks for block in region if isinstance(block, Grid)]
    for grid in grids:
        if strays := [word.text for word in loose if grid.box.holds(word.x, word.y)]:
            grid.doubts.append(Doubt(f"Some text among its cells is in none of them: {' '.join(strays[:12])}"))
        grid.doubts = doubts_of(grid, lines)
    grids = unfolded(grids)
    for grid in grids:
        grid.doubts += doubts_about_neighbours(grid, grids)
    found = [_table(grid) for grid in grids]
    left_out: list[str] = []
    for passage in passages:
        if item := headed_text(passage.title, passage.paragraphs):
            found.append((item._replace(notes=(*item.notes, *passage.asides)), passage.box))
        else:
            left_out += filter(None, (passage.title, *passage.asides, *passage.paragraphs))
    places = [around(region) for region in regions]

    def reading_order(item: tuple[Found, Area]) -> tuple[int, float]:
        box = item[1]
        holders = [at for at, region in enumerate(places) if region.holds(box.x0 + 3, box.bottom - 3)]
        return min(holders, key=lambda at: places[at].width * places[at].height, default=0), box.top

    return Layout(drawing, phrases, places, grids, sorted(found, key=reading_order), left_out)


def _regions_and_blocks(phrases: list[Phrase], drawing: Drawing) -> tuple[list[list[Phrase]], list[list[Grid | Line]]]:
    """A table with its title at its side is a region by itself."""
    titled = side_titled(phrases, drawing)
    apart = {phrase for title, table in titled for phrase in (title, *table)}
    regions = regions_of([phrase for phrase in phrases if phrase not in apart], drawing)
    blocks = [blocks_of(lines_of(region), drawing) for region in regions]
    for title, table in titled:
        grid = grid_of(regapped(lines_of(table)), drawing)
        grid.title, grid.title_box = title.text, title
        regions.append([title, *table])
        blocks.append([grid])
    return regions, blocks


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
    grid.notes += [text for p in passages for text in (p.title, *p.asides, *p.paragraphs) if text]
    grid.doubts = doubts_of(grid, [])
    return _table(grid, chosen=True)[0]


def _as_dark_on_light(words: list[Word], drawing: Drawing) -> None:
    """A page of light type on a dark ground is read as its negative."""
    if sum(brightness(word.style.color) > 0.65 for word in words) > 0.6 * len(words):
        for word in words:
            word.style = word.style._replace(color=WHITE - word.style.color)
        for fill in (*drawing.fills, *drawing.bands):
            fill.color = fill.color if fill.color == PICTURE else WHITE - fill.color


def _table(grid: Grid, chosen: bool = False) -> tuple[Found, Area]:
    """`chosen` is for one that the GM pointed out."""
    rows = tuple(tuple(row) for row in grid.rows)
    found = Found(grid.title, tuple(grid.columns), rows, notes=tuple(grid.notes), doubts=tuple(grid.doubts))
    if not chosen and may_be_prose(grid):
        found = found._replace(doubts=(MAY_BE_PROSE, *found.doubts))
    return found, around([grid.box, grid.title_box or grid.box])
