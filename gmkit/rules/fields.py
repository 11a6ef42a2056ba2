"""The kinds of input. One declaration gives the form's widget, the command's option and the typed value."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Generic, Protocol, Self, TypedDict, TypeVar, Unpack, overload

from gmkit.errors import GmkitError, InputError, MissingError
from gmkit.rules.fight import Combatant
from gmkit.rules.in_force import Rules, once_per_ruleset
from gmkit.rules.roles import PAIR, PREFERENCE, SCENE, Lasts
from gmkit.rules.sources import Situation, Source
from gmkit.text import pick, plain, read_yes_or_no, whole_number

T = TypeVar("T")
_METRES = ("metres", "meters", "metre", "meter", "m")
_FRACTION = re.compile(r"[+-]?[0-9]{0,9}[.,][0-9]+")
_USUAL_SPANS: dict[str, Lasts] = {PAIR: "fight", SCENE: "fight", PREFERENCE: "never"}


class HasValues(Protocol):
    """An `Inputs` record, as far as its fields need to know it."""

    values: Mapping[str, Any]


class Options(TypedDict, total=False):
    of: str
    """Whose value it is: ROLL, ACTOR, TARGET or another role, WEAPON, TARGET_WEAPON, PAIR, SCENE or PREFERENCE."""
    source: Source
    """What the tracker knows of it."""
    lasts: Lasts
    """How long a typed value stays with its owner. By default one roll; for a pair or the scene, the fight."""
    assumed: object
    """What it holds in a fight when nothing else is known. The form says that it is assumed."""
    names: str
    """WEAPON or TARGET_WEAPON, on an input that says which weapon is in hand."""
    offers: Callable[[Situation, Combatant], Sequence[str]]
    """On such an input: the names on the owner's own sheet, which the form offers beside its menu."""
    kept_as: str
    """Another input's name, where both are the same thing about their owners: "vision" for "target_vision"."""
    help: str
    example: object
    """What a form with nobody picked starts with, as a person would type it. It never enters a fight."""
    rare: bool
    """Folded away in the form."""
    in_form: bool
    """False for an option of the command line and the API alone, whose place in a form is each target's row."""
    section: str
    """A heading that the form gathers it under, such as "Target"."""
    after: str
    """The dice step that this choice is made after seeing. The form offers it beside that step."""
    also: tuple[str, ...]
    """Other names for the option."""


class Field(Generic[T]):
    """An input. On an `Inputs` object it reads as its value; left out, it is `default`."""

    def __init__(self, label: str, default: Any, **options: Unpack[Options]) -> None:
        self.name = ""
        self.label = label
        self.default = default
        self.required = False
        if "of" not in options:
            raise TypeError(f"The input '{label}' must say whose it is, as in of=ROLL or of=TARGET.")
        self.of = options["of"]
        self.source = options.get("source")
        self.lasts: Lasts = options.get("lasts", _USUAL_SPANS.get(self.of, "roll"))
        self.assumed = options.get("assumed")
        self.names = options.get("names", "")
        self.offers = options.get("offers")
        self.kept_as = options.get("kept_as", "")
        self.help = options.get("help", "")
        self.example = options.get("example")
        self.rare = options.get("rare", False)
        self.in_form = options.get("in_form", True)
        self.section = options.get("section", "")
        self.after = options.get("after", "")
        self.also = options.get("also", ())

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, inputs: None, owner: type) -> Self: ...
    @overload
    def __get__(self, inputs: HasValues, owner: type) -> T: ...
    def __get__(self, inputs: HasValues | None, owner: type) -> Any:
        return self if inputs is None else inputs.values.get(self.name, self.default)

    def needed(self) -> Self:
        """Make it an error to leave this input out."""
        self.required = True
        return self

    def optional(self) -> Field[T | None]:
        """Make it None when left out."""
        self.default = None
        return self  # type: ignore[return-value]

    def but(self, **options: Unpack[Options]) -> Self:
        """The same input with some options changed, as for another owner or another source."""
        changed = copy(self)
        vars(changed).update(options)
        return changed

    @property
    def key(self) -> str:
        """Calculators share a stored value by this key."""
        return self.kept_as or self.name

    def home(self, row: str = "") -> tuple[str, Lasts]:
        """Its owner, and how long a typed value stays with them. `row` is for a list of modifiers."""
        return self.of, self.lasts

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    def parse(self, typed: object, rules: Rules) -> T:
        """The value of what a person typed, or of the plain JSON value that a form stored."""
        raise NotImplementedError

    def parsed(self, typed: object, rules: Rules) -> T:
        """`parse`, remembered for plain values, which a fight reads again and again."""
        if isinstance(typed, str | int | float):
            value: T = _parsed(rules, self, typed, type(typed))
            return value
        return self.parse(typed, rules)

    def choices(self, rules: Rules) -> list[str]:
        """What a menu offers; empty for a free value."""
        return []

    def reads(self, typed: object, rules: Rules) -> bool:
        try:
            self.parsed(typed, rules)
        except GmkitError:
            return False
        return True

    def plain(self, value: T) -> object:
        """A parsed value as a number, a flag or text, to be stored."""
        if value is None or isinstance(value, int | float | str):
            return value
        return str(value)

    def refuse(self, reason: str, role: str = "") -> InputError:
        """`role` says whose row is meant, for an input in a target's row."""
        return InputError(f"{self.label}: {reason}", self.name, role)

    def missing(self, role: str = "") -> MissingError:
        return MissingError(f"{self.label}: a value is needed.", self.name, role)


@once_per_ruleset
def _parsed(rules: Rules, field: Field[Any], typed: object, kind: type) -> Any:
    """`kind` keeps True apart from 1."""
    return field.parse(typed, rules)


class Number(Field[int]):
    def __init__(
        self, label: str, default: int = 0, *, low: int = 0, high: int = 100, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, default, **options)
        self.low, self.high = low, high

    def parsed(self, typed: object, rules: Rules) -> int:
        """A number is quicker to read than to remember."""
        return self.parse(typed, rules)

    def parse(self, typed: object, rules: Rules) -> int:
        number = whole_number(str(typed))
        if number is None:
            raise self.refuse(f"'{typed}' is not a whole number.")
        if not self.low <= number <= self.high:
            raise self.refuse(f"{number} is outside the limits of {self.low} to {self.high}.")
        return number


class Decimal(Field[float]):
    """A measure such as metres, which may be typed with its unit or a decimal comma."""

    def __init__(
        self, label: str, default: float = 0, *, high: float = 100_000, unit: str = "m", **options: Unpack[Options]
    ) -> None:
        super().__init__(label, default, **options)
        self.high, self.unit = high, unit

    def parse(self, typed: object, rules: Rules) -> float:
        text = plain(str(typed)).lower()
        ending = next((end for end in _METRES if text.endswith(end)), "") if self.unit == "m" else self.unit
        text = text.removesuffix(ending).strip()
        number: float | None = whole_number(text)
        if number is None and _FRACTION.fullmatch(text):
            number = float(text.replace(",", "."))
        if number is None:
            raise self.refuse(f"'{typed}' is not a number.")
        if not 0 <= number <= self.high:
            raise self.refuse(f"{number:g} is outside the limits of 0 to {self.high:g}.")
        return number


class Flag(Field[bool]):
    def __init__(self, label: str, default: bool = False, **options: Unpack[Options]) -> None:
        super().__init__(label, default, **options)

    def parse(self, typed: object, rules: Rules) -> bool:
        try:
            return read_yes_or_no(typed)
        except InputError as error:
            raise self.refuse(str(error)) from error


class Text(Field[str]):
    def __init__(self, label: str, default: str = "", **options: Unpack[Options]) -> None:
        super().__init__(label, default, **options)

    def parse(self, typed: object, rules: Rules) -> str:
        return str(typed).strip()


class Choice(Field[str]):
    """One of some words. They may be given with a label each, or come from the rules in force."""

    def __init__(
        self,
        label: str,
        words: Sequence[str] | dict[str, str] | Callable[[Rules], Sequence[str]],
        default: str = "",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, default, **options)
        self.words = words
        self.labels = words if isinstance(words, dict) else {}

    def choices(self, rules: Rules) -> list[str]:
        return list(self.words(rules) if callable(self.words) else self.words)

    def parse(self, typed: object, rules: Rules) -> str:
        words = self.choices(rules)
        try:
            return pick(str(typed), words, self.label)
        except InputError as error:
            by_label = {label: word for word, label in self.labels.items()}
            try:
                return by_label[pick(str(typed), by_label, self.label)]
            except InputError:
                raise InputError(str(error), self.name) from None


class Code(Field[T | None]):
    """Text in a game's own notation, such as a damage code. `read` raises InputError with the reason."""

    def __init__(self, label: str, read: Callable[[str], T], **options: Unpack[Options]) -> None:
        super().__init__(label, None, **options)
        self.read = read

    def parse(self, typed: object, rules: Rules) -> T:
        try:
            return self.read(plain(str(typed)))
        except InputError as error:
            raise self.refuse(str(error)) from error
