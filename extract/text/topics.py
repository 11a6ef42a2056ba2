"""Divides a long text that has no headings where its subject changes, and names each part by its own words.

The parts are those that make their words most likely, after Utiyama and Isahara, "A Statistical Model for
Domain-Independent Text Segmentation" (2001).
"""

import re
from collections import Counter
from itertools import pairwise
from math import log

from gmkit.extract.found import Doubt, Found

_LONGEST_NOTE = 8_000
"""In characters: about two pages."""
_MOST_PARAGRAPHS_IN_A_PART = 20
_MOST_PARAGRAPHS = 2_000
"""A longer text is left whole, since dividing it would take many seconds."""
_COST_OF_PART = 0.5
_COST_OF_LEANING = 40
"""How many times more it costs to make a part of one paragraph, or start it with one that leans on the one before."""
_STEM_LETTERS = 5
_WORDS_IN_A_TITLE = 3
_WORD = re.compile(r"[^\W\d_]{3,}")
_GOES_ON = re.compile(
    r"[•a-z]|(?:Again|Also|And|As (?:a|another|such)|Basically|Because|But|Consider|Essentially|Finally|Hence"
    r"|For (?:example|instance)|However|If|Keep|Next|Note|Now|Once|Please|Second|Similarly|So"
    r"|That|Then|These|Third|This|Thus|Which)\b"
)
"""How a paragraph starts that leans on the one before."""
_PLAIN_WORDS = frozenset(
    """about after all also and any are because been before being both but can could does doesn don each even
    for from get gets had has have her him his how however into its just like may more most much must not now one only
    other our out over she should since some such than that the their them then there these they this those through two
    use used using very was way were what when where whether which while who will with would you your""".split()  # noqa: SIM905
)
_DOUBT = Doubt("The text has no headings here. It was divided by subject, and each part named by its own words.")


def by_topic(note: Found) -> list[Found]:
    """The note itself, unless it is too long to look anything up in."""
    if note.kind != "note" or sum(map(len, note.notes)) <= _LONGEST_NOTE or len(note.notes) > _MOST_PARAGRAPHS:
        return [note]
    words = [[word for word in _WORD.findall(text.lower()) if word not in _PLAIN_WORDS] for text in note.notes]
    spans = list(pairwise(_boundaries(note.notes, words)))
    if len(spans) == 1:
        return [note]
    common = set(_WORD.findall(" ".join(note.notes)))  # a name, which is never in lower case, makes a poor title
    titles = _titles([[word for own in words[start:end] for word in own if word in common] for start, end in spans])
    parts = [Found(title, notes=note.notes[a:b], doubts=(_DOUBT,)) for title, (a, b) in zip(titles, spans, strict=True)]
    if note.title:
        parts[0] = parts[0]._replace(title=note.title, doubts=())
    return parts


def _boundaries(paragraphs: tuple[str, ...], words: list[list[str]]) -> list[int]:
    """The places of the paragraphs that start a part, and the end."""
    stems = [Counter(word[:_STEM_LETTERS] for word in own) for own in words]
    vocabulary = len({stem for own in stems for stem in own}) + 1
    cost_of_part = _COST_OF_PART * log(sum(map(len, words)) + 1)
    best: list[tuple[float, int]] = [(0, 0)]
    for end in range(1, len(paragraphs) + 1):
        counts: Counter[str] = Counter()
        total, gain = 0, 0.0
        options = []
        for start in reversed(range(max(0, end - _MOST_PARAGRAPHS_IN_A_PART), end)):
            for stem, more in stems[start].items():
                had = counts[stem]
                gain += (had + more) * log(had + more + 1) - had * log(had + 1)
                counts[stem] += more
                total += more
            poor = end - start == 1 or _GOES_ON.match(paragraphs[start])
            starting = cost_of_part * (_COST_OF_LEANING if poor else 1)
            options.append((best[start][0] + starting + total * log(total + vocabulary) - gain, start))
        best.append(min(options))
    places = [len(paragraphs)]
    while places[-1]:
        places.append(best[places[-1]][1])
    return places[::-1]


def _titles(parts: list[list[str]]) -> list[str]:
    """The words that each part uses most, and the others least."""
    counts = [Counter(word[:_STEM_LETTERS] for word in part) for part in parts]
    everywhere = sum(counts, Counter())
    titles = []
    for part, own in zip(parts, counts, strict=True):
        spellings = {word[:_STEM_LETTERS]: word for word, _ in reversed(Counter(part).most_common())}
        weights = Counter({stem: count * count * 1000 // everywhere[stem] for stem, count in own.items()})
        titles.append(", ".join(spellings[stem] for stem, _ in weights.most_common(_WORDS_IN_A_TITLE)).capitalize())
    return titles
