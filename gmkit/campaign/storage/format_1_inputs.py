"""The values that format 1 kept for a combatant, typed again so that each goes to the owner that it has today.

Format 1 kept a form value under its input's name. A figure from a player's sheet went under the key
"learned:CALCULATOR:ROLE:INPUT:WHICH". WHICH told the pool with pistols from the pool with rifles: it was what the input
came to for a stand-in whose figures all differ, or else the weapon's name.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from gmkit.campaign.change import Change
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import GameState, State
from gmkit.errors import GmkitError
from gmkit.rules import ACTOR, TARGET, Choice, Combatant, Field, Fight, Modifiers, Number, Resolver, RowOf, Ruleset
from gmkit.rules.sources import Input
from gmkit.text import slug

T = TypeVar("T")
_LEARNED = "learned:"


class _Alone(State):
    """A state that holds one combatant, under rules that are already made."""

    def __init__(self, rules: Ruleset, who: Combatant) -> None:
        super().__init__("", rules.game.id, {rules.game.id: GameState(fight=Fight([who]))})
        self._rules, self._who = rules, who

    def ruleset(self) -> Ruleset:
        return self._rules

    def calculation(self, calculator: str, role: str, picks: Mapping[str, object]) -> Calculation:
        actor, targets = (self._who.id, []) if role == ACTOR else ("", [self._who.id])
        return Calculation(self, entering.prepared(self, calculator, actor, targets, picks))


class _Typing(NamedTuple):
    calculator: str
    role: str
    name: str
    value: Any
    picks: Mapping[str, object] = {}
    """The other inputs that say which figure is meant."""


def retype(rules: Ruleset, who: Combatant, kept: Mapping[str, Any]) -> None:
    """A value that has no place any more goes into their notes."""
    homeless = []
    for calculator, inputs in rules.referee.format_1_inputs(who):
        for name, value in inputs.items():
            picks = {other: inputs[other] for other in inputs if other != name}
            _type(rules, who, _Typing(calculator, ACTOR, name, value, picks))
    # A weapon goes first, since other values are stored under its name.
    for key, value in sorted(kept.items(), key=lambda item: "weapon" not in item[0]):
        rows = [{row: times} for row, times in value.items()] if isinstance(value, dict) else [value]
        for part in rows:
            ways = _learned(rules, key, part) if key.startswith(_LEARNED) else _kept(rules, key, part)
            if not any(_type(rules, who, way) for way in ways):
                homeless.append(f"{_describe(key)} {next(iter(part)) if isinstance(part, dict) else part}")
    if homeless:
        who.notes = "\n".join(filter(None, (who.notes, f"Typed earlier: {'; '.join(homeless)}")))


def _type(rules: Ruleset, who: Combatant, typing: _Typing) -> bool:
    """Whether the value now stays with them. One that their stat block overruled stays overruled."""
    state = _Alone(rules, who)
    try:
        calculation = state.calculation(typing.calculator, typing.role, typing.picks)
        field, value = calculation.fields[typing.name], typing.value
        answer = calculation.resolver.answer(field)
        if answer.figure and answer.value is not None:
            return bool(answer.value == value)
        row = next(iter(value)) if isinstance(field, Modifiers) else ""
        if not (answer.takes_typing or isinstance(calculation.resolver.place(field, row).holder, Combatant)):
            return False
        if row:
            value = (calculation.values.get(field.name) or {}) | value
        entering.enter(calculation, field.name, value, entering.within(Change("", state)))
        return field.reads(value, rules)
    except (GmkitError, KeyError):
        return False


def _kept(rules: Ruleset, key: str, value: Any) -> Iterator[_Typing]:
    name, *tables = key.split(":")
    for calculator in rules.calculators.values():
        field = calculator.fields(rules).get(name)
        if field and field.key.split(":")[1:] == tables:
            yield from (_Typing(calculator.name, role, name, value) for role in (ACTOR, TARGET))


def _learned(rules: Ruleset, key: str, value: Any) -> Iterator[_Typing]:
    calculator, role, name, which = [*key.removeprefix(_LEARNED).split(":", 3), "", "", ""][:4]
    picks = _picks(rules, calculator, role, name, which) if which else {}
    if picks is not None:
        yield _Typing(calculator, role, name, value, picks)


@lru_cache(maxsize=1024)
def _picks(rules: Ruleset, calculator: str, role: str, name: str, which: str) -> Mapping[str, object] | None:
    """The choice of weapon or skill under which the input comes to `which` for the stand-in."""
    if calculator not in rules.calculators:
        return None
    sheet = rules.referee.sheet()
    stats = _distinct(sheet.figures, 1) | _distinct(sheet.attributes, 1000)
    state = _Alone(rules, Combatant("Stand-in", "c1", player=True, stats=stats, skills=_distinct(sheet.skills, 1)))
    fields = Calculation(state, RollDraft(calculator)).fields
    for picks in _choices(rules, fields.values()) if name in fields else ():
        if which in (slug(str(choice)) for choice in picks.values()):
            return picks
        with suppress(GmkitError):
            found = state.calculation(calculator, role, picks)
            resolver = _Unlimited(
                rules.referee, found.fight, found.actor, found.targets, found.calculator, found.entered
            )
            if str(resolver.resolve(fields[name]).value) == which:
                return picks
    return None


def _choices(rules: Ruleset, fields: Collection[Field[Any]]) -> Iterator[Mapping[str, object]]:
    """Nothing picked; then one choice in any menu; then a weapon with a way to use it."""
    menus = [field for field in fields if isinstance(field, RowOf | Choice)]
    yield {}
    yield from ({menu.name: choice} for menu in menus for choice in menu.choices(rules))
    for weapon in (menu for menu in menus if menu.names):
        for menu in (menu for menu in menus if isinstance(menu, Choice) and not menu.rare):
            for first, second in product(weapon.choices(rules), menu.choices(rules)):
                yield {weapon.name: first, menu.name: second}


class _Unlimited(Resolver):
    """The stand-in's figures are far past what an input takes."""

    def borrowed(self, field: Input[T]) -> T:
        typed = self.resolve(field).value if isinstance(field, Number) else None
        return cast(T, typed) if isinstance(typed, int) else super().borrowed(field)


def _distinct(names: Iterable[str], least: int) -> dict[str, int]:
    return {name: least + crc32(name.encode()) % 997 for name in names}


def _describe(key: str) -> str:
    parts = key.split(":")
    if key.startswith(_LEARNED) and len(parts) > 3:
        return f"{parts[1].partition('.')[2]} {parts[3]}".replace("_", " ")
    return parts[0].replace("_", " ")
