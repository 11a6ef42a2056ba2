"""Cuts a page at its gutters, into regions that each read from the top down.

A white channel is either a gutter or the gap between two columns of a table. Bands and rules run across a table's
gaps and stop at gutters; most programs draw a table row by row, but a page column by column; and the two sides of
a gutter have baselines and headings of their own.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gmkit.extract.page.columns import is_aligned
from gmkit.extract.page.model import Area, Drawing, Phrase, around
from gmkit.extract.page.phrases import is_level
from gmkit.extract.page.sides import drawn_apart, facing_phrases, is_centred_on, is_folded, is_headed, is_prose
from gmkit.extract.page.wording import is_marker, starts_item

_MOST_REGIONS = 150
"""A page that falls into more is a map or a chart."""
# In ems.
_IN_LINE = 0.35
_TWO_LINES = 2.2


class _Channel(NamedTuple):
    x: float
    top: float
    bottom: float
    inside: bool
    """It runs on through something that ties its two sides together."""
    tied: bool = False
    """It passes rows that were drawn in one go: more than a running head or a footer."""
    promise: float = 1
    """Channels are tried by their height times this."""
    barred: bool = False
    """Rules or bands cross it, but no row was drawn across: tables may touch there."""


def regions_of(phrases: list[Phrase], drawing: Drawing) -> list[list[Phrase]]:
    """From the left column to the right."""
    ties = row_ties(phrases)
    regions: list[list[Phrase]] = []
    waiting = [phrases] if phrases else []
    while waiting:
        region = waiting.pop()
        parts = _Region(region, ties, drawing).cut() if len(regions) + len(waiting) < _MOST_REGIONS else []
        if parts:
            waiting += reversed(parts)
        else:
            regions.append(region)
    return regions


def row_ties(phrases: list[Phrase]) -> dict[Phrase, Area]:
    """The gap from a cell to the next one in its row, by the next one's first phrase."""
    cells: list[list[Phrase]] = []
    for phrase in phrases:
        if cells and _wraps(cells[-1][-1], phrase):
            cells[-1].append(phrase)
        else:
            cells.append([phrase])
    ties = {}
    for (left, a), (right, b) in pairwise((cell, around(cell)) for cell in cells):
        start = max((p.x1 for p in left if p.shared_height(b) > -0.5 * p.size), default=a.x1)
        end = min((p.x0 for p in right if p.shared_height(a) > -0.5 * p.size), default=b.x0)
        if (
            left[-1].order < right[0].order
            and start < end + 1
            and a.shared_height(b) > 0.2 * right[0].size
            and min(len(left), len(right)) <= 6
            and not _starts_again_above(a, right)
        ):
            ties[right[0]] = Area(start - 1, max(a.top, b.top), end + 1, min(a.bottom, b.bottom))
    return ties


def _starts_again_above(cell: Area, following: list[Phrase]) -> bool:
    """Whether the drawing goes back up to a text beside the table, and not on to a deep cell of the same row."""
    box, size = around(following), following[0].size
    in_row = min(abs(cell.y - box.y), abs(cell.bottom - box.bottom)) < _IN_LINE * size
    return cell.top - box.top > _TWO_LINES * size and not in_row


def _wraps(upper: Phrase, lower: Phrase) -> bool:
    step = (lower.baseline - upper.baseline) / upper.size
    same = abs(upper.size - lower.size) < 0.12 * upper.size and upper.paper == lower.paper
    return same and 0.7 < step < 1.65 and upper.shared_width(lower) > 0 and (upper.bold == lower.bold or step < 1.3)


class _Region:
    def __init__(self, phrases: list[Phrase], ties: dict[Phrase, Area], drawing: Drawing) -> None:
        self.phrases = sorted(phrases, key=lambda phrase: phrase.y)
        self.heights = [phrase.y for phrase in self.phrases]
        self.box = around(phrases)
        self.size = median(phrase.size for phrase in phrases)
        self.tied = {p: ties[p] for p in phrases if p in ties and ties[p].x0 >= self.box.x0 - 2}
        self.drawing = drawing.near(self.box, 2 * self.size)
        rules = self.drawing.rules
        # A spreadsheet's gridlines run from side to side, through tables and gutters alike.
        across = [rule for rule in rules if rule.x0 < self.box.x0 + 1 and rule.x1 > self.box.x1 - 1]
        self.spacers = self._spacers() if len(across) > 3 else []
        self.bars = rules + [
            band for band in self.drawing.bands if band.height < 9 * self.size and self._holds_text(band)
        ]
        # A taller fill is a deep row or a panel. Either way only its edges are in the way.
        deep = [band for band in self.drawing.bands if 9 * self.size <= band.height < 30 * self.size]
        self.bars += [Area(band.x0, y, band.x1, y) for band in deep for y in (band.top, band.bottom)]
        self.edges: list[Area] = [*self.drawing.rules, *self.drawing.bands]

    def _spacers(self) -> list[Area]:
        """Ruled columns with nothing in them, between tables."""
        lengths: Counter[int] = Counter()
        for upright in self.drawing.uprights:
            lengths[round(upright.x)] += round(max(0, upright.shared_height(self.box)))
        tall = sorted(x for x, length in lengths.items() if length > 0.5 * self.box.height)
        middles = sorted(phrase.x for phrase in self.phrases)
        return [
            Area(x0, self.box.top - 1, x1, self.box.bottom + 1)
            for x0, x1 in pairwise(tall)
            if x1 - x0 > 0.45 * self.size
            and 3 < bisect_left(middles, x0) == bisect_left(middles, x1) < len(middles) - 3
        ]

    def _holds_text(self, band: Area) -> bool:
        return any(band.x0 < phrase.x < band.x1 for phrase in self._between(band.top, band.bottom))

    def _between(self, top: float, bottom: float) -> list[Phrase]:
        return self.phrases[bisect_left(self.heights, top) : bisect_right(self.heights, bottom)]

    def cut(self) -> list[list[Phrase]]:
        for spacer in self.spacers:
            left, right = ([p for p in self.phrases if (p.x < spacer.x) == side] for side in (True, False))
            tables = all(any(is_level(a, b) for a, b in pairwise(side)) for side in (left, right))
            if tables and not any(p.x0 < spacer.x < p.x1 for p in self.phrases) and not is_folded(left, right):
                return [left, right]
        wide = [edge for edge in self.edges if edge.width > 6 * self.size and edge.x0 < self.box.x1]
        starts = {round(a.x0 - 1.2) for a in (*self.phrases, *wide) if a.x0 > self.box.x0 + 2 * self.size}
        channels = {}
        for x in sorted(starts):
            for channel in self._channels(x):
                channels[channel] = min(channel.bottom, self.box.bottom) - max(channel.top, self.box.top)
        tried = set()
        for channel in sorted(channels, key=lambda channel: -channels[channel] * channel.promise):
            within = self._between(channel.top, channel.bottom)
            left = [p for p in within if p.x < channel.x]
            key = (channel[1:], len(left))
            if left and len(left) < len(within) and key not in tried:
                tried.add(key)
                right = [p for p in within if p.x >= channel.x]
                if self._is_gutter(channel, left, right):
                    return self._parts(channel, left, right)
        return []

    def _channels(self, x: float) -> Iterator[_Channel]:
        """The white runs down the page at `x`: between texts, and again between the things that tie rows."""
        near = x - 0.35 * self.size
        texts = [p for p in self.phrases if p.x0 < x and p.x1 > near]
        bars = [(bar.y, bar) for bar in self.bars if bar.x0 < near - 2 and bar.x1 > x + 3]
        ties = [(tie.y, tie) for tie in self.tied.values() if tie.x0 < x < tie.x1]
        for top, bottom in _between(texts, self.box.top - 1, self.box.bottom + 1, self.size):
            own_bars = [bar for y, bar in bars if top < y < bottom]
            own_ties = [tie for y, tie in ties if top < y < bottom]
            if own_bars and not own_ties:
                yield _Channel(x, top, bottom, True, promise=0.8, barred=True)
            for start, end in _between(own_bars, top, bottom, self.size):
                passed = [tie for tie in own_ties if start < tie.y < end]
                inside = end - start < bottom - top - 3 * self.size
                tied = bool(passed) and (len(passed) > 3 or self._lines_beside(x, start, end) < 8 * len(passed))
                reach = 0 if tied and passed[1:] else 4 * self.size
                first = max((tie.bottom for tie in passed if tie.y < start + reach), default=start)
                last = min((tie.top for tie in passed if tie.y > end - reach), default=end)
                yield _Channel(x, first, last, inside, tied, 0.6 if tied else 1)
                if passed:
                    yield from (
                        _Channel(x, a, b, True, promise=0.4) for a, b in _between(passed, start, end, 3 * self.size)
                    )

    def _lines_beside(self, x: float, top: float, bottom: float) -> int:
        """On the side that has fewer."""
        within = self._between(top, bottom)
        return min(len({round(p.baseline) for p in within if (p.x < x) == side}) for side in (True, False))

    def _is_gutter(self, channel: _Channel, left: list[Phrase], right: list[Phrase]) -> bool:
        a, b = facing_phrases(left, is_left=True), facing_phrases(right, is_left=False)
        fewer, more = sorted((len(a), len(b)))
        x0, x1 = max(p.x1 for p in left), min(p.x0 for p in right)
        if sum(is_marker(p.text) for p in a) > 0.6 * len(a) or (channel.tied and is_folded(left, right)):
            return False
        if channel.barred:
            return fewer >= 4 and self._has_rows(left) and self._has_rows(right) and drawn_apart(left, right)
        if x1 - x0 < 0.7 * self.size and more < 8:  # only a note, squeezed in beside a table
            return not channel.tied and fewer > 3 and self._has_rows(left) and is_prose(b, 4)
        torn = more < 10 and min(self._torn(channel, left), self._torn(channel, right)) > 0
        if self._is_scrap(channel, left, right, a, b) or (torn and channel.tied and more < 5):
            return False

        # A heading of its own, or the end of a frame, outweighs the order of drawing.
        ties = [tie for tie in self.tied.values() if tie.x0 < channel.x < tie.x1] if channel.tied else []
        if is_headed(right, b, left, ties) or is_headed(left, a, right, ties):
            return fewer >= 3 or not (channel.tied or channel.inside)
        if self._frames_end(channel, left, right) and not (channel.inside and channel.tied and more < 8):
            return True
        if more < 10 and self._is_ruled_cell(channel, x0, x1):
            return False

        level = sum(any(is_level(p, q) for q in b) for p in a)
        prose = is_prose(a) and is_prose(b)
        if channel.tied:
            return prose and level >= 8 and not channel.inside
        rowed = [self._has_rows(left), self._has_rows(right)]
        if channel.inside or torn:
            return (fewer >= 4 and all(rowed)) or (fewer >= (10 if channel.inside else 4) and prose)
        listed = any(sum(starts_item(p.text) for p in side) >= max(2, len(side) / 3) for side in (a, b))
        if prose or listed or (more > 2 and any(rowed)):
            return True

        # A table drawn column by column still has its cells level with each other.
        level += sum(is_centred_on(p, b) for p in a) + sum(is_centred_on(p, a) for p in b)
        return (level < 0.7 * fewer or level < 2) and (more > 3 or x1 - x0 > 3 * self.size)

    def _is_scrap(
        self, channel: _Channel, left: list[Phrase], right: list[Phrase], a: list[Phrase], b: list[Phrase]
    ) -> bool:
        """Whether the cut would only take off a line or two, such as part of a header."""
        fewer, more = sorted((len(a), len(b)))
        if more < 2 or (fewer == 1 and around(left).shared_width(around(right)) > -2 * self.size):
            return True
        if any(len(side) == 1 and self._ends_column(side[0]) for side in (left, right)):
            return True
        if any(len(side) < 3 and self._torn(channel, side, 1.8) for side in (left, right)):
            return True
        return around((*a, *b)).height < 3 * self.size and not (is_prose(a) or is_prose(b))

    def _ends_column(self, phrase: Phrase) -> bool:
        """A short cell beside a deep one has white all round it, but stands under others like it."""
        above = self._between(phrase.y - 12 * phrase.size, phrase.top)
        return sum(other.style == phrase.style and is_aligned(other, phrase, 0.1) for other in above) >= 2

    def _is_ruled_cell(self, channel: _Channel, x0: float, x1: float) -> bool:
        """Whether an upright stands in the channel, and crosses a rule at one of its ends."""
        ends = [r for r in self.drawing.rules if min(abs(r.y - channel.top), abs(r.y - channel.bottom)) < self.size]
        return any(
            x0 < u.x < x1 and u.top - 2 < r.y < u.bottom + 2 and r.x0 < x0 and x1 < r.x1
            for r in ends
            for u in self.drawing.uprights
        )

    def _has_rows(self, side: list[Phrase]) -> bool:
        """Whether rows were drawn in one go here, so that the order of drawing can be trusted."""
        x0 = min(phrase.x0 for phrase in side)
        heights = {round(p.baseline) for p in side if p in self.tied and self.tied[p].x0 > x0}
        return len(heights) >= max(2, 0.25 * len({round(p.baseline) for p in side}))

    def _frames_end(self, channel: _Channel, left: list[Phrase], right: list[Phrase]) -> bool:
        """Whether bands or rules, each wider than a cell, stop at the channel from both sides."""
        x0, x1 = max(p.x1 for p in left), min(p.x0 for p in right)
        reach = 1.5 * self.size
        edges = [e for e in self.edges if e.bottom > channel.top - 2 and e.top < channel.bottom + 2]
        ending = [e for e in edges if x0 - reach < e.x1 < x1 and self._spans_cells(e, left)]
        starting = [e for e in edges if x0 < e.x0 < x1 + reach and self._spans_cells(e, right)]
        if ending and starting:
            return min(e.x0 for e in starting) - max(e.x1 for e in ending) > 1
        tall = channel.bottom - channel.top > 6 * self.size
        return len(ending or starting) >= 2 and tall and not channel.tied and not channel.inside

    def _spans_cells(self, edge: Area, side: list[Phrase]) -> bool:
        reach = 3 * self.size
        near = [p for p in side if edge.x0 < p.x < edge.x1 and edge.top - reach < p.y < edge.bottom + reach]
        return any(is_level(p, q) for p, q in pairwise(near))

    def _torn(self, channel: _Channel, side: list[Phrase], ems: float = 1.2) -> int:
        """How many phrases past the channel's ends stand right above or below one of this side."""
        reach = 2.5 * self.size
        rim = [p for p in side if p.y < channel.top + reach or p.y > channel.bottom - reach]
        outside = self._between(channel.top - reach, channel.top) + self._between(
            channel.bottom, channel.bottom + reach
        )
        return sum(any(p.shared_width(q) > 0 and p.shared_height(q) > -ems * p.size for p in rim) for q in outside)

    def _parts(self, channel: _Channel, left: list[Phrase], right: list[Phrase]) -> list[list[Phrase]]:
        """One side of the gutter, and all the rest: the side that comes away the more cleanly."""
        is_left = self._torn(channel, left) < self._torn(channel, right)
        taken = self._with_attached(channel, left if is_left else right)
        parts = [[p for p in self.phrases if p in taken], [p for p in self.phrases if p not in taken]]
        return parts if is_left else parts[::-1]

    def _with_attached(self, channel: _Channel, side: list[Phrase]) -> set[Phrase]:
        """A table further out from the gutter may run on past its ends, and must not be cut there."""
        taken, reach = set(side), 2.5 * self.size
        for end in (channel.top, channel.bottom):
            near = [*self._between(end - reach, end + reach), *(bar for bar in self.bars if abs(bar.y - end) < reach)]
            blockers = [area for area in near if area.x0 < channel.x < area.x1]
            x0, x1 = min([channel.x, *(a.x0 for a in blockers)]), max([channel.x, *(a.x1 for a in blockers)])
            rim = [phrase for phrase in side if abs(phrase.y - end) < reach]
            while rim:
                phrase = rim.pop()
                for other in self._between(phrase.y - reach, phrase.y + reach):
                    clear = other.x1 <= x0 if side[0].x < channel.x else other.x0 >= x1
                    if clear and other not in taken and self._hangs_on(other, phrase):
                        taken.add(other)
                        rim.append(other)
        return taken

    def _hangs_on(self, other: Phrase, phrase: Phrase) -> bool:
        stacked = phrase.shared_width(other) > 0 and phrase.shared_height(other) > -1.2 * phrase.size
        over_heading = other.y < phrase.y and phrase.size > 1.08 * other.size
        return (stacked and not over_heading) or (other in self.tied and abs(self.tied[other].x0 - phrase.x1) < 2)


def _between(
    blocks: list[Area] | list[Phrase], top: float, bottom: float, least: float
) -> Iterator[tuple[float, float]]:
    for block in sorted(blocks, key=lambda block: block.top):
        if block.top - top > 1.5 * least:
            yield top, block.top
        top = max(top, block.bottom)
    if bottom - top > 1.5 * least:
        yield top, bottom
