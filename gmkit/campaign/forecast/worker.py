"""A process that does a forecast's jobs: each comes in pickled, and its pickled answer goes out."""

import gc
import json
import os
import pickle
import signal
import sys
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from gmkit.campaign import records
from gmkit.campaign.forecast import gaps
from gmkit.campaign.forecast.question import Question
from gmkit.campaign.forecast.simulation import Simulation
from gmkit.errors import GmkitError

_NICENESS = 10
GARBAGE_THRESHOLD = 20_000
"""Python's own 700 has it look for garbage several times in each attack."""


class Job(NamedTuple):
    question: str
    """As `records.dump` writes it."""
    task: Literal["tally", "briefing", "log"]
    numbers: range = range(0)
    """The fights to count, or the one to tell."""


def do(job: Job) -> Any:
    simulation = _simulation(job.question)
    if job.task == "briefing":
        return gaps.briefing(simulation.chooser)
    if job.task == "log":
        return simulation.log(job.numbers.start)
    return simulation.tally(job.numbers)


@lru_cache(maxsize=64)
def _simulation(question: str) -> Simulation:
    return Simulation(records.load(Question, json.loads(question)))


def main() -> None:
    """It ends when its input does, so it never outlives whoever started it by more than a job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and "background" in sys.argv:
        os.nice(_NICENESS)
    gc.set_threshold(GARBAGE_THRESHOLD)
    # Whatever a house rule prints must not land among the pickles.
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while True:
        try:
            job = pickle.load(sys.stdin.buffer)
        except (OSError, EOFError, pickle.UnpicklingError):
            return
        try:
            answer = do(job)
        except GmkitError as error:
            answer = GmkitError(str(error))
        try:
            out.write(pickle.dumps(answer))
            out.flush()
        except OSError:  # a broken pipe, or on Windows an "invalid argument"
            os._exit(0)
