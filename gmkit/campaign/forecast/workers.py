"""A forecast's jobs on every core.

Each worker is a fresh Python that is spoken to through pipes. So it starts the same way on every system, and never
imports the program that started it, as `multiprocessing` would.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Self

from gmkit.campaign.forecast.worker import Job
from gmkit.errors import GmkitError

_COMMAND = (sys.executable, "-P", "-c", "from gmkit.campaign.forecast.worker import main; main()")
_COMBATANTS_A_JOB = 40
"""A job has so many fights that their combatants come to about this. That makes it a fraction of a second."""


def every_core() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def batches(fights: int, combatants: int) -> Iterator[range]:
    """The first are small, so that there are figures to show at once."""
    largest, first = max(1, _COMBATANTS_A_JOB // max(1, combatants)), 0
    while first < fights:
        end = min(fights, first + min(largest, first + 1))
        yield range(first, end)
        first = end


class Workers:
    """Processes start as they are needed. In the `background` they give way to any other work."""

    def __init__(self, cores: int | None = None, *, background: bool = False) -> None:
        self.cores, self._background = cores or every_core(), background
        self._threads = ThreadPoolExecutor(self.cores)
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.dismiss()

    def submit(self, job: Job) -> Future[Any]:
        """Its result is what `worker.do` gives."""
        return self._threads.submit(self._do, job)

    def dismiss(self) -> None:
        """End the processes that have no job."""
        with suppress(Empty):
            while True:
                _end(self._idle.get_nowait())

    def _do(self, job: Job) -> Any:
        try:
            process = self._idle.get_nowait()
        except Empty:
            process = self._start()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _end(process)
            raise GmkitError("The forecast stopped, through a fault in gmkit. The terminal has the details.") from error
        self._idle.put(process)
        if isinstance(answer, GmkitError):
            raise answer
        return answer

    def _start(self) -> "subprocess.Popen[bytes]":
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | (subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._background else 0)
        command = [*_COMMAND, "background"] if self._background else _COMMAND
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=flags)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
