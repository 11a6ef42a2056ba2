"""Form values that stay in the fight: with the scene, a combatant or a pair of them."""

from collections.abc import Iterable
from typing import Any

from gmkit.errors import GmkitError
from gmkit.rules import Bout, Field, Fight, Modifiers, RowOf, Ruleset


def holder(bout: Bout, keep: str, *, make: bool = False) -> dict[str, Any] | None:
    """Where such a value stays in this bout; None if nobody has that role."""
    actor, target = bout.actor, bout.target
    if keep == "pair" and actor and target:
        pair = "|".join(sorted((actor.id, target.id)))
        return bout.fight.pairs.setdefault(pair, {}) if make else bout.fight.pairs.get(pair, {})
    owners = {"scene": bout.fight, "actor": actor, "target": target}
    owner = owners.get(keep)
    return owner.kept if owner else None


def key(field: Field[Any]) -> str:
    """Calculators share a kept value by its input's name, and by its tables where it is a row."""
    tables = field.tables if isinstance(field, RowOf) else (field.table,) if isinstance(field, Modifiers) else ()
    return ":".join((field.kept_as or field.name, *tables))


def value(field: Field[Any], kept: dict[str, Any] | None, name: str, rules: Ruleset) -> Any:
    """A kept value, unless this field cannot read it: the rules may have changed since."""
    found = (kept or {}).get(name)
    try:
        if found is not None:
            field.parse(found, rules)
    except GmkitError:
        return None
    return found


def modifier_keep(field: Modifiers, name: str) -> str:
    return field.keeps.get(name, field.keep)


def rows(field: Modifiers, kept: dict[str, Any] | None) -> dict[str, int]:
    """One holder's rows of a list of modifiers, each with its times; 0 switches off one that the tracker fills."""
    found = (kept or {}).get(key(field))
    return dict(found) if isinstance(found, dict) else {}


def modifiers(field: Modifiers, bout: Bout) -> dict[str, int]:
    """The rows that stay with anyone in this bout."""
    held = {keep: rows(field, holder(bout, keep)) for keep in {field.keep, *field.keeps.values()}}
    names = (modifier.row.name for modifier in field.offered(bout.rules))
    return {name: theirs[name] for name in names if name in (theirs := held[modifier_keep(field, name)])}


def scene_fields(rules: Ruleset) -> dict[str, Field[Any]]:
    """The inputs that stay with the scene, by their key in `Fight.kept`."""
    fields = (field for calculator in rules.calculators.values() for field in calculator.fields(rules).values())
    return {key(field): field for field in fields if "scene" in (field.keep, *_row_keeps(field))}


def _row_keeps(field: Field[Any]) -> Iterable[str]:
    return field.keeps.values() if isinstance(field, Modifiers) else ()


def set_scene(fight: Fight, rules: Ruleset, scene_key: str, typed: object) -> None:
    """None or blank clears it."""
    if typed in (None, "", False) or scene_key not in scene_fields(rules):
        fight.kept.pop(scene_key, None)
    else:
        field = scene_fields(rules)[scene_key]
        field.parse(typed, rules)
        fight.kept[scene_key] = field.times(typed, rules) if isinstance(field, Modifiers) else typed
