"""A second look at doubtful gaps, now that each line has its neighbours."""

from itertools import accumulate, pairwise
from statistics import median

from gmkit.extract.page.model import Line, Phrase, Word
from gmkit.extract.page.wording import is_figure, is_footnote, is_marker, starts_low

_NEAR = 5
_PUSHED = 0.6
"""How far a long cell may push the next out of line, in ems."""


def regapped(lines: list[Line]) -> list[Line]:
    """A gap that the lines nearby share parts cells, however narrow. One that none shares is only a wide space."""

    whites = [(b.top - a.bottom) / b.size for a, b in pairwise(lines)]
    widest = median(whites or [0]) + 0.9
    blocks = [0, *accumulate(white > widest for white in whites)]

    opened = list(lines)

    def near(at: int) -> list[Line]:
        others = range(max(0, at - _NEAR), min(len(lines), at + _NEAR + 1))
        # A header may stand well above its rows.
        last = blocks[at] + (lines[at].bold and blocks[at + 1 : at + 2] != [blocks[at]])
        return [opened[other] for other in others if other != at and blocks[at] <= blocks[other] <= last]

    for at, line in enumerate(opened):
        opened[at] = _opened(line, near(at))
    return [_closed(line, opened[max(0, at - 4) : at] + opened[at + 1 : at + 5]) for at, line in enumerate(opened)]


def _opened(line: Line, near: list[Line]) -> Line:
    phrases = []
    for phrase in line.phrases:
        parts = [[phrase.words[0]]]
        for left, right in pairwise(phrase.words):
            listed = len(parts[-1]) == 1 and (
                is_marker(left.text) or is_footnote(f"{left.text} a") or left.text in "-–"
            )
            may_part = (right.seam or phrase.restarts(left, right)) and not listed
            shared = may_part and _starts_column(right, " ".join(word.text for word in parts[-1]), near)
            if shared or (len(line.phrases) == 1 and _changes_type_as_rows_do(left, right, near)):
                parts.append([])
            parts[-1].append(right)
        phrases += [Phrase.of(words, phrase.ground) for words in parts] if parts[1:] else [phrase]
    return line if len(phrases) == len(line.phrases) else Line.of(phrases)


def _changes_type_as_rows_do(left: Word, right: Word, near: list[Line]) -> bool:
    """A first cell so long that it leaves only a space, in a table whose columns each have their own type."""
    if left.style == right.style:
        return False
    pairs = (line.phrases for line in near if len(line.phrases) == 2)
    alike = [
        (a.style, b.style) == (left.style, right.style) and abs(b.x0 - right.x0) < _PUSHED * b.size for a, b in pairs
    ]
    return sum(alike) >= 2


def _starts_column(word: Word, before: str, near: list[Line]) -> bool:
    x = word.x0
    cells = sum(abs(b.x0 - x) < 0.25 and a.text != before for line in near for a, b in pairwise(line.phrases))
    wraps = sum(abs(line.x0 - x) < 0.25 for line in near)
    if not word.seam:
        return cells >= 2 or (wraps >= 2 and len(before) > 1 and before.isdigit())
    seams = {text for line in near for p in line.phrases for text, _, w in p.seams() if abs(w.x0 - x) < 0.25}
    return cells + len(seams - {before}) + 0.5 * wraps >= 2


def _closed(line: Line, near: list[Line]) -> Line:
    phrases = line.phrases[:1]
    for phrase in line.phrases[1:]:
        left = phrases[-1]
        small = 0.3 * phrase.size < phrase.x0 - left.x1 < 1.05 * phrase.size and left.ground is phrase.ground
        alike = abs(left.size - phrase.size) < 0.1 * left.size or left.style.font == phrase.style.font
        if small and alike and not is_marker(left.text) and not any(_parts_at(o, left, phrase) for o in near):
            phrases[-1] = Phrase.of(left.words + phrase.words, left.ground)
        else:
            phrases.append(phrase)
    return line if len(phrases) == len(line.phrases) else Line.of(phrases)


def _parts_at(line: Line, left: Phrase, right: Phrase) -> bool:
    """Narrow gaps after the same words, or before the same unit, line up of themselves and so prove nothing."""
    narrow = right.x0 - left.x1 < 0.7 * left.size
    echo = left.text if narrow else None
    unit = right.text if narrow and is_figure(left.text) and starts_low(right.text) else None
    gaps = [(a.x1, b.x0) for a, b in pairwise(line.phrases) if a.text != echo and b.text != unit]
    gaps += [(a.x1, b.x0) for phrase in line.phrases for before, a, b in phrase.seams() if before != echo]
    return any(x0 < right.x0 and left.x1 < x1 for x0, x1 in gaps) or abs(line.x0 - right.x0) < 0.5
