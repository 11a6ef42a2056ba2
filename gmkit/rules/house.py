"""House rules, and the hooks through which they change a game."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from gmkit.errors import HouseRuleError
from gmkit.reference import Entry, Pack, read_pack
from gmkit.rules.calculator import Calculator
from gmkit.rules.in_force import Claim
from gmkit.rules.inputs import Inputs
from gmkit.rules.play import Play, Tally

P = ParamSpec("P")
R = TypeVar("R")


USUAL = "usual"
"""The stage of a claim that names none."""
PLAIN_STAGES = {
    "early": "Just outside the book's version: every other rule builds on it, or replaces it.",
    USUAL: "Most rules.",
    "late": "Around the usual rules: it sees their result, and has the last word.",
}
_ID = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)?")


class Hook(Generic[P, R]):
    """A named piece of a game's rules. Calling it runs the book's version, or that of the house rules in force.

    The docstring of the book's version is the hook's contract: what a rule is given, and what it must do or return.
    `stages` says in what order the rules stand around the book's version, innermost first, and what each stage is for.
    """

    def __init__(self, book: Callable[Concatenate[Play, P], R], stages: Mapping[str, str] = PLAIN_STAGES) -> None:
        self.book = book
        self.name = book.__name__
        self.stages = stages

    @property
    def contract(self) -> str:
        return inspect.getdoc(self.book) or ""

    def rank_of(self, stage: str) -> int:
        names = list(self.stages)
        if stage not in names:
            raise HouseRuleError(f"The hook {self.name} has no stage '{stage}'. Give stage= one of {', '.join(names)}.")
        return names.index(stage)

    def __call__(self, play: Play, /, *args: P.args, **kwargs: P.kwargs) -> R:
        claims = play.rules.claims.get(self)
        if not claims:
            return self.book(play, *args, **kwargs)
        result: R = self._run(claims, play, args, kwargs)
        return result

    def _run(self, claims: Sequence[Claim], caller: Play, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """The last of these claims, which stands around the others."""
        if not claims:
            return self.book(caller, *args, **kwargs)
        last = claims[-1]
        if not last.wraps:
            return last.function(caller.under(last.rule), *args, **kwargs)
        if last.addition and not caller.live:  # odds write no working, so there is nothing to credit
            self._run(claims[:-1], caller, args, kwargs)
            return last.addition(caller, *args, **kwargs)

        def inner(_: Play, /, *args: Any, **kwargs: Any) -> Any:
            return self._run(claims[:-1], caller, args, kwargs)

        return last.function(inner, caller.under(last.rule), *args, **kwargs)


def hook(book: Callable[Concatenate[Play, P], R]) -> Hook[P, R]:
    """Open a function to house rules, at the stages early, usual and late."""
    return Hook(book)


def staged_hook(**stages: str) -> Callable[[Callable[Concatenate[Play, P], R]], Hook[P, R]]:
    """A hook with stages of its own, innermost first. Unless one is named `usual`, every claim must name its stage."""
    return lambda book: Hook(book, stages)


class HouseSet(NamedTuple):
    """The `SET` of any module under a game's `house/`: a title for the rules whose ids start with `name`.

    It is optional. A set that declares nothing is titled after its author, and comes last.
    """

    name: str
    title: str
    place: int | None = None
    """Where it stands among the game's sets, from 1. Within one stage of a hook, a later set wraps an earlier one."""


class Example(NamedTuple):
    """A calculation that shows what a rule does to the odds."""

    calculator: str
    inputs: Mapping[str, object]
    vary: str = ""
    """The input to draw a curve over."""
    beside: Sequence[str] = ()
    """Rules that are on for both sides, where this one does nothing alone."""


class HouseRule:
    """One switch. A built-in one is the `RULE` of its module or package, with its tables and overrides in a pack.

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
        hints: Sequence[str] = (),
        aliases: Sequence[str] = (),
        inputs: Mapping[str, type[Inputs]] | None = None,
        steps: Mapping[str, Sequence[str]] | None = None,
        in_set: bool = True,
        excludes: Sequence[str] = (),
        meets: Mapping[str, str] | None = None,
        example: Example | None = None,
        pack: Pack | None = None,
    ) -> None:
        if not _ID.fullmatch(id):
            raise HouseRuleError(
                f"'{id}' cannot be a rule's id. Write its set, a dot and its name, in small letters, digits and "
                "hyphens, like 'mine.point-blank'."
            )
        self.id, self.title, self.summary, self.author, self.link = id, title, summary, author, link
        self.subject, self.details, self.rulings, self.aliases = subject, details, rulings, aliases
        self.hints = hints
        """How to use it in gmkit. Only its page shows these; lookup and print give the rule alone."""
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
        self, target: Hook[P, R], stage: str = USUAL
    ) -> Callable[[Callable[Concatenate[Play, P], R]], Callable[Concatenate[Play, P], R]]:
        """Run as `function(play, ...)`, in place of the book's version and of every claim at an earlier stage."""

        def claim(function: Callable[Concatenate[Play, P], R]) -> Callable[Concatenate[Play, P], R]:
            self._claim(target, function, stage, wraps=False)
            return function

        return claim

    def wraps(
        self, target: Hook[P, R], stage: str = USUAL
    ) -> Callable[[Callable[Concatenate[Callable[..., R], Play, P], R]], Callable[..., R]]:
        """Run as `function(inner, play, ...)`, where `inner` does what the book and the claims so far would do."""

        def claim(function: Callable[Concatenate[Callable[..., R], Play, P], R]) -> Callable[..., R]:
            self._claim(target, function, stage, wraps=True)
            return function

        return claim

    def adds_to(
        self, target: Hook[P, None], stage: str = USUAL
    ) -> Callable[[Callable[Concatenate[Play, P], None]], Callable[Concatenate[Play, P], None]]:
        """Run as `function(play, ...)` after the book and the claims so far, for a hook that returns nothing.

        Whatever the function adds to a `Tally` that it is given is credited to this rule.
        """

        def claim(function: Callable[Concatenate[Play, P], None]) -> Callable[Concatenate[Play, P], None]:
            def after(inner: Callable[..., None], play: Play, /, *args: P.args, **kwargs: P.kwargs) -> None:
                inner(play, *args, **kwargs)
                owners = {tally: tally.play for tally in args if isinstance(tally, Tally)}
                for tally in owners:
                    tally.play = play
                function(play, *args, **kwargs)
                for tally, owner in owners.items():
                    tally.play = owner

            self._claim(target, after, stage, wraps=True, addition=function)
            _check_parameters(function, target, wraps=False)
            return function

        return claim

    def _claim(
        self,
        target: Hook[..., Any],
        function: Callable[..., Any],
        stage: str,
        *,
        wraps: bool,
        addition: Callable[..., None] | None = None,
    ) -> None:
        if not isinstance(target, Hook):
            name = getattr(target, "__name__", target)
            raise HouseRuleError(f"{name} is not a hook. docs/reference/hooks.md lists the hooks.")
        _check_parameters(function, target, wraps)
        self.claims.append(Claim(target, self.id, function, wraps, stage, target.rank_of(stage), addition))


def _check_parameters(function: Callable[..., Any], target: Hook[..., Any], wraps: bool) -> None:
    """Refuse at once a function that the hook could not call, rather than in the middle of a fight."""
    given = inspect.signature(target.book).parameters.values()
    by_place = [each.name for each in given if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    by_name = [each.name for each in given if each.kind == each.KEYWORD_ONLY]
    if wraps:
        by_place.insert(0, "inner")
    try:
        inspect.signature(function).bind(*by_place, **dict.fromkeys(by_name))
    except TypeError:
        verb = "wrap" if wraps else "replace or add to"
        wanted = ", ".join([*by_place, *by_name])
        raise HouseRuleError(f"To {verb} {target.name}, a function must take ({wanted}).") from None
