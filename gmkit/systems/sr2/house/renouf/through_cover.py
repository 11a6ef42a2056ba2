"""A shot that cover alone spoils goes through the cover."""

from collections.abc import Callable
from random import Random

from gmkit.dice import Chance, Faces, binomial
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Example, HouseRule, Inputs, Play
from gmkit.systems.sr2.faces import roll_under
from gmkit.systems.sr2.ranged.fields import BarrierRating
from gmkit.systems.sr2.ranged.inputs import SHOTS
from gmkit.systems.sr2.ranged.resolve import handful, land
from gmkit.systems.sr2.ranged.shot import Shot, through
from gmkit.systems.sr2.resistance import MISS, Wound, key
from gmkit.systems.sr2.throws import DISASTER, LEAST_TN, Risked, Successes, reaches, successes_text


class Covered(Inputs):
    cover_barrier = BarrierRating(
        "Cover's Barrier Rating", of=TARGET, lasts="fight", rare=True, section="Target"
    ).optional()


RULE = HouseRule(
    "renouf.through-cover",
    "Shooting through cover",
    summary="With no success against a target in cover, count the dice again without the cover. "
    "Those successes hit through it, and its Barrier Rating protects the target.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=(
        "A Barrier Rating above the Power keeps the target safe.",
        "In blind fire even a hit goes through the cover, and anything else is a miss.",
    ),
    rulings=[
        "As for any barrier, the rating adds to armour and is compared with one round's Power.",
    ],
    aliases=("penetrate", "soft cover"),
    inputs={"sr2.ranged": Covered},
    steps={name: ["through"] for name in SHOTS},
    example=Example(
        "sr2.ranged",
        {"dice": 6, "tn": 4, "damage": "9M", "body": 4, "armor": 2, "cover": 4, "cover_barrier": 3},
        "cover_barrier",
    ),
    hints=[
        "Until the cover's Barrier Rating is given, the miss stands. Type the failed dice too.",
    ],
)


class Recount(Successes):
    """The successes against a lower target number, of a throw that had none after `rerolls`."""

    def __init__(self, failed: Risked, tn: int, rerolls: int = 0) -> None:
        super().__init__(failed.count, tn)
        self.failed, self.rerolls = failed, rerolls

    def roll(self, stream: Random) -> Faces:
        return roll_under(self, stream, self.failed.tn)

    def read(self, faces: Faces) -> int:
        if any(face >= self.failed.tn for face in faces):
            raise InputError(f"the attack had no die of {self.failed.tn} or more")
        return super().read(faces)

    def odds(self) -> Chance[int]:
        # The first throw may have been a disaster, which is not counted again.
        lower = dict(Risked(self.count, self.tn, self.failed.ones).odds().items())
        first = dict(self.failed.odds().items())
        miss = 1 - reaches(self.failed.tn)
        share = (reaches(self.tn) - reaches(self.failed.tn)) / reaches(self.tn)
        weights = {roll.successes: p * share**roll.successes for roll, p in lower.items() if not roll.disaster}
        if self.rerolls:
            again = sum(weights.values()) * miss ** (self.count * self.rerolls)
            last = binomial(self.count, share * reaches(self.tn) / miss)
            weights = {count: again * p for count, p in last.items()}
        weights[0] = weights.get(0, 0) + first.get(DISASTER, 0)
        total = sum(weights.values())
        return Chance({count: p / total for count, p in weights.items() if p})


@RULE.wraps(land)
def count_again(inner: Callable[..., Chance[Wound]], play: Play, shot: Shot, attack: Chance[int]) -> Chance[Wound]:
    sighted, rating = shot.sighted, shot.inputs.as_(Covered).cover_barrier
    if sighted.blind:
        return _blind_hit(inner, play, shot, attack, rating)
    missed = dict(attack.items()).get(0) if sighted.cover > 0 else None
    if not missed or (rating is None and not play.live):
        return inner(play, shot, attack)
    lower = max(LEAST_TN, sighted.tn - sighted.cover)
    if rating is None:
        if count := sum(face >= lower for face in handful(shot).standing_faces(play).only() or ()):
            play.explain(f"{successes_text(count)} would go through the cover: give its Barrier Rating")
        return inner(play, shot, attack)
    bare = sighted._replace(tn=lower, steady=sighted.steady - sighted.cover, cover=0)
    behind = through(play, shot._replace(sighted=bare, ceiling=sighted.tn), rating)

    def resolve(scored: bool) -> Chance[Wound]:
        if scored:
            return inner(play, shot, Chance({hits: p / (1 - missed) for hits, p in attack.items() if hits}))
        if behind.stopped:
            play.explain(behind.stopped)
            return Chance.sure(MISS)
        return inner(play, behind, handful(shot).standing_faces(play).then(lambda faces: _recount(play, behind, faces)))

    return attack.map(bool).then(resolve)


def _blind_hit(
    inner: Callable[..., Chance[Wound]], play: Play, shot: Shot, attack: Chance[int], rating: int | None
) -> Chance[Wound]:
    """In blind fire even a hit goes through the cover. A barrier that is fired through has been counted already."""
    if not rating or shot.inputs.barrier:
        return inner(play, shot, attack)
    behind = through(play, shot, rating)
    if behind.stopped:
        play.explain(behind.stopped)
        return attack.map(lambda _: MISS)
    return inner(play, behind, attack)


def _recount(play: Play, shot: Shot, faces: Faces | None) -> Chance[int]:
    tn = shot.sighted.tn

    def tell(count: int) -> int:
        play.note(f"Without the cover, TN {tn}", successes_text(count))
        if count:
            play.detail(**{key("through_cover", shot.victim): count})
            play.explain(f"{successes_text(count)} through the cover")
        return count

    if faces is not None:
        return Chance.sure(sum(face >= tn for face in faces)).map(tell)
    failed = Risked(shot.dice, shot.ceiling or tn, handful(shot).first_throw(play).ones)
    say = f"count the same dice against TN {tn}"
    return play.throw(
        "through" + shot.victim.suffix, Recount(failed, tn, shot.inputs.reroll), ACTOR, say, shot.victim.who
    ).map(tell)
