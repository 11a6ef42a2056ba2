"""The hooks through which house rules reach the tracker."""

from gmkit.rules import Action, Combatant, Effect, Fight, Play, Remember, hook

MOVE = "move"
"""The resource that a Move Action spends."""


@hook
def further_actions(play: Play, fight: Fight, combatant: Combatant) -> list[Action]:
    return []


@hook
def further_conditions(play: Play) -> list[Remember]:
    return []


@hook
def on_move(play: Play, combatant: Combatant, metres: int | None) -> list[Effect]:
    """What else follows from a Move Action. `metres` is None for a full move at a MOVE that we do not hold."""
    return []


@hook
def order_bonus(play: Play, combatant: Combatant) -> int:
    """Added to their initiative for this round."""
    return 0
