"""An action under way."""

from gmkit.campaign.state import GameState, State
from gmkit.rules import Due, Ruleset


class Change:
    """Change `state`, a copy that is kept only if the action ends well."""

    def __init__(self, label: str, state: State) -> None:
        self.label = label
        self.state = state
        self.lines: list[str] = []

    @property
    def game(self) -> GameState:
        return self.state.game

    @property
    def rules(self) -> Ruleset:
        return self.state.ruleset()

    def log(self, *lines: str) -> None:
        self.lines += filter(None, lines)

    def finish(self) -> None:
        """The end of every action: whatever was due and has lost its cause lapses."""
        self.lapse([due for due in self.game.due if not self._has_cause(due)])

    def lapse(self, dues: list[Due]) -> None:
        for due in dues:
            self.game.due.remove(due)
            self.log(f"No longer due: {due.text.rstrip('.')}.")

    def _has_cause(self, due: Due) -> bool:
        fight = self.game.fight
        owner = fight.find(due.who)
        return owner is None or self.rules.referee.is_due(fight, owner, due)
