"""Concealment hides; only cover protects."""

from gmkit.rules import ACTOR, TARGET, Choice, Example, Flag, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.fof.cover import FROM_COVER, add_own_cover
from gmkit.systems.sr2.house.overlap import is_on
from gmkit.systems.sr2.ranged.modifiers import cover_field

_CAMOUFLAGE = ("Fitting camouflage",)


class Hidden(Inputs):
    concealment = Number(
        "Concealment", of=TARGET, lasts="fight", high=20, section="Hidden", help="+1 barely, to +8 wholly"
    )
    cover = cover_field().but(section="Hidden")
    transparent = Flag("The cover is transparent", of=TARGET, lasts="fight", rare=True, section="Hidden")
    camouflage = Choice("Camouflage", _CAMOUFLAGE, of=TARGET, lasts="fight", section="Hidden")


class Hiding(Inputs):
    concealment = Number(
        "Concealment", of=ACTOR, lasts="fight", high=20, section="Hidden", help="+1 barely, to +8 wholly"
    )
    cover = cover_field(of=ACTOR).but(section="Hidden")
    transparent = Flag("The cover is transparent", of=ACTOR, lasts="fight", rare=True, section="Hidden")
    camouflage = Choice("Camouflage", _CAMOUFLAGE, of=ACTOR, lasts="fight", section="Hidden")


RULE = HouseRule(
    "renouf.concealment",
    "Cover and concealment",
    summary="Concealment ({concealment:Barely concealed} to {concealment:Wholly concealed}) only makes you harder to "
    "spot: it stops no shot, and costs nothing to fire from. Observers take the larger of your cover and your"
    " concealment. Firing from cover costs half of it.",
    author="Marc Renouf",
    subject="Perception",
    details=("Transparent cover conceals nothing.", "Camouflage adds to either."),
    rulings=("Concealment takes the place of the book's +2 for something partly hidden.",),
    aliases=("bushes", "foliage", "hiding"),
    inputs={"sr2.perception": Hidden, "sr2.stealth": Hiding, **FROM_COVER},
    example=Example("sr2.perception", {"intelligence": 5, "cover": 2, "concealment": 4}, "concealment"),
)


@RULE.adds_to(tn_modifiers)
def cover_and_concealment(play: Play, test: Test, tn: Tally) -> None:
    add_own_cover(test, tn)
    if test.kind != "spotting":
        return
    hidden = test.inputs.as_(Hidden)
    _add_the_larger(play, tn, hidden)
    if not is_on(play, "fof.camouflage") and hidden.camouflage:
        tn.add_row(play.table("concealment").row(hidden.camouflage))


def _add_the_larger(play: Play, tn: Tally, hidden: Hidden) -> None:
    most = play.table("concealment").row("Wholly concealed").number()
    if hidden.concealment > most:
        play.refuse(f"Cover and concealment: concealment is at most +{most}.")
    cover = 0 if hidden.transparent else hidden.cover
    label = "Cover" if cover > hidden.concealment else "Concealment"
    tn.add(label + (", the larger" if cover and hidden.concealment else ""), max(cover, hidden.concealment))
    if hidden.cover:
        shown = f"is hit at +{hidden.cover}, and fires at +{hidden.cover // 2}"
        play.note(f"Once spotted, behind {'transparent ' if hidden.transparent else ''}cover {hidden.cover}", shown)
