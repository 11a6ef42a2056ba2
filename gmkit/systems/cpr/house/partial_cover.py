"""Cover that hides but stops nothing, and lying prone."""

from collections.abc import Callable

from gmkit.rules import PAIR, TARGET, Example, Flag, Forget, InEachRow, Inputs, Play, Remember, Tally
from gmkit.systems.cpr import checks, harm, sources, turn
from gmkit.systems.cpr.house._shared import SECTION, each_field, house_rule
from gmkit.systems.cpr.inputs import Patient
from gmkit.systems.cpr.weapons import Single


class Hiding(Inputs):
    partial_cover = Flag(
        "Target in partial cover",
        of=TARGET,
        lasts="fight",
        source=sources.has_mark("cpr-house.partial-cover"),
        section=SECTION,
    )
    prone = Flag("Target prone", of=TARGET, source=sources.has_mark("prone"), rare=True, section=SECTION)
    clear_sight = Flag(
        "Clear line of sight", of=PAIR, lasts="roll", rare=True, section=SECTION, help="Nothing hides the target"
    )


class AllHiding(Inputs):
    targets = InEachRow(Hiding)
    each_partial_cover = each_field("Targets in partial cover", "yes, no")
    clear_sight = Hiding.clear_sight.but(in_form=False)


RULE = house_rule(
    "partial-cover",
    "Partial cover",
    "Wholly behind something that will not stop a bullet, you are {partial-cover:Partial cover} DV to hit and safe "
    "from aimed shots; a hit destroys it and does full damage. Lying prone is {partial-cover:Prone}, and both "
    "together {partial-cover:Prone in partial cover}.",
    subject="Ranged combat",
    aliases=["prone", "concealment"],
    rulings=[
        "It counts against ranged attacks only, and also adds to a dodge. Explosives are aimed at the ground.",
        "Cover and prone count until the GM finds the line of sight clear. Prone alone does not bar aimed shots.",
    ],
    inputs={"cpr.ranged": Hiding, "cpr.shells": AllHiding},
    example=Example(
        "cpr.ranged", {"base": 12, "weapon": "Heavy pistol", "range": 10, "sp": 7, "partial_cover": True}, "base"
    ),
)


def _is_prone(play: Play, target: Hiding) -> bool:
    if target.given("prone"):
        return target.prone
    return any(row.name == "Prone" for row in target.as_(Patient).afflicted(play))


def _add(play: Play, target: Hiding, tally: Tally) -> None:
    covered, prone = bool(target.partial_cover), _is_prone(play, target)
    if target.clear_sight and (covered or prone):
        # The rule holds only for a target who is wholly hidden from this attacker.
        play.note("Partial cover" if covered else "Prone", "no help, with a clear line of sight")
        return
    if covered:
        if target.as_(Single).aim:
            play.refuse("Partial cover: a target behind it cannot be the mark of an aimed shot.")
        name = "Prone in partial cover" if prone else "Partial cover"
        tally.add_row(play.table("partial-cover").row(name))
    elif prone:
        tally.add_row(play.table("partial-cover").row("Prone"))


@RULE.adds_to(checks.dv_modifiers)
def raise_dv(play: Play, check: checks.Check, tally: Tally) -> None:
    if "shot" in check.tags:
        _add(play, check.inputs.as_(Hiding), tally)


@RULE.adds_to(checks.check_modifiers)
def raise_dodge(play: Play, check: checks.Check, tally: Tally) -> None:
    if "shot at" in check.tags:
        _add(play, check.inputs.as_(Hiding), tally)


@RULE.wraps(harm.attack_damage)
def destroy(inner: Callable[..., harm.Blow], play: Play, blow: harm.Blow) -> harm.Blow:
    target, role = blow.target.as_(Hiding), blow.role
    if target.partial_cover and not (target.clear_sight or blow.explosive or play.is_left_open(role)):
        play.note("The partial cover", "destroyed")
        play.tell(role, "their partial cover is destroyed")
        play.effect(Forget(role, RULE.id), Forget(role, Hiding.partial_cover.key))
    return inner(play, blow)


@RULE.wraps(turn.further_conditions)
def offer(inner: Callable[..., list[Remember]], play: Play) -> list[Remember]:
    return [*inner(play), Remember(TARGET, RULE.id, label="Partial cover")]
