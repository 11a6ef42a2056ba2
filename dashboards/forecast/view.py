"""The Forecast view: how one fight is likely to go, with its settings."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypedDict

from gmkit.campaign.fight import npcs
from gmkit.campaign.forecast import gaps, lineup
from gmkit.campaign.forecast.question import SIDES, USUAL_METRES, Orders, Plan, Side, read_metres
from gmkit.campaign.forecast.worker import Job
from gmkit.dashboards.forecast import figures
from gmkit.dashboards.forecast.choices import Choices, rivals
from gmkit.dashboards.forecast.figures import Bar, MemberRow, Tile
from gmkit.dashboards.forecast.forecaster import Forecast
from gmkit.dashboards.forecast.outlook import Brief, Outlooks, show
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.text import whole_number

FIGHT_COUNTS = (100, 400, 2000, 10_000)


class FightRow(TypedDict):
    name: str
    verdict: str
    win: str


class OrdersData(TypedDict):
    fire: str
    breaks: str
    cover: str


class StandIn(TypedDict):
    name: str
    npc: str
    is_needed: bool


class Settings(TypedDict):
    metres: str
    usual_metres: str
    ambush: str
    has_begun: bool
    party: OrdersData
    opposition: OrdersData
    covers: list[str]
    has_morale: bool
    stand_ins: list[StandIn]
    npcs: list[str]
    fights: int
    fight_counts: list[int]
    seed: int


class Comparison(TypedDict):
    chosen: str
    choices: list[list[str]]
    rows: list[list[str]]
    problem: str


class ForecastData(TypedDict):
    fights: list[FightRow]
    chosen: str
    settings: Settings
    brief: Brief
    is_working: bool
    is_stopped: bool
    round_name: str
    tiles: list[Tile]
    bars: list[Bar]
    members: list[MemberRow]
    comparison: Comparison
    not_modelled: list[str]
    tactics: list[str]
    sample: int | None
    log: list[str]


class ForecastPanel(Panel[Session]):
    script = Path(__file__).with_name("forecast.js")

    def __init__(self, session: Session) -> None:
        self.outlooks = Outlooks(session, self.redraw)
        self.forecaster = self.outlooks.forecaster
        self._sample: int | None = None
        """The number of the fight whose log is open."""
        self._rival: tuple[object, Forecast] | None = None
        super().__init__(session, "gm-forecast")

    @property
    def choices(self) -> Choices:
        """Without an encounter that has been deleted. With no foes in the tracker, the first encounter is on show."""
        choices, game = Choices.of(self.session), self.session.campaign.state.game
        if choices.encounter in game.encounters:
            return choices
        has_foes = any(each.side == "foe" for each in game.fight.combatants)
        return replace(choices, encounter="" if has_foes else next(iter(game.encounters), ""))

    def draw(self) -> ForecastData:
        rules, choices, game = self.session.rules, self.choices, self.session.campaign.state.game
        has_foes = any(each.side == "foe" for each in game.fight.combatants)
        names = ["", *game.encounters] if has_foes or not game.encounters else list(game.encounters)
        outlooks = {name: self.outlooks.of(name) for name in names}
        forecast, variations = outlooks[choices.encounter]
        compared = [forecast, *self._rivals(forecast)]
        for each in compared:
            each.ask(Job(each.text, "briefing"))
        if self._sample is not None:
            forecast.ask(Job(forecast.text, "log", range(self._sample, self._sample + 1)))
        wanted = [*compared, *variations.values(), *(outlook.forecast for outlook in outlooks.values())]
        self.forecaster.work_on(wanted)
        round_name = rules.referee.round_name
        briefs = {name: outlook.brief(round_name, self.forecaster.stopped) for name, outlook in outlooks.items()}
        return {
            "fights": [{"name": name, "verdict": each["verdict"], "win": each["win"]} for name, each in briefs.items()],
            "chosen": choices.encounter,
            "settings": self._settings(choices),
            "brief": briefs[choices.encounter],
            "is_working": not all(each.is_done for each in wanted),
            "is_stopped": self.forecaster.stopped,
            "round_name": round_name,
            "tiles": figures.tiles(forecast),
            "bars": figures.bars(forecast),
            "members": figures.members(forecast),
            "comparison": {
                "chosen": choices.against if compared[1:] else "",
                "choices": [[key, label] for key, (label, _) in rivals(rules).items()],
                "rows": figures.compared(compared, round_name) if compared[1:] else [],
                "problem": compared[-1].problem if compared[1:] else "",
            },
            "not_modelled": forecast.briefing.not_modelled if forecast.briefing else [],
            "tactics": gaps.stated_tactics(rules, choices.plan(choices.encounter)),
            "sample": self._sample,
            "log": [] if self._sample is None else forecast.logs.get(self._sample, []),
        }

    def _rivals(self, forecast: Forecast) -> list[Forecast]:
        """The same fight under the other choice of house rules, if there is one."""
        choices = self.choices
        rival = rivals(self.session.rules).get(choices.against)
        if rival is None:
            return []
        if self._rival is None or self._rival[0] != (forecast, choices.against):
            question = choices.question(self.session, choices.encounter).under(rival[1])
            self._rival = ((forecast, choices.against), self.forecaster.forecast(question, choices.fights))
        return [self._rival[1]]

    def _settings(self, choices: Choices) -> Settings:
        state, rules, plan = self.session.campaign.state, self.session.rules, choices.plan(choices.encounter)
        stand_ins: list[StandIn] = [
            {"name": each.name, "npc": choices.stand_ins.get(each.name, ""), "is_needed": is_needed}
            for each in lineup.cast_of(state, choices.encounter)
            if (is_needed := lineup.lacks_figures(rules, each)) or each.player or each.name in choices.stand_ins
        ]
        party, opposition = (_orders_data(plan.orders(side)) for side in SIDES)
        return {
            "metres": "" if plan.metres is None else f"{plan.metres:g}",
            "usual_metres": f"{USUAL_METRES:g}" if choices.encounter else f"As set, or {USUAL_METRES:g}",
            "ambush": plan.ambush,
            "has_begun": not choices.encounter and state.game.fight.round > 0,
            "party": party,
            "opposition": opposition,
            "covers": rules.tactics.covers(),
            "has_morale": bool(rules.tactics.morale),
            "stand_ins": stand_ins,
            "npcs": npcs.npc_names(state),
            "fights": choices.fights,
            "fight_counts": list(FIGHT_COUNTS),
            "seed": choices.seed,
        }

    def _choose(self, choices: Choices) -> None:
        choices.save(self.session)
        self.forecaster.stopped = False

    def _change_plan(self, **changes: Any) -> None:
        choices = self.choices
        plan: Plan = replace(choices.plan(choices.encounter), **changes)
        self._choose(choices.with_plan(choices.encounter, plan))

    @command
    def show(self, encounter: str) -> None:
        show(self.session, encounter)

    @command
    def set_range(self, typed: str) -> None:
        self._change_plan(metres=read_metres(typed, self.session.rules))

    @command
    def set_ambush(self, side: Literal["", "party", "opposition"]) -> None:
        self._change_plan(ambush=side)

    @command
    def set_orders(self, side: Side, orders: Orders) -> None:
        self._change_plan(**{side: orders})

    @command
    def stand_in(self, name: str, npc: str) -> None:
        """With no name, for everyone who still needs one."""
        choices = self.choices
        names = [name]
        if not name:
            names = [each["name"] for each in self._settings(choices)["stand_ins"] if each["is_needed"]]
            names = [each for each in names if each not in choices.stand_ins]
        stand_ins = choices.stand_ins | dict.fromkeys(names, npc)
        self._choose(replace(choices, stand_ins={who: model for who, model in stand_ins.items() if model}))

    @command
    def compare(self, against: str) -> None:
        self._choose(replace(self.choices, against=against))

    @command
    def set_fights(self, fights: int) -> None:
        if fights in FIGHT_COUNTS:
            self._choose(replace(self.choices, fights=fights))

    @command
    def set_seed(self, typed: str) -> None:
        seed = whole_number(typed)
        if seed is None:
            raise InputError(f"The seed must be a whole number, not '{typed}'.")
        self._choose(replace(self.choices, seed=seed))

    @command
    def stop(self, stopped: bool) -> None:
        self.forecaster.stopped = stopped

    @command
    def read_sample(self, number: int | None) -> None:
        self._sample = number


def _orders_data(orders: Orders) -> OrdersData:
    return {"fire": orders.fire, "breaks": orders.breaks, "cover": orders.cover}


def build(session: Session) -> Any:
    return ForecastPanel(session)
