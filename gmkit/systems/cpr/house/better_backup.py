"""Backup comes sooner."""

from gmkit.rules import Example, Play
from gmkit.systems.cpr import backup, stats
from gmkit.systems.cpr.house._shared import house_rule

RULE = house_rule(
    "better-backup",
    "Better backup",
    "A Lawman's backup arrives in 1d3 rounds, not 1d6.",
    subject="Combat",
    rulings=["Halve the d6, rounding up. A 6 on that d6 still brings the next tier."],
    example=Example("cpr.backup", {"rank": 4}, "rank"),
)


@RULE.replaces(backup.arrival)
def halved(play: Play, die: int) -> int:
    play.note(f"Rounds: half of {die}, rounded up", stats.half(die))
    return stats.half(die)
