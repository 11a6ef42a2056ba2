"""Rotary guns fire faster."""

from collections.abc import Callable

from gmkit.reference import Row
from gmkit.reference.spans import read_limits
from gmkit.rules import WEAPON, Example, Flag, HouseRule, Inputs, Play
from gmkit.systems.sr2.ranged.firing import most_rounds
from gmkit.systems.sr2.ranged.guns import Gun
from gmkit.systems.sr2.ranged.inputs import SHOTS, Firing


class Rotary(Inputs):
    minigun = Flag("Minigun", of=WEAPON, lasts="never", rare=True, section="Weapon")


RULE = HouseRule(
    "fof.miniguns",
    "Miniguns",
    summary="A minigun fires up to {fire-modes:Minigun|Rounds} rounds a phase on full auto, not "
    "{#2#fire-modes:FA|Rounds}.",
    author="Fields of Fire",
    subject="Ranged combat",
    aliases=("rotary", "gatling"),
    example=Example(
        "sr2.ranged",
        {"dice": 8, "tn": 4, "damage": "7M", "mode": "fa", "rounds": 10, "compensation": 12, "minigun": True}
        | {"body": 12, "armor": 12},
        "rounds",
    ),
    inputs=dict.fromkeys((*SHOTS, "sr2.suppression"), Rotary),
    hints=[
        'Tick Minigun, or add a gun to the Firearms table with "minigun" built in.',
    ],
)


@RULE.wraps(most_rounds)
def faster(inner: Callable[..., int], play: Play, inputs: Firing, gun: Gun, mode: Row) -> int:
    if not (inputs.as_(Rotary).minigun or "minigun" in gun.built_in):
        return inner(play, inputs, gun, mode)
    row = play.table("fire-modes").row("Minigun")
    most = row.read("Rounds", read_limits)[1]
    play.note("A minigun's rounds in a phase", most, row=row, column="Rounds")
    return most
