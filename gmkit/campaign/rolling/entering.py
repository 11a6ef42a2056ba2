"""What the GM picks and types for a roll, each value put with its owner."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Protocol

from gmkit.campaign.change import Change
from gmkit.campaign.rolling.calculation import Calculation, Row
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.rules import Combatant, Due, Field, Fight, Modifiers, Resolver
from gmkit.rules.fight import Kept, Marked
from gmkit.rules.inputs import is_blank
from gmkit.rules.resolver import Place
from gmkit.rules.sources import Derived, Skill


class BeginAction(Protocol):
    """`campaign.action`, for the values that outlast the roll."""

    def __call__(self, label: str, *, amends: str = "") -> AbstractContextManager[Change]: ...


def within(change: Change) -> BeginAction:
    """For typing as part of an action that is under way."""
    return lambda label, *, amends="": nullcontext(change)


def pick(state: State, draft: RollDraft, actor: str, targets: Sequence[str]) -> None:
    """Choose who acts on whom. Another actor makes it another roll, and another single target throws other dice."""
    if actor != draft.actor:
        draft.entered, draft.prepared, draft.due, draft.queue = {}, False, None, []
        draft.clear_dice()
    elif list(targets) != draft.targets and not state.ruleset().calculator(draft.calculator).targets:
        draft.clear_dice()
    draft.actor, draft.targets = actor, list(targets)


def enter(calculation: Calculation, name: str, typed: Any, begin: BeginAction) -> None:
    """Take what the GM typed or clicked. Modifiers come whole, as {row: times}, and so do a group's rows."""
    field = calculation.fields.get(name)
    if field is None:
        raise InputError(f"{calculation.calculator.title} has no input '{name}'.", name)
    if calculation.group and field is calculation.group:
        _enter_rows(calculation, field, typed or [], begin)
    else:
        enter_value(calculation.resolver, calculation.entered, field, typed, begin)


def take_offer(calculation: Calculation, name: str, offered: str, begin: BeginAction) -> None:
    """Take up a weapon or spell of the actor's own sheet, in place of whatever was chosen in the menus."""
    field, resolver = calculation.fields[name], calculation.resolver
    with begin(_label(calculation.actor, offered)) as change:
        for other in calculation.fields.values():
            if other.names == field.names:
                calculation.entered.pop(resolver.place(other).address, None)
                if resolver.place(other).holder:
                    _keep(change.game.fight, resolver.place(other), None, "")
        enter(Calculation(change.state, calculation.draft), name, offered, within(change))


def enter_value(
    resolver: Resolver, entered: dict[str, Kept], field: Field[Any], typed: Any, begin: BeginAction
) -> None:
    """To the figure that its source names; else to its owner, if it lasts; else to `entered`, for this roll."""
    if isinstance(field, Modifiers):
        _enter_modifiers(resolver, entered, field, typed or {}, begin)
        return
    answer, place = resolver.answer(field), resolver.place(field)
    blank = is_blank(typed)
    # A cleared box stays empty for this roll, and what cannot be read stays as typed until it is mended.
    entered[place.address] = Kept(None if blank else typed, over=answer.stamp)
    if not blank and not field.reads(typed, resolver.rules):
        return
    if answer.figure and answer.who and answer.takes_typing:
        value = None if blank else field.plain(field.parse(typed, resolver.rules))
        # "Dice pool" does not say which pool has been learned, and the figure's own name does.
        label = _label(answer.who, answer.figure.name if isinstance(answer.figure, Derived | Skill) else field.label)
        with begin(label, amends=f"{answer.who.id}: {answer.figure}") as change:
            answer.figure.write(_combatant_in(change.game.fight, answer.who), value)
            change.log(f"{label} is {'not known' if blank else value}.")
    elif place.holder:
        with begin(_label(place.holder, field.label), amends=place.address) as change:
            _keep(change.game.fight, place, None if blank else typed, answer.stamp)
    else:
        return
    if not blank:
        del entered[place.address]


def give(state: State, draft: RollDraft, inputs: Mapping[str, Any]) -> None:
    """Put inputs into a draft for this roll alone: those of something due, or those that a run passes on.

    A row of targets with an "id" picks that combatant. An input that the rules no longer have is left out.
    """
    calculator = state.ruleset().calculator(draft.calculator)
    rows = inputs.get(calculator.targets)
    if isinstance(rows, list | tuple):
        draft.targets = [row["id"] for row in rows if isinstance(row, Mapping) and "id" in row] or draft.targets
    fields = calculator.fields(state.ruleset())
    # The weapon goes first, since other values are stored under its name.
    for names_weapon in (True, False):
        calculation = Calculation(state, draft)
        for name, typed in inputs.items():
            if name in fields and bool(fields[name].names) == names_weapon:
                _give(calculation, fields[name], typed)


def prepared(
    state: State,
    calculator: str,
    actor: str = "",
    targets: Iterable[str] = (),
    inputs: Mapping[str, Any] | Iterable[tuple[str, Any]] = (),
) -> RollDraft:
    draft = RollDraft(calculator, actor, list(targets), prepared=True)
    give(state, draft, dict(inputs))
    return draft


def for_due(state: State, due: Due) -> RollDraft:
    draft = prepared(state, due.calculator, due.who, due.targets, due.inputs)
    draft.due = due
    return draft


def _give(calculation: Calculation, field: Field[Any], typed: Any) -> None:
    if calculation.group is None or field is not calculation.group:
        _give_value(calculation.resolver, calculation.entered, field, typed)
        return
    rows = calculation.group.members(typed)
    _set_added_rows(calculation, field, rows)
    for row in rows:
        if resolver := calculation.row_resolvers.get(row.get("id", "")):
            for name in row.keys() & calculation.row_fields.keys():
                _give_value(resolver, calculation.entered, calculation.row_fields[name], row[name])


def _give_value(resolver: Resolver, entered: dict[str, Kept], field: Field[Any], typed: Any) -> None:
    if isinstance(field, Modifiers):
        field.parse(typed or {}, resolver.rules)
        for row, times in field.times(typed or {}, resolver.rules).items():
            entered[resolver.place(field, row).address] = Kept(times)
    else:
        entered[resolver.place(field).address] = Kept(typed)


def _enter_rows(calculation: Calculation, field: Field[Any], rows: list[Row], begin: BeginAction) -> None:
    """A target whose row is taken out is no longer picked."""
    before = {row["id"]: row for row in calculation.values.get(field.name, ()) if "id" in row}
    calculation.draft.targets = [row["id"] for row in rows if row.get("id") in before]
    _set_added_rows(calculation, field, rows)
    for row in rows:
        if resolver := calculation.row_resolvers.get(row.get("id", "")):
            for name, part in calculation.row_fields.items():
                if name in row and row[name] != before[row["id"]].get(name):
                    enter_value(resolver, calculation.entered, part, row[name], begin)


def _set_added_rows(calculation: Calculation, field: Field[Any], rows: list[Row]) -> None:
    calculation.entered[calculation.resolver.place(field).address] = Kept([row for row in rows if "id" not in row])


def _enter_modifiers(
    resolver: Resolver, entered: dict[str, Kept], field: Modifiers, typed: Any, begin: BeginAction
) -> None:
    rules = resolver.rules
    before, wanted = resolver.resolve(field).value or {}, field.times(typed, rules)
    after = field.merged(wanted, {row: times for row, times in wanted.items() if row not in before})
    known = field.times(resolver.fallback(field).value or {}, rules)
    lasting = []
    for row in before | after:
        times, place = after.get(row, 0), resolver.place(field, row)
        if times == before.get(row, 0):
            continue
        stamp = resolver.row_stamp(field, known, row)
        entered.pop(place.address, None)
        if place.holder:
            lasting.append((row, place, None if times == known.get(row, 0) else times, stamp))
        else:
            entered[place.address] = Kept(times, over=stamp)
    if lasting:
        row, place = lasting[-1][:2]
        with begin(_label(place.holder, row)) as change:
            for _, place, value, stamp in lasting:
                _keep(change.game.fight, place, value, stamp)


def _keep(fight: Fight, place: Place, value: object, stamp: str) -> None:
    holder = _combatant_in(fight, place.holder) if isinstance(place.holder, Combatant) else fight
    if value is None or place.lasts == "roll":
        holder.inputs.pop(place.key, None)
    else:
        holder.inputs[place.key] = Kept(value, place.lasts, stamp)


def _combatant_in(fight: Fight, who: Combatant) -> Combatant:
    """The same combatant in the copy of the fight that an action changes."""
    return next(each for each in fight.combatants if each.id == who.id)


def _label(holder: Marked | None, what: str) -> str:
    return f"{holder.name if isinstance(holder, Combatant) else 'Scene'}: {what}"
