"""Skills, their linked attributes, and the skills that weapons use."""

from typing import NamedTuple

from gmkit.reference import Row
from gmkit.rules import Combatant, Rules
from gmkit.rules.in_force import once_per_ruleset
from gmkit.systems.sr4.codes import listed


class Skill(NamedTuple):
    name: str
    attribute: str
    defaults: bool = True


@once_per_ruleset
def skills(rules: Rules) -> list[Skill]:
    return [
        Skill(name.rstrip("*"), row.name, not name.endswith("*"))
        for table in ("skills-and-attributes", "further-skills")
        for row in rules.table(table).named_rows()
        for name in listed(row.text())
    ]


@once_per_ruleset
def skill_names(rules: Rules) -> list[str]:
    return sorted(found.name for found in skills(rules))


def groups(rules: Rules) -> dict[str, list[str]]:
    return {row.name: listed(row.text()) for row in rules.table("skill-groups").named_rows()}


def spread_groups(rules: Rules, who: Combatant) -> None:
    """Each skill of a group has at least the group's rating."""
    for group, members in groups(rules).items():
        for skill in members:
            if who.skill(group) > who.skill(skill):
                who.skills[skill] = who.skill(group)
                if group in who.bonus_dice:
                    who.bonus_dice.setdefault(skill, who.bonus_dice[group])


@once_per_ruleset
def linked(rules: Rules, name: str) -> Skill:
    """A skill that the table lacks is a weapon skill."""
    return next((found for found in skills(rules) if found.name.lower() == name.lower()), Skill(name, "Agility"))


def ranged_skill(rules: Rules, range_class: Row | None) -> str:
    if range_class is None:
        return "weapon skill"
    return _skill_for_class(rules, range_class.name)


@once_per_ruleset
def _skill_for_class(rules: Rules, range_class: str) -> str:
    rows = rules.table("weapon-skills").named_rows()
    return next((row.name for row in rows if range_class in listed(row.text())), "Exotic Ranged Weapon")
