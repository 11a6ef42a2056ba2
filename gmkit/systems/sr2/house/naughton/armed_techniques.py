"""Techniques with a weapon in hand."""

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.techniques.arts import Technique, read_harming
from gmkit.systems.sr2.house.naughton.techniques.choosing import with_weapon
from gmkit.systems.sr2.melee.moves import Move

RULE = HouseRule(
    "naughton.armed-techniques",
    "Techniques with weapons",
    summary="A technique made with a weapon keeps its TN and speed, and takes the weapon's reach. Armed Combat "
    "defaults from Unarmed Combat at {defaulting:Armed for Unarmed, or back}.",
    author=AUTHOR,
    subject=SUBJECT,
    details=[
        "Without the martial arts styles and techniques, only the defaulting changes.",
    ],
    rulings=(
        "The damage code is the weapon's, unless the technique does none.",
        "Roll Armed Combat, with no style's bonus. Kicks, knees and escapes are still made unarmed.",
    ),
    example=Example(
        "sr2.melee",
        {"dice": 6, "defense": 4, "weapon": "Sword", "strength": 5, "target_strength": 4, "body": 4}
        | {"attacker_body": 4, "defaulting": "skill"},
        "dice",
    ),
)


@RULE.replaces(with_weapon)
def armed(play: Play, move: Move, technique: Technique) -> Move | None:
    if technique.made_with in ("leg", "body") and not technique.does("weapon too"):
        return None
    play.note(f"{move.side.title}'s {move.name} takes the weapon's reach", move.reach, row=move.weapon, column="Reach")
    harmless = technique.row.read("Damage", read_harming).damage is None
    return move.based_on(play, move.name, None) if harmless else move
