"""What the GM has put into one calculator. The page stores it as a setting, through `records`."""

from dataclasses import dataclass, field
from typing import Any

from gmkit.dice import Typed
from gmkit.dice.sources import new_seed


@dataclass
class Form:
    calculator: str
    values: dict[str, Any] = field(default_factory=dict)
    """As typed, with nobody picked. None stands for an example that was cleared."""
    actor: str = ""
    targets: list[str] = field(default_factory=list)
    chosen: dict[str, Any] = field(default_factory=dict)
    """What the GM has set over the tracker's figures, until Apply."""
    last_chosen: dict[str, Any] = field(default_factory=dict)
    seed: int = field(default_factory=new_seed)
    typed: dict[str, Typed] = field(default_factory=dict)
    rolled: list[str] | None = field(default_factory=list)
    """The steps that gmkit has been told to roll; None for all."""
    rerolls: dict[str, int] = field(default_factory=dict)
    overrule: bool = False

    def roll(self) -> None:
        """Roll every step that is not typed. A second Roll throws them anew."""
        if self.rolled is None:
            self.seed, self.rerolls = new_seed(), {}
        self.rolled = None

    def roll_step(self, step: str) -> None:
        """Roll one step, or roll it again, and keep the others."""
        self.typed.pop(step, None)
        self.rerolls[step] = self.rerolls.get(step, 0) + 1
        if self.rolled is not None and step not in self.rolled:
            self.rolled.append(step)

    def clear_dice(self) -> None:
        self.seed, self.typed, self.rolled, self.rerolls, self.overrule = new_seed(), {}, [], {}, False

    def repeat(self) -> None:
        """The calculation last applied, with new dice."""
        self.chosen = dict(self.last_chosen)
        self.clear_dice()
        self.roll()
