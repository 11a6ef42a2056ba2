"""The line under the tracker: an NPC's proposed action, finishing a fight among NPCs, and the way to its forecast."""

from pathlib import Path
from typing import TypedDict

from gmkit.campaign.fight import applying, tracker
from gmkit.campaign.forecast import at_the_table
from gmkit.campaign.forecast.at_the_table import Proposal
from gmkit.dashboards.forecast.choices import Choices
from gmkit.dashboards.forecast.outlook import show
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session


class TacticsData(TypedDict):
    has_foes: bool
    npc: str
    """The NPC whose turn it is."""
    can_finish: bool
    proposal: str
    is_quick_action: bool


class TacticsLine(Panel[Session]):
    script = Path(__file__).with_name("tactics.js")
    _proposed: tuple[int, Proposal] | None = None
    """With the campaign's version: any action outdates it."""

    @property
    def proposal(self) -> Proposal | None:
        if self._proposed and self._proposed[0] == self.session.campaign.version:
            return self._proposed[1]
        return None

    def draw(self) -> TacticsData:
        state, proposal = self.session.campaign.state, self.proposal
        everyone, acting = state.game.fight.combatants, tracker.acting(state.game.fight)
        return {
            "has_foes": any(each.side == "foe" for each in everyone),
            "npc": acting.name if acting and not acting.player else "",
            "can_finish": any(each.side == "ally" for each in everyone) and at_the_table.can_finish(state),
            "proposal": proposal.text if proposal else "",
            "is_quick_action": bool(proposal and proposal.action),
        }

    @command
    def propose(self) -> None:
        """An attack opens in its calculator, to be rolled and applied as any other."""
        proposal = at_the_table.propose(Choices.of(self.session).question(self.session, ""))
        self._proposed = (self.session.campaign.version, proposal)
        if attack := proposal.attack:
            self.session.open_calculator(
                attack.calculator, attack.inputs, actor=proposal.actor, targets=[proposal.target]
            )

    @command
    def apply(self) -> None:
        if (proposal := self.proposal) and proposal.action:
            with self.session.action(proposal.text.rstrip(".")) as change:
                applying.act(change, proposal.actor, proposal.action)

    @command
    def finish(self) -> None:
        with self.session.action("Finish the fight") as change:
            ending = at_the_table.finish(change, Choices.of(self.session).plan(""))
        self.session.toast(ending, undo=True)

    @command
    def forecast(self) -> None:
        show(self.session, "")
