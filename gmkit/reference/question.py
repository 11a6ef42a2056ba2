"""Reads a question in players' words: which of its words matter, and which words of the index each may mean."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import log10
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from gmkit.reference import english, slang
from gmkit.reference.wording import stem, stems, words

Phrase = tuple[str, ...]
"""The stems of one word, or of several that belong together."""

_MOST_WORDS = 24
SMALL_TALK = frozenset(slang.SMALL_TALK.split())

# How much a match counts beside one of the very word that was typed.
_SAME, LEADS_TO, _RELATED, _COMPLETED, _TYPO = 0.75, 0.6, 0.7, 0.8, 0.9
_COMPLETED_THOUGH_KNOWN, _IN_A_PHRASE = 0.3, 0.2
_PRONOUNS = ("him", "her", "them", "it", "me", "us", "my", "his", "their", "your", "someone", "somebody")
_FRAMING = frozenset(stems("how penalty bonus modifier mod"))
"""Slang that starts so says what kind of answer is wanted, and not what about."""
_LONGEST_SLANG = 4
_SLANG_RARITY = 0.6
"""Slang is rare in English, but says no more than the word that it stands for."""
_SUFFIXES = ("ion", "ation", "iv", "er", "or", "ment", "al", "anc", "enc", "ly", "y", "ness", "abl", "ful", "ic")
"""They make a related word, and stand as they do at the end of a stem: suppress, suppression, suppressiv."""
_DRIFTED = "ativ"
"""Words that end so have mostly left their root's meaning: operative, initiative, relative."""
_SHORTEST_ROOT = 4
_SHORTEST_SHARED_ROOT = 8
"""Two words that both add to a shorter root are often no relatives: initiation, initiative."""
_SHORTEST_TYPO, _SHORTEST_WITH_TWO_TYPOS = 4, 8
_SHORTEST_PART = 3
_EVERYDAY, _RARE = 6.3, 3.3
"""The logarithms of the frequencies of words such as "time" and of words such as "sprite"."""


class Term(NamedTuple):
    typed: str
    meanings: dict[Phrase, float]
    """What the index holds that it may mean, each with how likely. Empty for a word that no entry knows."""
    rarity: float
    """From 0 for an everyday word to 1 for one that can only be the question's topic."""
    optional: bool = False
    """A figure, or words such as "how far": it may help to choose between entries, but an entry need not hold it."""

    def held_by(self, phrases: frozenset[Phrase]) -> float:
        """The likelihood of its likeliest meaning among these, or 0."""
        return max((self.meanings[phrase] for phrase in phrases.intersection(self.meanings)), default=0)


def read(text: str, vocabulary: Collection[str], *, typing: bool = False) -> list[Term]:
    """With `typing`, the last word may be unfinished."""
    typed = words(text)[:_MOST_WORDS]
    only_small_talk = all(word in SMALL_TALK for word in typed)
    terms: dict[int, Term] = {}
    for place, word in enumerate(typed):
        if only_small_talk or word not in SMALL_TALK:
            unfinished = typing and place == len(typed) - 1 and text[-1].isalnum()
            if unfinished and terms and _says_nothing_yet(word, vocabulary):
                continue
            meanings = _spellings(word, vocabulary, unfinished)
            terms[place] = Term(word, meanings, _rarity(word), optional=word[0].isdigit())
    for place, joined in _joined(typed):
        if joined in vocabulary:
            for term in filter(None, (terms.get(place), terms.get(place + 1))):
                term.meanings[(joined,)] = 1
    for places, meanings in _slang(typed):
        _add_slang(terms, [typed[place] for place in places], places, meanings)
    found = list({stems(terms[place].typed): terms[place] for place in sorted(terms)}.values())
    if all(term.optional for term in found):
        return [term._replace(optional=False) for term in found]
    return found


def _says_nothing_yet(start: str, vocabulary: Collection[str]) -> bool:
    """The first letters of a further word must not take away the answer to the words before it."""
    if start[0].isdigit() or (len(start) > 1 and stem(start) in vocabulary):
        return False
    return len(start) < _SHORTEST_PART or any(word.startswith(start) for word in SMALL_TALK)


def _add_slang(terms: dict[int, Term], said: list[str], places: list[int], meanings: dict[Phrase, float]) -> None:
    """A phrase becomes one term: "goes first" asks about initiative, and hardly about first aid."""
    parts = [terms.pop(place) for place in places if place in terms]
    if len(places) == 1:
        literal = parts[0].meanings if parts else {}
    else:
        literal = {phrase: _IN_A_PHRASE * value for part in parts for phrase, value in part.meanings.items()}
        literal[tuple(map(stem, said))] = 1
    both = meanings | {phrase: max(value, meanings.get(phrase, 0)) for phrase, value in literal.items()}
    rarity = min(_SLANG_RARITY, max(map(_rarity, said))) if len(places) == 1 else _SLANG_RARITY
    terms[places[-1]] = Term(" ".join(said), both, rarity, optional=stem(said[0]) in _FRAMING)


def _rarity(word: str) -> float:
    forms = {word, stem(word), f"{stem(word)}e"} if word.endswith(("s", "ed", "ing")) else {word}
    commonness = log10(max(1, *map(english.frequency, forms)))
    return min(1, max(0, (_EVERYDAY - commonness) / (_EVERYDAY - _RARE)))


def _spellings(word: str, vocabulary: Collection[str], unfinished: bool) -> dict[Phrase, float]:
    """The word itself and its relatives; failing those, what it may be the start of, a typo of, or made of."""
    root = stem(word)
    found: dict[Phrase, float] = {(other,): _RELATED for other in _relatives(root) if other in vocabulary}
    if root in vocabulary:
        found[(root,)] = 1
    if word[0].isdigit():
        return found
    meant_as_typed = bool(found) or (root,) in _slang_meanings() or english.frequency(word) > 0
    if unfinished or not meant_as_typed:
        likeness = _COMPLETED_THOUGH_KNOWN if root in vocabulary else _COMPLETED
        found = {(other,): likeness for other in _completions(word, vocabulary)} | found
    if not meant_as_typed and not found:
        found = _typos(word, vocabulary) or _halves(word, vocabulary)
    return found


def _completions(typed: str, vocabulary: Collection[str]) -> list[str]:
    """The stems of the words that begin with what was typed. A stem may be the shorter, as "dodg" is for "dodgi"."""
    passed = (stem(typed + rest) for rest in ("", "g", "ng")) if len(typed) > _SHORTEST_PART else ()
    longer = [other for other in vocabulary if other.startswith(typed)]
    return longer + [other for other in passed if other in vocabulary]


def _relatives(root: str) -> Iterator[str]:
    if root.endswith(_DRIFTED):
        return
    bases = [root, *(root.removesuffix(suffix) for suffix in _SUFFIXES if root.endswith(suffix))]
    for base in bases:
        if len(base) >= _SHORTEST_ROOT:
            yield base
            if base == root or len(base) >= _SHORTEST_SHARED_ROOT:
                yield from (base + suffix for suffix in _SUFFIXES if not (base + suffix).endswith(_DRIFTED))


def _typos(word: str, vocabulary: Collection[str]) -> dict[Phrase, float]:
    """The nearest words alone. The index holds stems, so the word is tried with and without its ending."""
    near = []
    for spelling in {word, stem(word)}:
        if len(spelling) < _SHORTEST_TYPO:
            continue
        most = 2 if len(spelling) >= _SHORTEST_WITH_TWO_TYPOS else 1
        found = extract(spelling, list(vocabulary), scorer=OSA.distance, score_cutoff=most, limit=6)
        near += [(edits, other) for other, edits, _ in found if _is_likely_slip(spelling, other, edits)]
    return {(other,): _TYPO for edits, other in near if edits == min(near)[0]}


def _is_likely_slip(typed: str, meant: str, edits: int) -> bool:
    """Most short words are one letter away from another, so of those only a dropped or swapped letter is forgiven."""
    if len(typed) <= _SHORTEST_TYPO:
        return len(meant) > len(typed) or sorted(typed) == sorted(meant)
    return typed[0] == meant[0] or (edits < 2 and len(typed) > _SHORTEST_TYPO + 1)


def _halves(word: str, vocabulary: Collection[str]) -> dict[Phrase, float]:
    """ "firstaid" for "first aid". The halves must stand side by side in an entry, so "dumpshock" finds no shock."""
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    pairs = [(stem(word[:cut]), stem(word[cut:])) for cut in cuts]
    return {pair: _TYPO for pair in pairs if pair[0] in vocabulary and pair[1] in vocabulary}


def _joined(typed: Sequence[str]) -> Iterator[tuple[int, str]]:
    """ "knockdown" for "knocked down", with the place of the first word."""
    for place, (first, second) in enumerate(pairwise(typed)):
        if len(first) > 1 and len(second) > 1:
            yield from ((place, stem(start + second)) for start in (first, stem(first)))


def _slang(typed: Sequence[str]) -> Iterator[tuple[list[int], dict[Phrase, float]]]:
    """The places of each word or longest phrase of slang. It is also met with a pronoun inside: "patch him up"."""
    places = [place for place, word in enumerate(typed) if word not in _PRONOUNS]
    while places:
        length = 1
        for end in range(min(len(places), _LONGEST_SLANG), 0, -1):
            if meanings := _slang_meanings().get(tuple(stem(typed[place]) for place in places[:end])):
                yield places[:end], meanings
                length = end
                break
        places = places[length:]


@cache
def _slang_meanings() -> dict[Phrase, dict[Phrase, float]]:
    meanings: dict[Phrase, dict[Phrase, float]] = {}
    for lines, likeness in ((slang.LEADS_TO, LEADS_TO), (slang.SAME, _SAME)):
        for line in lines.strip().splitlines():
            said, _, meant = line.partition(":")
            for phrase in map(stems, said.split(",")):
                others = (stems(other) for other in (meant or said).split(","))
                meanings.setdefault(phrase, {}).update({other: likeness for other in others if other != phrase})
    return meanings
