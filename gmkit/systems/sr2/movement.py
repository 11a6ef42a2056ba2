"""Walking and running."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import ACTOR, Calculator, Combatant, Mean, Number, Play, Remember, RowOf, Rules, Spend, Stat
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.rolls import TestKarma, karma_steps, successes


def gait(rules: Rules, who: Combatant | None) -> Row:
    """Their metatype's row of the movement table; a human's where it has none."""
    table = rules.table("movement")
    return table.find(character.trait(who, "metatype") or "") or table.row("Human")


class Running(Acting, TestKarma):
    quickness = Number("Quickness", of=ACTOR, source=Stat("quickness"), high=50, example=4).needed()
    metatype = RowOf(
        "Metatype",
        "movement",
        of=ACTOR,
        source=lambda situation, who: gait(situation.rules, who).label,
        lasts="never",
        example="Human",
    )
    multiplier = Number(
        "Running multiplier", of=ACTOR, source=Stat("run"), high=20, rare=True, help="A critter's or a spirit's"
    )
    running = Number(
        "Running dice",
        of=ACTOR,
        source=lambda situation, who: character.rating(who, "Athletics", "Running"),
        example=3,
        also=("dice",),
        help="To spend a Complex Action on it",
    )


class Ran(NamedTuple):
    walk: int
    run: int


def run(play: Play, given: Running) -> Chance[Ran]:
    row = given.metatype or gait(play.rules, None)
    extra = Chance.sure(0)
    if given.running:
        pool, tally = play.tally("Dice"), play.tally("Target number")
        pool.start("Running", given.running)
        pool.add("Threat Rating", given.threat)
        given.karma.add_dice(play, pool, given.running)
        test = Test("running", inputs=given)
        dice, base = test.dice(play, pool), play.table("standard-numbers").row("Running")
        tally.start(base.label, base.number(), base)
        given.add_state(play, tally)
        tn = test.tn(play, tally)
        play.effect(Spend(ACTOR, character.ACTIONS, character.COMPLEX))
        extra = successes(play, "test", dice, tn, say=f"Running, TN {tn}", karma=given.karma)
    play.effect(Remember(ACTOR, "moved", "running", "Running", "action"))

    def covered(count: int) -> Ran:
        times = given.multiplier or row.number()
        metres = (given.quickness + count) * times
        play.note(
            f"Metres: (Quickness {given.quickness} + {count}) × {times}", metres, row=None if given.multiplier else row
        )
        return Ran(given.quickness, metres)

    return extra.map(covered)


CALCULATORS = [
    Calculator(
        "sr2.movement",
        "Movement",
        Running,
        run,
        about="How far someone walks and runs in a phase, with a Running test if they try.",
        subject="Combat",
        aliases=("run", "sprint"),
        steps=karma_steps("test"),
        headline=lambda ran: f"Runs {ran.run} m, or walks {ran.walk} m",
        chart="run",
        summary=[Mean("metres on average", lambda ran, _: ran.run)],
        roles={ACTOR: "Who"},
    )
]
