"""Giving up on exact odds that take too long, or that nobody wants any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time


class StoppedError(Exception):
    """It is no fault of the inputs, and so no GmkitError: only the caller of `stopping_when` catches it."""


_should_stop: ContextVar[Callable[[], bool] | None] = ContextVar("should_stop", default=None)


def check_stop() -> None:
    """`Chance` calls this as it goes. So must any long loop of a throw's own."""
    should_stop = _should_stop.get()
    if should_stop and should_stop():
        raise StoppedError


@contextmanager
def stopping_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Odds that this thread works out inside the block raise StoppedError soon after `should_stop()` is true."""
    token = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(token)


def after_seconds(seconds: float) -> Callable[[], bool]:
    """For `stopping_when`. It counts this thread's processor time, which other programs do not use up."""
    deadline = thread_time() + seconds
    return lambda: thread_time() > deadline
