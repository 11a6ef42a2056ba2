"""What the shape of a text says about its part on the page, in any language."""

import re
from collections.abc import Iterable

BULLETS = "•●▪■◦○‣⁃∙·➢➤►▶▸◆◇❖♦□❑➔➜➣✦✧⦿◉☞☛★"
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
FEWEST_STATS = 4
NUMBERED = re.compile(r"(?:step\s*(\d{1,2})\s*[.):]?|\(?(\d{1,2})[.)])(?:\s+|$)", re.I)
_MARKER = re.compile(rf"[{BULLETS}]|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,4}})[.)]")
_FOOTNOTE = re.compile(r"[*†‡§⁰¹²³⁴⁵⁶⁷⁸⁹]+\s*\S|Notes?:")
_FIGURE = re.compile(r"[(<>≤≥±+\-−–—x×*$¥€£~ ]*(?:[dDW]?\d|[½¼¾]|$)")
_PAGE = re.compile(r"\(?(?:[\w&]{1,8}[,. ]+)?(?:pp?|pg|page|s|[A-Z][A-Za-z0-9]{1,4})[. ]+\d[\d,\-– ]*\)?")
_STAT = re.compile(r"[-+−–]?[dD]?\d[\d.,/+\-–]*(?:[dD]\d+(?:[-+]\d+)?|[A-Za-z%\"”*+]{1,2})?(?:\(\S+\))?|[-–—*]")
_STAT_HEAD = re.compile(r"[A-ZÄÖÜ][A-Za-zÄÖÜäöü]{0,3}\.?|[A-Z]{5}")
_OPEN_END = re.compile(r"(?:[,;/&=(]| \+|\w-|\b(?:a|an|and|at|by|for|from|if|in|is|of|on|or|per|the|to|vs\.?|with))$")


def is_marker(text: str) -> bool:
    """A bullet or an item's number, alone."""
    return bool(_MARKER.fullmatch(text))


def starts_item(text: str) -> bool:
    first, _, rest = text.partition(" ")
    return bool(rest) and (is_marker(first) or text[0] in BULLETS)


def is_footnote(text: str) -> bool:
    return bool(_FOOTNOTE.match(text))


def is_figure(text: str) -> bool:
    return bool(text) and bool(_FIGURE.match(text))


def is_stat(text: str) -> bool:
    """One figure of a stat line: "4", "5(7)", "3+", "2D6" or a dash."""
    return bool(_STAT.fullmatch(text))


def is_stat_head(text: str) -> bool:
    return bool(_STAT_HEAD.fullmatch(text))


def starts_low(text: str) -> bool:
    """In lower case, as the rest of a sentence does. "d6" and "x2" are figures."""
    return text[:1].islower() and not is_figure(text)


def is_page_reference(text: str) -> bool:
    return bool(_PAGE.fullmatch(text))


def ends_open(text: str) -> bool:
    """Whether more must follow."""
    return bool(_OPEN_END.search(text)) or text.count("(") > text.count(")")


def is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > 9 or (len(words) > 3 and text.rstrip(")")[-1:] in ".!")


def joined(lines: Iterable[str]) -> str:
    """Wrapped lines as one. A word broken at a line's end is made whole."""
    text = ""
    for line in lines:
        if re.search(r"[^\W\d]{2}-$", text) and line[:1].islower():
            text = (text if _is_compound(text, line) else text[:-1]) + line
        elif re.search(r"\w[-/–]$", text):
            text += line
        else:
            text = f"{text} {line}" if text and line else text or line
    return text


def _is_compound(before: str, after: str) -> bool:
    head, tail = before.rsplit(maxsplit=1)[-1][:-1].lower(), after.split(maxsplit=1)[0]
    return "-" in head or "-" in tail.rstrip("-") or head in _FIRST_PARTS


_FIRST_PARTS = frozenset(
    {
        "non",
        "off",
        "semi",
        "self",
        "half",
        "full",
        "one",
        "two",
        "three",
        "low",
        "high",
        "long",
        "short",
        "hold",
        "well",
    }
)
