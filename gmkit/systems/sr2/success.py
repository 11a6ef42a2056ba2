"""Success tests, opposed and resisted tests, and tasks that take time."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmkit.dice import Chance
from gmkit.durations import duration_text
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Choice,
    Code,
    Combatant,
    Field,
    Flag,
    Mean,
    Number,
    Play,
    RowOf,
    Rules,
    Share,
    Situation,
    Spend,
    Stat,
    Tally,
)
from gmkit.rules.sources import Source
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.acting import Acting, Reacting
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.rolls import Karma, TestKarma, bought_field, karma_steps, opposed, rerolls_field, roll, successes
from gmkit.systems.sr2.task_odds import endings
from gmkit.systems.sr2.throws import Roll, successes_text
from gmkit.systems.sr2.times import read_time
from gmkit.systems.sr2.unknown import begin, needed

_ATTRIBUTES = ("Body", "Quickness", "Strength", "Charisma", "Intelligence", "Willpower", "Reaction", "Magic")


def _ratings(rules: Rules) -> list[str]:
    return [*_ATTRIBUTES, *(row.label for row in rules.table("skills").named_rows())]


def _usual_rating(dice: Callable[[], Field[Any]]) -> Source:
    """Until the form names a rating or gives the dice, an NPC's Willpower stands in."""
    return lambda situation, who: None if who.player or situation.typed_now(dice()) is not None else "Willpower"


def _figure_named(situation: Situation, who: Combatant, name: str) -> object:
    if not name:
        return None
    if name == "Reaction":
        return sources.reaction(situation, who)
    return Stat(name.lower()) if name in _ATTRIBUTES else sources.rating(who, name)


def _own_dice(situation: Situation, who: Combatant) -> object:
    return _figure_named(situation, who, situation.typed_now(Attempt.using) or ("" if who.player else "Willpower"))


def _opposing_dice(situation: Situation, who: Combatant) -> object:
    return _figure_named(
        situation, who, situation.typed_now(Contest.opposing_using) or ("" if who.player else "Willpower")
    )


class Attempt(Acting, TestKarma):
    dice = Number("Dice", of=ACTOR, source=_own_dice, example=6, help="The skill or attribute").optional()
    tn = Number("Target number", of=ROLL, low=-20, high=60, help="In place of a difficulty").optional()
    difficulty = RowOf("Difficulty", "difficulty", of=ROLL, assumed="Average", example="Average")
    using = Choice(
        "Skill or attribute",
        _ratings,
        of=ACTOR,
        source=_usual_rating(lambda: Attempt.dice),
        help="In a fight, this fills the dice",
    )
    pool = Number("Combat Pool", of=ACTOR, high=50, rare=True)
    default = RowOf("Defaulting", "defaulting", of=ACTOR, rare=True)
    dots = Number("Skill Web dots", of=ACTOR, high=10, rare=True, help="For a route that is not listed")

    def dice_pool(self, play: Play) -> int:
        base = needed(play, self, "dice")
        pool = play.tally("Dice")
        begin(pool, self.using or "Skill or attribute", base)
        pool.add("Combat Pool", self.pool)
        pool.add("Threat Rating", self.threat)
        self.karma.add_dice(play, pool, self.dice)
        if self.pool:
            if self.dice is not None and self.pool > base:
                play.refuse(f"Combat Pool: at most as many dice as the skill, {base}.")
            play.effect(Spend(ACTOR, character.COMBAT_POOL, self.pool))
        return Test("success", inputs=self).dice(play, pool)

    def target_number(self, play: Play, rating: int | None = None) -> int:
        tn = play.tally("Target number")
        if self.tn is not None:
            tn.start("Target number given" if self.difficulty else "Base", self.tn)
        elif self.difficulty:
            tn.start(self.difficulty.label, self.difficulty.number(), self.difficulty)
        elif rating is not None:
            tn.start("The other's rating", rating)
        else:
            raise Attempt.tn.refuse("give a target number or a difficulty.")
        self.add_defaulting(play, tn)
        self.add_state(play, tn)
        return Test("success", inputs=self).tn(play, tn)

    def add_defaulting(self, play: Play, tn: Tally) -> None:
        if self.default:
            tn.add_row(self.default)
        if self.dots:
            row = play.table("defaulting").row("Each dot on the Skill Web")
            tn.add(f"Skill Web dots ×{self.dots}", self.dots * row.number(), row)

    def throw(self, play: Play, dice: int, tn: int, step: str = "test") -> Chance[Roll]:
        return roll(play, step, dice, tn, say=f"roll {self.using or 'the test'}, TN {tn}", karma=self.karma)


class Tested(NamedTuple):
    successes: int


def attempt(play: Play, test: Attempt) -> Chance[Tested]:
    dice, tn = test.dice_pool(play), test.target_number(play)

    def told(rolled: Roll) -> Tested:
        play.detail(tn=tn, disaster=rolled.disaster)
        if rolled.disaster:
            play.explain("all 1s: a disaster")
        return Tested(rolled.successes)

    return test.throw(play, dice, tn).map(told)


class Contest(Attempt, Reacting):
    dice = Number("Dice", of=ACTOR, source=_own_dice, example=6, help="The skill or attribute").optional()
    opposing = Number(
        "Opposing dice",
        of=TARGET,
        source=_opposing_dice,
        example=4,
        section="Target",
        help="The other's skill or attribute",
    ).optional()
    resisted = Flag("Resisted test", of=ROLL, help="A tie goes to the actor, if they have a success")
    tn = Number("Target number", of=ROLL, low=-20, high=60, help="Left out, the other's rating").optional()
    opposing_tn = Number(
        "Opposing TN", of=TARGET, low=-20, high=60, section="Target", help="Left out, the actor's rating"
    ).optional()
    difficulty = RowOf("Difficulty", "difficulty", of=ROLL, rare=True, help="In place of a target number")
    opposing_using = Choice(
        "Opposing skill or attribute",
        _ratings,
        of=TARGET,
        source=_usual_rating(lambda: Contest.opposing),
        section="Target",
    )
    opposing_extra = Number(
        "Opposing extra dice",
        of=TARGET,
        source=lambda situation, who: who.stats.get("threat"),
        high=50,
        rare=True,
        section="Target",
        help="Threat Rating or pool",
    )
    opposing_reroll = rerolls_field("opposing", of=TARGET)
    opposing_buy = bought_field("opposing", of=TARGET)


class Contested(NamedTuple):
    winner: str
    net: int
    """The actor's successes less the other's."""


def contest(play: Play, test: Contest) -> Chance[Contested]:
    dice, tn = test.dice_pool(play), test.target_number(play, test.opposing)
    their_dice = play.tally("Opposing dice")
    begin(their_dice, test.opposing_using or "Skill or attribute", needed(play, test, "opposing", TARGET))
    their_dice.add("Extra dice", test.opposing_extra)
    opposing = Test("success", TARGET, test).dice(play, their_dice)
    their_tn = play.tally("Opposing TN")
    if test.opposing_tn is not None:
        their_tn.start("Base", test.opposing_tn)
    elif test.dice is not None:
        their_tn.start("The actor's rating", test.dice)
    else:
        raise Contest.opposing_tn.refuse("give it, or the actor's dice.")
    test.add_target_state(their_tn)
    against = Test("success", TARGET, test).tn(play, their_tn)

    def settle(mine: int, theirs: int) -> Contested:
        net = mine - theirs
        play.explain(f"{mine} against {theirs}")
        # A tie in a resisted test goes to the actor, if they have a success at all.
        if net > 0 or (net == 0 and test.resisted and mine > 0):
            return Contested("actor", net)
        if net < 0 or test.resisted:
            return Contested("target", net)
        return Contested("none", net)

    def answer(karma: Karma) -> Chance[int]:
        say = f"roll {test.opposing_using or 'against it'}, TN {against}"
        return successes(play, "opposing", opposing, against, by=TARGET, say=say, karma=karma)

    own = test.throw(play, dice, tn).map(lambda rolled: rolled.successes)
    return opposed(play, own, Karma(0, test.opposing_reroll, test.opposing_buy), answer, settle)


class Task(Attempt):
    dice = Number("Dice", of=ACTOR, source=_own_dice, example=5, help="The skill or attribute").optional()
    base_time = Code("Base time", read_time, of=ROLL, example="10 hours", help="Such as 20 minutes or 3 days").needed()
    threshold = Number(
        "Successes needed", 1, of=ROLL, low=1, high=30, rare=True, help="More than one add up over several rolls"
    )
    rolls = Number("Rolls to make", 30, of=ROLL, low=1, high=30, rare=True)
    hits_so_far = Number("Successes so far", of=ROLL, rare=True)
    rolls_so_far = Number("Rolls so far", of=ROLL, high=1000, rare=True)


class Worked(NamedTuple):
    state: str
    hits: int
    threshold: int
    minutes: int


def task(play: Play, test: Task) -> Chance[Worked]:
    """A roll with no success wastes the base time, and ends the task."""
    base = test.base_time
    assert base is not None
    dice, tn = test.dice_pool(play), test.target_number(play)
    play.note("Base time", duration_text(base))

    def after(so_far: Worked, count: int, number: int) -> Worked:
        hits, minutes = so_far.hits + count, base.taken(count)
        play.note(f"Time taken, with {successes_text(count)}", duration_text(minutes))
        state = "working" if count else "failed"
        if hits >= test.threshold:
            state = "done"
        return Worked(state, hits, test.threshold, so_far.minutes + minutes)

    def scored(number: int) -> Chance[int]:
        return test.throw(play, dice, tn, "test" if number == 1 else f"test.{number}").map(lambda each: each.successes)

    def step(state: tuple[Worked, int], number: int) -> Chance[tuple[Worked, int]]:
        return scored(number).map(lambda count: (after(state[0], count, number), number))

    start = Worked("done" if test.hits_so_far >= test.threshold else "working", test.hits_so_far, test.threshold, 0)
    if not play.live and start.state == "working":
        threshold = test.threshold
        return Chance(
            {
                Worked(state, hits, threshold, minutes): p
                for state, by_hits in endings(scored, base, start.hits, threshold, test.rolls).items()
                for hits, times in by_hits.items()
                for minutes, p in times.items()
            }
        )
    ended = Chance.until((start, 0), step, lambda state: state[0].state != "working" or state[1] >= test.rolls)

    def finish(state: tuple[Worked, int]) -> Worked:
        worked, made = state
        if worked.state == "working":
            play.carry(hits_so_far=worked.hits, rolls_so_far=test.rolls_so_far + made)
        return worked

    return ended.map(finish)


def _winner(outcome: Contested) -> str:
    if outcome.winner == "none":
        return "A tie"
    return f"The {outcome.winner} wins" + (f" by {abs(outcome.net)}" if outcome.net else " on a tie")


CALCULATORS = [
    Calculator(
        "sr2.test",
        "Success test",
        Attempt,
        attempt,
        about="Roll dice against a target number, with the Rule of Six and the Karma Pool.",
        subject="Tests",
        aliases=("skill test", "defaulting", "karma"),
        steps=karma_steps("test"),
        headline=lambda outcome: successes_text(outcome.successes) if outcome.successes else "Failure",
        chart="successes",
        danger=lambda outcome, _: not outcome.successes,
        summary=[
            Share("succeeds", lambda o, _: o.successes > 0),
            Mean("successes on average", lambda o, _: o.successes),
        ],
        roles={ACTOR: "Who"},
    ),
    Calculator(
        "sr2.opposed",
        "Opposed or resisted test",
        Contest,
        contest,
        about="Both sides roll, each against the other's rating unless you give a target number.",
        subject="Tests",
        aliases=("contest", "negotiation", "resisted"),
        steps=karma_steps("test", "opposing"),
        headline=_winner,
        chart="net",
        summary=[Share("wins", lambda o, _: o.winner == "actor"), Share("loses", lambda o, _: o.winner == "target")],
        roles={ACTOR: "Who", TARGET: "Against"},
    ),
    Calculator(
        "sr2.task",
        "Timed task",
        Task,
        task,
        about="The base time, divided by the successes. A roll with none wastes the base time, and fails.",
        subject="Tests",
        aliases=("legwork", "repair", "extended test"),
        steps=karma_steps("test"),
        headline=lambda outcome: f"{outcome.state.capitalize()} after {duration_text(outcome.minutes)}",
        chart="hits",
        danger=lambda outcome, _: outcome.state == "failed",
        summary=[Share("done", lambda o, _: o.state == "done"), Mean("hours on average", lambda o, _: o.minutes / 60)],
        roles={ACTOR: "Who"},
    ),
]
