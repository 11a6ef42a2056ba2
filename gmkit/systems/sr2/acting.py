"""The inputs that say what state someone is in as they roll."""

from gmkit.rules import Bout, Inputs, Number, Play, Tally
from gmkit.systems.sr2 import character


class Acting(Inputs):
    """The ACTOR's state. A record that mixes it in merges `Acting.fill(bout)` into its own."""

    wounds = Number("Wound modifier", high=9, rare=True, help="+1, +2 or +3 for each track")
    sustained = Number("Sustained spells", high=10, rare=True)
    penalty = Number("Conditions", high=30, rare=True, help="What shock, a hold and the like add to the TN")
    modifier = Number("Other modifier", low=-30, high=30, rare=True, keep="once", help="Added to the TN")
    threat = Number("Threat Rating", high=20, rare=True, help="An NPC's extra dice, in place of pools")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {
            "wounds": character.wound_modifier(bout.rules, bout.actor),
            "sustained": len(character.sustained_spells(bout.actor)) or None,
            "penalty": character.penalty(bout.rules, bout.actor, combat=False),
            "threat": character.stat(bout.actor, "threat") or None,
        }

    def add_state(self, play: Play, tn: Tally) -> None:
        """Add all but the Threat Rating to a target number."""
        tn.add("Wounds", self.wounds)
        if self.sustained:
            row = play.table("standard-numbers").row("Sustained spell")
            tn.add(f"Sustained spells ×{self.sustained}", self.sustained * row.number(), row)
        tn.add("Conditions", self.penalty)
        tn.add("Other modifier", self.modifier)


class Reacting(Inputs):
    """The TARGET's state, for the tests that it hinders: a counterattack or a dodge, not a Body roll."""

    target_wounds = Number("Target's wound modifier", high=9, rare=True, section="Target")
    target_penalty = Number(
        "Target's conditions", high=50, rare=True, section="Target", help="Shock, a hold, sustained spells"
    )

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {
            "target_wounds": character.wound_modifier(bout.rules, bout.target),
            "target_penalty": character.hindrance(bout.rules, bout.target, combat=False),
        }

    def add_target_state(self, tn: Tally) -> None:
        tn.add("Wounds", self.target_wounds)
        tn.add("Conditions", self.target_penalty)
