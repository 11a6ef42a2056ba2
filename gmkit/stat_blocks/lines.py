"""Lines of text with what is known of their look, and those of plain text and Markdown."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from unicodedata import normalize

from gmkit.files import unfenced

_BODY_SIZE = 10.0
_LONGEST_LINE = 5000
_WRAPPED_LENGTHS = range(30, 140)
_NEARBY_LINES = 6
_TYPOGRAPHY = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "−": "-", "‑": "-", "‐": "-"})
_BULLET = re.compile(r"^(\s*)(?:>\s*)*(?:[-*+•▪◦·]\s+(?=[^\d\s-]|\d+ ?x? [A-Za-z])|[•▪◦])?")
_MARKUP_ONLY = re.compile(r"\s*(?:```.*|[-=_*|:+<> ]{3,}|(?:</?[a-z][^>]*>\s*)+)")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<![\w*])\*(?=\w)|</?(?:b|i|em|strong|br|summary)/?>")
_TABBED_LABEL = re.compile(r"^([A-Za-z ]+)\t(?=[^\t]+$)")
"""The tab after it must leave more than a single space."""
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FORUM_BOLD = re.compile(r"(?i)\[/?b\]|'''")
_FORUM_TAG = re.compile(r"(?i)\[/?(?:i|u|code|quote|spoiler|size|color|font|center|list|\*)(?:=[^\]]*)?\]")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()\s]*[./#][^()\s]*[a-z/]\)")
_OTHER_HEADING = re.compile(r"\s*(?:={2,6} *(\w.*?) *={2,6}|> *\[![\w-]+\][+-]? +(.+))")
"""A wiki's or Chummer's "== Skills ==", and the title of a call-out box."""
_LABELLED_LIST = re.compile(r"[\s*_>-]*[A-Za-z ]+[*_]*:[*_ ]+[^\W\d]")
"""As in "Weapons: Katana | Knife | Club", which is no row of a table."""
_COLUMN_LABEL = re.compile(r"(?:^|(?<=   ))[A-Z][A-Za-z ]{2,20}:(?=   |\s*$)")


@dataclass(frozen=True)
class Line:
    text: str
    page: int = 0
    """0 in text that has no pages."""
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom on the page, in points."""
    places: tuple[float, ...] = ()
    """How far across each character stands, where columns are lined up."""
    bold: int = 0
    """How many characters at its start are bold."""
    size: float = _BODY_SIZE
    apart: bool = False
    """It follows a gap, or is indented as a paragraph's first line is."""
    wraps: bool = False
    """It is so full that the next line's first word could not have followed."""
    cells: tuple[str, ...] = ()
    """Its cells, in a Markdown table."""

    @property
    def all_bold(self) -> bool:
        return self.bold >= len(self.text.rstrip(" :."))

    def with_text(self, text: str) -> "Line":
        return replace(self, text=text, places=(), cells=(), bold=0)


def lines_of_text(text: str) -> list[Line]:
    lines: list[Line] = []
    apart = True
    text = _TERMINAL_COLOUR.sub("", normalize("NFC", unfenced(text))).translate(_TYPOGRAPHY)
    rows = [row[:_LONGEST_LINE].rstrip() for row in text.splitlines()]
    for row in _unstacked([_as_markdown(row) for row in rows]):
        if _MARKUP_ONLY.fullmatch(row) and row.strip() != "---" and row.strip(" -|"):
            continue
        if not row.strip(" -|>"):
            apart = apart or "|" not in row
            continue
        line = _line(row)
        if line.text:
            lines.append(replace(line, apart=apart))
        apart = False
    return [replace(line, wraps=_wraps(lines, at)) for at, line in enumerate(lines)]


def _as_markdown(row: str) -> str:
    """The markup of forums, wikis and note-taking programs. Of a link, only its text is left."""
    if heading := _OTHER_HEADING.fullmatch(row):
        row = f"## {heading[1] or heading[2]}"
    row = _FORUM_TAG.sub("", _FORUM_BOLD.sub("**", row))
    return _LINK.sub(lambda link: link[1] or link[2] or "", row)


def _line(row: str) -> Line:
    if heading := re.match(r"\s*(#{1,6})\s+(.*?)[\s#]*$", row):
        text = _EMPHASIS.sub("", heading[2])
        return Line(text, bold=len(text), size=_BODY_SIZE + 8 - len(heading[1]))
    if row.count("|") >= 2 and not _LABELLED_LIST.match(row):
        cells = tuple(cell.strip() for cell in _EMPHASIS.sub("", row).strip().strip("|").split("|"))
        last = max((at for at, cell in enumerate(cells) if cell), default=0)
        first = next((at for at, cell in enumerate(cells) if cell), 0)
        return Line("  ".join(cell or "-" for cell in cells[first : last + 1]), cells=cells)
    row = _BULLET.sub(r"\1", re.sub("[▶►▸]", " ", row))
    strong = re.match(r"\s*(?:\*\*|__)(.+?)(?:\*\*|__)", row)
    row = _TABBED_LABEL.sub(r"\1 \t", _EMPHASIS.sub("", row)).expandtabs()
    text, indent = row.strip(), len(row) - len(row.lstrip())
    places = tuple(map(float, range(indent, indent + len(text)))) if "  " in text else ()
    return Line(text, places=places, bold=len(strong[1]) if strong else 0)


def _wraps(lines: list[Line], at: int) -> bool:
    """Text copied from a page keeps the page's line ends, so its full lines are all about as long."""
    line = lines[at]
    if at + 1 == len(lines) or lines[at + 1].apart or line.cells or len(line.text) not in _WRAPPED_LENGTHS:
        return False
    widest = max(len(near.text) for near in lines[max(0, at - _NEARBY_LINES) : at + _NEARBY_LINES])
    return len(line.text) + 1 + len(lines[at + 1].text.split()[0]) > 0.9 * widest


def _unstacked(rows: list[str]) -> list[str]:
    """Sections typed side by side, as "Armor:      Weapons:" and all below them, one after the other."""
    found: list[str] = []
    at = 0
    while at < len(rows):
        starts = [label.start() for label in _COLUMN_LABEL.finditer(rows[at])]
        if len(starts) < 2 or _COLUMN_LABEL.sub("", rows[at]).strip():
            found.append(rows[at])
            at += 1
            continue
        end = next((below for below in range(at, len(rows)) if not rows[below].strip()), len(rows))
        for left, right in pairwise([0, *starts[1:], _LONGEST_LINE]):
            found += [row[left:right].rstrip() for row in rows[at:end] if row[left:right].strip()]
        at = end
    return found
