"""A fighter's techniques against this opponent, ranked by exact odds."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gmkit.dice import Chance, ExactDice
from gmkit.errors import InputError, RuleError
from gmkit.rules import Grid, Play, Share
from gmkit.systems.sr2.house.naughton.techniques.arts import TECHNIQUES, read_technique
from gmkit.systems.sr2.house.naughton.techniques.choosing import known_styles
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import MartialArtist, Sparring, stance_of
from gmkit.systems.sr2.melee.contest import dice_of, target_number
from gmkit.systems.sr2.melee.exchange import Outcome, exchange
from gmkit.systems.sr2.melee.moves import Move, ready
from gmkit.systems.sr2.melee.sides import Side

_SHARE = Share("", lambda *_: None)


class Ranked(NamedTuple):
    move: Move
    dice: int
    tn: int
    wins: float
    dealt: float
    taken: float
    effect: float


def with_ranking(inner: Callable[..., Chance[Outcome]], play: Play, attacker: Side) -> Chance[Outcome]:
    whose = attacker.inputs.as_(Sparring).rank
    if play.live and whose != "off":
        side = attacker if whose == "attacker" else attacker.foe
        try:
            ranked = rank(Play(play.rules, ExactDice()), side)
        except (InputError, RuleError) as error:
            play.note("Techniques are not ranked", str(error))
        else:
            if ranked:
                play.show(_grid(side, ranked))
    return inner(play, attacker)


def rank(play: Play, side: Side) -> list[Ranked]:
    """Each technique that the rules allow now, in its best style: most boxes dealt over boxes taken first."""
    other = ready(play, side.foe)
    best: dict[str, Ranked] = {}
    for trial in _trials(play, side):
        try:
            move = ready(play, trial)
            if move.fighter.pool > move.skill.value and move.use in ("attack", "counter"):
                move = ready(play, trial.but(pool=move.skill.value))
            if stance_of(move).technique is None:
                continue
            found = _odds(play, move, other)
        except RuleError:
            continue
        best[move.name] = max(best.get(move.name, found), found, key=_worth)
    return sorted(best.values(), key=_worth, reverse=True)


def _worth(ranked: Ranked) -> tuple[float, float]:
    return ranked.dealt - ranked.taken, ranked.wins


def _trials(play: Play, side: Side) -> Iterator[Side]:
    styles, artist = known_styles(side), side.read(MartialArtist)
    # A style that is known only by being picked must stay picked.
    unrated = artist.style and all(row != artist.style for row, _ in artist.ratings or ())
    for row in play.table(TECHNIQUES).named_rows():
        technique = read_technique(row)
        usable = [s.row for s in styles if s.teaches(technique) and not (side.attacks and s.has("defense only"))]
        yield from (side.but(technique=row, style=style) for style in usable)
        if not usable:
            yield side.but(technique=row, style=artist.style if unrated else None)


def _odds(play: Play, move: Move, other: Move) -> Ranked:
    attacks = move.side.attacks
    odds = exchange(play, move, other) if attacks else exchange(play, other, move)
    winners = ("attacker" if attacks else "defender", "both")
    dealt, taken = odds.mean(lambda outcome: outcome.dealt), odds.mean(lambda outcome: outcome.taken)
    return Ranked(
        move,
        dice_of(play, move),
        target_number(play, move, other),
        odds.mean(lambda outcome: outcome.winner in winners),
        dealt if attacks else taken,
        taken if attacks else dealt,
        odds.mean(lambda outcome: outcome.winner in winners and bool(outcome.effect)),
    )


def _grid(side: Side, ranked: list[Ranked]) -> Grid:
    rows, picks = [], []
    for each in ranked:
        style, picked = stance_of(each.move).style, each.move.side.read(MartialArtist).style
        effect = _SHARE.shown(each.effect) if each.effect else ""
        figures = (str(each.dice), str(each.tn), _SHARE.shown(each.wins), f"{each.dealt:.1f}", f"{each.taken:.1f}")
        rows.append((each.move.name, style.row.label if style else "", *figures, effect))
        pick: dict[str, object] = {"technique": each.move.name, "style": picked.label if picked else None}
        if each.move.fighter.pool:
            pick["pool"] = each.move.fighter.pool
        picks.append({side.name(name): value for name, value in pick.items()})
    now = side.read(MartialArtist).technique
    return Grid(
        f"{side.title}'s techniques, by boxes dealt over boxes taken",
        ("Technique", "Style", "Dice", "TN", "Wins", "Deals", "Takes", "Effect"),
        tuple(rows),
        tuple(place for place, each in enumerate(ranked) if now and each.move.name == now.label),
        tuple(picks),
    )
