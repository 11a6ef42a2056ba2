"""Sizing up an opponent."""

from collections.abc import Callable

from gmkit.rules import (
    ACTOR,
    Action,
    Choice,
    Combatant,
    Effect,
    Example,
    Fight,
    Forget,
    HouseRule,
    Number,
    Play,
    Remember,
    Situation,
    Spend,
)
from gmkit.systems.sr2.character import ACTIONS, SIMPLE
from gmkit.systems.sr2.fight_hooks import more_actions
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, MODIFIERS, fighting, in_melee
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Corner, Own, Side, both_sides
from gmkit.systems.sr2.melee.weapons import Fighting

_USES = {"attack": "Attack", "counter": "Counterattack", "parry": "Parry"}
_MARKS = {"attack": "aim", "counter": "renouf.melee-aim.counter-aim", "parry": "renouf.melee-aim.parry-aim"}
"""The referee's own Aim is for an attack. It drops each mark that ends in "aim" at a pool die or an action."""


def _aimed_for(situation: Situation, who: Combatant) -> str | None:
    return next((use for use, key in _MARKS.items() if who.number(key)), None)


def _actions_aimed(situation: Situation, who: Combatant) -> int | None:
    use = _aimed_for(situation, who)
    return who.number(_MARKS[use]) if use else None


class Aiming(Own):
    aim = Number("Actions spent aiming", of=ACTOR, source=_actions_aimed, high=30, rare=True)
    aim_for = Choice(
        "Aim declared for", _USES, of=ACTOR, source=_aimed_for, rare=True, help="Left out, the roll now made"
    )


RULE = HouseRule(
    "renouf.melee-aim",
    "Aiming in melee",
    summary="Each Simple Action spent sizing up your opponent is -{#melee-modifiers:Aiming} TN, up to half your "
    "skill. Say beforehand whether it is for an attack, a counterattack or a parry. Spending any pool die "
    "meanwhile loses it.",
    author="Marc Renouf",
    subject="Melee",
    rulings=("As with a shot, the aimed roll itself may take pool dice, and any other action loses the aim.",),
    aliases=("circling", "take aim"),
    inputs=in_melee(both_sides(Aiming)),
    example=Example("sr2.melee", FISTFIGHT | {"aim": 2}, "dice"),
)


@RULE.wraps(fighting, "late")
def keeping_the_aim(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    """A standing split must not throw away an aim that waits for its owner's own attack."""
    usual = inner(play, corner)
    if not corner.attacks and _aimed_for(corner.situation, corner.me) == "attack":
        return usual._replace(most_pool=0)
    return usual


@RULE.wraps(declare)
def aimed(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, aiming = inner(play, side), side.read(Aiming)
    if not aiming.aim:
        return move
    use = "parry" if move.use == "full" else move.use
    declared = aiming.aim_for or use
    if side.attacks or declared == use:
        play.effect(*(Forget(side.role, key) for key in _MARKS.values()))
    if declared != use or not move.rolls:
        play.note(f"{side.title}'s aim does not count", "it was not declared for this")
        return move
    known = move.skill.value or move.fighter.dice is not None
    actions = min(aiming.aim, move.skill.value // 2) if known else aiming.aim
    row = play.table(MODIFIERS).row("Aiming")
    label = f"Aiming ×{actions}" + (", at most half the skill" if actions < aiming.aim else "")
    return move.plus(Term(play, label, actions * row.number(), row))


@RULE.wraps(more_actions)
def with_aims(inner: Callable[..., list[Action]], play: Play, fight: Fight, who: Combatant) -> list[Action]:
    return [*inner(play, fight, who), _aim_for("counter"), _aim_for("parry")]


def _aim_for(use: str) -> Action:
    def aim(fight: Fight, who: Combatant) -> list[Effect]:
        actions = who.number(_MARKS[use]) + 1
        others = [Forget(ACTOR, key) for other, key in _MARKS.items() if other != use]
        return [
            Spend(ACTOR, ACTIONS, SIMPLE),
            *others,
            Remember(ACTOR, _MARKS[use], actions, f"Aim to {use} ×{actions}"),
        ]

    return Action(f"aim-{use}", f"Aim to {use}", aim)
