"""Aiming in place of moving."""

from collections.abc import Callable

from gmkit.errors import RuleError
from gmkit.rules import (
    ACTOR,
    Action,
    Combatant,
    Effect,
    Example,
    Fight,
    Flag,
    Inputs,
    Play,
    Remember,
    Spend,
    Tally,
)
from gmkit.systems.cpr import checks, sources, turn
from gmkit.systems.cpr.house._shared import SECTION, WEAPON_ATTACKS, house_rule


class Aiming(Inputs):
    aim_action = Flag(
        "Took the Aim action", of=ACTOR, source=sources.has_mark("cpr-house.aim-action"), rare=True, section=SECTION
    )


RULE = house_rule(
    "aim-action",
    "Aim action",
    "Give up your Move Action to aim: {aim-action:Aim action} to your attacks for the rest of the round. It stacks "
    "with an aimed shot.",
    subject="Combat",
    inputs=dict.fromkeys(WEAPON_ATTACKS, Aiming),
    example=Example(
        "cpr.ranged",
        {"base": 16, "weapon": "Heavy pistol", "range": 5, "sp": 7, "aim": "head", "aim_action": True},
        "base",
    ),
)


@RULE.adds_to(checks.check_modifiers)
def add_bonus(play: Play, check: checks.Check, tally: Tally) -> None:
    if "attack" in check.tags and check.inputs.as_(Aiming).aim_action:
        tally.add_row(play.table("aim-action").row("Aim action"))


def _aim(fight: Fight, combatant: Combatant) -> list[Effect]:
    if combatant.spent.get(turn.MOVE):
        raise RuleError(f"Aim action: it takes the Move Action, which {combatant.name} has used.")
    return [Spend(ACTOR, turn.MOVE), Remember(ACTOR, RULE.id, label="Aiming", until="round")]


@RULE.wraps(turn.further_actions)
def offer(inner: Callable[..., list[Action]], play: Play, fight: Fight, combatant: Combatant) -> list[Action]:
    return [*inner(play, fight, combatant), Action("aim", "Aim", _aim, "I")]
