"""The text outside tables: their notes, and passages under a heading or under none. No line is dropped."""

import re
from dataclasses import dataclass, field

from gmkit.extract.page.grid import Grid
from gmkit.extract.page.headings import asides, is_heading, title_text, title_words
from gmkit.extract.page.model import Area, Line, Style, around
from gmkit.extract.page.paragraphs import paragraphs_of
from gmkit.extract.page.titles import Titles

_CAPTION = re.compile(r"Tab(?:le|elle|leau|la|\.) ?\d")
_PASSAGE_APART = 2.5
"""In ems."""


@dataclass(slots=True, eq=False)
class Passage:
    """A heading and the paragraphs under it. Either may be missing."""

    title: str
    box: Area
    paragraphs: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """The rest of the heading's line."""


def passages_of(regions: list[list[Grid | Line]], body: Style) -> list[Passage]:
    """Gives each table its title and footnotes, and returns the text that is left."""
    titles = Titles(regions, body)
    titles.give()
    passages = [Passage("", line, [line.text]) for line in titles.remnants if line not in titles.used]
    for region in regions:
        for owner, lines in _runs(region, titles):
            paragraphs = paragraphs_of(lines)
            if isinstance(owner, Passage):
                owner.paragraphs, owner.box = paragraphs, around([owner.box, *lines])
                passages.append(owner)
                continue
            if paragraphs and not owner.title and _CAPTION.match(paragraphs[0]):
                owner.title = paragraphs.pop(0)
            owner.notes += paragraphs
    return passages


def _runs(region: list[Grid | Line], titles: Titles) -> list[tuple[Grid | Passage, list[Line]]]:
    """Each table or heading with the lines that follow close upon it."""
    runs: list[tuple[Grid | Passage, list[Line]]] = []
    last: Area | None = None
    for block in region:
        if isinstance(block, Grid):
            runs.append((block, []))
            last = block.box
            continue
        below = titles.following[block]
        if block in titles.used:
            last = None
            continue
        if is_heading(block, below, titles.body):
            words = title_words(block, below)
            runs.append((Passage(title_text(words), block, asides=asides(block.phrases, words)), []))
        elif last and block.top - last.bottom < _PASSAGE_APART * block.size:
            runs[-1][1].append(block)
        else:
            runs.append((Passage("", block), [block]))
        last = block
    return runs
