"""What the text on the two sides of a white channel says: one table, or things apart."""

from itertools import pairwise
from statistics import median

from gmkit.extract.page.model import Area, Phrase, around
from gmkit.extract.page.phrases import is_level
from gmkit.extract.page.wording import is_page_reference, starts_item

# In ems.
_OFF_CENTRE = 2.5
_FLUSH = 0.3


def facing_phrases(side: list[Phrase], is_left: bool) -> list[Phrase]:
    """The phrases of one side that nothing hides from the channel."""
    shown: list[Phrase] = []
    for phrase in side:
        if shown and shown[-1].shared_height(phrase) > 0.4 * phrase.size:
            if (phrase.x > shown[-1].x) == is_left:
                shown[-1] = phrase
        else:
            shown.append(phrase)
    return shown


def is_headed(side: list[Phrase], facing: list[Phrase], opposite: list[Phrase], ties: list[Area]) -> bool:
    """Whether a heading on this side stands level with rows, prose or another heading on the other."""
    size = median(phrase.size for phrase in side)
    for phrase in facing:
        if (phrase.size < 1.12 * size and not phrase.bold) or sum(map(str.isalpha, phrase.text)) < 4:
            continue
        below = [p for p in side if 0.8 * size < p.baseline - phrase.baseline < 3 * phrase.size + size]
        first = [p for p in below if p.baseline - below[0].baseline < 0.8 * size]
        own = sum(is_level(phrase, p) for p in side)
        larger = bool(first) and phrase.size > 1.12 * max(p.size for p in first)
        over_header = own == 1 and sum(p.bold for p in first) > 1
        if not (larger or over_header):
            continue
        level = [p for p in opposite if p.shared_height(phrase) > 0 and not is_page_reference(p.text)]
        # Where the drawing runs across the page, it does so at the headings too.
        across = any(tie.shared_height(phrase) > 0 for tie in ties)
        if not level or (ties and not (across and _is_next_to(phrase, level, side, opposite))):
            continue
        if any(p.style == phrase.style for p in level):
            # A header row in larger type has a head for each column, and a head that spans columns is centred.
            flush = abs(phrase.x0 - min(p.x0 for p in side)) < size and len(level) == 1 and own == 1
            under = [p for p in opposite if first[0].shared_height(p) > 0]
            if (len(first) > own or is_prose(below)) and (larger or (flush and len(under) > 1)):
                return True
        elif (len(level) > 1 and (larger or not level[-1].bold)) or (
            any(len(p.words) > 4 for p in level) and (not ties or len(facing) > 7)
        ):
            return True
    return False


def _is_next_to(heading: Phrase, level: list[Phrase], side: list[Phrase], opposite: list[Phrase]) -> bool:
    """Whether the channel is the one between a heading's table and its neighbour, and not one inside either."""
    nearest = min(level, key=lambda phrase: abs(phrase.x - heading.x))
    (a, left), (b, right) = sorted(((heading, side), (nearest, opposite)), key=lambda pair: pair[0].x)
    reach = 5 * heading.size
    left, right = ([p for p in own if -1 < p.y - heading.top < reach + heading.size] or own for own in (left, right))
    if b.x0 - around(right).x0 < 1.5 * heading.size:
        return True
    rows = [phrase for phrase in left if phrase is not a]
    if rows and abs(a.x0 - around(rows).x0) < _FLUSH * a.size and not any(is_level(p, q) for p, q in pairwise(rows)):
        return False  # titles that are set flush start their tables, and so far this one has only a first column
    centred = any(abs(title.x - around(own).x) < _OFF_CENTRE * title.size for title, own in ((a, left), (b, right)))
    return b is heading and (centred or a.x1 > max(phrase.x0 for phrase in left))


def drawn_apart(left: list[Phrase], right: list[Phrase]) -> bool:
    """Whether the drawing goes from one side to the other only now and then."""
    sides = [side for _, side in sorted([(p.order, 0) for p in left] + [(p.order, 1) for p in right])]
    return sum(a != b for a, b in pairwise(sides)) < 0.1 * len(sides)


def is_folded(left: list[Phrase], right: list[Phrase]) -> bool:
    """Whether the right side starts with the header of the left."""
    heads = sorted((p for p in right if is_level(p, right[0])), key=lambda p: p.x0)
    others = sorted((p for p in left if is_level(p, right[0])), key=lambda p: p.x0)
    return len(heads) > 1 and [p.text for p in heads] == [p.text for p in others[-len(heads) :]]


def is_centred_on(phrase: Phrase, others: list[Phrase]) -> bool:
    """Midway between two lines of a cell beside it."""
    return any(
        abs(a.baseline + b.baseline - 2 * phrase.baseline) < 0.5 and 0.7 < (b.baseline - a.baseline) / a.size < 1.6
        for a, b in pairwise(others)
    )


def is_prose(lines: list[Phrase], words: int = 5) -> bool:
    running = sum(len(p.words) >= words for p in lines) >= 0.55 * len(lines)
    return running and sum(p.text[0].islower() or starts_item(p.text) for p in lines) >= 0.3 * len(lines)
