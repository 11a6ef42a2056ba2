"""A called shot at a target in cover pays for one or the other."""

from gmkit.rules import Example, HouseRule, Play, Tally
from gmkit.systems.sr2.ranged.calls import call_discount, call_meets_cover, smartlink_discount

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

RULE.replaces(call_discount)(smartlink_discount)


@RULE.replaces(call_meets_cover)
def the_larger(play: Play, tn: Tally, call: int, cover: int) -> int:
    smaller = max(0, min(call, cover))
    tn.add(f"Only the larger of called shot {call} and cover {cover}", -smaller, play=play)
    return cover - smaller
