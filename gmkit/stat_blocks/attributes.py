"""Finds attributes, which are what makes a stat block: headings over figures, or a label beside each figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, takewhile
from typing import NamedTuple

from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.vocabulary import Vocabulary

_LEAST_ATTRIBUTES = 5
_MOST_COLUMNS = 18
_LINES_BETWEEN_LABELS = 3
_BRACKETED = r" ?(?:\([^()]{1,14}\)|\[[^\[\]]{1,14}\])"
_FIGURE = rf"[+-]?(?:\d*[.,]\d+|\d+)(?![a-ce-wyzA-CE-WYZ]{{2}})[^\s()\[\],;]*(?:{_BRACKETED}[^\s()\[\],;]*)*"
_MORE_DICE = r"(?: ?\+ ?\(?\d{1,2}(?: ?\(\d\))? ?[dD]6?\b\)?(?: ?\([^()]*[dD]6?\))?)?"
_TOKEN = re.compile(rf"{_FIGURE}{_MORE_DICE}|\S+")
_PLAIN_PROSE = re.compile(r"\b(?:the|and|to|of|is|a|that|with|they)\b")
_BLANK = re.compile(r"[-–—_*?]+|n/?a|none|x|var(?:ies)?\.?|special", re.IGNORECASE)
_FORMULA = re.compile(r"[(\[]*(?:F|TR|R|L)(?![a-wyzA-WYZ])\S*|\(?\d\S*|\(?[.+]\d\S*|\(?[0-9]+\)?[A-Z]")


class Token(NamedTuple):
    text: str
    line: int
    start: int
    place: float | None
    """Where its middle stands across the page."""


@dataclass
class Attributes:
    """One character's, with where they stand."""

    first: int
    last: int
    printed: dict[str, str]
    taken: list[tuple[int, int, int]]
    """The line, start and end of each piece of text that they were read from."""
    label: str = ""
    """What stands before them on their line."""
    doubts: list[str] = field(default_factory=list)
    nested: bool = False
    """It stands in brackets within another block, as a summoner's spirit does."""
    shares: bool = False
    """It is a further row under the headings of the one before."""


def find_attributes(lines: Sequence[Line], words: Vocabulary) -> list[Attributes]:
    tokens = [token for at, line in enumerate(lines) for token in _tokens(line, at, words)]
    rows = list(_under_headings(tokens, lines, words))
    in_rows = {line for each in rows for line, _, _ in each.taken}
    found = [*rows, *_beside_labels(lines, in_rows, words)]
    return sorted((each for each in found if _is_block(each, words)), key=lambda each: each.first)


def _is_block(found: Attributes, words: Vocabulary) -> bool:
    keys = found.printed.keys()
    return len(keys & set(words.core)) >= _LEAST_ATTRIBUTES and keys >= set(words.telling)


def _word(text: str) -> str:
    return text.lower().strip(":.*")


def _tokens(line: Line, at: int, words: Vocabulary) -> list[Token]:
    """A PDF may run headings together, as "BARS C I L W ESSInit". They are parted if that makes a row of them."""
    if _PLAIN_PROSE.search(line.text) and not re.search(r"\d|[A-Z] ?[A-Z]", line.text):
        return [_token(line, at, 0, len(line.text))]
    spans = [found.span() for found in _TOKEN.finditer(line.text)]
    parted = [piece for start, end in spans for piece in _headings_in(line.text, start, end, words) or [(start, end)]]
    keys = [words.stat_words.get(_word(line.text[start:end]), "").partition(" ")[0] for start, end in parted]
    core = [key for key in keys if key in words.core]
    is_row = len(set(core)) >= _LEAST_ATTRIBUTES and len(core) <= len(set(core)) + 1 and keys.count("") <= 3
    return [_token(line, at, *span) for span in (parted if is_row else spans)]


def _headings_in(text: str, start: int, end: int, words: Vocabulary) -> list[tuple[int, int]] | None:
    """The word as the fewest headings, each starting with a capital; None if it cannot be spelled so."""
    if start == end:
        return []
    if not text[start].isupper() or end - start > 2 * _MOST_COLUMNS:
        return None
    for cut in range(end, start, -1):
        if _word(text[start:cut]) in words.stat_words and (rest := _headings_in(text, cut, end, words)) is not None:
            return [(start, cut), *rest]
    return None


def _token(line: Line, at: int, start: int, end: int) -> Token:
    place = (line.places[start] + line.places[end - 1]) / 2 if line.places else None
    return Token(line.text[start:end], at, start, place)


def _figures_in(token: Token, line: Line, most: int) -> list[Token]:
    """Run-together figures as at most so many. Where there are too many digits, the last "1" begins a figure."""
    spans = [each.span() for each in re.finditer(rf"(?:\d[.,]\d|10|\d)(?:{_BRACKETED})?(?:\+.*)?|[^\d]+", token.text)]
    for at in reversed(range(len(spans) - 1)):
        if len(spans) > most and token.text[slice(*spans[at])] == "1" and spans[at + 1][1] - spans[at + 1][0] == 1:
            spans[at : at + 2] = [(spans[at][0], spans[at + 1][1])]
    return [_token(line, token.line, token.start + start, token.start + end) for start, end in spans]


def _is_value(token: Token) -> bool:
    return bool(_BLANK.fullmatch(token.text) or _FORMULA.match(token.text))


def _headings_from(
    tokens: Sequence[Token], at: int, words: Vocabulary, taken: Sequence[str] = ()
) -> tuple[list[tuple[str, Token]], int]:
    """The run of headings that starts here, with their keys, and the place after it. An unknown one has no key."""
    run: list[Token] = []
    while at < len(tokens) and len(run) < _MOST_COLUMNS:
        token = tokens[at]
        known = _word(token.text) in words.stat_words
        on_their_line = len(run) >= _LEAST_ATTRIBUTES and token.line == run[-1].line and not _is_value(token)
        if not (known or on_their_line):
            break
        if known or (token.text[0].isupper() and _word(token.text) not in ("dice", "pool", "rating")):
            run.append(token)
        at += 1
    return list(zip(words.keys_for([_word(token.text) for token in run], taken), run, strict=True)), at


def _under_headings(tokens: Sequence[Token], lines: Sequence[Line], words: Vocabulary) -> Iterator[Attributes]:
    at = 0
    while at < len(tokens):
        if _word(tokens[at].text) not in words.stat_words:
            at += 1
            continue
        headings, after = _headings_from(tokens, at, words)
        while headings and headings[0][0] not in words.core:
            headings = headings[1:]
        if headings[1:] and headings[0][1].line != headings[1][1].line == headings[-1][1].line:
            headings, after = [], at  # the last word of the line above only looks like a heading
        if sum(key in words.core for key, _ in headings) < _LEAST_ATTRIBUTES - 1:
            at += 1
            continue
        at, shares = after, False
        while row := _row(tokens, at, headings, lines, words, needs_label=shares):
            found, at = row
            found.shares = shares
            if not shares:
                found.first = headings[0][1].line
                found.taken += [_span(token) for _, token in headings]
                at = _further_rows(found, tokens, at, lines, words)
            shares = True
            yield found


def _span(token: Token) -> tuple[int, int, int]:
    return token.line, token.start, token.start + len(token.text)


def _row(
    tokens: Sequence[Token],
    at: int,
    headings: list[tuple[str, Token]],
    lines: Sequence[Line],
    words: Vocabulary,
    needs_label: bool = False,
) -> tuple[Attributes, int] | None:
    """The figures that start here, perhaps after a few words that name them."""
    start = next((place for place in range(at, min(len(tokens), at + 7)) if _starts_row(tokens, place, headings)), None)
    if start is None or tokens[start].line > tokens[at].line + 1:
        return None
    label = " ".join(token.text for token in tokens[at:start] if token.line == tokens[start].line)
    is_whole = sum(map(_is_value, tokens[start : start + _LEAST_ATTRIBUTES])) == _LEAST_ATTRIBUTES
    if needs_label and not (label and is_whole and tokens[at].line == tokens[start].line):
        return None
    values: list[Token] = []
    end = start
    while end < len(tokens) and len(values) < len(headings) and _is_value(tokens[end]):
        on_new_line = values and tokens[end].line != values[-1].line
        if values and tokens[end].text[0] in "([+" and (on_new_line or tokens[end].text[0] == "+"):
            values[-1] = values[-1]._replace(text=values[-1].text + tokens[end].text)
        else:
            values.append(tokens[end])
        end += 1
    taken = [_span(token) for token in tokens[at:end] if token.line >= tokens[start].line]
    found = Attributes(tokens[start].line, tokens[end - 1].line, {}, taken, label.strip(" :"))
    values = _parted(values, headings, lines, words)
    found.printed = _paired(headings, values, words, found.doubts)
    if headings[-1][0] == "attacks":
        found.printed["attacks"] = " ".join(value.text for value in values[len(headings) - 1 :])
        rest = [token for token in tokens[end : end + 9] if token.line == found.last]
        found.printed["attacks"] = " ".join([found.printed.get("attacks", ""), *(token.text for token in rest)])
        found.taken += map(_span, rest)
        end += len(rest)
    return found, end


def _starts_row(tokens: Sequence[Token], at: int, headings: list[tuple[str, Token]]) -> bool:
    following = list(takewhile(_is_value, tokens[at : at + 4]))
    digits = sum(len(re.findall(r"\d", token.text)) for token in following)
    return (len(following) >= min(4, len(headings)) or digits >= len(headings) - 2 > 2) and tokens[at].text[0] != "("


def _parted(
    values: list[Token], headings: list[tuple[str, Token]], lines: Sequence[Line], words: Vocabulary
) -> list[Token]:
    """Figures that a PDF has run together, as "433", apart again. Two digits may be one rating, such as 10."""
    core = sum(key in words.core for key, _ in headings)
    parted: list[Token] = []
    for at, token in enumerate(values):
        lacking = len(headings) - len(parted) - len(values[at:])
        key = headings[min(len(parted), len(headings) - 1)][0]
        never_so_high = r"\d{3}|[2-9]\d|1[1-9]" if key in words.core else r"\d{3}|[3-9]\d"
        if key in ("body", "strength") and len(values) >= core:
            never_so_high = r"\d{3}|[4-9]\d"
        before_essence = [key for key, _ in headings[len(parted) + 1 :]][:1] == ["essence"]
        attacks = sum(bool(re.match(r"\d+[LMSD]\b", later.text)) for later in values[at:])
        if before_essence and lacking + attacks > 0 and re.fullmatch(r"\S+ \(\S+\)[A-Z]?", token.text):
            parted += [token._replace(text=text) for text in token.text.split()]  # a critter's Essence: "(6)"
        elif lacking > 0 and re.match(never_so_high, token.text) and token.text in lines[token.line].text:
            parted += _figures_in(token, lines[token.line], lacking + 1)
        else:
            parted.append(token)
    return parted


def _paired(
    headings: list[tuple[str, Token]], values: list[Token], words: Vocabulary, doubts: list[str]
) -> dict[str, str]:
    """With fewer figures than headings, some cell is empty: each figure then goes to the heading above it."""
    chosen: Sequence[int] = range(len(values))
    sure = next((at for at, (key, _) in enumerate(headings) if key not in words.core), len(headings))
    if sure < len(values) < len(headings):
        if all(token.place is not None for token in (*values, *(token for _, token in headings))):
            drift = (values[sure - 1].place or 0) - (headings[sure - 1][1].place or 0) if sure else 0

            def distance(columns: Sequence[int]) -> float:
                pairs = zip(columns, values[sure:], strict=True)
                return sum(abs((headings[at][1].place or 0) + drift - (value.place or 0)) for at, value in pairs)

            ways = combinations(range(sure, len(headings)), len(values) - sure)
            chosen = [*range(sure), *min(ways, key=distance)]
        else:
            magic = [at for at, (key, _) in enumerate(headings) if key in ("magic", "resonance")]
            chosen = [at for at in range(len(headings)) if at not in magic[: len(headings) - len(values)]]
    if len(values) < len(headings):
        empty = [token.text for at, (_, token) in enumerate(headings) if at not in chosen[: len(values)]]
        doubts.append(f"The row has fewer figures than headings, so {' and '.join(empty)} is taken as empty.")
    return {headings[at][0]: value.text for at, value in zip(chosen, values, strict=False) if headings[at][0]}


def _further_rows(found: Attributes, tokens: Sequence[Token], at: int, lines: Sequence[Line], words: Vocabulary) -> int:
    """A second row of headings and figures; or only the figures, where copying has lost their headings."""
    while at < len(tokens):
        headings, after = _headings_from(tokens, at, words, list(found.printed))
        lacking = [key for key in words.sheet.attributes if key not in found.printed]
        if not headings and set(words.core) - set(found.printed):
            line = [token for token in tokens[at : at + _MOST_COLUMNS] if token.line == tokens[at].line]
            lacking = lacking if len(line) == len(lacking) else [key for key in lacking if key in words.core]
            if len(line) != len(lacking) or not all(map(_is_value, line)):
                break
            headings = list(zip(lacking, line, strict=True))
            named = ", ".join(words.sheet.attributes[key] for key in lacking)
            found.doubts.append(f"A row of figures has no headings, and is taken as {named}.")
        if len(headings) < 2 or after >= len(tokens) or not _is_value(tokens[after]):
            break
        row = _row(tokens, after, headings, lines, words)
        if row is None:
            break
        found.printed |= row[0].printed
        found.taken += [*row[0].taken, *(_span(token) for _, token in headings)]
        found.last, at = row[0].last, row[1]
    return at


@cache
def _label_pattern(labels: tuple[str, ...]) -> re.Pattern[str]:
    """A single letter counts only as a capital."""
    long = "|".join(sorted((re.escape(word) for word in labels if len(word) > 1), key=len, reverse=True))
    label = rf"(?i:{long})|[{''.join(word.upper() for word in labels if len(word) == 1) or '§'}]"
    value = rf"{_FIGURE}{_MORE_DICE}|[-–—?]+(?![\w+])|F(?:[+x×-]\d)?\b"
    before = rf"(?<![\w'’/-])(?P<label>{label})\.?(?:\s*[:=]\s*|\s*[-–]\s*(?=\d)|\s*\.{{2,}}\s*|\s*)(?P<value>{value})"
    return re.compile(rf"{before}|\[(?P<first>\d{{1,2}})[^\[\]]{{0,30}}\] (?P<after>{label})\b")


def _beside_labels(lines: Sequence[Line], skipped: set[int], words: Vocabulary) -> Iterator[Attributes]:
    pattern = _label_pattern(tuple(words.stat_words))
    found: Attributes | None = None
    for at, line in enumerate(lines):
        text = line.text
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        stacked = _word(text) in words.stat_words and bool(_TOKEN.fullmatch(following))
        for pair in () if at in skipped else pattern.finditer(f"{text} {following}" if stacked else text):
            label, value = pair["label"] or pair["after"], (pair["value"] or pair["first"]).rstrip(".:")
            is_core = words.stat_words[_word(label)].partition(" ")[0] in words.core
            key = words.keys_for([_word(label)], list(found.printed))[0] if found else ""
            again = is_core and not key
            if found and (at - found.last > _LINES_BETWEEN_LABELS or again or _is_stray(found, at, pair)):
                if again and at == found.last and len(found.printed) >= _LEAST_ATTRIBUTES:
                    continue
                yield found
                found = None
            if found is None and is_core:
                before = text[: pair.start()].rstrip()
                found = Attributes(at, at, {}, [], before.strip(" :-–(["), nested=before.endswith(("(", "[")))
                key = words.keys_for([_word(label)])[0]
            # Other stats count only where they follow on, and not from a later list such as "Spells: Armor 4".
            if found and key and (key in words.sheet.attributes or _follows(found, at, text[: pair.start()])):
                found.printed[key], found.last = value, at + stacked
                found.taken.append((at, pair.start(), pair.end()))
                if stacked:
                    found.taken.append((at + 1, 0, len(following)))
    if found:
        yield found


def _is_stray(found: Attributes, at: int, pair: re.Match[str]) -> bool:
    """One label alone on an earlier line, such as a gun's "C:6", is no part of a list that starts after a bracket."""
    return len(found.printed) < 3 and at > found.last and pair.string[: pair.start()].rstrip().endswith(("(", "["))


def _follows(found: Attributes, at: int, before: str) -> bool:
    line, _, end = found.taken[-1]
    if line == at:
        return not before[end:].strip(" ,;|/")
    return line == at - 1 and not before.strip()
