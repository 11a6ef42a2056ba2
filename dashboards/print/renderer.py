"""Keeps one rendering under way, for the newest job, without ever blocking the kernel."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from gmkit.dashboards.print.worker import Failed, Job, News, Preview, Rendered
from gmkit.printing.plan import Plan

_SETTLE_SECONDS = 0.15
"""A run of clicks starts one process, not one each."""
_COMMAND = (sys.executable, "-P", "-c", "from gmkit.dashboards.print.worker import main; main()")


class Renderer:
    """`heard` runs in the event loop after each piece of news."""

    def __init__(self, heard: Callable[[News], None]) -> None:
        self._heard = heard
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.job: Job | None = None
        self.number = 0
        """Rises with each job."""
        self.plan: Plan | None = None
        self.rendered: Rendered | None = None
        self.problem = ""
        self.is_empty = False
        self.previews = 0

    def want(self, job: Job) -> None:
        if job == self.job:
            return
        if self._timer:
            self._timer.cancel()
        if self._process:
            self._process.kill()
        self.job, self.number = job, self.number + 1
        self.plan = self.rendered = self._process = None
        self.problem, self.is_empty, self.previews = "", False, 0
        self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._start)

    def progress(self) -> tuple[str, float]:
        """What is being done, and how far along it is; "" when nothing is."""
        if self.problem or self.is_empty or (self.rendered and self.previews >= self.rendered.previews):
            return "", 1.0
        if self.rendered:
            return "Drawing the preview…", 0.8 + 0.2 * self.previews / self.rendered.previews
        return ("Typesetting…", 0.4) if self.plan else ("Measuring and packing…", 0.1)

    def _start(self) -> None:
        self._process = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        arguments = (self._process, pickle.dumps(self.job), self.number, asyncio.get_running_loop())
        Thread(target=self._listen, args=arguments, daemon=True).start()

    def _listen(
        self, process: "subprocess.Popen[bytes]", job: bytes, number: int, loop: asyncio.AbstractEventLoop
    ) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            process.stdin.write(job)
            process.stdin.close()
            while True:
                loop.call_soon_threadsafe(self._take, number, pickle.load(process.stdout))
        if process.wait():
            failed = Failed("Rendering stopped, through a fault in gmkit. The terminal has the details.")
            loop.call_soon_threadsafe(self._take, number, failed)

    def _take(self, number: int, news: News) -> None:
        if number != self.number:
            return
        if isinstance(news, Plan):
            self.plan = news
        elif isinstance(news, Rendered):
            self.rendered = news
        elif isinstance(news, Preview):
            self.previews += 1
        else:
            self.problem, self.is_empty = news.message, not news.message
        self._heard(news)
