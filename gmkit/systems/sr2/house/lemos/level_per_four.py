"""A called shot that buys several levels."""

from collections.abc import Callable

from gmkit.errors import InputError
from gmkit.rules import ACTOR, Example, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2.ranged.calls import Call, called_shot
from gmkit.systems.sr2.ranged.inputs import Firing


class Levels(Inputs):
    called_levels = Number("Called shot, levels", of=ACTOR, high=6, help="Each adds a called shot's modifier")


RULE = HouseRule(
    "lemos.level-per-four",
    "A level for every +4",
    summary="A called shot raises the damage one level for every +{#ranged-modifiers:Called shot} that you add to its"
    " target number.",
    author="Robert A. Lemos",
    subject="Ranged combat",
    details=("It is the simple alternative to aimed shots by location.",),
    aliases=("called shot",),
    inputs={"sr2.ranged": Levels},
    in_set=False,
    excludes=("lemos.hit-locations",),
    example=Example(
        "sr2.ranged", {"dice": 12, "tn": 2, "damage": "9M", "body": 4, "armor": 3, "called_levels": 2}, "dice"
    ),
)


@RULE.wraps(called_shot)
def several_levels(inner: Callable[..., Call | None], play: Play, inputs: Firing, tn: Tally) -> Call | None:
    levels = max(inputs.as_(Levels).called_levels, inputs.times("Called shot"))
    if not levels:
        return inner(play, inputs, tn)
    if inputs.times("Part of a vehicle"):
        raise InputError("Called shot: call levels or a part of a vehicle, not both.", "called_levels")
    row = play.table("ranged-modifiers").row("Called shot")
    tn.add(f"{row.label} ×{levels}", levels * row.number(), row, play=play)
    return Call(levels)
