"""The typed input record of a calculator."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from typing import Any, Self, TypeVar, Unpack

from gmkit.errors import InputError
from gmkit.rules.fields import Field, Options
from gmkit.rules.fight import Combatant
from gmkit.rules.in_force import Rules
from gmkit.rules.roles import ROLL, TARGET, Lasts, numbered
from gmkit.rules.sources import Situation
from gmkit.text import pick

R = TypeVar("R", bound="Inputs")
MOST_IN_GROUP = 40


class Inputs:
    """Subclass it with a `Field` for each input, in the form's order."""

    in_fight = False
    """Set for the odds' summary. In a fight, a figure that was left out is unknown; elsewhere a usual one may do."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    @classmethod
    @cache
    def fields(cls) -> Mapping[str, Field[Any]]:
        """Its own fields first, then those that it inherits."""
        found: dict[str, Field[Any]] = {}
        for owner in cls.__mro__:
            for name, field in vars(owner).items():
                if isinstance(field, Field):
                    found.setdefault(name, field)
        return found

    @classmethod
    def bystanders(cls, situation: Situation) -> Mapping[str, Combatant]:
        """Further roles that follow from the fight, such as the target's hostage or bodyguard."""
        return {}

    @classmethod
    def objection(cls, situation: Situation) -> str:
        """Why this roll makes no sense for those picked, as a death save for the unhurt. The GM can overrule it."""
        return ""

    def as_(self, record: type[R]) -> R:
        """The same values as another record: how a house rule reads the inputs that it adds."""
        return record(self.values)

    def given(self, name: str) -> bool:
        return name in self.values

    def but(self, **changes: object) -> Self:
        return type(self)({**self.values, **changes})


def is_blank(typed: object) -> bool:
    return typed is None or (isinstance(typed, str) and not typed.strip())


def read_values(fields: Mapping[str, Field[Any]], typed: Mapping[str, object], rules: Rules) -> dict[str, Any]:
    """Parse what was typed. A blank value counts as left out."""
    values = {}
    for key, value in typed.items():
        field = fields.get(key) or _field_called(fields, key)
        if not is_blank(value):
            values[field.name] = field.parsed(value, rules)
    for name, field in fields.items():
        if field.required and name not in values:
            raise field.missing()
    return values


def _field_called(fields: Mapping[str, Field[Any]], typed: str) -> Field[Any]:
    """By any of its names, however that is spelled."""
    names = {other.replace("-", "_"): name for name, field in fields.items() for other in field.also}
    name = typed.strip().lower().replace("-", "_").replace(" ", "_")
    field = fields.get(name) or fields.get(names.get(name, ""))
    if field is None:
        raise InputError(f"There is no input '{typed}'. The inputs are {', '.join(fields)}.", typed)
    return field


class Group(Field[tuple[R, ...]]):
    """Several of a small record, such as the people in a blast.

    Each is typed as "name=Guard, metres=3", or by position as "Guard, 3"; stored as a list of dicts.
    A calculator's `targets` are declared `of=TARGET`: in a fight each picked target has a row, whose inputs are
    resolved for that target, and whose `name` is theirs.
    """

    def __init__(self, label: str, record: type[R], **options: Unpack[Options]) -> None:
        super().__init__(label, (), **options)
        self.record = record

    def home(self, row: str = "") -> tuple[str, Lasts]:
        """Rows that are typed in by hand are about nobody in the fight."""
        return (ROLL, "roll") if self.of == TARGET else super().home(row)

    def members(self, typed: object) -> list[dict[str, Any]]:
        """Each member's values by name, as they were typed."""
        if is_blank(typed):
            return []
        names = list(self.record.fields())
        listed = typed if isinstance(typed, list | tuple) else [typed]
        return [
            dict(each) if isinstance(each, Mapping) else named_values(str(each).split(","), names) for each in listed
        ]

    def parse(self, typed: object, rules: Rules) -> tuple[R, ...]:
        members = list(typed) if isinstance(typed, list | tuple) else [typed]
        if len(members) > MOST_IN_GROUP:
            raise self.refuse(f"{len(members)} is past the limit of {MOST_IN_GROUP}.")
        fields = self.record.fields()
        records = []
        for place, member in enumerate(members, 1):
            try:
                values = member if isinstance(member, Mapping) else named_values(str(member).split(","), list(fields))
                records.append(self.record(read_values(fields, values, rules)))
            except InputError as error:
                if self.of == TARGET and error.field in fields:
                    error.role = numbered(TARGET, place)
                    raise
                raise self.refuse(f"number {place}: {error}") from error
        return tuple(records)


class InEachRow(Field[None]):
    """In a house rule's inputs, under the name of a calculator's `Group`: further inputs for each of its members."""

    def __init__(self, record: type[Inputs]) -> None:
        super().__init__("", None, of=TARGET)
        self.record = record


@cache
def widened(group: Group[Any], more: InEachRow) -> Group[Any]:
    """Cached, since a field is known by its identity."""
    wider = copy(group)
    wider.record = type(group.record.__name__, (group.record,), {**group.record.fields(), **more.record.fields()})
    return wider


def named_values(parts: Iterable[str], names: list[str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for place, part in enumerate(parts):
        key, equals, value = part.partition("=")
        if not equals and place >= len(names):
            raise InputError(f"'{part.strip()}' is one value too many for {', '.join(names)}.")
        values[pick(key.strip(), names, "input") if equals else names[place]] = (value if equals else part).strip()
    return values
