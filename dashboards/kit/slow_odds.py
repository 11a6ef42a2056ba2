"""Odds that may be too slow to work out while the page is being drawn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from time import perf_counter, sleep
from typing import Generic, TypeVar

from gmkit.dashboards.kit.host import Host
from gmkit.dice.stopping import StoppedError, after_seconds, stopping_when

T = TypeVar("T")

QUICK_SECONDS = 0.03
"""The longest that odds may hold up the drawing."""
_TURN_SECONDS = 0.001
_PAUSE_SECONDS = 0.002


class SlowOdds(Generic[T]):
    """The answer to one question at a time: at once if it is quick, and else from a thread, with a redraw."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._question: object = None
        self._answer: Future[T] = Future()
        self._answer.cancel()

    def answer(self, question: object, work: Callable[[], T]) -> T | None:
        """What `work` gives, or None while it is being worked out. Equal questions must have equal answers.

        Ask at every redraw: work that a redraw no longer asks for is stopped. It must leave the campaign and the
        widgets alone. With no event loop to bring a late answer, this waits for it.
        """
        if self._answer.cancelled() or question != self._question:
            self._answer.cancel()
            self._answer, self._question = self._start(work), question
        if self._answer.done():
            return self._answer.result()
        self._host.wait_for(self._answer)
        return None

    def _start(self, work: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        loop = _running_loop()
        try:
            with stopping_when(after_seconds(QUICK_SECONDS) if loop else lambda: False):
                answer.set_result(work())
        except StoppedError:
            Thread(target=self._work_out, args=(work, answer, loop), name="odds", daemon=True).start()
        return answer

    def _work_out(self, work: Callable[[], T], answer: Future[T], loop: asyncio.AbstractEventLoop) -> None:
        turn_ends = 0.0

        def is_dropped() -> bool:
            # Python runs one thread at a time, so the page gets a turn often, and all of the time during a command.
            nonlocal turn_ends
            if perf_counter() > turn_ends:
                sleep(0)
                while self._host.is_busy and not answer.cancelled():
                    sleep(_PAUSE_SECONDS)
                turn_ends = perf_counter() + _TURN_SECONDS
            return answer.cancelled()

        worked: Future[T] = Future()
        try:
            with stopping_when(is_dropped):
                worked.set_result(work())
        except StoppedError:
            return
        except Exception as error:  # the redraw reports it, as it does for quick odds
            worked.set_exception(error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._deliver, worked, answer)

    def _deliver(self, worked: Future[T], answer: Future[T]) -> None:
        if answer.cancelled():
            return
        with self._host.command():
            if error := worked.exception():
                answer.set_exception(error)
            else:
                answer.set_result(worked.result())


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
