"""A Blast test for each person, in place of the thrower's successes."""

from collections.abc import Callable
from math import ceil
from random import Random

from gmkit.dice import Chance, Faces
from gmkit.errors import InputError
from gmkit.rules import ACTOR, ROLL, TARGET, Decimal, Example, Flag, Group, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.damage import Damage
from gmkit.systems.sr2.faces import Shown, roll_under
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.fof.timed_grenades.fuses import Fuse, allow_fuses
from gmkit.systems.sr2.house.renouf.dodge.roll import Dodging, dodge, resist_undodged
from gmkit.systems.sr2.ranged.blast import Caught, Landing, blast, distance
from gmkit.systems.sr2.ranged.fields import BarrierRating
from gmkit.systems.sr2.ranged.grenade import EXAMPLE_TARGETS, Throwing, Toss, falls_short, waits
from gmkit.systems.sr2.ranged.modifiers import cover_field
from gmkit.systems.sr2.ranged.resolve import knock_down
from gmkit.systems.sr2.ranged.several import Dodgers
from gmkit.systems.sr2.resistance import MISS, Blow, Victim, Wound, key, titled
from gmkit.systems.sr2.throws import OpenDice, Successes, reaches
from gmkit.text import whole_number


class Blasted(Caught, Dodgers):
    name, metres, body, armor, dodge = Caught.name, Caught.metres, Caught.body, Caught.armor, Caught.dodge
    cover = cover_field().but(help="Its modifier, as seen from the blast")
    cover_barrier = BarrierRating("Barrier", of=TARGET, lasts="fight", help="The cover's rating")
    brittle = BarrierRating("Brittle barrier", of=TARGET, rare=True, help="The rating of glass or the like in between")
    dive = Decimal("Dives away", of=TARGET, high=100, rare=True, help="Metres")
    surprised = Flag(
        "Surprised",
        of=TARGET,
        source=sources.marked(character.SURPRISED),
        rare=True,
        help="By a grenade that goes off on impact: no dive",
    )


class Blasting(Fuse):
    targets = Group("In the blast", Blasted, of=TARGET, also=("target",), example=EXAMPLE_TARGETS)
    bounces = Number("Bounces", of=ROLL, high=6, rare=True)
    bounce_short = Decimal(
        "Failed bounce short by", of=ROLL, high=500, rare=True, help="Metres; by default they are evenly spaced"
    ).optional()
    dodge_modifier, dodge_disasters = Dodging.dodge_modifier.but(of=ROLL), Dodging.dodge_disasters


RULE = HouseRule(
    "renouf.grenade-blast",
    "The Blast test",
    summary="The throw's successes only cut scatter. For each person the GM rolls half the Power there against TN "
    "{blast-test:Blast test TN} to stage the damage up; a dodge cancels those successes, and beating them "
    "escapes the blast.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=[
        "Rebounds add Power first. Cover, seen from the blast, takes its share of its Barrier Rating off the Power.",
        "A bank shot needs a timed fuse. It is {blast-test:Each bounce} a bounce, and a miss scatters from the bounce"
        " that failed.",
        "A timed grenade can be thrown back or dived from. One set for impact allows a dive only by a surprise test.",
    ],
    rulings=(
        "A brittle barrier adds its whole rating in dice to the Blast test, and lowers only the Power to resist.",
        "It uses Renouf's dodge and order of staging, even with that rule off.",
        "The bounce that failed is the first whose +2 the best die did not reach.",
        "The fuse and the throw back are those of Fields of Fire, even with that option off.",
    ),
    aliases=("grenades", "bank shot", "shrapnel"),
    inputs={"sr2.grenade": Blasting},
    steps={"sr2.grenade": ["bounce", "blast", "dodge"]},
    example=Example(
        "sr2.grenade", {"dice": 4, "tn": 5, "targets": [{"name": "Guard", "metres": 2, "body": 4, "armor": 3}]}, "dice"
    ),
)
allow_fuses(RULE)


@RULE.adds_to(tn_modifiers)
def bank_shot(play: Play, test: Test, tn: Tally) -> None:
    if test.kind == "grenade" and (bounces := test.inputs.as_(Blasting).bounces):
        if test.inputs.given("timed") and not test.inputs.as_(Fuse).timed:
            play.refuse("Bank shots need a timed fuse: a grenade set for impact goes off at the first bounce.")
        row = play.table("blast-test").row("Each bounce")
        tn.add(f"Bounces ×{bounces}", bounces * row.number(), row)


@RULE.wraps(waits, "late")
def timed_for_a_bank_shot(inner: Callable[..., bool], play: Play, inputs: Throwing, landing: Landing) -> bool:
    """Where the fuse is not said, a bank shot's is timed. With no phase to count from, its blast is shown at once."""
    given = inputs.as_(Blasting)
    if not given.bounces or given.given("timed"):
        return inner(play, inputs, landing)
    play.note("A bank shot's fuse", "timed")
    return inner(play, inputs.but(timed=play.live and given.phase is not None), landing)


class BestFailed(OpenDice[int]):
    """The best of some dice that all missed their target number."""

    count_name = "best die"

    def roll(self, stream: Random) -> Faces:
        return roll_under(self, stream, self.tn)

    def read(self, faces: Faces) -> int:
        self.check_faces(faces)
        return self.from_count(max(faces, default=1), frozenset())

    def from_count(self, count: int, ticks: frozenset[str]) -> int:
        if not 0 <= count < self.tn:
            raise InputError(f"a throw that missed TN {self.tn} has no die of {count}")
        return max(1, count)

    def odds(self) -> Chance[int]:
        below = [0.0, *(((1 - reaches(face)) / (1 - reaches(self.tn))) ** self.count for face in range(2, self.tn + 1))]
        return Chance({face: p for face in range(1, self.tn) if (p := below[face] - below[face - 1]) > 0})

    def tell(self, reading: int) -> str:
        return f"best {reading}"


@RULE.replaces(falls_short)
def failed_bounce(play: Play, inputs: Throwing, toss: Toss, hits: int) -> Chance[float]:
    given = inputs.as_(Blasting)
    if hits or not given.bounces:
        return Chance.sure(0)
    each = play.table("blast-test").row("Each bounce").number()

    def short(best: int) -> float:
        failed = 1 + sum(best >= toss.tn - each * later for later in range(1, given.bounces))
        spaced = round((inputs.range or 0) * (given.bounces + 1 - failed) / (given.bounces + 1), 1)
        metres = spaced if given.bounce_short is None else given.bounce_short
        play.note(f"Best die {best}: bounce {failed} fails", f"{metres:g} m short")
        play.explain(f"bounce {failed} fails, {metres:g} m short")
        play.detail(failed_bounce=failed)
        return metres

    def best_die(faces: Faces | None) -> Chance[int]:
        if faces is not None and not inputs.reroll:
            return Chance.sure(max((face for face in faces if face < toss.tn), default=1))
        return play.throw("bounce", BestFailed(toss.dice, toss.tn), ACTOR, "the best die of the throw that missed")

    return play.throw("attack", Shown(toss.dice, toss.tn)).then(best_die).map(short)


@RULE.wraps(distance)
def after_diving(inner: Callable[..., float], play: Play, person: Caught, landing: Landing) -> float:
    given = person.as_(Blasted)
    if given.dive and given.surprised:
        play.refuse("The Blast test: someone surprised by a grenade set for impact cannot dive.")
    if given.dive:
        play.note("Dives away", f"{given.dive:g} m")
    return inner(play, person, landing) + given.dive


@RULE.replaces(blast)
def blast_test(
    play: Play, inputs: Inputs, person: Caught, damage: Damage, thrown: int, victim: Victim
) -> Chance[Wound]:
    given, table = person.as_(Blasted), play.table("blast-test")
    power = damage.power - _shielded(play, given)
    play.detail(**{key("power", victim): max(0, power)})
    if power <= 0:
        return Chance.sure(MISS)
    dice = play.tally(titled("Blast dice", victim.name))
    dice.start(f"Half of Power {power}, rounded up", ceil(power / 2))
    dice.add("Brittle barrier", given.brittle)
    rolled = play.throw(
        "blast" + victim.suffix, Successes(dice.total(), table.row("Blast test TN").number()), "", about=victim.who
    )
    blow = Blow(damage._replace(power=max(1, power - given.brittle)))
    dodger = person.as_(Dodging).dodger(given.dodge, victim)
    if rolled.only() is None:  # nobody is asked to dodge before the Blast test is rolled
        return Chance({})
    net = rolled.both(dodge(play, inputs, dodger), lambda hits, saved: max(-1, hits - saved))
    return knock_down(play, resist_undodged(play, blow, net, victim), victim, blow.damage.power)


def _percent(cell: str) -> int:
    share = whole_number(cell.removesuffix("%"))
    if share is None or not 0 <= share <= 100:
        raise InputError(f"'{cell}' is not a share such as 50%.")
    return share


def _shielded(play: Play, person: Blasted) -> int:
    grades = [row for row in play.table("blast-test").named_rows() if row.section and person.cover]
    reached = [row for row in grades if row.number(row.table.columns[0]) <= person.cover]
    if not reached:
        return 0
    row = max(reached, key=lambda grade: grade.read("", _percent))
    lost = row.read("", _percent) * person.cover_barrier // 100
    play.note(f"Cover: {row.text()} of Barrier Rating {person.cover_barrier or 'not given'}", -lost, row=row)
    return lost
