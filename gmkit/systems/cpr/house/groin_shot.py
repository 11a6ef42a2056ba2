"""A fourth place to aim at."""

from collections.abc import Callable

from gmkit.rules import Example, Play
from gmkit.systems.cpr import harm
from gmkit.systems.cpr.house._shared import house_rule

RULE = house_rule(
    "groin-shot",
    "Groin shot",
    "You may aim at the groin, at {aimed-shots:Groin}. If any damage gets through body armour, the target falls Prone"
    " and takes the Foreign Object injury, with its {combat-figures:Critical injury bonus}.",
    subject="Ranged combat",
    aliases=["genital", "aimed shot"],
    rulings=["Two 6s add a rolled injury as well, with 5 HP of its own."],
    example=Example("cpr.ranged", {"base": 18, "weapon": "Heavy pistol", "range": 5, "sp": 7, "aim": "groin"}, "sp"),
)


@RULE.wraps(harm.attack_damage)
def bonus_for_each(inner: Callable[..., harm.Blow], play: Play, blow: harm.Blow) -> harm.Blow:
    blow = inner(play, blow)
    if blow.aim and blow.aim.name == "Groin":
        return blow._replace(bonus_for_each_injury=True)
    return blow
