"""A picture of what each stage found on a page."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from gmkit.errors import FileError
from gmkit.extract.document import Document, Sheet
from gmkit.extract.page.layout import Layout
from gmkit.extract.page.model import Area, Turn
from gmkit.files import write_whole

_SCALE = 2
_STAGES = ("1-drawing", "2-phrases", "3-regions", "4-tables")
_RED, _BLUE, _GREEN, _ORANGE = "#d00000", "#0050e0", "#008a30", "#f08000"


def draw_stages(
    document: Document, number: int, sheet: Sheet, turns: list[Turn], layouts: list[Layout], folder: Path
) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    page = document.picture(number, None, _SCALE)
    faint = Image.blend(page, Image.new("RGB", page.size, "white"), 0.45)
    scale = page.width / sheet.size[0]
    for stage in _STAGES:
        picture = faint.copy()
        pen = ImageDraw.Draw(picture)
        for turn, layout in zip(turns, layouts, strict=True):
            for area, color, width in _marks(stage, layout):
                left, top, right, bottom = sheet.box(*turn.box(area.x0, area.top, area.x1, area.bottom))
                if left <= right and top <= bottom:
                    pen.rectangle([side * scale for side in (left, top, right, bottom)], outline=color, width=width)
        data = BytesIO()
        picture.save(data, "PNG", compress_level=3)
        write_whole(folder / f"page-{number}-{stage}.png", data.getvalue())


def _marks(stage: str, layout: Layout) -> Iterator[tuple[Area, str, int]]:
    if stage == "1-drawing":
        yield from ((fill, _BLUE, 1) for fill in layout.drawing.fills)
        yield from ((rule, _RED, 2) for rule in (*layout.drawing.rules, *layout.drawing.uprights))
    elif stage == "2-phrases":
        yield from ((phrase, _BLUE, 1) for phrase in layout.phrases)
        seams = (word for phrase in layout.phrases for word in phrase.words if word.seam)
        yield from ((Area(word.x0 - 1, word.top, word.x0, word.bottom), _RED, 1) for word in seams)
    elif stage == "3-regions":
        yield from ((region, _RED, 2) for region in layout.regions)
    else:
        yield from ((area, _ORANGE, 2) for item, area in layout.found if item.kind != "table")
        for grid in layout.grids:
            box = grid.box
            yield Area(box.x0 - 1, box.top - 1, box.x1 + 1, box.bottom + 1), _RED, 2
            yield from ((Area(x, box.top, x, box.bottom), _BLUE, 1) for x in grid.dividers)
            yield from ((Area(box.x0, y - 1, box.x1, y - 1), _BLUE, 1) for y in grid.row_tops)
            if grid.title_box:
                yield grid.title_box, _GREEN, 2
