"""One forecast in full, as the Forecast view draws it."""

from collections import Counter
from typing import TypedDict

from gmkit.campaign.forecast import findings
from gmkit.dashboards.forecast.forecaster import Forecast
from gmkit.dashboards.forecast.outlook import chance, margin

_SHOWN_SINGLY = 0.95
"""The share of the fights whose lengths each have a bar."""


class Tile(TypedDict):
    label: str
    chance: str
    margin: str


class Bar(TypedDict):
    """The shares of all fights that ended in one round."""

    rounds: int
    is_tail: bool
    """It holds the longer fights too."""
    win: float
    loss: float
    undecided: float


class MemberRow(TypedDict):
    name: str
    side: str
    attack: str
    down: str
    dying: str
    dead: str
    fled: str
    damage: float


def tiles(forecast: Forecast) -> list[Tile]:
    tally = forecast.tally
    counts = {
        "The party wins": tally.results["win"],
        "One of them goes down": tally.any_of["party", "down"],
        "One is dead or dying": tally.any_of["party", "doomed"],
        "One dies in the fight": tally.any_of["party", "dead"],
    }
    return [
        {"label": label, "chance": chance(forecast, count), "margin": margin(forecast, count)}
        for label, count in counts.items()
    ]


def bars(forecast: Forecast) -> list[Bar]:
    """The few longest fights share the last bar, so that they do not squeeze the rest."""
    tally = forecast.tally
    lengths = sorted(rounds for rounds, _ in tally.rounds.elements())
    if not lengths:
        return []
    last = min(lengths[-1], lengths[int(len(lengths) * _SHOWN_SINGLY)] + 1)
    counts = Counter((min(rounds, last), result) for rounds, result in tally.rounds.elements())
    return [
        {
            "rounds": rounds,
            "is_tail": rounds == last < lengths[-1],
            "win": tally.share(counts[rounds, "win"]),
            "loss": tally.share(counts[rounds, "loss"]),
            "undecided": tally.share(counts[rounds, "undecided"]),
        }
        for rounds in range(1, last + 1)
    ]


def members(forecast: Forecast) -> list[MemberRow]:
    tally = forecast.tally
    return [
        {
            "name": each.name,
            "side": each.side,
            "attack": each.attack,
            "down": chance(forecast, tally.fates[each.id, "down"]),
            "dying": chance(forecast, tally.fates[each.id, "dying"]),
            "dead": chance(forecast, tally.fates[each.id, "dead"]),
            "fled": chance(forecast, tally.fates[each.id, "fled"]),
            "damage": tally.share(tally.damage[each.id]),
        }
        for each in (forecast.briefing.members if forecast.briefing else ())
    ]


def compared(forecasts: list[Forecast], round_name: str) -> list[list[str]]:
    """A row for each figure, with a column for each choice of house rules."""
    labels = ("The party wins", f"{round_name}s, on average", "Party dead or dying", "Foes dead or dying")
    return [list(row) for row in zip(labels, *map(_column, forecasts), strict=True)]


def _column(forecast: Forecast) -> list[str]:
    tally, briefing = forecast.tally, forecast.briefing
    if not tally.fights or not briefing:
        return [""] * 4
    deaths = [f"{findings.mean_fates(tally, briefing, side, 'doomed'):.2f}" for side in ("party", "opposition")]
    wins = tally.results["win"]
    return [f"{chance(forecast, wins)} {margin(forecast, wins)}", f"{tally.mean_rounds:.1f}", *deaths]
