"""Melee staged as gunfire is."""

from gmkit.dice import Chance
from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.house.naughton import AUTHOR
from gmkit.systems.sr2.melee.hits import Hit, stage
from gmkit.systems.sr2.resistance import Blow, Victim, resist_net

RULE = HouseRule(
    "naughton.net-staging",
    "Net staging in melee",
    summary="In melee the loser's Body successes cancel the winner's net successes first, and the rest stage the "
    "damage once, as with gunfire. A great blow is no longer capped at Deadly before Body rolls.",
    author=AUTHOR,
    subject="Melee",
    example=Example(
        "sr2.melee",
        {"dice": 16, "defense": 3, "damage": "7M", "counter_damage": "5M", "body": 8, "armor": 4, "attacker_body": 4},
        "dice",
    ),
)


@RULE.replaces(stage)
def net_first(play: Play, hit: Hit, blow: Blow, victim: Victim) -> Chance[int]:
    return resist_net(play, blow, hit.net, victim)
