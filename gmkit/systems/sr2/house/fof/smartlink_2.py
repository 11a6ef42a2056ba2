"""What a second-generation smartlink adds."""

from gmkit.rules import ROLL, WEAPON, Example, Flag, HouseRule, Inputs, Play, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.ranged.inputs import SHOTS, Firing
from gmkit.systems.sr2.ranged.targeting import Aimed, shot_modifiers


class Ranging(Inputs):
    rangefinder = Flag("Rangefinder", of=WEAPON, lasts="never", rare=True, section="Weapon", help="With Smartlink II")


class Indirect(Inputs):
    indirect = Flag("Linked indirect fire", of=ROLL, rare=True, help="With Smartlink II")


RULE = HouseRule(
    "fof.smartlink-2",
    "Smartlink II",
    summary="Smartlink II gives its {ranged-modifiers:Smartlink II} a second time on a called shot. With a "
    "rangefinder, it gives a further {smartlink-2:Rangefinder, long range} at long range and "
    "{smartlink-2:Rangefinder, extreme range} at extreme.",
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


def discount_called_shot(play: Play, shot: Aimed, tn: Tally) -> None:
    """Smartlink II saves its own bonus a second time on a called shot."""
    if shot.called and shot.inputs.times("Smartlink II") and not shot.inputs.times("Gun in each hand"):
        tn.add_row(play.table("ranged-modifiers").row("Smartlink II"), label="Smartlink II on a called shot")


@RULE.adds_to(shot_modifiers)
def better_aim(play: Play, shot: Aimed, tn: Tally) -> None:
    discount_called_shot(play, shot, tn)
    linked = shot.sight is not None and shot.sight.name == "Smartlink II"
    if linked and shot.band and shot.inputs.as_(Ranging).rangefinder:
        row = play.table("smartlink-2").find(f"Rangefinder, {shot.band.row.name.lower()} range")
        if row:
            tn.add_row(row)


@RULE.adds_to(tn_modifiers)
def indirect_fire(play: Play, test: Test, tn: Tally) -> None:
    if test.kind == "grenade" and test.inputs.as_(Indirect).indirect:
        if not test.inputs.as_(Firing).times("Smartlink II"):
            play.refuse("Smartlink II: linked indirect fire needs one.")
        tn.add_row(play.table("smartlink-2").row("Linked indirect fire"))
