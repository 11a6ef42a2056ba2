"""A dice pool with its working, and every way to spend Edge on it."""

from collections.abc import Iterable
from copy import copy
from typing import Literal, NamedTuple, Unpack

from gmkit.dice import Chance, difference
from gmkit.errors import InputError
from gmkit.rules import ACTOR, Choice, Inputs, Modifier, Play, Spend, Tally, hook
from gmkit.rules.fields import Options
from gmkit.rules.play import step_title
from gmkit.systems.sr4.codes import capped
from gmkit.systems.sr4.throws import CappedPool, Pool, Roll
from gmkit.text import counted, signed

Purpose = Literal["test", "attack", "defense", "resistance", "drain", "initiative"]
_AFTER = {"dice": "Roll Edge dice", "reroll": "Re-roll failures", "negate": "Negate the glitch"}


class Edge(NamedTuple):
    use: str = ""
    """ "before" the roll, or one of the uses after it."""
    dice: int | None = None
    left: int | None = None
    missing: InputError | None = None
    """Asks for the input that gives `dice`."""
    bare: bool = False
    """Typed as so many more dice, which explode even on a pool typed as 0."""


NO_EDGE = Edge()


def edge_choice(label: str, step: str, *, before: bool = False, **options: Unpack[Options]) -> Choice:
    options["help"] = "The odds spend it only on a roll that misses its threshold, and always on any other roll"
    options["after"], options["rare"] = step, True
    return Choice(label, _AFTER | {"before": "Add Edge before"} if before else _AFTER, **options)


def with_edge(*steps: str) -> list[str]:
    """These steps, and the step in which Edge follows each."""
    return [*steps, *(f"{step}-edge" for step in steps)]


class DicePool(Tally):
    """`base` is None for a player who keeps their own sheet; `missing` then asks for the input that gives it.

    `purpose`, `inputs` and `skill` tell a house rule which roll this is.
    """

    def __init__(
        self,
        play: Play,
        section: str,
        name: str,
        base: int | None,
        missing: InputError | None = None,
        by: str = ACTOR,
        label: str = "",
        *,
        purpose: Purpose = "test",
        inputs: Inputs | None = None,
        skill: str = "",
    ) -> None:
        super().__init__(play, section)
        self.name, self.base, self.missing, self.by = name, base, missing, by
        self.purpose, self.inputs, self.skill = purpose, inputs or Inputs({}), skill
        self.edge = NO_EDGE
        self.low = 1
        """The highest face that counts toward a glitch."""
        self._dice: int | None = None
        if base is not None:
            self.start(label or name, base)

    def add_all(self, modifiers: Iterable[Modifier], play: Play | None = None) -> None:
        super().add_all([each._replace(times=capped(each.row, each.times)) for each in modifiers], play)

    @property
    def dice(self) -> int:
        """The pool without Edge. Reading it closes the working."""
        if self._dice is None:
            adjust_pool(self.play, self)
            self._dice = self.value
            if self.base is not None and self.edge.use == "before" and self.edge.dice is not None:
                if self._is_long_shot(self.value):
                    self.add("Long shot: Edge alone", self.edge.dice - self.value)
                else:
                    self.add("Edge", self.edge.dice)
            if self.base is not None:
                self.total(least=0)
            elif self.value:
                self.total("Change to their own dice")
        return self._dice

    def _is_long_shot(self, dice: int) -> bool:
        return dice <= 0 and not (self.edge.bare and dice == self.base)

    def wording(self) -> str:
        """The pool as its player would add it up: "Agility + Pistols −3"."""
        change = self.dice - (self.base or 0)
        edge = " + Edge" if self.edge.use == "before" else ""
        return self.name + (f" {signed(change)}" if change else "") + edge

    def lacks(self, part: str, missing: InputError) -> None:
        """Add a figure that only the player knows, so that the whole pool is theirs to count."""
        self.name += f" + {part}"
        if self.base is not None:
            self.add("Counted by the player", -self.base)
            self.base, self.missing = None, missing

    def again(self, dice: int, *, edge: bool) -> "DicePool":
        """The pool for one of several rolls, with no working of its own."""
        later = copy(self)
        later.edge, later._dice = self.edge if edge else NO_EDGE, dice
        return later

    def hits(self, step: str, say: str = "", *, wanted: int | None = None, cap: int | None = None) -> Chance[int]:
        """Only the hits. A glitch is told beside the result."""
        rolls = self.roll(step, say, glitches=False, wanted=wanted, cap=cap)
        roll = rolls.only() if self.play.live else None
        if roll is not None and roll.glitched:
            self.play.explain(f"{step_title(step).lower()}: {'critical glitch' if roll.critical else 'glitch'}")
        if roll is not None and self.by == ACTOR and "glitch" not in self.play.record.details:
            self.play.detail(glitch=roll.glitch)
        return rolls.map(lambda roll: roll.hits)

    def roll(
        self, step: str, say: str = "", *, glitches: bool = True, wanted: int | None = None, cap: int | None = None
    ) -> Chance[Roll]:
        """Throw the pool, with its Edge. `wanted` is the threshold, and `cap` the most hits that count."""
        play, edge = self.play, self.edge
        throw = self._throw(glitches, cap)
        if edge.use:
            if edge.left == 0:
                play.refuse("No Edge is left to spend.")
            play.effect(Spend(self.by, "edge"))
        first = play.throw(step, throw, self.by, (say or f"roll {self.wording()}") if play.live else "")
        if edge.use in _AFTER:
            seen = len(first.items()) == 1
            return first.then(lambda roll: self._after(step, roll, None if seen else wanted, cap))
        return first if cap is None or edge.use else first.map(lambda roll: self._capped(roll, cap))

    def _throw(self, glitches: bool, cap: int | None) -> Pool:
        dice, before = self.dice, self.edge.use == "before"
        if self.base is None:
            return _own_dice(self.missing, explode=before, low=self.low)
        if not before:
            return Pool(dice, glitches=glitches, low=self.low)
        if self.edge.dice is None:
            return _own_dice(self.edge.missing, explode=dice > 0, low=self.low)
        if self._is_long_shot(dice):
            return Pool(self.edge.dice, glitches=glitches, low=self.low)
        if cap is not None:
            return CappedPool(dice + self.edge.dice, cap, self.edge.dice)
        return Pool(dice + self.edge.dice, explode=True, glitches=glitches, low=self.low)

    def _capped(self, roll: Roll, cap: int | None) -> Roll:
        if cap is None or roll.hits <= cap:
            return roll
        self.play.note("Force caps the hits at", cap)
        return Roll(cap, roll.glitched)

    def _after(self, step: str, roll: Roll, wanted: int | None, cap: int | None) -> Chance[Roll]:
        play, edge = self.play, self.edge
        if edge.use == "negate":
            play.note("Edge negates the glitch", row=play.table("edge").row("Negate a glitch"))
            return Chance.sure(self._capped(roll, cap)._replace(glitched=False))
        if wanted is not None and roll.hits >= wanted:
            return Chance.sure(self._capped(roll, cap))
        name, dot, number = step.partition(".")
        step = f"{name}-edge{dot}{number}"
        if edge.use == "dice":
            throw = _own_dice(edge.missing, explode=True) if edge.dice is None else Pool(edge.dice, explode=True)
            kept = self._capped(roll, cap)
            more = play.throw(step, _no_glitch(throw), self.by, "roll Edge, 6s again")
            return more.map(lambda extra: Roll(kept.hits + extra.hits, kept.glitched))
        missed = (len(play.faces(name + dot + number)) or self.dice) - roll.hits
        throw = _own_dice(self.missing) if self.base is None else Pool(missed)
        more = play.throw(step, _no_glitch(throw), self.by, "roll the dice that missed again")
        return more.map(lambda extra: self._capped(Roll(roll.hits + extra.hits, roll.glitched), cap))


@hook
def adjust_pool(play: Play, pool: DicePool) -> None:
    """Add dice to any roll, or take them away, with `pool.add(label, dice)` under `@RULE.adds_to`.

    It is called once for each pool, after the book's modifiers and before Edge. `pool.purpose` is "attack",
    "defense", "resistance" (against damage or a spell), "drain", "initiative" or "test", which is any other. `pool.by`
    is the role that rolls, `pool.skill` the skill where one is named, and `pool.inputs` the inputs of whoever rolls:
    `isinstance(pool.inputs, Shooting)` tells a shot from a grenade. `pool.base` is None for a player who counts their
    own dice, and is then told the change. Do not read `pool.dice` here: the sum so far is `pool.value`.
    """


@hook
def adjust_threshold(play: Play, pool: DicePool, threshold: int) -> int:
    """Return the hits that a success test or an extended test needs. `pool` says which test it is.

    `threshold` is the table's or the GM's. Write any change with `play.note`. An opposed test has no threshold, and
    neither do the hits that match suppressive fire.
    """
    return threshold


def _own_dice(missing: InputError | None, *, explode: bool = False, low: int = 1) -> Pool:
    assert missing, "a pool that may be unknown must say which input gives it"
    return Pool(1, explode=explode, low=low).lacking(missing)


def _no_glitch(throw: Pool) -> Pool:
    throw.low, throw.ticks = 0, ()
    return throw


def net_hits(play: Play, attack: Chance[int], defense: Chance[int]) -> Chance[int]:
    """By how much the attacker wins; a tie is 0, and goes to the defender."""
    mine, theirs = attack.only(), defense.only()
    if play.live and mine is not None and theirs is not None:
        play.explain(f"{mine} v {counted(theirs, 'hit')}" + (": a tie misses, or grazes" if mine == theirs > 0 else ""))
        play.detail(net_hits=max(0, mine - theirs))
    return difference(attack, defense).map(lambda net: net if net > 0 else 0)
