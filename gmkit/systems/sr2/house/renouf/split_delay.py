"""One Simple Action now, and the other held."""

from gmkit.rules import HouseRule, Play
from gmkit.systems.sr2.character import SIMPLE
from gmkit.systems.sr2.fight_hooks import least_held

RULE = HouseRule(
    "renouf.split-delay",
    "Split delay",
    summary="You may take one Simple Action and delay the other. The held one is never a Complex Action.",
    author="Marc Renouf",
    subject="Combat",
    details=("Using it puts your next action 10 phases later. Unused, it lapses at your next action.",),
    aliases=("held action", "hold", "wait"),
)


@RULE.replaces(least_held)
def one_will_do(play: Play) -> int:
    return SIMPLE
