"""The plain data that the stages hand on. Lengths are points, from the top left, with the text upright."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

WHITE = 0xFFFFFF
_DARK = 0x333333
PICTURE = -1
"""The colour of an image or a gradient."""


@dataclass(slots=True, eq=False)
class Area:
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Area") -> float:
        """Negative where the two stand apart."""
        return min(self.x1, other.x1) - max(self.x0, other.x0)

    def shared_height(self, other: "Area") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.top <= y <= self.bottom


def bounds(areas: Iterable[Area]) -> tuple[float, float, float, float]:
    x0, top, x1, bottom = zip(*((a.x0, a.top, a.x1, a.bottom) for a in areas), strict=True)
    return min(x0), min(top), max(x1), max(bottom)


def around(areas: Iterable[Area]) -> Area:
    return Area(*bounds(areas))


class Style(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    color: int = 0


@dataclass(slots=True, eq=False)
class Word(Area):
    text: str
    baseline: float
    style: Style
    order: int
    """Its place in the order of drawing."""
    run: int = 0
    """The piece of text, drawn in one go, that it starts in."""
    spaces: int = 0
    """How many spaces were drawn after it, and where they end."""
    spaces_end: float = 0
    seam: bool = False
    """The gap before it is narrow, but not that of a plain space: cells may meet there."""


def set_word(x0: float, x1: float, baseline: float, text: str, style: Style, order: int, run: int = 0) -> Word:
    return Word(x0, baseline - 0.72 * style.size, x1, baseline + 0.16 * style.size, text, baseline, style, order, run)


@dataclass(slots=True, eq=False)
class Fill(Area):
    color: int


@dataclass(slots=True, eq=False)
class Phrase(Area):
    """Words on one line with only spaces between them."""

    words: list[Word]
    text: str
    baseline: float
    style: Style
    size: float
    order: int
    ground: Fill | None = None

    @classmethod
    def of(cls, words: list[Word], ground: Fill | None = None) -> "Phrase":
        style = words[0].style if len(words) == 1 else main_style(words)
        baseline = next(word.baseline for word in words if word.style == style)
        text = words[0].text
        for left, right in pairwise(words):
            touching = right.seam and not left.spaces and abs(right.x0 - left.x1) < 0.08 * style.size
            text += right.text if touching else f" {right.text}"
        x0, top, x1, bottom = bounds(words)
        return cls(x0, top, x1, bottom, words, text, baseline, style, style.size, words[0].order, ground)

    def seams(self) -> Iterator[tuple[str, Word, Word]]:
        """The words on either side of each, after all the text that comes before it."""
        for at, (left, right) in enumerate(pairwise(self.words), 1):
            if right.seam:
                yield " ".join(word.text for word in self.words[:at]), left, right

    def restarts(self, left: Word, right: Word) -> bool:
        """Whether the drawing starts anew between two words, in a phrase whose other words are drawn in one go."""
        return left.run != right.run and any(a.run == b.run for a, b in pairwise(self.words))

    @property
    def paper(self) -> int:
        """White letters stand on something dark, though it may be a picture or a gradient."""
        color = self.ground.color if self.ground else WHITE
        return _DARK if self.style.color == WHITE and color in (WHITE, PICTURE) else color

    @property
    def bold(self) -> bool:
        return self.style.bold and sum(len(w.text) for w in self.words if not w.style.bold) < 0.25 * len(self.text)


def main_style(words: Iterable[Word]) -> Style:
    letters: Counter[Style] = Counter()
    for word in words:
        letters[word.style] += len(word.text)
    return max(letters, key=letters.__getitem__)


@dataclass(slots=True, eq=False)
class Line(Area):
    """Phrases side by side, from left to right."""

    phrases: list[Phrase]
    baseline: float
    style: Style

    @classmethod
    def of(cls, phrases: list[Phrase]) -> "Line":
        style = main_style(word for phrase in phrases for word in phrase.words)
        baselines = sorted(phrase.baseline for phrase in phrases)
        return cls(*bounds(phrases), sorted(phrases, key=lambda p: p.x0), baselines[len(baselines) // 2], style)

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def paper(self) -> int:
        """In a tie, not that of the first cell, which may be shaded in every row."""
        return Counter(phrase.paper for phrase in reversed(self.phrases)).most_common(1)[0][0]

    @property
    def bold(self) -> bool:
        return all(phrase.bold for phrase in self.phrases)


@dataclass(slots=True)
class Drawing:
    """What is on the page besides text."""

    rules: list[Area] = field(default_factory=list)
    """Horizontal lines, with the pieces of each joined."""
    uprights: list[Area] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    """As drawn, often one for each cell."""
    bands: list[Fill] = field(default_factory=list)
    """The fills, with those side by side joined."""

    def near(self, area: Area, margin: float) -> "Drawing":
        x0, top, x1, bottom = area.x0 - margin, area.top - margin, area.x1 + margin, area.bottom + margin

        def meets(a: Area) -> bool:
            return a.x1 > x0 and a.x0 < x1 and a.bottom > top and a.top < bottom

        return Drawing(
            list(filter(meets, self.rules)),
            list(filter(meets, self.uprights)),
            list(filter(meets, self.fills)),
            list(filter(meets, self.bands)),
        )


class Turn(NamedTuple):
    """From a page's own space, where y runs up, to one where text at `degrees` is upright and y runs down."""

    cos: float
    sin: float

    @classmethod
    def by(cls, degrees: float) -> "Turn":
        return cls(round(cos(radians(degrees)), 9), round(sin(radians(degrees)), 9))

    def point(self, x: float, y: float) -> tuple[float, float]:
        """A reflection, and so its own inverse."""
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def box(self, x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
        (ax, ay), (bx, by) = self.point(x0, y0), self.point(x1, y1)
        return min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)


def brightness(color: int) -> float:
    return (0.3 * (color >> 16 & 255) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255)) / 255
