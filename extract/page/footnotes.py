"""Footnotes whose numbers hang in a margin of their own, and so look like a table."""

import re
from dataclasses import replace
from itertools import pairwise

from gmkit.extract.page.model import Phrase
from gmkit.extract.page.phrases import is_level
from gmkit.extract.page.wording import RAISED_DIGITS

_MARK = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SMALLER = 0.9
_WIDEST_HANG = 3
"""In ems."""


def with_footnotes(phrases: list[Phrase]) -> list[Phrase]:
    """A number that marks larger text elsewhere on the page is raised, and joined to the sentence after it."""
    marked = {mark: phrase.size for phrase in phrases for mark in _MARK.findall(phrase.text)}
    joined: dict[Phrase, Phrase | None] = {}
    for number, text in pairwise(phrases if marked else ()):
        mark = number.text.translate(RAISED_DIGITS)
        if text.size < _SMALLER * marked.get(mark, 0) and number.text.isdigit() and _hangs_before(number, text):
            joined[number] = Phrase.of([replace(number.words[0], text=mark), *text.words], text.ground)
            joined[text] = None
    return [kept for phrase in phrases if (kept := joined.get(phrase, phrase))]


def _hangs_before(number: Phrase, text: Phrase) -> bool:
    beside = is_level(number, text) and 0 < text.x0 - number.x1 < _WIDEST_HANG * text.size
    return beside and len(text.words) > 1 and text.text[0].isalpha()
