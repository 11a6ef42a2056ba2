"""A widget that draws itself from one dict, and whose commands are its marked methods."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_type_hints

import ipywidgets
import traitlets
from anywidget import AnyWidget

from gmkit.campaign import records
from gmkit.dashboards.kit.host import Host
from gmkit.dashboards.scripts import linked

F = TypeVar("F", bound=Callable[..., None])
H = TypeVar("H", bound=Host)


class Upload(NamedTuple):
    name: str
    data: bytes

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """As a temporary file of the same name, for readers that take a path."""
        with TemporaryDirectory(prefix="gmkit-") as folder:
            path = Path(folder, Path(self.name).name.strip(".") or "upload")
            path.write_bytes(self.data)
            yield path


def command(method: F) -> F:
    """Let the page call this method, through `ui.send`."""
    vars(method)["is_command"] = True
    return method


def query(method: F) -> F:
    """A command that changes nothing and answers through `tell`, so that no redraw need follow."""
    vars(method)["is_query"] = True
    return command(method)


@cache
def shared_layout() -> Any:
    """Style sheets do the layout, so one empty model serves every widget: each costs a message at load."""
    return ipywidgets.Layout()


def box(classes: str, *children: Any) -> Any:
    """A plain container for widgets, to be laid out by its CSS classes."""
    return ipywidgets.Box(children, layout=shared_layout(), _dom_classes=("gm-box", *classes.split()))


class Panel(AnyWidget, Generic[H]):
    """Set what `draw` needs before calling `__init__`, which draws."""

    script: ClassVar[Path]
    data = traitlets.Any().tag(sync=True)
    _esm = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: H, classes: str = "") -> None:
        self.session = session
        super().__init__(
            _esm=linked(self.script), data=self.draw(), layout=shared_layout(), _dom_classes=("gm", *classes.split())
        )
        self.on_msg(self._receive)
        session.watch(self.redraw)

    def draw(self) -> Mapping[str, Any]:
        """All that the script shows, as new JSON values. It is sent only if it differs from the last."""
        return {}

    def redraw(self) -> None:
        self.data = self.draw()

    def tell(self, event: str, data: object = None, buffers: Sequence[bytes] = ()) -> None:
        self.send({"event": event, "data": data}, list(buffers))

    def close(self) -> None:
        self.session.unwatch(self.redraw)
        super().close()

    def _answer_ping(self, number: int | None) -> None:
        """The heartbeat is answered at once. A numbered ping is `gmkitSettled`, which waits for slow odds too."""
        if number is None:
            self.tell("pong")
        else:
            self.session.when_settled(lambda: self.tell("pong", number))

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message.get("command") == "ping":
            self._answer_ping(message.get("number"))
            return
        method = getattr(type(self), str(message.get("command")), None)
        is_query = getattr(method, "is_query", False)
        with self.session.reporting() if is_query else self.session.command(message.get("seen")):
            if method is None or not getattr(method, "is_command", False):
                raise LookupError(f"{type(self).__name__} has no command {message['command']!r}")
            kinds = _hints(method)
            arguments = {name: records.load(kinds[name], value, name) for name, value in message["args"].items()}
            if buffers:
                arguments["file"] = Upload(str(message["file"]), bytes(buffers[0]))
            method(self, **arguments)


_hints = cache(get_type_hints)
