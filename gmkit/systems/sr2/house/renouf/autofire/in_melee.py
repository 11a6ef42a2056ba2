"""Full auto under Naughton's guns in melee. The opponent's successes take away the best dice, as a dodge's do."""

from collections.abc import Callable

from gmkit.dice import Chance, Faces
from gmkit.rules import Play
from gmkit.systems.sr2.house.naughton.guns_in_melee import Gunshot
from gmkit.systems.sr2.house.renouf.autofire.volley import TIED, Struck, best_left, known_successes, tiers
from gmkit.systems.sr2.melee.contest import READS_FACES
from gmkit.systems.sr2.melee.hits import Hit, Landed
from gmkit.systems.sr2.melee.moves import Move
from gmkit.systems.sr2.melee.sides import Side
from gmkit.systems.sr2.resistance import Blow, Victim, resist_staged
from gmkit.text import counted


def _full_auto(move: Move) -> Gunshot | None:
    shot = move.part(Gunshot)
    return shot if shot and shot.burst.mode == "fa" else None


def needs_faces(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move = inner(play, side)
    return move.tagged(READS_FACES) if _full_auto(move) else move


def round_by_round(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    shot, thrown = _full_auto(hit.move), hit.thrown
    if shot is None:
        return inner(play, hit)

    def land(struck: Struck) -> Chance[Landed]:
        rounds, dice = struck
        play.detail(rounds_hit=rounds)
        play.explain(f"{rounds} of {counted(shot.burst.rounds, 'round')} hit")
        move = hit.move.keeping(shot._replace(rounds_hit=0 if struck == TIED else rounds))
        return inner(play, hit._replace(move=move, net=dice))

    if thrown is None or not hit.net:
        return land(TIED)
    handful = thrown.handful
    tns = [max(handful.tn, thrown.steady + shot.burst.recoil(before)) for before in range(shot.burst.rounds)]
    play.detail(round_tns=tns)
    play.note("Each round's TN", ", ".join(map(str, tns)))

    def strike(faces: Faces | None) -> Chance[Struck]:
        known = known_successes(play, faces, hit.scored, tns[0], handful.karma.bought)
        return best_left(tiers(tns), known, Chance.sure(hit.scored - len(known)), Chance.sure(hit.scored - hit.net))

    return handful.standing_faces(play, needed=True).then(strike).then(land)


def staged_up_first(inner: Callable[..., Chance[int]], play: Play, hit: Hit, blow: Blow, victim: Victim) -> Chance[int]:
    shot = _full_auto(hit.move)
    if shot is None:
        return inner(play, hit, blow, victim)
    return resist_staged(play, blow._replace(base_power=shot.power), hit.net, victim)
