"""Which lines are headings, and which of their words are the title."""

import re
from itertools import pairwise, takewhile

from gmkit.extract.page.flow import LARGER, is_heading_with_aside, starts_with_tag
from gmkit.extract.page.model import Line, Phrase, Style, Word, brightness
from gmkit.extract.page.wording import is_footnote, is_sentence, starts_item, starts_low

_TAG = 0.62
"""Smaller than small capitals."""
_LONGEST_WRAPPED = 6
"""The words on the first line of a heading that goes on in lower case."""
_STROKE = re.compile(r"[-–—_=]{3,}")


def is_heading(line: Line, below: Line | None, body: Style) -> bool:
    phrase = line.phrases[0]
    if starts_with_tag(line, below):
        return True
    if not any(map(str.isalpha, line.text)) or is_footnote(line.text) or len(phrase.words) > 14:
        return False
    if is_heading_with_aside(line, below):
        return True
    if below and below.style == line.style and starts_low(below.text) and len(phrase.words) > _LONGEST_WRAPPED:
        return False  # the first line of a paragraph in a type of its own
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


def title_words(line: Line, below: Line | None) -> list[Word]:
    """Without what is set apart from the title, but with a bracket that follows it closely."""
    first, *rest = line.phrases
    if starts_with_tag(line, below):
        return untagged(rest[0].words)
    if not is_heading_with_aside(line, below):
        return [word for phrase in line.phrases for word in phrase.words]
    bracketed = rest[0].text[0] == "(" and rest[0].x0 - first.x1 < first.size
    return untagged(first.words + rest[0].words if bracketed else first.words)


def untagged(words: list[Word]) -> list[Word]:
    """Without a closing tag in far smaller type, unless that is in brackets."""
    size = max(word.style.size for word in words)
    end = max(at for at, word in enumerate(words, 1) if word.style.size > _TAG * size)
    return words if words[end:] and words[end].text[0] in "([" else words[:end]


def title_text(words: list[Word]) -> str:
    """Without a stroke that was typed to fill the line."""
    return Phrase.of([word for word in words if not _STROKE.fullmatch(word.text)] or words).text


def asides(phrases: list[Phrase], title: list[Word]) -> list[str]:
    """The rest of a heading's line, such as its page in the book."""
    rests = ([word for word in phrase.words if word not in title] for phrase in phrases)
    return [Phrase.of(words).text for words in rests if words]
