"""The text outside tables: titles, footnotes, numbered procedures and headed notes."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from gmkit.extract.page.flow import LARGER, is_heading_with_aside
from gmkit.extract.page.grid import Grid
from gmkit.extract.page.model import WHITE, Area, Line, Phrase, Style, Word, around, brightness
from gmkit.extract.page.wording import ends_open, is_footnote, is_sentence, joined, starts_item

_MOST_LINES_UNDER_TITLE = 9
_TAG = 0.62
"""Smaller than small capitals."""
_CAPTION = re.compile(r"Tab(?:le|elle|leau|la|\.) ?\d")


@dataclass(slots=True, eq=False)
class Passage:
    """A heading and the paragraphs under it."""

    title: str
    paragraphs: list[str]
    box: Area


def passages_of(regions: list[list[Grid | Line]], body: Style) -> list[Passage]:
    """Gives each table its title and footnotes, and returns the headed text that is left."""
    loose = [block for region in regions for block in region if isinstance(block, Line)]
    grids = [block for region in regions for block in region if isinstance(block, Grid)]
    following = {
        block: after.lines[0].line if isinstance(after, Grid) else after
        for region in regions
        for block, after in zip(region, [*region[1:], None], strict=True)
    }
    used: set[Line] = set()
    for grid in sorted(grids, key=lambda grid: (round(grid.box.top / 4), grid.box.x0)):
        _entitle(grid, loose, grids, following, body, used)
    passages = []
    for region in regions:
        owner: Grid | Passage | None = None
        run: list[Line] = []
        for block in [*region, None]:
            is_text = isinstance(block, Line) and block not in used
            heads = isinstance(block, Line) and is_text and _is_heading(block, following[block], body)
            last = run[-1] if run else owner.box if owner else None
            if (
                isinstance(block, Line)
                and is_text
                and not heads
                and last
                and block.top - last.bottom < 2.5 * block.size
            ):
                run.append(block)
                continue
            if isinstance(owner, Grid):
                notes = paragraphs_of(run)
                if notes and not owner.title and _CAPTION.match(notes[0]):
                    owner.title = notes.pop(0)
                owner.notes += notes
            elif owner and run:
                passages.append(Passage(owner.title, paragraphs_of(run), around([owner.box, *run])))
            run = []
            if isinstance(block, Line) and is_text:
                owner = Passage(_title_text(block, following[block]) if heads else "", [], block)
                run = [] if heads else [block]
            else:
                owner = block if isinstance(block, Grid) else None
    return passages


def _title_text(line: Line, below: Line | None) -> str:
    return _without_aside(line.phrases) if is_heading_with_aside(line, below) else line.text


def _without_aside(phrases: list[Phrase]) -> str:
    """The first phrase of a heading, with a bracket that follows it closely."""
    words = list(phrases[0].words)
    if phrases[1:] and phrases[1].text[0] == "(" and phrases[1].x0 - phrases[0].x1 < phrases[0].size:
        words += phrases[1].words
    return _untagged(words)


def _untagged(words: list[Word]) -> str:
    """Without a closing tag in far smaller type, unless that is in brackets."""
    size = max(word.style.size for word in words)
    end = max(at for at, word in enumerate(words, 1) if word.style.size > _TAG * size)
    return Phrase.of(words if words[end:] and words[end].text[0] in "([" else words[:end]).text


def _is_heading(line: Line, below: Line | None, body: Style) -> bool:
    phrase = line.phrases[0]
    if not any(map(str.isalpha, line.text)) or is_footnote(line.text) or len(phrase.words) > 14:
        return False
    if is_heading_with_aside(line, below):
        return True
    larger = phrase.size > LARGER * body.size
    if below and phrase.size > LARGER * below.size and phrase.size > 1.02 * body.size:
        return phrase.size > 1.3 * below.size or phrase.bold or not is_sentence(line.text)
    apart = any(b.x0 - a.x1 > 1.1 * line.size or not b.bold for a, b in pairwise(line.phrases))
    if (
        apart
        or starts_item(line.text)
        or (is_sentence(line.text) and not line.text.isupper())
        or line.text[0].islower()
    ):
        return False
    lead = list(takewhile(lambda word: word.text[0] != "(", phrase.words)) if line.text.endswith(")") else []
    emphatic = (phrase.bold or (bool(lead) and Phrase.of(lead).bold)) and phrase.words[0].style != body
    set_apart = phrase.style.color != body.color and (phrase.style.font != body.font or brightness(phrase.paper) < 0.5)
    shouted = phrase.text.isupper() and len(phrase.text) > 4
    return emphatic or set_apart or shouted or (larger and phrase.size > 1.3 * body.size)


def _entitle(
    grid: Grid,
    loose: list[Line],
    grids: list[Grid],
    following: dict[Grid | Line, Line | None],
    body: Style,
    used: set[Line],
) -> None:
    box, size = grid.box, grid.lines[-1].line.size
    reach = Area(box.x0 - 2 * size, box.top, box.x1, box.bottom)
    ceiling = max((g.box.bottom for g in grids if g.box.y < box.top and g.box.shared_width(box) > 0), default=-1e9)
    above = [line for line in loose if ceiling < line.y < box.top and _over(line, box, reach)]
    # A table of centred cells may start well to the right of its title.
    above += [line for line in loose if following[line] is grid.lines[0].line and line not in above]
    above.sort(key=lambda line: (-line.baseline, following[line] is not grid.lines[0].line))
    level = [g.title_box for g in grids if g.title_box and abs(g.box.top - box.top) < 0.4 * size]
    if above and any(above[0].bottom < title.top for title in level):
        return  # a heading above the title of the table alongside is over both
    edge = box.top
    passed: list[Line] = []
    for at, line in enumerate(above[: _MOST_LINES_UNDER_TITLE + 1]):
        if line in used or edge - line.bottom > 2 * size + 1.5 * line.size:
            break
        legend = (line.size < 0.95 * size or line.text.count(",") > 1) and any(
            other.size > LARGER * size and line.top - other.bottom < 1.5 * size for other in above[at + 1 : at + 2]
        )
        is_title = _is_heading(line, following[line], body) or (at == 0 and _is_caption(line, above[1:], grid, body))
        if is_title and not legend:
            lines = [line]
            for earlier in above[at + 1 : at + 3]:
                close = 0 < lines[0].baseline - earlier.baseline < 1.45 * line.size and earlier.paper == line.paper
                if earlier.style != line.style or not close or len(earlier.phrases) > 1 or earlier in used:
                    break
                lines.insert(0, earlier)
            _take_title(grid, lines, following[line], reach)
            grid.notes += paragraphs_of(passed[::-1])
            used.update(lines, passed)
            return
        passed.append(line)
        edge = line.top


def _over(line: Line, box: Area, reach: Area) -> bool:
    """A title may start a little to the left of its table, but what ends there belongs to the next column."""
    first, *rest = line.phrases
    near = first.shared_width(reach) > 0.3 * min(first.width, box.width)
    return near or any(phrase.shared_width(box) > 0.3 * min(phrase.width, box.width) for phrase in rest)


def _is_caption(line: Line, earlier: list[Line], grid: Grid, body: Style) -> bool:
    """A short line in plain type, on its own just above the table."""
    if len(line.phrases) > 1 or is_sentence(line.text) or starts_item(line.text) or is_footnote(line.text):
        return False
    if line.text[0].islower() or ends_open(line.text) or line.text.endswith(".") or _is_wordless(line.text):
        return False
    if not earlier or line.top - earlier[0].bottom > 0.9 * line.size or (line.paper not in (WHITE, earlier[0].paper)):
        return True
    centred = abs(line.x - grid.box.x) < line.size and line.width < 0.7 * grid.box.width
    return earlier[0].style != line.style and (
        not _is_heading(earlier[0], line, body) or (centred and earlier[0].width > grid.box.width * 1.3)
    )


def _take_title(grid: Grid, lines: list[Line], below: Line | None, reach: Area) -> None:
    def own(line: Line) -> str:
        if is_heading_with_aside(line, below):
            return _without_aside(line.phrases)
        over = [phrase for phrase in line.phrases if phrase.shared_width(reach) > 0]
        kept = over[:1] or line.phrases[:1]
        for phrase in over[1:]:
            if phrase.x0 - kept[-1].x1 < 1.6 * phrase.size or _is_wordless(kept[-1].text):
                kept.append(phrase)
        return _untagged([word for phrase in kept for word in phrase.words])

    grid.title = joined(map(own, lines))
    grid.title_box = around(lines)


def _is_wordless(text: str) -> bool:
    return not any(map(str.isalpha, text))


def paragraphs_of(lines: list[Line]) -> list[str]:
    paragraphs: list[list[Line]] = []
    right = max((line.x1 for line in lines), default=0)
    for line in lines:
        if paragraphs and not _starts_paragraph(paragraphs[-1][-1], line, right):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [joined(line.text for line in paragraph) for paragraph in paragraphs]


def _starts_paragraph(above: Line, line: Line, right: float) -> bool:
    first = line.phrases[0].words[0]
    if starts_item(line.text) or is_footnote(line.text) or line.baseline - above.baseline > 1.6 * line.size:
        return True
    if line.text[0].islower() or ends_open(above.text):
        return False
    lead_in = first.style.bold and not above.phrases[-1].words[-1].style.bold and ":" in line.text[:40]
    return lead_in or above.x1 + first.width + line.size < right or abs(line.size - above.size) > 0.1 * line.size
