"""Text that someone typed or pasted: Markdown, tables drawn with bars, and columns of tabs or spaces."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from gmkit.extract.found import Found
from gmkit.extract.page.wording import ends_open, is_footnote, joined, starts_item
from gmkit.extract.steps import headed_text, step_number
from gmkit.extract.text.cells import table_of
from gmkit.extract.text.headings import LIST_MARK, LONGEST_WRAPPED_LINE, Block, headings_of
from gmkit.extract.text.spaced import is_rule, spaced_blocks
from gmkit.extract.text.topics import by_topic

_BAR = re.compile(r"(?<!\\)[|│┃║]")
_LONG_STROKE = re.compile(r"[-=_]{3}|[+─━═]")
_UNDER_HEADER = re.compile(r"^[ \t>]*\|? *:?-+:? *(\| *:?-+:? *)+\|?[ \t]*$", re.M)
_RUN_IN_HEADING = re.compile(r"([a-z]{2}\.|\)\.)((?:[A-Z][a-z]+ ){0,3}[A-Z][a-z]+)$", re.M)
"""A copy from a web page can lose the break before a heading: "... (p. 130).Fumble Insurance"."""
_EPIGRAPH = re.compile(r"[\"“][^\"”]+[\"”]\s*[-–—~] ?[^.\n]{2,40}")
# In characters.
_LONGEST_TABLE_NOTES = 500
_SHORTEST_WRAPPED_LINE = 40
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1"),
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1"),
        (r"<br\s*/?>", " "),
        (r"</?(?:b|i|u|em|strong|sup|sub|span|small|code)>", ""),
        (r"(?<![\w\\*])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,300}?)(?<=[^\s\\*])\1(?![\w*])", r"\2"),
        (r"`([^`]+)`", r"\1"),
        (r"\\([!-/:-@\[-`{-~])", r"\1"),
    )
]


class _Heading(str):
    """A line that the text marks as one."""


def is_markdown(text: str) -> bool:
    return bool(_UNDER_HEADER.search(text))


def read(text: str) -> list[Found]:
    sections: list[tuple[str, list[Block]]] = [("", [])]
    for block in _paragraphs(list(_blocks(_RUN_IN_HEADING.sub(r"\1\n\2", text)))):
        if isinstance(block, _Heading):
            sections.append((str(block), []))
        else:
            sections[-1][1].append(block)
    return [item for title, blocks in _with_introductions(sections, text) for item in _section(title, blocks)]


def _with_introductions(sections: list[tuple[str, list[Block]]], text: str) -> list[tuple[str, list[Block]]]:
    """A heading whose only line runs straight into the next heading introduces that one, and goes with it."""
    run_in = {found[2] for found in _RUN_IN_HEADING.finditer(text)}
    whole: list[tuple[str, list[Block]]] = []
    for title, blocks in sections:
        if title in run_in and whole and len(whole[-1][1]) == 1 and isinstance(whole[-1][1][0], str):
            group, (line,) = whole.pop()
            blocks = [f"{group}: {line}" if group else line, *blocks]
        whole.append((title, blocks))
    return whole


def _section(title: str, blocks: list[Block]) -> list[Found]:
    """The heading names the first table. Short text goes with the table beside it, and other text stands alone."""
    found: list[Found] = []
    paragraphs: list[str] = []
    for block in blocks:
        if isinstance(block, str):
            paragraphs.append(block)
            continue
        # A chart at the end of a list of entries is not named by the last of them.
        own = not found and not (paragraphs and any(row[0] == title for row in block.rows))
        table = block._replace(title=block.title or (title if own else ""))
        if own and title and _is_short(paragraphs):
            table = table._replace(notes=(*paragraphs, *table.notes))
        else:
            _add_text(found, title, paragraphs)
        found.append(table)
        paragraphs = []
    _add_text(found, title, paragraphs)
    return found


def _add_text(found: list[Found], title: str, paragraphs: list[str]) -> None:
    if found:
        count = len(paragraphs)
        while not _is_short(paragraphs[:count]):
            count -= 1
        count = 0 if _has_steps(paragraphs) else count
        found[-1] = found[-1]._replace(notes=(*found[-1].notes, *paragraphs[:count]))
        title, paragraphs = found[-1].title, paragraphs[count:]
    if not title and _EPIGRAPH.fullmatch("\n".join(paragraphs)):
        return
    if item := headed_text(title, paragraphs):
        found += by_topic(item)


def _has_steps(paragraphs: list[str]) -> bool:
    return any(step_number(paragraph) == 2 for paragraph in paragraphs)


def _is_short(paragraphs: list[str]) -> bool:
    return sum(map(len, paragraphs)) <= _LONGEST_TABLE_NOTES and not _has_steps(paragraphs)


def _blocks(text: str) -> Iterator[Found | str]:
    """The tables, and each line that is in none."""
    text = re.sub(r"\A---\n(?:[\w -]+:.*\n|\s+.*\n)+---\n", "", text)
    lines = [re.sub(r"^ {0,3}(> ?)+(?=[^\d\s])", "", line).rstrip(" ") for line in text.split("\n")]
    lines = ["" if line.lstrip().startswith(("```", "~~~", "<!--")) else line for line in lines]
    barred = [bool(_BAR.search(line)) for line in lines]
    for at, line in enumerate(lines):
        if is_rule(line) and re.search("[+┼┬┴╪╬╦╩]", line):
            barred[at] = True
    for is_barred, group in groupby(zip(barred, lines, strict=True), lambda pair: pair[0]):
        run = [line for _, line in group]
        if is_barred and sum(not is_rule(line) for line in run) > 1:
            yield _barred(run)
        else:
            yield from spaced_blocks(run)


def _barred(lines: list[str]) -> Found:
    # Further down, a row of short dashes is one of cells that say "none".
    marked = [(is_rule(line) and (at < 2 or bool(_LONG_STROKE.search(line))), line) for at, line in enumerate(lines)]
    groups = [
        [_cells(line) for _, line in group] for ruled, group in groupby(marked, lambda pair: pair[0]) if not ruled
    ]
    if len(groups) > 2 and all(not row[0] for group in groups for row in group[1:]):
        width = max(len(row) for group in groups for row in group)
        groups = [[[joined(row[at] for row in group if row[at:]) for at in range(width)]] for group in groups]
    rows = [row for group in groups for row in group]
    title = rows.pop(0)[0] if len(rows[0]) == 1 < len(rows[1]) else ""
    if not any(map(any, rows)):
        return Found(title)
    return table_of(rows, True if len(groups) > 1 + bool(title) else None)._replace(title=title)


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip())
    return [_unmarked(cell) for cell in cells[(not cells[0]) : len(cells) - (not cells[-1])]] or [""]


def _unmarked(text: str) -> str:
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    return " ".join(html.unescape(text).split())


def _paragraphs(blocks: list[Block]) -> Iterator[Block]:
    """Lines joined into paragraphs, and the headings marked."""
    headings = headings_of(blocks)
    lines: list[str] = []
    for at, block in enumerate(blocks):
        line = block.strip() if isinstance(block, str) else ""
        if lines and (not line or at in headings or is_rule(line) or _starts_paragraph(line, lines[-1])):
            yield _unmarked(joined(lines))
            lines = []
        if isinstance(block, Found):
            yield from [block] if block.rows else []
        elif at in headings:
            yield _Heading(_unmarked(headings[at]))
        elif line and not is_rule(line):
            is_item = LIST_MARK.match(line) and not (at and isinstance(blocks[at - 1], Found))
            lines.append(LIST_MARK.sub("• ", line, 1) if is_item else line)
    if lines:
        yield _unmarked(joined(lines))


def _starts_paragraph(line: str, above: str) -> bool:
    if LIST_MARK.match(line) or starts_item(line) or is_footnote(line) or step_number(line):
        return True
    wrapped = _SHORTEST_WRAPPED_LINE <= len(above) <= LONGEST_WRAPPED_LINE
    return line[0].isupper() and not wrapped and not ends_open(above)
