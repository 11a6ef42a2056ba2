"""The melee side of `renouf.called-shot-effects`."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import ACTOR, HouseRule, Modifiers, Play
from gmkit.systems.sr2.damage import raise_level
from gmkit.systems.sr2.house.fof.stun_physical import made_physical
from gmkit.systems.sr2.house.renouf.called_shot_effects.special_effects import SpecialEffect, take_effect
from gmkit.systems.sr2.melee.hits import Hit, Landed, land
from gmkit.systems.sr2.melee.moves import CALLED_SHOT, Move, Term, declare
from gmkit.systems.sr2.melee.sides import Own, Side, both_sides

_EFFECTS, _LEVEL, _SPECIAL = "called-shot-effects", "Raise the level", "Special effect"


class Calling(Own, SpecialEffect):
    call = Modifiers("Called shot", _EFFECTS, "Melee", of=ACTOR, rare=True)


def call_shots_in_melee(rule: HouseRule) -> None:
    rule.inputs = {**rule.inputs, "sr2.melee": both_sides(Calling)}
    rule.wraps(declare)(_called)
    rule.wraps(land, "effect")(_with_special_effect)


def _called(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, given = inner(play, side), side.read(Calling)
    effects = {modifier.row.name for modifier in given.call} | ({_SPECIAL} if given.special else set())
    if move.chose(CALLED_SHOT):
        effects.discard(_LEVEL)
    if not effects or not move.rolls:
        return move
    rows = [row for row in play.table(_EFFECTS).named_rows() if row.name in effects]
    move = move.plus(*(Term.of(play, row, "Melee", f"Called shot: {row.label}") for row in rows))
    if "Stun to Physical" in effects:
        move = made_physical(play, move, "Stun to Physical")
    if _LEVEL in effects and move.damage:
        move = move.doing(play, "Called shot", raise_level(play, move.damage, 1))
    return move.tagged(
        *(tag for name, tag in (("Avoid armour", "avoids-armor"), (_SPECIAL, "special")) if name in effects)
    )


def _with_special_effect(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    if "special" not in hit.move.tags:
        return inner(play, hit)

    def tried(landed: Landed) -> Landed:
        if landed.missed or not take_effect(play, hit.move.side.read(Calling), landed.boxes, hit.against.side.role):
            return landed
        return landed._replace(effect=", ".join(filter(None, (landed.effect, "the special effect works"))))

    return inner(play, hit).map(tried)
