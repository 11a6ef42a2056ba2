"""Shadowrun, 2nd edition."""

from gmkit.rules import Game, OddsTable

GAME = Game(
    __name__,
    "Shadowrun 2",
    tabs={
        "sr2.ranged": "Ranged",
        "sr2.melee": "Melee",
        "sr2.test": "Test",
        "sr2.spell": "Spell",
        "sr2.perception": "Perception",
        "sr2.grenade": "Grenade",
    },
    subjects=(
        "Tests",
        "Combat",
        "Ranged combat",
        "Melee",
        "Martial arts",
        "Damage",
        "Perception",
        "Social",
        "Break-in",
        "Magic",
        "Matrix",
        "Downtime",
        "Vehicles",
        "Gear",
        "NPCs",
    ),
    notice="Unofficial fan aid. Shadowrun belongs to its owners, who have not endorsed this.",
    odds_tables=[
        OddsTable(
            "test-odds", "Odds of a success", "sr2.test", "dice", range(1, 13), "tn", (2, 3, 4, 5, 6, 8, 9, 10, 12)
        )
    ],
)
