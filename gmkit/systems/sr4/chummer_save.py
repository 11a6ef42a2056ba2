"""The values of a Chummer save. Only direct children count: names recur at every depth."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from gmkit.errors import FileError
from gmkit.files import decode

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LARGEST = 1000
_LONGEST_FORMULA = 60
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
# Chummer writes the control characters of pasted notes as references, which XML forbids.
_CONTROL = re.compile(r"&#x0?[0-8BCEF];|&#x1[0-9A-F];|[\x01-\x08\x0b\x0c\x0e-\x1f]")


class Save:
    def __init__(self, data: bytes) -> None:
        self.root = _parse(data)
        self.unread: list[str] = []

    def tell(self, line: str) -> None:
        if line not in self.unread:
            self.unread.append(line)

    def number(self, element: Element, key: str) -> int:
        """0 where it is missing; likewise, and listed, where it cannot be read."""
        stored = text(element, key)
        rating = worked_out(text(element, "rating"), {})
        found = worked_out(stored.replace(",", "."), {"rating": rating} if rating else {}) if stored.strip("-") else 0
        if found is None:
            owner = text(element, "name") or text(element, "improvementttype") or f"The {element.tag}"
            self.tell(f"{owner}: '{stored}' is no usable number for <{key}>, and counts as 0.")
        return found or 0

    def improvements(self, kind: str) -> Iterator[Element]:
        for each in self.root.findall("improvements/improvement"):
            if text(each, "improvementttype") == kind and is_on(each, "enabled"):
                yield each

    def has(self, kind: str) -> bool:
        return next(self.improvements(kind), None) is not None

    def bonus(self, kind: str, improved: str | None = None) -> int:
        """Of the improvements that share a `unique` text, only the highest counts."""
        total, best = 0, dict[str, int]()
        for each in self.improvements(kind):
            if improved in (None, text(each, "improvedname")):
                value, unique = self.number(each, "val"), text(each, "unique")
                if unique:
                    best[unique] = max(best.get(unique, value), value)
                else:
                    total += value
        return total + sum(best.values())

    def holds(self, word: str) -> bool:
        """Whether any implant, item, quality or power has this word in its name."""
        things = (each for tag in ("cyberware", "gear", "quality", "power") for each in self.root.iter(tag))
        return any(word in text(each, "name").lower() for each in things)


def text(element: Element, key: str) -> str:
    return " ".join((element.findtext(key) or "").split())


def is_on(element: Element, key: str) -> bool:
    """Missing means on."""
    return text(element, key).lower() != "false"


def is_true(element: Element, key: str) -> bool:
    return text(element, key).lower() == "true"


def worked_out(formula: str, names: Mapping[str, int]) -> int | None:
    """A number, or a sum such as "(STR/2+3)" or "Rating*2", rounded up as Chummer does; None for anything else."""

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return number
            case ast.Name(name):
                return names[name]
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](value(operand))
            case ast.BinOp(left, sign, right):
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name("min"), [first, second]):
                return min(value(first), value(second))
        raise ValueError(formula)

    if len(formula) > _LONGEST_FORMULA or not re.fullmatch(r"[\w(),.+*/ -]+", formula):
        return None
    try:
        found: int = math.ceil(value(ast.parse(formula.strip().lower(), mode="eval").body))
    except (SyntaxError, ValueError, KeyError, ArithmeticError):
        return None
    return found if abs(found) <= _LARGEST else None


def parse_xml(data: bytes) -> Element:
    from xml.etree.ElementTree import ParseError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    # An editor that saves the file as UTF-8 leaves its declaration of UTF-16 standing, so that is not trusted.
    xml = re.sub(r"^\s*<\?xml[^>]*\?>", "", decode(data, "it"))
    try:
        root: Element = fromstring(_CONTROL.sub(" ", xml))
    except DefusedXmlException as error:
        raise FileError("it declares XML entities, which no file of Chummer's does") from error
    except ParseError as error:
        raise FileError(f"its XML is damaged or cut off ({error})") from error
    return root


def _parse(data: bytes) -> Element:
    root = parse_xml(data)
    if root.tag != "character":
        raise FileError(f"it is XML, but holds <{root.tag}> and not a Chummer character")
    edition = text(root, "gameedition")
    if edition.upper() not in ("", "SR4", "SR4A"):
        raise FileError(f"it is a character for {edition}, and only SR4 saves can be read")
    return root
