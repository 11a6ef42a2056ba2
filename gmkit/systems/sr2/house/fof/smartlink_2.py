"""What a second-generation smartlink adds."""

from collections.abc import Callable

from gmkit.rules import Example, Flag, HouseRule, Inputs, Play, Tally
from gmkit.systems.sr2.ranged.bands import Band
from gmkit.systems.sr2.ranged.calls import call_discount, smartlink_discount
from gmkit.systems.sr2.ranged.grenade import throw_modifiers
from gmkit.systems.sr2.ranged.inputs import SHOTS, Firing, Shooting
from gmkit.systems.sr2.ranged.targeting import rangefinding


class Ranging(Inputs):
    rangefinder = Flag("Rangefinder", rare=True, keep="actor", section="Weapon", help="With Smartlink II")


class Indirect(Inputs):
    indirect = Flag("Linked indirect fire", rare=True, keep="once", help="With Smartlink II")


RULE = HouseRule(
    "fof.smartlink-2",
    "Smartlink II",
    summary="Beside the usual -2, Smartlink II makes a called shot +2, and with a rangefinder gives a further -1 at "
    "long range and -2 at extreme.",
    author="Fields of Fire",
    subject="Ranged combat",
    details=("Link and gun must both be level II. Linked indirect fire gains -1.",),
    rulings=("However much a called shot costs, it costs 2 less, once.",),
    aliases=("smartgun", "rangefinder"),
    inputs=dict.fromkeys(SHOTS, Ranging) | {"sr2.grenade": Indirect},
    example=Example(
        "sr2.ranged",
        {
            "dice": 6,
            "tn": 9,
            "damage": "9M",
            "body": 4,
            "armor": 3,
            "band": "Extreme",
            "modifiers": "Smartlink II",
            "rangefinder": True,
        },
        "dice",
    ),
)

RULE.replaces(call_discount, rank=1)(smartlink_discount)


@RULE.replaces(rangefinding)
def at_long_range(play: Play, inputs: Shooting, band: Band | None, tn: Tally) -> None:
    if band and inputs.as_(Ranging).rangefinder and inputs.times("Smartlink II"):
        row = play.table("smartlink-2").find(f"Rangefinder, {band.row.name.lower()} range")
        if row:
            tn.add_row(row, play=play)


@RULE.wraps(throw_modifiers)
def indirect_fire(inner: Callable[..., None], play: Play, inputs: Inputs, tn: Tally) -> None:
    inner(play, inputs, tn)
    if inputs.as_(Indirect).indirect:
        if not inputs.as_(Firing).times("Smartlink II"):
            play.refuse("Smartlink II: linked indirect fire needs one.")
        tn.add_row(play.table("smartlink-2").row("Linked indirect fire"), play=play)
