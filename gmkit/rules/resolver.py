"""The one place that says what an input holds in a fight, and where that came from.

An input's value is the first of these that there is:

1. what the GM has typed for this roll;
2. what the GM typed earlier, if the input lasts;
3. what its source says;
4. what it assumes.

The first two are stored under the owner's id, so nobody else can read them. Each also notes what the source said when
it was typed, and lapses once the source says something else.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, cast

from gmkit.errors import InputError
from gmkit.rules.calculator import Calculator
from gmkit.rules.fields import Field
from gmkit.rules.fight import Combatant, Fight, Kept, Marked
from gmkit.rules.inputs import is_blank
from gmkit.rules.referee import Referee
from gmkit.rules.roles import ACTOR, PAIR, PREFERENCE, ROLL, SCENE, TARGET, WEAPON_OF, Lasts
from gmkit.rules.sources import Figure, Input, Situation
from gmkit.rules.table_fields import Modifiers, offered_rows
from gmkit.text import slug

T = TypeVar("T")
Origin = Literal["typed", "kept", "sheet", "own sheet", "assumed", "example", "unknown"]
"""An "own sheet" figure is one that typing would change for good, such as a player's Body."""


class Resolved(NamedTuple):
    value: Any
    """As a person would type it. Modifiers are {row name: times}."""
    origin: Origin


_UNKNOWN = Resolved(None, "unknown")


class Place(NamedTuple):
    """Where one value is stored."""

    address: str
    """Its key among the values typed for this roll."""
    holder: Marked | None
    """Who keeps it beyond the roll; None if it does not last, or if nobody has the role."""
    key: str
    """Its key in the holder's `inputs`."""
    lasts: Lasts


class Answer(NamedTuple):
    """What a source says."""

    value: object = None
    figure: Figure | None = None
    who: Combatant | None = None

    @property
    def takes_typing(self) -> bool:
        return bool(self.figure and self.who and self.figure.takes(self.who))

    @property
    def stamp(self) -> str:
        return f"{self.figure or ''} {self.value!r}"


class Resolver(Situation):
    """Reads one state of the fight. Make a new one after any change to the fight or to `entered`."""

    def __init__(
        self,
        referee: Referee,
        fight: Fight,
        actor: Combatant | None = None,
        targets: Sequence[Combatant] = (),
        calculator: Calculator[Any, Any] | None = None,
        entered: Mapping[str, Kept] | None = None,
    ) -> None:
        self.rules, self.referee, self.fight = referee.rules, referee, fight
        self.actor, self.targets = actor, tuple(targets)
        self.target = targets[0] if targets else None
        self.fields = calculator.fields(self.rules) if calculator else {}
        self._calculator, self._entered = calculator, entered or {}
        self._resolved: dict[Field[Any], Resolved] = {}
        self._parsed: dict[Field[Any], Any] = {}

    def row(self, target: Combatant, fields: Mapping[str, Field[Any]]) -> "Resolver":
        """The same situation as seen from one target's row, which has these inputs."""
        row = type(self)(self.referee, self.fight, self.actor, self.targets, self._calculator, self._entered)
        row.target, row.fields = target, {**self.fields, **fields}
        return row

    def who(self, role: str) -> Combatant | None:
        if role == ACTOR:
            return self.actor
        if role == TARGET:
            return self.target
        return self.bystanders.get(role)

    @cached_property
    def bystanders(self) -> dict[str, Combatant]:
        records = self._calculator.records(self.rules) if self._calculator else []
        return {role: who for record, _ in records for role, who in record.bystanders(self).items()}

    def value(self, field: Input[T]) -> T:
        return self.borrowed(self.fields.get(field.name, field))

    def borrowed(self, field: Input[T]) -> T:
        declared = cast("Field[T]", field)
        if declared not in self._parsed:
            typed, value = self.resolve(declared).value, declared.default
            with suppress(InputError):  # the run names what cannot be read
                value = value if is_blank(typed) else declared.parsed(typed, self.rules)
            self._parsed[declared] = value
        return cast(T, self._parsed[declared])

    def is_typed(self, field: Input[Any]) -> bool:
        found = self.resolve(self.fields.get(field.name, cast("Field[Any]", field)))
        return found.origin in ("typed", "kept") and not is_blank(found.value)

    def typed_now(self, field: Input[T]) -> T | None:
        declared = self.fields.get(field.name, cast("Field[T]", field))
        typed = self._entered.get(self.place(declared).address)
        if typed is None or is_blank(typed.value) or not declared.reads(typed.value, self.rules):
            return None
        return cast(T, declared.parsed(typed.value, self.rules))

    def resolve(self, field: Field[Any]) -> Resolved:
        if field not in self._resolved:
            self._resolved[field] = self._modifiers(field) if isinstance(field, Modifiers) else self._single(field)
        return self._resolved[field]

    def answer(self, field: Field[Any]) -> Answer:
        """What the input's source says."""
        role = field.of.removeprefix(WEAPON_OF)
        who = self.who(ACTOR if role in (ROLL, PAIR, SCENE, PREFERENCE) else role)
        if field.source is None or who is None:
            return Answer()
        found = field.source(self, who) if callable(field.source) else field.source
        if isinstance(found, Figure):
            return Answer(found.read(who), found, who)
        return Answer(found)

    def fallback(self, field: Field[Any]) -> Resolved:
        """What the input holds when nothing is typed."""
        if field.source is None and field.assumed is None:
            return _UNKNOWN
        answer = self.answer(field)
        if answer.value is not None:
            return Resolved(answer.value, "own sheet" if answer.takes_typing else "sheet")
        if field.assumed is not None and (self.actor or self.target):
            return Resolved(field.assumed, "assumed")
        return _UNKNOWN

    def place(self, field: Field[Any], row: str = "") -> Place:
        """Where the input's value is stored; for a list of modifiers, where that of one row is."""
        owner, lasts = field.home(row)
        key = f"{field.key}:{row}" if row else field.key
        holder: Marked | None
        if owner in (ROLL, SCENE, PREFERENCE):
            holder, whose = (None if owner == ROLL else self.fight), owner
        elif owner == PAIR:
            pair = sorted(filter(None, (self.actor, self.target)), key=lambda each: each.id)
            holder, whose = (pair[0] if len(pair) == 2 else None), " and ".join(each.id for each in pair)
            key += "".join(f"@{each.id}" for each in pair[1:])
        else:
            holder = who = self.who(owner.removeprefix(WEAPON_OF))
            whose = who.id if who else f"no {owner}"
            if who is None and self.target and owner.startswith(f"{TARGET}."):
                whose += f" beside {self.target.id}"  # a bystander whom the tracker does not hold
            if who and owner.startswith(WEAPON_OF):
                key += f"/{self.weapon_name(owner)}"
        return Place(f"{whose}: {key}", None if lasts == "roll" else holder, key, lasts)

    def row_stamp(self, field: Modifiers, known: Mapping[str, int], row: str) -> str:
        """What the source says of one modifier, and of those that it excludes."""
        return repr([(name, known[name]) for name in sorted({row, *field.rivals(row)}) if known.get(name)])

    def weapon_name(self, owner: str) -> str:
        """The slug of the weapon in hand. Of several inputs that name it, the last that is filled in counts."""
        names = [field.plain(self.value(field)) for field in self.fields.values() if field.names == owner]
        return slug(next((str(name) for name in reversed(names) if name), ""))

    def _single(self, field: Field[Any]) -> Resolved:
        for kept, origin in self._stored(self.place(field)) if self._may_be_stored(field) else ():
            holds = kept.over is None or kept.over == self.answer(field).stamp
            # The rules may have changed since a value was kept, so that it names a row that is gone.
            if holds and (origin == "typed" or field.reads(kept.value, self.rules)):
                return Resolved(kept.value, origin)
        return self.fallback(field)

    def _modifiers(self, field: Modifiers) -> Resolved:
        fallback = self.fallback(field)
        known = field.times(fallback.value or {}, self.rules)
        layers: dict[Origin, dict[str, int]] = {"kept": {}, "typed": {}}
        for row in offered_rows(self.rules, field) if self._may_be_stored(field) else ():
            name = row.name
            if name not in self._stored_keys:
                continue
            for kept, origin in reversed(self._stored(self.place(field, name))):
                if kept.over in (None, self.row_stamp(field, known, name)):
                    layers[origin][name] = kept.value
        rows = field.merged(known, layers["kept"], layers["typed"])
        origin = next((origin for origin in reversed(layers) if layers[origin]), fallback.origin)
        return Resolved(rows or None, origin)

    def _may_be_stored(self, field: Field[Any]) -> bool:
        """Nothing is stored for most inputs, and this tells so without working out their places."""
        return field.key in self._stored_keys

    @cached_property
    def _stored_keys(self) -> str:
        """The keys of all that is typed or kept, as one text."""
        holders = (self.fight, *self.fight.combatants, *self.targets, self.actor)
        return "\n".join([*self._entered, *(key for holder in holders if holder for key in holder.inputs)])

    def _stored(self, place: Place) -> list[tuple[Kept, Origin]]:
        found: list[tuple[Kept, Origin]] = []
        if place.address in self._entered:
            found.append((self._entered[place.address], "typed"))
        if place.holder and place.key in place.holder.inputs:
            found.append((place.holder.inputs[place.key], "kept"))
        return found


class ExampleResolver(Resolver):
    """For a form with nobody picked, which starts from the inputs' examples."""

    def fallback(self, field: Field[Any]) -> Resolved:
        if field.example is None:
            return super().fallback(field)
        return Resolved(field.example, "example")
