"""Did they happen to bring it?"""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Calculator, Example, Grid, Inputs, Number, Play, Share, Spend
from gmkit.systems.cpr import checks, sources
from gmkit.systems.cpr.house._shared import house_rule

RULE = house_rule(
    "luck-check",
    "Luck Check",
    "To have happened to bring or prepare something, roll a plain d10 under your current LUCK. Success costs "
    "{luck-check:Success} LUCK.",
    subject="Checks",
    example=Example("cpr.luck-check", {"luck": 6}, "luck"),
)
_POOLS_SHOWN = 4


class Hoping(Inputs):
    luck = Number(
        "LUCK left", high=30, of=ACTOR, source=sources.luck_left, kept_as="luck_left", example=6, also=("luck-left",)
    ).optional()


class Lucky(NamedTuple):
    success: bool
    luck_left: int


def try_luck(play: Play, inputs: Hoping) -> Chance[Lucky]:
    play = play.under(RULE.id)
    price = play.table("luck-check").row("Success")

    def attempt(luck: int) -> Chance[Lucky]:
        def settle(die: int) -> Lucky:
            if play.is_left_open(ACTOR):
                play.leave_open(ACTOR, f"has still to roll under {luck}, so nothing is marked")
            if not 0 < die < luck:
                play.explain(f"{die} is not under LUCK {luck}")
                return Lucky(False, luck)
            play.explain(f"{die} is under LUCK {luck}")
            play.note("LUCK spent", price.number(), row=price)
            play.effect(Spend(ACTOR, "luck", price.number()))
            return Lucky(True, max(0, luck - price.number()))

        play.note("Roll under LUCK", luck)
        if play.live:
            play.show(_by_pool(play, inputs, luck))
        return checks.roll_low(play, inputs, "check", luck - 1, f"roll under {luck} on 1d10").map(settle)

    return checks.own_figure(play, inputs, "luck").then(attempt)


def _by_pool(play: Play, inputs: Inputs, luck: int) -> Grid:
    """What each point of LUCK that is spent elsewhere costs this check."""
    pools = range(luck, max(-1, luck - _POOLS_SHOWN), -1)

    def chance_under(pool: int) -> float:
        return checks.throw_low(play.exact(), inputs, "check", pool - 1).mean(lambda face: face < pool)

    rows = tuple((str(pool), f"{chance_under(pool):.0%}") for pool in pools)
    return Grid("As the pool drains", ("LUCK left", "Succeeds"), rows, (0,), tuple({"luck": pool} for pool in pools))


RULE.calculators.append(
    Calculator(
        "cpr.luck-check",
        "Luck Check",
        Hoping,
        try_luck,
        about="A plain d10 under current LUCK: did they happen to have it ready?",
        subject="Checks",
        steps=["luck", "check"],
        headline=lambda o: f"Lucky; {o.luck_left} LUCK left" if o.success else "Unprepared",
        chart="success",
        summary=[Share("succeeds", lambda outcome, _: outcome.success)],
        roles={ACTOR: "Who"},
    )
)
