"""Renouf's autofire at one target: each round's target number, and how many hit."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from gmkit.dice import Chance, Faces, by_case, difference
from gmkit.dice.pools import thinned
from gmkit.rules import Grid, Play
from gmkit.systems.sr2.damage import stage_up
from gmkit.systems.sr2.house.renouf.dodge import ShotDodge
from gmkit.systems.sr2.house.renouf.dodge.roll import dodge
from gmkit.systems.sr2.ranged.firing import TRACER_EVERY, with_rounds
from gmkit.systems.sr2.ranged.resolve import aftermath, handful
from gmkit.systems.sr2.ranged.shot import Shot
from gmkit.systems.sr2.resistance import MISS, Blow, Wound, key, resist_any_net
from gmkit.systems.sr2.throws import reaches, successes_text
from gmkit.systems.sr2.unknown import lacks
from gmkit.text import counted

Struck = tuple[int, int]
"""The rounds that hit, and the dice that would hit with that many."""
NONE: Struck = (0, 0)
TIED: Struck = (1, 0)
"""The dodge took away exactly all the successes: one round hits, for the plain damage code."""


class Tier(NamedTuple):
    """The faces from `low` to below `high`, all of which hit with `rounds`."""

    rounds: int
    low: int
    high: float
    reached: float
    """The chance that a success is `low` or more."""
    passed: float
    """The chance that such a die is `high` or more."""


def round_numbers(shot: Shot) -> list[int]:
    """The target number of each round aimed at this target. None is easier than the round before it."""
    burst, sighted = shot.burst, shot.sighted
    numbers = range(burst.earlier + 2, burst.earlier + burst.rounds + 1)
    later = (sighted.steady + burst.recoil(n - 1) - sighted.traced * (n // TRACER_EVERY) for n in numbers)
    return list(accumulate(later, max, initial=sighted.tn))


def tiers(tns: Sequence[int], ceiling: int | None = None) -> list[Tier]:
    """With a `ceiling`, every die is known to be below it."""
    rounds = {tn: count for count, tn in enumerate(tns, 1) if ceiling is None or tn < ceiling}
    beyond = reaches(ceiling) if ceiling else 0
    shares = [reaches(tn) - beyond for tn in rounds]
    highs = [*list(rounds)[1:], float("inf")]
    return [
        Tier(count, low, high, share / shares[0], above / share)
        for (low, count), high, share, above in zip(rounds.items(), highs, shares, [*shares[1:], 0], strict=False)
        if share > 0
    ]


def best_left(ladder: Sequence[Tier], known: Faces, unknown: Chance[int], dodged: Chance[int]) -> Chance[Struck]:
    """Take the `dodged` highest from the successes, which are the `known` faces and `unknown` more."""
    odds: dict[Struck, float] = {}
    for more, p in difference(unknown, dodged).items():
        left = len(known) + more
        if left <= 0:
            struck = NONE if left else TIED
            odds[struck] = odds.get(struck, 0.0) + p
    successes, dodges = dict(unknown.items()), dict(dodged.items())
    for tier in ladder if dodges else ():
        for dice, p in enumerate(_best_in(tier, known, successes, dodges)):
            if dice and p:
                odds[tier.rounds, dice] = p
    return Chance(odds)


def _best_in(tier: Tier, known: Faces, unknown: Mapping[int, float], dodged: Mapping[int, float]) -> list[float]:
    """The chance of each number of dice left in this tier, where the dodge clears all those above it."""
    above = len([face for face in known if face >= tier.high])
    own = len([face for face in known if face >= tier.low]) - above
    spares = [dodged.get(saved, 0.0) for saved in range(above, max(dodged) + 1)]
    reaching = thinned(unknown, tier.reached)
    left = [0.0] * (own + len(reaching))
    passes, stays = tier.passed, 1 - tier.passed
    # `cleared[spare]` is the chance that at most `spare` of the unknown dice that reach this tier also pass it.
    cleared = [1.0] * len(spares)
    for dice, p in enumerate(reaching, own):
        one_fewer = 0.0
        for spare, chance in enumerate(cleared):
            if dice > spare:
                left[dice - spare] += p * spares[spare] * chance
            cleared[spare] = stays * chance + passes * one_fewer  # ready for one die more
            one_fewer = chance
    return left


def known_successes(play: Play, faces: Faces | None, hits: int, first_tn: int, bought: int) -> Faces:
    """The faces of the successes, as far as they are known. One with no face of its own hits with the first round."""
    known = tuple(face for face in faces or () if face >= first_tn)
    faceless = hits if play.live else bought
    return known + (first_tn,) * min(faceless, hits - len(known))


def blow_of(play: Play, shot: Shot, struck: Struck) -> Blow:
    if struck == TIED:
        return shot.blow
    return shot.blow._replace(damage=with_rounds(play, shot.blow.damage, shot.burst, struck[0]))


def land_volley(play: Play, shot: Shot, attack: Chance[int]) -> Chance[Wound]:
    tns = round_numbers(shot)
    ladder, given = tiers(tns, shot.ceiling), shot.inputs.as_(ShotDodge)
    dodger = given.dodger(shot.inputs.dodge, shot.victim)
    victim = shot.victim._replace(pool=given.body_pool)
    play.detail(**{key("round_tns", victim): tns})
    bought = 0 if shot.ceiling else shot.inputs.buy

    def sorted_out(hits: int, faces: Faces | None) -> tuple[Faces | None, int]:
        """The successes whose faces are known, and how many more there are."""
        known = known_successes(play, faces, hits, tns[0], bought)
        return (known, hits - len(known)) if hits else (None, 0)

    def dodged(known: Faces | None, unknown: Chance[int]) -> Chance[Struck]:
        if known is None:
            return Chance.sure(NONE)
        if play.live:
            play.show(_dodges(play.exact(), shot, ladder, known))
        return best_left(ladder, known, unknown, dodge(play, shot.inputs, dodger))

    def hit(case: tuple[int, bool], dice: Chance[int]) -> Chance[Wound]:
        rounds = case[0]
        if not rounds:
            return Chance.sure(MISS)
        struck = rounds, dice.only() or 0
        if play.live:
            _tell(play, shot, struck)
        blow = blow_of(play, shot, struck)
        wound = resist_any_net(play, blow, dice, victim).map(lambda boxes: Wound(True, boxes))
        return aftermath(play, shot, wound, blow.damage.power, rounds)

    thrown = (
        handful(shot).standing_faces(play, needed=True).then(lambda faces: attack.map(lambda n: sorted_out(n, faces)))
    )
    struck = by_case(thrown, dodged)
    if play.live and (seen := struck.only()) is not None:
        play.detail(**{key("rounds_hit", victim): seen[0], key("strays", victim): len(tns) - seen[0]})
    return by_case(struck.map(lambda each: ((each[0], each == TIED), each[1])), hit)


def _tell(play: Play, shot: Shot, struck: Struck) -> None:
    rounds, dice = struck
    if struck == TIED:
        play.note("The dodge ties: one round, at the plain code", str(shot.blow.damage))
    else:
        play.note(f"The best die left hits with {counted(rounds, 'round')}", successes_text(dice))
    told = f"{rounds} of {counted(shot.burst.rounds, 'round')} hit"
    play.explain(told)
    play.tell(shot.victim.who, told)


def _dodges(quiet: Play, shot: Shot, ladder: Sequence[Tier], known: Faces) -> Grid:
    """What each number of dodge successes would leave."""
    rows = []
    for count in range(len(known) + 2):
        struck = best_left(ladder, known, Chance.sure(0), Chance.sure(count)).only() or NONE
        code = "miss"
        if struck != NONE:
            damage = blow_of(quiet, shot, struck).damage
            body = damage.power if lacks(shot.victim.body) else shot.victim.body  # leaves out what Body decides
            code = stage_up(quiet, damage, struck[1] // shot.blow.per_level, body).code
        rows.append((str(count), str(struck[0]), code))
    name = shot.victim.name
    return Grid(
        f"If {name} dodges" if name else "What a dodge does", ("Successes", "Rounds hit", "To resist"), tuple(rows)
    )


def rounds_hit(play: Play, shot: Shot) -> int | None:
    """As the run has recorded it; None while the dice are awaited."""
    details = play.record.details
    hit = details.get(key("rounds_hit", shot.victim))
    return hit if isinstance(hit, int) and (shot.stopped or key("strays", shot.victim) in details) else None


def rounds_grid(play: Play, aimed: Sequence[tuple[str, Shot]]) -> Grid:
    """A column for each round of the burst, and a row for each shot, which comes with its target's name."""
    first, last = aimed[0][1].burst, aimed[-1][1].burst
    numbers = range(first.earlier - first.walked + 1, last.earlier + last.rounds + 1)
    rows = []
    for name, shot in aimed:
        start, hit = shot.burst.earlier + 1, rounds_hit(play, shot) or 0
        tns = play.record.details.get(key("round_tns", shot.victim))
        cells = dict.fromkeys(range(start - shot.burst.walked, start), "→")
        for at, tn in enumerate(tns if isinstance(tns, list) else round_numbers(shot)):
            cells[start + at] = f"✓{tn}" if at < hit else str(tn)
        rows.append((name, *(cells.get(number, "") for number in numbers)))
    return Grid("Each round's TN (✓ hits, → walks)", ("Round", *map(str, numbers)), tuple(rows))
