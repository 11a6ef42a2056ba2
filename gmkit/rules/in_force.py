"""The rules in force, as a game's own code sees them: the tables, and what house rules have hooked in."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast

from gmkit.errors import TableError
from gmkit.reference import Entry, Row
from gmkit.reference.extending import extended
from gmkit.text import slug

F = TypeVar("F", bound=Callable[..., Any])
_NOT_YET = object()


class Claim(NamedTuple):
    """One rule's version of one hook. Within a stage, a replacement stands inside the wrappers."""

    hook: object
    rule: str
    function: Callable[..., Any]
    wraps: bool
    stage: str
    rank: int
    """The stage's place among the hook's stages, for sorting."""
    addition: Callable[..., None] | None = None
    """For `adds_to`, the rule's own function, which `function` calls after the claims so far."""


class Additions(NamedTuple):
    """What one house rule adds to calculators, by their names."""

    rule: str
    inputs: Mapping[str, type[Any]]
    steps: Mapping[str, Sequence[str]]


class Rules:
    """A `Ruleset` is one of these, and also has the game's calculators and its referee."""

    def __init__(
        self, title: str, entries: dict[str, Entry], claims: Sequence[Claim], additions: Sequence[Additions]
    ) -> None:
        self.remembered: dict[object, Any] = {}
        """The results of functions that are marked `once_per_ruleset`."""
        self.title, self.entries = title, entries
        self.additions = additions
        """One for each house rule that is on."""
        self.claims: dict[object, list[Claim]] = {}
        for claim in sorted(claims, key=lambda each: (each.rank, each.wraps)):
            self.claims.setdefault(claim.hook, []).append(claim)
        bases = {entry.extends for entry in entries.values()} & entries.keys()
        self._tables = entries | {key: extended(entries[key], self.extensions(key)) for key in bases - {"npcs"}}

    def table(self, table_id: str) -> Entry:
        """With the rows that libraries lend it. NPCs are too many for that, and are read when they are asked for."""
        try:
            return self._tables[table_id]
        except KeyError:
            raise TableError(f"{self.title} has no table '{table_id}'.") from None

    def entry(self, table_id: str) -> Entry:
        """With its own rows and columns alone: what readers see, and what an override changes."""
        return self.entries[self.table(table_id).id]

    @cached_property
    def npc_rows(self) -> dict[str, Row]:
        """The rows of the tables that extend "npcs", by the slug of each name."""
        rows: dict[str, Row] = {}
        for row in (row for table in self.extensions("npcs") for row in table.named_rows()):
            rows.setdefault(slug(row.label), row)
        return rows

    def extensions(self, table_id: str) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.extends == table_id and entry.columns]


def once_per_ruleset(function: F) -> F:
    """For a function of the rules and hashable arguments. Callers share its result, and must not change it.

    The results are kept in the rules, and so go when those go.
    """

    @wraps(function)
    def remembering(rules: Rules, *arguments: Any) -> Any:
        key = (function, arguments)
        result = rules.remembered.get(key, _NOT_YET)
        if result is _NOT_YET:
            result = rules.remembered[key] = function(rules, *arguments)
        return result

    return cast(F, remembering)
