"""For two house rules that have a clause in common, which must count only once."""

from gmkit.rules import Play


def is_on(play: Play, rule_id: str) -> bool:
    return any(each.rule == rule_id for each in play.rules.additions)
