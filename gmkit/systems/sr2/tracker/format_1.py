"""The marks in which campaign format 1 kept what the GM had typed."""

from gmkit.rules import Combatant, Rules
from gmkit.systems.sr2.ranged.carried import Armed
from gmkit.text import slug

_GUN_SETTINGS = ("mode", "ammo", "choke", "damage")
"""Each was the mark "setting:gun"."""


def take_inputs(rules: Rules, who: Combatant) -> list[tuple[str, dict[str, object]]]:
    """Each gun's settings as inputs of a ranged attack. What a player told a caster goes straight on their sheet."""
    for attribute in ("willpower", "body"):
        if told := who.marks.pop(f"told:{attribute}", None):
            who.stats.setdefault(attribute, int(told.value))
    guns: dict[str, dict[str, object]] = {"": {}}
    guns |= {slug(weapon.name): {"carried": weapon.name} for weapon in who.weapons}
    guns |= {slug(label): {"weapon": label} for label in Armed.weapon.choices(rules)}
    found = []
    for gun, naming in guns.items():
        settings = {name: mark.value for name in _GUN_SETTINGS if (mark := who.marks.pop(f"{name}:{gun}", None))}
        if settings:
            found.append(("sr2.ranged", {**naming, **settings}))
    return found
