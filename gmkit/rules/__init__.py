"""The shapes that every game fills in."""

from gmkit.rules.calculator import Calculator, Mean, Odds, Run, Share
from gmkit.rules.effects import (
    ACTOR,
    EVERYONE,
    SCENE,
    TARGET,
    Effect,
    Forget,
    Harm,
    Join,
    Remember,
    Spend,
    Timer,
    Until,
)
from gmkit.rules.fields import Choice, Code, Decimal, Field, Flag, Keep, Number, Text
from gmkit.rules.fight import Bout, Combatant, Fight, Mark, Slot, Weapon
from gmkit.rules.game import Game
from gmkit.rules.house import Example, HouseRule, HouseSet, hook, staged_hook
from gmkit.rules.inputs import Group, Inputs
from gmkit.rules.odds_table import OddsTable
from gmkit.rules.play import Play, Tally
from gmkit.rules.referee import Action, Due, Referee, Resource, Sheet, Status, Track
from gmkit.rules.ruleset import Ruleset
from gmkit.rules.table_fields import Modifier, Modifiers, RowOf
from gmkit.rules.working import Grid, Line, Plot, Shape

__all__ = [
    "ACTOR",
    "EVERYONE",
    "SCENE",
    "TARGET",
    "Action",
    "Bout",
    "Calculator",
    "Choice",
    "Code",
    "Combatant",
    "Decimal",
    "Due",
    "Effect",
    "Example",
    "Field",
    "Fight",
    "Flag",
    "Forget",
    "Game",
    "Grid",
    "Group",
    "Harm",
    "HouseRule",
    "HouseSet",
    "Inputs",
    "Join",
    "Keep",
    "Line",
    "Mark",
    "Mean",
    "Modifier",
    "Modifiers",
    "Number",
    "Odds",
    "OddsTable",
    "Play",
    "Plot",
    "Referee",
    "Remember",
    "Resource",
    "RowOf",
    "Ruleset",
    "Run",
    "Shape",
    "Share",
    "Sheet",
    "Slot",
    "Spend",
    "Status",
    "Tally",
    "Text",
    "Timer",
    "Track",
    "Until",
    "Weapon",
    "hook",
    "staged_hook",
]
