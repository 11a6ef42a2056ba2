"""Arithmetic over named figures, as a table's cell writes it: "Logic + Hardware", "2 × Force", "Rating / 2"."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.text import plain

_LONGEST = 200
_FUNCTIONS: dict[str, Callable[..., Fraction | int]] = {"min": min, "max": max, "up": math.ceil, "down": math.floor}
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
# A hyphen, slash or apostrophe between two letters is part of a name, as in "Resist Torture/Drugs".
_WORD = r"(?!x(?![^\W\d_]))[^\W\d_]+(?:[-/'’][^\W\d_]+)*"
_NAME = re.compile(rf"(?<![^\W\d_])(?!(?:{'|'.join(_FUNCTIONS)})\(){_WORD}(?: (?:& )?{_WORD})*")


class Formula(NamedTuple):
    text: str
    names: tuple[str, ...]
    tree: ast.expr

    def value(self, figures: Mapping[str, int | float | None], *, round_up: bool = False) -> int | None:
        """None if any of its figures is not known. Only the end is rounded; `up(...)` and `down(...)` round a part."""
        known = [figures.get(name) for name in self.names]
        if None in known:
            return None
        try:
            exact = _evaluate(self.tree, [Fraction(str(figure)) for figure in known])
        except ZeroDivisionError:
            raise InputError(f"'{self.text}' divides by 0.") from None
        return math.ceil(exact) if round_up else math.floor(exact)

    def filled_in(self, figures: Mapping[str, int | float | None]) -> str:
        """For the working: "Logic 4 + Hardware 3"."""

        def with_figure(found: re.Match[str]) -> str:
            figure = figures.get(found[0])
            return found[0] if figure is None else f"{found[0]} {figure:g}"

        return _NAME.sub(with_figure, self.text)


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Numbers, names, + − × /, brackets, and min, max, up and down. Raises InputError."""
    written = " ".join(text.split())
    names = tuple(dict.fromkeys(_NAME.findall(written)))
    source = _NAME.sub(lambda found: f"_{names.index(found[0])}", written)
    source = re.sub(r"×|(?<![a-z])x", "*", plain(re.sub(r"(?<=\d),(?=\d{3}\b)", "", source)))
    try:
        if len(written) > _LONGEST or "_" in written:
            raise ValueError(written)
        tree = ast.parse(source, mode="eval").body
        _check(tree)
    except (SyntaxError, ValueError):
        raise InputError(f"'{written}' is not a sum such as Logic + Hardware, or 2 × Rating.") from None
    return Formula(written, names, tree)


def _check(node: ast.expr) -> None:
    match node:
        case ast.Constant(int() | float()) | ast.Name():
            return
        case ast.UnaryOp(ast.USub() | ast.UAdd(), inner):
            parts = [inner]
        case ast.BinOp(left, operation, right) if type(operation) in _OPERATORS:
            parts = [left, right]
        case ast.Call(ast.Name("min" | "max"), [_, _, *_] as parts, []) | ast.Call(
            ast.Name("up" | "down"), [_] as parts, []
        ):
            pass
        case _:
            raise ValueError(node)
    for part in parts:
        _check(part)


def _evaluate(node: ast.expr, figures: list[Fraction]) -> Fraction:
    match node:
        case ast.Constant(number):
            return Fraction(str(number))
        case ast.Name(name):
            return figures[int(name[1:])]
        case ast.UnaryOp(sign, inner):
            return _evaluate(inner, figures) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, operation, right):
            return Fraction(_OPERATORS[type(operation)](_evaluate(left, figures), _evaluate(right, figures)))
        case ast.Call(ast.Name(name), arguments):
            return Fraction(_FUNCTIONS[name](*(_evaluate(each, figures) for each in arguments)))
    raise AssertionError(node)
