"""Full auto in which each round has a target number of its own."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import Example, HouseRule, Play, Tally
from gmkit.systems.sr2.house.renouf.autofire import in_melee
from gmkit.systems.sr2.house.renouf.autofire.calculator import WALKING_FIRE
from gmkit.systems.sr2.house.renouf.autofire.volley import land_volley, rounds_grid
from gmkit.systems.sr2.house.renouf.dodge import ShotDodge
from gmkit.systems.sr2.melee import hits, moves
from gmkit.systems.sr2.ranged.firing import TRACER_EVERY, Burst, add_recoil, burst_modifiers
from gmkit.systems.sr2.ranged.resolve import handful, land, roll_attack
from gmkit.systems.sr2.ranged.shot import Shot
from gmkit.systems.sr2.resistance import Wound

RULE = HouseRule(
    "renouf.autofire",
    "Autofire, round by round",
    summary="On full auto each round has its own target number, 1 higher than the last, and your best die says how "
    "many hit. A dodge takes away your highest dice.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=[
        "One roll serves every target. Each earlier target adds {#ranged-modifiers:Earlier target this phase}, and "
        "rounds spent walking the fire add recoil.",
        "A dodge that ties leaves one round, at the plain damage code. It is possible to dodge into more damage.",
    ],
    rulings=(
        "It covers full auto only, and needs the faces of the successes, with sixes always rolled again.",
        "Heavy weapons double the uncompensated recoil, as in the book.",
        "One round that hits with a success left does Power + 1; only the tie does the plain code.",
        "It uses Renouf's dodge and order of staging, even with that rule off.",
        "A success bought with Karma hits with the first round. Tracers never make a round easier than the last.",
    ),
    aliases=("full auto", "walking fire", "strays"),
    inputs={"sr2.ranged": ShotDodge},
    meets={
        "lemos.area-fire": "Area fire is suppression, and does not go round by round.",
        "naughton.guns-in-melee": "Full auto goes round by round, and the opponent's successes count as a dodge.",
    },
    example=Example(
        "sr2.ranged", {"dice": 8, "tn": 4, "damage": "8M", "mode": "fa", "rounds": 10, "body": 4, "armor": 4}, "rounds"
    ),
)
RULE.calculators.append(WALKING_FIRE)
RULE.wraps(moves.declare)(in_melee.needs_faces)
RULE.wraps(hits.land, "effect")(in_melee.round_by_round)
RULE.wraps(hits.stage, "late")(in_melee.staged_up_first)


@RULE.wraps(burst_modifiers)
def first_round(inner: Callable[..., None], play: Play, burst: Burst, traced: bool, tn: Tally) -> None:
    """The dice are thrown against the first round's target number."""
    if burst.mode != "fa":
        inner(play, burst, traced, tn)
        return
    add_recoil(play, burst, burst.earlier, tn)
    if traced:
        tn.add("Tracers", -((burst.earlier + 1) // TRACER_EVERY))


@RULE.wraps(roll_attack)
def needs_faces(inner: Callable[..., Chance[int]], play: Play, shot: Shot) -> Chance[int]:
    if shot.burst.mode != "fa":
        return inner(play, shot)
    return handful(shot).standing_faces(play, needed=True).then(lambda _: inner(play, shot))


@RULE.wraps(land, "early")
def round_by_round(inner: Callable[..., Chance[Wound]], play: Play, shot: Shot, attack: Chance[int]) -> Chance[Wound]:
    if shot.burst.mode != "fa":
        return inner(play, shot, attack)
    wound = land_volley(play, shot, attack)
    if play.live and not shot.inputs.given("targets"):
        play.record.figures.insert(0, rounds_grid(play, [("Target", shot)]))
    return wound
