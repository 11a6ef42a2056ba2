"""Breaking a block that is too wide or too tall for its room. Every part repeats the title and the header."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from gmkit.errors import InputError
from gmkit.printing.block import Block, Boxes, Row, Step, Text, Tile
from gmkit.printing.measure import Measure
from gmkit.printing.picture import Picture

_Unit = Picture | Tile | Boxes | Step | Row | Text
Cell = TypeVar("Cell", str, Text)


def split(block: Block, measure: Measure, width: float, height: float, size: float) -> list[Block]:
    """Parts that each fit the room; the block itself if it does."""

    def fits(part: Block) -> bool:
        return measure.shape(part, width, size).height <= height

    return [part for narrow in _by_columns(block, measure, width / size) for part in _by_rows(narrow, fits)]


def unfolded(
    header: tuple[str, ...], rows: Sequence[tuple[Cell, ...]]
) -> tuple[tuple[str, ...], tuple[tuple[Cell, ...], ...]]:
    """A table that was printed as folds side by side, each under the same headings, as one long table."""
    for width in range(2, len(header) // 2 + 1):
        if any(header) and header == header[:width] * (len(header) // width):
            parts = (cells[start : start + width] for start in range(0, len(header), width) for cells in rows)
            filled = (cells for cells in parts if any(cell if isinstance(cell, str) else cell.words for cell in cells))
            return header[:width], tuple(filled)
    return header, tuple(rows)


def _by_columns(block: Block, measure: Measure, across: float) -> Iterator[Block]:
    """Each part keeps the first column, which names the rows."""
    least = measure.cells(block).least
    if len(least) < 3 or sum(least) <= across:
        yield block
        return
    header, cells = unfolded(block.header, [row.cells for row in block.rows])
    if header != block.header:
        long_rows = tuple(Row(each, bool(each[0].words) and not any(cell.words for cell in each[1:])) for each in cells)
        yield from _by_columns(replace(block, header=header, rows=long_rows), measure, across)
        return
    groups = [[0]]
    for at in range(1, len(least)):
        if len(groups[-1]) > 1 and sum(least[k] for k in groups[-1]) + least[at] > across:
            groups.append([0])
        groups[-1].append(at)
    for group in groups:
        rows = tuple(row._replace(cells=tuple(row.cells[at] for at in group)) for row in block.rows)
        part = replace(block, rows=rows, header=tuple(block.header[at] for at in group) if block.header else ())
        if group is not groups[0]:
            part = replace(part, picture=None, headline=None, intro=None, tiles=(), boxes=(), steps=(), continued=True)
        yield part if group is groups[-1] else replace(part, notes=())


def _by_rows(block: Block, fits: Callable[[Block], bool]) -> Iterator[Block]:
    if fits(block):
        yield block
        return
    units: list[_Unit] = [
        *filter(None, [block.picture]),
        *block.tiles,
        *block.boxes,
        *block.steps,
        *block.rows,
        *block.notes,
    ]
    section: list[_Unit] = []
    while True:
        opens_with_row = bool(units) and isinstance(units[0], Row) and not units[0].heads_section
        carried = section if opens_with_row else []
        count = _most_that_fit(block, carried, units, fits)
        if not count:
            if carried:
                section = []
            else:
                units[:1] = _halves(block, units[0] if units else Text(""))
            continue
        if 1 < count < len(units) and _is_heading(units[count - 1]):
            count -= 1
        yield _part(block, [*carried, *units[:count]])
        section = [unit for unit in units[:count] if _is_heading(unit)][-1:] or section
        block, units = replace(block, headline=None, intro=None, continued=True), units[count:]
        if not units:
            return


def _most_that_fit(block: Block, carried: list[_Unit], units: list[_Unit], fits: Callable[[Block], bool]) -> int:
    """By doubling and then halving, so that a part costs the same however long the rest is."""
    good, bad = 0, len(units) + 1
    while bad - good > 1:
        count = min(max(8, 2 * good), len(units)) if bad > len(units) else (good + bad) // 2
        if fits(_part(block, [*carried, *units[:count]])):
            good = count
        else:
            bad = count
    return good


def _is_heading(unit: _Unit) -> bool:
    return isinstance(unit, Row) and unit.heads_section


def _part(block: Block, units: list[_Unit]) -> Block:
    return replace(
        block,
        picture=next((unit for unit in units if isinstance(unit, Picture)), None),
        tiles=tuple(unit for unit in units if isinstance(unit, Tile)),
        boxes=tuple(unit for unit in units if isinstance(unit, Boxes)),
        steps=tuple(unit for unit in units if isinstance(unit, Step)),
        rows=tuple(unit for unit in units if isinstance(unit, Row)),
        notes=tuple(unit for unit in units if isinstance(unit, Text)),
    )


def _halves(block: Block, unit: _Unit) -> list[_Unit]:
    """One row, step or note that alone is taller than the room, as two; a picture, smaller."""
    if isinstance(unit, Picture) and unit.height > 20:
        return [unit._replace(width=unit.width * 0.9, height=unit.height * 0.9)]
    if isinstance(unit, Text) and len(unit.words) > 20:
        return list(_cut(unit))
    if isinstance(unit, Step) and len(unit.text.words) > 20:
        first, second = _cut(unit.text)
        return [Step(unit.number, first), Step("", second)]
    if isinstance(unit, Row) and (longest := max(len(cell.words) for cell in unit.cells)) > 20:
        pairs = [_cut(cell) if len(cell.words) > longest / 2 else (cell, Text("")) for cell in unit.cells]
        return [unit._replace(cells=cells) for cells in zip(*pairs, strict=True)]
    raise InputError(f"'{block.title[:60]}' cannot be printed this small. Choose a larger size or a smaller margin.")


def _cut(text: Text) -> tuple[Text, Text]:
    middle = len(text.words) // 2
    space = max(text.words.rfind(gap, middle // 2, middle + 1) for gap in " \n")
    at = space if space > 0 else middle
    return Text(text.words[:at].rstrip(), lead=text.lead), Text(text.words[at:].lstrip(), text.marks)
