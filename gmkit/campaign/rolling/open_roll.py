"""The roll that a calculator shows, as the campaign is played, undone and redone.

A draft holds only for the turn in which it was begun, and only until it is applied. The campaign's state notes the
last roll applied with each calculator. So undoing an Apply brings that roll back with its dice, and redoing it takes
it away again.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gmkit.campaign.change import Change
from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.dice.sources import new_seed


@dataclass
class OpenRoll:
    """The page stores it as a setting."""

    draft: RollDraft
    turn: str = ""
    follows: int = 0
    """The id of the last roll that was applied before it."""
    id: int = field(default_factory=new_seed)
    previous: OpenRoll | None = None
    """That roll, for Undo and for going again."""

    def as_of(self, state: State) -> OpenRoll:
        """Itself if it still holds in this state; else the roll that was undone, or a new one."""
        turn, last = tracker.turn_name(state.game.fight), state.game.applied.get(self.draft.calculator, 0)
        for each in (self, self.previous):
            if each and (each.turn, each.follows) == (turn, last):
                return each
        previous = replace(self, previous=None) if self.id == last else self.previous
        return OpenRoll(self.draft.blank(), turn, last, previous=previous)

    def apply(self, change: Change, *, carry_on: bool = False) -> OpenRoll:
        """Returns the roll that comes next: a new one, the next in a sequence, or that of the next in the queue."""
        draft = self.draft
        run = rolls.apply(change, draft)
        change.game.applied[draft.calculator] = self.id
        following = self.as_of(change.state)
        if carry_on:
            following.draft = _without_afterthoughts(change.state, draft.again())
            entering.give(change.state, following.draft, run.carry)
        elif draft.queue:
            following.draft = replace(draft.again(), actor=draft.queue[0], queue=draft.queue[1:], rolled=None)
        return following

    def repeat(self, state: State) -> None:
        """The last roll again with new dice. What was typed for it counts again only for the same owners."""
        draft = self.draft
        last = self.previous.draft if self.previous and self.previous.id == self.follows else None
        if last and last.actor == draft.actor and not last.prepared:
            typed = {address: kept for address, kept in last.entered.items() if kept.over is not None}
            draft.entered = typed | draft.entered
        self.draft = _without_afterthoughts(state, draft)
        self.draft.clear_dice()
        self.draft.roll()


def _without_afterthoughts(state: State, draft: RollDraft) -> RollDraft:
    """A choice that was made after seeing the dice goes with those dice."""
    calculation = Calculation(state, draft)
    resolvers = [(calculation.resolver, calculation.fields)]
    resolvers += [(resolver, calculation.row_fields) for resolver in calculation.row_resolvers.values()]
    for resolver, fields in resolvers:
        for each in fields.values():
            if each.after:
                calculation.entered.pop(resolver.place(each).address, None)
    return draft
