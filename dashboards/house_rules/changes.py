"""What a rule or a pack changes and needs, for its page."""

from typing import TypedDict

from gmkit.campaign.house_rules import switches
from gmkit.rules import HouseRule, Ruleset
from gmkit.rules.changes import table_changes

_MOST_SHOWN = 200


class ChangeData(TypedDict):
    table: str
    what: str
    old: str
    new: str


def with_rule(rules: Ruleset, rule: HouseRule) -> Ruleset:
    """The rules as they would be with this one on, and with what it needs."""
    on = [each.id for each in rules.on]
    for each in (*rules.needs(rule), rule):
        on = switches.switched(rules, on, each.id, True)[0]
    return Ruleset(rules.game, on, rules.packs)


def missing_needs(rules: Ruleset, rule: HouseRule) -> list[HouseRule]:
    return [other for other in rules.needs(rule) if other not in rules.on]


def changes_of(rules: Ruleset, by: str) -> list[ChangeData]:
    """`by` is a rule's id or a pack's name."""
    own = [change for change in table_changes(rules) if change.by == by][:_MOST_SHOWN]
    return [
        {"table": rules.table(each.table).title, "what": each.what, "old": str(each.old), "new": str(each.new)}
        for each in own
    ]
