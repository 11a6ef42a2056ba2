"""Shot that spreads slowly and is no deadlier than a slug. All of it is in the tables."""

from gmkit.rules import Example, HouseRule

RULE = HouseRule(
    "renouf.shotguns",
    "Shotguns",
    summary="Shot does a slug's damage, meets twice Impact armour, and spreads half as fast. "
    "Shotguns knock down with their full Power.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=(
        "The cone's radius grows 0.5 m for every 2 x choke metres.",
        "Scatter flechette spreads like shot and raises the level like flechette.",
        "Slugs meet Ballistic armour, and may be explosive or armour-piercing.",
    ),
    rulings=(
        "The width starts at 1 m, and each spread is one of the book's steps: -1 Power and -1 TN.",
        "Scatter flechette meets twice Impact, as shot does.",
    ),
    aliases=("choke", "buckshot", "scattershot"),
    example=Example(
        "sr2.ranged", {"weapon": "Defiance T-250", "choke": 3, "range": 13, "dice": 4, "body": 6, "armor": 3}, "range"
    ),
)
