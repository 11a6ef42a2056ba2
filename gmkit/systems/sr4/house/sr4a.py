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
    summary="Long shots are harder, cover helps the defender, grenades scatter more, and the top thresholds rise.",
    author="Catalyst Game Labs",
    subject="Tests",
    details=[
        "Range costs 0, 1, 3 and 6 dice. Point-blank is +2, and firing from cover -2.",
        "Partial and good cover give the defender +2 and +4, against spells too.",
        "Image magnification takes a Take Aim action.",
        "Extreme difficulty and the highest object resistance are 5.",
        "Extended and Matrix search thresholds are 6, 12, 18 and 24.",
        "Where the GM limits an extended test, each later roll has one die fewer.",
        "Optional: each net hit that adds to a direct spell's damage adds 1 Drain.",
        "First aid must start within an hour. Arcana, Chemistry and Enchanting are skills.",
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
