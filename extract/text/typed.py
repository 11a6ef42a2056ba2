"""Text that someone typed or pasted: Markdown, tables drawn with bars, and columns of tabs or spaces."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from gmkit.extract.found import Found
from gmkit.extract.page.wording import BULLETS, ends_open, is_footnote, is_sentence, joined, starts_item
from gmkit.extract.steps import headed_text, step_number
from gmkit.extract.text.cells import table_of
from gmkit.extract.text.spaced import is_rule, spaced_blocks

_BAR = re.compile(r"(?<!\\)[|│┃║]")
_LONG_STROKE = re.compile(r"[-=_]{3}|[+─━═]")
_UNDER_HEADER = re.compile(r"^[ \t>]*\|? *:?-+:? *(\| *:?-+:? *)+\|?[ \t]*$", re.M)
_HEADING = re.compile(r"#{1,6}\s*([^#\s].*?)[\s#]*|(?:\*\*|__)([^*_]+)(?:\*\*|__):?|={2,}\s*([^=]+?)\s*={2,}")
_LIST_MARK = re.compile(rf"[-*+{BULLETS}]\s+")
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
    found: list[Found] = []
    title, paragraphs = "", list[str]()
    table: Found | None = None

    def close() -> None:
        if table and not any(step_number(paragraph) == 2 for paragraph in paragraphs):
            found[-1] = table._replace(notes=(*table.notes, *paragraphs))
        elif item := headed_text(title, paragraphs):
            found.append(item)

    for block in _paragraphs(list(_blocks(text))):
        if isinstance(block, Found):
            intro = tuple(paragraphs) if title and not any(step_number(text) == 2 for text in paragraphs) else ()
            if not intro:
                close()
            table = block._replace(title=block.title or title, notes=(*intro, *block.notes))
            found.append(table)
            title, paragraphs = "", []
        elif isinstance(block, _Heading):
            close()
            title, paragraphs, table = str(block), [], None
        else:
            paragraphs.append(block)
    close()
    return found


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


def _paragraphs(blocks: list[Found | str]) -> Iterator[Found | str]:
    """Lines joined into paragraphs, and the headings marked."""
    lines: list[str] = []
    for at, block in enumerate(blocks):
        line = block.strip() if isinstance(block, str) else ""
        heading = _heading(line, blocks[at - 1] if at else "", blocks[at + 1 : at + 4])
        is_item = bool(_LIST_MARK.match(line)) or starts_item(line) or is_footnote(line) or step_number(line)
        ended = bool(lines) and (len(lines[-1]) < 40 or len(lines[-1]) > 130) and line[:1].isupper()
        if lines and (not line or heading or is_item or is_rule(line) or (ended and not ends_open(lines[-1]))):
            yield _unmarked(joined(lines))
            lines = []
        if isinstance(block, Found):
            yield from [block] if block.rows else []
        elif heading:
            yield _Heading(_unmarked(heading))
        elif line and not is_rule(line):
            after_table = at and isinstance(blocks[at - 1], Found)
            lines.append(line if after_table else _LIST_MARK.sub("• ", line, 1) if _LIST_MARK.match(line) else line)
    if lines:
        yield _unmarked(joined(lines))


def _heading(line: str, before: Found | str, after: list[Found | str]) -> str:
    if marked := _HEADING.fullmatch(line):
        return marked[1] or marked[2] or marked[3]
    following = next((block for block in after if isinstance(block, Found) or block.strip()), None)
    if not line or following is None or is_rule(line) or is_footnote(line) or _LIST_MARK.match(line):
        return ""
    if isinstance(after[0], str) and is_rule(after[0]) and len(line) < 80:
        return line
    alone = isinstance(before, Found) or not before.strip() or is_rule(before)
    if is_sentence(line) or step_number(line) or starts_item(line) or line[-1] in ".,;" or line[0].islower():
        return ""
    if isinstance(before, str) and (before.rstrip().endswith((".", "!", "?", '"', ")")) or len(before.split()) < 5):
        words = [word for word in line.split() if len(word) > 3]
        titled = words and len(line.split()) <= 6 and all(word[0].isupper() for word in words)
        alone = alone or bool(titled and is_sentence(str(following)))
    leads = isinstance(following, Found) or step_number(following.strip()) == 1
    if (leads and (alone or line.isupper() or line.istitle())) or (
        alone and len(line.split()) <= 7 and not ends_open(line)
    ):
        return line.rstrip(":")
    return ""
