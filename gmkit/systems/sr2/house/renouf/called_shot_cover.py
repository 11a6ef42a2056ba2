"""A called shot at a target in cover pays for one or the other."""

from gmkit.rules import Example, HouseRule, Play, Tally
from gmkit.systems.sr2.house.fof.smartlink_2 import discount_called_shot
from gmkit.systems.sr2.house.overlap import is_on
from gmkit.systems.sr2.ranged.calls import call_meets_cover
from gmkit.systems.sr2.ranged.targeting import Aimed, shot_modifiers

RULE = HouseRule(
    "renouf.called-shot-cover",
    "Called shots and cover",
    summary="A called shot at a target in cover takes the larger of the two modifiers, not their sum.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=("With Smartlink II a called shot is +2, and the cover counts 2 less before the two are compared.",),
    rulings=(
        "Smartlink II's -2 on cover is for called shots only.",
        "Stacked effects are summed first, and then compared.",
        "Blind fire is not cover here: it still adds.",
    ),
    meets={"lemos.hit-locations": "The location's modifier is the called-shot modifier that is compared with cover."},
    example=Example(
        "sr2.ranged",
        {"dice": 8, "tn": 4, "damage": "9M", "body": 4, "armor": 3, "cover": 4, "modifiers": "Called shot"},
        "cover",
    ),
)


@RULE.adds_to(shot_modifiers)
def with_smartlink_2(play: Play, shot: Aimed, tn: Tally) -> None:
    if not is_on(play, "fof.smartlink-2"):
        discount_called_shot(play, shot, tn)


@RULE.replaces(call_meets_cover)
def the_larger(play: Play, tn: Tally, call: int, cover: int) -> int:
    smaller = max(0, min(call, cover))
    tn.add(f"Only the larger of called shot {call} and cover {cover}", -smaller, play=play)
    return cover - smaller
