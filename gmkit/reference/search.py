"""Ranks entries by how well they answer a question, and picks the rows or the sentence that does.

The score is BM25 over an entry's title, aliases, row names and text, raised where the question's words stand together
in one row or sentence, and where they spell a whole title or alias. An entry that leaves too much of the question
unanswered is no match at all, so that a topic which gmkit lacks gives nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from gmkit.reference import english, question
from gmkit.reference.entry import Entry, changed_by, is_unconfirmed
from gmkit.reference.question import Phrase, Term
from gmkit.reference.reading import has_text
from gmkit.reference.searchable import Searchable, searchable
from gmkit.text import plain

# BM25's k1 and b: how soon further mentions stop counting, and how much less each counts in a long entry.
_SATURATION, _LENGTH_EFFECT = 3.0, 0.5
_TOGETHER_BONUS = 0.35
_SIDE_BY_SIDE_BONUS = 0.25
_WHOLE_NAME_BONUS = 0.6
_TITLE_WITH_LINE = 0.5
"""A row or sentence is read under its title, so a word of the title counts this much as standing in it."""
_EXACT_TITLE_FACTOR = 2.0
_OPENING_WORD_SHARE = 0.15
"""Of that bonus, what a title gets for starting as the question does."""
_ROW_NAME_BONUS = 0.4
_KEEP_SHARE = 0.35
"""What scores less than this share of the best is left out."""
_FAINT, _FULL_STRENGTH = 0.12, 0.55
"""An entry hardly touches a word below the first strength, and is about it from the second."""
_LACKING_UNKNOWN, _LACKING_KNOWN, _LEAST_MISSED = 2.2, 1.0, 0.13
"""What it weighs against an entry that it lacks a rare word: one that no entry holds, or one that others do.
An everyday word weighs the last figure's share of that."""
_RARITY_EFFECT = 0.5
"""How much less an everyday word weighs, such as "help" beside "medkit"."""
_OPTIONAL_WEIGHT = 0.7
_BEST_STAND_IN = 0.9
"""Where no entry holds the typed word, its likeliest meaning counts this much."""
_NAMED = 0.7
"""A title that holds a term this surely leaves nothing for a row to add about it."""
_MOST_MATCHES = 30


class Match(NamedTuple):
    entry: Entry
    rows: tuple[int, ...] = ()
    """The rows to highlight."""
    score: float = 0
    answer: str = ""
    """The row or sentence that answers best, as one line."""

    def document(self) -> dict[str, object]:
        """The JSON of `gmkit lookup`."""
        entry = self.entry
        body: dict[str, object] = {"steps": entry.steps} if entry.steps else {}
        if entry.rows or not entry.steps:
            body |= {"columns": entry.columns, "rows": entry.rows}
        cells = [(row, column, cell) for row, cells in enumerate(entry.rows) for column, cell in enumerate(cells)]
        return {
            "id": entry.id,
            "system": entry.system or None,
            "title": entry.title,
            **body,
            "notes": entry.notes,
            "subject": entry.subject,
            "rule": entry.rule,
            "credit": entry.credit,
            "source": entry.source,
            "answer": self.answer,
            "matched_rows": self.rows,
            "unconfirmed": [[row, column] for row, column, cell in cells if is_unconfirmed(cell)],
            "changed": [[row, column, changed_by(cell)] for row, column, cell in cells if changed_by(cell)],
        }


class Index:
    """Built once for a set of entries; each search then compares the typed words with its vocabulary alone."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = [entry for entry in entries if has_text(entry)]
        self._contents = [searchable(entry) for entry in self.entries]
        self._usual_length = sum(each.length for each in self._contents) / max(1, len(self._contents)) or 1
        self._places: dict[str, list[int]] = {}
        for place, contents in enumerate(self._contents):
            for word in contents.words:
                self._places.setdefault(word, []).append(place)

    def ready(self) -> "Index":
        """Do now what the first questions would otherwise wait for."""
        for contents in self._contents:
            _ = contents.in_names, contents.in_text
        english.frequency("ready")
        return self

    def _holders(self, phrase: Phrase) -> list[int]:
        return [place for place in self._places.get(phrase[0], ()) if self._contents[place].holds(phrase)]

    def read(self, text: str, *, typing: bool = False) -> list[Term]:
        """The question's terms, each with those of its meanings that some entry holds."""
        terms = []
        for term in question.read(text, self._places, typing=typing):
            meanings = {phrase: value for phrase, value in term.meanings.items() if self._holders(phrase)}
            best = max(meanings.values(), default=0)
            if question.LEADS_TO <= best < _BEST_STAND_IN:
                meanings = {phrase: value * _BEST_STAND_IN / best for phrase, value in meanings.items()}
            terms.append(term._replace(meanings=meanings))
        return terms

    def search(self, text: str, *, typing: bool = False) -> list[Match]:
        """Best first, and empty where nothing answers. With `typing`, the last word may be unfinished."""
        terms = self.read(text, typing=typing)
        found = [self._strengths(term) for term in terms]
        weights = [self._weight(term, strengths) for term, strengths in zip(terms, found, strict=True)]
        scores: dict[int, float] = {}
        for weight, strengths in zip(weights, found, strict=True):
            for place, strength in strengths.items():
                scores[place] = scores.get(place, 0) + weight * strength
        exact = plain(text).lower()
        titled = {place for place, entry in enumerate(self.entries) if exact in (entry.id, entry.title.lower())}
        likely = sorted(scores, key=lambda place: (-scores[place], place))[:_MOST_MATCHES]
        if not titled and not any(_answers(terms, weights, [each.get(place, 0) for each in found]) for place in likely):
            return []
        matches = []
        for place in dict.fromkeys([*sorted(titled), *likely]):
            score = scores.get(place, 0) + self._bonus(place, terms, weights)
            if place in titled:
                score = _EXACT_TITLE_FACTOR * max(score, *scores.values(), 1)
            matches.append((score, place))
        matches.sort(key=lambda match: (-match[0], match[1]))
        least = matches[0][0] * _KEEP_SHARE
        return [self._match(place, score, terms, weights) for score, place in matches if score >= least]

    def _strengths(self, term: Term) -> dict[int, float]:
        """From 0 to 1, how much each entry is about the term."""
        strengths: dict[int, float] = {}
        for phrase, likeness in term.meanings.items():
            for place in self._holders(phrase):
                contents = self._contents[place]
                shrink = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * contents.length / self._usual_length
                mentions = contents.in_names[phrase] + contents.in_text[phrase] / shrink
                strengths[place] = max(strengths.get(place, 0), likeness * mentions / (mentions + _SATURATION))
        return strengths

    def _weight(self, term: Term, strengths: dict[int, float]) -> float:
        """The fewer entries hold a word, the more it says."""
        if not strengths:
            return 0
        likeliest = max(term.meanings.values())
        holders = {at for phrase, value in term.meanings.items() if value == likeliest for at in self._holders(phrase)}
        weight = log(1 + len(self.entries) / len(holders)) / log(1 + len(self.entries))
        weight *= 1 - _RARITY_EFFECT + _RARITY_EFFECT * term.rarity
        return weight * _OPTIONAL_WEIGHT if term.optional else weight

    def _bonus(self, place: int, terms: Sequence[Term], weights: Sequence[float]) -> float:
        if not terms:
            return 0
        contents = self._contents[place]
        together = _together(contents, terms, weights)
        side_by_side = 0.0
        for (first, weight), (second, other_weight) in pairwise(zip(terms, weights, strict=True)):
            pairs = ((*one, *other) for one in _likeliest(first) for other in _likeliest(second))
            if any(map(contents.holds, pairs)):
                side_by_side += (weight + other_weight) / 2
        whole_name = max(_spelt(name, terms, weights) for name in contents.names)
        if terms[0].held_by(frozenset([contents.names[0][:1]])) == 1:
            whole_name += _OPENING_WORD_SHARE * weights[0]
        row_name = max((_spelt(name, terms, weights) * size for name, size in contents.row_names), default=0)
        return (
            _TOGETHER_BONUS * together
            + _SIDE_BY_SIDE_BONUS * side_by_side
            + _WHOLE_NAME_BONUS * whole_name
            + _ROW_NAME_BONUS * row_name
        )

    def _match(self, place: int, score: float, terms: Sequence[Term], weights: Sequence[float]) -> Match:
        """The lines that answer are those which hold what the title does not."""
        entry, contents = self.entries[place], self._contents[place]
        asked = [
            (term, weight) for term, weight in zip(terms, weights, strict=True) if term.held_by(contents.title) < _NAMED
        ]
        values = [
            round(sum(weight * (term.held_by(line.phrases) + term.held_by(line.name) / 4) for term, weight in asked), 3)
            for line in contents.lines
        ]
        if not any(values):
            only_notes = contents.lines and contents.lines[0].row is None and not entry.steps
            if not only_notes:
                return Match(entry, (), score)
            has_several_topics = " and " in entry.title
            naming = [line for line in contents.lines if all(term.held_by(line.phrases) for term in terms)]
            return Match(entry, (), score, (naming if naming and has_several_topics else contents.lines)[0].text)
        best = [line for line, value in zip(contents.lines, values, strict=True) if value == max(values)]
        rows = tuple(line.row for line in best if line.row is not None)
        every_row = 1 < len(rows) == sum(line.row is not None for line in contents.lines)
        if every_row:
            return Match(entry, (), score)
        return Match(entry, rows, score, best[0].text)


def _answers(terms: Sequence[Term], weights: Sequence[float], strengths: Sequence[float]) -> bool:
    """Whether what an entry holds of the question outweighs what it lacks. The rarer a word, the more it is missed."""
    held = lacking = 0.0
    for term, weight, strength in zip(terms, weights, strengths, strict=True):
        share = min(1, strength / _FULL_STRENGTH)
        held += weight * share
        if not term.optional:
            missed = _LACKING_KNOWN if term.meanings else _LACKING_UNKNOWN
            lacking += missed * max(_LEAST_MISSED, term.rarity**3) * (strength < _FAINT)
    on_topic = any(strength >= _FAINT and not term.optional for term, strength in zip(terms, strengths, strict=True))
    return on_topic and held >= lacking


def _together(contents: Searchable, terms: Sequence[Term], weights: Sequence[float]) -> float:
    """The most weight that one row or sentence holds beyond its weightiest word. A row is read with the headings."""
    if len(terms) < 2:
        return 0
    in_title = [_TITLE_WITH_LINE * term.held_by(contents.title) for term in terms]
    in_headings = [max(term.held_by(contents.headings), title) for term, title in zip(terms, in_title, strict=True)]
    most = 0.0
    for line in contents.lines:
        around = in_title if line.row is None else in_headings
        held = [
            weight * max(term.held_by(line.phrases), given)
            for term, weight, given in zip(terms, weights, around, strict=True)
        ]
        most = max(most, sum(held) - max(held))
    return most


def _likeliest(term: Term) -> list[Phrase]:
    return sorted(term.meanings, key=lambda phrase: -term.meanings[phrase])[:6]


def _spelt(name: Phrase, terms: Sequence[Term], weights: Sequence[float]) -> float:
    """The weight of the terms that a title or alias holds, if they spell the whole of it; less the more is left."""
    phrases = frozenset([*zip(name), *pairwise(name)])
    met = {word for term in terms for phrase in phrases.intersection(term.meanings) for word in phrase}
    if not met:
        return 0
    held = sum(weight * term.held_by(phrases) for term, weight in zip(terms, weights, strict=True))
    return held * (len(met) / len(set(name))) ** 2
