"""General skill, concentration or specialisation, whichever fits the move."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Choice, Derived, Example, HouseRule, Number, Play
from gmkit.rules.sources import Source
from gmkit.systems.sr2.character import skill_parts
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, Fighter, in_melee
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Corner, Own, Side, both_sides, from_corner
from gmkit.systems.sr2.melee.weapons import ARMED, UNARMED
from gmkit.systems.sr2.unknown import from_sheet
from gmkit.text import slug

_FITS = {"general": "Outside the art", "concentration": "In the art", "specialization": "In the speciality"}


def _best_rating(depth: int, tier: str) -> Source:
    """Their best concentration (depth 2) or specialisation (3) of the skill that they fight with."""

    def source(corner: Corner) -> Derived:
        general = ARMED if corner.value(Fighter.weapon) else UNARMED
        skills = [(skill_parts(name), value) for name, value in corner.me.skills.items()]
        ratings = [value for parts, value in skills if len(parts) == depth and slug(parts[0]) == slug(general)]
        return Derived(f"{tier} in {general}", max(ratings, default=None))

    return from_corner(source)


class Tiers(Own):
    fit = Choice("Kind of move", _FITS, "general", of=ACTOR, help="The GM's call; outside the art, the skill is rolled")
    concentration = Number("Concentration", of=ACTOR, source=_best_rating(2, "Concentration"), high=60, rare=True)
    specialization = Number(
        "Specialisation",
        of=ACTOR,
        source=_best_rating(3, "Specialisation"),
        high=60,
        rare=True,
        also=("specialisation",),
    )


RULE = HouseRule(
    "renouf.martial-tiers",
    "Arts and specialities",
    summary="Roll your specialisation for the kind of move that it names, your concentration for what your art is "
    "good at, and the general skill for all else. Pool dice are capped at the rating rolled.",
    author="Marc Renouf",
    subject="Melee",
    details=("With 3/5/8 that is 8 + 8 dice in the speciality, 5 + 5 in the art and 3 + 3 outside it.",),
    aliases=("martial arts", "concentration", "specialization"),
    inputs=in_melee(both_sides(Tiers)),
    example=Example("sr2.melee", FISTFIGHT | {"dice": 3, "fit": "specialization", "specialization": 8}, "defense"),
)


@RULE.wraps(declare, "skill")
def with_fitting_tier(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, tiers = inner(play, side), side.read(Tiers)
    if tiers.fit == "general" or not move.rolls:
        return move
    typed = tiers.concentration if tiers.fit == "concentration" else tiers.specialization
    rating = from_sheet(play, side.role, typed or None, side.missing(tiers.fit, f"rating {_FITS[tiers.fit].lower()}"))
    return move._replace(skill=Term(play, _FITS[tiers.fit], rating), side=move.side.but(defaulting=""))
