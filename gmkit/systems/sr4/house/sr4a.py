"""The 20th Anniversary edition. Most of what it changes is figures, which the pack beside this file holds."""

from gmkit.rules import PREFERENCE, Example, Flag, HouseRule, Inputs, Play, Tally
from gmkit.systems.sr4.drain import Magician, adjust_drain


class CostlyHits(Inputs):
    net_hit_drain = Flag(
        "Net hits add Drain", of=PREFERENCE, rare=True, help="An optional rule for direct combat spells"
    )


RULE = HouseRule(
    "sr4a",
    "20th Anniversary edition (SR4A)",
    summary="Long range is {range-modifiers:Long} dice and extreme range {range-modifiers:Extreme}. Cover gives the "
    "defender {defense-modifiers:Partial cover} or {defense-modifiers:Good cover}. Grenades scatter more, and"
    " the top thresholds rise.",
    author="Catalyst Game Labs",
    subject="Tests",
    details=[
        "Point-blank is {ranged-modifiers:Point-blank target}, and firing from cover {ranged-modifiers:Firing from "
        "cover}.",
        "Cover counts against spells too.",
        "Image magnification takes {edition-figures:Take Aims to use image magnification} Take Aim action.",
        "Extreme difficulty is {difficulty:Extreme}, and the highest object resistance {object-resistance:Highly "
        "processed (drones, vehicles)}.",
        "Extended thresholds are {extended-thresholds:Easy}, {extended-thresholds:Average}, "
        "{extended-thresholds:Hard} and {extended-thresholds:Extreme}, and those of a Matrix search rise likewise.",
        "Where the GM limits an extended test, each later roll has {edition-figures:Dice lost with each roll of a "
        "limited test} die fewer.",
        "Optional: each net hit that adds to a direct spell's damage adds 1 Drain.",
        "First aid must start within {first-aid:Start within}. Arcana, Chemistry and Enchanting are skills.",
    ],
    rulings=[
        "The Take Aim that brings in image magnification adds no die.",
        "Build, repair and knowledge thresholds stay as they are.",
    ],
    aliases=["anniversary", "SR4A", "SR20", "edition"],
    inputs={"sr4.spell": CostlyHits},
    example=Example(
        "sr4.ranged",
        {
            "weapon": "AK-97",
            "pool": 12,
            "range": 200,
            "modifiers": "Partial cover",
            "defense": 4,
            "armor": 6,
            "body": 4,
        },
        "range",
    ),
)


@RULE.adds_to(adjust_drain)
def net_hits_cost_drain(play: Play, magician: Magician, drain: Tally, net_hits: int) -> None:
    if net_hits and magician.as_(CostlyHits).net_hit_drain:
        row = play.table("drain").row("Net hit of a direct spell")
        drain.add("Net hits used for damage", row.number() * net_hits, row)
