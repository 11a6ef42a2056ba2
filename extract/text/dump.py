"""Text copied out of a PDF screen, with columns interleaved and cells lost. Only what is certain becomes data."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from gmkit.extract.found import Doubt, Found
from gmkit.extract.page.wording import ends_open, joined
from gmkit.extract.steps import step_number, without_number
from gmkit.extract.text import repair
from gmkit.extract.text.bands import band_table

WARNING = (
    "This text was copied from a PDF: cells were lost, and its columns are mixed. gmkit kept the headings, the "
    "procedures and the rows that are certain, and filled in nothing. Read the PDF itself to get whole tables."
)
_IN_PART = Doubt("Only these pairs are certain. Other rows are missing, and some may belong to a neighbouring table.")
_MODIFIER = r"[+\-–−]\d{1,2}\*{0,2}"
_PAIR = re.compile(rf"([A-Z][^\d=+]*[a-z)]) ({_MODIFIER})")
_SITUATION = re.compile(r"[A-Z][a-z/]+,? [a-z][a-z/() -]*[a-z)]")
_LETTERED = re.compile(r"([A-H])[.)] ")
_NEAR = 16
"""Headings this few lines apart stood side by side, so that the lines after them may belong to either."""


def is_dump(text: str) -> bool:
    lines = [line.strip() for line in text[:200_000].split("\n") if line.strip()]
    if not lines or sum(bool(re.search(r"\t|\S {2,}\S|\||^#", line)) for line in lines) > 0.1 * len(lines):
        return False
    in_pieces = sum(not any(map(str.isalpha, line)) and line[-1].isdigit() for line in lines) >= max(4, len(lines) / 10)
    odd = [line for line in lines if re.search("[a-z][A-Z]", line)]
    scrambled = sum(map(repair.is_scrambled, odd)) >= max(1, len(lines) / 100)
    return in_pieces or scrambled or repair.lost_ligatures(text)


@dataclass
class _Procedure:
    title: str
    at: int
    worded: bool
    """Numbered "Step 1", not "1."."""
    steps: list[list[str]] = field(default_factory=list)
    letter: str = ""
    """That of the last lettered item in its last step."""
    latest: int = 0


def read(text: str) -> tuple[list[Found], str]:
    """What is certain in it, and the text with its words mended."""
    raw = _rejoined([" ".join(line.split()) for line in text.split("\n") if line.strip()])
    mend = repair.with_ligatures if repair.lost_ligatures(text) else str
    headings = {at: mend(title) for at, title in _headings(raw).items()}
    lines = [mend(repair.with_spaces(mend(line))) for line in raw]
    procedures, taken = _procedures(lines, headings)
    found = {p.at: [Found(p.title, steps=tuple(map(_step_text, p.steps)))] for p in procedures}
    second_lines = {at + 1 for at, title in headings.items() if len(title.split()) > len(raw[at].split())}
    taken |= second_lines
    shared: list[str] = []
    for start, end in reversed(list(pairwise([*sorted({0, *headings}), len(lines)]))):
        own = ["" if at in taken else lines[at] for at in range(start + (start in headings), end)]
        near = [title for at, title in headings.items() if start - _NEAR <= at <= start][-2:]
        tables = _tables(own, near)
        words = [line for line in own if len(re.findall("[A-Za-z]", line)) > 2]
        shared = list(dict.fromkeys(words or shared))
        if start not in found and shared:
            found[start] = [Found(headings.get(start, ""), notes=("Words near it: " + "; ".join(shared),))]
        found.setdefault(start, []).extend(tables)
    mended = [headings.get(at, line) for at, line in enumerate(lines) if at not in second_lines]
    return [item for at in sorted(found) for item in found[at]], "\n".join(mended)


def _tables(lines: list[str], near: list[str]) -> list[Found]:
    """`near` are the headings that the lines may stand under. The lines of a table of bands are blanked."""
    tables = []
    bands, taken = band_table(lines)
    if bands:
        title = next((title for title in near if "range" in title.lower()), " / ".join(near))
        tables.append(bands._replace(title=title))
        near = [other for other in near if other != title] or near
        for at in taken:
            lines[at] = ""
    if pairs := _pairs(lines):
        tables.append(Found(f"{' / '.join(near)} (in part)" if near else "", rows=pairs, doubts=(_IN_PART,)))
    return tables


def _rejoined(lines: list[str]) -> list[str]:
    whole: list[str] = []
    for line in lines:
        if whole and re.search("[a-z]{2}-$", whole[-1]) and line[0].islower():
            whole[-1] = joined((whole[-1], line))
        else:
            whole.append(line)
    return whole


def _headings(lines: list[str]) -> dict[int, str]:
    """Lines in scrambled or full capitals, and those that end as several of them do."""
    short = {at: line for at, line in enumerate(lines) if not re.search(r"[\d:.,+=]", line) and len(line) < 60}
    sure = {at for at, line in short.items() if repair.is_scrambled(line) or (line.isupper() and len(line) > 7)}
    endings = Counter(lines[at].split()[-1].lower() for at in sure)
    for at, line in short.items():
        first, *rest = line.lower().split()
        beside = at - 1 in sure and rest[-1:] == lines[at - 1].lower().split()[-1:]
        if rest and (beside or endings[rest[-1]] >= 3) and first != "see" and line[0].isupper():
            sure.add(at)
    sure |= {at - 1 for at, line in enumerate(lines) if step_number(line) == 1 and at - 1 in short and not sure}
    headings = {}
    for at in sorted(sure):
        if at - 1 in headings and " " not in lines[at]:
            headings[at - 1] = repair.as_title(f"{lines[at - 1]} {lines[at]}")
        else:
            headings[at] = repair.as_title(lines[at])
    return headings


def _procedures(lines: list[str], headings: dict[int, str]) -> tuple[list[_Procedure], set[int]]:
    """Several may be under way at once. A step goes to the latest one that waits for its number."""
    procedures: list[_Procedure] = []
    taken: set[int] = set()
    unused: list[int] = []
    current: list[str] | None = None
    for at, line in enumerate(lines):
        number, letter, worded = step_number(line), _LETTERED.match(line), line.lower().startswith("step")
        if at in headings:
            unused = [*unused, at] if at - 1 in headings else [at]
        if number == 1:
            start = unused.pop(0) if unused else at
            procedures.append(_Procedure(headings.get(start, ""), start, worded))
        recent = sorted(procedures[-5:], key=lambda procedure: -procedure.latest)
        if number and (owner := next((p for p in recent if len(p.steps) == number - 1 and p.worded == worded), None)):
            current, owner.letter, owner.latest = [without_number(line)], "@", at
            owner.steps.append(current)
        elif letter and (owner := next((p for p in recent if p.letter == chr(ord(letter[1]) - 1)), None)):
            current, owner.letter = owner.steps[-1], letter[1]
            current.append(line)
        elif current and at not in headings and _goes_on(current[-1], line, lines[at + 1 : at + 2]):
            current.append(line)
        else:
            current = None
        if current:
            taken.add(at)
    return [procedure for procedure in procedures if len(procedure.steps) > 1], taken


def _goes_on(before: str, line: str, after: list[str]) -> bool:
    words = line.split()
    unfinished = not before.endswith(".") and len(before.split()) > 4
    lower = sum(word.islower() for word in words)
    if len(words) > 4 and ("=" in words or lower >= (1 if unfinished else 0.4 * len(words))):
        return True
    if ends_open(before) or (line[0] == "(" and line.endswith(".")):
        return True
    return unfinished and (line[0].islower() or line[0] == "(" or any(map(step_number, after)))


def _step_text(lines: list[str]) -> str:
    head, *rest = lines
    is_heading = rest and len(head.split()) <= 10 and not head.endswith(".") and len(rest[0].split()) > 4
    text = joined([f"{head}:" if is_heading and rest[0][0].isupper() else head, *rest])
    return text[:1].upper() + text[1:]


def _pairs(lines: list[str]) -> tuple[tuple[str, str], ...]:
    """A modifier on its situation's own line; or, where a list of them shows the pattern, alone on the next."""
    on_one_line = {at: (found[1], found[2]) for at, line in enumerate(lines) if (found := _PAIR.fullmatch(line))}
    on_two = {
        at: (line, value)
        for at, (line, value, after) in enumerate(zip(lines, lines[1:], [*lines[2:], ""], strict=False))
        if _SITUATION.fullmatch(line) and re.fullmatch(_MODIFIER, value) and not re.fullmatch(_MODIFIER, after)
    }
    pairs = on_one_line | (on_two if len(on_one_line) + len(on_two) >= 3 else {})
    return tuple(pairs[at] for at in sorted(pairs))
