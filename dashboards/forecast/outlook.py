"""The forecasts of every encounter, as a panel holds them and shows them in brief."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypedDict

from gmkit.campaign.forecast import findings
from gmkit.dashboards.forecast.choices import Choices
from gmkit.dashboards.forecast.forecaster import Forecast, forecaster_of
from gmkit.dashboards.session import Session

VIEW = "forecast"
_LEAST_FOR_A_VERDICT = 10
"""With fewer fights the words would change from one moment to the next."""


class Variation(TypedDict):
    label: str
    win: str
    margin: str
    down: str
    doomed: str


class Brief(TypedDict):
    verdict: str
    summary: str
    win: str
    problem: str
    played: int
    is_stopped: bool
    variations: list[Variation]


class Outlook(NamedTuple):
    """One fight's forecast, with one more and one fewer of each foe."""

    forecast: Forecast
    variations: dict[str, Forecast]

    def brief(self, round_name: str, is_stopped: bool) -> Brief:
        tally, problem = self.forecast.tally, self.forecast.problem
        has_figures = tally.fights > 0 and not problem
        is_settled = has_figures and (tally.fights >= _LEAST_FOR_A_VERDICT or self.forecast.is_done)
        return {
            "verdict": findings.verdict(tally) if is_settled else "",
            "summary": findings.summary(tally, round_name) if has_figures else "",
            "win": chance(self.forecast, tally.results["win"]),
            "problem": problem,
            "played": tally.fights,
            "is_stopped": is_stopped and not self.forecast.is_done,
            "variations": [variation(label, each) for label, each in self.variations.items() if not problem],
        }


class Outlooks:
    """Asks anew only when the campaign or the GM's choices have changed, and not for each piece of news."""

    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self.session, self.forecaster = session, forecaster_of(session)
        self._view, self._redraw = session.view, redraw
        self._as_of: object = None
        self._outlooks: dict[str, Outlook] = {}
        self.forecaster.on_news.append(self._hear_news)

    def of(self, encounter: str) -> Outlook:
        session, choices = self.session, Choices.of(self.session)
        now = (session.campaign.path, session.campaign.version, choices)
        if now != self._as_of:
            self._as_of, self._outlooks = now, {}
        if encounter not in self._outlooks:
            question = choices.question(session, encounter)
            variations = {
                findings.variation_label(kind, more): replace(question, varied=kind, more=more)
                for kind, more in findings.variations(question)
            }
            self._outlooks[encounter] = Outlook(
                self.forecaster.forecast(question, choices.fights),
                {label: self.forecaster.forecast(each, choices.fights) for label, each in variations.items()},
            )
        return self._outlooks[encounter]

    def briefs(self, encounters: list[str]) -> dict[str, Brief]:
        """It sets the workers going on all of them."""
        outlooks = {name: self.of(name) for name in encounters}
        variations = [each for outlook in outlooks.values() for each in outlook.variations.values()]
        self.forecaster.work_on([*(outlook.forecast for outlook in outlooks.values()), *variations])
        round_name = self.session.rules.referee.round_name
        return {name: outlook.brief(round_name, self.forecaster.stopped) for name, outlook in outlooks.items()}

    def _hear_news(self) -> None:
        if self.session.view == self._view:
            with self.session.reporting():
                self._redraw()


def show(session: Session, encounter: str) -> None:
    """Open the Forecast view on an encounter, or with no name on the fight in the tracker."""
    replace(Choices.of(session), encounter=encounter).save(session)
    forecaster_of(session).stopped = False
    session.open_view(VIEW)


def chance(forecast: Forecast, count: int) -> str:
    """Empty until a fight has been played."""
    return findings.percent(forecast.tally.share(count)) if forecast.tally.fights else ""


def margin(forecast: Forecast, count: int) -> str:
    return f"±{100 * forecast.tally.margin(count):.0f}"


def variation(label: str, forecast: Forecast) -> Variation:
    tally = forecast.tally
    if tally.fights < _LEAST_FOR_A_VERDICT:
        return {"label": label, "win": "", "margin": "", "down": "", "doomed": ""}
    return {
        "label": label,
        "win": chance(forecast, tally.results["win"]),
        "margin": margin(forecast, tally.results["win"]),
        "down": chance(forecast, tally.any_of["party", "down"]),
        "doomed": chance(forecast, tally.any_of["party", "doomed"]),
    }
