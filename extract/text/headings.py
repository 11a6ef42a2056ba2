"""Which lines of a typed text are headings: those that it marks, and those that only look like one."""

import re
from collections import Counter

from gmkit.extract.found import Found
from gmkit.extract.page.wording import BULLETS, ends_open, is_footnote, is_sentence, starts_item
from gmkit.extract.steps import step_number
from gmkit.extract.text.spaced import is_rule

Block = Found | str
LIST_MARK = re.compile(rf"[-*+{BULLETS}]\s+")
LONGEST_WRAPPED_LINE = 130
_MARKED = re.compile(r"#{1,6}\s*([^#\s].*?)[\s#]*|(?:\*\*|__)([^*_]+)(?:\*\*|__):?|={2,}\s*([^=]+?)\s*={2,}")
_FIELD = re.compile(r"=|: .*[,\d]|:.*:")
"""A label and its values: "Techniques: Block, Strike"."""
_LONGEST_UNDERLINED = 80
_LOOK_AHEAD = 4
# In words.
_LONGEST_HEADING = 7
_LONGEST_SUBTITLE = 5


def headings_of(blocks: list[Block]) -> dict[int, str]:
    """By their places among the lines and tables."""
    times = Counter(block.strip() for block in blocks if isinstance(block, str))
    labels = Counter(line.partition(": ")[0] for line in times.elements() if ": " in line)
    headings: dict[int, str] = {}
    for at, block in enumerate(blocks):
        line = block.strip() if isinstance(block, str) else ""
        after = blocks[at + 1 : at + 1 + _LOOK_AHEAD]
        if marked := _MARKED.fullmatch(line):
            headings[at] = marked[1] or marked[2] or marked[3]
        elif at - 1 in headings and times[line] > 1:
            continue  # a line that comes again under other headings says something about each
        elif ": " in line and labels[line.partition(": ")[0]] > 1 and not step_number(line):
            continue  # and so does a label that comes again with other values
        elif line and _is_heading(line, blocks[at - 1] if at else "", after, at - 1 in headings):
            headings[at] = line.rstrip(":")
    return headings


def _is_heading(line: str, before: Block, after: list[Block], under_heading: bool) -> bool:
    following = [block if isinstance(block, Found) else block.strip() for block in after]
    following = [block for block in following if block]
    if not following or is_rule(line) or is_footnote(line) or LIST_MARK.match(line):
        return False
    if isinstance(after[0], str) and is_rule(after[0]) and len(line) < _LONGEST_UNDERLINED:
        return True
    if is_sentence(line) or step_number(line) or starts_item(line) or line[-1] in ".,;" or line[0].islower():
        return False
    alone = isinstance(before, Found) or not before.strip() or is_rule(before)
    if isinstance(following[0], Found) or step_number(following[0]) == 1:
        return alone or line.isupper() or _is_in_title_case(line)
    if len(line.split()) > _LONGEST_HEADING or ends_open(line) or _FIELD.search(line) or _runs_on(after):
        return False
    if alone:
        return True
    ended = isinstance(before, str) and (under_heading or _ends_paragraph(before))
    return ended and _is_in_title_case(line) and any(isinstance(b, Found) or is_sentence(b) for b in following)


def _is_in_title_case(line: str) -> bool:
    return line[0].isupper() and all(not word[0].islower() for word in line.split() if len(word) > 3)


def _ends_paragraph(line: str) -> bool:
    short = len(line.split()) < _LONGEST_SUBTITLE and not ends_open(line)
    return line.rstrip().endswith((".", "!", "?", '"', "”", ")")) or short or len(line) > LONGEST_WRAPPED_LINE


def _runs_on(after: list[Block]) -> bool:
    """Whether the next line goes on with a sentence, and is not a subtitle in lower case."""
    line, later = (block if isinstance(block, str) else "" for block in [*after, ""][:2])
    subtitle = len(line.split()) <= _LONGEST_SUBTITLE and not line.endswith(".") and later[:1].isupper()
    return line[:1].islower() and not subtitle
