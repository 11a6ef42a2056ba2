"""A title that stands to the left of its table, level with its first row or its middle."""

from itertools import takewhile
from typing import NamedTuple

from gmkit.extract.page.columns import is_aligned
from gmkit.extract.page.flow import LARGER
from gmkit.extract.page.model import Area, Drawing, Line, Phrase, around
from gmkit.extract.page.phrases import lines_of
from gmkit.extract.page.wording import is_figure

_MOST_WORDS = 6
# In ems.
_OFF_LEVEL = 0.7
_FARTHEST = 12
_ROW_APART = 1.5


class SideTitled(NamedTuple):
    title: Phrase
    table: list[Phrase]


def side_titled(phrases: list[Phrase], drawing: Drawing) -> list[SideTitled]:
    """`phrases` are in the order of drawing, in which such a title comes just before its table."""
    found = []
    at = 0
    while at < len(phrases) - 1:
        title = phrases[at]
        table = _drawn_beside(phrases, at) if _may_be_title(title, phrases[at + 1]) else []
        if table and _is_titled_table(title, table, phrases, drawing):
            found.append(SideTitled(title, table))
            at += len(table)
        at += 1
    return found


def _stands_out(title: Phrase, cell: Phrase) -> bool:
    return (title.bold and not cell.bold) or title.size > LARGER * cell.size


def _may_be_title(phrase: Phrase, following: Phrase) -> bool:
    beside = 0 < following.x0 - phrase.x1 < _FARTHEST * phrase.size and following.top < phrase.bottom
    return beside and len(phrase.words) <= _MOST_WORDS and not is_figure(phrase.text)


def _drawn_beside(phrases: list[Phrase], at: int) -> list[Phrase]:
    """What is drawn next, to the right of it: as far below it as above, or all of it if the title is at the top."""
    title, first = phrases[at], phrases[at + 1]
    lowest = 2 * title.y - first.y + _OFF_LEVEL * title.size
    if first.shared_height(title) > 0:
        lowest = float("inf")
    later = (phrases[place] for place in range(at + 1, len(phrases)))
    beside: list[Phrase] = []
    bottom = first.bottom
    for phrase in takewhile(lambda p: p.x0 > title.x1 and first.top - title.size < p.y < lowest, later):
        if phrase.top > bottom + _ROW_APART * phrase.size or (phrase.style == title.style != first.style):
            break
        beside.append(phrase)
        bottom = max(bottom, phrase.bottom)
    return beside


def _is_titled_table(title: Phrase, table: list[Phrase], page: list[Phrase], drawing: Drawing) -> bool:
    """As against the label of a group of rows, which has the same columns just above or below it."""
    lines, box = lines_of(table), around(table)
    if len(lines) < 2 or len(lines[0].phrases) < 2 or not _stands_out(title, table[-1]):
        return False
    headed = _has_header(title, lines, drawing)
    centred = abs(box.y - title.y) < _OFF_LEVEL * title.size
    if not (headed or (centred and sum(len(line.phrases) > 1 for line in lines) > 2)):
        return False
    own = {title, *table}
    others = [phrase for phrase in page if phrase not in own and phrase.shared_height(box) > -_ROW_APART * phrase.size]
    margin = Area(title.x0, box.top, box.x1, box.bottom)
    if any(margin.holds(phrase.x, phrase.y) for phrase in others):
        return False
    neighbours = [p for p in others if p.shared_width(box) > 0 and any(is_aligned(p, cell) for cell in table)]
    if headed:
        return centred or len(lines) > 2
    return len(neighbours) < 2 and not _is_inside_table(title, box, drawing)


def _has_header(title: Phrase, lines: list[Line], drawing: Drawing) -> bool:
    """Bold over plain rows, or the only line ruled off, by a rule that stops short of the title."""
    head, below = lines[0], lines[1]
    if any(is_figure(phrase.text) for phrase in head.phrases):
        return False
    if head.bold and not any(line.bold for line in lines[1:]):
        return not (title.style == head.style and title.shared_height(head) > 0)
    rules = [rule for rule in drawing.rules if head.y < rule.y < lines[-1].y and rule.shared_width(head) > 0]
    return bool(rules) and all(rule.y < below.y and rule.x0 > title.x1 for rule in rules)


def _is_inside_table(title: Phrase, box: Area, drawing: Drawing) -> bool:
    """Whether a rule or a band runs on from the rows to the label."""
    edges = (*drawing.rules, *drawing.bands)
    return any(e.x0 < title.x < box.x0 < e.x1 and e.shared_height(box) > -title.size for e in edges)
