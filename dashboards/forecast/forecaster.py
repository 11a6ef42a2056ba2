"""Keeps every core at the forecasts that the page shows, without ever blocking the kernel."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from gmkit.campaign import records
from gmkit.campaign.forecast import lineup
from gmkit.campaign.forecast.gaps import Briefing
from gmkit.campaign.forecast.question import Question
from gmkit.campaign.forecast.tally import Tally
from gmkit.campaign.forecast.worker import Job
from gmkit.campaign.forecast.workers import Workers, batches
from gmkit.dashboards.session import Session

_REDRAW_SECONDS = 0.2
_IDLE_SECONDS = 120
"""The workers wait this long for another question before they end."""
_MOST_KEPT = 100
_HEAD_START = 4
"""The first forecast that is wanted gets so many fights for each one of any other."""


class Forecast:
    """One question, as far as it has been answered."""

    def __init__(self, question: Question, text: str, fights: int) -> None:
        self.text, self.fights = text, fights
        self.tally = Tally()
        self.briefing: Briefing | None = None
        self.logs: dict[int, list[str]] = {}
        self.problem = lineup.obstacle(question)
        size = len(lineup.cast_of(question.state, question.encounter))
        self.waiting = deque(Job(text, "tally", numbers) for numbers in batches(fights, size))
        self.sent = 0
        """How many fights have been given to a worker."""
        self._asked: set[Job] = set()

    @property
    def is_done(self) -> bool:
        return bool(self.problem) or self.tally.fights >= self.fights

    def ask(self, job: Job) -> None:
        """Once, and ahead of its fights."""
        if job not in self._asked:
            self._asked.add(job)
            self.waiting.appendleft(job)

    def take(self, job: Job, answer: Any) -> None:
        if job.task == "tally":
            self.tally.add(answer)
        elif job.task == "briefing":
            self.briefing = answer
        else:
            self.logs[job.numbers.start] = answer


class Forecaster:
    """One for each page. It keeps its answers, so that a forecast is played again only when its question changes."""

    def __init__(self) -> None:
        self.stopped = False
        self.on_news: list[Callable[[], None]] = []
        self._workers = Workers(background=True)
        self._kept: dict[tuple[str, int], Forecast] = {}
        self._wanted: Sequence[Forecast] = ()
        self._under_way = 0
        self._redraw: asyncio.TimerHandle | None = None
        self._idle: asyncio.TimerHandle | None = None

    def forecast(self, question: Question, fights: int) -> Forecast:
        key = (records.dump(question), fights)
        found = self._kept.pop(key) if key in self._kept else Forecast(question, *key)
        self._kept[key] = found  # the most recently wanted stand last
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return found

    def work_on(self, forecasts: Sequence[Forecast]) -> None:
        """In place of those that were wanted before."""
        self._wanted = forecasts
        self._send()

    def _send(self) -> None:
        while self._under_way < self._workers.cores and (forecast := self._most_pressing()):
            job = forecast.waiting.popleft()
            forecast.sent += len(job.numbers) if job.task == "tally" else 0
            self._under_way += 1
            if self._idle:
                self._idle.cancel()
            asyncio.wrap_future(self._workers.submit(job)).add_done_callback(partial(self._hear, forecast, job))

    def _most_pressing(self) -> Forecast | None:
        unfinished = [each for each in self._wanted if each.waiting and not each.problem]
        asking = [each for each in unfinished if each.waiting[0].task != "tally"]
        if asking or self.stopped:
            return next(iter(asking), None)

        def progress(each: Forecast) -> float:
            return each.sent / _HEAD_START - _HEAD_START if each is self._wanted[0] else each.sent

        return min(unfinished, key=progress, default=None)

    def _hear(self, forecast: Forecast, job: Job, answer: asyncio.Future[Any]) -> None:
        self._under_way -= 1
        if error := answer.exception():
            forecast.problem = str(error)
        else:
            forecast.take(job, answer.result())
        self._send()
        loop = asyncio.get_running_loop()
        if not self._under_way:
            self._idle = loop.call_later(_IDLE_SECONDS, self._workers.dismiss)
        if self._redraw is None:
            self._redraw = loop.call_later(_REDRAW_SECONDS, self._tell_news)

    def _tell_news(self) -> None:
        self._redraw = None
        for listener in self.on_news:
            listener()


_forecasters: WeakKeyDictionary[Session, Forecaster] = WeakKeyDictionary()


def forecaster_of(session: Session) -> Forecaster:
    if session not in _forecasters:
        _forecasters[session] = Forecaster()
    return _forecasters[session]
