"""Words into phrases and lines: which gaps are only spaces."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from gmkit.extract.page.leaders import without_leaders
from gmkit.extract.page.model import Area, Drawing, Fill, Line, Phrase, Word
from gmkit.extract.page.paths import at_height, by_height
from gmkit.extract.page.wording import BULLETS, FEWEST_STATS, is_page_reference, is_stat

_WIDEST_SPACE = 0.52
_TALLEST_CELL = 14
"""In ems. A taller fill is a panel, and counts as the paper."""


def phrases_of(words: list[Word], drawing: Drawing) -> list[Phrase]:
    """In the order of drawing."""
    fills, uprights = by_height(drawing.fills), by_height(drawing.uprights)

    def ground(word: Word) -> Fill | None:
        x, y = word.x, word.y
        fill = next((f for f in reversed(at_height(fills, y)) if f.x0 <= x <= f.x1 and f.top <= y <= f.bottom), None)
        return fill if fill and fill.height < _TALLEST_CELL * word.style.size else None

    grounds = {word: ground(word) for word in without_leaders(words)}
    seen = [w for w, fill in grounds.items() if not (fill and fill.color == w.style.color and len(w.text) < 2)]

    def parted(left: Word, right: Word) -> bool:
        a, b = grounds[left], grounds[right]
        slack = 0.12 * left.style.size
        if a is not b and a and b and left.x1 - slack < a.x1 < b.x0 + 3 and b.x0 < right.x0 + slack:
            return True
        y = left.y
        tall = (u for u in at_height(uprights, y) if u.top < y < u.bottom and u.height > 0.9 * left.style.size)
        return any(left.x1 - slack <= u.x <= right.x0 + slack for u in tall)

    spaces = _space_widths(seen)
    phrases = []
    for spaced, following in pairwise([*_rows(seen), []]):
        row = spaced if _heads_figures(spaced, following) else _unspaced(spaced)
        start = 0
        plain = _plain_spaces(row, spaces)
        for place, (left, right) in enumerate(pairwise(row), 1):
            gap = (right.x0 - left.x1) / max(left.style.size, right.style.size)
            bullet = place - start == 1 and left.text in BULLETS and gap < 2.5 and _has_letters(row[place : place + 3])
            aside = right.style.size < 0.8 * left.style.size and is_page_reference(right.text)
            if parted(left, right) or aside or not (bullet or place in plain or _is_narrow(left, right, gap)):
                phrases.append(Phrase.of(row[start:place], grounds[row[start]]))
                start = place
            else:
                right.seam = not bullet and place not in plain
        phrases.append(Phrase.of(row[start:], grounds[row[start]]))
    return sorted(_without_strays(phrases), key=lambda phrase: phrase.order)


def _is_narrow(left: Word, right: Word, gap: float) -> bool:
    """PDFium drops a space that is drawn by itself, which leaves only a hole in the count of runs."""
    spaces = left.spaces + max(0, min(2, right.run - left.run - 1))
    return gap < (0.68 if spaces > 1 else _WIDEST_SPACE)


def _without_strays(phrases: list[Phrase]) -> list[Phrase]:
    """A lone mark that lies under other text cannot be seen."""
    rows = by_height(phrases)
    return [
        phrase
        for phrase in phrases
        if len(phrase.text) > 1
        or phrase.text.isalnum()
        or not any(len(p.text) > 1 and p.holds(phrase.x, phrase.y) for p in at_height(rows, phrase.y))
    ]


def _has_letters(words: list[Word]) -> bool:
    return any(letter.isalpha() for word in words for letter in word.text)


def _rows(words: list[Word]) -> list[list[Word]]:
    """Words that follow each other along a baseline, however far apart."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and _follows(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    # Some programs draw each style in a pass of its own, so a line may come in pieces.
    starts = by_height([run[0] for run in runs])
    heads = {run[0]: run for run in runs}
    rows = []
    for run in sorted(runs, key=lambda run: run[0].x0):
        if run[0] not in heads:
            continue
        del heads[run[0]]
        while True:
            last = run[-1]
            near = (w for w in at_height(starts, last.y) if w in heads and w.x0 - last.x1 < 0.4 * last.style.size)
            following = next((word for word in near if _follows(last, word)), None)
            if following is None:
                break
            run = run + heads.pop(following)
        rows.append(run)
    return sorted(rows, key=lambda row: row[0].order)


def _follows(left: Word, right: Word) -> bool:
    small, size = sorted((left.style.size, right.style.size))
    slack = 0.5 if small < 0.85 * size and right.x0 - left.x1 < 0.5 * size else 0.22
    return abs(left.baseline - right.baseline) < slack * size and right.x0 > max(left.x0, left.x1 - 0.5 * size)


def _space_widths(words: list[Word]) -> dict[str, float]:
    """The usual space of each font, in ems. A typewriter's is as wide as its letters."""
    gaps = defaultdict(list)
    letters: dict[str, dict[str, float]] = defaultdict(dict)
    for left, right in pairwise(words):
        gap = (right.x0 - left.x1) / left.style.size
        if 0.1 < gap < (0.7 if left.spaces and left.run == right.run else 0.4):
            gaps[left.style.font].append(gap)
        if len(left.text) > 2 and left.text.isalpha():
            letters[left.style.font][left.text] = left.width / left.style.size / len(left.text)
    spaces = {font: median(widths) for font, widths in gaps.items()}
    for font, widths in letters.items():
        usual = median(widths.values())
        if len(widths) > 2 and sum(abs(width - usual) < 0.012 for width in widths.values()) > 0.9 * len(widths):
            spaces[font] = usual
    return spaces


def _plain_spaces(row: list[Word], usual: dict[str, float]) -> set[int]:
    """The places in the row whose word has only a space before it, be it stretched to justify the line."""
    plain = set()
    spaced = {word.run for word in row[:-1] if word.spaces}
    gaps = [(right.x0 - left.x1) / max(left.style.size, right.style.size) for left, right in pairwise(row)]
    for place, (left, right) in enumerate(pairwise(row), 1):
        gap, most = gaps[place - 1], 2 if left.text[-1] in ".:!?" else 1
        if 0 < left.spaces <= most:
            filled = abs(right.x0 - left.spaces_end) < 0.06 * left.style.size and gap < 0.65 * left.spaces
            even = any(
                abs(gap - other) < 0.02 for other in gaps[max(0, place - 2) : place - 1] + gaps[place : place + 1]
            )
            if filled or (left.run == right.run and gap < 0.45 and even):
                plain.add(place)
        elif gap < 0.7 and (left.spaces or left.run != right.run or left.run not in spaced):
            slack = 0.15 if left.run == right.run else 0.04 if left.style.font == right.style.font else 0.1
            if any(abs(gap - usual.get(word.style.font, 0.28)) < slack for word in (left, right)):
                plain.add(place)
    start = 0
    for end in range(1, len(gaps) + 1):
        if end == len(gaps) or abs(gaps[end] - gaps[start]) > 0.03 + 0.04 * gaps[start]:
            if _is_justified(row[start : end + 1], gaps[start]):
                plain.update(range(start + 1, end + 1))
            start = end
    return plain


def _is_justified(words: list[Word], gap: float) -> bool:
    """Evenly spread words of a sentence, as against evenly spread figures or heads."""
    lower = sum(word.text[0].islower() and word.text[:2].isalpha() for word in words)
    return len(words) >= 3 and gap < (2.5 if len(words) > 3 else 1.2) and lower >= 0.34 * len(words)


def _heads_figures(row: list[Word], following: list[Word]) -> bool:
    """Single letters over figures are the heads of a stat line."""
    return len(row) >= FEWEST_STATS and sum(is_stat(word.text) for word in following) >= len(row) - 1


def _unspaced(row: list[Word]) -> list[Word]:
    """A heading set in s p a c e d letters, as words."""
    gaps = [(right.x0 - left.x1) / max(left.style.size, right.style.size) for left, right in pairwise(row)]
    spaced = [gap for gap, a, b in zip(gaps, row, row[1:], strict=False) if gap < 0.4 and _are_letters(a, b)]
    if len(spaced) < max(3, 0.35 * len(gaps)):
        return row
    joined = row[:1]
    for gap, word in zip(gaps, row[1:], strict=True):
        last = joined[-1]
        if gap < median(spaced) + 0.12:
            last.text, last.x1, last.spaces, last.spaces_end = (
                last.text + word.text,
                word.x1,
                word.spaces,
                word.spaces_end,
            )
        else:
            joined.append(word)
    return joined


def _are_letters(left: Word, right: Word) -> bool:
    return len(left.text) + len(right.text) <= 3 and (left.text + right.text).isalpha()


def lines_of(phrases: Iterable[Phrase]) -> list[Line]:
    """From the top down."""
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        if rows and is_level(rows[-1][0], phrase) and not any(_collide(phrase, other) for other in rows[-1]):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [Line.of(row) for row in rows]


def is_level(a: Phrase, b: Phrase) -> bool:
    small, size = (a.size, b.size) if a.size < b.size else (b.size, a.size)
    return abs(a.baseline - b.baseline) < 0.3 * size or (small < 0.92 * size and a.shared_height(b) > 0.5 * small)


def _collide(a: Area, b: Area) -> bool:
    return a.shared_width(b) > 0.5 * min(a.width, b.width)
