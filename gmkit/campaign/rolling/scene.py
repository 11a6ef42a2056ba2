"""The inputs that belong to the scene, such as light and weather, set outside any calculator."""

from typing import Any

from gmkit.campaign.change import Change
from gmkit.campaign.rolling.entering import enter_value, within
from gmkit.rules import SCENE, Field, Fight, Modifiers, Resolver, Ruleset
from gmkit.rules.inputs import is_blank


def scene_fields(rules: Ruleset) -> dict[str, Field[Any]]:
    """By `Field.key`. A list of modifiers counts if any of its rows is the scene's."""
    fields = (field for calculator in rules.calculators.values() for field in calculator.fields(rules).values())
    return {field.key: field for field in fields if _is_the_scenes(field)}


def scene_value(rules: Ruleset, fight: Fight, field: Field[Any]) -> Any:
    """None if the GM has set nothing."""
    found = Resolver(rules.referee, fight).resolve(field)
    return found.value if found.origin == "kept" else None


def set_scene(change: Change, key: str, typed: object) -> None:
    """A blank clears it."""
    field = scene_fields(change.rules)[key]
    if not is_blank(typed):
        field.parse(typed, change.rules)
    enter_value(Resolver(change.rules.referee, change.game.fight), {}, field, typed or None, within(change))


def _is_the_scenes(field: Field[Any]) -> bool:
    rows = field.homes if isinstance(field, Modifiers) else ()
    return any(field.home(row)[0] == SCENE for row in ("", *rows))
