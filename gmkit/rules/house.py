"""House rules, and the hooks through which they change a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from gmkit.reference import Entry, Pack, read_pack
from gmkit.rules.inputs import Inputs
from gmkit.rules.play import Play

if TYPE_CHECKING:
    from gmkit.rules.calculator import Calculator

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """A named piece of a game's rules. Calling it runs the book's version, or that of the house rules in force."""

    def __init__(self, book: Callable[Concatenate[Play, P], R]) -> None:
        self.book = book
        self.name = book.__name__

    def __call__(self, play: Play, /, *args: P.args, **kwargs: P.kwargs) -> R:
        claims = play.rules.claims.get(self)
        if not claims:
            return self.book(play, *args, **kwargs)
        result: R = self._chain(claims, play)(play, *args, **kwargs)
        return result

    def _chain(self, claims: Sequence[Claim], caller: Play) -> Callable[..., Any]:
        if not claims:
            return lambda _, *args, **kwargs: self.book(caller, *args, **kwargs)
        last = claims[-1]
        inner = (self._chain(claims[:-1], caller),) if last.wraps else ()
        return lambda _, *args, **kwargs: last.function(*inner, caller.under(last.rule), *args, **kwargs)


def hook(book: Callable[Concatenate[Play, P], R]) -> Hook[P, R]:
    return Hook(book)


class Claim(NamedTuple):
    hook: Hook[..., Any]
    rule: str
    function: Callable[..., Any]
    wraps: bool
    rank: int


class Example(NamedTuple):
    """A calculation that shows what a rule does to the odds."""

    calculator: str
    inputs: Mapping[str, object]
    vary: str = ""
    """The input to draw a curve over."""
    beside: Sequence[str] = ()
    """Rules that are on for both sides, where this one does nothing alone."""


class HouseRule:
    """One switch. A built-in one is the `RULE` of its module, with its tables and overrides in a pack beside it.

    `inputs` and `steps` add to the calculators that they name. A set's name switches on its rules that are
    `in_set`. `meets` says who wins where this rule and another are both on.
    """

    def __init__(
        self,
        id: str,
        title: str,
        *,
        summary: str,
        author: str,
        link: str = "",
        subject: str = "",
        details: Sequence[str] = (),
        rulings: Sequence[str] = (),
        aliases: Sequence[str] = (),
        inputs: Mapping[str, type[Inputs]] | None = None,
        steps: Mapping[str, Sequence[str]] | None = None,
        in_set: bool = True,
        excludes: Sequence[str] = (),
        meets: Mapping[str, str] | None = None,
        example: Example | None = None,
        pack: Pack | None = None,
    ) -> None:
        self.id, self.title, self.summary, self.author, self.link = id, title, summary, author, link
        self.subject, self.details, self.rulings, self.aliases = subject, details, rulings, aliases
        self.inputs, self.steps = inputs or {}, steps or {}
        self.in_set, self.excludes, self.meets, self.example = in_set, excludes, meets or {}, example
        self.calculators: list[Calculator[Any, Any]] = []
        self.claims: list[Claim] = []
        self.pack_file: Path | None = None
        self._pack = pack

    @property
    def set_name(self) -> str:
        return self.id.partition(".")[0]

    @property
    def credit(self) -> str:
        return f"{self.author} ({self.link})" if self.link else self.author

    @cached_property
    def pack(self) -> Pack:
        return self._pack or (read_pack(self.pack_file) if self.pack_file else Pack(self.id))

    def entry(self, system: str) -> Entry:
        """The rule itself, for lookup and print."""
        notes = (self.summary, *self.details, *(f"Ruling: {ruling}" for ruling in self.rulings))
        subject = self.subject or "House rules"
        aliases = ("house rule", *self.aliases)
        return Entry(
            self.id, self.title, system, subject, notes=notes, aliases=aliases, rule=self.id, credit=self.credit
        )

    def replaces(
        self, target: Hook[P, R], rank: int = 0
    ) -> Callable[[Callable[Concatenate[Play, P], R]], Callable[Concatenate[Play, P], R]]:
        """Run in place of the book's version, and of every claim of a lower rank."""

        def claim(function: Callable[Concatenate[Play, P], R]) -> Callable[Concatenate[Play, P], R]:
            self.claims.append(Claim(target, self.id, function, False, rank))
            return function

        return claim

    def wraps(
        self, target: Hook[P, R], rank: int = 0
    ) -> Callable[[Callable[Concatenate[Callable[..., R], Play, P], R]], Callable[..., R]]:
        """Run as `function(inner, play, ...)`, around what the book and claims up to this rank would do."""

        def claim(function: Callable[Concatenate[Callable[..., R], Play, P], R]) -> Callable[..., R]:
            self.claims.append(Claim(target, self.id, function, True, rank))
            return function

        return claim
