"""What panels live in: it runs their commands, reports errors, and redraws them afterwards."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ParamSpec

from gmkit.errors import GmkitError

if TYPE_CHECKING:
    from gmkit.dashboards.kit.panel import Panel

P = ParamSpec("P")


class Host:
    """By itself it keeps its settings in memory, as a calculator in a notebook needs."""

    def __init__(self) -> None:
        self.view = ""
        self.seen: int | None = None
        """The campaign's version on the page that sent the command under way."""
        self.outlet: Panel[Any] | None = None
        """The panel that carries messages for the whole page."""
        self._settings: dict[str, Any] = {}
        self._watchers: dict[Callable[[], None], str] = {}
        self._busy = False
        self._awaited: set[Future[Any]] = set()
        self._on_settled: list[Callable[[], None]] = []

    @property
    def is_busy(self) -> bool:
        """Whether a command, or the redraw after it, is under way."""
        return self._busy

    def setting(self, key: str, default: Any = None) -> Any:
        """A saved value. Do not change it in place: `save` a new one."""
        return self._settings.get(key, default)

    def save(self, key: str, value: Any) -> None:
        self._settings[key] = value

    def watch(self, callback: Callable[[], None]) -> None:
        """Call this after every change, whenever the view that is open now is open."""
        self._watchers[callback] = self.view

    def unwatch(self, callback: Callable[[], None]) -> None:
        self._watchers.pop(callback, None)

    def unwatch_view(self, view: str) -> None:
        self._watchers = {callback: owner for callback, owner in self._watchers.items() if owner != view}

    def guard(self, handler: Callable[P, object]) -> Callable[P, None]:
        """The handler, with its errors shown in the page and the page redrawn after it."""

        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            with self.command():
                handler(*args, **kwargs)

        return guarded

    @contextmanager
    def command(self, seen: int | None = None) -> Iterator[None]:
        if self._busy:
            yield
            return
        self._busy, self.seen = True, seen
        try:
            with self.reporting():
                yield
            self.redraw()
        finally:
            self._busy, self.seen = False, None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except GmkitError as error:
            self.toast(str(error), error=True)
        except Exception as error:
            traceback.print_exc(file=sys.__stderr__)
            self.tell("fault", {"text": f"{type(error).__name__}: {error}", "trace": traceback.format_exc()})

    def redraw(self) -> None:
        awaited_before, self._awaited = self._awaited, set()
        for callback, view in list(self._watchers.items()):
            if view in ("", self.view) and callback in self._watchers:
                with self.reporting():
                    callback()
        for unwanted in awaited_before - self._awaited:
            unwanted.cancel()
        while self._on_settled and not self._awaited:
            self._on_settled.pop(0)()

    def wait_for(self, answer: Future[Any]) -> None:
        """The page lacks this answer. It is cancelled by the first redraw that does not wait for it again."""
        self._awaited.add(answer)

    def when_settled(self, callback: Callable[[], None]) -> None:
        """Call this once the page is drawn with every answer that it waits for."""
        if self._awaited:
            self._on_settled.append(callback)
        else:
            callback()

    def toast(self, text: str, *, undo: bool = False, error: bool = False) -> None:
        self.tell("toast", {"text": text, "undo": undo, "error": error})

    def download(self, name: str, data: bytes, mime: str = "application/octet-stream") -> None:
        self.tell("download", {"name": name, "mime": mime}, [data])

    def tell(self, event: str, data: object = None, buffers: Sequence[bytes] = ()) -> None:
        if self.outlet:
            self.outlet.tell(event, data, buffers)
