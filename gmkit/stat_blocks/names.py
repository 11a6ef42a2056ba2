"""Finds a stat block's name above its attributes, and where the block ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.stat_blocks.attributes import Attributes
from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.sections import label_of
from gmkit.stat_blocks.wording import is_prose, without_brackets

LONGEST_NAME = 80
_FARTHEST = 70
"""How many lines of description may stand between a name and its attributes."""
_LONGEST_BLOCK = 160
_LARGER = 1.08
_LIKELY_NAME, _CLEAR_NAME = 2.4, 2.6
"""Scores. Below the first a name is called a guess. From the second it is not given up for a section's heading."""
_SMALL_WORDS_TEXT = "the of a an and or in on at with de la von van aka a.k.a. x w/ &"
_SMALL_WORDS = frozenset(_SMALL_WORDS_TEXT.split())
_DESCRIBES = re.compile(r"\b(?:fe)?male\b|\b(?:connection|professional|loyalty|threat) rating|^\(.*\)$", re.IGNORECASE)
ONLY_A_KIND = re.compile(r"(?:human|elf|elven|dwarf|or[kc]|troll)s?", re.IGNORECASE)
_RUNNING_HEAD = re.compile(r"(?i).*\bpage \d+|(?:\S+ ){4,}(?<!and )(?<!& )\d{1,3}")
_NAME_LABEL = re.compile(r"(?i)(?:(?:street |real |character )?name|handle|alias)\s*:\s*\S")
_NO_NAME = re.compile(
    r"(?:cast of \w+|the cast.*|(?:game |npc )?(?:statistics|stats|information|info)|attributes?\b.*|npcs?|"
    r"(?:physical|mental|special)(?: attributes)?|skills?\b.*|personal data):?",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    line: int
    name: str
    sure: bool = True


def heading_of(lines: Sequence[Line], found: Attributes, floor: int, body_size: float) -> Heading | None:
    """The line, from `floor` on, that looks most like the name of these attributes."""
    if found.label and not _NO_NAME.fullmatch(found.label) and not ONLY_A_KIND.fullmatch(found.label):
        name = _tidy(found.label)
        if _is_titled(name):
            return Heading(found.first, name)
    best: tuple[float, Heading] | None = None
    passed = 0
    for at in range(found.first - 1, max(floor, found.first - _FARTHEST) - 1, -1):
        line = lines[at]
        if _NAME_LABEL.match(line.text):
            while at > floor and _NAME_LABEL.match(lines[at - 1].text):
                at -= 1
            return Heading(at, _tidy(lines[at].text.partition(":")[2]))
        name, score = _as_name(lines, at, body_size)
        if name and best and best[0] >= _CLEAR_NAME and _opens_section(lines[at : best[1].line], body_size):
            break
        if name:
            score += 2.5 * (passed == 0) - 0.02 * (found.first - at)
            if best is None or score > best[0]:
                best = score, Heading(at, name, score >= _LIKELY_NAME)
            if stands_out(line, body_size) and not _describes(name):
                break
        passed += not (_describes(line.text) or label_of(line) or _NO_NAME.fullmatch(line.text))
    return _with_line_above(lines, best[1], floor) if best else None


def _opens_section(lines: Sequence[Line], body_size: float) -> bool:
    """Large type with text of its own under it. Names need not be bold, so a nearer plain one goes before it."""
    return lines[0].size > _LARGER * body_size and any(is_prose(line.text) for line in lines[1:])


def _with_line_above(lines: Sequence[Line], heading: Heading, floor: int) -> Heading:
    """A contact may be printed as its name, its trade and "Human Female", on three lines. The trade is not its name."""
    if heading.line <= floor or not _describes(lines[heading.line + 1].text) or re.search(r"\d", heading.name):
        return heading
    upper, lower = lines[heading.line - 1], lines[heading.line]
    alike = (upper.size, upper.all_bold, upper.text.isupper()) == (lower.size, lower.all_bold, lower.text.isupper())
    is_title = _is_titled(upper.text) and not re.search(r"[\d:;,.!?]", upper.text) and not upper.wraps
    is_a_name = not (label_of(upper) or upper.cells or _NO_NAME.fullmatch(upper.text) or _describes(upper.text))
    if alike and is_title and is_a_name and upper.apart and not lower.apart and heading.name == lower.text:
        return Heading(heading.line - 1, _tidy(f"{upper.text}, {lower.text}"), heading.sure)
    return heading


def stands_out(line: Line, body_size: float) -> bool:
    return line.all_bold or line.size > _LARGER * body_size


def _describes(text: str) -> bool:
    """ "Troll Male; Connection Rating 2" tells of the name above it, but "Bob (Troll Male)" is a name."""
    head = re.split(r"(?<=\w) ?[(,:–—]| - ", text)[0]
    return bool(_DESCRIBES.search(head) or ONLY_A_KIND.fullmatch(head))


def _as_name(lines: Sequence[Line], at: int, body_size: float) -> tuple[str, float]:
    """The name that a line offers, and how much it looks like one."""
    line, above = lines[at], lines[at - 1] if at else None
    if label_of(line) or _NO_NAME.fullmatch(line.text) or line.cells or not re.search(r"[^\W\d_]{2}", line.text):
        return "", 0
    if not line.page and _RUNNING_HEAD.fullmatch(line.text):  # a PDF has lost its own already
        return "", 0
    begins = above is None or line.apart or not above.wraps or above.text.endswith((".", "”", '"', "!", "?"))
    if stands_out(line, body_size) and len(line.text.split()) <= 14 and not _is_sentence(line.text):
        name, score = line.text, 5.0 if _is_titled(line.text) else 2.0
        if above and above.wraps and not line.apart and stands_out(above, body_size) and above.size == line.size:
            name = f"{above.text} {name}"
    elif line.bold > 2 and begins and not re.match(r"[^:]*:\s*\d", line.text):
        name, score = line.text[: line.bold], 2.5
    elif _is_titled(line.text) and not re.search(r"[,;.’]$|:\s*\S|\[|, .*, ", line.text):
        follows, name_is_label = lines[at + 1].text, line.text.endswith(":")
        name, score = (
            line.text,
            begins + line.apart + is_prose(follows) + line.text.isupper() - name_is_label - line.wraps,
        )
    elif (lead := re.match(r"(.{3,40}?)(?::| [-–—]|,| \()", line.text)) and line.apart and _is_titled(lead[1]):
        name, score = lead[1], 0.0
    else:
        return "", 0
    return _tidy(name), score - 6 * _describes(name)


def _is_sentence(text: str) -> bool:
    return is_prose(text) and text.endswith(".")


def _is_titled(text: str) -> bool:
    words = [word.lstrip("“\"'‘#") for word in without_brackets(text).split() if word.lower() not in _SMALL_WORDS]
    words = [word for word in words if word[:1].isalpha()]
    if not 0 < len(words) <= 7 or not words[0][0].isupper():
        return False
    return len(words) <= 3 or sum(word[0].isupper() for word in words) >= 0.6 * len(words)


def _tidy(name: str) -> str:
    name = re.sub(
        r"(?i)^(?:(?:stats|statistics) for |npc: |\d\d?[.)] )|(?:['’]s?)? (?:stats|statistics):?$", "", name.strip()
    )
    name = re.sub(r"(?i)[ ,;]*\(?(?:professional|connection) rating.*", "", name) or name
    name += ")" * (name.count("(") - name.count(")"))
    return " ".join(name.split()).strip(" :,-–—")[:LONGEST_NAME]


def may_be_heading(line: Line) -> bool:
    """Plain text has no bold, so a short title that begins a paragraph counts too."""
    is_plain_title = line.apart and _is_titled(line.text) and not re.search(r"[:;,.]", line.text) and not line.cells
    return (line.all_bold or is_plain_title) and not (label_of(line) or line.wraps or len(line.text) > LONGEST_NAME)


def _next_without_attributes(lines: Sequence[Line], start: int, limit: int) -> int:
    """A second list of skills under the same label, after a heading, is someone else's."""
    labels: set[str] = set()
    heading = None
    for at in range(start, limit):
        kind, length = label_of(lines[at]) or ("", 0)
        if kind == "skills" and length:
            label = lines[at].text[:length].lower().removeprefix("active ")
            if label in labels and heading:
                return heading
            labels.add(label)
            heading = None
        elif may_be_heading(lines[at]) and lines[at].apart:
            heading = at
    return limit


def end_of(lines: Sequence[Line], found: Attributes, heading: Heading | None, limit: int, body_size: float) -> int:
    """The first line past the block: a heading as grand as its own name, someone else's, or else `limit`."""
    own_size = lines[heading.line].size if heading else body_size
    if heading and _NAME_LABEL.match(lines[heading.line].text):  # any headings under "Name:" are its own parts
        parts = [line.size for line in lines[heading.line : found.first] if line.size > _LARGER * body_size]
        own_size = _LARGER * max(parts) if parts else own_size
    limit = min(limit, found.last + _LONGEST_BLOCK)
    limit = _next_without_attributes(lines, found.last + 1, limit)
    in_prose = False
    for at in range(found.last + 1, limit):
        line = lines[at]
        in_prose = not label_of(line) and (in_prose or is_prose(line.text))
        is_heading = stands_out(line, body_size) and line.size >= own_size - 0.1 and not label_of(line)
        in_a_list = line.size <= _LARGER * body_size and (not (line.apart or in_prose) or line.text.endswith(":"))
        if is_heading and not in_a_list and not line.cells and _is_titled(line.text):
            return at
    return limit
