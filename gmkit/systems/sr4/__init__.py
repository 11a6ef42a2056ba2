"""Shadowrun, 4th edition."""

from gmkit.rules import Game, OddsTable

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
        "Vehicles",
        "Perception",
        "Social",
        "Break-in",
        "Healing",
        "Downtime",
        "Gear",
        "NPCs",
    ),
    notice="Unofficial fan aid. Shadowrun belongs to its owners, who have not endorsed this.",
    odds_tables=[
        OddsTable(
            "test-odds", "Chance to meet a threshold", "sr4.test", "pool", range(2, 21, 2), "threshold", range(1, 7)
        ),
        OddsTable(
            "opposed-odds",
            "Chance to win an opposed test",
            "sr4.opposed",
            "pool",
            range(2, 21, 2),
            "opposing",
            range(2, 13, 2),
        ),
    ],
)
