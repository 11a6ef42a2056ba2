"""Grenades that lie a moment before they go off."""

from gmkit.rules import HouseRule
from gmkit.systems.sr2.house.fof.timed_grenades.fuses import Fuse, allow_fuses

RULE = HouseRule(
    "fof.timed-grenades",
    "Timed grenades",
    summary="A timed grenade goes off {timed-grenades:Phases until it goes off} phases after it is thrown. Picking it"
    " up to throw it back takes a Quickness test against TN {timed-grenades:TN to pick one up}, or "
    "{timed-grenades:TN to pick up a mini-grenade} for a mini-grenade.",
    author="Fields of Fire",
    subject="Ranged combat",
    rulings=("One that would go off after the turn's last phase does so at the end of that turn.",),
    aliases=("throwback", "fuse", "throw back"),
    inputs={"sr2.grenade": Fuse},
)
allow_fuses(RULE)
