"""A note's Markdown as a tree of plain nodes. HTML in it stays text, and nothing in it is ever fetched."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

from gmkit.text import slug

_TAGS = {
    "paragraph": "p",
    "block_text": "p",
    "heading": "h3",
    "block_quote": "blockquote",
    "list_item": "li",
    "strong": "strong",
    "emphasis": "em",
    "strikethrough": "del",
    "codespan": "code",
    "block_code": "pre",
    "thematic_break": "hr",
    "linebreak": "br",
    "softbreak": "br",
    "table": "table",
    "table_row": "tr",
    "table_cell": "td",
}
_CLUE_HEADING = re.compile(r"(?i)(?:net )?hits?|success(?:es)?|dv|results?|totals?|threshold|rolls?|margin")
_BEATEN = "dv"
"""A DV must be beaten, where hits need only be reached."""


class Node(NamedTuple):
    tag: str
    """An HTML tag, or empty for text."""
    text: str = ""
    children: tuple["Node", ...] = ()
    key: str = ""
    """Of a quotation or a table of clues: it names it within its note."""
    needs: int | None = None
    """Of a row of clues: the least result that earns it."""

    @property
    def words(self) -> str:
        if self.tag == "br":
            return " "
        between = " " if self.tag in ("blockquote", "li", "ul", "ol", "tr") else ""
        return self.text + between.join(child.words for child in self.children)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def earned(self, result: int | None) -> list["Node"]:
        """The rows of a table of clues that this result earns. Each step includes those below it."""
        return [row for row in self.children if result is not None and row.needs is not None and row.needs <= result]


@cache
def _parser() -> Any:
    import mistune

    return mistune.create_markdown(renderer=None, plugins=["table", "strikethrough"])


@lru_cache(maxsize=64)
def read_note(text: str) -> Node:
    return Node("div", children=tuple(_nodes(_parser()(text), set())))


def _nodes(tokens: list[dict[str, Any]], keys: set[str]) -> Iterator[Node]:
    for token in tokens:
        kind = token["type"]
        children = tuple(_nodes(token.get("children", []), keys))
        raw = token.get("raw", "")
        if kind == "table":
            yield _table(children, keys)
        elif kind == "table_head":
            yield Node("tr", children=tuple(cell._replace(tag="th") for cell in children))
        elif kind == "list":
            yield Node("ol" if token["attrs"]["ordered"] else "ul", children=children)
        elif kind == "block_quote":
            yield Node("blockquote", children=children, key=_new_key("quote", keys))
        elif kind in _TAGS:
            yield Node(_TAGS[kind], children=(Node("", raw),) if raw else children)
        elif kind == "block_html":
            yield Node("p", children=(Node("", raw),))
        elif raw:
            yield Node("", raw)
        else:  # a table's body, or the words of a link or picture
            yield from children


def _new_key(stem: str, keys: set[str]) -> str:
    key = next(key for number in count(1) if (key := f"{stem} {number}") not in keys)
    keys.add(key)
    return key


def _table(rows: tuple[Node, ...], keys: set[str]) -> Node:
    """One whose first column is hits or the like, with a number in each row, is a table of clues."""
    headings = [cell.words.strip() for cell in rows[0].children]
    numbers = [re.match(r"\s*(\d{1,2})\b", row.children[0].words) for row in rows[1:]]
    if not _CLUE_HEADING.fullmatch(headings[0]) or not any(numbers):
        return Node("table", children=rows)
    beaten = headings[0].lower() == _BEATEN
    clues = [row._replace(needs=int(n[1]) + beaten if n else None) for row, n in zip(rows[1:], numbers, strict=True)]
    return Node("table", children=(rows[0], *clues), key=_new_key(slug(" ".join(headings[1:])), keys))


def plain_lines(node: Node) -> list[str]:
    """A line for each paragraph, item and row, to show to the players."""
    if node.tag in ("p", "h3", "pre"):
        return [node.words.strip()]
    if node.tag == "tr":
        return [" · ".join(cell.words.strip() for cell in node.children)]
    return [line for child in node.children for line in plain_lines(child) if line]
