"""Dots that lead the eye to the next cell are a gap. Dashes around a head show how far it spans."""

import re
from collections.abc import Iterator
from itertools import groupby

from gmkit.extract.page.model import Word

_LEADER = re.compile(r"[.·…_]{4,}")
_DASH_LEADER = re.compile(r"^-{3,}(?=.*[^-])|(?<=[^-])-{3,}$")


def without_leaders(words: list[Word]) -> Iterator[Word]:
    """After a long cell there is room for only a dot or two, which end where the other rows' leaders do."""
    runs = [list(run) for _, run in groupby(words, lambda w: round(w.baseline) if set(w.text) == {"."} else w)]
    ends = [run[-1] for run in runs if _LEADER.fullmatch("".join(word.text for word in run)[-4:])]
    for run in runs:
        last = run[-1]
        if set(last.text) != {"."}:
            yield from _parts(last)
        elif sum(len(word.text) for word in run) < 4 and sum(_ends_with(last, end) for end in ends) < 2:
            yield from run


def _ends_with(dot: Word, end: Word) -> bool:
    return abs(dot.x1 - end.x1) < 0.6 * dot.style.size and abs(dot.baseline - end.baseline) < 6 * dot.style.size


def _parts(word: Word) -> Iterator[Word]:
    leader = _LEADER.search(word.text)
    if not leader:
        word.text = _DASH_LEADER.sub("", word.text)
        yield word
        return
    before, after = word.text[: leader.start()], word.text[leader.end() :]
    letter = min(0.55 * word.style.size, word.width / (len(before) + len(after) + 2))
    for text, x0 in ((before, word.x0), (after, word.x1 - letter * len(after))):
        if text:
            x1 = x0 + letter * len(text)
            part = Word(x0, word.top, x1, word.bottom, text, word.baseline, word.style, word.order, word.run)
            if text is after:
                part.spaces, part.spaces_end = word.spaces, word.spaces_end
            yield part
