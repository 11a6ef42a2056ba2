"""The hooks through which a house rule adds to the tracker. Wrap one, and add to what `inner` gives."""

from gmkit.rules import Action, Combatant, Due, Fight, Play, Remember, Resource, Sheet, Track, hook
from gmkit.systems.sr2.character import COMPLEX


@hook
def sheet_entries(play: Play, sheet: Sheet) -> Sheet:
    """The stat block's figures, traits, skills and weapons."""
    return sheet


@hook
def more_tracks(play: Play, who: Combatant) -> list[Track]:
    return []


@hook
def more_resources(play: Play, who: Combatant) -> list[Resource]:
    return []


@hook
def more_conditions(play: Play) -> list[Remember]:
    """Conditions that the GM can set by name, for TARGET."""
    return []


@hook
def more_actions(play: Play, fight: Fight, who: Combatant) -> list[Action]:
    return []


@hook
def action_begins(play: Play, fight: Fight, who: Combatant) -> list[Due]:
    """Upkeep as someone's action phase begins, after their pools refresh."""
    return []


@hook
def least_held(play: Play) -> int:
    """The fewest Simple Actions that may be delayed: in the book, a whole action."""
    return COMPLEX
