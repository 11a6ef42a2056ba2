"""One roll as the GM is making it: who is picked, what was typed for it, and its dice. It is used once."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gmkit.dice import Typed
from gmkit.dice.sources import new_seed
from gmkit.rules import Due
from gmkit.rules.fight import Kept
from gmkit.rules.play import Adjustment


@dataclass
class RollDraft:
    calculator: str
    actor: str = ""
    targets: list[str] = field(default_factory=list)
    entered: dict[str, Kept] = field(default_factory=dict)
    """What was typed for this roll alone, under its owner's id."""
    scratch: dict[str, Kept] = field(default_factory=dict)
    """What was typed with nobody picked. It outlasts the roll, and is never read in a fight."""
    prepared: bool = False
    """Its inputs came with it, so it shows no examples even with nobody picked."""
    due: Due | None = None
    """What it settles."""
    queue: list[str] = field(default_factory=list)
    """The ids of those who make the same roll next."""
    seed: int = field(default_factory=new_seed)
    typed: dict[str, Typed] = field(default_factory=dict)
    """By `Step.key`, as are `rolled` and `rerolls`."""
    rolled: list[str] | None = field(default_factory=list)
    """The steps that gmkit has been told to roll; None for all."""
    rerolls: dict[str, int] = field(default_factory=dict)
    adjustments: dict[str, Adjustment] = field(default_factory=dict)
    """By `Proposal.key`."""
    overrule: bool = False

    def roll(self) -> None:
        """Roll every step that is not typed. A second Roll throws them anew."""
        if self.rolled is None:
            self.seed, self.rerolls, self.adjustments = new_seed(), {}, {}
        self.rolled = None

    def roll_step(self, step: str) -> None:
        """Roll one step, or roll it again, and keep the others."""
        self.typed.pop(step, None)
        self.rerolls[step] = self.rerolls.get(step, 0) + 1
        if self.rolled is not None and step not in self.rolled:
            self.rolled.append(step)

    def clear_dice(self) -> None:
        self.seed, self.typed, self.rolled, self.rerolls = new_seed(), {}, [], {}
        self.adjustments, self.overrule = {}, False

    def blank(self) -> RollDraft:
        """A new roll among the same people."""
        return RollDraft(self.calculator, self.actor, list(self.targets), scratch=dict(self.scratch))

    def again(self) -> RollDraft:
        """The same roll with what was typed for it, and no dice."""
        return replace(self.blank(), entered=dict(self.entered), prepared=self.prepared)
