"""Perception for the whole party, rolled in secret."""

from typing import NamedTuple

from gmkit.campaign.change import Change
from gmkit.campaign.fight.tracker import combatant
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.answers import lacking
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Combatant, Run
from gmkit.text import signed


class Noticed(NamedTuple):
    name: str
    headline: str
    working: str = ""
    who: str = ""
    needs: str = ""
    """The label of the figure that must be typed for them first."""


def members(state: State) -> list[Combatant]:
    return [each for each in state.game.fight.combatants if each.player]


def secret_perception(state: State) -> list[Noticed]:
    """Each with their own wounds and vision, in the scene's light. Nothing is logged or shown."""
    return [perceive(state, each) for each in members(state)]


def perceive(state: State, who: Combatant) -> Noticed:
    draft = _perception_draft(state, who)
    try:
        run = Calculation(state, draft).run(secret=True)
    except GmkitError as error:
        field = lacking(state, draft)
        return Noticed(who.name, "not rolled", "" if field else str(error), who.id, field.label if field else "")
    return Noticed(who.name, run.headline, _in_a_line(run), who.id)


def learn_perception(change: Change, combatant_id: str, typed: str) -> None:
    """Take the figure that a player's stat block lacks, for this roll and every later one."""
    who = combatant(change.game.fight, combatant_id)
    draft = _perception_draft(change.state, who)
    field = lacking(change.state, draft)
    if field is None:
        raise InputError(f"{who.name}'s Perception is known already.")
    field.parse(typed, change.rules)
    entering.enter(Calculation(change.state, draft), field.name, typed, entering.within(change))


def _perception_draft(state: State, who: Combatant) -> RollDraft:
    return RollDraft(state.ruleset().referee.perception, who.id, rolled=None)


def _in_a_line(run: Run) -> str:
    parts = []
    for line in run.working:
        if line.kind == "term":
            parts.append(f"{line.label} {signed(int(line.value))}")
        elif line.kind == "step":
            parts.append(f"{line.label} → {line.value}")
        elif line.kind != "total":
            parts.append(f"{line.label}: {line.value}".strip(" :"))
    return " · ".join(parts)
