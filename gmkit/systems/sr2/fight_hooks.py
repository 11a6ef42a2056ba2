"""The hooks through which a house rule adds to the tracker. Wrap one, and add to what `inner` gives."""

from gmkit.rules import Action, Combatant, Due, Fight, Play, Remember, Resource, Sheet, Track, hook
from gmkit.systems.sr2.character import COMPLEX


@hook
def sheet_entries(play: Play, sheet: Sheet) -> Sheet:
    """Return the blank stat block, with any figures, traits, skills or weapons that a rule adds to it."""
    return sheet


@hook
def more_tracks(play: Play, who: Combatant) -> list[Track]:
    """Return the damage tracks that someone's row shows beside Physical and Stun. The book has none.

    A track's boxes are `who.damage[track.key]`. It is called whenever the tracker is drawn, and must change nothing.
    """
    return []


@hook
def more_resources(play: Play, who: Combatant) -> list[Resource]:
    """Return what else someone can use up, beside actions, pools and Karma. The book has nothing.

    A `Spend` effect adds to `who.spent[resource.key]`. It is called whenever the tracker is drawn, and must change
    nothing.
    """
    return []


@hook
def more_conditions(play: Play) -> list[Remember]:
    """Return further conditions that the GM can set by name, each a `Remember` for TARGET with a label.

    Its key starts with the rule's id. To make one hinder tests, wrap `condition_penalty` too.
    """
    return []


@hook
def more_actions(play: Play, fight: Fight, who: Combatant) -> list[Action]:
    """Return further actions that someone who is not down can take now, each a button in the tracker.

    Listing them must change nothing. An action's own function returns its effects, in which ACTOR is `who`.
    """
    return []


@hook
def action_begins(play: Play, fight: Fight, who: Combatant) -> list[Due]:
    """Do a rule's upkeep as `who`'s action phase begins, after their pools refresh, and return the rolls that fall due.

    It may change the marks of anyone in the fight.
    """
    return []


@hook
def least_held(play: Play) -> int:
    """Return the fewest Simple Actions that someone may delay. The book holds only a whole action, which is 2."""
    return COMPLEX


@hook
def still_due(play: Play, fight: Fight, who: Combatant, due: Due) -> bool:
    """Return whether a roll that fell due to `who` still has its cause. If not, it lapses. It must change nothing.

    Wrap it for the rolls that your rule makes due, and leave all others to `inner`.
    """
    return True


@hook
def forced_calculator(play: Play, who: Combatant) -> str:
    """Return the calculator that someone's turn must open on, whatever they did last.

    The book forces none, and returns an empty name.
    """
    return ""
