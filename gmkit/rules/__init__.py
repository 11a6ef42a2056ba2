"""The shapes that every game fills in."""

from gmkit.rules.calculator import Calculator, Mean, Odds, Run, Share
from gmkit.rules.effects import (
    Effect,
    Equip,
    FallDue,
    Forget,
    GoTo,
    Harm,
    Join,
    Learn,
    NodeChange,
    Note,
    Remember,
    Spend,
    Timer,
)
from gmkit.rules.fields import Choice, Code, Decimal, Field, Flag, Number, Text
from gmkit.rules.fight import Combatant, Fight, Mark, Slot, Weapon
from gmkit.rules.game import Game
from gmkit.rules.house import Example, HouseRule, HouseSet, hook, staged_hook
from gmkit.rules.in_force import Rules
from gmkit.rules.inputs import Group, InEachRow, Inputs
from gmkit.rules.modifier import Modifier
from gmkit.rules.odds_table import OddsTable
from gmkit.rules.play import Play, Tally
from gmkit.rules.referee import Action, Due, Referee, Resource, Sheet, Status, Track
from gmkit.rules.resolver import Resolver
from gmkit.rules.roles import (
    ACTOR,
    EVERYONE,
    PAIR,
    PREFERENCE,
    ROLL,
    SCENE,
    TARGET,
    TARGET_WEAPON,
    WEAPON,
    Until,
    number_of,
    numbered,
    step_of,
)
from gmkit.rules.ruleset import Ruleset
from gmkit.rules.sources import Derived, Rounds, Situation, Skill, Stat, Trait
from gmkit.rules.table_fields import Modifiers, RowOf
from gmkit.rules.working import Grid, Line, Plot, Shape

__all__ = [
    "ACTOR",
    "EVERYONE",
    "PAIR",
    "PREFERENCE",
    "ROLL",
    "SCENE",
    "TARGET",
    "TARGET_WEAPON",
    "WEAPON",
    "Action",
    "Calculator",
    "Choice",
    "Code",
    "Combatant",
    "Decimal",
    "Derived",
    "Due",
    "Effect",
    "Equip",
    "Example",
    "FallDue",
    "Field",
    "Fight",
    "Flag",
    "Forget",
    "Game",
    "GoTo",
    "Grid",
    "Group",
    "Harm",
    "HouseRule",
    "HouseSet",
    "InEachRow",
    "Inputs",
    "Join",
    "Learn",
    "Line",
    "Mark",
    "Mean",
    "Modifier",
    "Modifiers",
    "NodeChange",
    "Note",
    "Number",
    "Odds",
    "OddsTable",
    "Play",
    "Plot",
    "Referee",
    "Remember",
    "Resolver",
    "Resource",
    "Rounds",
    "RowOf",
    "Rules",
    "Ruleset",
    "Run",
    "Shape",
    "Share",
    "Sheet",
    "Situation",
    "Skill",
    "Slot",
    "Spend",
    "Stat",
    "Status",
    "Tally",
    "Text",
    "Timer",
    "Track",
    "Trait",
    "Until",
    "Weapon",
    "hook",
    "number_of",
    "numbered",
    "staged_hook",
    "step_of",
]
