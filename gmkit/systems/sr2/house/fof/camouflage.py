"""Camouflage that fits its surroundings, or does not."""

from gmkit.rules import ACTOR, TARGET, Example, HouseRule, Inputs, Play, RowOf, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers


class Clothing(Inputs):
    camouflage = RowOf("Camouflage", "camouflage", of=TARGET, lasts="fight", section="Hidden")


class OwnClothing(Clothing):
    camouflage = RowOf("Camouflage", "camouflage", of=ACTOR, lasts="fight", section="Hidden")


RULE = HouseRule(
    "fof.camouflage",
    "Camouflage",
    summary="Camouflage that fits the surroundings is {camouflage:Fitting camouflage} to be spotted. The wrong "
    "pattern is {camouflage:Wrong pattern}.",
    author="Fields of Fire, p. 77",
    subject="Perception",
    aliases=("camo",),
    inputs={"sr2.perception": Clothing, "sr2.stealth": OwnClothing},
    meets={"renouf.concealment": "Camouflage counts once, by the table of Fields of Fire."},
    example=Example("sr2.perception", {"intelligence": 5, "camouflage": "Fitting camouflage"}, "intelligence"),
)


@RULE.adds_to(tn_modifiers)
def by_pattern(play: Play, test: Test, tn: Tally) -> None:
    if test.kind == "spotting" and (row := test.inputs.as_(Clothing).camouflage):
        tn.add_row(row)
