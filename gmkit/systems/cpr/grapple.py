"""Grabbing, choking, throwing and breaking free."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Effect,
    Flag,
    Forget,
    Harm,
    Mean,
    Number,
    Play,
    Remember,
    Spend,
)
from gmkit.systems.cpr import afflictions, stats
from gmkit.systems.cpr.afflictions import condition
from gmkit.systems.cpr.checks import (
    SUCCEEDS,
    Check,
    Checker,
    Opponent,
    base_field,
    defence,
    defense_field,
    own_figure,
    own_fill,
    succeeds,
    target_fill,
)
from gmkit.systems.cpr.figures import figure
from gmkit.systems.cpr.harm import Mortal

HOLDS = "holds"
CHOKED = "choked"
HUMAN_SHIELD = "human-shield"
_MOVES = {"grab": "Grab", "take": "Take an object", "escape": "Escape", "choke": "Choke", "throw": "Throw"}


class Wrestle(Checker, Opponent, Mortal):
    move = Choice("Move", _MOVES, "grab")
    base = base_field("Brawling base")
    body = Number("BODY", high=30, help="The damage of a choke or throw").optional()
    defense = defense_field("Target's Brawling base", 9)
    holding = Flag("Holds the target", True, rare=True, help="Needed to choke or throw")
    chokes = Number("Rounds choked so far", high=20, rare=True)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        found = own_fill(bout, "Brawling") | target_fill(bout, "Brawling")
        actor, target = bout.actor, bout.target
        if actor:
            found["body"] = actor.stats.get("body")
        if target:
            found |= {"hp_left": stats.hp_left(bout.rules, target), "chokes": target.number(CHOKED)}
        if actor and target:
            found["holding"] = actor.mark(HOLDS, target) is not None
            found["move"] = "choke" if found["holding"] else "escape" if target.mark(HOLDS, actor) else "grab"
        return found


class Hold(NamedTuple):
    success: bool
    hp_lost: int = 0
    unconscious: bool = False


def let_go(holder: str, held: str) -> list[Effect]:
    return [
        Forget(holder, HOLDS, held),
        Forget(holder, "grappling"),
        Forget(holder, HUMAN_SHIELD),
        Forget(held, "grappled"),
        Forget(held, CHOKED),
    ]


def wrestle(play: Play, inputs: Wrestle) -> Chance[Hold]:
    play.effect(Spend(ACTOR, "actions"))
    if inputs.move in ("choke", "throw"):
        if not inputs.holding:
            play.refuse(f"Grappling: only the holder can {inputs.move}. Win a Grab first.")
        hurt = _choke if inputs.move == "choke" else _throw
        return own_figure(play, inputs, "body").map(lambda body: hurt(play, inputs, body))

    def settle(won: bool) -> Hold:
        if won and inputs.move == "grab":
            grappling, grappled = (condition(play.rules, name) for name in ("Grappling", "Grappled"))
            play.note("Both, while it lasts", grappling.text("Effect"), row=grappling)
            play.effect(afflictions.inflict(ACTOR, grappling), afflictions.inflict(TARGET, grappled))
            play.effect(Remember(ACTOR, HOLDS, about=TARGET))
        elif won and inputs.move == "escape":
            play.effect(*let_go(TARGET, ACTOR))
        return Hold(won)

    return succeeds(play, Check("check", "Brawling", inputs), defence(inputs, "Brawling")).map(settle)


def _choke(play: Play, inputs: Wrestle, body: int) -> Hold:
    play.note("BODY, straight off HP", body)
    limit = figure(play.rules, "Choking knocks out in")
    play.note(f"Rounds choked, of {limit.number()}", inputs.chokes + 1, row=limit)
    spared = inputs.given("hp_left") and 1 < inputs.hp_left <= body
    if spared:
        play.note("Stops at 1 HP", inputs.hp_left - 1)
    hold = Hold(True, inputs.hp_left - 1 if spared else body, spared or inputs.chokes + 1 >= limit.number())
    # The count lapses at the end of the next round, unless the choke goes on.
    play.effect(Harm(TARGET, hold.hp_lost, "hp"), Remember(TARGET, CHOKED, inputs.chokes + 1, until="round", times=2))
    if hold.unconscious:
        play.effect(afflictions.for_a_minute(play.rules, TARGET, condition(play.rules, "Unconscious")))
    return hold


def _throw(play: Play, inputs: Wrestle, body: int) -> Hold:
    play.note("BODY, straight off HP", body)
    play.explain("Prone, and the grapple is over")
    play.effect(Harm(TARGET, body, "hp"), afflictions.inflict(TARGET, condition(play.rules, "Prone")))
    play.effect(*let_go(ACTOR, TARGET))
    return Hold(True, body)


def _headline(hold: Hold) -> str:
    if hold.hp_lost or hold.unconscious:
        return f"{hold.hp_lost} HP lost" + ", unconscious" * hold.unconscious
    return "Success" if hold.success else "Failure"


CALCULATORS = [
    Calculator(
        "cpr.grapple",
        "Grapple",
        Wrestle,
        wrestle,
        about="Grab, take an object, escape, choke or throw.",
        subject="Melee",
        aliases=["grab", "choke", "throw", "escape"],
        steps=["body", "check", "defense"],
        headline=_headline,
        chart="success",
        summary=[SUCCEEDS, Mean("HP lost on average", lambda hold, _: hold.hp_lost or None)],
        roles={ACTOR: "Who", TARGET: "Target"},
    )
]
