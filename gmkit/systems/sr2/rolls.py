"""One test, with the Rule of One and the Karma Pool."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from gmkit.dice import Chance, by_case
from gmkit.errors import MissingError
from gmkit.rules import ACTOR, Inputs, Number, Play, Spend, Tally, hook
from gmkit.systems.sr2.throws import DISASTER, Risked, Roll, Successes
from gmkit.systems.sr2.unknown import lacks

T = TypeVar("T")


class Karma(NamedTuple):
    """What the Karma Pool does for one test."""

    dice: int = 0
    rerolls: int = 0
    bought: int = 0
    enough: int | None = 1
    """The successes at which the test no longer fails, so that the odds spend no re-roll. None against damage,
    where every success counts until none is left."""

    def add_dice(self, play: Play, pool: Tally, base: int | None, by: str = ACTOR) -> None:
        """Add the extra dice to a pool whose skill or attribute is `base`, and pay for them."""
        if not self.dice:
            return
        if base is not None and not lacks(base) and self.dice > base:
            play.refuse(f"Karma Pool: at most {base} extra dice, as many as the test's own.")
        pool.add("Karma dice", self.dice)
        play.effect(Spend(by, "karma", self.dice * _price(play, "Extra die")))


NO_KARMA = Karma()


def karma_dice_field(of: str = ACTOR, section: str = "") -> Number:
    return Number("Karma dice", of=of, high=30, rare=True, section=section, help="Extra dice, 1 Karma each")


def rerolls_field(step: str, of: str = ACTOR) -> Number:
    text = "Times that the failed dice are rolled again; the odds do so only while the test fails"
    return Number("Karma re-rolls", high=5, of=of, rare=True, after=step, help=text)


def bought_field(step: str, of: str = ACTOR) -> Number:
    text = "Needs one rolled success; the Karma is lost for good"
    return Number("Bought successes", high=10, of=of, rare=True, after=step, help=text)


class TestKarma(Inputs):
    """Karma on the step "test". For another step, declare `reroll` and `buy` again."""

    __test__ = False
    karma_dice = karma_dice_field()
    reroll = rerolls_field("test")
    buy = bought_field("test")

    @property
    def karma(self) -> Karma:
        return Karma(self.karma_dice, self.reroll, self.buy)


class AttackKarma(TestKarma):
    reroll = rerolls_field("attack")
    buy = bought_field("attack")


def karma_steps(*steps: str) -> list[str]:
    """The steps, each followed by that of its re-rolls."""
    return [name for step in steps for name in (step, f"{step}-reroll")]


def reroll_step(step: str, number: int) -> str:
    """The step of a test's first, second… re-roll: "resist-reroll", or "resist-reroll.3.2" for "resist.3"."""
    name, dot, target = step.partition(".")
    return f"{name}-reroll{dot}{target}" + (f".{number}" if number > 1 else "")


@hook
def fumble_ones(play: Play, skill: int) -> int | None:
    """Return how many 1s make a disaster of a combat test rolled with this `skill`. None, as in the book, is all the
    dice.
    """
    return None


def roll(
    play: Play,
    step: str,
    dice: int,
    tn: int,
    *,
    by: str = ACTOR,
    say: str = "",
    karma: Karma = NO_KARMA,
    skill: int | None = None,
    about: str = "",
) -> Chance[Roll]:
    """A test. `dice` includes any Karma dice. Give `skill` for a combat test, which may be fumbled.

    `about` is the role of the target, where the actor rolls once for each.
    """
    ones = fumble_ones(play, skill) if skill else None
    key = ("sr2 test", step, dice, tn, ones, by, karma)
    return play.dice.once(key, lambda: _roll(play, step, Risked(dice, tn, ones), dice, tn, by, say, karma, about))


def _roll(
    play: Play, step: str, throw: Risked, dice: int, tn: int, by: str, say: str, karma: Karma, about: str
) -> Chance[Roll]:
    first = play.throw(step, throw, by, say, about)
    if play.faces(step) and (missing := lacks(tn)):
        raise MissingError(f"{missing} Faces cannot be read without it; a count can.", missing.field, missing.role)
    if not (karma.rerolls or karma.bought or play.live):
        return first
    if play.live or len(first.items()) == 1:
        karma = karma._replace(enough=None)  # the dice are on the table, and the choice was made after seeing them

    def spend(disaster: bool, scored: Chance[int]) -> Chance[Roll]:
        return _disaster(play, by, karma) if disaster else _with_karma(play, step, scored, dice, tn, by, karma, about)

    return by_case(first.map(lambda rolled: (rolled.disaster, rolled.successes)), spend)


def successes(
    play: Play,
    step: str,
    dice: int,
    tn: int,
    *,
    by: str = ACTOR,
    say: str = "",
    karma: Karma = NO_KARMA,
    skill: int | None = None,
    about: str = "",
) -> Chance[int]:
    """As `roll`, for a rule in which a disaster is only a failure. It still shows in the working."""
    if not play.live and not (karma.rerolls or karma.bought) and not (skill and fumble_ones(play, skill)):
        return play.throw(step, _Untroubled(dice, tn), by, say, about)
    rolls = roll(play, step, dice, tn, by=by, say=say, karma=karma, skill=skill, about=about)
    return play.dice.once(rolls, lambda: rolls.map(lambda rolled: rolled.successes))


def opposed(
    play: Play,
    first: Chance[int],
    karma: Karma,
    answer: Callable[[Karma], Chance[int]],
    compare: Callable[[int, int], T],
) -> Chance[T]:
    """Two rolls against each other. Whoever answers knows what to beat, so their roll fails until it does."""
    if play.live or not karma.rerolls:
        return first.both(answer(karma), compare)
    return first.then(lambda mine: answer(karma._replace(enough=mine + 1)).map(lambda theirs: compare(mine, theirs)))


class _Untroubled(Successes):
    """The odds of a `Risked` throw whose disaster changes nothing. It takes the same typed answers."""

    ticks = Risked.ticks


def _disaster(play: Play, by: str, karma: Karma) -> Chance[Roll]:
    if not karma.rerolls:
        play.note("Rule of One", "a disaster of the GM's choosing")
        return Chance.sure(DISASTER)
    play.note("Karma averts the disaster", "a plain failure; no more Karma on this test")
    play.effect(Spend(by, "karma", _price(play, "Avert all 1s")))
    return Chance.sure(Roll(0))


def _with_karma(
    play: Play, step: str, first: Chance[int], dice: int, tn: int, by: str, karma: Karma, about: str
) -> Chance[Roll]:
    def again(so_far: int, number: int) -> Chance[int]:
        if (dice and not lacks(dice) and so_far >= dice) or (karma.enough is not None and so_far >= karma.enough):
            return Chance.sure(so_far)
        play.effect(Spend(by, "karma", number * _price(play, "Re-roll failures")))
        say = "roll the failed dice again" + ("" if lacks(tn) else f", TN {tn}")
        more = play.throw(reroll_step(step, number), Successes(dice - so_far, tn), by, say, about)
        return more.map(lambda count: so_far + count)

    total = first
    for number in range(1, karma.rerolls + 1):
        total = total.then(lambda so_far, number=number: again(so_far, number))  # type: ignore[misc]
    return total.map(lambda count: Roll(count + _buy(play, count, by, karma.bought)))


def _buy(play: Play, rolled: int, by: str, bought: int) -> int:
    if not bought:
        return 0
    if not rolled:
        play.note("No success can be bought", "none was rolled")
        return 0
    play.note("Successes bought with Karma", bought)
    play.effect(Spend(by, "karma burned", bought * _price(play, "Buy a success")))
    return bought


def _price(play: Play, use: str) -> int:
    return play.table("karma-pool").row(use).number("Cost")
