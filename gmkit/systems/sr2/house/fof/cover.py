"""Cover in four grades, which also hampers whoever is behind it."""

from gmkit.rules import ACTOR, Example, HouseRule, Inputs, Play, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.overlap import is_on
from gmkit.systems.sr2.ranged.inputs import SHOTS
from gmkit.systems.sr2.ranged.modifiers import cover_field


class FromCover(Inputs):
    own_cover = cover_field("Attacker's own cover", ACTOR).but(rare=True, help="Its modifier; half is added to the TN")


FROM_COVER: dict[str, type[Inputs]] = dict.fromkeys((*SHOTS, "sr2.grenade"), FromCover)

RULE = HouseRule(
    "fof.cover",
    "Expanded cover",
    summary="Cover is {ranged-modifiers:Light cover}, {ranged-modifiers:Partial cover}, {ranged-modifiers:Heavy "
    "cover} or {ranged-modifiers:Blind fire} by how much of the target shows. Firing from cover costs you "
    "half of your own.",
    author="Fields of Fire",
    subject="Ranged combat",
    aliases=("firing from cover",),
    inputs=FROM_COVER,
    meets={"renouf.concealment": "Firing from cover costs half of it once, not twice."},
    example=Example(
        "sr2.ranged", {"dice": 6, "tn": 4, "damage": "9M", "body": 4, "armor": 3, "own_cover": 4}, "own_cover"
    ),
)


def add_own_cover(test: Test, tn: Tally) -> None:
    if test.kind in ("shot", "grenade"):
        cover = test.inputs.as_(FromCover).own_cover
        tn.add(f"Firing from cover {cover}, halved", cover // 2)


@RULE.adds_to(tn_modifiers)
def firing_from_cover(play: Play, test: Test, tn: Tally) -> None:
    if not is_on(play, "renouf.concealment"):
        add_own_cover(test, tn)
