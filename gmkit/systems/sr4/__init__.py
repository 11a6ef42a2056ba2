"""Shadowrun, 4th edition."""

from gmkit.rules import Game

GAME = Game(
    __name__,
    "Shadowrun 4",
    tabs={
        "sr4.ranged": "Ranged",
        "sr4.melee": "Melee",
        "sr4.test": "Test",
        "sr4.spell": "Spell",
        "sr4.perception": "Perception",
        "sr4.grenade": "Grenade",
    },
    subjects=(
        "Tests",
        "Combat",
        "Ranged combat",
        "Melee",
        "Magic",
        "Matrix",
        "Perception",
        "Social",
        "Healing",
        "Gear",
        "NPCs",
    ),
    sets={"sr4a": "20th Anniversary edition"},
    notice="Unofficial fan aid. Shadowrun belongs to its owners, who have not endorsed this.",
)
