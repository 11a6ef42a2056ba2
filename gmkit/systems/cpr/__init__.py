"""Cyberpunk RED."""

from gmkit.rules import Game

GAME = Game(
    __name__,
    "Cyberpunk RED",
    tabs={"cpr.ranged": "Ranged", "cpr.melee": "Melee", "cpr.check": "Check"},
    subjects=("Checks", "Combat", "Ranged combat", "Melee", "Damage", "Netrunning", "Downtime", "Gear", "NPCs"),
    sets={"cpr-house": "futuza.net's house rules"},
    notice="Unofficial content under R. Talsorian Games' Homebrew Content Policy; not approved or endorsed by RTG.",
)
