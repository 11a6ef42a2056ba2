"""Cover that hides but stops nothing, and lying prone."""

from collections.abc import Callable

from gmkit.rules import TARGET, Bout, Example, Flag, Forget, Inputs, Play, Remember, Tally
from gmkit.systems.cpr import checks, ranged, turn
from gmkit.systems.cpr.house._shared import SECTION, each_field, each_fill, house_rule
from gmkit.systems.cpr.weapons import Single
from gmkit.text import yes_or_no


class Sighted(Inputs):
    clear_sight = Flag("Clear line of sight", rare=True, keep="once", section=SECTION, help="Lying prone is no help")


class Hiding(Sighted):
    partial_cover = Flag("Target in partial cover", keep="once", section=SECTION)
    prone = Flag("Target prone", rare=True, keep="once", section=SECTION)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        if not bout.target:
            return {}
        return {"partial_cover": bout.target.mark(RULE.id) is not None, "prone": bout.target.mark("prone") is not None}


class AllHiding(Sighted):
    each_partial_cover = each_field("Targets in partial cover", "yes, no")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {"each_partial_cover": each_fill(bout, lambda target: yes_or_no(target.mark(RULE.id)))}


RULE = house_rule(
    "partial-cover",
    "Partial cover",
    "Wholly behind something that will not stop a bullet, you are +2 DV to hit and safe from aimed shots; a hit "
    "destroys it and does full damage. Lying prone is also +2, and both together +3.",
    subject="Ranged combat",
    aliases=["prone", "concealment"],
    rulings=[
        "It counts against ranged attacks only, and also adds to a dodge. Explosives are aimed at the ground.",
        "Prone counts until the GM finds the line of sight clear, and alone does not bar aimed shots.",
    ],
    inputs={"cpr.ranged": Hiding, "cpr.shells": AllHiding},
    example=Example(
        "cpr.ranged", {"base": 12, "weapon": "Heavy pistol", "range": 10, "sp": 7, "partial_cover": True}, "base"
    ),
)
_BEHIND = Remember(TARGET, RULE.id, label="Partial cover")


def _is_prone(play: Play, target: Hiding) -> bool:
    if target.given("prone"):
        return target.prone
    return any(row.name == "Prone" for row in target.as_(checks.Patient).afflicted(play))


def _add(play: Play, target: Hiding, role: str, tally: Tally) -> None:
    covered, prone = bool(target.partial_cover), _is_prone(play, target)
    if prone and target.clear_sight:
        play.note("Prone", "no help, with a clear line of sight")
        prone = False
    if covered:
        if target.as_(Single).aim:
            play.refuse("Partial cover: a target behind it cannot be the mark of an aimed shot.")
        play.effect(_BEHIND._replace(who=role))
    if covered or prone:
        name = "Prone in partial cover" if covered and prone else "Partial cover" if covered else "Prone"
        tally.add_row(play.table("partial-cover").row(name), play=play)


@RULE.wraps(ranged.raise_dv)
def raise_dv(inner: Callable[..., None], play: Play, target: Inputs, role: str, tally: Tally) -> None:
    inner(play, target, role, tally)
    _add(play, target.as_(Hiding), role, tally)


@RULE.wraps(checks.adjust)
def raise_dodge(inner: Callable[..., None], play: Play, check: checks.Check, tally: Tally) -> None:
    inner(play, check, tally)
    if "shot at" in check.tags:
        _add(play, check.inputs.as_(Hiding), check.by, tally)


@RULE.wraps(ranged.on_hit)
def destroy(inner: Callable[..., None], play: Play, target: Inputs, role: str) -> None:
    inner(play, target, role)
    if play.live and target.as_(Hiding).partial_cover:
        play.note("The partial cover", "destroyed")
        play.explain("the partial cover is destroyed")
        play.record.effects[:] = [effect for effect in play.record.effects if effect != _BEHIND._replace(who=role)]
        play.effect(Forget(role, RULE.id))


@RULE.wraps(turn.further_conditions)
def offer(inner: Callable[..., list[Remember]], play: Play) -> list[Remember]:
    return [*inner(play), _BEHIND]
