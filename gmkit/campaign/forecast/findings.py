"""A tally in a GM's words, and as the JSON of `gmkit forecast`."""

from typing import Any

from gmkit.campaign.forecast.gaps import Briefing
from gmkit.campaign.forecast.lineup import cast_of
from gmkit.campaign.forecast.question import SIDES, Question, kind_of
from gmkit.campaign.forecast.tally import Tally
from gmkit.text import counted

FATES = ("down", "dying", "dead", "fled")
_MOSTLY = 0.5
_VERDICTS = ((0.35, "Too much for the party"), (0.65, "A toss-up"), (0.9, "Dangerous"))
"""Each holds while the party's chance to win is below its figure."""
_COSTLY_DEATHS, _COSTLY_DOWN = 0.1, 0.25


def percent(share: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def verdict(tally: Tally) -> str:
    if tally.share(tally.results["undecided"]) > _MOSTLY:
        return "Undecided"
    win = tally.share(tally.results["win"])
    for below, words in _VERDICTS:
        if win < below:
            return words
    doomed = tally.share(tally.any_of["party", "doomed"])
    if doomed > _MOSTLY:
        return "A win that is likely to cost a life"
    if doomed >= _COSTLY_DEATHS:
        return "A win that may cost a life"
    if tally.share(tally.any_of["party", "down"]) >= _COSTLY_DOWN:
        return "A win that hurts"
    return "Easy"


def summary(tally: Tally, round_name: str) -> str:
    def chance(count: int) -> str:
        return percent(tally.share(count))

    wins, undecided = tally.results["win"], tally.results["undecided"]
    length = counted(round(tally.mean_rounds), round_name.lower())
    told = f"The party wins {chance(wins)} (±{100 * tally.margin(wins):.0f}) of fights, which last about {length}."
    if undecided:
        told += f" {chance(undecided)} are undecided."
    down, doomed = tally.any_of["party", "down"], tally.any_of["party", "doomed"]
    if not down:
        return f"{told} None of the party goes down."
    deaths = f"and someone is dead or dying in {chance(doomed)}" if doomed else "but nobody dies"
    return f"{told} Someone in the party goes down in {chance(down)}, {deaths}."


def variations(question: Question) -> list[tuple[str, int]]:
    """Each kind of foe that is still up, with one more and one fewer. The last foe of all cannot be taken away."""
    tactics = question.state.ruleset().tactics
    cast = cast_of(question.state, question.encounter)
    foes = [each for each in cast if each.side == "foe" and not tactics.is_down(each)]
    changes = (-1, 1) if foes[1:] else (1,)
    return [(kind, more) for kind in dict.fromkeys(map(kind_of, foes)) for more in changes]


def variation_label(kind: str, more: int) -> str:
    return f"One {'more' if more > 0 else 'fewer'} {kind}"


def mean_fates(tally: Tally, briefing: Briefing, side: str, fate: str) -> float:
    """How many of a side meet that fate in one fight."""
    return tally.share(sum(tally.fates[each.id, fate] for each in briefing.members if each.side == side))


def figures(tally: Tally) -> dict[str, Any]:
    """Every chance is a share of the fights."""
    lengths = sorted({rounds for rounds, _ in tally.rounds})
    by_length = {n: sum(count for (rounds, _), count in tally.rounds.items() if rounds == n) for n in lengths}
    return {
        "fights": tally.fights,
        **{result: tally.share(tally.results[result]) for result in ("win", "loss", "undecided")},
        "margin": tally.margin(tally.results["win"]),
        "verdict": verdict(tally),
        "mean_rounds": tally.mean_rounds,
        "rounds": {str(rounds): tally.share(count) for rounds, count in by_length.items()},
        **{side: _anyone(tally, side) for side in SIDES},
    }


def document(tally: Tally, briefing: Briefing) -> dict[str, Any]:
    combatants = [
        {"name": each.name, "side": each.side, "attack": each.attack, "damage": tally.share(tally.damage[each.id])}
        | {fate: tally.share(tally.fates[each.id, fate]) for fate in FATES}
        for each in briefing.members
    ]
    return figures(tally) | {"combatants": combatants, "not_modelled": briefing.not_modelled}


def _anyone(tally: Tally, side: str) -> dict[str, float]:
    chances = {f"anyone_{fate}": tally.share(tally.any_of[side, fate]) for fate in FATES}
    return chances | {"anyone_dead_or_dying": tally.share(tally.any_of[side, "doomed"])}
